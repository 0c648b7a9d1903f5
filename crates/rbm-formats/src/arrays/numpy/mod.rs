//! NumPy's .npy and .npz, and SciPy's sparse matrices in the latter.

mod npy;
mod npz;
mod write;

pub(super) use npy::open as open_npy;
pub(super) use npz::open as open_npz;
pub(crate) use write::{write_npy, write_npz};
