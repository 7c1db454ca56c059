"""Hands the parts of a job to someone else's scheduler."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from .errors import InvalidInput

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

_MOST_TASKS = 64
_LEAST_MEMORY = 1_000_000


def task_count(tasks: int | None, items: int, least_items: int) -> int:
    """The tasks asked for, or by default as many as keep each one worth sending."""
    if tasks is not None and tasks < 1:
        raise InvalidInput("tasks must be at least 1")
    return max(1, min(items, tasks or min(_MOST_TASKS, items // least_items)))


def tasks_at_once(executor: Executor, tasks: int) -> int | None:
    """How many of the tasks a pool on this machine runs together, or None for an executor that does not say."""
    workers = getattr(executor, "_max_workers", None)
    return min(tasks, workers) if isinstance(workers, int) else 1 if tasks == 1 else None


def _dask_worker_room() -> int | None:
    """If this is a Dask worker with a limit, half of what that leaves for each of its threads."""
    try:
        worker = sys.modules["distributed"].get_worker()
    except (KeyError, ValueError):
        return None
    limit = worker.memory_manager.memory_limit
    return int(limit - worker.monitor.get_process_memory()) // 2 // int(worker.state.nthreads) if limit else None


# A worker keeps its first answer, as its tables would be dropped whenever that changed.
@functools.cache
def memory_of_task(memory: int | str | None, at_once: int | None) -> int:
    """One task's share of the memory allowed on the machine that runs it. Unless told, each core may have a task."""
    share = _core.memory_allowed({"memory": memory}) // (at_once or os.cpu_count() or 1)
    room = _dask_worker_room()
    return max(_LEAST_MEMORY, share if room is None else min(share, room))


def run_all(executor: Executor, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> list[T]:
    """The results in order. After an exception or Ctrl-C, the calls that have not begun are cancelled."""
    futures = [executor.submit(function, *arguments) for arguments in calls]
    try:
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
