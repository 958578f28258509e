"""Solve, check, rate and generate killer and classic sudoku in bulk.

>>> import killer_batch as kb
>>> puzzles = kb.generate(3, seed=1)
>>> kb.solve_many(puzzles)["status"]
['unique', 'unique', 'unique']
"""

from . import _native
from ._logic import Grade, Hint, Rating, Step, candidates, combos, hint, rate
from ._native import InvalidPuzzleError
from ._puzzle import Puzzle, generate, read
from ._solve import Outcome, Status, Strategy, solve, solve_many

__version__: str = _native.VERSION

__all__ = [
    "Grade",
    "Hint",
    "InvalidPuzzleError",
    "Outcome",
    "Puzzle",
    "Rating",
    "Status",
    "Step",
    "Strategy",
    "candidates",
    "combos",
    "generate",
    "hint",
    "rate",
    "read",
    "solve",
    "solve_many",
]
