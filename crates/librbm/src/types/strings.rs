//! Lists of strings

use std::ffi::c_char;

/// A list of strings.
#[repr(C)]
pub struct rbm_strings {
    pub items: *const *const c_char,
    pub count: usize,
}
