//! Dense algebra in f64, by faer: products, and principal axes. Knows nothing of RBMs.
//!
//! Everything runs on the calling thread, so a result does not depend on how many there are.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod axes;
mod matrix;
mod registers;

pub use axes::principal_axes;
pub use matrix::{Dense, gram};
