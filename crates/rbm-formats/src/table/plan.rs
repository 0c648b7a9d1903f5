//! The role of each column: a unit, or a label of the rows. Nothing else decides that.

use std::collections::BTreeMap;

use rbm_core::Result;
use rbm_data::{ColumnType, Numbers, chooses_types, scale_of};

use super::cell::{Cell, INITIALS, Value, listed};
use super::faults::AUTO;
use super::levels::{self, Levels};
use super::pair::{self, Words};
use super::typing::{self, Reason};
use super::{Table, numbers};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Every known cell is a state.
    Unit,
    /// A unit with two values of its own.
    Pair,
    /// Categorical, real or binned.
    Typed(ColumnType),
    /// Nothing but `F` and `T`, and whether it has both.
    Initials(bool),
    /// No cell is known.
    Blank,
    Label,
    /// A label, by the choice of `types auto`.
    Unmodelled(Reason),
}

pub(super) struct Plan {
    /// The column of each unit.
    pub units: Vec<usize>,
    /// The words for off and on, by unit, where its column has its own.
    pub words: BTreeMap<usize, Words>,
    /// Those of each categorical column, by its place among the units.
    pub levels: BTreeMap<usize, Levels>,
    /// The real and the binned ones.
    pub numbers: Vec<Numbers>,
    pub labels: Vec<usize>,
    /// The table's width without its padding.
    pub width: usize,
    pub states: States,
    pub notes: Vec<String>,
}

impl Plan {
    /// Whether a unit's column is real or binned.
    pub fn has_numbers(&self, unit: usize) -> bool {
        self.numbers.binary_search_by_key(&unit, |it| it.column).is_ok()
    }

    pub fn of(table: &Table<'_>) -> Result<Self> {
        let Table { request, outline, .. } = table;
        let (mut roles, states) = roles(table)?;
        let are_truths = request.is_fixed
            || roles.contains(&Role::Initials(true))
            || !roles.iter().any(|role| matches!(role, Role::Unit | Role::Pair | Role::Typed(_)));
        let mut notes = Vec::from_iter(pair::extend(table, &mut roles));
        let is_unit = |role: &Role| match role {
            Role::Initials(_) => are_truths,
            role => matches!(role, Role::Unit | Role::Pair | Role::Typed(_)),
        };
        let known = roles.iter().filter(|role| is_unit(role)).count();
        let (width, blanks) = blanks_that_are_units(table, &roles, known);
        let (chosen, left): (Vec<_>, Vec<_>) = (request.units.iter().copied().zip(roles))
            .partition(|(column, role)| is_unit(role) || *role == Role::Blank && *column < blanks);
        table.refuse_doubtful(&chosen, &left, states)?;
        let one_letter =
            chosen.iter().filter(|it| it.1 == Role::Initials(false) && !request.is_fixed);
        let list = listed(one_letter.clone().map(|it| outline.call(it.0)), one_letter.count());
        let note = format!(
            "read as truth values, with only F or only T: {list}; name any label in 'labels'"
        );
        notes.extend((!list.is_empty()).then_some(note));
        let words = pair::words(table, &chosen, states, &mut notes)?;

        if chooses_types(table.options) {
            notes.extend(typing::note_on_units(table, &chosen));
        }
        let levels = levels::of(table, &chosen, &mut notes)?;
        let numbers = numbers::of(table, &chosen, &mut notes)?;
        let units: Vec<usize> = chosen.into_iter().map(|(column, _)| column).collect();
        let mut is_label = vec![true; outline.width];
        units.iter().chain(&request.weights).for_each(|&column| is_label[column] = false);
        let labels: Vec<usize> = (0..width).filter(|&column| is_label[column]).collect();
        if !chooses_types(table.options) {
            notes.extend(note_on_labels(table, &labels));
        } else {
            notes.extend(typing::note_on_labels(table, &left, width));
            let class = labels.last().filter(|&&at| !outline.is_feature(at));
            notes.extend(class.and_then(|&class| note_on_labels(table, &[class])));
        }
        Ok(Self { units, words, levels, numbers, labels, width, states, notes })
    }
}

/// Which cells are states of a unit.
#[derive(Clone, Copy)]
pub(super) struct States {
    pub scale: Option<f64>,
    allows_fractions: bool,
}

impl States {
    /// The state that a cell is: −1, or from 0 to 1.
    pub fn of(self, cell: Cell<'_>) -> Option<f64> {
        let is_state =
            |x: &f64| [0.0, 1.0, -1.0].contains(x) || self.allows_fractions && is_fraction(*x);
        match (cell.value, self.scale) {
            (Value::Number(x), Some(scale)) => (0.0..=scale).contains(&x).then(|| x / scale),
            (value, _) => value.number().filter(is_state),
        }
    }

    pub fn is_stray(self, cell: Cell<'_>) -> bool {
        cell.value != Value::Missing && self.of(cell).is_none()
    }
}

pub(super) fn is_fraction(number: f64) -> bool {
    0.0 < number && number < 1.0
}

/// The role of each column that may be a unit. More rows cannot mend a fault that this finds.
pub(super) fn roles(table: &Table<'_>) -> Result<(Vec<Role>, States)> {
    let Table { request, columns, options, .. } = table;
    // The earlier data says which columns have words of their own.
    let follows = request.is_fixed && options.earlier.units == Some(request.units.len());
    let is_pair = |&(unit, column): &(usize, &usize)| {
        request.pairs.contains(column)
            || follows && options.earlier.reading.own_words.contains_key(&unit)
    };
    let plain = request
        .units
        .iter()
        .enumerate()
        .filter(|it| !is_pair(it) && !request.types.contains_key(it.1));
    let mut cells = plain.flat_map(|(_, &column)| columns.distinct(column));
    let scale = scale_of(options, || cells.any(|cell| cell.value.number() > Some(1.0)));
    let states = States { scale, allows_fractions: options.binarize.is_some() };

    // `all` does not mean the columns that have no known cell.
    let lists = options.named_types()?;
    let named = |column: &usize| {
        let is_named = |wanted: &ColumnType| request.is_fixed || !lists.contains(&(*wanted, "all"));
        request
            .types
            .get(column)
            .filter(|it| is_named(it) || columns.known(*column).next().is_some())
    };
    let role = |it: (usize, &usize)| match (named(it.1), *it.1) {
        (Some(&wanted), _) => Ok(Some(Role::Typed(wanted))),
        _ if is_pair(&it) => Ok(Some(Role::Pair)),
        (_, column) => match role(table, column, states) {
            None if follows
                && options.keep_new_levels
                && !options.earlier.reading.kinds.is_empty() =>
            {
                Ok(Some(Role::Typed(ColumnType::Categorical)))
            }
            plain if !chooses_types(options) || plain == Some(Role::Blank) => Ok(plain),
            plain => typing::choose(table, column, plain).map(Some),
        },
    };
    let roles: Vec<Option<Role>> =
        request.units.iter().enumerate().map(role).collect::<Result<_>>()?;
    let mixed = request.units.iter().zip(&roles).filter(|it| it.1.is_none()).map(|it| *it.0);
    table.refuse_strays(mixed, states)?;
    let roles: Vec<Role> = roles.into_iter().flatten().collect();
    if roles.iter().all(|&role| role == Role::Label) {
        return Err(table.no_units(states));
    }
    Ok((roles, states))
}

/// `None` if the column has states and also other cells, so that a stray 2 never costs a unit.
fn role(table: &Table<'_>, column: usize, states: States) -> Option<Role> {
    let (known, is_fixed) = (table.columns.known(column), table.request.is_fixed);
    let Some(first) = known.clone().next() else { return Some(Role::Blank) };
    if !is_fixed && numbers_rows(table, column) {
        return Some(Role::Label);
    }
    if known.clone().all(|cell| matches!(cell.value, Value::Truth(INITIALS, _))) {
        return Some(Role::Initials(known.clone().any(|cell| cell.value != first.value)));
    }
    let has = |is_state: bool| known.clone().any(|cell| states.of(cell).is_some() == is_state);
    match (has(true), has(false)) {
        (true, false) => Some(Role::Unit),
        (false, _) if !is_fixed => Some(Role::Label),
        // Among columns that were asked for, only words can be a pair unasked.
        (false, _) if first.value.number().is_none() => Some(Role::Pair),
        _ => None,
    }
}

/// Whether a column counts from 0 or 1 for long enough to rule out a slip, or is the nameless first
/// one of R and pandas, whose cells differ.
pub(super) fn numbers_rows(table: &Table<'_>, column: usize) -> bool {
    let Table { columns, outline, .. } = table;
    let counts_from = |first: u32| {
        columns.cells(column).zip(first..).all(|(cell, at)| cell.value == Value::Number(at.into()))
    };
    let is_nameless = column == 0 && outline.starts_nameless();
    let is_no_bit = |cell: Cell<'_>| cell.value.number().is_none_or(|number| number > 1.0);
    let differs =
        || columns.known(column).count() == columns.rows() || columns.known(column).any(is_no_bit);
    columns.rows() > 3 && (counts_from(0) || counts_from(1)) || is_nameless && differs()
}

/// The table's width without its padding, and the column up to which blank ones are units. They are
/// if they were asked for, or if the model has more units than the `known` ones.
fn blanks_that_are_units(table: &Table<'_>, roles: &[Role], known: usize) -> (usize, usize) {
    let Table { request, outline, columns, options, .. } = table;
    let is_padding = |&column: &usize| {
        outline.name(column).is_empty() && columns.distinct(column).all(|it| it.text().is_empty())
    };
    let filled = outline.width - (0..outline.width).rev().take_while(is_padding).count();
    let blanks = request.units.iter().zip(roles).filter(|it| *it.1 == Role::Blank).map(|it| *it.0);
    let blanks = Vec::from_iter(blanks);
    let needed = options.earlier.units.map_or(0, |units| units.saturating_sub(known));
    let is_clear = needed > 0 && blanks.get(needed).is_none_or(|&next| next >= filled);
    let last = match request.is_fixed {
        true => blanks.iter().max(),
        false => blanks.get(needed.saturating_sub(1)).filter(|_| is_clear),
    };
    let end = last.map_or(0, |column| column + 1);
    (filled.max(end), end)
}

/// Names the labels that nobody asked for, and offers the other roles that they could have.
fn note_on_labels(table: &Table<'_>, labels: &[usize]) -> Option<String> {
    let Table { request, outline, columns, options, .. } = table;
    let is_unasked = |column: &usize| options.columns.is_none() && !request.labels.contains(column);
    let unasked: Vec<usize> = labels.iter().copied().filter(is_unasked).collect();
    let call = |&column: &usize| outline.short_name(column);
    let are_numbers = |&column: &usize| {
        let mut known = columns.known(column).peekable();
        known.peek().is_some()
            && known.all(|it| matches!(it.value, Value::Number(_)))
            && !numbers_rows(table, column)
    };
    let numbers = Vec::from_iter(unasked.iter().copied().filter(are_numbers));
    let mut offer = String::new();
    let could_be_typed =
        |at: &&usize| numbers.binary_search(at).is_ok() || levels::recur(table, **at);
    if options.earlier.units.is_none() {
        match unasked.iter().find(could_be_typed) {
            Some(column) if outline.is_feature(*column) => offer += AUTO,
            Some(_) => offer += "; to model it too, name it in 'categorical' or 'real'",
            None => {}
        }
    }
    let is_free = request.weights.is_none() && !request.is_fixed && outline.first_index.is_none();
    let is_weight = |cell: Cell<'_>| matches!(cell.value, Value::Number(0.0..));
    if let [column] = numbers[..]
        && is_free
        && columns.distinct(column).all(is_weight)
    {
        let column = call(&column);
        offer +=
            &format!("; if {column} says how much each row counts, name it in 'weight-column'");
    }
    let list = listed(unasked.iter().map(call), unasked.len());
    (!unasked.is_empty()).then(|| format!("left out, as labels of the rows: {list}{offer}"))
}
