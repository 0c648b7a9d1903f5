"""An exception for each way in which a call can fail."""

from ._library import ffi, lib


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
