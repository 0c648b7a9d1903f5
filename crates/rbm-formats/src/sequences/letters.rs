//! The alphabet that sequences are spelt in, and the code of each letter.

use rbm_core::{Result, error};
use rbm_data::{Alphabet, DataOptions, MISSING};

use super::Sequence;

/// The ways to spell a gap, which is a letter of every alphabet and no missing cell.
pub(super) const GAPS: &[u8] = b"-.~";
/// Sequences are nucleotides if this share of their letters are bases or N.
const BASES: f64 = 0.9;
/// Fewer letters than this may look like the wrong alphabet by chance.
const FEW: usize = 50;

/// The letter that a missing cell is written as.
pub(super) fn unknown(alphabet: Alphabet) -> u8 {
    if alphabet == Alphabet::Protein { b'X' } else { b'N' }
}

/// The letters that stand for one of several, or for a rare residue.
fn ambiguous(alphabet: Alphabet) -> &'static [u8] {
    if alphabet == Alphabet::Protein { b"BJOUXZ?" } else { b"BDHKMNRSVWXY?" }
}

/// The code of each byte that is a letter.
pub(super) fn codes_of(alphabet: Alphabet) -> [Option<u8>; 256] {
    let code =
        |letter: u8| alphabet.letters().bytes().position(|it| it == letter).map(|it| it as u8);
    std::array::from_fn(|byte| match (byte as u8).to_ascii_uppercase() {
        letter if GAPS.contains(&letter) => code(b'-'),
        letter if ambiguous(alphabet).contains(&letter) => Some(MISSING),
        b'T' | b'U' => code(b'T').or(code(b'U')),
        letter => code(letter),
    })
}

/// How often each byte occurs, with lower case counted as upper.
pub(super) struct Counts([usize; 256]);

impl Counts {
    pub fn of(letters: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0; 256];
        letters.for_each(|letter| counts[usize::from(letter.to_ascii_uppercase())] += 1);
        Self(counts)
    }

    fn sum(&self, letters: &[u8]) -> usize {
        letters.iter().map(|&letter| self.0[usize::from(letter)]).sum()
    }

    /// Says what became of the letters that the alphabet lacks.
    pub fn notes(&self, alphabet: Alphabet) -> impl Iterator<Item = String> {
        let found = ambiguous(alphabet).iter().filter(|&&letter| self.sum(&[letter]) > 0);
        let found =
            Vec::from_iter(found.map(|&it| format!("{} {}", self.sum(&[it]), char::from(it))));
        let missing = (!found.is_empty()).then(|| {
            format!("read as missing cells, for being ambiguous letters: {}", found.join(", "))
        });
        let respelt = match alphabet {
            Alphabet::Rna if self.sum(b"T") > 0 => Some("T was read as U".into()),
            Alphabet::Dna if self.sum(b"U") > 0 => Some("U was read as T".into()),
            _ => None,
        };
        missing.into_iter().chain(respelt)
    }
}

/// The alphabet of the options, of the earlier data or else of the letters, and any doubt about it.
pub(super) fn alphabet_of(
    sequences: &[Sequence],
    options: &DataOptions,
) -> Result<(Alphabet, Option<String>)> {
    let counts = Counts::of(sequences.iter().flat_map(|it| &it.letters).copied());
    let (bases, all) = (counts.sum(b"ACGTUN"), counts.sum(b"ABCDEFGHIJKLMNOPQRSTUVWYZ"));
    let likely = match bases as f64 >= BASES * all as f64 {
        true if counts.sum(b"U") > counts.sum(b"T") => Alphabet::Rna,
        true => Alphabet::Dna,
        false => Alphabet::Protein,
    };
    let could_be_other = match likely {
        Alphabet::Protein => counts.sum(b"EFIJLOPQZ") == 0,
        _ => all < FEW || counts.sum(b"TU") == 0,
    };
    match (options.alphabet, options.earlier.reading.alignment.as_ref().map(|it| it.alphabet)) {
        (Some(asked), Some(earlier)) if asked != earlier => {
            Err(error!(InvalidOption, "option 'alphabet' is {asked}, but the model's is {earlier}"))
        }
        (Some(asked), _) => Ok((asked, None)),
        (None, Some(earlier)) => {
            let differs = (earlier == Alphabet::Protein) != (likely == Alphabet::Protein);
            let note =
                format!("the letters look like {likely}, but were read as the model's {earlier}");
            Ok((earlier, (differs && !could_be_other).then_some(note)))
        }
        (None, None) => {
            let note = format!("the letters were taken for {likely}; 'alphabet' has other choices");
            Ok((likely, could_be_other.then_some(note)))
        }
    }
}
