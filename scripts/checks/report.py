"""Check a report against what is known of its puzzles, with no code of the product's.

PUZZLES is a puzzle CSV, or lines of `GIVENS[:COUNT[:SOLUTION]]`.
"""

import argparse
import csv
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

HOUSES = [
    itemgetter(*cells)
    for i in range(9)
    for cells in (
        range(9 * i, 9 * i + 9),
        range(i, 81, 9),
        [i // 3 * 27 + i % 3 * 3 + j // 3 * 9 + j % 3 for j in range(9)],
    )
]
CELLS = {f"r{i // 9 + 1}c{i % 9 + 1}": i for i in range(81)}
DIGITS = set("123456789")


@dataclass
class Puzzle:
    id: str
    givens: str
    cages: list[tuple[int, list[int]]] = field(default_factory=list)
    count: int | None = None
    solution: str = ""

    def is_solved_by(self, grid: str) -> bool:
        if len(grid) != 81 or any(set(house(grid)) != DIGITS for house in HOUSES):
            return False
        for total, cells in self.cages:
            digits = {int(grid[cell]) for cell in cells}
            if len(digits) != len(cells) or sum(digits) != total:
                return False
        return all(given in (".", grid[i]) for i, given in enumerate(self.givens))


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def read_killers(path: Path, answers_path: Path | None) -> Iterator[Puzzle]:
    known = read_csv(answers_path) if answers_path and answers_path.exists() else []
    answers = {row["id"]: row["solution"] for row in known}
    for row in read_csv(path):
        parts = (cage.split(":") for cage in row["cages"].split(";"))
        cages = [(int(total), [CELLS[c] for c in cells.split()]) for total, cells in parts]
        solution = row["solution"] or answers.get(row["id"], "")
        yield Puzzle(row["id"], row["givens"], cages, solution=solution)


def read_classics(path: Path) -> Iterator[Puzzle]:
    lines = [line for line in path.read_text().splitlines() if line and line[0] != "#"]
    for number, line in enumerate(lines, 1):
        givens, count, solution = (line + "::").split(":")[:3]
        yield Puzzle(str(number), givens, [], int(count) if count else None, solution)


def is_right(row: dict[str, str], puzzle: Puzzle, status: str) -> bool:
    if puzzle.count is not None:
        status = ["unsolvable", "unique", "multiple"][min(puzzle.count, 2)]
        if (row["solutions"], row["count_is_exact"]) != (str(puzzle.count), "true"):
            return False
    grids = {row["solution"], row["second_solution"]} - {""}
    return (
        (row["id"], row["status"]) == (puzzle.id, status)
        and len(grids) == {"unsolvable": 0, "unique": 1, "multiple": 2}[status]
        and all(puzzle.is_solved_by(grid) for grid in grids)
        and puzzle.solution in ("", row["solution"])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--answers", type=Path, help="a CSV of id and solution, if it exists")
    parser.add_argument("--status", default="unique", help="of puzzles that state no count")
    args = parser.parse_args()

    if args.puzzles.suffix == ".csv":
        puzzles = read_killers(args.puzzles, args.answers)
    else:
        puzzles = read_classics(args.puzzles)
    rows = read_csv(args.report)
    for row, puzzle in zip(rows, puzzles, strict=True):
        if not is_right(row, puzzle, args.status):
            sys.exit(f"{args.puzzles.name}: wrong row for puzzle {puzzle.id}: {row}")
    print(f"{args.puzzles.name}: {len(rows)} rows are right")


if __name__ == "__main__":
    main()
