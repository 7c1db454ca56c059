"""Results, as attributes over the command line's JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, ClassVar

from ._core import Board


def _with_whole_numbers(fields: dict[str, Any]) -> dict[str, Any]:
    for name in ("seed", "try"):
        if isinstance(fields.get(name), str):
            fields[name] = int(fields[name])
    return fields


# `json.loads` would make a decoder for every result.
_DECODER = json.JSONDecoder(object_hook=_with_whole_numbers)


def loads(text: str) -> dict[str, Any]:
    """One of the library's JSON objects, in which a very large seed or try is a string."""
    fields: dict[str, Any] = _DECODER.decode(text)
    return fields


class Record:
    """The fields of one JSON object. A field that the object leaves out is None."""

    # Fields that differ between runs which give the same result.
    _INCIDENTAL: ClassVar[tuple[str, ...]] = ()
    _SHOWN: ClassVar[tuple[str, ...]] = ()

    def __init__(self, text: str) -> None:
        fields = loads(text)
        self.__dict__.update(dict.fromkeys(type(self).__annotations__), **fields)

    def to_dict(self) -> dict[str, Any]:
        """Every field, by name."""
        return {name: getattr(self, name) for name in type(self).__annotations__}

    def _essence(self) -> dict[str, Any]:
        return {name: value for name, value in self.to_dict().items() if name not in self._INCIDENTAL}

    def __eq__(self, other: object) -> bool:
        return self._essence() == other._essence() if isinstance(other, type(self)) else NotImplemented

    def __repr__(self) -> str:
        shown = ((name, repr(getattr(self, name))) for name in self._SHOWN if getattr(self, name) is not None)
        fields = (f"{name}={text if len(text) < 200 else text[:60] + '...'}" for name, text in shown)
        return f"{type(self).__name__}({', '.join(fields)})"


class Result(Record):
    """What solving a board gave. It is true if the board was solved, and iterating over it gives each board in turn.

    `status` is "solved", "unsolvable", "limit", "stuck" or, after a bug, "failed", and `message` says why a board was
    not solved. `moves` has a letter for each tile that slides, and `length` is in `metric`. `optimal` is true only if
    that length is proven or, with `costs`, that `cost`.
    """

    _INCIDENTAL = ("seconds", "nodes", "device")
    _SHOWN = ("status", "length", "cost", "optimal", "moves", "message")

    board: Board
    goal: str
    status: str
    method: str
    length: int | None
    optimal: bool
    metric: str
    cost: int | None
    lower_bound: int | None
    stages: list[dict[str, Any]] | None
    moves: str | None
    hint: dict[str, Any] | None
    message: str | None
    seconds: float
    cut_short: bool
    nodes: int | None
    expanded: int | None
    largest_frontier: int | None
    branching_factor: float | None
    trace: list[dict[str, Any]] | None
    count: int | None
    solutions: list[str] | None
    seed: int | None
    steps: int | None
    last_try: int | None
    stuck_at: str | None
    device: str | None

    def __init__(self, text: str) -> None:
        self._text = text

    def __getattr__(self, name: str) -> Any:
        # Nothing is parsed until it is asked for: that would take longer than solving a small board.
        if name not in Result.__annotations__:
            raise AttributeError(f"a Result has no attribute {name!r}")
        if "_fields" not in self.__dict__:
            self._fields: dict[str, Any] = loads(self._text)
        if name == "board":
            return Board(self._fields["board"], self._fields["size"], None if self.goal == "last" else self.goal)
        return self._fields.get("try" if name == "last_try" else name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *Result.__annotations__})

    def boards(self) -> Iterator[Board]:
        """The start, and then the board after each single-tile move."""
        board = self.board
        yield board
        for move in self.moves or "":
            board = board.after(move)
            yield board

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __iter__(self) -> Iterator[Board]:
        return self.boards()


class Check(Record):
    """Whether a board is solvable, and whether a solution solves it. It is true if all that was asked is so.

    `status` is "solvable" or "unsolvable", or with a solution "solved" or "wrong". `message` gives the reason.
    """

    _SHOWN = ("status", "length", "message")

    status: str
    goal: str
    solvable: bool
    message: str
    taxicab: int
    length: int | None
    cost: int | None
    misplaced: int | None
    manhattan: int | None
    linear_conflict: int | None
    walking_distance: int | None
    patterns: int | None

    def __bool__(self) -> bool:
        return self.status in ("solvable", "solved")


class Audit(Record):
    """What an audit found. It is true if it found no fault, which is a proof only if it was `exhaustive`.

    `overestimate` has a `board`, its `estimate` and its `distance`. `inconsistency` has a `board` and its `estimate`,
    and a `neighbour` whose `neighbour_estimate` is more than 1 lower.
    """

    _SHOWN = ("exhaustive", "boards", "overestimate", "inconsistency")

    exhaustive: bool
    boards: int
    overestimate: dict[str, Any] | None
    inconsistency: dict[str, Any] | None

    def __init__(self, text: str) -> None:
        fields, size = json.loads(text)
        self.__dict__.update(fields)
        for fault in filter(None, (self.overestimate, self.inconsistency)):
            fault.update({key: Board(fault[key], size) for key in ("board", "neighbour") if key in fault})

    def __bool__(self) -> bool:
        return self.overestimate is None and self.inconsistency is None
