#!/usr/bin/env python3
"""Breaks killers and repairs them. Fails if too few come back, or one comes back as another."""

import argparse
import csv
import io
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

Row = dict[str, str]
# A sum and its cells, each numbered from 0 to 80.
Cage = tuple[int, list[int]]
# Makes one slip in the cages, and returns words that `repair` has for undoing it.
Slip = Callable[[random.Random, list[Cage]], str]


def run(command: str, arguments: list[str], rows: list[Row]) -> list[Row]:
    """What the command writes for these puzzles."""
    text = io.StringIO()
    writer = csv.DictWriter(text, ["id", "givens", "cages", "solution"], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    line = [command, *arguments, "-", "--quiet"]
    done = subprocess.run(line, input=text.getvalue(), capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    return list(csv.DictReader(io.StringIO(done.stdout)))


def repair(command: str, rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The repaired puzzles, and the report on them."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.csv")
        repaired = run(command, ["repair", "--report", str(report)], rows)
        return repaired, list(csv.DictReader(io.StringIO(report.read_text())))


def parsed(text: str) -> list[Cage]:
    cages = (cage.split(":") for cage in text.split(";"))
    return [
        (int(total), [9 * int(cell[1]) + int(cell[3]) - 10 for cell in names.split()])
        for total, names in cages
    ]


def name(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def written(cages: list[Cage]) -> str:
    """The same text for the same cages, in whatever order."""
    return ";".join(
        f"{total}:" + " ".join(map(name, cells))
        for cells, total in sorted((sorted(cells), total) for total, cells in cages)
    )


def beside(cells: list[int]) -> list[int]:
    """The other cells that share a side with one of `cells`."""
    return [
        cell
        for cell in range(81)
        if cell not in cells
        and any(abs(cell // 9 - own // 9) + abs(cell % 9 - own % 9) == 1 for own in cells)
    ]


def mistyped_sum(rng: random.Random, cages: list[Cage]) -> str:
    at = rng.choice([at for at, (_, cells) in enumerate(cages) if len(cells) < 9])
    right, cells = cages[at]
    sums = range(len(cells) * (len(cells) + 1) // 2, len(cells) * (19 - len(cells)) // 2 + 1)
    cages[at] = rng.choice([total for total in sums if total != right]), cells
    return f"cage {written([cages[at]])} to {right}"


def dropped_cell(rng: random.Random, cages: list[Cage]) -> str:
    total, cells = rng.choice(cages)
    cell = cells.pop(rng.randrange(len(cells)))
    return f"put {name(cell)} back into cage {written([(total, cells)])}"


def doubled_cell(rng: random.Random, cages: list[Cage]) -> str:
    """A cage gains one of its own cells, one of a cage beside it, or one of any cage."""
    total, cells = rng.choice(cages)
    listed = [cell for _, others in cages for cell in others]
    near = [cell for cell in beside(cells) if cell in listed]
    cells.append(rng.choice(rng.choice([cells, near or listed, listed])))
    return f"take {name(cells[-1])} out of cage {total}:"


def mistyped_cell(rng: random.Random, cages: list[Cage]) -> str:
    """A cell becomes one beside it, or any other."""
    total, cells = rng.choice(cages)
    right = cells.pop(rng.randrange(len(cells)))
    others = [cell for cell in range(81) if cell != right]
    cells.append(rng.choice(rng.choice([beside([right]), others])))
    return f"change {name(cells[-1])} to {name(right)} in cage {total}:"


SLIPS: list[Slip] = [mistyped_sum, dropped_cell, doubled_cell, mistyped_cell]


def try_slip(command: str, slip: Slip, good: list[Row]) -> bool:
    """Whether nine in ten of the puzzles are restored, and the others have the fix listed."""
    rng = random.Random(1)
    broken: list[Row] = []
    for row in good:
        cages = parsed(row["cages"])
        fix = slip(rng, cages)
        broken.append({"id": str(len(broken)), "cages": written(cages), "fix": fix})
    repaired, report = repair(command, broken)
    said = {row["id"]: row["message"] for row in report}
    restored = left = listed = 0
    for original, before, after in zip(good, broken, repaired, strict=True):
        result = after["givens"] + written(parsed(after["cages"]))
        restored += result == written(parsed(original["cages"]))
        if result == before["cages"]:
            left += 1
            listed += before["fix"] in said.get(before["id"], "")
    wrong = len(good) - restored - left
    print(
        f"{slip.__name__.replace('_', ' ')} in {len(good)}: {restored} restored, "
        f"{left} left alone ({listed} with the true fix listed), {wrong} turned into another puzzle"
    )
    return restored >= 0.9 * len(good) and restored + listed == len(good)


def caged(rng: random.Random, solution: str) -> str:
    """Connected cages of up to five cells, laid over the solution with no thought of uniqueness."""
    free, cages = set(range(81)), []
    while free:
        cage = [min(free)]
        for _ in range(rng.randint(1, 4)):
            digits = {solution[cell] for cell in cage}
            if near := [c for c in beside(cage) if c in free and solution[c] not in digits]:
                cage.append(rng.choice(near))
        free -= set(cage)
        cages.append((sum(int(solution[cell]) for cell in cage), cage))
    return written(cages)


def try_ambiguous(command: str, rng: random.Random, good: list[Row]) -> bool:
    solutions = [row["solution"] for row in run(command, ["solve"], good)]
    ambiguous: list[Row] = []
    while len(ambiguous) < len(good):
        rows = [{"cages": caged(rng, solution), "solution": solution} for solution in solutions]
        verdicts = zip(rows, run(command, ["solve"], rows), strict=True)
        ambiguous += [row for row, verdict in verdicts if verdict["status"] == "multiple"]
    del ambiguous[len(good) :]
    repaired, report = repair(command, ambiguous)
    verdicts = zip(ambiguous, run(command, ["solve"], repaired), strict=True)
    cured = sum(
        new["status"] == "unique" and new["solution"] == old["solution"] for old, new in verdicts
    )
    changes = sum(int(row["changes"]) for row in report) / len(report)
    print(f"several solutions in {len(good)}: {cured} made unique, with {changes:.2f} changes each")
    return cured == len(good) and changes < 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("puzzles", type=Path, nargs="+", help="puzzle CSVs of unique killers with no givens")
    add("--count", type=int, default=1000, help="how many to try, shared evenly among the files")
    add("--command", default="killer-batch")
    args = parser.parse_args()

    rng = random.Random(1)
    files = [list(csv.DictReader(io.StringIO(path.read_text()))) for path in args.puzzles]
    good: list[Row] = []
    for done, rows in enumerate(sorted(files, key=len)):
        share = (args.count - len(good)) // (len(files) - done)
        good += rng.sample(rows, min(share, len(rows)))
    passed = [try_slip(args.command, slip, good) for slip in SLIPS]
    if not all([*passed, try_ambiguous(args.command, rng, good)]):
        raise SystemExit("too few puzzles were repaired, or one wrongly")


if __name__ == "__main__":
    main()
