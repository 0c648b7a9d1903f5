"""What evaluation and sampling give back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ._arrays import Bits, Doubles, Floats, buffer
from ._calls import Function, fetch, from_text, if_number, make, room
from ._dataset import Dataset
from ._errors import check
from ._library import Pointer, ffi, lib


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode:
    """The states around one mode."""

    share: float
    """Of the model's mass. Modes of independent parts of a model overlap."""
    ais_share: float
    """The share of that same mass which AIS found there."""
    is_missed: bool
    """Whether AIS missed mass, and found less than half of this mode's."""
    visible_means: Floats
    """In its heaviest state, with any flip of the training data undone."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Guard:
    """What the guarded estimate adds to log Z and its error."""

    verdict: str
    """`consistent`, `ais-missed-mass` or `unconverged`. The first proves nothing."""
    log_z_lower_bound: float
    """A proven one."""
    ais_log_z: float
    """What plain AIS gives with the same options."""
    ais_std_error: float
    modes: tuple[Mode, ...]
    """The known modes that hold a hundredth of the mass or more, heaviest first."""


def fetch_guard(handle: Pointer, visible: int, flip: bool) -> Guard | None:
    if handle == ffi.NULL:
        return None

    def mode(index: int) -> Mode:
        it, means = room(lib.rbm_guard_get_mode, 2), np.empty(visible, np.float32)
        check(lib.rbm_guard_get_mode(handle, index, it, buffer(means)))
        return Mode(
            share=it.share,
            ais_share=it.ais_share,
            is_missed=it.is_missed,
            visible_means=1 - means if flip else means,
        )

    it = fetch(lib.rbm_guard_get_summary, handle)
    return Guard(
        verdict=from_text(it.verdict),
        log_z_lower_bound=it.log_z_lower_bound,
        ais_log_z=it.ais_log_z,
        ais_std_error=it.ais_std_error,
        modes=tuple(map(mode, range(it.modes))),
    )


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
    guard: Guard | None
    """Only of the method `guarded`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Scores:
    """The log-probability of each row's known cells."""

    log_probabilities: Doubles
    std_errors: Doubles
    """That of log Z, which all rows share, and that of annealing a row's missing cells."""
    evaluation: Evaluation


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
    effective_samples: float | None
    """How many independent draws the rows are worth. Plain chains cannot tell."""
    guard: Guard | None
    """Only of the method `guarded`."""

    @cached_property
    def rows(self) -> Bits:
        """The states as an array, with any flip of the training data undone."""
        return self.data._unflipped()


def fetch_samples(drawn: Pointer, visible: int, flip: bool) -> Samples:
    """`visible` and `flip` are those of the model that drew them."""
    guard = make(lib.rbm_guard_free, lib.rbm_samples_get_guard, drawn)
    return Samples(
        data=Dataset._make(lib.rbm_samples_get_dataset, drawn),
        method=from_text(fetch(lib.rbm_samples_get_method, drawn)),
        mixing=fetch_mixing(lib.rbm_samples_get_mixing, drawn),
        effective_samples=if_number(fetch(lib.rbm_samples_get_effective_count, drawn)),
        guard=fetch_guard(guard, visible, flip),
    )
