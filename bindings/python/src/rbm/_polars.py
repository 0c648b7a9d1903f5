"""The DataFrames of polars. This is imported when a caller passes one."""

from decimal import Decimal
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ._errors import warn
from ._frames import Column, Frame, Kind, Series, exceeds_floats, kind_of, text_of


class PolarsFrame(Frame):
    def __init__(self, native: Any) -> None:
        self.native, self.labels = native, list(native.columns)

    def series(self, place: int) -> Series:
        return self.native.to_series(place)

    def read(self, series: Series) -> Column:
        kind = _kind(series.dtype)
        is_vast = kind == "integer" and exceeds_floats([series.min(), series.max()])
        if kind in ("truth", "integer", "real") and not is_vast:
            return Column(kind, series.cast(pl.Float64).to_numpy())
        column = Column.of_objects(series.to_list())
        return Column(kind, column.cells, column.values) if kind == "text" else column

    def new(self, values: list[Any] | NDArray[Any], like: Series = None) -> Series:
        if isinstance(values, np.ndarray):
            return pl.Series(values)
        return _series(values, None if like is None else _fitting(like, values))

    def filled(self, series: Series, rows: NDArray[np.intp], values: list[Any]) -> Series:
        dtype = _fitting(series, values)
        if dtype is None:
            cells = series.to_list()
            for row, value in zip(rows.tolist(), values, strict=True):
                cells[row] = value
            return _series(cells, None)
        # The known cells never pass through Python, whose dates have fewer digits.
        order = np.arange(len(series))
        order[rows] = len(series) + np.arange(len(rows))
        if dtype != series.dtype:
            series = (series.cast(pl.String) if dtype == pl.Enum else series).cast(dtype)
        return pl.concat([series, _series(values, dtype)]).gather(order)

    def repeated(self, copies: int) -> Frame:
        return PolarsFrame(self.native[np.arange(len(self)).repeat(copies)])

    def joined(self, labels: list[Any], series: list[Series], *, has_own_rows: bool) -> Any:
        return pl.DataFrame([it.alias(name) for name, it in zip(labels, series, strict=True)])

    def beside(self, label: str, values: NDArray[Any]) -> Series:
        return pl.Series(label, values)


def _kind(dtype: Any) -> Kind:
    if dtype == pl.Boolean:
        return "truth"
    if dtype.is_numeric():
        return "integer" if dtype.is_integer() else "real"
    return "text" if dtype in (pl.String, pl.Categorical, pl.Enum) else "other"


def _series(values: list[Any], dtype: Any) -> Series:
    """Without a type, values of several kinds can only share a column as text."""
    if dtype is None and len({type(it) for it in values} - {type(None), int}) > 1:
        values = [None if value is None else text_of(value) for value in values]
    if dtype == pl.Decimal:
        values = [None if it is None else Decimal(f"{it:.{dtype.scale}f}") for it in values]
    return pl.Series(values, dtype=dtype, strict=dtype is not None)


def _fitting(series: Series, values: list[Any]) -> Any:
    """The series' type if it holds the values too, or else a wider one. None is any."""
    dtype, known = series.dtype, [value for value in values if value is not None]
    own, found = _kind(dtype), kind_of(known)
    if dtype == pl.Enum:
        levels = dtype.categories.to_list()
        if new := [value for value in dict.fromkeys(known) if value not in levels]:
            warn([f"column {series.name!r} lacked categories, which now come last: {new}"])
        return pl.Enum(levels + new)
    if not known:
        return dtype
    if own == found == "integer":
        return pl.Int64 if pl.Series(known, dtype=dtype, strict=False).has_nulls() else dtype
    # A decimal is rounded to its last place as a float is, unless that makes a whole number of it.
    has_fractions = dtype.is_float() or dtype == pl.Decimal and dtype.scale
    if found in ("integer", "real") and (
        has_fractions or own == "real" and all(it % 1 == 0 for it in known)
    ):
        return dtype
    if own in ("truth", "integer", "real") and found in ("integer", "real"):
        return pl.Float64
    return dtype if own == found and dtype != pl.Null else None
