"""Checks that each sample file reads as expected.csv or refused.csv says.

Usage: check_formats.py KILLER_BATCH FOLDER, where FOLDER has those two files and samples/.
"""

import csv
import io
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

Row = dict[str, str]

# Of the puzzles that refused.csv lists, these have only rules that are solved.
VARIANTS = {
    ("fpuzzles-variants.txt", "3"): "anti-knight",
    ("ps-diagonal.txt", "1"): "diagonals;",
    ("solo-diagonal.txt", "1"): "diagonals;",
    ("sudokupad-small-grids.txt", "1"): "6x6;",
    ("sumocue-jigsaw.txt", "1"): "jigsaw:",
}
# This one has a size that is solved, and a rule that is not.
OTHER_REASONS = {("sudokupad-small-grids.txt", "2"): "drawn with `underlays`"}


def rows_by_file(path: Path) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            rows[row["file"]].append(row)
    return rows


def faults(command: str, sample: Path, expected: list[Row], refused: list[Row]) -> list[str]:
    run = subprocess.run([command, "convert", sample], capture_output=True, text=True, check=False)
    read = [(row["givens"], row["cages"]) for row in csv.DictReader(io.StringIO(run.stdout))]
    messages = [line for line in run.stderr.splitlines() if "unsupported rule" in line]
    found = []
    rules = [VARIANTS.get((row["file"], row["index"])) for row in refused]
    refused = [row for row, rule in zip(refused, rules, strict=True) if not rule]
    for rule in filter(None, rules):
        check = [command, "check", "-", "--quiet"]
        verdict = subprocess.run(check, input=run.stdout, text=True, check=False)
        if not read or not read.pop()[1].startswith(rule) or verdict.returncode:
            found.append(f"not a unique puzzle with {rule} {run.stdout}")
    if read != [(row["givens"], row["cages"]) for row in expected]:
        found.append(f"read as {read}; {run.stderr}")
    if run.returncode != bool(refused) or len(messages) != len(refused):
        found.append(f"exit code {run.returncode}; {run.stderr}")
    for row, message in zip(refused, messages, strict=False):
        reason = OTHER_REASONS.get((row["file"], row["index"]), row["reason"])
        if reason not in message:
            found.append(f"{message} does not name {reason}")
    return found


def main() -> int:
    command, folder = sys.argv[1], Path(sys.argv[2])
    expected = rows_by_file(folder / "expected.csv")
    refused = rows_by_file(folder / "refused.csv")
    names = sorted(expected.keys() | refused.keys())
    failed = 0
    for name in names:
        found = faults(command, folder / "samples" / name, expected[name], refused[name])
        failed += bool(found)
        for fault in found:
            print(f"{name}: {fault}")
    print(f"{len(names) - failed} of {len(names)} samples read as they should")
    return 1 if failed or not names else 0


if __name__ == "__main__":
    sys.exit(main())
