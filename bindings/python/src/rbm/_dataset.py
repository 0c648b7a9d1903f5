"""Data sets."""

import csv
import math
import struct
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, Self, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays as arrays
from ._arrays import Bits, Doubles
from ._calls import FilePath, Function, Handle, Relay, fetch, fetch_shape, make, to_path, to_size
from ._errors import InvalidOptionError, ShapeMismatchError, check
from ._library import Pointer, ffi, lib
from ._options import Keywords, Value, options_for
from ._reading import Reading, fetch_reading


@runtime_checkable
class Sparse(Protocol):
    """A sparse matrix or array of SciPy's."""

    def tocsr(self) -> Any: ...


class Writer(Protocol):
    """A file that is open for bytes."""

    def write(self, data: bytes, /) -> object: ...


class Dataset(Handle):
    """Rows of bits or of probabilities, held by the library. A data set never changes.

    Every call that takes one also takes an array, and converts it each time.
    """

    # Whether the library holds the probabilities as bytes.
    _is_grey = False

    def __init__(
        self, values: ArrayLike | Sparse, *, like: "Dataset | None" = None, **options: Value
    ) -> None:
        """Copies a matrix with a row for each sample, dense or sparse, or an array of pictures.

        The options are `binarize` and `flip`. Where they are not given, `like` decides.
        """
        self._pointer = _convert(values, _following(like, options))

    @classmethod
    def _make(cls, function: Function, *arguments: object) -> Self:
        return cls._of(make(lib.rbm_dataset_free, function, *arguments))

    @classmethod
    def _from_file(cls, pointer: Pointer) -> Self:
        self = cls._of(pointer)
        self._is_grey = not self._is_bits and self.reading.image_shape is not None
        return self

    @classmethod
    def read(cls, source: FilePath, *, like: "Dataset | None" = None, **options: Value) -> Self:
        """Reads a file as the command does, or makes a built-in set such as "shifter:8"."""
        arguments = to_path(source), _following(like, options)
        return cls._from_file(make(lib.rbm_dataset_free, lib.rbm_dataset_read, *arguments))

    @classmethod
    def from_bits(cls, packed: ArrayLike, columns: int, **options: Value) -> Self:
        """From the result of `np.packbits(rows, axis=1, bitorder="little")`."""
        packed, width = np.ascontiguousarray(packed), math.ceil(to_size(columns, "columns") / 8)
        if packed.dtype != np.uint8:
            raise TypeError(f"packed must hold uint8, not {packed.dtype}")
        if packed.shape[1:] != (width,):
            raise ShapeMismatchError(f"{columns} bits take {width} bytes a row, not {packed.shape}")
        bits = arrays.describe_bits("rbm_matrix", packed, columns)
        return cls._make(lib.rbm_dataset_new, bits, options_for("data", options))

    @classmethod
    def bars_and_stripes(cls, side: int = 4, **options: Value) -> Self:
        """Every square picture whose rows, or whose columns, are each all on or all off."""
        settings = options_for("data", options)
        return cls._make(lib.rbm_dataset_new_bars_and_stripes, to_size(side, "side"), settings)

    @classmethod
    def shifting_bar(cls, width: int = 9, length: int = 1, **options: Value) -> Self:
        """A bar of ones at each place on a ring."""
        sizes = to_size(width, "width"), to_size(length, "length")
        return cls._make(lib.rbm_dataset_new_shifting_bar, *sizes, options_for("data", options))

    @classmethod
    def shifter(cls, width: int = 8, **options: Value) -> Self:
        """Every pattern, its copy rotated left, not at all or right, and units that say which."""
        settings = options_for("data", options)
        return cls._make(lib.rbm_dataset_new_shifter, to_size(width, "width"), settings)

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return fetch_shape(lib.rbm_dataset_get_shape, self._pointer)

    @property
    def reading(self) -> Reading:
        """How the rows were read."""
        getters = lib.rbm_dataset_get_reading, lib.rbm_dataset_get_column_name
        return fetch_reading(self._pointer, *getters)

    @property
    def _is_bits(self) -> bool:
        return self.reading.binarize in (None, "threshold")

    def means(self) -> Doubles:
        """The mean of each column."""
        means = lib.rbm_dataset_get_means
        return arrays.fetch_array(self.shape[1], np.float64, means, self._pointer)

    def count_ones(self) -> int:
        """The number of values that are exactly 1."""
        return int(fetch(lib.rbm_dataset_count_ones, self._pointer))

    def with_image_shape(self, height: int, width: int) -> Self:
        """The same rows, as pictures. Models trained on them remember that."""
        copy = self._make(lib.rbm_dataset_clone, self._pointer)
        copy._is_grey = self._is_grey
        sizes = to_size(height, "height"), to_size(width, "width")
        check(lib.rbm_dataset_set_image_shape(copy._pointer, *sizes))
        return copy

    def to_numpy(
        self, start: int = 0, stop: int | None = None, *, dtype: DTypeLike | None = None
    ) -> NDArray[Any]:
        """Copies rows out as the model sees them, after any thresholding and flipping.

        Bits are uint8 and probabilities are float32, unless `dtype` says otherwise.
        """
        rows, columns = range(len(self))[start:stop], self.shape[1]
        if dtype is None:
            dtype = np.uint8 if self._is_bits else np.float32
        if not rows:
            return np.empty((0, columns), dtype)
        shape, get = (len(rows), columns), lib.rbm_dataset_get_rows
        return arrays.fetch_array(shape, dtype, get, self._pointer, rows.start)

    def to_bits(self) -> Bits:
        """The rows as `from_bits` takes them."""
        rows, columns = self.shape
        packed = np.zeros((rows, math.ceil(columns / 8)), np.uint8)
        bits = arrays.describe_bits("rbm_buffer", packed, columns)
        check(lib.rbm_dataset_get_rows(self._pointer, 0, bits))
        return packed

    def _unflipped(self) -> NDArray[Any]:
        return 1 - self.to_numpy() if self.reading.flip else self.to_numpy()

    def save(self, path: FilePath) -> None:
        """Writes CSV, whole or not at all, with any flip undone. A name in .gz is gzipped."""
        check(lib.rbm_dataset_save(self._pointer, to_path(path)))

    def write_csv(self, file: Writer) -> None:
        """Writes that CSV to a binary file object."""
        relay = Relay("rbm_write_fn", lambda text, size, _: file.write(ffi.buffer(text, size)[:]))
        relay.call(lib.rbm_dataset_write_csv, self._pointer, relay.callback, ffi.NULL)

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a data set's rows can only be copied out")
        return np.asarray(self.to_numpy(), dtype)

    def __repr__(self) -> str:
        rows, columns = self.shape
        return f"<Dataset of {rows} × {columns} {'bits' if self._is_bits else 'probabilities'}>"

    def __reduce__(self) -> tuple[Callable[..., "Dataset"], tuple[Any, ...]]:
        values = self.to_bits() if self._is_bits else self.to_numpy()
        return _unpickle, (values, self.shape[1], self.reading, self._is_grey)


Rows: TypeAlias = Dataset | ArrayLike | Sparse


def _following(like: Dataset | None, options: Keywords) -> Pointer:
    settings = options_for("data", options)
    if like is not None:
        check(lib.rbm_options_follow_dataset(settings, like._pointer))
    return settings


def _convert(values: ArrayLike | Sparse, settings: Pointer) -> Pointer:
    if isinstance(values, str | Path):
        raise TypeError(f"rows are an array or a Dataset: for {str(values)!r}, use Dataset.read")
    if not isinstance(values, np.ndarray) and isinstance(values, Sparse):
        return make(lib.rbm_dataset_free, lib.rbm_dataset_new, _dense(values.tocsr()), settings)
    array = arrays.numbers(values, "values")
    flat = array.reshape(len(array), math.prod(array.shape[1:])) if array.ndim == 3 else array
    data = make(lib.rbm_dataset_free, lib.rbm_dataset_new, arrays.matrix(flat, "values"), settings)
    if array.ndim == 3:
        check(lib.rbm_dataset_set_image_shape(data, *array.shape[1:]))
    return data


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


def as_dataset(
    rows: Rows, options: Keywords, follow: Function | None = None, leader: Pointer = None
) -> Dataset:
    """The rows of an argument. An array is read with `options`, and otherwise as `leader` was."""
    if isinstance(rows, Dataset):
        if given := [keyword for keyword, value in options.items() if value is not None]:
            raise InvalidOptionError(
                f"'{given[0]}' cannot change a Dataset: give it when making one"
            )
        return rows
    settings = options_for("data", options)
    if follow is not None:
        check(follow(settings, leader))
    return Dataset._of(_convert(rows, settings))


def _unpickle(values: NDArray[Any], columns: int, reading: Reading, is_grey: bool) -> Dataset:
    """Gives the library input that it reads in the same way, since a reading cannot be set."""
    if values.dtype == np.uint8:
        values = np.unpackbits(values, axis=1, count=columns, bitorder="little")
    if reading.flip:
        values = 1 - (values if values.dtype == np.uint8 else values.astype(np.float64))
    if reading.binarize == "threshold":
        values = values * np.float32(0.75)
        values[0, 0] += 0.125
    options: dict[str, Any] = {"binarize": reading.binarize, "flip": reading.flip}
    if is_grey or reading.column_names:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rows")
            if is_grey:
                header = struct.pack(">4I", 0x803, len(values), 1, columns)
                path.write_bytes(header + np.rint(values * 255).astype(np.uint8).tobytes())
            else:
                with path.open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file, quoting=csv.QUOTE_ALL).writerow(reading.column_names)
                    np.savetxt(file, values, fmt="%.17g", delimiter=",")
            data = Dataset.read(path, **options)
    else:
        data = Dataset(values, **options)
    return data.with_image_shape(*reading.image_shape) if reading.image_shape else data
