#!/usr/bin/env python3
"""Score the difficulty rating on the half of each labelled set that it was not fitted to.

Exits with 1 if a correlation, or the share of killers that need no trial, is under its floor.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from rated_sets import Labelled, half, read_sets, write_puzzles
from scipy.stats import spearmanr

GRADES = ["easy", "medium", "hard", "expert", "extreme"]
# The least Spearman correlation, and the least share solved without a trial. They guard what is
# reached, with room for a sample's noise.
FLOORS = {
    "krazydad": (0.83, 0.995),
    "dailykillersudoku": (0.55, 0.995),
    "sudoku-exchange": (0.92, 0.0),
    "cloud-sudoku": (0.76, 0.0),
}


def rate(binary: Path, puzzles: list[Labelled]) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "puzzles.csv")
        write_puzzles(puzzles, source)
        command = [
            str(binary),
            "solve",
            str(source),
            "--rate",
            "--quiet",
            "--timeout",
            "0",
        ]
        report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return list(csv.DictReader(report.splitlines()))


def passes(name: str, puzzles: list[Labelled], rows: list[dict[str, str]]) -> bool:
    rho = spearmanr([float(row["rating"]) for row in rows], [p.label for p in puzzles]).statistic
    no_trial = sum(row["hardest_technique"] not in ("trial", "search") for row in rows) / len(rows)
    grades = Counter(row["grade"] for row in rows)
    spread = ", ".join(f"{grades[grade] / len(rows):.0%} {grade}" for grade in GRADES)
    print(f"{name}: {len(rows)} puzzles, Spearman {rho:.3f}, {no_trial:.1%} without a trial")
    print(f"    {spread}")
    least_rho, least_no_trial = FLOORS[name]
    return bool(rho >= least_rho and no_trial >= least_no_trial)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the killer-batch command")
    parser.add_argument("corpus", type=Path, help="the folder that holds killer/ and rated/")
    parser.add_argument("--sample", type=int, default=0, help="puzzles a set; 0 for all")
    args = parser.parse_args()

    failed = []
    for name, puzzles in read_sets(args.corpus).items():
        held_out = half(puzzles, held_out=True, most=args.sample)
        if not passes(name, held_out, rate(args.binary, held_out)):
            failed.append(name)
    if failed:
        sys.exit(f"under the floor: {', '.join(failed)}")


if __name__ == "__main__":
    main()
