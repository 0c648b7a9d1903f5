"""The header's conventions for handles, structs, text and callbacks."""

import math
import operator
import os
from collections.abc import Callable
from types import TracebackType
from typing import Any, Self, TypeAlias

from ._errors import InvalidArgumentError, TooLargeError, check
from ._library import Pointer, ffi
from ._progress import Meter, Progress, Watcher, is_watched

Function: TypeAlias = Callable[..., int]
FilePath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]


class Handle:
    """An object that owns a handle of the library."""

    _pointer: Pointer

    @classmethod
    def _of(cls, pointer: Pointer) -> Self:
        self = cls.__new__(cls)
        self._pointer = pointer
        return self


def room(function: Function, place: int = -1) -> Pointer:
    """Room for the result that a function stores through one of its parameters."""
    kind = ffi.typeof(function).args[place]
    result = ffi.new(kind)
    if kind.item.kind == "struct":
        result.size = ffi.sizeof(kind.item)
    return result


def fetch(function: Function, *arguments: object) -> Any:
    """Calls a function whose last parameter takes its result."""
    result = room(function)
    check(function(*arguments, result))
    return result[0]


def fetch_shape(function: Function, handle: Pointer) -> tuple[int, int]:
    shape = ffi.new("size_t[2]")
    check(function(handle, shape, shape + 1))
    return shape[0], shape[1]


def fetch_bytes(function: Function, *arguments: object) -> bytes:
    """Calls a function that copies into the caller's room: for the length, then for the bytes."""
    length = fetch(function, *arguments, ffi.NULL, 0)
    try:
        text = ffi.new("char[]", length + 1)
        status = function(*arguments, text, length + 1, ffi.NULL)
        found = b"" if status else bytes(ffi.unpack(text, length))
    except MemoryError:
        raise TooLargeError(f"a copy of {length / 1e6:.1f} MB does not fit in memory") from None
    check(status)
    return found


def fetch_text(function: Function, *arguments: object) -> str:
    return fetch_bytes(function, *arguments).decode()


def to_text(text: str | bytes) -> bytes:
    encoded = text.encode() if isinstance(text, str) else text
    if b"\0" in encoded:
        raise InvalidArgumentError(f"{text!r} holds a NUL character")
    return encoded


def to_path(path: FilePath) -> bytes:
    return to_text(os.fsencode(path))


def to_size(number: int, name: str) -> int:
    if not 0 <= (size := operator.index(number)) < 256 ** ffi.sizeof("size_t"):
        raise InvalidArgumentError(f"{name} cannot be {size}")
    return size


def from_text(text: Pointer) -> str:
    return str(ffi.string(text), "utf-8")


def from_texts(strings: Pointer) -> tuple[str, ...]:
    return tuple(from_text(strings.items[index]) for index in range(strings.count))


def if_number(value: float) -> float | None:
    return None if math.isnan(value) else value


class Relay:
    """Carries an exception from a callback, around the library, to the caller."""

    def __init__(
        self, kind: str, body: Callable[..., object], end: Callable[[], None] = lambda: None
    ) -> None:
        raised: list[BaseException] = []

        def callback(*arguments: object) -> bool:
            if not raised:
                body(*arguments)
            return bool(raised)

        def keep(_: type, error: BaseException, traceback: TracebackType | None) -> None:
            raised.append(error.with_traceback(traceback))

        # A `try` in the callback would not do: a signal's handler can run before it is entered.
        self.callback = ffi.callback(kind, callback, error=1, onerror=keep)
        self._raised, self._end = raised, end

    def call(self, function: Function, *arguments: object) -> None:
        """Calls a function that has `self.callback` among its arguments."""
        try:
            status = function(*arguments)
        finally:
            self._end()
        if self._raised:
            raise self._raised.pop()
        check(status)


def watcher(progress: Watcher) -> Relay:
    """A progress callback. Even one that does nothing gives Python its turn to notice Ctrl-C."""
    meter = Meter()
    if not callable(progress):
        if progress not in (None, True, False):
            raise TypeError(f"progress must be a function, True, False or None, not {progress!r}")
        progress = (is_watched() if progress is None else progress) and meter

    def report(state: Pointer, _: Pointer) -> None:
        if callable(progress):
            progress(Progress(state.done, state.total))

    return Relay("rbm_progress_fn", report, meter.wipe)


def make_watched(
    free: Function, progress: Watcher, function: Function, *arguments: object
) -> Pointer:
    """`make`, with a progress callback. Its last report can raise after the handle is made."""
    relay, result = watcher(progress), room(function)
    try:
        relay.call(function, *arguments, relay.callback, ffi.NULL, result)
    finally:
        handle = ffi.gc(result[0], free)
    return handle


def make(free: Function, function: Function, *arguments: object) -> Pointer:
    """`fetch`, for a handle, which is freed once Python is done with it."""
    return ffi.gc(fetch(function, *arguments), free)
