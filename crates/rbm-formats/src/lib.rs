//! Every file format, for data and for models.
//!
//! Each format has a module. `read` tells them apart by content, never by a file's name.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod checkpoint;
mod csv;
mod dialect;
mod idx;
mod input;
mod model_file;
mod model_metadata;
mod output;
mod read;
mod write;

pub use checkpoint::{Checkpoint, Place, StoredEvent, Watched};
pub use model_file::{model_from_bytes, model_to_bytes, save_model};
pub use output::{check_writable, write_atomically};
pub use read::{Contents, load_model, read_any, read_data, read_data_for};
pub use write::{save_data, write_csv};
