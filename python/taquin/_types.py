"""The forms that arguments may take. Only type checkers import this."""

import os
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeAlias

from numpy.typing import NDArray

from ._core import Board

Path: TypeAlias = str | os.PathLike[str]
BoardLike: TypeAlias = Board | Path | Sequence[Any] | NDArray[Any]
SizeLike: TypeAlias = str | int | tuple[int, int]
Duration: TypeAlias = float | str | timedelta
