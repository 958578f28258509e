#!/usr/bin/env python3
"""Makes a set like datasets/ladder.csv, in some minutes. It needs OR-Tools.

Each rung aims at a number of guesses for each of three solvers. Of many generated puzzles it keeps
those whose worst miss of an aim is least, so that no one solver's weak spots decide. Guesses, unlike
times, are the same on every machine.
"""

import argparse
import csv
import io
import math
import sys
from dataclasses import dataclass
from pathlib import Path

from make_datasets import ROOT, Command

sys.path.append(str(ROOT / "scripts"))
import cpsat_peer

PUZZLES_A_RUNG = 30


@dataclass(frozen=True)
class Rung:
    options: str
    bitset: int
    dlx: int
    cpsat: int
    # How many candidates go on to CP-SAT, which is by far the slowest.
    finalists: int = 35


RUNGS = [
    Rung("--count 100 --cage-sizes 2-3", 0, 0, 0),
    Rung("--count 600 --harden 1", 3, 5, 1_000, finalists=160),
    Rung("--count 300 --harden 6", 14, 35, 5_000),
    Rung("--count 120 --harden 100", 140, 250, 20_000),
    Rung("--count 60 --harden 850", 1_000, 1_500, 75_000),
    Rung("--count 42 --harden 4000", 4_500, 7_500, 240_000),
]


def miss(guesses: int, aim: int) -> float:
    return abs(math.log((guesses + 1) / (aim + 1)))


def rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def choose(command: Command, number: int, rung: Rung) -> list[dict[str, str]]:
    text = command.run(f"generate --seed {100 + number} {rung.options}")
    puzzles = rows(text)
    worst = [0.0] * len(puzzles)
    for strategy, aim in (("bitset", rung.bitset), ("dlx", rung.dlx)):
        report = rows(command.run(f"solve - --strategy {strategy} --timeout 0 --threads 1", text))
        worst = [
            max(it, miss(int(row["guesses"]), aim)) for it, row in zip(worst, report, strict=True)
        ]

    finalists = sorted(range(len(puzzles)), key=worst.__getitem__)[: rung.finalists]
    for at in finalists:
        status, guesses, _ = cpsat_peer.solve(
            "." * 81, cpsat_peer.parse_cages(puzzles[at]["cages"], 9), [], 0
        )
        if status != "unique":
            raise SystemExit(f"CP-SAT finds {puzzles[at]['id']} {status}")
        worst[at] = max(worst[at], miss(guesses, rung.cpsat))
    chosen = sorted(finalists, key=worst.__getitem__)[:PUZZLES_A_RUNG]
    print(f"rung {number}: within {math.exp(worst[chosen[-1]]):.1f} times", file=sys.stderr)
    return [puzzles[at] for at in sorted(chosen)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default=str(ROOT / "target/release/killer-batch"))
    parser.add_argument("output", type=Path, help="the file to write")
    args = parser.parse_args()

    lines = ["id,givens,cages,label,solution"]
    for number, rung in enumerate(RUNGS, 1):
        for place, puzzle in enumerate(choose(Command(args.command), number, rung), 1):
            lines.append(f"rung{number}-{place},,{puzzle['cages']},{number},{puzzle['solution']}")
    args.output.write_bytes("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
