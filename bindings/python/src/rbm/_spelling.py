"""From the library's words and numbers back to the values that a caller's column holds."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._frames import Column, exceeds_floats, number_in, text_of

TRUTHS = {"false": False, "true": True}


def of_numbers(numbers: NDArray[Any], like: Column, rounds: bool = False) -> list[Any]:
    """Whole numbers stay whole in a column of integers, but only if all of them are."""
    known = numbers[~np.isnan(numbers)]
    # A column with integers that no float can hold keeps its known cells only by staying whole.
    rounds = rounds or like.kind == "integer" and exceeds_floats(like.values or ())
    convert: Any = float
    if like.kind == "text":
        convert = text_of
    elif like.kind == "truth" and np.isin(known, (0, 1)).all():
        convert = bool
    elif like.kind == "integer" and (rounds or (known == known.round()).all()):
        convert = round
    return [None if math.isnan(number) else convert(number) for number in numbers.tolist()]


def of_codes(codes: NDArray[Any], words: Sequence[str], like: Column) -> list[Any]:
    """Each cell is the place of one of the `words`."""
    own = [(text_of(value), value) for value in reversed(like.values or ())]
    # The library trims words, merges equal numbers, and has its own case for off and on.
    spellings = [
        (spell, {spell(text): value for text, value in own})
        for spell in (str, str.strip, number_in, lambda text: text.strip().lower())
    ]
    are_numbers = all(_is_number(word, like) for word in words)

    def value_of(word: str) -> object:
        for spell, values in spellings:
            if (key := spell(word)) is not None and key in values:
                return values[key]
        if like.kind == "text":
            return word
        if like.kind == "truth" and word.lower() in TRUTHS:
            return TRUTHS[word.lower()]
        if not are_numbers and not (like.kind in ("integer", "real") and _is_number(word, like)):
            return word
        number = number_in(word)
        if like.kind == "truth" and number in (0, 1):
            return bool(number)
        is_whole = like.kind == "integer" and isinstance(number, float) and number.is_integer()
        return int(float(word)) if is_whole else number

    values = [*map(value_of, words), None]
    return [values[code] for code in np.nan_to_num(codes, nan=-1).astype(np.intp).tolist()]


def _is_number(word: str, like: Column) -> bool:
    """A word such as 007 is a number only in a column of numbers."""
    number = number_in(word)
    is_padded = isinstance(number, int) and str(number) != word
    return number is not None and math.isfinite(number) and not (is_padded and like.kind == "other")
