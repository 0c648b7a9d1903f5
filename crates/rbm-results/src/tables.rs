//! Couplings and effects as tables of text, written a line at a time.

use std::io::Write;
use std::path::Path;

use rbm_core::Result;
use rbm_couplings::{Couplings, Effects};
use rbm_data::{Label, Reading};
use rbm_formats::{save_text, text_cell, write_text};

const MISSING: &str = "NA";

/// Writes CSV with a line for each pair, the highest score first: `first`, `second` (from 1) and `score`.
///
/// `coupling` follows if a pair is binary, and then the columns' names and residues, if they have any.
pub fn write_couplings(found: &Couplings, writer: impl Write) -> Result<()> {
    write_text(writer, |separator, writer| couplings(found, separator, writer))
}

/// [`write_couplings`] to a file, whole or not at all. Its name may end in `.tsv`, and in `.gz`.
pub fn save_couplings(found: &Couplings, path: impl AsRef<Path>) -> Result<()> {
    save_text(path.as_ref(), |separator, writer| couplings(found, separator, writer))
}

/// Writes CSV with a line for each change: `row`, `column` (from 1), `from`, `to` and `effect`.
///
/// The column's name and residue and the row's labels follow, if there are any.
pub fn write_effects(found: &Effects, writer: impl Write) -> Result<()> {
    write_text(writer, |separator, writer| effects(found, separator, writer))
}

/// [`write_effects`] to a file, as in [`save_couplings`].
pub fn save_effects(found: &Effects, path: impl AsRef<Path>) -> Result<()> {
    save_text(path.as_ref(), |separator, writer| effects(found, separator, writer))
}

fn couplings(found: &Couplings, gap: char, writer: &mut dyn Write) -> Result<()> {
    let has_spins = found.pairs.iter().any(|pair| pair.coupling.is_some());
    let facts = facts_of(&found.reading, found.columns);
    write!(writer, "first{gap}second{gap}score")?;
    if has_spins {
        write!(writer, "{gap}coupling")?;
    }
    facts.iter().try_for_each(|(name, _)| write!(writer, "{gap}first_{name}{gap}second_{name}"))?;
    writeln!(writer)?;
    for pair in &found.pairs {
        write!(writer, "{}{gap}{}{gap}{}", pair.first + 1, pair.second + 1, pair.score)?;
        match pair.coupling {
            Some(coupling) => write!(writer, "{gap}{coupling}")?,
            None if has_spins => write!(writer, "{gap}{MISSING}")?,
            None => {}
        }
        for (_, cells) in &facts {
            write!(writer, "{gap}{}{gap}{}", cells[pair.first], cells[pair.second])?;
        }
        writeln!(writer)?;
    }
    Ok(())
}

fn effects(found: &Effects, gap: char, writer: &mut dyn Write) -> Result<()> {
    let (data, reading) = (found.rows(), found.rows().reading());
    let words_of = |column| Vec::from_iter(reading.values(column).into_iter().map(text_cell));
    let words = Vec::from_iter((0..data.columns()).map(words_of));
    let facts = facts_of(reading, data.columns());
    let mut header = Vec::from(["row", "column", "from", "to", "effect"].map(String::from));
    header.extend(facts.iter().map(|(name, _)| name.replace("name", "column_name")));
    for (label, number) in data.labels().iter().zip(1..) {
        header.push(heading_of(label, number, &header));
    }
    writeln!(writer, "{}", header.join(&gap.to_string()))?;
    let (mut labelled, mut labels) = (None, String::new());
    for it in found.iter() {
        if labelled.replace(it.row) != Some(it.row) {
            let cells = data.labels().iter().map(|label| text_cell(&label.cells[it.row]));
            labels = cells.flat_map(|cell| [gap.to_string(), cell]).collect();
        }
        let (row, column, words) = (it.row + 1, it.column + 1, &words[it.column]);
        write!(
            writer,
            "{row}{gap}{column}{gap}{}{gap}{}{gap}{}",
            words[it.from], words[it.to], it.effect
        )?;
        facts.iter().try_for_each(|(_, cells)| write!(writer, "{gap}{}", cells[it.column]))?;
        writeln!(writer, "{labels}")?;
    }
    Ok(())
}

/// What is known of the columns besides their numbers: a word for each such fact, and its cells.
fn facts_of(reading: &Reading, columns: usize) -> Vec<(&'static str, Vec<String>)> {
    let names = Vec::from_iter(reading.column_names.iter().map(|name| text_cell(name)));
    let residue = |column| reading.residue(column).map_or(MISSING.into(), |it| it.to_string());
    let residues = reading.alignment.iter().flat_map(|_| (0..columns).map(residue)).collect();
    let facts = [("name", names), ("residue", residues)];
    facts.into_iter().filter(|(_, cells)| !cells.is_empty()).collect()
}

/// A label's own name, unless it has none or that is `taken`.
fn heading_of(label: &Label, number: usize, taken: &[String]) -> String {
    match text_cell(&label.name) {
        name if name.is_empty() || taken.contains(&name) => format!("label_{number}"),
        name => name,
    }
}
