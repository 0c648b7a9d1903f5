"""Arrays of words, as the codes and lists of levels that the library takes, and back."""

import math
from collections.abc import Container, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import Doubles
from ._calls import to_text
from ._library import Pointer, ffi

Levels: TypeAlias = Sequence[Sequence[str | float] | None]
Words: TypeAlias = NDArray[np.object_]


def as_array(values: object) -> NDArray[Any]:
    """NumPy would turn the numbers and the NaN of a list into strings, if it also holds one."""
    array = np.asanyarray(values)
    is_respelt = array.dtype.kind in "SU" and not isinstance(values, np.ndarray)
    return np.array(values, object) if is_respelt else array


def has_words(array: NDArray[Any]) -> bool:
    if array.dtype.kind == "O":
        return any(isinstance(cell, str | bytes) for cell in array.flat)
    return array.dtype.kind in "STU"


def is_gap(cell: object) -> bool:
    if isinstance(cell, float | np.floating):
        return math.isnan(cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def word_of(cell: object) -> str | None:
    """None for a missing cell."""
    if isinstance(cell, str | bytes):
        return cell.decode() if isinstance(cell, bytes) else str(cell)
    if is_gap(cell):
        return None
    if isinstance(cell, int | np.integer | np.bool_):
        return str(int(cell))
    if isinstance(cell, float | np.floating):
        return str(int(cell) if cell.is_integer() else cell)
    raise TypeError(f"a cell must be a word or a number, not {cell!r}")


def coded(array: NDArray[Any], as_numbers: Container[int]) -> tuple[Doubles, list[list[str]]]:
    """The code of each cell of a matrix, and the words of each column.

    A column among `as_numbers` has no words, and keeps its cells, if they all spell numbers.
    """
    codes, levels = np.empty(array.shape), list[list[str]]()
    for column in range(array.shape[1]):
        cells = array[:, column].tolist()
        words = {cell: word_of(cell) for cell in set(cells)}
        if column in as_numbers and (numbers := _numbers(words)) is not None:
            codes[:, column] = [numbers[cell] for cell in cells]
            levels.append([])
            continue
        levels.append(sorted({word for word in words.values() if word is not None}, key=_rank))
        places: dict[str | None, int] = {word: code for code, word in enumerate(levels[-1])}
        codes[:, column] = [places.get(words[cell], math.nan) for cell in cells]
    return codes, levels


def _numbers(words: dict[Any, str | None]) -> dict[Any, float] | None:
    try:
        return {cell: math.nan if word is None else float(word) for cell, word in words.items()}
    except ValueError:
        return None


def _rank(word: str) -> tuple[float, str, str]:
    """As in a file, numbers come first, by their size, and then words, whatever their case."""
    try:
        number = float(word)
    except ValueError:
        number = math.inf
    return number if math.isfinite(number) else math.inf, word.lower(), word


def texts(items: Iterable[object]) -> Pointer:
    """An array of C strings."""
    kept = []
    for item in items:
        if (word := word_of(item)) is None:
            raise TypeError(f"a level or a sequence cannot be {item!r}")
        kept.append(ffi.new("char[]", to_text(word)))
    return _array_of("char *", kept)


def level_lists(levels: Levels) -> Pointer:
    """An rbm_strings for each column."""
    lists = [(ffi.NULL, 0) if words is None else (texts(words), len(words)) for words in levels]
    return _array_of("rbm_strings", lists)


def _array_of(kind: str, items: list[Any]) -> Pointer:
    """A C array, which keeps alive what its items point to."""
    array = ffi.new(f"{kind}[]", items)
    return ffi.gc(array + 0, lambda _: (array, items))


def spelt(values: NDArray[Any], words: Sequence[str] | None) -> Words:
    """The decoded cells of one column as its `words`, or else as numbers. A missing one is None."""
    distinct, places = np.unique(values, return_inverse=True)

    def cell(value: Any) -> object:
        if np.isnan(value):
            return None
        if words:
            return words[int(value)]
        # The shortest digits of a float32 are those that were given.
        return int(value) if value == int(value) else float(str(np.float32(value)))

    return np.array([cell(value) for value in distinct], object)[places]
