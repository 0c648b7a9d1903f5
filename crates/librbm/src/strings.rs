//! Text that a handle keeps so that C can point to it.

use std::ffi::{CString, c_char};

use crate::types::strings::rbm_strings;

/// The same bytes, less any NUL.
pub fn c_string(text: impl AsRef<[u8]>) -> CString {
    let bytes: Vec<u8> = text.as_ref().iter().copied().filter(|&byte| byte != 0).collect();
    CString::new(bytes).unwrap_or_default()
}

pub struct Strings {
    _texts: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Strings {
    pub fn new(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let texts: Vec<_> = texts.into_iter().map(c_string).collect();
        Self { pointers: texts.iter().map(|text| text.as_ptr()).collect(), _texts: texts }
    }

    pub fn lend(&self) -> rbm_strings {
        rbm_strings { items: self.pointers.as_ptr(), count: self.pointers.len() }
    }
}
