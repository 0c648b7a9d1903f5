//! Each operation of a [`Device`](rbm_kernels::Device) beside a plain twin in f64.
//!
//! Every `check_` function runs its operation over many awkward shapes, in buffers that it reuses,
//! and panics at the first difference. A device may sum in any order, so values are compared
//! within the rounding of f32, and a draw only where its uniform number is clear of that rounding.

mod anneal;
mod cases;
mod copies;
mod enumerate;
mod gaussian;
mod gradient;
mod half_step;
mod levels;
mod rounded;
mod rows;
mod shared;
mod update;

pub use anneal::{check_anneal, check_temper};
pub use copies::check_copies;
pub use enumerate::check_enumerate;
pub use gaussian::{check_gaussian_tables, check_gaussians};
pub use gradient::check_gradient;
pub use half_step::check_half_step;
pub use levels::{check_level_tables, check_neighbours, check_softmax};
pub use rounded::{check_lattice, check_many_blocks, check_rounded_half_step, check_update};
pub use rows::{check_clamp, check_copy_rows, check_weigh};
pub use shared::check_side_by_side;
pub use update::{check_ascend, check_blend};
