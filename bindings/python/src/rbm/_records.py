"""The library's results, whose fields have names, as Python values."""

import dataclasses
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from types import UnionType
from typing import Any, Self, TypeVar, get_args, get_origin

import numpy as np

from ._arrays import fetch_array
from ._calls import Function, Handle, fetch, fetch_text, from_text, make, make_watched
from ._errors import warn
from ._library import ffi, lib
from ._progress import Watcher

T = TypeVar("T")


class Record(Handle):
    """Its fields by their paths. A data set or a model comes as a bare handle."""

    @classmethod
    def computed(cls, progress: Watcher, function: Function, *arguments: object) -> Self:
        """The result of a long call. Its notes become warnings."""
        record = cls._of(make_watched(lib.rbm_record_free, progress, function, *arguments))
        warn(record["notes"])
        return record

    def __getitem__(self, path: str) -> Any:
        return self._field(path)[1]

    def json(self, path: str) -> Any:
        """A field by way of JSON, which takes one call however many items it has."""
        return json.loads(fetch_text(lib.rbm_record_get_json, self._pointer, path.encode()))

    def _field(self, path: str) -> tuple[str, Any]:
        place = self._pointer, path.encode()
        it, array = fetch(lib.rbm_record_get_field, *place), lib.rbm_record_get_array
        items = (self._field(f"{path}/{index}") for index in range(it.count))
        readers: dict[int, Callable[[], Any]] = {
            lib.RBM_FIELD_NULL: lambda: None,
            lib.RBM_FIELD_BOOLEAN: lambda: bool(it.integer),
            lib.RBM_FIELD_INTEGER: lambda: it.integer,
            lib.RBM_FIELD_REAL: lambda: it.number,
            lib.RBM_FIELD_TEXT: lambda: from_text(it.text),
            lib.RBM_FIELD_PATH: lambda: Path(os.fsdecode(ffi.string(it.text))),
            lib.RBM_FIELD_LIST: lambda: tuple(item for _, item in items),
            lib.RBM_FIELD_OBJECT: lambda: dict(items),
            lib.RBM_FIELD_FLOATS: lambda: fetch_array(it.count, np.float32, array, *place),
            lib.RBM_FIELD_DOUBLES: lambda: fetch_array(it.count, np.float64, array, *place),
            lib.RBM_FIELD_DATASET: lambda: make(
                lib.rbm_dataset_free, lib.rbm_record_get_dataset, *place
            ),
            lib.RBM_FIELD_MODEL: lambda: make(lib.rbm_model_free, lib.rbm_record_get_model, *place),
        }
        return from_text(it.name), readers[it.kind]()


class Inspected(Handle):
    """A handle that has a record, which `_inspector` makes."""

    _inspector: Function

    def _record(self) -> Record:
        return Record._of(make(lib.rbm_record_free, self._inspector, self._pointer))

    def _loaded(self) -> Self:
        """Warns of what was assumed in reading a model or a stack from its file."""
        warn(self._record()["load_notes"])
        return self

    def inspect(self) -> dict[str, Any]:
        """What the command prints of it with `--json`."""
        return dict(self._record().json(""))


def build(kind: type[T], fields: Record | Mapping[str, Any], /, **given: Any) -> T:
    """A dataclass. What is not `given` is the field of its name, built as it is annotated."""
    assert dataclasses.is_dataclass(kind)
    wanted = (it for it in dataclasses.fields(kind) if it.name not in given)
    return kind(**given, **{it.name: _typed(it.type, fields[it.name]) for it in wanted})


def _typed(kind: Any, value: Any) -> Any:
    if value is not None and isinstance(kind, UnionType):
        return _typed(get_args(kind)[0], value)
    if get_origin(kind) is tuple:
        return tuple(_typed(get_args(kind)[0], item) for item in value)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return build(kind, value)
    return value
