//! Matrices

use std::ffi::c_void;

use crate::aliases::TypeCode;

/// The type of a matrix's elements. They need no alignment.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum rbm_type {
    /// float
    RBM_F32 = 1,
    /// double
    RBM_F64 = 2,
    /// uint8_t, and bool
    RBM_U8 = 3,
    /// uint16_t
    RBM_U16 = 4,
    /// uint32_t
    RBM_U32 = 5,
    /// uint64_t
    RBM_U64 = 6,
    /// int8_t
    RBM_I8 = 7,
    /// int16_t
    RBM_I16 = 8,
    /// int32_t
    RBM_I32 = 9,
    /// int64_t
    RBM_I64 = 10,
    /// Packed bits: element k is bit k % 8, from the lowest, of byte k / 8.
    RBM_BIT = 11,
}

/// Numbers of the caller's, for the library to read.
///
/// Element (r, c) is data[r * row_stride + c * column_stride]. Strides count elements and may be
/// negative, but are not 0 along an axis of more than one element. With no elements, data
/// may be NULL.
///
///     row-major:     {data, type, rows, columns, columns, 1}
///     column-major:  {data, type, rows, columns, 1, rows}
#[repr(C)]
pub struct rbm_matrix {
    pub data: *const c_void,
    pub r#type: TypeCode,
    pub rows: usize,
    pub columns: usize,
    pub row_stride: isize,
    pub column_stride: isize,
}

/// Room of the caller's for a result, described like an rbm_matrix.
///
/// It must have exactly the result's shape. Bits go into any type, and levels into any that holds
/// them all. Other results, real and binned cells among them, need RBM_F32 or RBM_F64.
#[repr(C)]
pub struct rbm_buffer {
    pub data: *mut c_void,
    pub r#type: TypeCode,
    pub rows: usize,
    pub columns: usize,
    pub row_stride: isize,
    pub column_stride: isize,
}

impl rbm_buffer {
    pub(crate) fn as_matrix(&self) -> rbm_matrix {
        let &Self { data, r#type, rows, columns, row_stride, column_stride } = self;
        rbm_matrix { data, r#type, rows, columns, row_stride, column_stride }
    }
}
