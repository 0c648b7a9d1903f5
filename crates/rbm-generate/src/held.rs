//! Columns that are held at given values. The other columns and the hidden layer are a smaller RBM.

use rbm_core::{Result, ensure, error, filled};
use rbm_data::{
    ColumnKind, Dataset, MISSING, Reading, code_of, column_in_words, columns_in, decoded,
    from_states, with_numbers, without_numbers,
};
use rbm_kernels::{Key, States};
use rbm_model::{Marginal, Model, rbm_of};
use rbm_options::Value;

/// The farthest from the data that a real column can be held, in its standard deviations.
const FARTHEST: f64 = 1e4;

pub(crate) struct Held<'a> {
    model: &'a Model,
    /// The value of each visible unit, which is NaN if it is free.
    values: Vec<f32>,
    /// The number at which each real or binned column is held, as it was given.
    numbers: Vec<Option<f64>>,
    free: Vec<usize>,
}

impl<'a> Held<'a> {
    /// Those that the option `hold` names.
    pub fn new(model: &'a Model, list: &str) -> Result<Self> {
        let (reading, columns) = (&model.provenance().reading, model.columns());
        let (mut cells, mut numbers) = (vec![f32::NAN; columns], vec![None; columns]);
        for item in outside_quotes(list, ',').into_iter().filter(|item| !item.trim().is_empty()) {
            let (named, word) = columns_and_word(item, reading, columns)?;
            for column in named {
                let place = column_in_words(reading, column);
                ensure!(cells[column].is_nan(), InvalidOption, "option 'hold' has {place} twice");
                (cells[column], numbers[column]) =
                    cell_of(reading, column, &word).map_err(|why| {
                        error!(InvalidOption, "option 'hold': {place} takes {why}, not {word:?}")
                    })?;
            }
        }
        let values = rbm_of(model).visible.encode(&cells);
        let free = Vec::from_iter((0..values.len()).filter(|&unit| values[unit].is_nan()));
        ensure!(!free.is_empty(), InvalidOption, "option 'hold' leaves no column to draw");
        Ok(Self { model, values, numbers, free })
    }

    fn is_empty(&self) -> bool {
        self.free.len() == self.values.len()
    }

    /// The model of the free columns, given the held ones.
    pub fn smaller_model(&self) -> Result<Model> {
        if self.is_empty() {
            return Ok(self.model.clone());
        }
        Marginal::new(&rbm_of(self.model), rbm_kernels::Layer::Visible)?
            .given(&self.values)?
            .0
            .model()
    }

    /// The states of the free columns, from those of all.
    pub fn narrowed(&self, whole: States) -> Result<States> {
        if self.is_empty() {
            return Ok(whole);
        }
        let units = rbm_of(self.model).visible.missing_in(&self.values);
        let mut free = States::zeros(whole.rows(), &units)?;
        for row in 0..whole.rows() {
            free.set_row(row, &Vec::from_iter(self.free.iter().map(|&unit| whole.get(row, unit))));
        }
        Ok(free)
    }

    /// A value for every visible unit, from one for each free unit.
    pub fn widened(&self, free: impl Fn(usize) -> f32) -> Vec<f32> {
        let mut values = self.values.clone();
        self.free.iter().enumerate().for_each(|(at, &unit)| values[unit] = free(at));
        values
    }

    /// Whole rows, from states of the free columns. `key` draws within bins.
    pub fn rows(&self, free: States, key: Key) -> Result<Dataset> {
        let reading = &self.model.provenance().reading;
        if self.is_empty() {
            return from_states(free, reading, key);
        }
        let mut whole = States::zeros(free.rows(), &rbm_of(self.model).visible)?;
        (0..free.rows()).for_each(|row| whole.set_row(row, &self.widened(|at| free.get(row, at))));
        let (rest, mut numbers) = without_numbers(&from_states(whole, reading, key)?)?;
        for own in &mut numbers {
            if let Some(number) = self.numbers[own.column] {
                own.cells = filled(number, free.rows(), 1)?;
            }
        }
        with_numbers(rest, &numbers)
    }
}

/// The parts of `text` between each `separator` that is not in double quotes.
fn outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = move |letter: char| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    };
    text.split(is_separator).collect()
}

fn unquoted(text: &str) -> String {
    let inner = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| text.trim().into(), |inner| inner.replace("\"\"", "\""))
}

/// Reads NAME=VALUE. The value may have a further `=`, as in `income=<=50K`.
fn columns_and_word(item: &str, reading: &Reading, columns: usize) -> Result<(Vec<usize>, String)> {
    let name = outside_quotes(item, '=')[0];
    let named = columns_in("hold", &unquoted(name), &reading.column_names, columns);
    match item.get(name.len() + 1..).filter(|_| !unquoted(name).is_empty()) {
        Some(word) => Ok((named?, unquoted(word))),
        None => Err(error!(InvalidOption, "option 'hold' takes NAME=VALUE, not {:?}", item.trim())),
    }
}

/// What a model sees of `word` in this column, and the number if the column has those. The error says
/// what the column takes.
fn cell_of(reading: &Reading, column: usize, word: &str) -> Result<(f32, Option<f64>), String> {
    let number = word.parse::<f64>().ok().filter(|number| number.is_finite());
    let words = reading.values(column);
    let alike = || match Vec::from_iter(
        (0..words.len()).filter(|&it| words[it].eq_ignore_ascii_case(word)),
    )[..]
    {
        [only] => Some(only),
        _ => None,
    };
    let code = Some(code_of(word, &words)).filter(|&code| code != MISSING).map(usize::from);
    let (code, listed) = (code.or_else(alike), || format!("one of {words:?}"));
    match reading.kinds.get(column).unwrap_or(&ColumnKind::Binary) {
        ColumnKind::Binary => {
            // Every binary column comes back as 0 and 1 in an array, unless those are its own words.
            let bit = || {
                bool::parse(word)
                    .ok()
                    .filter(|_| !words.iter().any(|it| ["0", "1"].contains(it)) || words[1] == "1")
            };
            let white = number.filter(|&number| reading.scale == Some(number)).map(|_| true);
            let bit = code.or_else(|| bit().or(white).map(usize::from)).ok_or_else(listed)?;
            Ok((decoded(reading, bit as f64) as f32, None))
        }
        ColumnKind::Categorical(_) => Ok((code.ok_or_else(listed)? as f32, None)),
        ColumnKind::Real(scaling) => {
            let value = number.map(|it| scaling.standardised(it)).filter(|it| it.abs() <= FARTHEST);
            let why = || format!("a number within {FARTHEST} standard deviations of the data");
            Ok((value.ok_or_else(why)? as f32, number))
        }
        ColumnKind::Binned(bins) => Ok((bins.code(number.ok_or("a number")?) as f32, number)),
    }
}
