//! From aligned sequences to a data set.

use std::sync::Arc;

use rbm_core::{Error, Result, ensure, error, filled};
use rbm_data::{Alignment, Alphabet, ColumnKind, DataOptions, Dataset, Layout, Reading};
use rbm_data::{
    check_columns, columns_in, from_codes, label, refuse_options, with_labels, with_notes,
};

use super::Sequence;
use super::letters::{Counts, GAPS, alphabet_of, codes_of};
use super::sites::Sites;
use crate::table::cell::counted;

/// The options that mean nothing where the format gives every column its role.
const REFUSED: [&str; 14] = [
    "array",
    "binned",
    "binarize",
    "comments",
    "flip",
    "header",
    "image-shape",
    "keep-blank-rows",
    "labels",
    "real",
    "scale",
    "transpose",
    "two-valued",
    "weight-column",
];

pub(super) fn of(
    sequences: Vec<Sequence>,
    reference: Option<&Sequence>,
    options: &DataOptions,
) -> Result<Dataset> {
    refuse_options(options, &REFUSED, "an alignment")?;
    ensure!(!sequences.is_empty(), InvalidData, "the alignment has no sequences");
    let (alphabet, doubt) = alphabet_of(&sequences, options)?;
    let sites = sites_of(&sequences, reference, options)?;
    let width = sites.width(&sequences)?;
    check_columns(width)?;
    let chosen = chosen_sites(width, options)?;
    let mut cells = chosen_letters(&sequences, &sites, &chosen, alphabet)?;
    let on_letters = Vec::from_iter(Counts::of(cells.iter().copied()).notes(alphabet));
    let on_range = range_note(&sequences[0]).filter(|_| options.earlier.units.is_none());
    let notes = doubt.into_iter().chain(sites.note(&sequences)).chain(on_letters).chain(on_range);
    let codes = codes_of(alphabet);
    cells.iter_mut().for_each(|cell| *cell = codes[usize::from(*cell)].unwrap_or_default());

    let (mut reading, columns) = (Reading::default(), chosen.len());
    reading.kinds = vec![ColumnKind::Categorical(alphabet.levels()); columns].into();
    let earlier = options.earlier.reading.alignment.clone();
    reading.alignment = earlier.filter(|it| it.residues.len() == columns).or_else(|| {
        let all = residues(&sequences[0], &sites);
        Some(Arc::new(Alignment { alphabet, residues: chosen.iter().map(|&at| all[at]).collect() }))
    });
    let is_plain = chosen.iter().copied().eq(0..width);
    reading.layout =
        (!is_plain).then(|| Arc::new(Layout { width, units: chosen, ..Layout::default() }));
    let names = label(0, "name".into(), sequences.into_iter().map(|it| it.name).collect());
    Ok(with_notes(with_labels(from_codes(cells, columns, reading)?, vec![names]), notes))
}

/// Where only that fits the earlier data, what look like insertions are sites.
fn sites_of(
    sequences: &[Sequence],
    reference: Option<&Sequence>,
    options: &DataOptions,
) -> Result<Sites> {
    let (own, earlier) = (Sites::of(sequences, reference)?, &options.earlier);
    let widths = [earlier.units, earlier.reading.layout.as_ref().map(|layout| layout.width)];
    let fits = |sites: &Sites| sites.width(sequences).is_ok_and(|it| widths.contains(&Some(it)));
    let is_better = earlier.units.is_some() && !fits(&own) && fits(&Sites::All);
    Ok(if is_better { Sites::All } else { own })
}

/// Those of so many sites that are the columns of the data.
fn chosen_sites(width: usize, options: &DataOptions) -> Result<Vec<usize>> {
    let layout = options.earlier.reading.layout.as_deref().filter(|layout| layout.width == width);
    match (options.columns.as_deref(), layout) {
        (Some(list), _) => columns_in("columns", list, &[], width),
        (None, Some(layout)) => Ok(layout.units.clone()),
        (None, None) => Ok((0..width).collect()),
    }
}

/// The letters at the `chosen` sites, row after row. No site may have a stray one.
fn chosen_letters(
    sequences: &[Sequence],
    sites: &Sites,
    chosen: &[usize],
    alphabet: Alphabet,
) -> Result<Vec<u8>> {
    check_columns(chosen.len())?;
    let (codes, mut cells, mut kept) =
        (codes_of(alphabet), filled(0, sequences.len(), chosen.len())?, Vec::new());
    for (place, (sequence, row)) in sequences.iter().zip(cells.chunks_mut(chosen.len())).enumerate()
    {
        kept.clear();
        for (at, &letter) in sequence.letters.iter().enumerate().filter(|it| sites.has(it.0, *it.1))
        {
            codes[usize::from(letter)].ok_or_else(|| stray(sequence, place, at, alphabet))?;
            kept.push(letter);
        }
        row.iter_mut().zip(chosen).for_each(|(cell, &site)| *cell = kept[site]);
    }
    Ok(cells)
}

fn stray(sequence: &Sequence, place: usize, at: usize, alphabet: Alphabet) -> Error {
    let letter =
        String::from_utf8_lossy(&sequence.letters[at..]).chars().next().unwrap_or_default();
    let advice = match letter {
        '*' => "; it may only end a sequence",
        _ if letter.is_ascii_alphabetic() => "; 'alphabet' chooses another",
        _ => "",
    };
    error!(
        InvalidData,
        "{}{}, position {}: {letter:?} is no letter of the {alphabet} alphabet{advice}",
        sequence.start(),
        sequence.call(place),
        at + 1
    )
}

/// The number of the residue at each site of a sequence. Insertions count, and gaps do not.
fn residues(sequence: &Sequence, sites: &Sites) -> Vec<Option<u64>> {
    let [first, last] = range_in(&sequence.name).unwrap_or([1, 1]);
    // A piece of the reverse strand is numbered downwards.
    let number =
        |count| if last < first { first.checked_sub(count) } else { first.checked_add(count) };
    let (mut count, mut residues) = (0, Vec::new());
    for (at, &letter) in sequence.letters.iter().enumerate() {
        let is_residue = !GAPS.contains(&letter);
        residues.extend(sites.has(at, letter).then(|| number(count).filter(|_| is_residue)));
        count += u64::from(is_residue);
    }
    residues
}

/// Where insertions were removed before the file was saved, they cannot be counted.
fn range_note(Sequence { name, letters, .. }: &Sequence) -> Option<String> {
    let [first, last] = range_in(name)?;
    let found = letters.iter().filter(|letter| !GAPS.contains(letter)).count();
    (first.abs_diff(last).checked_add(1) != Some(found as u64)).then(|| {
        format!(
            "residue numbers may be off: the first sequence is named {first}-{last}, but has {}",
            counted(found, "residue")
        )
    })
}

/// The numbers in a name such as `BLAT_ECOLX/24-286`.
fn range_in(name: &str) -> Option<[u64; 2]> {
    let (_, range) = name.split_whitespace().next()?.rsplit_once('/')?;
    let (first, last) = range.split_once('-')?;
    Some([first.parse().ok()?, last.parse().ok()?])
}
