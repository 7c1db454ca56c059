"""Boards in bulk: scrambles, exact distances and optimal moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core
from ._core import Board
from ._executors import memory_of_task, run_all, task_count, tasks_at_once
from ._settings import takes_settings
from .errors import InvalidInput

if TYPE_CHECKING:
    from collections.abc import Sequence
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._types import BoardLike, SizeLike

#: In place of the distance of a board that cannot reach the goal.
UNSOLVABLE = _core.UNSOLVABLE

#: In place of a distance that was not proven within the time limit.
UNPROVEN = _core.UNPROVEN

#: The columns of `optimal_moves`, each the way that a tile slides.
MOVES = "UDLR"


@overload
def scramble(size: SizeLike | None = None, *, array: Literal[False] = False, **options: Any) -> Board: ...
@overload
def scramble(size: SizeLike | None, count: int, *, array: Literal[False] = False, **options: Any) -> list[Board]: ...
@overload
def scramble(*, count: int, array: Literal[False] = False, **options: Any) -> list[Board]: ...
@overload
def scramble(
    size: SizeLike | None = None, count: int | None = None, *, array: Literal[True], **options: Any
) -> NDArray[np.int32]: ...
@takes_settings("scramble")
def scramble(size: SizeLike | None = None, count: int | None = None, *, array: bool = False, **options: Any) -> Any:
    """Draws a solvable board, each equally likely, or given `count`, a list of them. The default size is 4x4.

    With `array=True` they come as an array of shape (count, height, width). A `seed` gives the boards that the command
    line does. `goal` is as in `solve`.
    """
    boards = _core.scramble(array, {"size": size, "count": count, **options})
    return boards[0] if count is None else boards


def _native(array: NDArray[Any]) -> NDArray[Any]:
    """In this machine's byte order, and aligned, which an array that has come over a network may not be."""
    import numpy as np

    return np.require(array, array.dtype.newbyteorder("="), "A")


def _rows(boards: NDArray[Any], with_moves: bool, keywords: dict[str, Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    return _core.distances(_native(boards), with_moves, keywords)


def _rows_of_task(
    boards: NDArray[Any], with_moves: bool, keywords: dict[str, Any], at_once: int | None
) -> tuple[NDArray[Any], NDArray[Any]]:
    return _rows(boards, with_moves, {**keywords, "memory": memory_of_task(keywords.get("memory"), at_once)})


def _measure_array(
    array: NDArray[Any], with_moves: bool, keywords: dict[str, Any], executor: Executor | None, tasks: int | None
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    import numpy as np

    if executor is None:
        return _rows(array, with_moves, keywords)
    _core.checked_rows(_native(array), keywords)
    keywords = {**keywords, "threads": keywords.get("threads") or 1}
    parts = np.array_split(array, task_count(tasks, len(array), 100))
    calls = ((part, with_moves, keywords, tasks_at_once(executor, len(parts))) for part in parts)
    lengths, moves = zip(*run_all(executor, _rows_of_task, calls), strict=True)
    return np.concatenate(lengths), np.concatenate(moves)


def _measure(
    boards: ArrayLike | Sequence[Board],
    with_moves: bool,
    keywords: dict[str, Any],
    executor: Executor | None,
    tasks: int | None,
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    import numpy as np

    rows_by_goal: dict[str | Board | None, list[int]] = {}
    if isinstance(boards, (list, tuple)) and boards and isinstance(boards[0], (Board, str)):
        read = _core.read_tasks(boards, {"size": keywords["size"], "goal": keywords["goal"]})
        for row, board in enumerate(read):
            rows_by_goal.setdefault(board.goal, []).append(row)
        boards = [board.tolist() for board in read]
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise InvalidInput(f"the boards do not all have one shape: {error}") from None
    if array.shape != (0,) and not rows_by_goal:
        return _measure_array(array, with_moves, keywords, executor, tasks)
    lengths, moves = np.zeros(len(array), np.int32), np.zeros((len(array), len(MOVES)), np.bool_)
    for goal, rows in rows_by_goal.items():
        lengths[rows], found = _measure_array(array[rows], with_moves, {**keywords, "goal": goal}, executor, tasks)
        if with_moves:
            moves[rows] = found.reshape(-1, len(MOVES))
    return lengths, moves


@takes_settings("distances")
def distances(
    boards: ArrayLike | Sequence[Board],
    *,
    goal: BoardLike | None = None,
    size: SizeLike | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
    **options: Any,
) -> NDArray[np.int32]:
    """The exact distance of each board in an integer array of shape (n, cells) or (n, height, width), or in a list.

    An unsolvable board gets `UNSOLVABLE` (-1), and one that is not proven within `time_limit` gets `UNPROVEN` (-2).
    A row that is no board raises `InvalidInput`. With an `executor`, the rows are cut into so many
    `tasks`, each on one thread unless `threads` says otherwise.
    """
    return _measure(boards, False, {"goal": goal, "size": size, **options}, executor, tasks)[0]


@takes_settings("distances")
def optimal_moves(
    boards: ArrayLike | Sequence[Board],
    *,
    goal: BoardLike | None = None,
    size: SizeLike | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
    **options: Any,
) -> NDArray[np.bool_]:
    """A mask of shape (n, 4): whether each of `MOVES` brings each board nearer the goal. See `distances`.

    A row has no true entry if its board is solved, unsolvable, or not proven within the time limit.
    """
    keywords = {"goal": goal, "size": size, **options}
    return _measure(boards, True, keywords, executor, tasks)[1].reshape(-1, len(MOVES))
