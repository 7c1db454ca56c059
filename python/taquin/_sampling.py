"""The chains as a sampler."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._documents import Written
from ._results import loads
from ._settings import takes_settings

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from ._types import BoardLike


class Sample(Written):
    """The draws of many chains, as arrays shaped (chain, draw) that ArviZ takes as they are.

    `accepted` says whether each draw's step made a move. `boards` is shaped (chain, draw, height, width), or is None
    unless `boards=True` was given. The other attributes are the diagnostics of `energies`, as in the command line's JSON.
    They take longer than the chains do, and so are worked out when the first of them is read.
    """

    energies: NDArray[np.float64]
    accepted: NDArray[np.bool_]
    boards: NDArray[np.int32] | None
    seed: int

    size: str
    goal: str
    method: str
    chains: int
    draws: int
    burn_in: int
    thin: int
    mean_energy: float
    se_energy: float | None
    sd_energy: float | None
    acceptance_rate: float
    ess_bulk: float | None
    ess_tail: float | None
    r_hat: float | None
    converged: bool
    ladder: list[float]
    swap_rates: list[float]
    autocorrelation: list[float]

    def __init__(self, starts: BoardLike | None, options: dict[str, Any]) -> None:
        self._sampling, self.seed, self.energies, self.accepted, self.boards = _core.sample(starts, options)

    def _write_document(self) -> _core.Document:
        fields, document = self._sampling.diagnose(self.energies, self.accepted)
        self.__dict__.update(loads(fields))
        return document

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in Sample.__annotations__:
                self._whole_document()
            return object.__getattribute__(self, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *Sample.__annotations__})

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_sampling": None}

    def __repr__(self) -> str:
        chains, draws = self.energies.shape
        return f"Sample(chains={chains}, draws={draws}, seed={self.seed})"

    def to_pandas(self) -> pd.DataFrame:
        """A row for each draw, with its chain, its number, its energy and whether it was accepted. This needs pandas."""
        import pandas as pd

        index = pd.MultiIndex.from_product([range(count) for count in self.energies.shape], names=["chain", "draw"])
        return pd.DataFrame({"energy": self.energies.ravel(), "accepted": self.accepted.ravel()}, index).reset_index()


@takes_settings("sample")
def sample(starts: BoardLike | None = None, **options: Any) -> Sample:
    """Runs many chains for a fixed number of steps, past the goal and with rejected proposals counted.

    Chains start from random boards of `size`, or from the boards in `starts`, in turn. `goal` is as in `solve`.

    `energy` may be a function. It is given the boards of all chains as one integer array of shape (n, height, width),
    in which 0 is the blank, and returns n finite numbers. It must always give a board the same number.
    """
    return Sample(starts, options)
