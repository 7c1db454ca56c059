"""Walls, identical tiles, letters, partial goals, stages and costs."""

import pickle

import numpy as np
import pytest
import taquin
from taquin import Board

COLOURS = [[1, 2, 1], [2, 1, 2], [1, 2, 0]]
SORTED = [[1, 1, 1], [1, 2, 2], [2, 2, 0]]


@pytest.mark.parametrize(
    ("board", "options", "length"),
    [
        ("RATE/YOUR/MIND/PLA_", {"goal": "RATE/YOUR/MIND/PAL_"}, 26),
        (["RATE", "YOUR", "MIND", "PLA_"], {"goal": ["RATE", "YOUR", "MIND", "PAL_"]}, 26),
        (COLOURS, {"goal": SORTED}, 10),
        (np.array(COLOURS), {"goal": np.array(SORTED)}, 10),
        (Board(COLOURS, goal=SORTED), {}, 10),
        ("8 6 7/2 5 4/3 0 1", {"only": "fringe"}, 26),
        ("8 6 7/2 5 4/3 0 1", {"only": [1, 2, 3]}, 21),
        ("1 2 3/0 4 5/6 7 8", {"goal": [["?"] * 3, ["?"] * 3, [8, 7, 6]]}, 17),
        ([[1, 6, 8], [4, 5, 2], ["=", 3, 0]], {}, 16),
        ("5 4 0/2 1 3", {"costs": [1, 2, 3, 4, 5]}, 15),
    ],
)
def test_each_kind_is_proven_and_can_be_followed(board, options, length):
    result = taquin.solve(board, **options)
    assert (result.length, result.optimal) == (length, True)
    assert len(list(result)) == length + 1
    assert taquin.check(result.board, result).status == "solved"
    assert pickle.loads(pickle.dumps(result.board)) == result.board


def test_costs_and_stages_are_fields():
    assert taquin.solve("5 4 0/2 1 3", costs="tile").cost == 39
    result = taquin.solve("8 6 7/2 5 4/3 0 1", stages="rows")
    assert [stage["name"] for stage in result.stages] == ["row 1", "rows 2 and 3"]
    assert "".join(stage["moves"] for stage in result.stages) == result.moves


def test_a_repeated_tile_needs_a_goal_that_calls_for_it():
    for goal in (None, "last", "1 2 3/4 5 6/7 8 0"):
        with pytest.raises(taquin.InvalidInput, match="tile 1 is repeated"):
            Board(COLOURS, goal=goal)
    assert [result.length for result in taquin.solve_many([COLOURS, SORTED], goal=SORTED)] == [10, 0]


def test_letters_and_walls_are_strings_and_never_numbers_in_an_array():
    board = taquin.scramble(goal="AB=/CD_", seed=1)
    assert sorted(map(str, board.tiles)) == ["0", "=", "A", "B", "C", "D"]
    assert Board(board.tolist()) == board
    with pytest.raises(taquin.InvalidInput, match="only numbers"):
        np.array(board)


def test_following_hints_reaches_the_goal():
    board = Board("1 6 8/4 5 2/= 3 0")
    hint = taquin.hint(board)
    for left in range(16, 0, -1):
        assert hint.length == left
        board = board.after(hint.hint["direction"])
        hint = taquin.hint(board, hint)
    assert hint.hint is None
