//! The plain types that every part of the interface shares. Each module is a section of the header,
//! which has them in this order, before those of `api`.

pub mod status;

pub mod matrix;

pub mod strings;

pub mod uses;
