//! Finding columns by name or by number.

use std::collections::HashMap;
use std::sync::Arc;

use rbm_core::{Result, ensure, error};

use crate::{Dataset, Reading, kinds_of, select_columns};

/// The columns, of `width`, that the `list` of this `option` names, each once and in its order.
pub fn columns_in(option: &str, list: &str, names: &[String], width: usize) -> Result<Vec<usize>> {
    let find = |word: &str| {
        let exact = names.iter().position(|name| name == word);
        exact.or_else(|| names.iter().position(|name| name.to_lowercase() == word.to_lowercase()))
    };
    // One name may hold commas.
    let words = if find(list).is_some() { vec![list] } else { list.split(',').collect() };
    let (mut columns, mut is_listed) = (Vec::new(), vec![false; width]);
    for word in words.into_iter().map(str::trim).filter(|word| !word.is_empty()) {
        let numbered = range(word, width);
        let is_inside =
            |&(first, last): &(usize, usize)| 1 <= first && first <= last && last <= width;
        let found = (numbered.filter(is_inside))
            .or_else(|| find(word).map(|at| (at + 1, at + 1)))
            .or((word == "all").then_some((1, width)));
        ensure!(
            found.is_some() || numbered.is_none(),
            InvalidOption,
            "option '{option}': {word} is not among the columns 1-{width}"
        );
        let (first, last) = found.ok_or_else(|| {
            let hint = match rbm_options::nearest(word, names.iter().map(String::as_str)) {
                Some(name) => format!("the nearest is {name:?}"),
                None => "they have no names, so give numbers".into(),
            };
            error!(InvalidOption, "option '{option}': no column is named {word:?}; {hint}")
        })?;
        columns
            .extend((first - 1..last).filter(|&at| !std::mem::replace(&mut is_listed[at], true)));
    }
    Ok(columns)
}

/// `7`, `3-9` or `3-`.
fn range(word: &str, width: usize) -> Option<(usize, usize)> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let last = if last.is_empty() { Some(width) } else { last.trim().parse().ok() };
    first.trim().parse().ok().zip(last)
}

/// The place in `header` of each of `names`. Equal names keep their order, and a name that is not
/// there as it is spelt may be there in another case.
pub fn places_of(names: &[String], header: &[String]) -> Result<Vec<usize>> {
    let (mut places, mut is_taken) = (vec![None; names.len()], vec![false; header.len()]);
    for spelt in [str::to_owned, str::to_lowercase] {
        let mut free = HashMap::<String, Vec<usize>>::new();
        for (column, name) in header.iter().enumerate().rev().filter(|it| !is_taken[it.0]) {
            free.entry(spelt(name)).or_default().push(column);
        }
        for (place, name) in places.iter_mut().zip(names).filter(|it| it.0.is_none()) {
            *place = free.get_mut(&spelt(name)).and_then(Vec::pop);
            place.iter().for_each(|&column| is_taken[column] = true);
        }
    }
    let absent = |name: &String| {
        error!(
            ShapeMismatch,
            "the model's column {name:?} is not in the header; use the names of the training \
             data, or set 'columns' to match them by position"
        )
    };
    places.into_iter().zip(names).map(|(place, name)| place.ok_or_else(|| absent(name))).collect()
}

/// The same rows with their columns in the order of `names`, if there are names on both sides.
pub fn in_order_of(data: Dataset, names: &[String]) -> Result<Dataset> {
    let own = &data.reading().column_names;
    if names.is_empty() || own.is_empty() || own == names {
        return Ok(data);
    }
    let places = places_of(names, own)?;
    let words = |(unit, place)| Some((unit, data.reading().own_words.get(place)?.clone()));
    let own_words = places.iter().enumerate().filter_map(words).collect();
    let column_names = names.to_vec();
    let mut reading = Reading { column_names, own_words, layout: None, ..data.reading().clone() };
    reading.kinds = kinds_of(places.iter().filter_map(|&place| reading.kinds.get(place).cloned()));
    if let Some(alignment) = &mut reading.alignment {
        let residues = places.iter().map(|&place| alignment.residues[place]).collect();
        Arc::make_mut(alignment).residues = residues;
    }
    select_columns(&data, &places, reading)
}
