"""An imputer for scikit-learn, which `rbm.sklearn` makes public."""

import dataclasses
from collections.abc import Mapping
from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import get_config
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from ._array_frame import ArrayFrame
from ._dataset import read_rows
from ._errors import InvalidOptionError, ShapeMismatchError, warn
from ._frames import Column, Frame, frame_of, kind_of
from ._naming import given, others
from ._options import Options, Value, list_options, split
from ._trainer import train
from ._words import as_array, is_gap

# The library's options that the imputer decides, and by what.
_TAKEN = {
    "hidden": "n_components",
    "seed": "random_state",
    "weight_column": "sample_weight",
    **{
        name: f"the argument {name}"
        for name in ["types", "real", "binned", "categorical", "time", "fill"]
    },
    **dict.fromkeys(("fill_columns", "fill_copies", "fill_spread"), "model_.complete"),
}


def weights_for(sample_weight: ArrayLike, rows: int) -> NDArray[np.float64]:
    weights = np.asarray(sample_weight, np.float64)
    if weights.shape not in ((), (rows,)):
        raise ShapeMismatchError(f"sample_weight has the shape {weights.shape}, for {rows} rows")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row: give some row a weight")
    return np.broadcast_to(weights, rows)


class RBMImputer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Fills the gaps in a table of numbers and words from the rest of each row.

    NaN, None and pandas' NA are gaps. Every other cell comes back as it was, and so do the columns
    that are not modelled, such as identifiers, dates and free text.

    Parameters
    ----------
    n_components : int or None
        The number of hidden units. None is the library's default.
    types : "auto" or "named"
        "auto" chooses a type for each column that the next three do not name.
    real, binned, categorical : list, str or None
        The columns of each type: names, numbers from 1, or "all".
    fill : "likeliest" or "samples"
        The likeliest level and the mean of a number, or else one draw of all a row's gaps.
    time : float, str or None
        A budget for training in seconds, or such as "10m".
    random_state : int, RandomState or None
        An int is the library's `seed`.
    options : dict or None
        Further options of the library, such as `{"updates": 5000, "threads": 1}`.

    Attributes
    ----------
    model_ : rbm.Model
        The trained model. The columns of an array are named x0, x1 and so on.
    types_ : dict
        The type of each modelled column, by its name.
    """

    def __init__(
        self,
        n_components: int | None = None,
        *,
        types: Literal["auto", "named"] = "auto",
        real: Value = None,
        binned: Value = None,
        categorical: Value = None,
        fill: Literal["likeliest", "samples"] = "likeliest",
        time: float | str | None = None,
        random_state: int | np.random.RandomState | None = None,
        options: Mapping[str, Value] | None = None,
    ) -> None:
        self.n_components = n_components
        self.types = types
        self.real = real
        self.binned = binned
        self.categorical = categorical
        self.fill = fill
        self.time = time
        self.random_state = random_state
        self.options = options

    def fit(self, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Trains a model on the known cells of X."""
        if self.fill not in ("likeliest", "samples"):
            raise InvalidOptionError(f"fill is 'likeliest' or 'samples', not {self.fill!r}")
        frame = self._frame(X, reset=True)
        reading = self._for("data") | {"types": self.types}
        reading |= {"real": self.real, "binned": self.binned, "categorical": self.categorical}
        is_numeric = isinstance(frame, ArrayFrame) and frame.native.dtype.kind in "biuf"
        if is_numeric and not given(reading, "columns"):
            # A matrix of numbers has no identifiers, even if one of its columns happens to count.
            known = [at + 1 for at, it in enumerate(frame.columns) if not it.gaps.all()]
            reading["columns"] = known or None
        rows, source = read_rows(frame, reading)
        assert source is not None
        if sample_weight is not None:
            rows = rows.with_weights(weights_for(sample_weight, len(rows)))
        state = self.random_state
        self._seed = int(
            state if isinstance(state, Integral) else check_random_state(state).randint(2**31)
        )
        own = Options(hidden=self.n_components, time=self.time, seed=self._seed)
        self.model_ = train(rows, **self._for("train"), **own)
        self._names, self._places = frame.names, list(source.places)
        # A few later rows may not show how a column's values are spelt.
        self._spellings = {at: _spelling(frame.columns[at]) for at in source.places}
        types = rows.reading.types or ["binary"] * len(source.places)
        self.types_ = {frame.names[at]: it for at, it in zip(source.places, types, strict=True)}
        return self

    def transform(self, X: Any) -> Any:
        """X with its gaps filled: an array, unless `set_output` asks for a DataFrame."""
        check_is_fitted(self)
        frame = self._frame(X, reset=False)
        _, source = read_rows(frame, {"columns": [at + 1 for at in self._places]}, self.model_)
        assert source is not None
        unmodelled = others(self._places, len(frame.labels))
        if left := [frame.names[at] for at in unmodelled if frame.columns[at].gaps.any()]:
            warn([f"these columns are not modelled, so their gaps remain: {left}"])
        options = self._for("complete") | {"fill": self.fill, "seed": self._seed}
        spellings = {
            at: it for at, it in self._spellings.items() if _is_mute(frame.columns[at], it)
        }
        whole = self.model_._complete_frame(source, options, None, False, spellings)
        return self._as_asked(whole)

    def _frame(self, X: Any, reset: bool) -> Frame:
        frame = frame_of(X)
        if frame is None:
            X = _checked(X, self)
        validate_data(self, X, reset=reset, skip_check_array=True)
        names = [f"x{at}" for at in range(X.shape[1])] if reset else self._names
        return ArrayFrame(X, names) if frame is None else frame

    def _as_asked(self, whole: Any) -> Any:
        """scikit-learn would make one type of all the columns, unless it gets the frame it wants."""
        own = getattr(self, "_sklearn_output_config", {})
        wanted = own.get("transform", get_config()["transform_output"])
        frame = frame_of(whole)
        if frame is None or type(whole).__module__.partition(".")[0] == wanted:
            return whole
        if all(it.values is None for it in frame.columns):
            return np.stack([it.cells for it in frame.columns], axis=1).astype(np.float64)
        columns = (frame.series(at).to_list() for at in range(len(frame.labels)))
        return np.stack([np.fromiter(it, object, len(frame)) for it in columns], axis=1)

    def _for(self, use: str) -> dict[str, Any]:
        """Those of `options` that one kind of call reads."""
        options = dict(self.options or {})
        for keyword in Options(**options):
            if keyword in _TAKEN:
                raise InvalidOptionError(f"'{keyword}' cannot be in options: use {_TAKEN[keyword]}")
            if not list_options()[keyword].uses & {"data", "train", "complete"}:
                raise InvalidOptionError(f"'{keyword}' is not an option that an imputer reads")
        return split(use, options)[0]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _checked(X: Any, estimator: RBMImputer) -> NDArray[Any]:
    """A matrix of floats if all its cells are numbers, and otherwise of objects."""
    X = as_array(X) if isinstance(X, list | tuple) else X
    if np.ma.is_masked(X):
        X = np.where(X.mask, np.array(None), X.data)
    array: NDArray[Any] = check_array(X, dtype=None, ensure_all_finite=False, estimator=estimator)
    if array.dtype.kind == "O":
        array = np.where(np.vectorize(is_gap, [bool])(array), np.array(np.nan, object), array)
    if array.dtype.kind not in "biuf" and kind_of(array.flat) in ("text", "other"):
        return array.astype(object)
    return array if array.dtype == np.float32 else np.asarray(array, np.float64)


def _spelling(column: Column) -> Column:
    """A column without its cells, and without more values than it can have levels."""
    values = column.values if column.values is None or len(column.values) <= 1024 else None
    return dataclasses.replace(column, cells=np.empty(0), values=values)


def _is_mute(column: Column, earlier: Column) -> bool:
    """Whether the training data's column says more about the spelling than this one does."""
    return bool(column.gaps.all()) or column.kind == earlier.kind
