"""Scores what `scan` read against a truth.csv with the columns file, givens and cages.

    killer-batch scan FOLDER | python scripts/scan/score.py FOLDER/truth.csv --least 25

Fails if too few pictures are exact, or if one is misread and passed off as sure.
"""

import argparse
import csv
import sys
from pathlib import Path

Row = dict[str, str]
CELLS = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]
SIDES = [(i, i + 1) for i in range(81) if i % 9 < 8] + [(i, i + 9) for i in range(72)]


def readings(row: Row) -> dict[str, str]:
    """Every sum, wall and digit, under the name by which `scan` would doubt it."""
    digits = zip(CELLS, row["givens"] or "." * 81, strict=True)
    found = {f"digit {cell}": digit for cell, digit in digits if digit not in ".0"}
    cage_of: dict[str, str] = {}
    for cage in filter(None, row["cages"].split(";")):
        total, cells = cage.split(":")
        found[f"sum {min(cells.split())}"] = total
        cage_of |= dict.fromkeys(cells.split(), cage)
    for a, b in ((CELLS[i], CELLS[j]) for i, j in SIDES):
        if cage_of.get(a) != cage_of.get(b):
            found[f"wall {a} {b}"] = "wall"
    return found


def mistakes(truth: Row, read: Row) -> list[str]:
    right, got = readings(truth), readings(read)
    return sorted(name for name in right | got if right.get(name) != got.get(name))


def main() -> None:
    parser = argparse.ArgumentParser(description="Scores the output of scan, on standard input.")
    parser.add_argument("truth", type=Path)
    parser.add_argument("--least", type=int, default=0, help="how many must be exact")
    parser.add_argument("--exact", nargs="+", default=[], help="files that must be exact")
    parser.add_argument("--strict", action="store_true", help="every mistake needs its own mark")
    args = parser.parse_args()
    truths = list(csv.DictReader(args.truth.read_text().splitlines()))
    rows = {row["id"]: row for row in csv.DictReader(sys.stdin)}
    exact, unmarked, silent, needless = set(), 0, 0, 0
    for truth in truths:
        name = truth["file"]
        if name not in rows:
            print(f"{name}: not read")
            continue
        wrong, label = mistakes(truth, rows[name]), rows[name]["label"]
        if not wrong:
            exact.add(name)
            needless += bool(label)
            continue
        missed = [one for one in wrong if one not in label.removeprefix("check: ").split("; ")]
        unmarked += bool(missed)
        silent += bool(missed) and "unconfirmed" not in label
        print(f"{name}: {len(wrong)} wrong ({', '.join(wrong[:4])}), {len(missed)} without a mark")
    print(f"{len(exact)} of {len(truths)} exact, {needless} of them with something to check")
    print(f"{unmarked} with a mistake that has no mark, {silent} of them with no warning either")
    too_few = len(exact) < args.least or not exact.issuperset(args.exact)
    sys.exit(1 if too_few or silent or (args.strict and unmarked) else 0)


if __name__ == "__main__":
    main()
