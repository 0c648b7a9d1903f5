//! The C interface. It converts and checks, and holds no mathematics.
//!
//! `include/rbm.h` is made from `rbm.h.in` and the modules under `types` and `api`, with their
//! doc comments. `UPDATE_HEADER=1 cargo test --workspace --test c fresh` writes it anew.
//!
//! Every pointer that C may leave NULL arrives as an `Option` or is checked, and every function
//! checks all its arguments before it writes to any.

#![allow(unsafe_code)]
#![allow(non_camel_case_types, reason = "what C sees has the same name here")]
#![allow(clippy::missing_safety_doc, reason = "the header states the contract once, at its top")]

mod aliases;
mod api;
mod arguments;
mod catalogue;
mod elements;
mod failure;
mod fields;
mod grid;
mod outputs;
mod strings;
mod types;
