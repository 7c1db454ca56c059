"""Hands the parts of a job to someone else's scheduler."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import InvalidInput

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

_MOST_TASKS = 64


def task_count(tasks: int | None, items: int, least_items: int) -> int:
    """The tasks asked for, or by default as many as keep each one worth sending."""
    if tasks is not None and tasks < 1:
        raise InvalidInput("tasks must be at least 1")
    return max(1, min(items, tasks or min(_MOST_TASKS, items // least_items)))


def run_all(executor: Executor, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> list[T]:
    """The results in order. After an exception or Ctrl-C, the calls that have not begun are cancelled."""
    futures = [executor.submit(function, *arguments) for arguments in calls]
    try:
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
