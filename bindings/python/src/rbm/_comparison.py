"""Two sets of rows side by side."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ._calls import Callback, Handle, fetch, from_text, make_watched
from ._dataset import Rows, as_dataset
from ._library import ffi, lib
from ._options import Value, options_for, split


class Comparison(Handle, Mapping[str, Any]):
    """Numbers and arrays, by the keys of `rbm compare --json`. `compare` makes one."""

    def __init__(self) -> None:
        raise TypeError("make a comparison with rbm.compare")

    @cached_property
    def _figures(self) -> dict[str, Any]:
        count = fetch(lib.rbm_comparison_count_figures, self._pointer)
        found = (fetch(lib.rbm_comparison_get_figure, self._pointer, at) for at in range(count))
        return {
            from_text(it.name): np.array(ffi.unpack(it.values, it.count))
            if it.is_list
            else it.values[0]
            for it in found
        }

    def __getitem__(self, name: str) -> Any:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        singles = (f"{name} {it:.4g}" for name, it in self.items() if isinstance(it, float))
        return f"<Comparison: {', '.join(singles)}>"


def compare(
    data: Rows, other: Rows, *, progress: Callback | None = None, **options: Value
) -> Comparison:
    """Sets other rows, such as a model's samples, beside data."""
    reading, rest = split("data", options)
    first = as_dataset(data, reading)._pointer
    second = as_dataset(other, {}, lib.rbm_options_follow_dataset, first)._pointer
    arguments = lib.rbm_dataset_compare, first, second, options_for("compare", rest)
    return Comparison._of(make_watched(lib.rbm_comparison_free, progress, *arguments))
