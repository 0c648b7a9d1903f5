//! Types that the header spells otherwise, as cbindgen.toml says.

use std::ffi::c_int;

use safer_ffi::prelude::char_p;

/// `const char *` in the header.
pub type Text<'a> = Option<char_p::Ref<'a>>;

/// `rbm_layer` in the header. C may put any number into an enum, so none arrives as one.
pub type LayerCode = c_int;
/// `rbm_type` in the header.
pub type TypeCode = c_int;
