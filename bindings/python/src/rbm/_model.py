"""Models: their parameters, energies, likelihood, samples and files."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arrays import Doubles, Floats, buffer, fetch_array, matrix, vectors
from ._calls import (
    FilePath,
    Function,
    Handle,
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
from ._dataset import Dataset, Rows, as_dataset, read_rows
from ._display import model_html
from ._errors import InvalidArgumentError, check
from ._frame_input import Source
from ._frame_output import completed, features
from ._frames import Column, DataFrame, frame_of
from ._library import ffi, lib
from ._naming import numbered
from ._options import Keywords, Options, Value, options_for, split
from ._progress import Watcher
from ._reading import Layer, Reading, has_numbers, layer_code, reading_of
from ._records import Inspected, Record, build
from ._results import Evaluation, Fit, Samples, Scores, evaluation_of, samples_of
from ._words import Levels, level_lists


class Model(Inspected):
    """A restricted Boltzmann machine: p(v, h) ∝ exp(vᵀWh + bᵀv + cᵀh).

    A model never changes, and its arrays are read-only copies. Arrays of visible states are
    binarized and flipped as its training data was, and come back with the flip undone. A
    binary or real column is one visible unit, and any other has a unit for each level or bin.
    Parameters are in standardised units, and results in those of the data.

    `complete`, `score` and `transform` answer a DataFrame in kind. But one that holds nothing but a
    binary model's columns, as numbers or truth values, counts as a matrix and gives arrays.
    `as_frame` decides either way.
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

    @property
    def precisions(self) -> Floats:
        """1/σ² of each real column's unit, and 0 for any other. It adds −v²/2σ² to the exponent."""
        array = fetch_array(self.shape[0], np.float32, lib.rbm_model_get_precisions, self._pointer)
        array.flags.writeable = False
        return array

    def with_precisions(self, precisions: ArrayLike) -> Self:
        """The same W, b and c with these. A binary column that gets one above 0 becomes real."""
        copy = self._make(lib.rbm_model_clone, self._pointer)
        check(lib.rbm_model_set_precisions(copy._pointer, *vectors(precisions=precisions)))
        return copy

    @property
    def deviations(self) -> tuple[float | None, ...]:
        """Each real column's σ given the hidden layer, in its own units. Empty if none is real."""
        return tuple(self._record()["deviations"])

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
        """A copy that remembers another reading. If that has no levels, the model keeps its own.

        The scalings and the bins of real and binned columns cannot be changed.
        """
        own = self.reading
        kinds = [(it.types, it.levels, it.scalings, it.bins) for it in (reading, own)]
        if reading.levels and (has_numbers(reading) or has_numbers(own)) and kinds[0] != kinds[1]:
            raise InvalidArgumentError(
                "with real or binned columns, a reading must have the model's own types, levels, "
                "scalings and bins"
            )
        if reading.levels and reading.levels != own.levels:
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
        return as_dataset(rows, options, self if layer == "visible" else None)

    def _framed(
        self, rows: Rows, options: Keywords, as_frame: bool | None
    ) -> tuple[Dataset, Source | None]:
        """Visible states, and the frame that they came from if the result is to be one too."""
        if as_frame and frame_of(rows) is None:
            raise TypeError("as_frame needs a DataFrame of pandas or polars to take after")
        if isinstance(rows, Dataset):
            return as_dataset(rows, options), None
        data, source = read_rows(rows, options, self)
        if source is None or (source.is_matrix if as_frame is None else not as_frame):
            return data, None
        return data, source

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

        A categorical or binned column has a value for each level or bin. A real one has its mean in
        its own units, whose digits may need `dtype=np.float64`.
        """
        reading, rest = split("data", options)
        return self._conditional("visible", self._states("hidden", hidden, reading), dtype, rest)

    def evaluate(
        self, data: Rows | None = None, *, progress: Watcher = None, **options: Value
    ) -> Evaluation:
        """Finds log Z, exactly or by an estimate, and the mean log-likelihood of any rows."""
        reading, rest = split("data", options) if data is not None else ({}, dict(options))
        rows = ffi.NULL if data is None else self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("evaluate", rest)
        return evaluation_of(Record.computed(progress, lib.rbm_model_evaluate_record, *arguments))

    def score(
        self,
        data: Rows,
        *,
        as_frame: bool | None = None,
        progress: Watcher = None,
        **options: Value,
    ) -> Scores:
        """`evaluate`, and each row's own log-probability. Missing cells are summed out.

        The scores of a DataFrame are series with its index.
        """
        reading, rest = split("data", options)
        rows, source = self._framed(data, reading, as_frame)
        arguments = self._pointer, rows._pointer, options_for("evaluate", rest)
        record = Record.computed(progress, lib.rbm_model_score_record, *arguments)
        labels = {"log_probabilities": "log_probability", "std_errors": "std_error"}
        found = {
            name: record[name] if source is None else source.frame.beside(label, record[name])
            for name, label in labels.items()
        }
        return Scores(**found, evaluation=evaluation_of(record))

    @overload
    def complete(
        self,
        data: Dataset,
        *,
        spread: bool = False,
        as_frame: bool | None = None,
        round_integers: bool = False,
        progress: Watcher = None,
        **options: Value,
    ) -> Dataset: ...
    @overload
    def complete(
        self,
        data: DataFrame,
        *,
        spread: bool = False,
        as_frame: bool | None = None,
        round_integers: bool = False,
        progress: Watcher = None,
        **options: Value,
    ) -> Any: ...
    @overload
    def complete(  # type: ignore[overload-overlap]
        self,
        data: list[str],
        *,
        spread: bool = False,
        as_frame: bool | None = None,
        round_integers: bool = False,
        progress: Watcher = None,
        **options: Value,
    ) -> list[str]: ...
    @overload
    def complete(
        self,
        data: Table,
        *,
        spread: bool = False,
        as_frame: bool | None = None,
        round_integers: bool = False,
        progress: Watcher = None,
        **options: Value,
    ) -> NDArray[Any]: ...
    def complete(
        self,
        data: Rows,
        *,
        spread: bool = False,
        as_frame: bool | None = None,
        round_integers: bool = False,
        progress: Watcher = None,
        **options: Value,
    ) -> Any:
        """Fills in missing cells, and those of `fill_columns`, from the rest of each row.

        Numbers give numbers, words give words, and sequences give sequences. A data set gives one
        with the same labels and weights. With `fill="probabilities"`, a categorical column becomes
        a column of numbers for each level. A real or binned cell gets its mean, and `spread` adds a
        column NAME_sd for each such column, with each cell's standard deviation.

        A DataFrame gives a copy in which only those cells have changed, by default to their
        likeliest values. An integer column that gets a fraction becomes one of floats, unless
        `round_integers`.
        """
        reading, rest = split("data", options | {"fill_spread": True} if spread else options)
        rows, source = self._framed(data, reading, as_frame)
        if source is not None:
            return self._complete_frame(source, rest, progress, round_integers, {})
        found = self._map_rows("complete", lib.rbm_model_complete, self, rows, progress, rest)
        if isinstance(data, Dataset):
            return found
        return found._decoded() if frame_of(data) is not None else found._like(data)

    def _complete_frame(
        self,
        source: Source,
        options: Keywords,
        progress: Watcher,
        rounds: bool,
        spellings: Mapping[int, Column],
    ) -> Any:
        names = self.reading.column_names or [source.frame.labels[it] for it in source.places]
        settings = Options(**options)
        if (asked := options.get("fill_columns")) is not None:
            settings = settings.replace(fill_columns=numbered(asked, names))
        if settings.get("fill", "auto") == "auto":
            settings = settings.replace(fill="likeliest")
        rows = Dataset._of(source.data)
        whole = self._map_rows("complete", lib.rbm_model_complete, self, rows, progress, settings)
        return completed(source, self._record(), whole._pointer, settings, rounds, spellings)

    @overload
    def transform(
        self,
        data: Dataset,
        *,
        as_frame: bool | None = None,
        progress: Watcher = None,
        **options: Value,
    ) -> Dataset: ...
    @overload
    def transform(
        self,
        data: DataFrame,
        *,
        as_frame: bool | None = None,
        progress: Watcher = None,
        **options: Value,
    ) -> Any: ...
    @overload
    def transform(
        self,
        data: Table,
        *,
        as_frame: bool | None = None,
        progress: Watcher = None,
        **options: Value,
    ) -> NDArray[Any]: ...
    def transform(
        self,
        data: Rows,
        *,
        as_frame: bool | None = None,
        progress: Watcher = None,
        **options: Value,
    ) -> Any:
        """The hidden probabilities of each row. Missing cells are summed out.

        An array gives an array, a DataFrame gives one with the same index, and a data set gives one
        that can be trained on.
        """
        return self._transform(lib.rbm_model_transform, self, data, as_frame, progress, options)

    def _transform(
        self,
        function: Function,
        owner: Handle,
        data: Rows,
        as_frame: bool | None,
        progress: Watcher,
        options: Keywords,
    ) -> Any:
        reading, rest = split("data", options)
        rows, source = self._framed(data, reading, as_frame)
        found = self._map_rows("transform", function, owner, rows, progress, rest)
        if isinstance(data, Dataset):
            return found
        return found._decoded() if source is None else features(source.frame, found._decoded())

    @staticmethod
    def _map_rows(
        use: str,
        function: Function,
        owner: Handle,
        rows: Dataset,
        progress: Watcher,
        options: Keywords,
    ) -> Dataset:
        arguments = owner._pointer, rows._pointer, options_for(use, options)
        return Dataset._of(make_watched(lib.rbm_dataset_free, progress, function, *arguments))

    def couplings(
        self, data: Rows | None = None, *, progress: Watcher = None, **options: Value
    ) -> Couplings:
        """Ranks the pairs of columns, on average over `data`, or else over samples of the model."""
        reading, rest = split("data", options) if data is not None else ({}, dict(options))
        rows = ffi.NULL if data is None else self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("couplings", rest)
        return couplings_of(Record.computed(progress, lib.rbm_model_couplings, *arguments))

    def effects(self, data: Rows, *, progress: Watcher = None, **options: Value) -> Effects:
        """What each single change of each row adds to its ln p. Missing cells are summed out."""
        reading, rest = split("data", options)
        rows = self._states("visible", data, reading)._pointer
        arguments = self._pointer, rows, options_for("effects", rest)
        return effects_of(Record.computed(progress, lib.rbm_model_effects, *arguments))

    def distribution(self, *, progress: Watcher = None, **options: Value) -> Doubles:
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
        progress: Watcher = None,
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

    def _repr_html_(self) -> str:
        return model_html(repr(self), self._record())

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        return type(self).from_bytes, (self.to_bytes(),)
