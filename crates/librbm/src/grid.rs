//! The caller's matrices, once their descriptions have been checked.

use rbm_core::{filled, reserve};

use crate::arguments::{MAX_BYTES, required};
use crate::elements::{Element, Run};
use crate::failure::{Result, blame, refuse};
use crate::types::matrix::{rbm_buffer, rbm_matrix, rbm_type};

/// The values that are converted at a time on their way out.
const PIECE: usize = 64;

struct Grid {
    name: &'static str,
    origin: *mut u8,
    element: Element,
    shape: [usize; 2],
    strides: [isize; 2],
}

impl Grid {
    fn new(matrix: &rbm_matrix, name: &'static str) -> Result<Self> {
        let &rbm_matrix { data, r#type, rows, columns, row_stride, column_stride } = matrix;
        let is_empty = rows == 0 || columns == 0;
        if data.is_null() && !is_empty {
            refuse!(RBM_ERROR_INVALID_ARGUMENT, "{name}->data is NULL");
        }
        let Some(element) = Element::from_code(r#type) else {
            refuse!(RBM_ERROR_INVALID_ARGUMENT, "{name}->type is {}, not an rbm_type", r#type)
        };
        let mut span = 0u128;
        for (axis, length, stride) in
            [("row", rows, row_stride), ("column", columns, column_stride)]
        {
            if length > 1 && stride == 0 && !is_empty {
                refuse!(RBM_ERROR_INVALID_ARGUMENT, "{name}->{axis}_stride is 0");
            }
            span += length.saturating_sub(1) as u128 * stride.unsigned_abs() as u128;
        }
        if span > MAX_BYTES / element.bytes as u128 {
            refuse!(
                RBM_ERROR_TOO_LARGE,
                "{name} is {rows}×{columns} with strides of {row_stride} and {column_stride}, \
                 which is more than memory holds"
            );
        }
        let (shape, strides) = ([rows, columns], [row_stride, column_stride]);
        Ok(Self { name, origin: data.cast_mut().cast(), element, shape, strides })
    }

    fn with_shape(self, rows: usize, columns: usize) -> Result<Self> {
        let (name, [found_rows, found_columns]) = (self.name, self.shape);
        if self.shape != [rows, columns] {
            refuse!(
                RBM_ERROR_SHAPE_MISMATCH,
                "{name} is {found_rows}×{found_columns}, and must be {rows}×{columns}"
            );
        }
        Ok(self)
    }

    /// The same elements as one row.
    fn into_vector(mut self, length: usize) -> Result<Self> {
        let (name, [rows, columns]) = (self.name, self.shape);
        if self.shape == [length, 1] {
            self.shape.reverse();
            self.strides.reverse();
        } else if self.shape != [1, length] {
            refuse!(
                RBM_ERROR_SHAPE_MISMATCH,
                "{name} is {rows}×{columns}, and must be a vector of {length}"
            );
        }
        Ok(self)
    }

    fn row(&self, row: usize, length: usize) -> Run {
        assert!(row < self.shape[0] && length == self.shape[1]);
        Run { origin: self.origin, first: row as isize * self.strides[0], stride: self.strides[1] }
    }
}

/// A matrix to read. Only C can make an `rbm_matrix`, and it vouches for the memory described.
pub struct Source(Grid);

impl Source {
    pub fn new(matrix: Option<&rbm_matrix>, name: &'static str) -> Result<Self> {
        Grid::new(required(matrix, name)?, name).map(Self)
    }

    pub fn vector(
        matrix: Option<&rbm_matrix>,
        name: &'static str,
        length: usize,
    ) -> Result<Vec<f32>> {
        Self(Self::new(matrix, name)?.0.into_vector(length)?).values()
    }

    /// [`vector`](Self::vector), with nothing rounded.
    pub fn doubles(
        matrix: Option<&rbm_matrix>,
        name: &'static str,
        length: usize,
    ) -> Result<Vec<f64>> {
        let vector = Self(Self::new(matrix, name)?.0.into_vector(length)?);
        let mut values = filled(0.0, 1, length)?;
        vector.read_row(0, &mut values);
        Ok(values)
    }

    pub fn with_shape(self, [rows, columns]: [usize; 2]) -> Result<Self> {
        self.0.with_shape(rows, columns).map(Self)
    }

    pub fn shape(&self) -> [usize; 2] {
        self.0.shape
    }

    pub fn read_row(&self, row: usize, values: &mut [f64]) {
        // SAFETY: `row` checks that the run lies in the matrix.
        unsafe { (self.0.element.read)(self.0.row(row, values.len()), values) }
    }

    /// The values of one column.
    pub fn column(&self, column: usize) -> Result<Vec<f64>> {
        let Grid { name, origin, element, shape: [rows, columns], strides } = self.0;
        assert!(column < columns);
        let mut values = filled(0.0, rows, 1).map_err(blame(name))?;
        let run = Run { origin, first: column as isize * strides[1], stride: strides[0] };
        // SAFETY: the column lies in the matrix, and has an element for each row.
        unsafe { (element.read)(run, &mut values) };
        Ok(values)
    }

    /// All values as floats, row after row.
    pub fn values(&self) -> Result<Vec<f32>> {
        self.converted(|value| value as f32)
    }

    /// All values, row after row.
    pub fn converted<T>(&self, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let ([rows, columns], mut values) = (self.shape(), Vec::new());
        reserve(&mut values, rows, columns).map_err(blame(self.0.name))?;
        let mut line = filled(0.0, rows.min(1), columns).map_err(blame(self.0.name))?;
        for row in (0..rows).take_while(|_| columns > 0) {
            self.read_row(row, &mut line);
            values.extend(line.iter().map(|&value| convert(value)));
        }
        Ok(values)
    }
}

/// A matrix to write, whose shape and type suit the result.
pub struct Target(Grid);

impl Target {
    /// Room for a `rows`×`columns` result of real numbers.
    pub fn matrix(
        buffer: Option<&rbm_buffer>,
        name: &'static str,
        [rows, columns]: [usize; 2],
    ) -> Result<Self> {
        Self::holding(&[], buffer, name, [rows, columns])?.for_reals()
    }

    /// Room for `length` real numbers.
    pub fn vector(buffer: Option<&rbm_buffer>, name: &'static str, length: usize) -> Result<Self> {
        Self(Grid::new(&required(buffer, name)?.as_matrix(), name)?.into_vector(length)?)
            .for_reals()
    }

    /// Room for a result that has only these `values`, among which NaN stands for any real number.
    pub fn holding(
        values: &[f32],
        buffer: Option<&rbm_buffer>,
        name: &'static str,
        [rows, columns]: [usize; 2],
    ) -> Result<Self> {
        let grid =
            Grid::new(&required(buffer, name)?.as_matrix(), name)?.with_shape(rows, columns)?;
        match values.iter().find(|&&value| !(grid.element.holds)(value)) {
            None => Ok(Self(grid)),
            Some(value) if value.is_nan() => Self(grid).for_reals(),
            Some(value) => refuse!(
                RBM_ERROR_INVALID_ARGUMENT,
                "{name}->type cannot hold {value}, which a categorical column can be"
            ),
        }
    }

    /// Refuses floats for a result with one of these `numbers` that they would make infinite.
    pub fn check_range(&self, mut numbers: impl Iterator<Item = f64>) -> Result<()> {
        if matches!(self.0.element.code, rbm_type::RBM_F32)
            && let Some(number) = numbers.find(|&number| (number as f32).is_infinite())
        {
            let name = self.0.name;
            refuse!(RBM_ERROR_INVALID_ARGUMENT, "{name}->type cannot hold {number:e}; use RBM_F64");
        }
        Ok(())
    }

    fn for_reals(self) -> Result<Self> {
        if !self.0.element.is_real() {
            refuse!(
                RBM_ERROR_INVALID_ARGUMENT,
                "{}->type must be RBM_F32 or RBM_F64, since the result is not bits",
                self.0.name
            );
        }
        Ok(self)
    }

    pub fn write_row<T: Copy + Into<f64>>(&self, row: usize, values: &[T]) {
        let (mut run, mut wide) = (self.0.row(row, values.len()), [0.0; PIECE]);
        for piece in values.chunks(PIECE) {
            wide.iter_mut().zip(piece).for_each(|(wide, &value)| *wide = value.into());
            // SAFETY: `row` has checked that all pieces lie in the matrix.
            unsafe { (self.0.element.write)(run, &wide[..piece.len()]) };
            run.first = run.first.wrapping_add(run.stride.wrapping_mul(PIECE as isize));
        }
    }

    /// Writes all values, given row after row.
    pub fn write<T: Copy + Into<f64>>(&self, values: &[T]) {
        for (row, values) in values.chunks(self.0.shape[1].max(1)).enumerate() {
            self.write_row(row, values);
        }
    }
}
