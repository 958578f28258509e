#!/usr/bin/env python3
"""Remakes the files in datasets/ from fixed seeds, but for the benchmarks."""

import argparse
import csv
import io
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADES = ["easy", "medium", "hard", "expert", "extreme"]
PUZZLES_A_FAULT = 5
VARIANTS = {
    "4x4": "4x4",
    "6x6": "6x6",
    "8x8": "8x8",
    "diagonals": "diagonals",
    "windoku": "windoku",
    "jigsaw": "jigsaw",
    "centre-dot": "house:r2c2,r2c5,r2c8,r5c2,r5c5,r5c8,r8c2,r8c5,r8c8",
    "mixed": "6x6;diagonals;jigsaw",
    "anti-knight": "anti-knight",
    "anti-king": "anti-king",
    "greater-than": "greater-than",
}

# The `generate` options of each file; a file with several is their puzzles one after another.
RECIPES = {
    "classic.csv": [
        f"--count 40 --seed {seed} --classic --symmetry rotational --grade {grade}"
        for seed, grade in enumerate(GRADES, 21)
    ],
} | {
    f"grades/{grade}.csv": [f"--count 50 --seed {seed} --symmetry rotational --grade {grade}"]
    for seed, grade in enumerate(GRADES, 11)
}
RECIPES |= {
    f"variants/{name}.csv": [
        f"--count 15 --seed {seed} --variant {rules}",
        f"--count 5 --seed {seed + 20} --variant {rules} --classic",
    ]
    for seed, (name, rules) in enumerate(VARIANTS.items(), 31)
}


@dataclass(frozen=True)
class Cage:
    total: int
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.total}:{' '.join(self.cells)}"


@dataclass(frozen=True)
class Puzzle:
    givens: str
    cages: tuple[Cage, ...]
    solution: str

    def fields(self) -> list[str]:
        return [self.givens, ";".join(map(str, self.cages))]

    def with_cages(self, old: list[Cage], new: list[Cage]) -> "Puzzle":
        cages = [cage for cage in self.cages if cage not in old] + new
        return replace(self, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))


class Command:
    """The killer-batch command."""

    def __init__(self, path: str) -> None:
        self.path = path

    def run(self, arguments: str, stdin: str = "") -> str:
        command = [self.path, *arguments.split(), "--quiet"]
        done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=False)
        # `solve` exits 1 for an invalid row, which is an answer here.
        if done.returncode not in (0, 1):
            raise SystemExit(f"failed: {' '.join(command)}")
        return done.stdout

    def generate(self, options: str) -> Iterator[Puzzle]:
        for row in csv.DictReader(io.StringIO(self.run(f"generate {options}"))):
            parts = (cage.split(":") for cage in row["cages"].split(";") if cage)
            cages = tuple(Cage(int(total), tuple(cells.split())) for total, cells in parts)
            yield Puzzle(row["givens"], cages, row["solution"])

    def statuses(self, puzzles: list[Puzzle]) -> list[str]:
        rows = "".join(",".join(puzzle.fields()) + "\n" for puzzle in puzzles)
        report = self.run("solve - --timeout 0", "givens,cages\n" + rows)
        return [row["status"] for row in csv.DictReader(io.StringIO(report))]


def index(cell: str) -> int:
    return 9 * (int(cell[1]) - 1) + int(cell[3]) - 1


def neighbours(puzzle: Puzzle) -> Iterator[tuple[Cage, Cage]]:
    def touch(a: str, b: str) -> bool:
        return abs(int(a[1]) - int(b[1])) + abs(int(a[3]) - int(b[3])) == 1

    for first, second in combinations(puzzle.cages, 2):
        if any(touch(a, b) for a in first.cells for b in second.cells):
            yield first, second


# Each fault yields ways to make that mistake in a good puzzle.


def merged_cages(puzzle: Puzzle) -> Iterator[Puzzle]:
    for first, second in neighbours(puzzle):
        cells = tuple(sorted(first.cells + second.cells))
        if len({puzzle.solution[index(cell)] for cell in cells}) == len(cells):
            yield puzzle.with_cages([first, second], [Cage(first.total + second.total, cells)])


def missing_given(puzzle: Puzzle) -> Iterator[Puzzle]:
    for i, given in enumerate(puzzle.givens):
        if given != ".":
            yield replace(puzzle, givens=f"{puzzle.givens[:i]}.{puzzle.givens[i + 1 :]}")


def wrong_sum(puzzle: Puzzle) -> Iterator[Puzzle]:
    for cage in puzzle.cages[len(puzzle.cages) // 2 :]:
        yield puzzle.with_cages([cage], [replace(cage, total=cage.total + 1)])


def two_wrong_sums(puzzle: Puzzle) -> Iterator[Puzzle]:
    for first, second in neighbours(puzzle):
        wrong = [
            replace(first, total=first.total + 1),
            replace(second, total=second.total - 1),
        ]
        yield puzzle.with_cages([first, second], wrong)


def wrong_given(puzzle: Puzzle) -> Iterator[Puzzle]:
    for i, given in enumerate(puzzle.givens):
        if given != ".":
            wrong = int(given) % 9 + 1
            yield replace(puzzle, givens=f"{puzzle.givens[:i]}{wrong}{puzzle.givens[i + 1 :]}")


def swapped_figures(puzzle: Puzzle) -> Iterator[Puzzle]:
    for cage in puzzle.cages:
        yield puzzle.with_cages([cage], [replace(cage, total=int(str(cage.total)[::-1]))])


def overlap(puzzle: Puzzle) -> Iterator[Puzzle]:
    for first, second in neighbours(puzzle):
        yield puzzle.with_cages([first], [replace(first, cells=first.cells + second.cells[:1])])


def cell_off_the_grid(puzzle: Puzzle) -> Iterator[Puzzle]:
    last = puzzle.cages[-1]
    yield puzzle.with_cages([last], [replace(last, cells=(*last.cells[:-1], "r9c10"))])


def short_givens(puzzle: Puzzle) -> Iterator[Puzzle]:
    yield replace(puzzle, givens=puzzle.givens[:80])


# The verdict, the fault, and the options of the puzzles to make it in.
FAULTS: list[tuple[str, Callable[[Puzzle], Iterator[Puzzle]], str]] = [
    ("multiple", merged_cages, ""),
    ("multiple", missing_given, "--classic"),
    ("unsolvable", wrong_sum, ""),
    ("unsolvable", two_wrong_sums, ""),
    ("unsolvable", wrong_given, "--classic"),
    ("invalid", swapped_figures, ""),
    ("invalid", overlap, ""),
    ("invalid", cell_off_the_grid, ""),
    ("invalid", short_givens, "--classic"),
]


def broken(
    command: Command,
    options: str,
    fault: Callable[[Puzzle], Iterator[Puzzle]],
    verdict: str,
) -> Iterator[Puzzle]:
    """Each generated puzzle after the first mistake that gives it the verdict."""
    for good in command.generate(options):
        ways = list(fault(good))
        if verdict in (statuses := command.statuses(ways) if ways else []):
            yield ways[statuses.index(verdict)]


def faulty(command: Command) -> str:
    rows = ["id,givens,cages,label,solution"]
    for seed, (verdict, fault, kind) in enumerate(FAULTS, 31):
        puzzles = broken(command, f"--count 50 --seed {seed} {kind}", fault, verdict)
        for number, puzzle in enumerate(islice(puzzles, PUZZLES_A_FAULT), 1):
            name = f"{fault.__name__.replace('_', '-')}-{number}"
            solution = puzzle.solution if verdict == "multiple" else ""
            rows.append(",".join([name, *puzzle.fields(), verdict, solution]))
    return "\n".join(rows) + "\n"


def generated(command: Command, recipes: list[str]) -> str:
    first, *rest = (command.run(f"generate {options}") for options in recipes)
    return first + "".join(text.split("\n", 1)[1] for text in rest)


def main() -> None:
    names = [*RECIPES, "faulty.csv"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help=f"some of {', '.join(names)} (default: all)")
    parser.add_argument("--command", default=str(ROOT / "target/release/killer-batch"))
    parser.add_argument("--into", type=Path, default=ROOT / "datasets", help="the folder to write")
    args = parser.parse_args()
    if unknown := set(args.files) - set(names):
        parser.error(f"there is no recipe for {', '.join(sorted(unknown))}")
    if not Path(args.command).is_file():
        parser.error(f"{args.command} is missing; run `cargo build --release`, or give --command")

    command = Command(args.command)
    for name in args.files or names:
        text = generated(command, RECIPES[name]) if name in RECIPES else faulty(command)
        path = args.into / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        print(f"{path}: {len(text.splitlines()) - 1} puzzles")


if __name__ == "__main__":
    main()
