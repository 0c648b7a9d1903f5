"""Finding columns by their names, and telling the library of them by their numbers."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from ._arrays import matrix
from ._calls import make
from ._errors import warn
from ._library import ffi, lib
from ._options import Keywords, Value, is_list, name_of, options_for
from ._records import Record
from ._words import texts

TYPE_OPTIONS = ("categorical", "real", "binned")
ROLE_OPTIONS = ("columns", "labels", "two-valued", "weight-column")


def given(options: Keywords, *names: str) -> bool:
    """Whether any of these options is set to something that is not the default."""
    values = (value for key, value in options.items() if name_of(key) in names)
    return any(it is not None and not (isinstance(it, str) and it == "auto") for it in values)


def by_number(options: Keywords, labels: Sequence[Any]) -> dict[str, Value]:
    """The library splits a list at commas and takes digits for a place, so it gets no names."""
    return {
        key: numbered(value, labels) if name_of(key) in TYPE_OPTIONS + ROLE_OPTIONS else value
        for key, value in options.items()
    }


def numbered(value: Any, labels: Sequence[Any]) -> Value:
    """A list of columns in which each string that is exactly a column's name is its number."""
    if value is None or isinstance(value, str) and value == "auto":
        return value
    places: dict[str, list[int]] = {}
    for place, label in enumerate(labels, start=1):
        if label != place - 1 or isinstance(label, str):
            places.setdefault(str(label), []).append(place)
    items, found = list(value) if is_list(value) else [value], list[Any]()
    for item in items:
        if isinstance(item, Integral) and 1 <= int(item) <= len(labels):
            found.append(item)
        else:
            found.extend(places.get(str(item), [item]))
    doubtful = (it for it in items if isinstance(it, Integral) and it in found and it in labels)
    if number := next((it for it in doubtful if labels[int(it) - 1] != it), None):
        warn([f"{number} is a column's label, but was taken as a place, counted from 1"])
    return found


def matched(names: Sequence[str], header: Sequence[str]) -> list[int] | None:
    """The place in `header` of each name, as the library finds it: as spelt, or else in any case."""
    places: dict[int, int] = {}
    for spelt in str, str.lower:
        free: dict[str, list[int]] = {}
        for place in sorted(set(range(len(header))) - set(places.values()), reverse=True):
            free.setdefault(spelt(header[place]), []).append(place)
        for at, name in enumerate(names):
            if at not in places and free.get(spelt(name)):
                places[at] = free[spelt(name)].pop()
    return [places[at] for at in range(len(names))] if len(places) == len(names) else None


def listed(value: Value, names: Sequence[str]) -> list[int]:
    """The places that a list of columns means. The library reads it, for a row with these names."""
    row, settings = (
        matrix(np.zeros((1, len(names))), "row"),
        options_for("data", {"columns": value}),
    )
    new = lib.rbm_dataset_new_columns, row, texts(names), ffi.NULL, settings
    data = make(lib.rbm_dataset_free, *new)
    record = Record._of(make(lib.rbm_record_free, lib.rbm_dataset_inspect, data))
    return matched(record.json("column_names"), names) or []


def others(places: Iterable[int], count: int) -> list[int]:
    return sorted(set(range(count)) - set(places))
