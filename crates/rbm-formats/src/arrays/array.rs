//! An array of numbers in memory, whichever file it came from.

use rbm_core::{Result, ensure, error, reserve};

/// Values in the order that they were stored: a byte each, for as long as they fit one.
pub(crate) enum Values {
    /// Whole numbers, with the least for NaN.
    Small(Vec<i8>),
    Any(Vec<f64>),
}

impl Values {
    pub const fn new() -> Self {
        Self::Small(Vec::new())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Small(values) => values.len(),
            Self::Any(values) => values.len(),
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> f64 {
        match self {
            Self::Small(values) if values[at] == i8::MIN => f64::NAN,
            Self::Small(values) => values[at].into(),
            Self::Any(values) => values[at],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = f64> {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn extend(&mut self, more: &[f64]) -> Result<()> {
        let fits = |value: &f64| value.is_nan() || f64::from((*value as i8).max(-127)) == *value;
        match self {
            Self::Small(values) if more.iter().all(fits) => {
                reserve(values, more.len(), 1)?;
                values.extend(more.iter().map(|&x| if x.is_nan() { i8::MIN } else { x as i8 }));
            }
            Self::Small(_) => {
                let mut values = Vec::new();
                reserve(&mut values, self.len() + more.len(), 1)?;
                values.extend(self.iter().chain(more.iter().copied()));
                *self = Self::Any(values);
            }
            Self::Any(values) => {
                reserve(values, more.len(), 1)?;
                values.extend(more);
            }
        }
        Ok(())
    }
}

enum Store {
    Dense {
        values: Values,
        strides: Vec<usize>,
    },
    /// The row, column and value of each cell that is not zero, in order.
    Sparse(Vec<(usize, usize, f64)>),
}

pub(crate) struct Array {
    pub shape: Vec<usize>,
    /// Whether it was stored as unsigned bytes, as grey levels are.
    pub is_bytes: bool,
    /// The names of a table's columns, if its file has them.
    pub names: Vec<String>,
    store: Store,
}

/// Which axis runs fastest in storage.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// The last, as in C.
    Rows,
    /// The first, as in MATLAB.
    Columns,
}

/// The number of cells of an array, which a damaged header can put past any limit.
pub(crate) fn cells_in(shape: &[usize]) -> Result<usize> {
    (shape.iter().try_fold(1_usize, |count, &length| count.checked_mul(length.max(1))))
        .map(|count| if shape.contains(&0) { 0 } else { count })
        .ok_or_else(|| error!(TooLarge, "no array can have the shape {shape:?}"))
}

impl Array {
    pub fn dense(shape: Vec<usize>, order: Order, values: Values, is_bytes: bool) -> Result<Self> {
        let found = values.len();
        ensure!(
            cells_in(&shape)? == found,
            InvalidData,
            "the file is truncated or damaged: {found} values do not make the shape {shape:?}"
        );
        let stride = |axis: usize| match order {
            Order::Rows => shape[axis + 1..].iter().product(),
            Order::Columns => shape[..axis].iter().product(),
        };
        let strides = (0..shape.len()).map(stride).collect();
        Ok(Self { shape, is_bytes, names: Vec::new(), store: Store::Dense { values, strides } })
    }

    /// A matrix of these rows, columns and values, with zero elsewhere.
    pub fn sparse(shape: [usize; 2], mut cells: Vec<(usize, usize, f64)>) -> Result<Self> {
        let is_inside = cells.iter().all(|cell| cell.0 < shape[0] && cell.1 < shape[1]);
        ensure!(is_inside, InvalidData, "the sparse matrix has a cell outside its shape {shape:?}");
        // Its rows will take a bit for each cell, however few the file holds.
        reserve(&mut Vec::<u64>::new(), shape[0], shape[1].div_ceil(64))?;
        cells.sort_by_key(|cell| cell.0);
        Ok(Self {
            shape: shape.into(),
            is_bytes: false,
            names: Vec::new(),
            store: Store::Sparse(cells),
        })
    }

    /// A sparse matrix whose lines, rows or columns as `order` says, begin at `starts` of the rest.
    pub fn compressed(
        shape: [usize; 2],
        order: Order,
        [starts, places, values]: [&Values; 3],
    ) -> Result<Self> {
        let starts: Vec<usize> = starts.iter().map(|start| start as usize).collect();
        let end = starts.last().copied().unwrap_or(0);
        let is_sound = starts.is_sorted() && end <= places.len().min(values.len());
        ensure!(is_sound, InvalidData, "the sparse matrix is damaged");
        let cells = starts.array_windows().enumerate().flat_map(|(line, &[start, end])| {
            (start..end).map(move |at| match (order, places.get(at) as usize) {
                (Order::Rows, place) => (line, place, values.get(at)),
                (Order::Columns, place) => (place, line, values.get(at)),
            })
        });
        Self::sparse(shape, cells.collect())
    }

    /// The same array with its last axis first.
    pub fn transposed(mut self) -> Self {
        self.shape.rotate_right(1);
        match &mut self.store {
            Store::Dense { strides, .. } => strides.rotate_right(1),
            Store::Sparse(cells) => {
                cells.iter_mut().for_each(|cell| (cell.0, cell.1) = (cell.1, cell.0));
                cells.sort_by_key(|cell| cell.0);
            }
        }
        self
    }

    /// Calls `visit` with each index of the first axis and its values, the last axis fastest.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(usize, &Vec<f64>) -> Result<()>,
    ) -> Result<()> {
        let rows = self.shape.first().copied().unwrap_or(1);
        let mut row = rbm_core::filled(0.0, self.shape.iter().skip(1).product(), 1)?;
        match &self.store {
            Store::Dense { values, strides } => {
                let axes = self.shape.iter().zip(strides).skip(1);
                let offsets = axes.fold(vec![0], |outer, (&length, &stride)| {
                    outer.iter().flat_map(|at| (0..length).map(move |i| at + i * stride)).collect()
                });
                (0..rows).try_for_each(|number| {
                    let start = number * strides.first().unwrap_or(&0);
                    row.iter_mut().zip(&offsets).for_each(|(x, at)| *x = values.get(start + at));
                    visit(number, &row)
                })
            }
            Store::Sparse(cells) => {
                let mut cells = cells.iter().peekable();
                (0..rows).try_for_each(|number| {
                    row.fill(0.0);
                    while let Some((_, column, value)) = cells.next_if(|cell| cell.0 == number) {
                        row[*column] += value;
                    }
                    visit(number, &row)
                })
            }
        }
    }

    /// All values, the last axis fastest.
    pub fn flat(&self) -> Result<Values> {
        let mut values = Values::new();
        self.for_each_row(|_, row| values.extend(row))?;
        Ok(values)
    }
}
