"""Experiments, exact analysis, and fitting an energy."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _core
from ._documents import Written
from ._executors import memory_of_task, run_all, task_count, tasks_at_once
from ._results import Record, loads
from ._settings import takes_settings
from .errors import InvalidInput

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

    from ._types import BoardLike, Path, SizeLike


class Report(Record, Written):
    """What an experiment found. It prints as the command line's text, and draws itself in a notebook.

    `arms`, `comparisons` and a built-in study's `claims` are lists of dictionaries, as in the command line's JSON.
    Two reports are equal if they have the same trials, times apart.
    """

    _SHOWN = ("size", "seed")

    seed: int
    size: str
    goal: str
    device: str | None
    arms: list[dict[str, Any]]
    comparisons: list[dict[str, Any]]
    claims: list[dict[str, str]] | None
    other_experiments: list[dict[str, Any]] | None

    _DATA = ("csv", "json")

    def __init__(self, source: _core.Report) -> None:
        super().__init__(source.form("json").decode())
        self._source = source

    def _render(self, kind: str) -> bytes:
        return self._source.form(kind) if kind in ("text", "table", *self._DATA) else super()._render(kind)

    def _write_document(self) -> _core.Document:
        return self._source.document()

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        state["_forms"]["table"] = self._form("table")
        return {**state, "_source": None}

    def _essence(self) -> dict[str, Any]:
        return {"goal": self.goal, "size": self.size, "trials": [{**row, "seconds": None} for row in self.trials()]}

    def trials(self) -> list[dict[str, Any]]:
        """A dictionary for each trial, with the columns of the command line's CSV."""
        return [loads(line) for line in self._form("table").decode().split("\n") if line]

    def to_pandas(self) -> pd.DataFrame:
        """The trials as a table. This needs pandas."""
        import pandas as pd

        return pd.DataFrame(self.trials())


def _run_shard(design: bytes, shard: str, machine: dict[str, Any], at_once: int | None) -> bytes:
    return _core.run_shard(design, shard, {**machine, "memory": memory_of_task(machine["memory"], at_once)})


@takes_settings("experiment")
def experiment(
    study: Path | None = None,
    *,
    arms: Sequence[dict[str, Any]] | None = None,
    results: Path | None = None,
    start_over: bool = False,
    executor: Executor | None = None,
    tasks: int | None = None,
    **options: Any,
) -> Report:
    """Runs many trials of several settings, and compares them.

    `study` is a built-in study ("history", "metropolis" or "heuristics") or the path of a study file. Otherwise give
    `size`, or boards as `starts`, and any `goal`. A list in a method's setting, or of sizes, makes an arm for each value.
    `energy` may be a function, as in `sample`. `arms` gives the arms one by one instead, each as a dictionary of such
    settings, with a `name` if wanted; settings given beside it are shared by all.

    `results` is a file in which trials are saved as they end; the same call then resumes, unless `start_over`.
    With an `executor`, the trials are cut into so many `tasks`, each on one thread unless `threads` says otherwise,
    and come out the same.
    """
    options["arms"] = arms
    if start_over and results is None:
        raise InvalidInput("start_over discards the trials in a results file; give results")
    has_design = results is not None or executor is not None
    if isinstance(study, str) and (report := _core.built_in(study, has_design, options)):
        return Report(report)
    if isinstance(study, str) and study[:1].isdigit() and not os.path.exists(study):
        raise InvalidInput(f"there is no study {study!r}; give a size as size=, or boards as starts=")
    if executor is None:
        return Report(_core.run_design(study, options, results, bool(start_over)))
    if results is not None:
        raise InvalidInput("give results or executor, but not both")
    empty, trials = _core.design(study, options)
    count = task_count(tasks, trials, 500)
    machine = {name: options.get(name) for name in _core.machine_settings()}
    machine["threads"] = machine["threads"] or 1
    at_once = tasks_at_once(executor, count)
    shards = ((empty, f"{number}/{count}", machine, at_once) for number in range(1, count + 1))
    return Report(_core.merge(run_all(executor, _run_shard, shards)))


def _amount(value: Any) -> Any:
    """A number that JSON had to carry as text."""
    if not isinstance(value, str):
        return value
    from decimal import Decimal

    return int(Decimal(value)) if value.isdigit() else float(value) if value == "Infinity" else Decimal(value)


class Analysis(Record, Written):
    """What is known of a chain. A count is an int, and a number too large for a float is a Decimal.

    `total_variation`, `survival` and `steps_left` are curves, as pairs of a step and a value: `dict(analysis.survival)`.
    """

    _SHOWN = ("size", "states", "mean_steps", "exact", "interval")

    size: str
    states: int
    return_time: float | None
    mean_steps: float
    exact: bool
    interval: list[float] | None
    seed: int | None
    sd_steps: float | None
    solve_chance: float | None
    stuck_chance: float | None
    mean_try_steps: float | None
    relaxation_time: float | None
    stationary_blank: list[float] | None
    residual: float | None
    mean_energy: float | None
    mixing_time: int | None
    median_steps: int | None
    tail_steps: float | None
    horizon: int | None
    total_variation: list[list[float]]
    survival: list[list[float]]
    steps_left: list[list[float]]

    def __init__(self, fields: str, document: _core.Document) -> None:
        super().__init__(fields)
        self.states, self.return_time, self.mean_steps = map(_amount, (self.states, self.return_time, self.mean_steps))
        self.interval = self.interval and [_amount(end) for end in self.interval]
        self._document = document


@takes_settings("analyze")
def analyze(board: BoardLike | None = None, **options: Any) -> Analysis:
    """Finds a chain's mean steps to the goal without running it there, from `board` or else from a random one.

    With no board, give `size`. `goal` is as in `solve`, and `energy` may be a function, as in `sample`.
    """
    return Analysis(*_core.analyze(board, options))


class Energy:
    """A fitted energy, to be given as `energy=`. `toml` is the text of its file, and `report` is its test."""

    def __init__(self, toml: str, report: Report) -> None:
        self.toml, self.report = toml, report

    def __eq__(self, other: object) -> bool:
        return self.toml == other.toml if isinstance(other, Energy) else NotImplemented

    def __str__(self) -> str:
        return self.toml

    def __repr__(self) -> str:
        return f"Energy(size={self.report.size!r}, mean_steps={self.report.arms[-1]['mean_steps']})"


@takes_settings("tune")
def tune(
    size: SizeLike | None = None,
    *,
    goal: BoardLike | None = None,
    output: Path | None = None,
    overwrite: bool = False,
    **options: Any,
) -> Energy:
    """Fits the energy of Metropolis to bring down its mean steps, tests it on fresh boards, and writes any `output`."""
    toml, report = _core.tune(output, overwrite, {"size": size, "goal": goal, **options})
    return Energy(toml, Report(report))
