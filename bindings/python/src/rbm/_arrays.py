"""NumPy's arrays, described to the library where they lie."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._calls import Function
from ._errors import InvalidDataError, ShapeMismatchError, check
from ._library import Pointer, ffi, lib

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Bits: TypeAlias = NDArray[np.uint8]

# RBM_F32 is NumPy's f4, and so on.
TYPES: dict[np.dtype[Any], int] = {
    np.dtype(f"{name[4].lower()}{int(name[5:]) // 8}"): code
    for name, code in ffi.typeof("rbm_type").relements.items()
    if name[5:].isdigit()
} | {np.dtype(bool): lib.RBM_U8}


def describe(kind: str, array: NDArray[Any]) -> Pointer:
    """An rbm_matrix or an rbm_buffer, which keeps its array alive. A vector becomes one row."""
    array = np.atleast_2d(array)
    strides = [stride // array.itemsize for stride in array.strides]
    fields = [ffi.cast("void *", array.ctypes.data), TYPES[array.dtype], *array.shape, *strides]
    return ffi.gc(ffi.new(f"{kind} *", fields), lambda _: array)


def describe_bits(kind: str, packed: Bits, columns: int) -> Pointer:
    """The same for contiguous rows of eight bits to a byte."""
    bits = describe(kind, packed)
    bits.type, bits.columns, bits.row_stride = lib.RBM_BIT, columns, 8 * packed.shape[1]
    bits.column_stride = 1
    return bits


def numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    """The values as an array of a type that the library reads."""
    if np.ma.is_masked(values):
        raise InvalidDataError(f"{name} has masked values")
    array = np.asarray(values)
    if array.dtype in TYPES:
        return array
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.dtype.kind == "O":
        # pandas' NA has no value as a float.
        array = np.where(
            np.vectorize(lambda it: type(it).__name__ == "NAType", [bool])(array), np.nan, array
        )
    return array.astype(np.float64)


def matrix(values: ArrayLike, name: str, axes: int = 2) -> Pointer:
    """An rbm_matrix. Only a broadcast array, or a field of packed records, has to be copied."""
    array = numbers(values, name)
    if array.ndim != axes:
        shape = "a vector" if axes == 1 else "a matrix"
        raise ShapeMismatchError(f"{name} must be {shape}, but has the shape {array.shape}")
    steps = [step for step, length in zip(array.strides, array.shape, strict=True) if length > 1]
    if any(step == 0 or step % array.itemsize for step in steps):
        array = array.copy()
    return describe("rbm_matrix", array)


def vectors(**named: ArrayLike) -> list[Pointer]:
    return [matrix(values, name, axes=1) for name, values in named.items()]


def buffer(array: NDArray[Any]) -> Pointer:
    return describe("rbm_buffer", array)


def empty(shape: int | tuple[int, int], dtype: DTypeLike) -> NDArray[Any]:
    if np.dtype(dtype) not in TYPES:
        raise TypeError(f"the library cannot write {np.dtype(dtype)}")
    return np.empty(shape, dtype)


def fetch_array(
    shape: int | tuple[int, int], dtype: DTypeLike, function: Function, *arguments: object
) -> NDArray[Any]:
    """Calls a function whose last parameter is an rbm_buffer."""
    array = empty(shape, dtype)
    check(function(*arguments, buffer(array)))
    return array
