"""A fast and trustworthy toolkit for sliding-tile puzzles, such as the 15-puzzle, at any size.

>>> import taquin
>>> taquin.solve("1 2 3/4 5 6/7 0 8").moves
'L'

A move's letter is the way that the tile slides. 0 is the blank, and the goal has it last unless `goal=` says otherwise.
"""

import os as _os

from . import _core
from ._arrays import MOVES, UNPROVEN, UNSOLVABLE, distances, optimal_moves, scramble
from ._core import Board, read_boards
from ._lab import Analysis, Energy, Report, analyze, experiment, tune
from ._results import Audit, Check, Result
from ._sampling import Sample, sample
from ._solving import audit, build_tables, check, hint, shorten, solve, solve_many
from .errors import FileError, InvalidInput, LimitReached, TaquinError, Unsolvable

__version__: str = _core.VERSION

__all__ = [
    "MOVES",
    "UNPROVEN",
    "UNSOLVABLE",
    "Analysis",
    "Audit",
    "Board",
    "Check",
    "Energy",
    "FileError",
    "InvalidInput",
    "LimitReached",
    "Report",
    "Result",
    "Sample",
    "TaquinError",
    "Unsolvable",
    "analyze",
    "audit",
    "build_tables",
    "check",
    "distances",
    "experiment",
    "hint",
    "optimal_moves",
    "read_boards",
    "sample",
    "scramble",
    "shorten",
    "solve",
    "solve_many",
    "tune",
]

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_core.after_fork)
