"""An exception for each way in which a call can fail, and the warning for a result's notes."""

import os
import sys
import warnings
from collections.abc import Iterable

from ._library import ffi, lib

_PACKAGE = os.path.dirname(__file__) + os.sep


class Error(Exception):
    """What every error of the library derives from."""


class InvalidArgumentError(Error, ValueError):
    """An argument is impossible."""


class InvalidOptionError(Error, ValueError):
    """An option is unknown, out of range, or in conflict with another."""


class InvalidDataError(Error, ValueError):
    """A file or an array holds something that it must not."""


class ShapeMismatchError(Error, ValueError):
    """Two sizes that must agree do not."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class TooLargeError(Error, MemoryError):
    """A size is past a stated limit or does not fit in memory."""


class TooSlowError(Error):
    """An exact computation would take too long."""


class DivergedError(Error, ArithmeticError):
    """Training made a parameter infinite or NaN."""


class CancelledError(Error):
    """The call was stopped before there was a result."""


class DeviceError(Error):
    """The chosen device is absent or has failed."""


class BusyError(Error):
    """The trainer is in another call, such as the one that runs this callback."""


class InternalError(Error):
    """A bug in librbm."""


class NoteWarning(UserWarning):
    """Something that a person should hear about a result. The command prints it as a note."""


KINDS: dict[int, type[Error]] = {
    lib.RBM_ERROR_INVALID_ARGUMENT: InvalidArgumentError,
    lib.RBM_ERROR_INVALID_OPTION: InvalidOptionError,
    lib.RBM_ERROR_INVALID_DATA: InvalidDataError,
    lib.RBM_ERROR_SHAPE_MISMATCH: ShapeMismatchError,
    lib.RBM_ERROR_IO: FileError,
    lib.RBM_ERROR_TOO_LARGE: TooLargeError,
    lib.RBM_ERROR_TOO_SLOW: TooSlowError,
    lib.RBM_ERROR_DIVERGED: DivergedError,
    lib.RBM_ERROR_CANCELLED: CancelledError,
    lib.RBM_ERROR_DEVICE: DeviceError,
    lib.RBM_ERROR_BUSY: BusyError,
    lib.RBM_ERROR_INTERNAL: InternalError,
}


def check(status: int) -> None:
    """Raises what a status stands for, with this thread's message."""
    if status:
        raise KINDS.get(status, Error)(ffi.string(lib.rbm_last_error()).decode(errors="replace"))


def warn(notes: Iterable[str]) -> None:
    """Raises each note as a warning, at the caller's line outside this package."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
            level, frame = level + 1, frame.f_back
        warnings.warn(note, NoteWarning, stacklevel=level)
