"""The DataFrames of pandas. This is imported when a caller passes one."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._errors import warn
from ._frames import Column, Frame, Kind, Series, exceeds_floats, kind_of

KINDS: dict[str, Kind] = {"b": "truth", "i": "integer", "u": "integer", "f": "real"}


class PandasFrame(Frame):
    def __init__(self, native: Any) -> None:
        self.native, self.labels = native, list(native.columns)

    def series(self, place: int) -> Series:
        return self.native.iloc[:, place]

    def read(self, series: Series) -> Column:
        dtype, kind = series.dtype, _kind(series.dtype)
        if isinstance(dtype, pd.CategoricalDtype):
            values = list(dtype.categories)
            return Column(kind_of(values), _as_cells(series.cat.codes.to_numpy()), values)
        if kind in KINDS.values() and not (kind == "integer" and _is_vast(series)):
            if isinstance(dtype, np.dtype):
                return Column(kind, series.to_numpy())
            return Column(kind, series.astype(np.float64).to_numpy())
        try:
            codes, distinct = pd.factorize(series)
        except (TypeError, NotImplementedError):
            return Column.of_objects(list(series.astype(object).where(series.notna(), None)))
        if kind == "text":
            return Column(kind, _as_cells(codes), list(distinct))
        return Column.of_codes(_as_cells(codes), list(distinct))

    def new(self, values: list[Any] | NDArray[Any], like: Series = None) -> Series:
        return pd.Series(values, dtype=None if like is None else _fitting(like, list(values)))

    def filled(self, series: Series, rows: NDArray[np.intp], values: list[Any]) -> Series:
        if len(rows) == len(series):
            return self.new(values, series)
        dtype = _fitting(series, values) or object
        cells = series.astype(dtype).to_numpy(object, copy=True)
        cells[rows] = np.fromiter(values, object, len(values))
        return pd.Series(cells, dtype=dtype)

    def repeated(self, copies: int) -> Frame:
        return PandasFrame(self.native.take(np.arange(len(self)).repeat(copies)))

    def joined(self, labels: list[Any], series: list[Series], *, has_own_rows: bool) -> Any:
        frame = pd.concat([it.reset_index(drop=True) for it in series], axis=1, ignore_index=True)
        if labels == self.labels:
            frame.columns = self.native.columns
        else:
            frame.columns = pd.Index(labels, name=self.native.columns.name, tupleize_cols=False)
        if has_own_rows:
            frame.index, frame.attrs = self.native.index, self.native.attrs
        return frame

    def beside(self, label: str, values: NDArray[Any]) -> Series:
        return pd.Series(values, self.native.index, name=label)


def _kind(dtype: Any) -> Kind:
    is_text = isinstance(dtype, pd.StringDtype) or dtype.kind == "U"
    return "text" if is_text else KINDS.get(dtype.kind, "other")


def _as_cells(codes: NDArray[Any]) -> NDArray[np.float64]:
    return np.where(codes < 0, np.nan, codes)


def _is_vast(integers: Series) -> bool:
    ends = integers.min(), integers.max()
    return exceeds_floats(end for end in ends if not pd.isna(end))


def _fitting(series: Series, values: list[Any]) -> Any:
    """The series' type if it holds the values too, or else a wider one. None is any."""
    dtype, known = series.dtype, [value for value in values if value is not None]
    if isinstance(dtype, pd.CategoricalDtype):
        new = [value for value in dict.fromkeys(known) if value not in dtype.categories]
        if new and dtype.ordered:
            warn([f"column {series.name!r} lacked categories, which now come last: {new}"])
        return series.iloc[:0].cat.add_categories(new).dtype if new else dtype
    own, found = _kind(dtype), kind_of(known)
    if own == "other":
        return dtype if _parses(known, dtype) else None
    if own in ("truth", "integer") and isinstance(dtype, np.dtype) and len(known) < len(values):
        dtype = pd.array(np.empty(0, dtype)).dtype
    if own == found == "integer":
        limits = np.iinfo(getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype)))
        if limits.min <= min(known) and max(known) <= limits.max:
            return dtype
    elif not known or own == found or own == "real" and found == "integer":
        return dtype
    if own == "text" or found not in ("integer", "real") or exceeds_floats(map(int, known)):
        return None
    wide = "Int64" if found == "integer" else "Float64"
    return np.dtype(wide.lower()) if isinstance(dtype, np.dtype) else wide


def _parses(values: list[Any], dtype: Any) -> bool:
    try:
        pd.Series(values, dtype=dtype)
    except (TypeError, ValueError):
        return False
    return True
