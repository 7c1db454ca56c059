import itertools

import numpy as np
import pytest
import taquin


@pytest.mark.parametrize("metric, greatest, farthest", [("single", 31, 2), ("multi", 24, 1)])
def test_all_3x3_arrangements_have_the_published_distances(metric, greatest, farthest):
    every = np.array(list(itertools.permutations(range(9))), dtype=np.uint8)
    found = taquin.distances(every, metric=metric)
    assert ((found == taquin.UNSOLVABLE).sum(), found.max(), (found == greatest).sum()) == (181_440, greatest, farthest)
    # Few boards are searched, where many are looked up.
    assert (taquin.distances(every[::997], metric=metric) == found[::997]).all()


@pytest.mark.parametrize("size, count", [("3x3", 5000), ("3x2", 50), ("4x3", 20)])
def test_the_mask_marks_the_moves_that_lower_the_distance(size, count):
    boards = taquin.scramble(size, count, seed=2, goal="snail", array=True)
    mask, lengths = taquin.optimal_moves(boards, goal="snail"), taquin.distances(boards, goal="snail")
    for board, marks, length in itertools.islice(zip(boards, mask, lengths, strict=True), 50):
        for move, mark in zip(taquin.MOVES, marks, strict=True):
            try:
                after = taquin.Board(board).after(move)
            except taquin.InvalidInput:
                assert not mark
            else:
                assert mark == (taquin.solve(after, goal="snail").length < length)


def test_any_integer_type_and_layout_gives_the_same_distances():
    boards = taquin.scramble("3x2", 30, seed=1, array=True)
    expected = [taquin.solve(board).length for board in boards]
    forms = [boards.astype(kind) for kind in ("i1", "u1", ">i2", "u4", "u8", "i8")]
    forms.append(np.frombuffer(b" " + boards.tobytes(), boards.dtype, offset=1).reshape(boards.shape))
    for form in [*forms, np.asfortranarray(boards), np.repeat(boards, 2, 0)[::2], np.where(boards, boards, -1)]:
        assert taquin.distances(form).tolist() == expected
    listed = taquin.scramble("3x2", 30, seed=1)
    assert taquin.distances(listed).tolist() == taquin.distances([str(board) for board in listed]).tolist() == expected
    assert taquin.distances(boards.reshape(30, 6), size="3x2").tolist() == expected
    assert taquin.optimal_moves(boards[:0]).shape == (0, 4)


def test_no_row_gets_a_plausible_number_by_mistake():
    assert taquin.distances([[2, 1, 3, 0], [1, 2, 0, 3]]).tolist() == [taquin.UNSOLVABLE, 1]
    assert taquin.distances(taquin.scramble(6, 1, array=True), time_limit=0.01).tolist() == [taquin.UNPROVEN]
    for count, wrong in itertools.product((2, 5000), (1, 2**32, -7)):
        boards = np.tile([1, 2, 3, 0], (count, 1))
        boards[1, 3] = wrong
        with pytest.raises(taquin.InvalidInput, match="row 1"):
            taquin.distances(boards)
    with pytest.raises(taquin.InvalidInput, match="size"):
        taquin.distances([[1, 2, 3, 4, 5, 0]])
    with pytest.raises(TypeError):
        taquin.distances(np.array([[1.0, 2, 3, 0]]))
