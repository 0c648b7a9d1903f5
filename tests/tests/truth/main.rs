//! The library's mathematics against enumeration, closed forms and published figures.

mod kernels;
mod statistics;
mod uniforms;
