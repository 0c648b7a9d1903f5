"""Models: their parameters, energies, likelihood, samples and files."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arrays import Doubles, Floats, buffer, fetch_array, matrix, vectors
from ._calls import (
    Callback,
    FilePath,
    Function,
    fetch,
    fetch_bytes,
    fetch_shape,
    make,
    make_watched,
    room,
    to_path,
    to_size,
    to_text,
    watcher,
)
from ._convert import Table
from ._couplings import Couplings, Effects, couplings_of, effects_of
from ._dataset import Dataset, Rows, as_dataset
from ._errors import check
from ._library import Pointer, ffi, lib
from ._options import Keywords, Value, options_for, split
from ._reading import Layer, Reading, layer_code, reading_of
from ._records import Inspected, Record, build
from ._results import Evaluation, Fit, Samples, Scores, evaluation_of, samples_of
from ._words import Levels, level_lists


class Model(Inspected):
    """A restricted Boltzmann machine: p(v, h) ∝ exp(vᵀWh + bᵀv + cᵀh).

    A model never changes, and its arrays are read-only copies. Arrays of visible states are
    binarized and flipped as its training data was, and come back with the flip undone. A
    binary column is one visible unit, and a categorical one has a unit for each of its levels.
    """

    _inspector = lib.rbm_model_inspect

    def __init__(self, weights: ArrayLike, visible_bias: ArrayLike, hidden_bias: ArrayLike) -> None:
        """From W, with a row for each visible unit, and the uncentered biases b and c."""
        biases = vectors(visible_bias=visible_bias, hidden_bias=hidden_bias)
        parameters = matrix(weights, "weights"), *biases
        self._pointer = make(lib.rbm_model_free, lib.rbm_model_new, *parameters)

    @classmethod
    def _make(cls, function: Function, *arguments: object) -> Self:
        return cls._of(make(lib.rbm_model_free, function, *arguments))

    @classmethod
    def from_centered(
        cls,
        weights: ArrayLike,
        visible_bias: ArrayLike,
        hidden_bias: ArrayLike,
        visible_offset: ArrayLike,
        hidden_offset: ArrayLike,
    ) -> Self:
        """From W, the centered biases b + Wλ and c + Wᵀμ, and the offsets μ and λ."""
        biases = vectors(visible_bias=visible_bias, hidden_bias=hidden_bias)
        offsets = vectors(visible_offset=visible_offset, hidden_offset=hidden_offset)
        return cls._make(lib.rbm_model_new_centered, matrix(weights, "weights"), *biases, *offsets)

    @classmethod
    def load(cls, path: FilePath, **options: Value) -> Self:
        """Reads a file in any layout of the option `format`. The one option is `hidden_first`."""
        arguments = to_path(path), options_for("load", options)
        return cls._make(lib.rbm_model_load_with, *arguments)._loaded()

    def save(self, path: FilePath) -> None:
        """Writes a safetensors file, whole or not at all."""
        check(lib.rbm_model_save(self._pointer, to_path(path)))

    def export(self, path: FilePath, **options: Value) -> None:
        """Writes it in another program's layout: by the name's ending, or as `format` says."""
        check(lib.rbm_model_export(self._pointer, to_path(path), options_for("export", options)))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """From the bytes of a model's file."""
        with ffi.from_buffer(data) as view:
            return cls._make(lib.rbm_model_deserialize, view, len(view))

    def to_bytes(self) -> bytes:
        """The bytes of the model's file."""
        return fetch_bytes(lib.rbm_model_serialize, self._pointer)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of visible and of hidden units."""
        return fetch_shape(lib.rbm_model_get_shape, self._pointer)

    @property
    def columns(self) -> int:
        """The cells in a row of its data."""
        return int(fetch(lib.rbm_model_count_columns, self._pointer))

    def with_levels(self, levels: Levels) -> Self:
        """The same parameters, for columns with these words or numbers. None is a binary column.

        The visible units are taken column by column, in the order of the levels.
        """
        copy = self._make(lib.rbm_model_clone, self._pointer)
        check(lib.rbm_model_set_levels(copy._pointer, level_lists(levels), len(levels)))
        return copy

    def _units(self, layer: Layer) -> int:
        return self.shape[layer == "hidden"]

    def _parameters(self, function: Function, *layer: Layer) -> Floats:
        shape = self._units(*layer) if layer else self.shape
        array = fetch_array(shape, np.float32, function, self._pointer, *map(layer_code, layer))
        # Writing to a copy would look as if it changed the model.
        array.flags.writeable = False
        return array

    @property
    def weights(self) -> Floats:
        """W, with a row for each visible unit."""
        return self._parameters(lib.rbm_model_get_weights)

    @property
    def visible_bias(self) -> Floats:
        """b."""
        return self._parameters(lib.rbm_model_get_bias, "visible")

    @property
    def hidden_bias(self) -> Floats:
        """c."""
        return self._parameters(lib.rbm_model_get_bias, "hidden")

    @property
    def visible_offset(self) -> Floats:
        """μ. The offsets steer training, and are no part of the distribution."""
        return self._parameters(lib.rbm_model_get_offset, "visible")

    @property
    def hidden_offset(self) -> Floats:
        """λ."""
        return self._parameters(lib.rbm_model_get_offset, "hidden")

    def centered_bias(self, layer: Layer) -> Floats:
        """b + Wλ, or c + Wᵀμ."""
        return self._parameters(lib.rbm_model_get_centered_bias, layer)

    def recentered(self, visible_offset: ArrayLike, hidden_offset: ArrayLike) -> Self:
        """The same distribution, with other offsets."""
        copy = self._make(lib.rbm_model_clone, self._pointer)
        offsets = vectors(visible_offset=visible_offset, hidden_offset=hidden_offset)
        check(lib.rbm_model_recenter(copy._pointer, *offsets))
        return copy

    @property
    def reading(self) -> Reading:
        """How the training data was read."""
        return reading_of(self._record())

    def with_reading(self, reading: Reading) -> Self:
        """A copy that remembers another reading. If that has no levels, the model keeps its own."""
        if reading.levels and reading.levels != self.reading.levels:
            copy = self.with_levels(reading.levels)
        else:
            copy = self._make(lib.rbm_model_clone, self._pointer)
        how = room(lib.rbm_model_set_reading)
        word = ffi.new("char[]", to_text(reading.binarize)) if reading.binarize else ffi.NULL
        coding = ffi.new("char[]", to_text(reading.coding))
        how.binarize, how.flip, how.coding = word, bool(reading.flip), coding
        sides = reading.image_shape or (0, 0)
        how.image_height, how.image_width = (to_size(side, "image_shape") for side in sides)
        check(lib.rbm_model_set_reading(copy._pointer, how))
        names = [ffi.new("char[]", to_text(name)) for name in reading.column_names]
        check(lib.rbm_model_set_column_names(copy._pointer, names, len(names)))
        return copy

    @property
    def training(self) -> dict[str, str]:
        """The options of training by name, with "updates" as the number that were made."""
        return dict(self._record()["training"])

    @property
    def fit(self) -> Fit | None:
        """What the check at the end of training found, if this is the result of a whole run."""
        found = self._record()["fit"]
        return None if found is None else build(Fit, found)

    def with_training(self, entries: Mapping[str, str | None]) -> Self:
        """A copy whose record of training has these entries too. None removes one."""
        copy = self._make(lib.rbm_model_clone, self._pointer)
        for name, value in entries.items():
            text = ffi.NULL if value is None else to_text(value)
            check(lib.rbm_model_set_training_value(copy._pointer, to_text(name), text))
        return copy

    def read_data(self, source: FilePath, **options: Value) -> Dataset:
        """Reads a file as the training data was read, and matches named columns by name."""
        arguments = self._pointer, to_path(source), options_for("data", options)
        return Dataset._make(lib.rbm_dataset_read_for_model, *arguments)._noted()

    def _states(self, layer: Layer, rows: Rows, options: Keywords) -> Dataset:
        follow = lib.rbm_options_follow_model if layer == "visible" else None
        return as_dataset(rows, options, follow, self._pointer)

    def energy(self, visible: Rows, hidden: Rows, **options: Value) -> Doubles:
        """E(v, h) = −vᵀWh − bᵀv − cᵀh for each pair of rows."""
        reading, rest = split("data", options)
        v, h = self._states("visible", visible, reading), self._states("hidden", hidden, {})
        arguments = self._pointer, v._pointer, h._pointer, options_for("compute", rest)
        return fetch_array(len(v), np.float64, lib.rbm_model_compute_energy, *arguments)

    def free_energy(self, states: Rows, layer: Layer = "visible", **options: Value) -> Doubles:
        """The free energy of each row. Its log-probability is minus that, less log Z."""
        reading, rest = split("data", options)
        code, data = layer_code(layer), self._states(layer, states, reading)
        arguments = self._pointer, code, data._pointer, options_for("compute", rest)
        return fetch_array(len(data), np.float64, lib.rbm_model_compute_free_energy, *arguments)

    def _conditional(
        self, layer: Layer, given: Dataset, dtype: DTypeLike, options: Keywords
    ) -> NDArray[Any]:
        arguments = (
            self._pointer,
            layer_code(layer),
            given._pointer,
            options_for("compute", options),
        )
        shape = len(given), self._units(layer)
        return fetch_array(shape, dtype, lib.rbm_model_compute_decoded_conditional, *arguments)

    def hidden_probabilities(
        self, visible: Rows, *, dtype: DTypeLike = np.float32, **options: Value
    ) -> NDArray[np.floating[Any]]:
        """p(hⱼ = 1 | v) for each row v. For rows of probabilities, give `binarize="none"`."""
        reading, rest = split("data", options)
        return self._conditional("hidden", self._states("visible", visible, reading), dtype, rest)

    def visible_probabilities(
        self, hidden: Rows, *, dtype: DTypeLike = np.float32, **options: Value
    ) -> NDArray[np.floating[Any]]:
        """p(vᵢ = 1 | h) for each row h. For rows of probabilities, give `binarize="none"`.

        A categorical column has a value for each of its levels.
        """
        reading, rest = split("data", options)
        return self._conditional("visible", self._states("hidden", hidden, reading), dtype, rest)

    def evaluate(
        self, data: Rows | None = None, *, progress: Callback | None = None, **options: Value
    ) -> Evaluation:
        """Finds log Z, exactly or by an estimate, and the mean log-likelihood of any rows."""
        reading, rest = split("data", options) if data is not None else ({}, dict(options))
        rows = ffi.NULL if data is None else self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("evaluate", rest)
        return evaluation_of(Record.computed(progress, lib.rbm_model_evaluate_record, *arguments))

    def score(self, data: Rows, *, progress: Callback | None = None, **options: Value) -> Scores:
        """`evaluate`, and each row's own log-probability. Missing cells are summed out."""
        reading, rest = split("data", options)
        rows = self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("evaluate", rest)
        record = Record.computed(progress, lib.rbm_model_score_record, *arguments)
        return build(Scores, record, evaluation=evaluation_of(record))

    @overload
    def complete(
        self, data: Dataset, *, progress: Callback | None = None, **options: Value
    ) -> Dataset: ...
    @overload
    def complete(  # type: ignore[overload-overlap]
        self, data: list[str], *, progress: Callback | None = None, **options: Value
    ) -> list[str]: ...
    @overload
    def complete(
        self, data: Table, *, progress: Callback | None = None, **options: Value
    ) -> NDArray[Any]: ...
    def complete(
        self, data: Rows, *, progress: Callback | None = None, **options: Value
    ) -> Dataset | NDArray[Any] | list[str]:
        """Fills in missing cells, and those of `fill_columns`, from the rest of each row.

        Numbers give numbers, words give words, and sequences give sequences. A data set gives one
        with the same labels and weights. With `fill="probabilities"`, a categorical column becomes
        a column of numbers for each level.
        """
        call = lib.rbm_model_complete, self._pointer
        found = self._map_rows("complete", call, data, progress, options)
        return found if isinstance(data, Dataset) else found._like(data)

    @overload
    def transform(
        self, data: Dataset, *, progress: Callback | None = None, **options: Value
    ) -> Dataset: ...
    @overload
    def transform(
        self, data: Table, *, progress: Callback | None = None, **options: Value
    ) -> NDArray[Any]: ...
    def transform(
        self, data: Rows, *, progress: Callback | None = None, **options: Value
    ) -> Dataset | NDArray[Any]:
        """The hidden probabilities of each row. Missing cells are summed out.

        An array gives an array, and a data set gives one that can be trained on.
        """
        call = lib.rbm_model_transform, self._pointer
        found = self._map_rows("transform", call, data, progress, options)
        return found if isinstance(data, Dataset) else found._decoded()

    def _map_rows(
        self,
        use: str,
        call: tuple[Function, Pointer],
        data: Rows,
        progress: Callback | None,
        options: Keywords,
    ) -> Dataset:
        reading, rest = split("data", options)
        arguments = self._states("visible", data, reading)._pointer, options_for(use, rest)
        return Dataset._of(make_watched(lib.rbm_dataset_free, progress, *call, *arguments))

    def couplings(
        self, data: Rows | None = None, *, progress: Callback | None = None, **options: Value
    ) -> Couplings:
        """Ranks the pairs of columns, on average over `data`, or else over samples of the model."""
        reading, rest = split("data", options) if data is not None else ({}, dict(options))
        rows = ffi.NULL if data is None else self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("couplings", rest)
        return couplings_of(Record.computed(progress, lib.rbm_model_couplings, *arguments))

    def effects(self, data: Rows, *, progress: Callback | None = None, **options: Value) -> Effects:
        """What each single change of each row adds to its ln p. Missing cells are summed out."""
        reading, rest = split("data", options)
        rows = self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("effects", rest)
        return effects_of(Record.computed(progress, lib.rbm_model_effects, *arguments))

    def distribution(self, *, progress: Callback | None = None, **options: Value) -> Doubles:
        """p(v) for all visible states, of which there may be 2²⁶.

        Element k belongs to the state that spells k in binary, the first unit being the highest
        digit. So `reshape([2] * units)` has an axis for each unit. The axis of a categorical
        column has an element for each of its levels.
        """
        sizes = [len(words) if words else 2 for words in self.reading.levels]
        states, relay = math.prod(sizes) if sizes else 2**self.columns, watcher(progress)
        # The library refuses a model that is too large before it looks at the room.
        found = np.empty(states if states <= 2**26 else 0)
        arguments = self._pointer, options_for("compute", options), relay.callback, ffi.NULL
        relay.call(lib.rbm_model_compute_decoded_distribution, *arguments, buffer(found))
        return found

    def sample(
        self,
        count: int,
        *,
        start: Rows | None = None,
        progress: Callback | None = None,
        **options: Value,
    ) -> Samples:
        """Draws visible states. The same `seed` draws the same states: change it to get others.

        With `start`, they come from plain chains that start at its rows.
        """
        rows = ffi.NULL if start is None else self._states("visible", start, {})._pointer
        arguments = self._pointer, rows, to_size(count, "count"), options_for("sample", options)
        return samples_of(Record.computed(progress, lib.rbm_model_sample_record, *arguments))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Model):
            return NotImplemented
        return bool(fetch(lib.rbm_model_compare, self._pointer, other._pointer))

    def __hash__(self) -> int:
        return hash(self.shape)

    def __repr__(self) -> str:
        return "<Model of {} visible and {} hidden units>".format(*self.shape)

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        return type(self).from_bytes, (self.to_bytes(),)
