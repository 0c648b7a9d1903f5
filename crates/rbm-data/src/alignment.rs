//! What the columns of aligned sequences have in common.

use std::sync::Arc;

rbm_options::choices! {
    /// The letters of aligned sequences. The gap, `-`, is a letter of each.
    pub enum Alphabet {
        /// The twenty amino acids.
        Protein = "protein",
        /// A, C, G and U.
        Rna = "rna",
        /// A, C, G and T.
        Dna = "dna",
    }
}

impl Alphabet {
    /// Its letters, in the order of their codes.
    pub fn letters(self) -> &'static str {
        match self {
            Self::Protein => "-ACDEFGHIKLMNPQRSTVWY",
            Self::Rna => "-ACGU",
            Self::Dna => "-ACGT",
        }
    }

    #[doc(hidden)]
    pub fn levels(self) -> Arc<[String]> {
        self.letters().chars().map(String::from).collect()
    }
}

/// Columns that are the sites of an alignment. The levels of each are the alphabet's letters.
#[derive(Clone, Debug, PartialEq)]
pub struct Alignment {
    /// The letters.
    pub alphabet: Alphabet,
    /// See [`Reading::residue`](crate::Reading::residue).
    pub residues: Vec<Option<u64>>,
}
