#!/usr/bin/env python3
"""Fit the weights of the difficulty rating to the first half of each labelled set.

The engine traces each puzzle's rounds, and this script finds the numbers of weights.csv that rank
the puzzles most like their labels, by the formula of docs/rating.md. It moves only the rows whose
source is `fitted`. A rung that is set by `judgement` is spaced evenly, on a log scale, between its
fitted neighbours, or by a fixed step beyond the last. `measure_rating.py` scores the other half.

Each fitted number is printed with its spread over resampled sets. One that ends on a bound, or
spreads widely, is not told by the data: mark it `judgement`. After --write, raise RATING_VERSION.
"""

import argparse
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rated_sets import Labelled, half, read_csv, read_sets, write_puzzles
from scipy.optimize import minimize
from scipy.stats import rankdata, spearmanr

Floats = NDArray[np.float64]

ROOT = Path(__file__).resolve().parents[2]
# The constants, and then the weight of each rung in the order of the ladder.
TABLE = ROOT / "src/logic/weights.csv"

# The bounds of each constant that may be fitted.
CONSTANTS = {
    "points per doubling": (0.3, 1.0),
    "points per cage cell": (0.01, 0.6),
    "share of the wait": (0.1, 0.9),
    "effort per cubed wait": (0.001, 10.0),
    "growth per candidate left": (1.0, 1.1),
}
# The least and greatest factor from one rung to the next.
STEPS = (1.01, 100.0)
# The factor below the first fitted rung, where a move takes no thought, and above the last.
JUDGED_STEPS = (20.0, 1.3)
# From this rung on, the steps suppose.
FIRST_SUPPOSING = "x-chain"

# Ranks alone leave the scale open, so some labels are pinned to the ratings that they should get.
ANCHORS: dict[str, dict[float, float]] = {
    "krazydad": {1: 3.4, 2: 4.0, 3: 4.7, 4: 5.5, 5: 6.0},
    "dailykillersudoku": {1: 2.2, 2: 2.6, 3: 2.8},
    "sudoku-exchange": {
        1.2: 2.1,
        1.5: 2.7,
        2.3: 3.5,
        2.6: 4.1,
        3.4: 4.7,
        4.2: 5.3,
        6.6: 6.2,
        7.2: 7,
        8.3: 8,
        9: 9,
    },
}
ANCHOR_PULL = 0.1
RESAMPLES = 8
IMPORTANCE = {
    "krazydad": 4.0,
    "dailykillersudoku": 1.0,
    "sudoku-exchange": 1.0,
    "cloud-sudoku": 0.5,
}


@dataclass
class Table:
    """The rows of weights.csv. The fit moves the logarithms of the fitted constants, of the first
    fitted rung, and of the factor from each rung to the next up to each further one."""

    names: list[str]
    values: Floats
    sources: list[str]

    @classmethod
    def read(cls) -> "Table":
        rows = read_csv(TABLE)
        values = np.array([float(row["value"]) for row in rows])
        return cls([row["name"] for row in rows], values, [row["source"] for row in rows])

    def fitted(self) -> tuple[list[int], list[int]]:
        """The rows of the fitted constants, and of the fitted rungs."""
        rows = [row for row, source in enumerate(self.sources) if source == "fitted"]
        return [r for r in rows if r < len(CONSTANTS)], [r for r in rows if r >= len(CONSTANTS)]

    def start(self) -> tuple[Floats, Floats]:
        """The present parameters, and their bounds."""
        constants, rungs = self.fitted()
        logs = np.log(self.values)
        x = [*logs[constants], logs[rungs[0]], *np.diff(logs[rungs]) / np.diff(rungs)]
        bounds = [CONSTANTS[self.names[row]] for row in constants]
        return np.array(x), np.log([*bounds, (0.001, 100.0), *[STEPS] * (len(rungs) - 1)])

    def values_at(self, x: Floats) -> Floats:
        constants, rungs = self.fitted()
        logs, rows = np.log(self.values), np.arange(len(CONSTANTS), len(self.values))
        logs[constants] = x[: len(constants)]
        knots = np.cumsum(x[len(constants) :] * [1, *np.diff(rungs)])
        beyond = rows - np.clip(rows, rungs[0], rungs[-1])
        logs[rows] = np.interp(rows, rungs, knots) + beyond * np.log(
            np.where(beyond < 0, *JUDGED_STEPS)
        )
        return np.exp(logs)

    def text(self, values: Floats) -> str:
        rows = zip(self.names, values, self.sources, strict=True)
        lines = (f"{name},{float(f'{value:.4g}')},{source}\n" for name, value, source in rows)
        return "name,value,source\n" + "".join(lines)


@dataclass
class Traces:
    """One set, with a row for each puzzle."""

    name: str
    labels: Floats
    # For each rung, one over the moves on offer, added up over its rounds.
    scarcity: Floats
    # The share of caged cells, the cages' bulk, the wait, and the candidates left at the end.
    measures: Floats

    @classmethod
    def parse(cls, name: str, puzzles: list[Labelled], lines: list[str], rungs: int) -> "Traces":
        scarcity, measures = np.zeros((len(puzzles), rungs)), np.zeros((len(puzzles), 4))
        for row, trace in enumerate(map(json.loads, lines)):
            measures[row] = *map(trace["measures"].get, ["caged", "bulk", "wait"]), trace["left"]
            for rung, moves in trace["rounds"]:
                scarcity[row, rung] += 1 / moves
        return cls(name, np.array([puzzle.label for puzzle in puzzles]), scarcity, measures)

    def resampled(self, random: np.random.Generator) -> "Traces":
        rows = random.integers(len(self.labels), size=len(self.labels))
        return Traces(self.name, self.labels[rows], self.scarcity[rows], self.measures[rows])

    @cached_property
    def ranks(self) -> Floats:
        return standardised(rankdata(self.labels))

    def rate(self, table: Table, values: Floats) -> Floats:
        (points, cage_points, share, per_wait, growth), weights = np.split(values, [len(CONSTANTS)])
        caged, bulk, wait, left = self.measures.T
        first = table.names.index(FIRST_SUPPOSING) - len(CONSTANTS)
        unfinished = (left > 0) * weights[-1] * growth**left
        supposing = self.scarcity[:, first:] @ weights[first:] + unfinished
        effort = self.scarcity[:, :first] @ weights[:first] + supposing
        blend = np.log2(1 + effort) * (1 - share * caged)
        blend += np.log2(1 + per_wait * wait**3) * share * caged
        ratings: Floats = points * np.maximum(blend, np.log2(1 + supposing)) + cage_points * bulk
        return ratings

    def loss(self, ratings: Floats) -> float:
        """Disagreement with the labels' ranks and with the anchors."""
        loss = -IMPORTANCE[self.name] * float(np.mean(self.ranks * standardised(ratings)))
        anchors = ANCHORS.get(self.name, {})
        for label, rating in anchors.items():
            loss += (
                ANCHOR_PULL * (ratings[self.labels == label].mean() - rating) ** 2 / len(anchors)
            )
        return loss


def standardised(values: Floats) -> Floats:
    scores: Floats = (values - values.mean()) / values.std()
    return scores


def fit(table: Table, sets: list[Traces], start: Floats) -> Floats:
    """The best parameters under which each rung weighs more than the one below it."""

    def objective(x: Floats) -> float:
        values = table.values_at(x)
        return sum(traces.loss(traces.rate(table, values)) for traces in sets)

    bounds = [(low, high) for low, high in table.start()[1]]
    return np.array(minimize(objective, start, method="SLSQP", bounds=bounds, tol=1e-7).x)


def trace(puzzles: list[Labelled]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        source, rounds = Path(folder, "puzzles.csv"), Path(folder, "rounds.jsonl")
        write_puzzles(puzzles, source)
        command = [
            "cargo",
            "test",
            "-q",
            "--lib",
            "logic::tests::corpus::trace",
            "--",
            "--ignored",
        ]
        env = os.environ | {"PUZZLES": str(source), "ROUNDS": str(rounds)}
        subprocess.run(command, cwd=ROOT, env=env, check=True, stdout=subprocess.DEVNULL)
        return rounds.read_text().splitlines()


def report(table: Table, sets: list[Traces], x: Floats) -> None:
    random, values = np.random.default_rng(1), table.values_at(x)
    refits = (fit(table, [it.resampled(random) for it in sets], x) for _ in range(RESAMPLES))
    spreads = np.exp(np.log([table.values_at(refit) for refit in refits]).std(axis=0))
    constants, rungs = table.fitted()
    for row, at, bounds in zip(constants + rungs, x, table.start()[1], strict=True):
        bound = ", on a bound" if np.isclose(at, bounds, atol=1e-4).any() else ""
        print(f"{table.names[row]:40} {values[row]:.3g}, to a factor of {spreads[row]:.2f}{bound}")
    for traces in sets:
        rho = spearmanr(traces.rate(table, values), traces.labels).statistic
        print(f"{traces.name:20} Spearman {rho:.3f} on the {len(traces.labels)} fitted puzzles")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="the folder that holds killer/ and rated/")
    parser.add_argument("--sample", type=int, default=8000, help="puzzles a set; 0 for all")
    parser.add_argument("--write", action="store_true", help="replace src/logic/weights.csv")
    args = parser.parse_args()

    table, sets = Table.read(), []
    for name, puzzles in read_sets(args.corpus).items():
        fitted = half(puzzles, held_out=False, most=args.sample)
        sets.append(Traces.parse(name, fitted, trace(fitted), len(table.names) - len(CONSTANTS)))
    x = fit(table, sets, table.start()[0])
    report(table, sets, x)
    if args.write:
        TABLE.write_text(table.text(table.values_at(x)))


if __name__ == "__main__":
    main()
