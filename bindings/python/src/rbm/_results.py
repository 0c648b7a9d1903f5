"""What evaluation and sampling give back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ._arrays import Bits, Doubles, buffer
from ._calls import Function, if_number, room
from ._dataset import Dataset
from ._errors import check
from ._library import Pointer, ffi


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """A model's log Z and, given data, its likelihood."""

    method: str
    """How log Z was found, as a word of the option `method`."""
    log_z: float
    std_error: float
    """Of `log_z` and `log_likelihood`. It cannot show mass that no chain reached."""
    effective_samples: float | None
    """For an estimate, how many equally weighted chains it is worth."""
    rows: int
    log_likelihood: float | None
    """The mean of ln p(v) over the rows, in nats."""
    seconds: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Mixing:
    """How often a sampler's proposals were accepted. What does not apply to it is empty or None."""

    betas: Doubles
    """The inverse temperatures of parallel tempering, from 1 down to 0."""
    swap_rates: Doubles
    """The share of accepted swaps between each of those and the next."""
    acceptance_rate: float | None
    """The share of accepted tempered transitions."""


def fetch_mixing(function: Function, handle: Pointer) -> Mixing:
    it = room(function, 1)
    check(function(handle, it, ffi.NULL, ffi.NULL))
    betas, swap_rates = np.empty(it.temperatures), np.empty(max(it.temperatures - 1, 0))
    check(function(handle, it, buffer(betas), buffer(swap_rates)))
    return Mixing(betas=betas, swap_rates=swap_rates, acceptance_rate=if_number(it.acceptance_rate))


@dataclass(frozen=True, kw_only=True, eq=False)
class Samples:
    """Visible states drawn from a model, and how they were drawn."""

    data: Dataset
    method: str
    """A word of the option `sample_method`."""
    mixing: Mixing

    @cached_property
    def rows(self) -> Bits:
        """The states as an array, with any flip of the training data undone."""
        return self.data._unflipped()
