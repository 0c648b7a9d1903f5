//! Columns of typed cells, whatever file they came from and whatever they will be used for.
//!
//! A column of two spellings takes a bit a cell, one of up to four takes two, and any other eight
//! bytes. One that is meant to have levels takes one byte, up to 256 spellings.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rbm_core::{Result, error, filled};
use rbm_kernels::BitMatrix;

use super::cell::{Cell, Value, utf8};
use super::keys::{Key, Keys};

/// A cell as a reader has it.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Text(&'a [u8]),
    Number(f64),
}

/// From here on, where all would be NaN, a key is the place of a spelling.
const SPELLINGS: Key = 0xfff8 << 48;
const UNUSED: Key = Key::MAX;

pub(super) struct Columns {
    has_decimal_comma: bool,
    spellings: IndexMap<Box<str>, Value, RandomState>,
    /// The keys of the spellings of one byte, which most cells have.
    of_byte: [Key; 256],
    /// The distinct keys of each column that has few. A cell's code is its place among those.
    few: Vec<[Key; 4]>,
    /// The two bits of the codes. The second matrix ends with the last row that needs it.
    codes: [BitMatrix; 2],
    /// The key in every row, for each of the other columns.
    many: Vec<Keys>,
    /// The columns that were meant to have levels, and have outgrown a byte since this was emptied.
    pub outgrown: Vec<usize>,
}

impl Columns {
    pub fn new(
        width: usize,
        has_decimal_comma: bool,
        with_levels: impl Iterator<Item = usize>,
    ) -> Result<Self> {
        let mut many = filled(Keys::default(), width, 1)?;
        with_levels.for_each(|column| many[column] = Keys::in_bytes());
        Ok(Self {
            has_decimal_comma,
            spellings: IndexMap::default(),
            of_byte: [UNUSED; 256],
            few: filled([UNUSED; 4], width, 1)?,
            codes: [BitMatrix::zeros(0, width)?, BitMatrix::zeros(0, width)?],
            many,
            outgrown: Vec::new(),
        })
    }

    pub fn rows(&self) -> usize {
        self.codes[0].rows()
    }

    /// Adds a row. It has an entry for each column.
    pub fn push<'a>(&mut self, entries: impl Iterator<Item = Entry<'a>>) -> Result<()> {
        let row = self.rows();
        self.codes[0].add_rows(1)?;
        let (mut word, width) = (0, self.few.len());
        for (column, entry) in entries.enumerate() {
            let key = self.key(entry)?;
            // Which of two keys a cell has cannot be foreseen, so that must not be a branch.
            let [first, second, ..] = self.few[column];
            word |= u64::from(key == second) << (column % 64);
            if (key ^ first).min(key ^ second) != 0 {
                self.push_rare(row, column, key)?;
            }
            if column % 64 == 63 || column + 1 == width {
                self.codes[0].row_mut(row)[column / 64] |= std::mem::take(&mut word);
            }
        }
        Ok(())
    }

    #[inline]
    fn key(&mut self, entry: Entry<'_>) -> Result<Key> {
        match entry {
            Entry::Text(&[byte]) if self.of_byte[usize::from(byte)] != UNUSED => {
                Ok(self.of_byte[usize::from(byte)])
            }
            Entry::Text(text) => self.spelling(text),
            Entry::Number(number) if number.is_nan() => Ok(f64::NAN.abs().to_bits()),
            Entry::Number(number) => Ok(number.to_bits()),
        }
    }

    fn spelling(&mut self, bytes: &[u8]) -> Result<Key> {
        let text = utf8(bytes)?;
        if let Some(place) = self.spellings.get_index_of(text) {
            return Ok(SPELLINGS + place as Key);
        }
        let key = SPELLINGS + self.spellings.len() as Key;
        (self.spellings.try_reserve(1))
            .map_err(|_| error!(TooLarge, "the distinct cells do not fit in memory"))?;
        self.spellings.insert(text.into(), Value::of(bytes, self.has_decimal_comma));
        if let &[byte] = bytes {
            self.of_byte[usize::from(byte)] = key;
        }
        Ok(key)
    }

    #[inline(never)]
    fn push_rare(&mut self, row: usize, column: usize, key: Key) -> Result<()> {
        if self.many[column].is_empty() {
            if let Some(code) = self.few[column].iter().position(|&it| it == key || it == UNUSED) {
                self.few[column][code] = key;
                for (bits, _) in self.codes.iter_mut().zip([1, 2]).filter(|it| code & it.1 != 0) {
                    bits.add_rows(row + 1 - bits.rows())?;
                    bits.row_mut(row)[column / 64] |= 1 << (column % 64);
                }
                return Ok(());
            }
            let mut keys = std::mem::take(&mut self.many[column]);
            (0..row).try_for_each(|row| keys.push(self.key_at(row, column)))?;
            (self.many[column], self.few[column]) = (keys, [UNUSED; 4]);
        }
        let was_in_bytes = self.many[column].is_in_bytes();
        self.many[column].push(key)?;
        self.outgrown.extend((was_in_bytes && !self.many[column].is_in_bytes()).then_some(column));
        Ok(())
    }

    /// What gives the code of each cell in a row.
    #[inline]
    fn codes_in(&self, row: usize) -> impl Fn(usize) -> usize {
        let [low, high] =
            self.codes.each_ref().map(|bits| if row < bits.rows() { bits.row(row) } else { &[] });
        let bit =
            |words: &[u64], at: usize| words.get(at / 64).map_or(0, |word| word >> (at % 64) & 1);
        move |column| (bit(low, column) + 2 * bit(high, column)) as usize
    }

    fn key_at(&self, row: usize, column: usize) -> Key {
        let (many, place) = (&self.many[column], self.place(row, column));
        if many.is_empty() { self.few[column][place] } else { many.listed()[place] }
    }

    /// The place of a row's cell among its column's [`distinct`](Self::distinct) ones.
    #[inline]
    pub fn place(&self, row: usize, column: usize) -> usize {
        let many = &self.many[column];
        if many.is_empty() { self.codes_in(row)(column) } else { many.place(row) }
    }

    fn cell_of(&self, key: Key) -> Cell<'_> {
        match key.checked_sub(SPELLINGS).and_then(|at| self.spellings.get_index(at as usize)) {
            Some((text, &value)) => Cell { value, spelling: Some(text) },
            None => Cell { value: Value::of_number(f64::from_bits(key)), spelling: None },
        }
    }

    /// A column's cell in every row.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = Cell<'_>> {
        (0..self.rows()).map(move |row| self.cell_of(self.key_at(row, column)))
    }

    /// The same in the same order, but most often without their repeats.
    pub fn distinct(&self, column: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        let few = self.few[column].iter().take_while(|&&key| key != UNUSED);
        few.chain(self.many[column].listed()).map(|&key| self.cell_of(key))
    }

    /// Those of them that are not missing.
    pub fn known(&self, column: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.distinct(column).filter(|cell| cell.value != Value::Missing)
    }

    /// The `chosen` columns, in which a cell stands for `number(place among those, cell)`.
    pub fn numbers<F>(self, chosen: &[usize], number: F) -> Result<Numbers<'_, F>>
    where
        F: Fn(usize, Cell<'_>) -> f64,
    {
        let mut of_few = filled([0.0; 4], chosen.len(), 1)?;
        for (at, &column) in chosen.iter().enumerate() {
            of_few[at] = self.few[column].map(|key| number(at, self.cell_of(key)));
        }
        let of_many = (0..chosen.len()).filter(|&at| !self.many[chosen[at]].is_empty()).collect();
        Ok(Numbers {
            line: filled(0.0, chosen.len(), 1)?,
            columns: self,
            chosen,
            number,
            of_few,
            of_many,
        })
    }
}

/// Some columns, as numbers.
pub(super) struct Numbers<'a, F> {
    columns: Columns,
    chosen: &'a [usize],
    number: F,
    /// The number for each code of each column.
    of_few: Vec<[f64; 4]>,
    /// The places among the chosen of those that have no codes.
    of_many: Vec<usize>,
    line: Vec<f64>,
}

impl<F: Fn(usize, Cell<'_>) -> f64> Numbers<'_, F> {
    pub fn row(&mut self, row: usize) -> &[f64] {
        let Self { columns, chosen, number, of_few, of_many, line } = self;
        let code = columns.codes_in(row);
        for ((slot, &column), numbers) in line.iter_mut().zip(*chosen).zip(&*of_few) {
            *slot = numbers[code(column)];
        }
        for &at in &*of_many {
            line[at] = number(at, columns.cell_of(columns.key_at(row, chosen[at])));
        }
        line
    }

    /// Where the numbers are on, and where they are NaN, in the memory that their codes took. The
    /// second matrix may have no rows.
    pub fn into_bits(mut self, is_on: impl Fn(f64) -> bool) -> Result<[BitMatrix; 2]> {
        let rows = self.columns.rows();
        for row in 0..rows {
            let has_gap = self.row(row).iter().fold(false, |any, number| any | number.is_nan());
            let ([bits, gaps], line) = (&mut self.columns.codes, &self.line);
            bits.fill_row(row, |at| line.get(at).is_some_and(|&number| is_on(number)));
            if has_gap || gaps.rows() > 0 {
                gaps.add_rows(rows - gaps.rows())?;
                gaps.fill_row(row, |at| line.get(at).is_some_and(|number| number.is_nan()));
            }
        }
        self.columns.codes.iter_mut().for_each(|bits| bits.truncate_columns(self.chosen.len()));
        Ok(self.columns.codes)
    }
}
