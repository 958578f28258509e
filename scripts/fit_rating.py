#!/usr/bin/env python3
"""Fit the weights of the difficulty rating to the first half of each labelled set.

The engine traces each puzzle's rounds, and this script finds the constants of

    rating = points per doubling * log2(1 + effort) + points per cage cell * cage bulk
    effort = sum over rounds of the rung's weight / the moves on offer

that rank the puzzles most like their labels. `measure_rating.py` scores the other half.
After --write, raise RATING_VERSION.
"""

import argparse
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rated_sets import Labelled, half, read_sets, write_puzzles
from scipy.optimize import minimize
from scipy.stats import rankdata, spearmanr

Floats = NDArray[np.float64]

ROOT = Path(__file__).resolve().parent.parent
# The constants, and then the weight of each rung in the order of the ladder.
TABLE = ROOT / "src/logic/weights.csv"

# Each constant with its first guess and bounds.
CONSTANTS = {
    "points per doubling": (0.7, 0.5, 1.0),
    "points per cage cell": (0.1, 0.0, 0.5),
}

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
# Keeps a rung that the sets seldom use in step with its neighbours.
SMOOTHING = 0.002
IMPORTANCE = {
    "krazydad": 3.0,
    "dailykillersudoku": 1.0,
    "sudoku-exchange": 1.0,
    "cloud-sudoku": 0.5,
}


@dataclass
class Traces:
    """One set, with a row for each puzzle and a column for each rung."""

    name: str
    labels: Floats
    scarcity: Floats
    cage_bulk: Floats

    @classmethod
    def parse(cls, name: str, puzzles: list[Labelled], lines: list[str], rungs: int) -> "Traces":
        scarcity, cage_bulk = np.zeros((len(puzzles), rungs)), np.zeros(len(puzzles))
        for row, trace in enumerate(map(json.loads, lines)):
            cage_bulk[row] = trace["cage_bulk"]
            for rung, moves in trace["rounds"]:
                scarcity[row, rung] += 1 / moves
        return cls(name, np.array([puzzle.label for puzzle in puzzles]), scarcity, cage_bulk)

    def rate(self, x: Floats) -> tuple[Floats, Floats]:
        """The ratings under the parameters `x`, and their derivatives."""
        points, cage_points = x[:2]
        parts = self.scarcity * weights_of(x)
        total = 1 + parts.sum(axis=1)
        slope = points / np.log(2) / total
        from_each_rung_on = np.cumsum(parts[:, ::-1], axis=1)[:, ::-1]
        derivatives = np.column_stack(
            [np.log2(total), self.cage_bulk, slope[:, None] * from_each_rung_on]
        )
        return points * np.log2(total) + cage_points * self.cage_bulk, derivatives

    def loss(self, x: Floats) -> tuple[float, Floats]:
        """Disagreement with the labels' ranks and with the anchors, and its gradient."""
        ratings, derivatives = self.rate(x)
        ranks, scores = standardised(rankdata(self.labels)), standardised(ratings)
        agreement = float(np.mean(ranks * scores))
        loss = -IMPORTANCE[self.name] * agreement
        pull = -IMPORTANCE[self.name] * (ranks - agreement * scores) / ratings.std() / len(ratings)
        anchors = ANCHORS.get(self.name, {})
        for label, rating in anchors.items():
            members = self.labels == label
            miss = ratings[members].mean() - rating
            loss += ANCHOR_PULL * miss**2 / len(anchors)
            pull += ANCHOR_PULL * 2 * miss / len(anchors) * members / members.sum()
        return loss, pull @ derivatives


def standardised(values: Floats) -> Floats:
    scores: Floats = (values - values.mean()) / values.std()
    return scores


def weights_of(x: Floats) -> Floats:
    """After the constants, `x` holds the rise of the log weight from each rung to the next."""
    return np.exp(np.cumsum(x[len(CONSTANTS) :]))


def fit(sets: list[Traces], rungs: int) -> Floats:
    """The best parameters under which each rung weighs more than the one below it."""

    def objective(x: Floats) -> tuple[float, Floats]:
        excess = np.zeros_like(x)
        excess[len(CONSTANTS) + 1 :] = x[len(CONSTANTS) + 1 :] - 0.2
        loss, gradient = SMOOTHING * float(excess @ excess), 2 * SMOOTHING * excess
        for set_loss, set_gradient in (traces.loss(x) for traces in sets):
            loss, gradient = loss + set_loss, gradient + set_gradient
        return loss, gradient

    ranges = [*CONSTANTS.values(), (-2.0, -5.0, 1.0)] + [(0.15, 0.03, 3.0)] * (rungs - 1)
    start, bounds = np.array([r[0] for r in ranges]), [r[1:] for r in ranges]
    return np.array(
        minimize(
            objective,
            start,
            jac=True,
            method="SLSQP",
            bounds=bounds,
            options={"maxiter": 300},
        ).x
    )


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


def literal(value: float) -> str:
    return repr(float(f"{value:.3g}"))


def table(names: list[str], x: Floats) -> str:
    rows = zip([*CONSTANTS, *names], [*x[: len(CONSTANTS)], *weights_of(x)], strict=True)
    return "name,value\n" + "".join(f"{name},{literal(value)}\n" for name, value in rows)


def report(sets: list[Traces], x: Floats) -> None:
    for traces in sets:
        rho = spearmanr(traces.rate(x)[0], traces.labels).statistic
        print(f"{traces.name:20} Spearman {rho:.3f} on the {len(traces.labels)} fitted puzzles")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="the folder that holds killer/ and rated/")
    parser.add_argument("--sample", type=int, default=4000, help="puzzles a set; 0 for all")
    parser.add_argument("--write", action="store_true", help="replace src/logic/weights.csv")
    args = parser.parse_args()

    names = [row.split(",")[0] for row in TABLE.read_text().splitlines()[1 + len(CONSTANTS) :]]
    sets = []
    for name, puzzles in read_sets(args.corpus).items():
        fitted = half(puzzles, held_out=False, most=args.sample)
        sets.append(Traces.parse(name, fitted, trace(fitted), len(names)))
    x = fit(sets, len(names))
    print(table(names, x))
    report(sets, x)
    if args.write:
        TABLE.write_text(table(names, x))


if __name__ == "__main__":
    main()
