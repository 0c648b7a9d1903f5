"""Two sets of rows side by side."""

from collections.abc import Iterator, Mapping
from typing import Any

from ._calls import make_watched
from ._dataset import Dataset, Rows, as_dataset
from ._errors import warn
from ._library import lib
from ._options import Value, options_for, split
from ._progress import Watcher
from ._records import Inspected


class Comparison(Inspected, Mapping[str, Any]):
    """Numbers and arrays, by the keys of `rbm compare --json`. `compare` makes one."""

    _inspector = lib.rbm_comparison_inspect
    _figures: dict[str, Any]

    def __init__(self) -> None:
        raise TypeError("make a comparison with rbm.compare")

    def __getitem__(self, name: str) -> Any:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        singles = (f"{name} {it:.4g}" for name, it in self.items() if isinstance(it, float))
        return f"<Comparison: {', '.join(singles)}>"


def compare(data: Rows, other: Rows, *, progress: Watcher = None, **options: Value) -> Comparison:
    """Sets other rows, such as a model's samples, beside data."""
    reading, rest = split("data", options)
    first = as_dataset(data, reading)
    # To a comparison, a level that only the other rows have is a difference and no gap.
    keeping = {} if isinstance(other, Dataset) else {"keep_new_levels": True}
    second = as_dataset(other, keeping, first)
    arguments = (
        lib.rbm_dataset_compare,
        first._pointer,
        second._pointer,
        options_for("compare", rest),
    )
    found = Comparison._of(make_watched(lib.rbm_comparison_free, progress, *arguments))
    found._figures = found._record()[""]
    warn(found._figures.pop("notes"))
    return found
