"""The C library, as its own header declares it."""

import re
from pathlib import Path
from typing import Any, TypeAlias

import cffi

Pointer: TypeAlias = Any


def _load(folder: Path) -> tuple[Any, Any, str]:
    header = (folder / "rbm.h").read_text(encoding="utf-8")
    [expected] = re.findall(r'#define RBM_VERSION "(.*)"', header)
    ffi: Any = cffi.FFI()
    # cffi has no preprocessor.
    ffi.cdef(re.sub(r"(?ms)^#ifdef __cplusplus$.*?^#endif$|^#.*?$", "", header))
    # Its threads and the handles' finalizers can outlive this module.
    lib = ffi.dlopen(str(folder / "librbm.so"), ffi.RTLD_NOW | ffi.RTLD_NODELETE)
    found = ffi.string(lib.rbm_version()).decode()
    if found != expected:
        raise ImportError(f"this package needs librbm {expected}, but {folder} holds {found}")
    return ffi, lib, found


ffi, lib, version = _load(Path(__file__).parent)
