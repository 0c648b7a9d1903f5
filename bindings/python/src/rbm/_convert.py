"""From arrays of any kind to the handle of a data set."""

import math
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays as arrays
from . import _words as words
from ._calls import Function, fetch_text, make, to_text
from ._errors import ShapeMismatchError, check, warn
from ._frames import DataFrame
from ._library import Pointer, lib
from ._naming import listed
from ._records import Record


@runtime_checkable
class Sparse(Protocol):
    """A sparse matrix or array of SciPy's."""

    def tocsr(self) -> Any: ...


Table: TypeAlias = ArrayLike | Sparse | DataFrame | Sequence[Sequence[str | float | None]]


def convert(values: Table, settings: Pointer, types: Sequence[str] = ()) -> Pointer:
    """A new handle. `settings` may be changed, and `types` are those of the columns it follows."""
    if isinstance(values, str | Path):
        raise TypeError(
            f"rows are an array or a Dataset: for {str(values)!r}, use Dataset.read, "
            "or put it in a list if it is a sequence"
        )
    if not isinstance(values, np.ndarray) and isinstance(values, Sparse):
        data = _new(lib.rbm_dataset_new, _dense(values.tocsr()), settings)
    else:
        data = _of_array(words.as_array(values), settings, types)
    return noted(data)


def noted(data: Pointer) -> Pointer:
    """The same handle, once its notes have become warnings."""
    warn(Record._of(make(lib.rbm_record_free, lib.rbm_dataset_inspect, data))["notes"])
    return data


def _new(function: Function, *arguments: object) -> Pointer:
    return make(lib.rbm_dataset_free, function, *arguments)


def _of_array(array: NDArray[Any], settings: Pointer, types: Sequence[str]) -> Pointer:
    if array.ndim == 3:
        data = _of_array(array.reshape(len(array), math.prod(array.shape[1:])), settings, types)
        check(lib.rbm_dataset_set_image_shape(data, *array.shape[1:]))
        return data
    if words.has_words(array):
        return _of_words(array, settings, types)
    matrix = arrays.matrix(np.ma.getdata(array), "values")
    if not np.ma.is_masked(array):
        return _new(lib.rbm_dataset_new, matrix, settings)
    mask = arrays.matrix(np.ma.getmaskarray(array), "values")
    return _new(lib.rbm_dataset_new_masked, matrix, mask, settings)


def _of_words(array: NDArray[Any], settings: Pointer, types: Sequence[str]) -> Pointer:
    if array.ndim == 1:
        return _new(lib.rbm_dataset_new_sequences, words.texts(array), len(array), settings)
    if array.ndim != 2:
        raise ShapeMismatchError(f"values must be a matrix, but has the shape {array.shape}")
    # As in a file, words alone make no column categorical: they may be names of the rows.
    if _option(settings, "categorical") == "auto":
        check(lib.rbm_options_set(settings, b"categorical", b""))
    codes, levels = words.coded(array, _of_numbers(array, settings, types))
    matrix, lists = arrays.matrix(codes, "values"), words.level_lists(levels)
    return _new(lib.rbm_dataset_new_coded, matrix, lists, settings)


def _of_numbers(array: NDArray[Any], settings: Pointer, types: Sequence[str]) -> Container[int]:
    """The columns that may be real or binned."""
    if types:
        return {column for column, it in enumerate(types) if it in ("real", "binned")}
    columns: set[int] = set()
    for name in "real", "binned":
        if (value := _option(settings, name)) not in ("auto", ""):
            columns.update(listed(value, [str(it + 1) for it in range(array.shape[1])]))
    if _option(settings, "types") == "auto":
        columns.update(at for at, cells in enumerate(array.T) if not words.has_words(cells))
    return columns


def _option(settings: Pointer, name: str) -> str:
    return fetch_text(lib.rbm_options_get, settings, to_text(name))


def _dense(sparse: Any) -> Pointer:
    """An rbm_matrix. Zeros and ones never take more than a bit each."""
    if not sparse.has_canonical_format:
        sparse = sparse.copy()
        sparse.sum_duplicates()
    if sparse.ndim != 2 or not np.isin(sparse.data, (0, 1)).all():
        return arrays.matrix(sparse.toarray(), "values")
    rows, columns = sparse.nonzero()
    packed = np.zeros((sparse.shape[0], math.ceil(sparse.shape[1] / 8)), np.uint8)
    np.bitwise_or.at(packed, (rows, columns >> 3), (1 << (columns & 7)).astype(np.uint8))
    return arrays.describe_bits("rbm_matrix", packed, sparse.shape[1])
