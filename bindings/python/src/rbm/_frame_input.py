"""From a data frame to the handle of a data set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from . import _arrays as arrays
from ._calls import make
from ._convert import convert, noted
from ._errors import warn
from ._frames import Column, Frame, number_in, text_of
from ._library import Pointer, ffi, lib
from ._naming import ROLE_OPTIONS, TYPE_OPTIONS, by_number, given, listed, matched, others
from ._options import Keywords
from ._records import Record
from ._words import level_lists, texts

BY_POSITION = "the frame's columns were matched with the training data's by position, not by name"


@dataclass(frozen=True, eq=False)
class Source:
    """The frame that a data set was made of."""

    frame: Frame
    data: Pointer
    places: Sequence[int]
    """The frame's column for each of the data set's."""
    is_matrix: bool = False
    """Whether it holds nothing but the columns of a binary model, and those as numbers."""

    def hidden_gaps(self) -> str | None:
        """Names the cells that the frame has, but which are gaps to the library."""
        columns = [self.frame.columns[place] for place in self.places]
        missing = _record(self.data)["missing"]
        if not missing or missing == sum(column.gaps.sum() for column in columns):
            return None
        shape, found = (len(self.frame), len(columns)), []
        seen = arrays.fetch_array(shape, np.float32, lib.rbm_dataset_get_rows, self.data, 0)
        for place, column, gaps in zip(self.places, columns, np.isnan(seen).T, strict=True):
            for cell in column.cells[gaps & ~column.gaps][:1]:
                value = cell.item() if column.values is None else column.values[int(cell)]
                found.append(f"{value!r} in column {self.frame.names[place]!r}")
        return ", ".join(found[:8]) + (", and more" if found[8:] else "")


def read_frame(
    frame: Frame, options: Keywords, settings: Callable[[Keywords], Pointer], leader: Record | None
) -> Source:
    """`settings` makes a handle of options, which follows the model or data set `leader`."""
    options = by_number(options, frame.labels)
    if leader is None:
        return _first(frame, options, settings)
    return _further(frame, options, settings, leader)


def _first(frame: Frame, options: Keywords, settings: Callable[[Keywords], Pointer]) -> Source:
    width = len(frame.labels)
    is_unasked = not given(options, *TYPE_OPTIONS, *ROLE_OPTIONS) and options.get("types") != "auto"
    if is_unasked and all(column.is_numeric for column in frame.columns):
        if not frame.has_names:
            return Source(frame, convert(frame.native, settings(options)), range(width))
        # In a matrix of states, a column is a unit even if it is blank or has no name.
        beyond = (it.values is None and (abs(it.cells) > 1).any() for it in frame.columns)
        if given(options, "scale") or not any(beyond):
            options = {**options, "columns": "1-"}
    # Without names, nothing would say which column is which once they are picked or reordered.
    has_names = frame.has_names or given(options, "columns", "weight-column")
    data = _new(frame.columns, frame.names if has_names else None, settings(options))
    source = Source(frame, data, _places(frame, data))
    if cells := source.hidden_gaps():
        warn([f"read as missing cells, as they would be in a file: {cells}"])
    return source


def _further(
    frame: Frame, options: Keywords, settings: Callable[[Keywords], Pointer], leader: Record
) -> Source:
    known, width, levels = leader.json("column_names"), len(frame.labels), leader.json("levels")
    is_as_wide = width == leader["columns"]
    is_matrix = is_as_wide and not levels and all(it.is_numeric for it in frame.columns)
    places = matched(known, frame.names) if known else None
    if not given(options, "flip"):
        # Results undo the flip, so it needs no note.
        options = {**options, "flip": leader["flip"]}
    if given(options, "columns"):
        left_out = listed(options["labels"], frame.names) if given(options, "labels") else []
        places = [it for it in listed(options["columns"], frame.names) if it not in left_out]
    elif places is not None:
        # Columns that the model does not know are what a caller expects, and deserve no note.
        if not given(options, "labels") and not is_as_wide:
            options = {**options, "labels": [place + 1 for place in others(places, width)]}
    elif is_as_wide and (is_matrix or not known or not frame.has_names):
        warn([BY_POSITION] if frame.has_names else [])
        if is_matrix:
            return Source(frame, convert(frame.native, settings(options)), range(width), True)
        places, options = list(range(width)), {**options, "columns": "1-"}
    elif not known and frame.has_names:
        warn([BY_POSITION])
    columns = list(frame.columns)
    for place, words in zip(places or (), levels, strict=False):
        columns[place] = _as_levels(columns[place], words)
    data = _new(columns, frame.names, settings(options))
    return Source(frame, data, _places(frame, data) if places is None else places, is_matrix)


def _as_levels(column: Column, levels: list[str] | None) -> Column:
    """Beside levels that are words, the library would take a column's numbers for their codes."""
    if not levels or all(number_in(word) is not None for word in levels):
        return column
    column = column.as_words()
    if column.kind != "truth":
        return column
    spelt = {word.lower(): word for word in levels}
    truths = ("true" if value else "false" for value in column.values or ())
    return Column("text", column.cells, [spelt.get(word, word) for word in truths])


def _new(columns: Sequence[Column], names: list[str] | None, settings: Pointer) -> Pointer:
    cells = np.stack([it.cells for it in columns]).T if columns else np.empty((0, 0))
    levels = level_lists([it.values and [*map(text_of, it.values)] for it in columns])
    header = ffi.NULL if names is None else texts(names)
    arguments = arrays.matrix(cells, "the frame"), header, levels, settings
    return noted(make(lib.rbm_dataset_free, lib.rbm_dataset_new_columns, *arguments))


def _places(frame: Frame, data: Pointer) -> list[int]:
    record = _record(data)
    rest = others((it["column"] - 1 for it in record.json("labels")), len(frame.labels))
    order = matched(record.json("column_names"), [frame.names[place] for place in rest])
    return [rest[at] for at in order] if order else rest


def _record(data: Pointer) -> Record:
    return Record._of(make(lib.rbm_record_free, lib.rbm_dataset_inspect, data))
