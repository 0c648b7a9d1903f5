//! Runs of elements of each `rbm_type`, read and written as f64.

use crate::aliases::TypeCode;
use crate::types::matrix::rbm_type::{self, *};

/// Where some elements lie: `first`, `first + stride` and so on, counted from `origin`.
#[derive(Clone, Copy)]
pub struct Run {
    pub origin: *mut u8,
    pub first: isize,
    pub stride: isize,
}

impl Run {
    fn places(self) -> impl Iterator<Item = isize> {
        (0..).map(move |index: isize| self.first.wrapping_add(index.wrapping_mul(self.stride)))
    }
}

/// What is particular to one element type. Reading and writing need a run as long as their slice.
#[derive(Clone, Copy)]
pub struct Element {
    pub code: rbm_type,
    pub bytes: usize,
    /// Whether it can be this value.
    pub holds: fn(f32) -> bool,
    pub read: unsafe fn(Run, &mut [f64]),
    pub write: unsafe fn(Run, &[f64]),
}

macro_rules! number {
    ($code:ident, $type:ty) => {
        Element {
            code: $code,
            bytes: size_of::<$type>(),
            holds: |value| value as $type as f32 == value,
            read: |run, values| {
                let origin = run.origin.cast::<$type>();
                for (value, place) in values.iter_mut().zip(run.places()) {
                    // SAFETY: the run has an element for each value.
                    *value = unsafe { origin.offset(place).read_unaligned() } as f64;
                }
            },
            write: |run, values| {
                let origin = run.origin.cast::<$type>();
                for (&value, place) in values.iter().zip(run.places()) {
                    // SAFETY: the run has an element for each value.
                    unsafe { origin.offset(place).write_unaligned(value as $type) };
                }
            },
        }
    };
}

const BIT: Element = Element {
    code: RBM_BIT,
    bytes: 1,
    holds: |value| value == 0.0 || value == 1.0,
    read: |run, values| {
        for (value, place) in values.iter_mut().zip(run.places()) {
            // SAFETY: the run has a bit for each value.
            let byte = unsafe { run.origin.offset(place >> 3).read() };
            *value = f64::from(byte >> (place & 7) & 1);
        }
    },
    write: |run, values| {
        for (&value, place) in values.iter().zip(run.places()) {
            let (mask, bit) = (1 << (place & 7), u8::from(value != 0.0) << (place & 7));
            // SAFETY: the run has a bit for each value.
            unsafe {
                let byte = run.origin.offset(place >> 3);
                byte.write(byte.read() & !mask | bit);
            }
        }
    },
};

const ELEMENTS: [Element; 11] = [
    number!(RBM_F32, f32),
    number!(RBM_F64, f64),
    number!(RBM_U8, u8),
    number!(RBM_U16, u16),
    number!(RBM_U32, u32),
    number!(RBM_U64, u64),
    number!(RBM_I8, i8),
    number!(RBM_I16, i16),
    number!(RBM_I32, i32),
    number!(RBM_I64, i64),
    BIT,
];

impl Element {
    pub fn from_code(code: TypeCode) -> Option<Self> {
        ELEMENTS.into_iter().find(|element| element.code as TypeCode == code)
    }

    /// The first of a few usual types that holds all these `values`.
    pub fn narrowest(values: &[f32]) -> rbm_type {
        let holds = |it: &Self| values.iter().all(|&value| (it.holds)(value));
        let usual = [RBM_BIT, RBM_U8, RBM_I32].map(|code| Self::from_code(code as TypeCode));
        usual.into_iter().flatten().find(holds).map_or(RBM_F32, |it| it.code)
    }

    pub fn is_real(self) -> bool {
        matches!(self.code, RBM_F32 | RBM_F64)
    }
}
