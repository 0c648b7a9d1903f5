"""How data was read."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ._errors import InvalidArgumentError
from ._library import lib
from ._records import Record, build

Layer: TypeAlias = Literal["visible", "hidden"]


@dataclass(frozen=True, kw_only=True)
class Scaling:
    """A model sees a real column's cell x as (x − center) / scale."""

    center: float
    scale: float


@dataclass(frozen=True, kw_only=True)
class Bins:
    """Those of a binned column."""

    edges: tuple[float, ...]
    """The ends of its intervals, in order."""
    points: tuple[float, ...]
    """The values that so many rows share that each has a bin of its own."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a data set was read. A model remembers this of its training data."""

    binarize: str | None = None
    """What became of values between 0 and 1, if there were any."""
    scale: float | None = None
    """What the values were divided by, if they were. `Model.with_reading` leaves it as it is."""
    flip: bool = False
    """Whether zeros and ones were exchanged."""
    image_shape: tuple[int, int] | None = None
    """The height and width of a row as a picture, if it is one."""
    column_names: tuple[str, ...] = ()
    coding: str = "0/1"
    """How off and on were spelt. Arrays that come out hold 0 and 1 all the same."""
    types: tuple[str, ...] = ()
    """"binary", "categorical", "real" or "binned" for each column. If all are binary, this and the
    next three are empty."""
    levels: tuple[tuple[str, ...] | None, ...] = ()
    """Each categorical column's, in the order of their codes, and None for any other."""
    scalings: tuple[Scaling | None, ...] = ()
    """Each real column's, and None for any other."""
    bins: tuple[Bins | None, ...] = ()
    """Each binned column's, and None for any other."""
    alphabet: str | None = None
    """Of an alignment. `Model.with_reading` leaves this and the next two as they are."""
    residues: tuple[int | None, ...] = ()
    """For each site of an alignment, the number of its residue in the first sequence, if any."""
    reweight: float | None = None
    """The share of agreeing cells by which the rows were reweighted, if they were."""


def reading_of(record: Record) -> Reading:
    levels = tuple(words and tuple(words) for words in record.json("levels"))
    lists = {name: tuple(record.json(name)) for name in ("types", "residues", "column_names")}
    return build(Reading, record, levels=levels, **lists)


def has_numbers(reading: Reading) -> bool:
    return "real" in reading.types or "binned" in reading.types


@dataclass(frozen=True, kw_only=True)
class Label:
    """A column of a file or a frame that is no unit, such as an identifier."""

    column: int
    """Its place among all the columns, from 0."""
    name: str
    cells: tuple[str, ...]


def layer_code(layer: Layer) -> int:
    codes: dict[str, int] = {"visible": lib.RBM_VISIBLE, "hidden": lib.RBM_HIDDEN}
    if layer not in codes:
        raise InvalidArgumentError(f"a layer is 'visible' or 'hidden', not {layer!r}")
    return codes[layer]
