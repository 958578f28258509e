"""Solving as a person does: ratings, hints and cage combinations."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._puzzle import Puzzle, as_puzzle, fields

Grade: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]


@dataclass(frozen=True, kw_only=True)
class Rating:
    """How hard a puzzle is for a person, under the names of the report's columns."""

    rating: float
    grade: Grade
    hardest_technique: str | None
    techniques: dict[str, int]
    """How often each technique was used."""
    rating_version: int
    """Ratings of different versions do not compare."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """One use of one technique. Cells are names such as "r1c2"."""

    technique: str
    text: str
    cells: list[str]
    removed: dict[str, list[int]]
    placement: tuple[str, int] | None


@dataclass(frozen=True, kw_only=True)
class Hint:
    """What to do next, in three stages: `look`, `steps` and `conclusion`."""

    kind: str
    """digit, elimination, mistake, solved, stuck or unsolvable."""
    look: str
    steps: list[Step]
    conclusion: str
    placement: tuple[str, int] | None
    mistakes: list[str]
    position: str
    """The `state` from which to ask for the hint after this one."""

    def __str__(self) -> str:
        return "\n".join(step.text for step in self.steps) or self.conclusion


def rate(puzzle: Puzzle | str, *, timeout: float | None = 10) -> Rating:
    """Rate a puzzle's difficulty; `solve_many(..., rate=True)` does many at once.

    Raises `ValueError` unless it is unique, and `TimeoutError` if the search that shows that
    takes over `timeout` seconds.
    """
    found = json.loads(_native.rate(fields(as_puzzle(puzzle)), timeout))
    return Rating(
        rating=found["value"],
        grade=found["grade"],
        hardest_technique=found["hardest"],
        techniques=found["techniques"],
        rating_version=_native.RATING_VERSION,
    )


def hint(puzzle: Puzzle | str, state: str | None = None, *, timeout: float | None = 10) -> Hint:
    """Explain the next digit, or point out the mistake to mend first.

    `state` is the player's position: a digit or `.` for each cell, or an earlier
    hint's `position`. Raises `TimeoutError` after `timeout` seconds.
    """
    found = json.loads(_native.hint(fields(as_puzzle(puzzle)), state, timeout))
    if found["kind"] == "timeout":
        raise TimeoutError(found["conclusion"])
    return Hint(
        kind=found["kind"],
        look=found["look"],
        steps=[_step(step) for step in found["steps"]],
        conclusion=found["conclusion"],
        placement=_placement(found["placement"]),
        mistakes=found["mistakes"],
        position=found["position"],
    )


def _step(found: dict[str, Any]) -> Step:
    return Step(
        technique=found["technique"],
        text=found["text"],
        cells=found["cells"],
        removed={removal["cell"]: removal["digits"] for removal in found["removed"]},
        placement=_placement(found["placement"]),
    )


def _placement(found: dict[str, Any] | None) -> tuple[str, int] | None:
    return None if found is None else (found["cell"], found["digit"])


def candidates(puzzle: Puzzle | str, *, timeout: float | None = 10) -> list[str]:
    """Give each cell's digits over all solutions, in reading order.

    Raises `TimeoutError` after `timeout` seconds.

    >>> candidates("3:r1c1 r1c2;7:r1c3 r1c4")[:5]
    ['12', '12', '34', '34', '56789']
    """
    found = json.loads(_native.candidates(fields(as_puzzle(puzzle)), timeout))
    if not found["complete"]:
        raise TimeoutError("the candidates timed out; raise timeout")
    return list(found["candidates"])


def combos(
    sum: int,
    size: int,
    *,
    include: Iterable[int] = (),
    exclude: Iterable[int] = (),
    variant: str = "",
) -> list[tuple[int, ...]]:
    """List the sets of `size` different digits that total `sum`.

    With a `variant` such as "6x6", only its digits are used.

    >>> combos(15, 3, include=[9])
    [(1, 5, 9), (2, 4, 9)]
    """
    sets = _native.combos(sum, size, list(include), list(exclude), variant)
    return [tuple(digits) for digits in sets]
