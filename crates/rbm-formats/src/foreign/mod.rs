//! Models in the layouts of other programs.

mod exponent;
mod export;
mod import;
mod layouts;

pub use export::{ExportOptions, ModelFormat, export_model};
pub(crate) use import::model_in;
