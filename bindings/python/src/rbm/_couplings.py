"""Couplings of columns, and effects of single changes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Doubles
from ._dataset import Dataset
from ._records import Record, build
from ._words import spelt


@dataclass(frozen=True, kw_only=True, eq=False)
class Couplings:
    """Arrays with an element for each pair of columns, the highest score first."""

    first: NDArray[np.intp]
    """The earlier column, from 0."""
    second: NDArray[np.intp]
    score: Doubles
    """The Frobenius norm of their couplings, less the average product. It ranks contacts."""
    coupling: Doubles
    """The J of spins of ±1 if both columns are binary, and otherwise NaN."""
    columns: int
    notes: tuple[str, ...] = ()

    def matrix(self) -> Doubles:
        """The scores as a symmetric matrix, with zeros on its diagonal."""
        scores = np.zeros((self.columns, self.columns))
        scores[self.first, self.second] = scores[self.second, self.first] = self.score
        return scores


@dataclass(frozen=True, kw_only=True, eq=False)
class Effects:
    """Arrays with an element for each single change, by row and then by column."""

    row: NDArray[np.intp]
    """From 0."""
    column: NDArray[np.intp]
    """From 0. In an alignment, `reading.residues` has its residue."""
    from_: NDArray[Any]
    """The cell's value: its word, or its number."""
    to: NDArray[Any]
    effect: Doubles
    """ln p of the changed row, less ln p of the row."""
    notes: tuple[str, ...] = ()


def _indices(record: Record, *names: str) -> dict[str, NDArray[np.intp]]:
    return {name: record[name].astype(np.intp) - 1 for name in names}


def couplings_of(record: Record) -> Couplings:
    return build(Couplings, record, **_indices(record, "first", "second"))


def effects_of(record: Record) -> Effects:
    places, legend = _indices(record, "row", "column"), Dataset._of(record["data"])._legend()[0]
    old, new = (_in_words(record[name], places["column"], legend) for name in ("from", "to"))
    return build(Effects, record, **places, from_=old, to=new)


def _in_words(
    values: NDArray[Any], columns: NDArray[np.intp], legend: list[list[str] | None]
) -> NDArray[Any]:
    if not any(legend):
        return values
    words, order = np.empty(len(values), object), np.argsort(columns, kind="stable")
    starts = np.searchsorted(columns[order], range(1, len(legend)))
    for places, own in zip(np.split(order, starts), legend, strict=True):
        words[places] = spelt(values[places], own)
    return words
