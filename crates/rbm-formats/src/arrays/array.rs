//! An array of numbers in memory, whichever file it came from.

use rbm_core::{Result, ensure, error, filled, reserve};

use super::values::Values;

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
    /// How much each index of the first axis counts, if the file says.
    pub row_weights: Option<Vec<f64>>,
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

/// Refuses a shape that is out of all proportion to what its file stores, which vouches for
/// `vouched` cells. Sparse and unwritten cells take no room there, but they do here.
pub(super) fn check_claim(shape: &[usize], vouched: usize) -> Result<()> {
    const FREE_CELLS: usize = 1 << 27;
    // A row takes a word at least, and so does a column.
    let (rows, rest) = shape.split_first().unwrap_or((&1, &[]));
    let claimed = cells_in(rest)?.max(64).saturating_mul(*rows.max(&64));
    ensure!(
        claimed <= vouched.saturating_add(FREE_CELLS),
        InvalidData,
        "the shape {shape:?} is out of all proportion to the few values that the file stores; if \
         that shape is right, save it without its empty rows and columns"
    );
    Ok(())
}

/// A count or a place, which files store as any type of number.
pub(super) fn index_of(value: f64) -> Result<usize> {
    ensure!(
        value as usize as f64 == value,
        InvalidData,
        "the file is damaged: {value} is no index"
    );
    Ok(value as usize)
}

impl Array {
    fn new(shape: Vec<usize>, is_bytes: bool, store: Store) -> Self {
        Self { shape, is_bytes, names: Vec::new(), row_weights: None, store }
    }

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
        Ok(Self::new(shape, is_bytes, Store::Dense { values, strides }))
    }

    /// A matrix with zero in all but `count` cells, whose rows, columns and values these are.
    pub fn sparse(
        shape: [usize; 2],
        count: usize,
        stored: impl Iterator<Item = Result<(usize, usize, f64)>>,
    ) -> Result<Self> {
        const CELLS_FOR_EACH_STORED: usize = 1 << 20;
        check_claim(&shape, count.saturating_mul(CELLS_FOR_EACH_STORED))?;
        let mut cells = Vec::new();
        reserve(&mut cells, count, 1)?;
        for cell in stored {
            let (row, column, value) = cell?;
            ensure!(
                row < shape[0] && column < shape[1],
                InvalidData,
                "the sparse matrix has a cell outside its shape {shape:?}"
            );
            cells.push((row, column, value));
        }
        cells.sort_unstable_by_key(|cell| cell.0);
        Ok(Self::new(shape.into(), false, Store::Sparse(cells)))
    }

    /// A sparse matrix whose lines, rows or columns as `order` says, begin at `starts` of the rest.
    pub fn compressed(
        shape: [usize; 2],
        order: Order,
        [starts, places, values]: [&Values; 3],
    ) -> Result<Self> {
        let lines = shape[usize::from(order == Order::Columns)];
        let is_sound = starts.len().checked_sub(1) == Some(lines)
            && starts.get(0) == 0.0
            && starts.iter().is_sorted()
            && starts.get(lines) <= places.len().min(values.len()) as f64;
        ensure!(is_sound, InvalidData, "the sparse matrix is damaged");
        let start = |line| starts.get(line) as usize;
        let cells = (0..lines).flat_map(|line| {
            (start(line)..start(line + 1)).map(move |at| {
                Ok(match (order, index_of(places.get(at))?) {
                    (Order::Rows, place) => (line, place, values.get(at)),
                    (Order::Columns, place) => (place, line, values.get(at)),
                })
            })
        });
        Self::sparse(shape, start(lines), cells)
    }

    /// The same array with its last axis first.
    pub fn transposed(mut self) -> Self {
        self.shape.rotate_right(1);
        match &mut self.store {
            Store::Dense { strides, .. } => strides.rotate_right(1),
            Store::Sparse(cells) => {
                cells.iter_mut().for_each(|cell| (cell.0, cell.1) = (cell.1, cell.0));
                cells.sort_unstable_by_key(|cell| cell.0);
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
        if self.shape.contains(&0) {
            return Ok(());
        }
        let mut row = filled(0.0, self.shape.iter().skip(1).product(), 1)?;
        match &self.store {
            Store::Dense { values, strides } => {
                let mut offsets = filled(0, row.len(), 1)?;
                let mut inner = 1;
                for (&length, &stride) in self.shape.iter().zip(strides).skip(1).rev() {
                    (inner..inner * length)
                        .for_each(|at| offsets[at] = offsets[at - inner] + stride);
                    inner *= length;
                }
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
    pub fn flat(&self) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        reserve(&mut values, cells_in(&self.shape)?, 1)?;
        self.for_each_row(|_, row| {
            values.extend(row);
            Ok(())
        })?;
        Ok(values)
    }
}
