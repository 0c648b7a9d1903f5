"""Data sets."""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Protocol, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays as arrays
from ._arrays import Bits, Doubles
from ._calls import (
    FilePath,
    Function,
    Relay,
    fetch,
    fetch_bytes,
    fetch_shape,
    fetch_text,
    make,
    room,
    to_path,
    to_size,
)
from ._convert import Sparse, Table, convert
from ._display import data_html
from ._errors import InvalidOptionError, ShapeMismatchError, check, warn
from ._frame_input import BY_POSITION, Source, read_frame
from ._frame_output import Like, to_frame
from ._frames import Frame, frame_of
from ._library import Pointer, ffi, lib
from ._naming import by_number
from ._options import Keywords, Value, options_for, split
from ._reading import Label, Reading, has_numbers, reading_of
from ._records import Inspected, Record
from ._words import Words, as_array, has_words, spelt


class Writer(Protocol):
    """A file that is open for bytes."""

    def write(self, data: bytes, /) -> object: ...


class Dataset(Inspected):
    """Rows of bits, levels, numbers or probabilities, held by the library. A data set never changes.

    Every call that takes one also takes an array or a DataFrame, and converts it each time.
    """

    _inspector = lib.rbm_dataset_inspect

    def __init__(self, values: Table, *, like: "Dataset | None" = None, **options: Value) -> None:
        """Copies a DataFrame, a dense or sparse matrix of rows, or an array of pictures.

        NaN, None and masked values are missing. `categorical`, `real` and `binned` name the columns
        of those types, and `types="auto"` chooses for the rest. A list of strings is an alignment.
        Where the other options of data are not given, `like` decides, but it never reweights.
        """
        self._pointer = read_rows(values, options, like)[0]._pointer

    @classmethod
    def _make(cls, function: Function, *arguments: object) -> Self:
        return cls._of(make(lib.rbm_dataset_free, function, *arguments))

    @classmethod
    def read(cls, source: FilePath, *, like: "Dataset | None" = None, **options: Value) -> Self:
        """Reads a file as the command does, or makes a built-in set such as "shifter:8".

        Each of its `notes` is a `NoteWarning`.
        """
        return cls._make(lib.rbm_dataset_read, to_path(source), _following(like, options))._noted()

    def _noted(self) -> Self:
        warn(self.notes)
        return self

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """From the result of `to_bytes`."""
        with ffi.from_buffer(data) as view:
            return cls._make(lib.rbm_dataset_deserialize, view, len(view))

    def to_bytes(self) -> bytes:
        """Bytes that hold all of it, for another process."""
        return fetch_bytes(lib.rbm_dataset_serialize, self._pointer)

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

    @cached_property
    def reading(self) -> Reading:
        """How the rows were read."""
        return reading_of(self._record())

    @property
    def notes(self) -> tuple[str, ...]:
        """What was skipped, left out or assumed when the file was read."""
        return tuple(self._record()["notes"])

    @property
    def _is_bits(self) -> bool:
        return self.reading.binarize in (None, "threshold")

    @property
    def missing(self) -> int:
        """The number of missing cells."""
        return int(fetch(lib.rbm_dataset_describe, self._pointer).missing)

    @property
    def weights(self) -> Doubles | None:
        """How much each row counts, if that was given."""
        if not fetch(lib.rbm_dataset_describe, self._pointer).has_weights:
            return None
        return arrays.fetch_array(len(self), np.float64, lib.rbm_dataset_get_weights, self._pointer)

    def with_weights(self, weights: ArrayLike) -> Self:
        """The same rows, each counting as much as its weight in training and in every mean."""
        copy = self._make(lib.rbm_dataset_clone, self._pointer)
        check(lib.rbm_dataset_set_weights(copy._pointer, *arrays.vectors(weights=weights)))
        return copy

    @property
    def labels(self) -> tuple[Label, ...]:
        """The columns of the file or the frame that were left out."""
        data, column, get_cell = self._pointer, ffi.new("size_t *"), lib.rbm_dataset_get_label_cell

        def label(index: int) -> Label:
            name = fetch_text(lib.rbm_dataset_get_label, data, index, column)
            cells = tuple(fetch_text(get_cell, data, index, row) for row in range(len(self)))
            return Label(column=column[0], name=name, cells=cells)

        return tuple(map(label, range(fetch(lib.rbm_dataset_describe, data).labels)))

    def words(self, column: int) -> tuple[str, str]:
        """How a binary column spelt off and on, such as ("democrat", "republican")."""
        call = lib.rbm_dataset_get_word, self._pointer, to_size(column, "column")
        return fetch_text(*call, 0), fetch_text(*call, 1)

    def split(self, share: float, seed: int = 0) -> tuple[Self, Self]:
        """Holds out a random share of the rows. Gives the rest, and then those."""
        rest, held = room(lib.rbm_dataset_split), room(lib.rbm_dataset_split)
        check(lib.rbm_dataset_split(self._pointer, share, to_size(seed, "seed"), rest, held))
        first, second = (self._of(ffi.gc(it[0], lib.rbm_dataset_free)) for it in (rest, held))
        return first, second

    def means(self) -> Doubles:
        """The weighted mean of each column's known cells, or the share of each of its levels or bins.

        That of a real column is in standardised units, as a model's biases are.
        """
        means = lib.rbm_dataset_get_means
        return arrays.fetch_array(self._record()["units"], np.float64, means, self._pointer)

    def count_ones(self) -> int:
        """The number of binary cells that are exactly 1."""
        return int(fetch(lib.rbm_dataset_count_ones, self._pointer))

    def with_image_shape(self, height: int, width: int) -> Self:
        """The same rows, as pictures. Models trained on them remember that."""
        copy = self._make(lib.rbm_dataset_clone, self._pointer)
        sizes = to_size(height, "height"), to_size(width, "width")
        check(lib.rbm_dataset_set_image_shape(copy._pointer, *sizes))
        return copy

    def to_numpy(
        self, start: int = 0, stop: int | None = None, *, dtype: DTypeLike | None = None
    ) -> NDArray[Any]:
        """Copies rows out as the model sees them, after any thresholding and flipping.

        Whole rows of bits are uint8, and others are float32 with NaN for a missing cell, unless
        `dtype` says otherwise. A categorical cell is its level if all the column's levels are
        numbers, and otherwise its code, which a model takes back. Whole levels come as integers.
        With real or binned columns, the rows are float64, in those columns' own units.
        """
        get = lib.rbm_dataset_get_decoded_rows if self.reading.types else lib.rbm_dataset_get_rows
        return self._copy(get, range(len(self))[start:stop], dtype)

    def to_words(self) -> Words:
        """The rows in the words that they were read in, with None for a missing cell.

        Numbers stay numbers, so the array holds objects.
        """
        decoded, types = self._decoded(), self.reading.types
        cells = np.where(np.isnan(decoded), np.array(None), decoded)
        for column, words in enumerate(self._legend()[0]):
            if not types or types[column] not in ("real", "binned"):
                cells[:, column] = spelt(decoded[:, column], words)
        return cells

    def to_frame(self, like: Like = "pandas", *, round_integers: bool = False) -> Any:
        """The modelled columns as a DataFrame, in their own words and units.

        `like` is "pandas" or "polars", or a frame whose kind, order of columns and types to take.
        An integer column of that frame becomes one of floats if it has to, unless `round_integers`.
        """
        return to_frame(self._pointer, like, round_integers)

    def to_sequences(self) -> list[str]:
        """The letters of each row of an alignment."""
        get = lib.rbm_dataset_get_sequence
        return [fetch_text(get, self._pointer, row) for row in range(len(self))]

    def _legend(self) -> tuple[list[list[str] | None], DTypeLike]:
        """The words of each column whose decoded cells are codes, and a type that all cells fit."""
        legend = Record._of(make(lib.rbm_record_free, lib.rbm_dataset_get_legend, self._pointer))
        types = {lib.RBM_I32: np.int32, lib.RBM_F32: np.float32, lib.RBM_F64: np.float64}
        return legend.json("words"), types.get(legend["type"], np.uint8)

    def _states(self) -> NDArray[Any]:
        """Rows that a model made: as words if some levels are, and otherwise as numbers."""
        are_words = self.reading.types and any(self._legend()[0])
        return self.to_words() if are_words else self._decoded()

    def _like(self, given: Table) -> NDArray[Any] | list[str]:
        """Rows that a model made of `given`, in its form: as sequences, words or numbers."""
        if not self._is_bits or isinstance(given, Sparse):
            return self._decoded()
        if has_words(array := as_array(given)):
            return self.to_sequences() if array.ndim == 1 else self.to_words()
        # A column that holds nothing but None does not show whether it is one of words.
        return self._states() if array.dtype == object else self._decoded()

    def _decoded(self) -> NDArray[Any]:
        return self._copy(lib.rbm_dataset_get_decoded_rows, range(len(self)), None)

    def _copy(self, get: Function, rows: range, dtype: DTypeLike | None) -> NDArray[Any]:
        if dtype is None and self.reading.types:
            dtype = self._legend()[1]
        elif dtype is None:
            dtype = np.uint8 if self._is_bits and not self.missing else np.float32
        shape = len(rows), self.shape[1]
        if not rows:
            return np.empty(shape, dtype)
        cells = arrays.fetch_array(shape, dtype, get, self._pointer, rows.start)
        if cells.dtype == np.float64 and has_numbers(self.reading):
            self._restore_digits(cells)
        return cells

    def _restore_digits(self, cells: Doubles) -> None:
        """The library holds a level such as 0.1 as a float32, which is another float64."""
        for column, words in enumerate(self._legend()[0]):
            if not words and (levels := self.reading.levels[column]):
                own = cells[:, column]
                for number in (it for it in map(float, levels) if it != float(np.float32(it))):
                    own[own == float(np.float32(number))] = number

    def to_bits(self) -> Bits:
        """The rows as `from_bits` takes them."""
        rows, columns = self.shape
        packed = np.zeros((rows, math.ceil(columns / 8)), np.uint8)
        bits = arrays.describe_bits("rbm_buffer", packed, columns)
        check(lib.rbm_dataset_get_rows(self._pointer, 0, bits))
        return packed

    def save(self, path: FilePath) -> None:
        """Writes the format that the name asks for, whole or not at all, with any flip undone."""
        check(lib.rbm_dataset_save(self._pointer, to_path(path)))

    def write_csv(self, file: Writer) -> None:
        """Writes CSV to a binary file object."""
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
        cells = "cells" if self.reading.types else "bits" if self._is_bits else "probabilities"
        return f"<Dataset of {rows} × {columns} {cells}>"

    def _repr_html_(self) -> str:
        return data_html(repr(self), self._record())

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        return type(self).from_bytes, (self.to_bytes(),)


Rows: TypeAlias = Dataset | Table


def _following(leader: Inspected | None, options: Keywords) -> Pointer:
    settings = options_for("data", options)
    if leader is not None:
        is_data = isinstance(leader, Dataset)
        follow = lib.rbm_options_follow_dataset if is_data else lib.rbm_options_follow_model
        check(follow(settings, leader._pointer))
    return settings


def _warn_of_names(names: tuple[Any, ...], leader: Record) -> None:
    """Another library's frame is taken by position, which is safe only under the same names."""
    if not any(isinstance(name, str) for name in names):
        return
    known = leader["column_names"]
    if known and known != names and sorted(known) == sorted(map(str, names)):
        raise ShapeMismatchError(
            "the frame's columns are in another order than the training data's; "
            "pass frame[list(model.reading.column_names)]"
        )
    if known != names:
        warn([BY_POSITION])


def read_rows(
    rows: Table | Frame, options: Keywords, leader: Inspected | None = None
) -> tuple[Dataset, Source | None]:
    """Reads with `options`, and otherwise as the model or the data set `leader` was."""
    record = None if leader is None else leader._record()
    if (frame := frame_of(rows)) is not None:
        source = read_frame(frame, options, partial(_following, leader), record)
        return Dataset._of(source.data), source
    if names := tuple(getattr(rows, "columns", ())):
        options = by_number(options, names)
    if record is not None:
        _warn_of_names(names, record)
    types = () if record is None else record.json("types")
    return Dataset._of(convert(cast(Table, rows), _following(leader, options), types)), None


def as_dataset(rows: Rows, options: Keywords, leader: Inspected | None = None) -> Dataset:
    """The rows of an argument. A data set is taken as it is."""
    if not isinstance(rows, Dataset):
        return read_rows(rows, options, leader)[0]
    shared = split("data", options)[1]
    if given := [key for key, it in options.items() if it is not None and key not in shared]:
        raise InvalidOptionError(f"'{given[0]}' cannot change a Dataset: give it when making one")
    return rows
