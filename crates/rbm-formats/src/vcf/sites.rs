//! The lines of a VCF file: its people, and their calls at each site.

use noodles_vcf::Record;
use rbm_core::{Result, ensure, error, reserve};

use super::calls::{Call, Spellings};
use crate::table::cell::{counted, shown, utf8};
use crate::text::Lines;

/// The columns from CHROM to FORMAT, which stand before those of the people.
const FIXED_COLUMNS: usize = 9;

pub(super) struct File {
    pub people: Vec<String>,
    pub sites: Vec<Site>,
}

pub(super) struct Site {
    /// `CHROM:POS:REF:ALT`, so that a site with other alleles is never taken for this one.
    pub name: String,
    pub id: String,
    pub line: u64,
    /// The reference, and then the alternatives.
    pub alleles: Vec<String>,
    /// One for each person.
    pub calls: Vec<Call>,
    pub has_failed_filter: bool,
    /// Whether phases hold only within sets of sites.
    pub has_phase_sets: bool,
}

impl File {
    pub fn read(mut lines: Lines) -> Result<Self> {
        let (mut people, mut sites) = (Vec::new(), Vec::new());
        let (mut line, mut spellings) = (Vec::new(), Spellings::default());
        while lines.read(&mut line)? {
            let at = |error: rbm_core::Error| error.at(format_args!("line {}", lines.number));
            match line.trim_ascii() {
                [] | [b'#', b'#', ..] => {}
                header @ [b'#', ..] => {
                    let named = people_in(header).map_err(at)?;
                    let are_alike = people.is_empty() || people == named;
                    ensure!(
                        are_alike,
                        InvalidData,
                        "line {}: a second header names other people",
                        lines.number
                    );
                    people = named;
                }
                text => {
                    reserve(&mut sites, 1, 1)?;
                    sites.push(
                        Site::parse(text, lines.number, &people, &mut spellings).map_err(at)?,
                    );
                }
            }
        }
        ensure!(!sites.is_empty(), InvalidData, "the VCF file has no sites");
        Ok(Self { people, sites })
    }
}

fn people_in(header: &[u8]) -> Result<Vec<String>> {
    let names = Vec::from_iter(utf8(header)?.split('\t'));
    ensure!(
        names.len() > FIXED_COLUMNS && names[FIXED_COLUMNS - 1] == "FORMAT",
        InvalidData,
        "the VCF header names no people; they follow the column FORMAT, with tabs between"
    );
    Ok(names[FIXED_COLUMNS..].iter().map(|&name| name.into()).collect())
}

impl Site {
    fn parse(text: &[u8], line: u64, people: &[String], spellings: &mut Spellings) -> Result<Self> {
        ensure!(
            !people.is_empty(),
            InvalidData,
            "a site stands above the VCF header, which starts with #CHROM"
        );
        let (wanted, found) =
            (FIXED_COLUMNS + people.len(), memchr::memchr_iter(b'\t', text).count() + 1);
        ensure!(
            wanted == found,
            InvalidData,
            "expected {wanted} fields as in the header, found {found}"
        );
        let damaged = |cause| error!(InvalidData, "the site cannot be read: {cause}");
        let record = Record::try_from(text).map_err(damaged)?;
        let position = record.variant_start().transpose().map_err(damaged)?.map_or(0, usize::from);
        let (others, samples) = (record.alternate_bases(), record.samples());
        let others = others.as_ref().split_terminator(',');
        let alleles =
            Vec::from_iter([record.reference_bases()].into_iter().chain(others).map(String::from));
        let field = samples.keys().iter().position(|key| key == "GT");
        let field = field
            .ok_or_else(|| error!(InvalidData, "the site has no genotypes: its FORMAT lacks GT"))?;

        let mut calls = Vec::new();
        reserve(&mut calls, people.len(), 1)?;
        for (sample, person) in samples.iter().zip(people) {
            let text =
                sample.as_ref().split(':').nth(field).filter(|it| !it.is_empty()).unwrap_or(".");
            let call = spellings.call(text).and_then(|call| {
                let fits =
                    call.alleles().into_iter().flatten().all(|it| usize::from(it) < alleles.len());
                ensure!(
                    fits,
                    InvalidData,
                    "{} does not fit a site of {}",
                    shown(text),
                    counted(alleles.len(), "allele")
                );
                Ok(call)
            });
            calls.push(call.map_err(|error| error.at(format_args!("person {}", shown(person))))?);
        }
        ensure!(calls.len() == people.len(), InvalidData, "the site has no genotypes");
        let others = if alleles.len() > 1 { alleles[1..].join("/") } else { ".".into() };
        Ok(Self {
            name: format!(
                "{}:{position}:{}:{others}",
                record.reference_sequence_name(),
                alleles[0]
            ),
            id: record.ids().as_ref().into(),
            line,
            alleles,
            calls,
            has_failed_filter: !["", ".", "PASS"].contains(&record.filters().as_ref()),
            has_phase_sets: samples.keys().iter().any(|key| key == "PS"),
        })
    }
}
