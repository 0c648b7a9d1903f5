//! FASTA, and its forms with insertions: A2M and A3M.

use std::io::Write;

use needletail::parser::{FastaReader, FastxReader};
use rbm_core::{Result, error, reserve};
use rbm_data::{DataOptions, Dataset, MISSING, copy_codes, file_options};

use super::{Sequence, letters, rows};
use crate::input::Input;
use crate::table::cell::{Value, utf8};
use crate::text::Lines;

/// A table may start with `>` too, as in `>50K`, but no line of letters follows that.
pub(super) fn recognises(head: &str) -> bool {
    let lines = head.split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !is_comment(line.as_bytes()));
    if !lines.next().is_some_and(|line| line.starts_with('>')) {
        return false;
    }
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || b"-.*~?".contains(byte);
    let are_letters = |line: &str| {
        !line.contains([',', ';', '\t']) && 2 * line.bytes().filter(is_letter).count() > line.len()
    };
    let is_cells = |line: &str| line.split(' ').all(|word| Value::of_text(word) != Value::Word);
    lines.clone().find(|line| !line.starts_with('>')).is_some_and(are_letters)
        && !lines.all(is_cells)
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b';' | b'#', ..])
}

pub(super) fn read(input: Input, options: &DataOptions) -> Result<Dataset> {
    let (text, skipped) =
        plain_text(Lines::new(input, file_options(options).encoding.as_deref())?)?;
    let (mut reader, mut sequences) = (FastaReader::new(&text[..]), Vec::new());
    while let Some(record) = reader.next() {
        let record = record.map_err(|error| {
            let line = skipped + error.position.line;
            error!(InvalidData, "line {line}: the FASTA file is cut short or damaged")
        })?;
        let line = skipped + record.start_line_number();
        let name = utf8(record.id()).map_err(|error| error.at(format_args!("line {line}")))?;
        let mut sequence = Sequence::new(name.trim_start_matches('>').trim(), line);
        sequence.extend(record.raw_seq())?;
        // It marks the end of a protein.
        sequence.letters.pop_if(|letter| *letter == b'*');
        reserve(&mut sequences, 1, 1)?;
        sequences.push(sequence);
    }
    drop(reader);
    drop(text);
    rows::of(sequences, None, options)
}

/// The text from its first name on, with plain line ends and with comments emptied, and the number
/// of lines above that.
fn plain_text(mut lines: Lines) -> Result<(Vec<u8>, u64)> {
    let (mut text, mut line, mut skipped) = (Vec::new(), Vec::new(), 0);
    while lines.read(&mut line)? {
        let kept = if is_comment(&line) { &[] } else { line.trim_ascii() };
        if text.is_empty() && kept.is_empty() {
            skipped += 1;
        } else {
            reserve(&mut text, kept.len() + 2, 1)?;
            text.extend(kept);
            text.push(b'\n');
        }
    }
    // With a line after it, a last name alone is a sequence that is too short, like any other.
    text.push(b'\n');
    Ok((text, skipped))
}

/// Writes each row on one line, under its first label or else its number.
pub(crate) fn write(data: &Dataset, writer: &mut dyn Write) -> Result<()> {
    let alignment = data.reading().alignment.as_deref().ok_or_else(|| {
        error!(
            InvalidOption,
            "FASTA holds aligned sequences, and these rows are none; end the name in .csv"
        )
    })?;
    let (known, unknown) = (alignment.alphabet.letters(), letters::unknown(alignment.alphabet));
    let mut line = vec![0; data.columns()];
    for row in 0..data.rows() {
        match data.labels().first() {
            Some(names) => writeln!(writer, ">{}", names.cells[row].replace(['\n', '\r'], " "))?,
            None => writeln!(writer, ">sequence_{}", row + 1)?,
        }
        copy_codes(data, row, &mut line);
        for code in &mut line {
            *code = if *code == MISSING { unknown } else { known.as_bytes()[usize::from(*code)] };
        }
        writer.write_all(&line)?;
        writeln!(writer)?;
    }
    Ok(())
}
