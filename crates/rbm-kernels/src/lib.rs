//! Bit matrices, random streams and vector kernels. Knows nothing of training or files.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

mod bits;
mod layer;
mod marginal;
pub mod math;
mod random;
mod threads;

pub use bits::BitMatrix;
pub use layer::{Layer, Parameters, PerLayer, Tensors};
pub use marginal::Marginal;
pub use random::{Key, Purpose};
pub use threads::Threads;
