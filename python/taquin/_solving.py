"""Solving, checking and shortening."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from . import _core
from ._core import Board
from ._results import Audit, Check, Result
from ._settings import takes_settings
from .errors import InvalidInput

if TYPE_CHECKING:
    from ._types import BoardLike, Duration, Path, SizeLike


@takes_settings("solve")
def solve(
    board: BoardLike,
    goal: BoardLike | None = None,
    method: str | None = None,
    time_limit: Duration | None = None,
    **options: Any,
) -> Result:
    """Solves a board. By default the solution is proven shortest where that is cheap, and otherwise the best found.

    `board` is a `Board`, text in any form that the command line reads, a `pathlib.Path`, a list or an array. `goal` is
    "last", "first", "snail" or a board, in which "?" is any tile; by default it is the board's own, or else "last".
    `size` shapes a flat list.
    A duration is in seconds, or text such as "500ms". `heuristic` may be a function from a `Board` to a number,
    and `energy` one of many boards, as in `sample`. An unsolvable board is a result; bad input raises `InvalidInput`.
    """
    options.update(goal=goal, method=method, time_limit=time_limit)
    return Result(_core.solve(board, False, options)[0])


@takes_settings("solve")
def solve_many(boards: BoardLike, **options: Any) -> list[Result]:
    """Solves every board in a list, an array, some text or a file, on all cores. The keywords are those of `solve`."""
    return [Result(text) for text in _core.solve(boards, True, options)]


def _moves_of(solution: object) -> object:
    if not isinstance(solution, Result):
        return solution
    if not solution:
        raise InvalidInput(f"that result has no moves: its status is {solution.status}")
    return json.dumps({"moves": solution.moves, "moves_of": "tile", "goal": solution.goal})


@takes_settings("check")
def check(
    board: BoardLike,
    solution: Result | Path | Sequence[int | str] | None = None,
    *,
    goal: BoardLike | None = None,
    size: SizeLike | None = None,
    moves: str = "tile",
    **options: Any,
) -> Check:
    """Says whether a board is solvable and, given a solution, whether that solves it.

    A solution is letters, runs such as "R2D3", words or tile numbers. With `moves="blank"`, a letter is the way that
    the blank goes.
    """
    options.update(goal=goal, size=size, moves=moves)
    return Check(_core.check(board, _moves_of(solution), options))


@takes_settings("shorten")
def shorten(
    board: BoardLike,
    solution: Result | Path | Sequence[int | str],
    *,
    goal: BoardLike | None = None,
    size: SizeLike | None = None,
    moves: str = "tile",
    **options: Any,
) -> Result:
    """Returns a solution that is no longer than the one given, which is read as by `check`."""
    options.update(goal=goal, size=size, moves=moves)
    return Result(_core.shorten(board, _moves_of(solution), options))


@takes_settings("hint")
def hint(
    board: BoardLike,
    plan: Result | str | None = None,
    *,
    goal: BoardLike | None = None,
    size: SizeLike | None = None,
    **options: Any,
) -> Result:
    """Finds a quick solution for a player. The result's `hint` has the `tile` to push, its `cell`, its `direction`
    and how many `tiles` slide, or is None at the goal.

    `plan` is the last hint, or its moves, whatever has been played since. Following a hint then always lowers the
    length, and any other move raises it by at most one.
    """
    options.update(goal=goal, size=size)
    return Result(_core.hint(board, plan.moves if isinstance(plan, Result) else plan, options))


@takes_settings("audit")
def audit(
    heuristic: Callable[[Board], float],
    size: SizeLike | None = None,
    *,
    goal: BoardLike | None = None,
    **options: Any,
) -> Audit:
    """Looks for a board on which a heuristic overestimates, and for a move over which it falls by more than 1.

    Up to 9 cells it looks at every board. Beyond, it looks along the shortest solutions of some samples.
    """
    return Audit(_core.audit(heuristic, {"size": size, "goal": goal, **options}))


@takes_settings("tables")
def build_tables(size: SizeLike | None = None, *, goal: BoardLike | None = None, **options: Any) -> None:
    """Leaves the fastest tables that fit in the cache. Searches build what they need, so this is never required."""
    _core.build_tables({"size": size, "goal": goal, **options})
