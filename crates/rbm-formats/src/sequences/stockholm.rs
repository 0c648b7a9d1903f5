//! Stockholm, as from Pfam, Rfam and HMMER: blocks in which each line is a name and a piece of its
//! sequence.

use std::collections::HashMap;

use rbm_core::{Result, ensure, reserve};
use rbm_data::{DataOptions, Dataset, file_options, with_notes};

use super::{Sequence, rows};
use crate::input::Input;
use crate::table::cell::utf8;
use crate::text::Lines;

pub(super) fn read(input: Input, options: &DataOptions) -> Result<Dataset> {
    let mut lines = Lines::new(input, file_options(options).encoding.as_deref())?;
    let (mut sequences, mut places) = (Vec::<Sequence>::new(), HashMap::<String, usize>::new());
    let (mut reference, mut line, mut is_ended) = (None::<Sequence>, Vec::new(), false);
    while !is_ended && lines.read(&mut line)? {
        let number = lines.number;
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match Vec::from_iter(words.take(4))[..] {
            [] => {}
            [b"//"] => is_ended = true,
            [b"#=GC", b"RF", marks] => {
                reference.get_or_insert_with(|| Sequence::new("RF", number)).extend(marks)?;
            }
            [[b'#', ..], ..] => {}
            [name, ref letters @ ..] => {
                ensure!(
                    letters.len() == 1,
                    InvalidData,
                    "line {number}: expected a name and its letters"
                );
                let name = utf8(name).map_err(|error| error.at(format_args!("line {number}")))?;
                let place = *places.entry(name.into()).or_insert(sequences.len());
                if place == sequences.len() {
                    reserve(&mut sequences, 1, 1)?;
                    sequences.push(Sequence::new(name, number));
                }
                sequences[place].extend(letters[0])?;
            }
        }
    }
    let (end, mut has_more) = (lines.number, false);
    while !has_more && lines.read(&mut line)? {
        has_more = !line.trim_ascii().is_empty();
    }
    let note = match (is_ended, has_more) {
        (false, _) => Some("the alignment does not end in //, so the file may be cut short".into()),
        (_, true) => Some(format!("only the file's first alignment was read, up to line {end}")),
        _ => None,
    };
    Ok(with_notes(rows::of(sequences, reference.as_ref(), options)?, note))
}
