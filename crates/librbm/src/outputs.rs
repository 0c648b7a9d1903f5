//! What goes out: new handles, and what fills the caller's numbers, structs and text buffers.
//!
//! C may pass one place for two outputs, so each is written through a raw pointer, and none ever
//! becomes a Rust reference.

use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;

use safer_ffi::boxed::Box_;

use crate::arguments::{MAX_BYTES, required};
use crate::failure::{Result, guard, refuse};
use crate::types::status::rbm_status;

/// No struct will grow past this, so a greater `size` is one that was never set.
const MAX_STRUCT_SIZE: usize = 1024;

/// The caller's place for one `T`: `T *` in the header. Only C can make one, and it vouches for it.
#[repr(transparent)]
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub fn write(self, value: T) {
        // SAFETY: the caller vouches for the place, and no reference to it exists.
        unsafe { self.0.write(value) }
    }
}

/// Refuses one place for two new handles, of which the caller could free only one.
pub fn check_apart<A, B>(first: &Out<A>, second: &Out<B>, names: &str) -> Result<()> {
    if first.0.addr() == second.0.addr() {
        refuse!(RBM_ERROR_INVALID_ARGUMENT, "{names} are the same pointer");
    }
    Ok(())
}

/// Runs the body of an exported function that makes a handle.
pub fn hand_over<T>(
    slot: Option<Out<Box_<T>>>,
    name: &str,
    make: impl FnOnce() -> Result<T>,
) -> rbm_status {
    guard(|| {
        required(slot, name)?.write(Box::new(make()?).into());
        Ok(())
    })
}

/// A static C string for one of the library's few fixed words.
pub fn word(word: impl Display) -> *const c_char {
    struct Known(CString, OnceLock<Box<Known>>);
    // A list that only grows needs no lock, which a fork could leave held.
    static FIRST: OnceLock<Box<Known>> = OnceLock::new();

    let (wanted, mut slot) = (CString::new(word.to_string()).unwrap_or_default(), &FIRST);
    loop {
        let Known(known, next) =
            &**slot.get_or_init(|| Known(wanted.clone(), OnceLock::new()).into());
        if *known == wanted {
            return known.as_ptr();
        }
        slot = next;
    }
}

/// A struct of the caller's that starts with its size. It may be shorter or longer than our `T`.
pub struct Growing<T> {
    start: NonNull<T>,
    shared: usize,
}

impl<T> Growing<T> {
    /// `start` is NULL or leads to as many bytes as the `size` there says.
    pub unsafe fn new(start: *const T, name: &str) -> Result<Self> {
        let start = required(NonNull::new(start.cast_mut()), name)?;
        // SAFETY: every version of the struct starts with its size.
        let size = unsafe { start.cast::<usize>().read() };
        let is_plausible = (size_of::<usize>() + 1..=MAX_STRUCT_SIZE).contains(&size);
        if !is_plausible || !size.is_multiple_of(align_of::<T>()) {
            refuse!(RBM_ERROR_INVALID_ARGUMENT, "{name}->size is {size}; set it to sizeof *{name}");
        }
        Ok(Self { start, shared: size.min(size_of::<T>()) })
    }

    /// Fills the fields that both sides know from `value`, whose own `size` is ignored.
    pub fn write(self, value: T) {
        let from = ptr::from_ref(&value).cast::<u8>();
        // SAFETY: both structs have `shared` bytes, and start with a size.
        unsafe {
            self.start.as_ptr().cast::<u8>().copy_from_nonoverlapping(from, self.shared);
            self.start.cast::<usize>().write(self.shared);
        }
    }

    /// The caller's fields, and those of `rest` that the caller does not know.
    pub fn read(self, mut rest: T) -> T {
        let to = ptr::from_mut(&mut rest).cast::<u8>();
        // SAFETY: both structs have `shared` bytes, and any bits are a value of their fields.
        unsafe { to.copy_from_nonoverlapping(self.start.as_ptr().cast(), self.shared) };
        rest
    }
}

/// Room of the caller's for bytes whose number it does not know.
pub struct Room {
    start: *mut u8,
    capacity: usize,
    length: Option<Out<usize>>,
}

impl Room {
    /// `start` is NULL or leads to `capacity` bytes that may be written.
    pub unsafe fn new(
        (start, name): (*mut c_char, &str),
        capacity: usize,
        length: Option<Out<usize>>,
    ) -> Result<Self> {
        if start.is_null() && (capacity > 0 || length.is_none()) {
            refuse!(RBM_ERROR_INVALID_ARGUMENT, "{name} is NULL");
        }
        if capacity as u128 > MAX_BYTES {
            refuse!(RBM_ERROR_TOO_LARGE, "capacity is {capacity}, more than memory holds");
        }
        Ok(Self { start: start.cast(), capacity, length })
    }

    pub fn write_text(self, text: &str) -> Result<()> {
        self.write(&[text.as_bytes(), b"\0"].concat(), text.len())
    }

    pub fn write_bytes(self, bytes: &[u8]) -> Result<()> {
        self.write(bytes, bytes.len())
    }

    fn write(self, bytes: &[u8], length: usize) -> Result<()> {
        let (capacity, needed) = (self.capacity, bytes.len());
        if !self.start.is_null() {
            if capacity < needed {
                refuse!(RBM_ERROR_SHAPE_MISMATCH, "capacity is {capacity}, and must be {needed}");
            }
            // SAFETY: there is room for `capacity` bytes.
            unsafe { self.start.copy_from_nonoverlapping(bytes.as_ptr(), needed) };
        }
        if let Some(slot) = self.length {
            slot.write(length);
        }
        Ok(())
    }
}
