//! What a row of a VCF file's data is, and so what its calls become.

use rbm_core::{Result, ensure};
use rbm_data::{ColumnKind, EarlierReading, MAX_LEVELS};

use super::calls::{Call, Ploidy};
use super::sites::Site;
use crate::table::cell::counted;

/// The copies of the alternative allele, at a site that has no more than one.
const COPIES: [&str; 3] = ["0", "1", "2"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A row for each of a person's haplotypes, and an allele in each cell.
    Haplotypes,
    /// A row for each person, and in each cell both alleles without their order.
    Genotypes,
}

/// Every call, with the number of its line.
fn calls<'a>(sites: &'a [&Site]) -> impl Iterator<Item = (u64, Call)> + 'a {
    sites.iter().flat_map(|site| site.calls.iter().map(|&call| (site.line, call)))
}

impl Form {
    /// That of the earlier data, or else haplotypes if the calls tell them apart.
    pub fn of(sites: &[&Site], earlier: &EarlierReading) -> Self {
        let has = |is_wanted: fn(Call) -> bool| calls(sites).any(|(_, call)| is_wanted(call));
        let is_genotype = |level: &String| COPIES.contains(&level.as_str()) || level.contains('/');
        let are_genotypes = match earlier.units {
            Some(_) => earlier.reading.levels(0).is_some_and(|it| it.iter().all(is_genotype)),
            None if has(|call| call.ploidy == Ploidy::Phased) => has(Call::lacks_phase),
            None => has(Call::is_diploid),
        };
        if are_genotypes { Self::Genotypes } else { Self::Haplotypes }
    }

    /// The site's alleles decide it, and not those that happen to be called.
    pub fn kind(self, Site { alleles, line, .. }: &Site) -> Result<ColumnKind> {
        let count = alleles.len();
        let levels = if self == Self::Genotypes { count * (count + 1) / 2 } else { count };
        ensure!(
            levels <= MAX_LEVELS,
            TooLarge,
            "line {line}: {count} alleles make {levels} levels, past the limit of {MAX_LEVELS}; leave \
             the site out"
        );
        let pairs = (0..count).flat_map(|high| (0..=high).map(move |low| format!("{low}/{high}")));
        Ok(match (self, count) {
            (Self::Haplotypes, ..=2) => ColumnKind::Binary,
            (Self::Haplotypes, _) => ColumnKind::Categorical(alleles[..].into()),
            (Self::Genotypes, ..=2) => ColumnKind::Categorical(COPIES.map(String::from).into()),
            (Self::Genotypes, _) => ColumnKind::Categorical(pairs.collect()),
        })
    }

    /// The person of each row, and which of that person's haplotypes it is.
    pub fn rows(self, sites: &[&Site], people: usize) -> Vec<(usize, usize)> {
        let has_diploids = calls(sites).any(|(_, call)| call.is_diploid());
        let copies = |person: usize| {
            let own = || sites.iter().map(|site| site.calls[person]);
            let is_uncalled = own().all(|call| call.ploidy == Ploidy::Unknown);
            let is_diploid = if is_uncalled { has_diploids } else { own().any(Call::is_diploid) };
            1 + usize::from(self == Self::Haplotypes && is_diploid)
        };
        (0..people).flat_map(|person| (0..copies(person)).map(move |copy| (person, copy))).collect()
    }

    /// The code of a call in the row of that `copy`, unless the cell is missing.
    pub fn code(self, call: Call, copy: usize) -> Option<u8> {
        let alleles @ [first, second] = call.alleles();
        if self == Self::Haplotypes {
            return alleles[copy].filter(|_| !call.lacks_phase());
        }
        let second = if call.ploidy == Ploidy::Haploid { first? } else { second? };
        let [low, high] = [second.min(first?), second.max(first?)].map(usize::from);
        // This is VCF's own order of genotypes, which for two alleles counts the copies.
        u8::try_from(high * (high + 1) / 2 + low).ok()
    }

    /// What the sites and calls were taken for, wherever that is not plain.
    pub fn notes(self, sites: &[&Site]) -> impl Iterator<Item = String> {
        let tally = |noun: &str, lines: &mut dyn Iterator<Item = u64>| {
            let first = lines.next()?;
            Some(format!("{}, from line {first} on", counted(1 + lines.count(), noun)))
        };
        let of_calls = |noun, is_wanted: fn(Call) -> bool| {
            tally(noun, &mut calls(sites).filter(|it| is_wanted(it.1)).map(|it| it.0))
        };
        let of_sites = |is_wanted: fn(&Site) -> bool| {
            tally("site", &mut sites.iter().filter(|it| is_wanted(it)).map(|it| it.line))
        };
        let has = |is_wanted: fn(Call) -> bool| calls(sites).any(|(_, call)| is_wanted(call));
        let unphased = of_calls("unphased call", Call::lacks_phase);
        let haploid = of_calls("haploid call", |call| call.ploidy == Ploidy::Haploid);
        let is_half = |call: Call| call.is_diploid() && call.alleles().contains(&None);
        let notes = match self {
            Self::Haplotypes => [
                unphased
                    .map(|it| format!("read as missing, since the model is of haplotypes: {it}")),
                (haploid.filter(|_| has(Call::is_diploid)))
                    .map(|it| format!("read as a person's first haplotype alone: {it}")),
                of_sites(|site| site.has_phase_sets).map(|it| {
                    format!("read as phased throughout, though phase sets (PS) are given: {it}")
                }),
            ],
            Self::Genotypes => [
                (unphased.filter(|_| has(|call| call.ploidy == Ploidy::Phased))).map(|it| {
                    format!(
                        "each person is one row of genotypes, since phases are not all known: {it}"
                    )
                }),
                haploid.map(|it| format!("read as two copies of the allele: {it}")),
                of_calls("call", is_half)
                    .map(|it| format!("read as missing, for lack of one allele: {it}")),
            ],
        };
        let filtered = of_sites(|site| site.has_failed_filter)
            .map(|it| format!("kept, though FILTER is not PASS: {it}"));
        notes.into_iter().chain([filtered]).flatten()
    }
}
