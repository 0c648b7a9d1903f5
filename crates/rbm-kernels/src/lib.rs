//! Kinds of units, bit matrices, random streams and vector kernels. Knows nothing of training or
//! files.
//!
//! [`Device`] lists the operations on which every algorithm is written, and [`Cpu`] supplies them.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

mod bits;
mod cpu;
mod crew;
mod device;
mod enumeration;
mod lanes;
mod lattice;
mod layer;
pub mod math;
mod numbering;
mod random;
mod rbm;
mod states;
mod threads;
mod units;

pub use bits::BitMatrix;
pub use cpu::{Cpu, Flips, LevelTables};
pub use device::{
    Annealing, Ascent, Device, Direction, GradientRule, Outputs, Path, Phase, RowCopy, Rows,
    RowsMut, Step,
};
pub use enumeration::Enumeration;
pub use lattice::Lattice;
pub use layer::{Layer, Parameters, PerLayer, Tensors};
pub use numbering::Numbering;
pub use random::{Key, Purpose};
pub use rbm::{BinaryView, Rbm, View};
pub use states::{Active, States};
pub use threads::Threads;
pub use units::{Kind, PRECISIONS, Span, Units};
