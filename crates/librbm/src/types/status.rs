//! Statuses

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum rbm_status {
    /// It did its work.
    RBM_OK = 0,
    /// A pointer is NULL, or an enum, an index, a stride or a struct's size is impossible.
    RBM_ERROR_INVALID_ARGUMENT = 1,
    /// An option is unknown, out of range, or in conflict with another.
    RBM_ERROR_INVALID_OPTION = 2,
    /// A file or a matrix holds something that it must not.
    RBM_ERROR_INVALID_DATA = 3,
    /// Two sizes that must agree do not.
    RBM_ERROR_SHAPE_MISMATCH = 4,
    /// The system could not read or write a file.
    RBM_ERROR_IO = 5,
    /// A size is past a stated limit or does not fit in memory.
    RBM_ERROR_TOO_LARGE = 6,
    /// An exact computation would take too long.
    RBM_ERROR_TOO_SLOW = 7,
    /// Training made a parameter infinite or NaN.
    RBM_ERROR_DIVERGED = 8,
    /// A callback asked to stop before there was a result.
    RBM_ERROR_CANCELLED = 9,
    /// The chosen device is absent or has failed.
    RBM_ERROR_DEVICE = 10,
    /// The trainer is in another call, such as the one that runs this callback.
    RBM_ERROR_BUSY = 11,
    /// A bug in librbm. Free the handles that the call could change.
    RBM_ERROR_INTERNAL = 12,
}
