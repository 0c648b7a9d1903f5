"""A NumPy matrix in the place of a data frame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._frames import Column, Frame, Series, kind_of


class ArrayFrame(Frame):
    def __init__(self, native: NDArray[Any], labels: list[Any]) -> None:
        self.native, self.labels = native, labels

    def series(self, place: int) -> Series:
        return self.native[:, place]

    def read(self, series: Series) -> Column:
        if series.dtype.kind in "biuf":
            return Column("real", series)
        return Column.of_objects(series.tolist())

    def new(self, values: list[Any] | NDArray[Any], like: Series = None) -> Series:
        is_numeric = kind_of(values) in ("truth", "integer", "real")
        return np.array(values, np.float64 if is_numeric else object)

    def filled(self, series: Series, rows: NDArray[np.intp], values: list[Any]) -> Series:
        is_numeric = series.dtype.kind == "f" and self.new(values).dtype != object
        series = series.astype(series.dtype if is_numeric else object)
        series[rows] = values
        return series

    def repeated(self, copies: int) -> Frame:
        return ArrayFrame(self.native.repeat(copies, axis=0), self.labels)

    def joined(self, labels: list[Any], series: list[Series], *, has_own_rows: bool) -> Any:
        return np.stack(series, axis=1)

    def beside(self, label: str, values: NDArray[Any]) -> Series:
        return values
