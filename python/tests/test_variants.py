"""Other sizes, houses and rules."""

from pathlib import Path

import pytest

import killer_batch as kb


def test_a_variant_is_made_solved_hinted_and_drawn():
    [puzzle] = kb.generate(1, seed=1, variant="6x6;diagonals")
    assert puzzle.variant == "6x6;diagonals"
    assert kb.Puzzle.parse(puzzle.to_text("solo")).cages == puzzle.cages
    outcome = kb.solve(puzzle)
    assert (outcome.status, outcome.solution, len(puzzle.solution)) == (
        "unique",
        puzzle.solution,
        36,
    )
    assert "marked diagonal" in outcome.to_svg()
    assert kb.solve_many([puzzle], rate=True)["solution"] == [puzzle.solution]
    assert kb.hint(puzzle, puzzle.solution).kind == "solved"
    assert kb.combos(9, 2, variant="6x6") == [(3, 6), (4, 5)]


def test_rules_are_supplied_where_a_file_has_none(tmp_path: Path):
    path = tmp_path / "bare.csv"
    path.write_text("cages\n3:r1c1 r1c2\n")
    assert kb.read(path)[0].variant == ""
    [puzzle] = kb.read(path, variant="4x4")
    assert puzzle.cages == kb.Puzzle(cages=[(3, ["r1c1", "r1c2"])], variant="4x4").cages
    assert kb.solve_many(path, variant="4x4", max_solutions=0)["solutions"] == [48]
    with pytest.raises(kb.InvalidPuzzleError, match="digits 1 to 4"):
        kb.Puzzle("5" + "." * 15, variant="4x4")


def test_chess_rules_and_signs_come_through() -> None:
    [puzzle] = kb.generate(1, seed=1, variant="6x6;anti-knight;greater-than")
    assert puzzle.variant.startswith("6x6;anti-knight;sum(")
    assert kb.solve(puzzle).solution == puzzle.solution
    assert kb.solve(puzzle, strategy="dlx").status == "error"
    assert kb.solve_many([puzzle])["solution"] == [puzzle.solution]
    assert kb.solve(kb.Puzzle(variant="4x4;r1c1<r1c2"), max_solutions=0).solutions == 144
