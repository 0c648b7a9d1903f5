//! What one person has at one site.

use foldhash::fast::RandomState;
use std::collections::HashMap;

use noodles_vcf::variant::record::samples::series::value::genotype::Phasing;
use noodles_vcf::variant::record_buf::samples::sample::value::Genotype;
use rbm_core::{Result, ensure, error};

use crate::table::cell::shown;

/// An allele by its number, with 0 for the reference, unless it was not called.
type Allele = Option<u8>;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Call {
    /// [`UNCALLED`] stands for `.`, and for the second allele of a haploid call.
    alleles: [u8; 2],
    pub ploidy: Ploidy,
}

const UNCALLED: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ploidy {
    /// No allele was called, so the call says nothing of its form.
    Unknown,
    Haploid,
    Phased,
    Unphased,
}

impl Call {
    fn parse(text: &str) -> Result<Self> {
        let no_call = || error!(InvalidData, "{} is no genotype", shown(text));
        let genotype: Genotype = text.parse().map_err(|_| no_call())?;
        let found = genotype.as_ref();
        let count = found.len();
        ensure!(
            count <= 2,
            InvalidData,
            "{} has {count} alleles; only haploid and diploid calls are read",
            shown(text)
        );
        let mut alleles = [UNCALLED; 2];
        for (slot, number) in alleles.iter_mut().zip(found.iter().map(|it| it.position())) {
            if let Some(number) = number {
                *slot =
                    u8::try_from(number).ok().filter(|&it| it != UNCALLED).ok_or_else(no_call)?;
            }
        }
        let ploidy = match found.get(1).map(|second| second.phasing()) {
            _ if alleles == [UNCALLED; 2] => Ploidy::Unknown,
            None => Ploidy::Haploid,
            Some(Phasing::Phased) => Ploidy::Phased,
            Some(Phasing::Unphased) => Ploidy::Unphased,
        };
        Ok(Self { alleles, ploidy })
    }

    pub fn alleles(self) -> [Allele; 2] {
        self.alleles.map(|allele| (allele != UNCALLED).then_some(allele))
    }

    pub fn is_diploid(self) -> bool {
        matches!(self.ploidy, Ploidy::Phased | Ploidy::Unphased)
    }

    /// Whether its alleles differ, and nothing says which haplotype has which.
    pub fn lacks_phase(self) -> bool {
        self.ploidy == Ploidy::Unphased && self.alleles[0] != self.alleles[1]
    }
}

/// The calls that have been met, by their spelling. A file has few of those, and very many calls.
#[derive(Default)]
pub(super) struct Spellings(HashMap<Box<str>, Call, RandomState>);

impl Spellings {
    pub fn call(&mut self, text: &str) -> Result<Call> {
        if let Some(&call) = self.0.get(text) {
            return Ok(call);
        }
        let call = Call::parse(text)?;
        self.0.insert(text.into(), call);
        Ok(call)
    }
}
