//! Options

use std::ffi::{c_char, c_uint};

use rbm::{Dataset, OptionKind, Options, TrainOptions};
use safer_ffi::prelude::repr_c;

use crate::aliases::Text;
use crate::arguments::{item, require, utf8};
use crate::catalogue::{AllOptions, CATALOGUE, DEFAULTS};
use crate::failure::guard;
use crate::outputs::{Growing, Out, Room, hand_over};
use crate::types::status::rbm_status;

/// A value for every option. The names are those of the command's flags, with `-` or `_`.
///
/// One handle can serve all calls: each reads the options that concern it.
pub struct rbm_options {
    pub(crate) all: AllOptions,
    /// Whether the caller has set the number of hidden units.
    has_hidden: bool,
}

/// What an option's text must spell. Where the default is "auto", that word is accepted too.
#[repr(C)]
pub enum rbm_option_kind {
    /// "true" or "false"; also "on" or "off", "1" or "0".
    RBM_OPTION_SWITCH = 1,
    /// A whole number, zero or more.
    RBM_OPTION_INTEGER = 2,
    /// A finite number.
    RBM_OPTION_REAL = 3,
    /// One of a few words.
    RBM_OPTION_CHOICE = 4,
    /// Text of a form that the help describes.
    RBM_OPTION_TEXT = 5,
}

/// The description of one option.
#[repr(C)]
pub struct rbm_option_info {
    size: usize,
    name: *const c_char,
    /// What it does.
    help: *const c_char,
    /// The default, as text.
    default_value: *const c_char,
    /// The words of a choice with a space between them, or "".
    choices: *const c_char,
    /// The least value of a number.
    minimum: f64,
    /// The greatest value of a number, which may be infinity.
    maximum: f64,
    kind: rbm_option_kind,
    /// A sum of rbm_option_use.
    uses: c_uint,
}

impl rbm_options {
    fn set(&mut self, name: &str, value: &str) -> rbm::Result<()> {
        self.all.set(name, value).map(|()| self.has_hidden |= name == "hidden")
    }
}

/// The options with which a new model of `data` is trained.
pub(crate) fn for_new_model(options: Option<&rbm_options>, data: &Dataset) -> TrainOptions {
    let mut train = or_defaults(options).train.clone();
    if !options.is_some_and(|options| options.has_hidden) {
        train.hidden = rbm::hidden_units_for(data);
    }
    train
}

pub(crate) fn or_defaults(options: Option<&rbm_options>) -> &AllOptions {
    options.map_or_else(|| &*DEFAULTS, |options| &options.all)
}

/// Makes a handle with every option at its default.
///
/// @param[out] options  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_new(options: Option<Out<repr_c::Box<rbm_options>>>) -> rbm_status {
    hand_over(options, "options", || {
        Ok(rbm_options { all: AllOptions::default(), has_hidden: false })
    })
}

/// Copies options.
///
/// @param[in]  options  Those to copy, or NULL.
/// @param[out] copy     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_clone(
    options: Option<&rbm_options>,
    copy: Option<Out<repr_c::Box<rbm_options>>>,
) -> rbm_status {
    let has_hidden = options.is_some_and(|options| options.has_hidden);
    hand_over(copy, "copy", || Ok(rbm_options { all: or_defaults(options).clone(), has_hidden }))
}

/// Frees options.
///
/// @param[in] options  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_free(options: Option<repr_c::Box<rbm_options>>) {
    drop(options);
}

/// Sets an option from text. For an unknown name, the error suggests the nearest one.
///
/// @param[in,out] options  The handle to change.
/// @param[in]     name     Such as "learning-rate".
/// @param[in]     value    Such as "0.05". The decimal mark is a point in every locale.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_set(
    options: Option<&mut rbm_options>,
    name: Text<'_>,
    value: Text<'_>,
) -> rbm_status {
    guard(|| {
        require!(options);
        Ok(options.set(utf8(name, "name")?, utf8(value, "value")?)?)
    })
}

/// Sets an option to a whole number, or a switch to 0 or 1.
///
/// @param[in,out] options  The handle to change.
/// @param[in]     name     Such as "hidden".
/// @param[in]     value    The number.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_set_integer(
    options: Option<&mut rbm_options>,
    name: Text<'_>,
    value: i64,
) -> rbm_status {
    guard(|| {
        require!(options);
        Ok(options.set(utf8(name, "name")?, &value.to_string())?)
    })
}

/// Sets an option to a real number.
///
/// @param[in,out] options  The handle to change.
/// @param[in]     name     Such as "sliding".
/// @param[in]     value    The number.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_set_real(
    options: Option<&mut rbm_options>,
    name: Text<'_>,
    value: f64,
) -> rbm_status {
    guard(|| {
        require!(options);
        Ok(options.set(utf8(name, "name")?, &value.to_string())?)
    })
}

/// Gives an option's value, as the text that rbm_options_set reads.
///
/// @param[in]  options   The options, or NULL.
/// @param[in]  name      The option.
/// @param[out] value     Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_options_get(
    options: Option<&rbm_options>,
    name: Text<'_>,
    value: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((value, "value"), capacity, length) }?;
        room.write_text(&or_defaults(options).get(utf8(name, "name")?)?)
    })
}

/// The number of options that the library has.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_count() -> usize {
    CATALOGUE.len()
}

/// Describes an option. Their order may differ between versions.
///
/// @param[in]  index  Less than rbm_options_count().
/// @param[out] info   The description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_options_describe(
    index: usize,
    info: *mut rbm_option_info,
) -> rbm_status {
    guard(|| {
        // SAFETY: the caller vouches for the struct's size.
        let info = unsafe { Growing::new(info, "info") }?;
        let entry = item(CATALOGUE.iter(), index, "index")?;
        let (kind, widest) = match entry.info.kind {
            OptionKind::Switch => (rbm_option_kind::RBM_OPTION_SWITCH, f64::NAN..=f64::NAN),
            OptionKind::Integer => (rbm_option_kind::RBM_OPTION_INTEGER, 0.0..=f64::INFINITY),
            OptionKind::Real => (rbm_option_kind::RBM_OPTION_REAL, -f64::INFINITY..=f64::INFINITY),
            OptionKind::Choice(_) => (rbm_option_kind::RBM_OPTION_CHOICE, f64::NAN..=f64::NAN),
            _ => (rbm_option_kind::RBM_OPTION_TEXT, f64::NAN..=f64::NAN),
        };
        let (minimum, maximum) = entry.info.range.clone().unwrap_or(widest).into_inner();
        info.write(rbm_option_info {
            size: 0,
            name: entry.name.as_ptr(),
            help: entry.help.as_ptr(),
            default_value: entry.default.as_ptr(),
            choices: entry.choices.as_ptr(),
            minimum,
            maximum,
            kind,
            uses: entry.uses,
        });
        Ok(())
    })
}
