"""The labelled puzzle sets that the rating is fitted to and measured against."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

KRAZYDAD_LEVELS = ["intermediate", "challenging", "tough", "super-tough", "insane"]


@dataclass(frozen=True)
class Labelled:
    givens: str
    cages: str
    label: float


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def read_sets(corpus: Path) -> dict[str, list[Labelled]]:
    exchange = (corpus / "rated/sudoku-exchange.txt").read_text().splitlines()
    return {
        "krazydad": [
            Labelled("", row["cages"], KRAZYDAD_LEVELS.index(row["label"]) + 1)
            for row in read_csv(corpus / "killer/krazydad.csv")
        ],
        "dailykillersudoku": [
            Labelled("", row["cages"], float(row["label"]))
            for row in read_csv(corpus / "killer/dailykillersudoku.csv")
        ],
        "sudoku-exchange": [
            Labelled(givens, "", float(rating)) for _, givens, rating in map(str.split, exchange)
        ],
        "cloud-sudoku": [
            Labelled(row["Sudoku Puzzle"], "", float(row["D_TO"]))
            for row in read_csv(corpus / "rated/cloud-sudoku.csv")
        ],
    }


def half(puzzles: list[Labelled], *, held_out: bool, most: int) -> list[Labelled]:
    """Every second puzzle, thinned to a seeded sample of `most` unless that is 0."""
    chosen = puzzles[int(held_out) :: 2]
    return random.Random(1).sample(chosen, most) if 0 < most < len(chosen) else chosen


def write_puzzles(puzzles: list[Labelled], path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", "givens", "cages", "label"])
        writer.writerows([i, p.givens, p.cages, p.label] for i, p in enumerate(puzzles))
