"""OR-Tools CP-SAT as a peer for `killer-batch compare`; see docs/compare.md.

pip install ortools
killer-batch compare FILE --peer cpsat='python3 scripts/cpsat_peer.py'
"""

import math
import operator
import re
import sys
import time

from ortools.sat.python import cp_model

Cage = tuple[int | None, list[int]]
# Some cells, how their total compares, and the cells that it is compared with.
Comparison = tuple[list[int], str, list[int]]

# The rows and columns between two cells that must differ.
MOVES = {"anti-knight": {(1, 2), (2, 1)}, "anti-king": {(0, 1), (1, 0), (1, 1)}}
RELATIONS = {
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
}
SIGN = re.compile(r"(sum\()?(r.c.)\)?([<>=]+)(?:sum\()?(r.c.)\)?")


def parse_cells(names: str, size: int) -> list[int]:
    return [(int(name[1]) - 1) * size + int(name[3]) - 1 for name in names.split()]


def parse_cages(text: str, size: int) -> list[Cage]:
    """Read the cages field, and give each house as a cage too."""
    high = 3 if size == 9 else 2
    places = [divmod(cell, size) for cell in range(size * size)]
    blocks: list[object] = [(row // high, column // (size // high)) for row, column in places]
    houses: list[list[int]] = []
    cages: list[Cage] = []
    for name, _, value in (item.partition(":") for item in text.split(";")):
        if name == "diagonals":
            houses.append([row * size + row for row in range(size)])
            houses.append([row * size + size - 1 - row for row in range(size)])
        elif name == "windoku":
            houses += [[at + i // 3 * 9 + i % 3 for i in range(9)] for at in (10, 14, 46, 50)]
        elif name == "jigsaw":
            blocks = list(value)
        elif name == "house":
            houses.append(parse_cells(value, size))
        elif value:
            cages.append((None if name == "?" else int(name), parse_cells(value, size)))
    for labels in (*zip(*places, strict=True), blocks):
        kinds = dict.fromkeys(labels)
        houses += [[cell for cell, it in enumerate(labels) if it == kind] for kind in kinds]
    return [(size * (size + 1) // 2, house) for house in houses] + cages


def parse_comparisons(text: str, size: int) -> list[Comparison]:
    """Read the signs and the barred moves of the cages field."""
    items = text.split(";")
    cages = [
        parse_cells(item.partition(":")[2], size) for item in items if re.match(r"[\d?]+:", item)
    ]
    comparisons: list[Comparison] = []
    for item in items:
        if item in MOVES:
            comparisons += [
                ([one], "!=", [other])
                for one in range(size * size)
                for other in range(one)
                if (one // size - other // size, abs(one % size - other % size)) in MOVES[item]
            ]
        elif sign := SIGN.fullmatch(item):
            sides = [parse_cells(name, size) for name in (sign[2], sign[4])]
            if sign[1]:
                sides = [next(cage for cage in cages if side[0] in cage) for side in sides]
            comparisons.append((sides[0], sign[3], sides[1]))
    return comparisons


class FirstTwo(cp_model.CpSolverSolutionCallback):
    """Collects solutions, and stops the search at the second."""

    def __init__(self, cells: list[cp_model.IntVar]) -> None:
        super().__init__()
        self.cells = cells
        self.grids: list[str] = []

    def on_solution_callback(self) -> None:
        grid = "".join(str(self.value(cell)) for cell in self.cells)
        if len(self.grids) < 2 and grid not in self.grids:
            self.grids.append(grid)
        if len(self.grids) == 2:
            self.stop_search()


def solve(
    givens: str, cages: list[Cage], comparisons: list[Comparison], timeout_ms: int
) -> tuple[str, int, list[str]]:
    """Return the status, the number of branches, and up to two solutions."""
    model = cp_model.CpModel()
    size = math.isqrt(len(givens))
    ranges = [(1, size) if given == "." else (int(given), int(given)) for given in givens]
    cells = [model.new_int_var(low, high, "") for low, high in ranges]
    for total, members in cages:
        model.add_all_different(cells[member] for member in members)
        if total is not None:
            model.add(sum(cells[member] for member in members) == total)
    for left, relation, right in comparisons:
        totals = [sum(cells[member] for member in side) for side in (left, right)]
        model.add(RELATIONS[relation](*totals))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    if timeout_ms:
        solver.parameters.max_time_in_seconds = timeout_ms / 1000
    found = FirstTwo(cells)
    exhausted = solver.solve(model, found) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    if len(found.grids) < 2 and not exhausted:
        return "timeout", solver.num_branches, []
    status = ("unsolvable", "unique", "multiple")[len(found.grids)]
    return status, solver.num_branches, found.grids


def main() -> None:
    print("ready 1 variants anti-knight anti-king cell-signs cage-signs", flush=True)
    for line in sys.stdin:
        givens, cage_text, timeout_ms, *_ = line.rstrip("\n").split("\t")
        cages = parse_cages(cage_text, math.isqrt(len(givens)))
        comparisons = parse_comparisons(cage_text, math.isqrt(len(givens)))
        start = time.perf_counter_ns()
        status, guesses, grids = solve(givens, cages, comparisons, int(timeout_ms))
        print(status, time.perf_counter_ns() - start, guesses, *grids, flush=True)


if __name__ == "__main__":
    main()
