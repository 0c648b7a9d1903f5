"""What the package needs of a data frame, whichever library it comes from."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Literal, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._words import is_gap, word_of

Kind: TypeAlias = Literal["truth", "integer", "real", "text", "other"]
Series: TypeAlias = Any

# From here on, a float skips whole numbers.
LARGEST_WHOLE = 2**53


class DataFrame(Protocol):
    """A DataFrame of pandas or of polars."""

    @property
    def columns(self) -> Any: ...
    @property
    def dtypes(self) -> Any: ...


def kind_of(values: Iterable[object]) -> Kind:
    """The narrowest that holds all these values, apart from None."""
    types = set(map(type, values)) - {type(None)}
    kinds: dict[Kind, tuple[type, ...]] = {
        "truth": (bool, np.bool_),
        "integer": (Integral, np.bool_),
        "real": (Real, Decimal, np.bool_),
        "text": (str,),
    }
    fitting = (kind for kind, own in kinds.items() if all(issubclass(it, own) for it in types))
    return next(fitting, "other") if types else "other"


def text_of(value: object) -> str:
    """How the library gets to see a value."""
    word = (
        word_of(value)
        if isinstance(value, int | float | np.integer | np.floating | np.bool_)
        else None
    )
    return str(value).replace("\0", "\ufffd") if word is None else word


def number_in(word: str) -> int | float | None:
    for parse in int, float:
        try:
            return parse(word)
        except ValueError:
            continue
    return None


@dataclass(frozen=True, eq=False)
class Column:
    """The cells of one column. NaN is a gap."""

    kind: Kind
    cells: NDArray[Any]
    """Numbers, or else places among the `values`."""
    values: Sequence[Any] | None = None

    @classmethod
    def of_objects(cls, objects: Sequence[object]) -> Self:
        """From Python's own values, among which None and NaN are gaps."""
        seen: dict[object, tuple[int, object]] = {}

        def code(value: object) -> float:
            if is_gap(value):
                return np.nan
            try:
                return seen.setdefault(value, (len(seen), value))[0]
            except TypeError:
                return seen.setdefault(str(value), (len(seen), value))[0]

        codes = np.fromiter(map(code, objects), np.float64, len(objects))
        return cls.of_codes(codes, [value for _, value in seen.values()])

    @classmethod
    def of_codes(cls, codes: NDArray[np.float64], values: Sequence[Any]) -> Self:
        """Values that are all numbers make a column of numbers, if floats can tell them apart."""
        kind = kind_of(values)
        if kind in ("text", "other") or kind == "integer" and exceeds_floats(values):
            return cls(kind, codes, values)
        numbers = np.array([*map(float, values), np.nan])
        return cls(kind, numbers[np.nan_to_num(codes, nan=-1).astype(np.intp)])

    @property
    def gaps(self) -> NDArray[np.bool_]:
        return np.asarray(np.isnan(self.cells))

    @property
    def is_numeric(self) -> bool:
        """Whether NumPy could make floats of it."""
        return all(number_in(text_of(value)) is not None for value in self.values or ())

    def as_words(self) -> "Column":
        """The same cells, as places among their distinct values."""
        if self.values is not None:
            return self
        known, codes = ~self.gaps, np.full(len(self.cells), np.nan)
        values, codes[known] = np.unique(self.cells[known], return_inverse=True)
        return Column(self.kind, codes, list(values))


def exceeds_floats(integers: Iterable[Any]) -> bool:
    return any(abs(int(it)) > LARGEST_WHOLE for it in integers if it is not None)


class Frame(ABC):
    """A caller's table. Its columns go by their places, since their labels may repeat."""

    native: Any
    labels: list[Any]

    def __len__(self) -> int:
        return len(self.native)

    @cached_property
    def names(self) -> list[str]:
        return list(map(str, self.labels))

    @property
    def has_names(self) -> bool:
        """Unless its labels only count the columns, as pandas does for want of names."""
        return self.labels != list(range(len(self.labels)))

    @cached_property
    def columns(self) -> list[Column]:
        return [self.read(self.series(place)) for place in range(len(self.labels))]

    @abstractmethod
    def series(self, place: int) -> Series: ...

    @abstractmethod
    def read(self, series: Series) -> Column: ...

    @abstractmethod
    def new(self, values: list[Any] | NDArray[Any], like: Series = None) -> Series:
        """A series with the type of `like`, or a wider one where that would change a value."""

    @abstractmethod
    def filled(self, series: Series, rows: NDArray[np.intp], values: list[Any]) -> Series:
        """A copy with `values` in these rows, whose type is chosen in the same way."""

    @abstractmethod
    def repeated(self, copies: int) -> "Frame":
        """Each row so many times, one after another."""

    @abstractmethod
    def joined(self, labels: list[Any], series: list[Series], *, has_own_rows: bool) -> Any:
        """A native frame. If it has this one's rows, it gets their index too."""

    @abstractmethod
    def beside(self, label: str, values: NDArray[Any]) -> Series:
        """A native series with a value for each of this frame's rows."""


def frame_of(values: object) -> Frame | None:
    """A frame can only come from a library that the caller has imported."""
    if isinstance(values, Frame):
        return values
    if isinstance(values, getattr(sys.modules.get("pandas"), "DataFrame", ())):
        from ._pandas import PandasFrame

        return PandasFrame(values)
    if isinstance(values, getattr(sys.modules.get("polars"), "DataFrame", ())):
        from ._polars import PolarsFrame

        return PolarsFrame(values)
    if isinstance(values, getattr(sys.modules.get("polars"), "LazyFrame", ())):
        raise TypeError("a LazyFrame has no rows yet: pass frame.collect()")
    return None
