//! Which letters of aligned sequences are sites, and which are insertions between those.

use rbm_core::{Result, ensure, error};

use super::Sequence;
use crate::table::cell::counted;

pub(super) enum Sites {
    All,
    /// Those in these columns of the file.
    Columns(Vec<bool>),
    /// All but lower case and `.`, wherever those stand, as in A3M.
    ByCase,
}

impl Sites {
    /// What the sequences show, or else a `reference` line that has a gap above each insertion.
    pub fn of(sequences: &[Sequence], reference: Option<&Sequence>) -> Result<Self> {
        if let Some(line @ Sequence { letters: marks, .. }) = reference {
            let (wanted, found) = (Self::All.width(sequences)?, marks.len());
            ensure!(
                wanted == found,
                InvalidData,
                "{}#=GC RF marks {found} columns, but the sequences have {wanted}",
                line.start()
            );
            return Ok(Self::Columns(marks.iter().map(|mark| !b".-_~".contains(mark)).collect()));
        }
        let has = |is_wanted: fn(&u8) -> bool| {
            sequences.iter().any(|it| it.letters.iter().any(is_wanted))
        };
        if !has(u8::is_ascii_uppercase) || !has(is_inserted) {
            return Ok(Self::All);
        }
        let has_lower_case = has(u8::is_ascii_lowercase);
        let fit_by_case = || Self::ByCase.width(sequences).is_ok();
        let Ok(width) = Self::All.width(sequences) else {
            // Where neither fits, the error is to blame the sequence that is really the odd one.
            let is_better = Self::ByCase.odd_ones(sequences) < Self::All.odd_ones(sequences);
            return Ok(if is_better { Self::ByCase } else { Self::All });
        };
        Ok(match columns_of_sites(sequences, width) {
            Some(columns) if has_lower_case || fit_by_case() => Self::Columns(columns),
            None if fit_by_case() => Self::ByCase,
            _ => Self::All,
        })
    }

    /// Whether the `letter` at this place of a sequence is a site.
    #[inline]
    pub fn has(&self, at: usize, letter: u8) -> bool {
        match self {
            Self::All => true,
            Self::Columns(columns) => columns[at],
            Self::ByCase => !is_inserted(&letter),
        }
    }

    fn count(&self, Sequence { letters, .. }: &Sequence) -> usize {
        letters.iter().enumerate().filter(|&(at, &letter)| self.has(at, letter)).count()
    }

    /// How many sequences have another number of sites than the first.
    fn odd_ones(&self, sequences: &[Sequence]) -> usize {
        let wanted = self.count(&sequences[0]);
        sequences.iter().filter(|it| self.count(it) != wanted).count()
    }

    /// The number of sites, which every sequence must have.
    pub fn width(&self, sequences: &[Sequence]) -> Result<usize> {
        let wanted = self.count(&sequences[0]);
        let Some(odd) = sequences.iter().position(|it| self.count(it) != wanted) else {
            return Ok(wanted);
        };
        let (sequence, found) = (&sequences[odd], self.count(&sequences[odd]));
        Err(error!(
            InvalidData,
            "{}{} has {found} sites, but {} has {wanted}; the sequences must be aligned",
            sequence.start(),
            sequence.call(odd),
            sequences[0].call(0)
        ))
    }

    /// What was left out or ignored, if anything was.
    pub fn note(&self, sequences: &[Sequence]) -> Option<String> {
        let letters = || sequences.iter().flat_map(|it| &it.letters);
        let left_out = |count: usize, noun: &str| {
            (count > 0).then(|| format!("left out, as insertions: {}", counted(count, noun)))
        };
        match self {
            Self::Columns(columns) => left_out(columns.iter().filter(|it| !**it).count(), "column"),
            Self::ByCase => left_out(
                letters().filter(|it| it.is_ascii_lowercase()).count(),
                "lower-case letter",
            ),
            Self::All => (letters().any(u8::is_ascii_lowercase)
                && letters().any(u8::is_ascii_uppercase))
            .then(|| {
                "lower-case letters were read as sites, since they do not stand as insertions do"
                    .into()
            }),
        }
    }
}

fn is_inserted(letter: &u8) -> bool {
    letter.is_ascii_lowercase() || *letter == b'.'
}

/// The columns that have no lower case and are not all `.`, unless a column has both cases.
fn columns_of_sites(sequences: &[Sequence], width: usize) -> Option<Vec<bool>> {
    let mut seen = vec![[false; 3]; width];
    for sequence in sequences {
        for ([lower, upper, filled], letter) in seen.iter_mut().zip(&sequence.letters) {
            *lower |= letter.is_ascii_lowercase();
            *upper |= letter.is_ascii_uppercase();
            *filled |= *letter != b'.';
        }
    }
    seen.into_iter()
        .map(|[lower, upper, filled]| (!(lower && upper)).then_some(filled && !lower))
        .collect()
}
