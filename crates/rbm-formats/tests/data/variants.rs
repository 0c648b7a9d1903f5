//! VCF: haplotypes where the calls are phased, and genotypes elsewhere.

use rbm_data::Dataset;

use crate::arrays::saved;
use crate::{as_csv, assert_fails, assert_notes, gzip, options, read, read_like, read_with, words};

const HEADER: &str =
    "##fileformat=VCFv4.2\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT ann bob\n";
const SITES: [&str; 2] = ["1 10 rs1 A G . PASS . GT", "1 20 rs2 C A,T 9 . DP=3 GT:DP"];
const PHASED: [&str; 2] = ["0|1 1|1", "2|0:7 .|1"];

/// A site of two alleles and one of three, with these calls.
fn vcf([first, second]: [&str; 2]) -> String {
    format!("{HEADER}{} {first}\n{} {second}\n", SITES[0], SITES[1]).replace(' ', "\t")
}

fn of(calls: [&str; 2]) -> Dataset {
    read(vcf(calls)).unwrap()
}

#[test]
fn phased_calls_are_two_rows_a_person() {
    let text = vcf(PHASED);
    let (start, end) = text.as_bytes().split_at(40);
    let in_blocks = [gzip(start), gzip(end), gzip(b"")].concat();
    for bytes in [
        text.clone().into(),
        text.replace('\n', "\r\n\n").into(),
        format!("\u{feff}{text}").into(),
        in_blocks,
    ] {
        let data = read(bytes).unwrap();
        assert_eq!(
            as_csv(&data),
            "person,1:10:A:G,1:20:C:A/T\nann,0,T\nann,1,C\nbob,1,NA\nbob,1,A\n"
        );
        assert_eq!(data.reading().levels(0), None);
        assert_eq!(data.reading().levels(1).unwrap(), ["C", "A", "T"]);
        assert_notes(&data, &[]);
    }
    assert_eq!(words(&of(["0|1 1/1", "./. ."])), ["0 _", "1 _", "1 _", "1 _"]);
    let flipped = read_with(text, &options("columns=rs1 flip=on")).unwrap();
    assert_eq!((flipped.ones(), as_csv(&flipped).lines().nth(1)), (1, Some("ann,0")));
}

#[test]
fn other_calls_are_genotypes_whose_levels_the_alleles_fix() {
    let data = of(["0/0 1/0", "2/1 ./."]);
    assert_eq!(words(&data), ["0 1/2", "1 _"]);
    assert_eq!(data.reading().levels(0).unwrap(), ["0", "1", "2"]);
    assert_eq!(data.reading().levels(1).unwrap(), ["0/0", "0/1", "1/1", "0/2", "1/2", "2/2"]);
    assert_notes(&data, &[]);
}

#[test]
fn whatever_is_assumed_of_a_call_is_a_note() {
    for (calls, rows, notes) in [
        (
            ["0|1 1|1", "0/2 1|0"],
            &["1 0/2", "2 0/1"][..],
            &["not all known: 1 unphased call, from line 4"][..],
        ),
        (
            ["0/1 1", "0/. 2"],
            &["1 _", "2 2/2"],
            &["two copies of the allele: 2 haploid calls", "lack of one allele: 1 call"],
        ),
        (["0|1 1", "0|0 2"], &["0 C", "1 C", "1 T"], &["first haplotype alone: 2 haploid calls"]),
        (
            ["0|1 1|0", "0|0 2"],
            &["0 C", "1 C", "1 T", "0 _"],
            &["first haplotype alone: 1 haploid call"],
        ),
        (["0 1", "2 ."], &["0 T", "1 _"], &[]),
    ] {
        assert_eq!(words(&of(calls)), rows, "{calls:?}");
        assert_notes(&of(calls), notes);
    }
    let data = read(vcf(PHASED).replace("PASS", "q10").replace(":DP", ":PS")).unwrap();
    assert_notes(&data, &["FILTER is not PASS: 1 site, from line 3", "phase sets (PS)"]);
}

#[test]
fn a_later_file_takes_the_form_and_the_sites_of_the_earlier_one() {
    let (haplotypes, genotypes) = (of(PHASED), of(["0/0 0/1", "0/0 1/1"]));
    assert_eq!(
        words(&read_like(&genotypes, vcf(["0|1 1|1", "2|0 1|1"])).unwrap()),
        ["1 0/2", "2 1/1"]
    );
    let data = read_like(&haplotypes, vcf(["0/1 1/1", "0/0 2/2"])).unwrap();
    assert_eq!(words(&data), ["_ C", "_ C", "1 T", "1 T"]);
    assert_notes(&data, &["the model is of haplotypes: 1 unphased call"]);

    let second = read_with(vcf(PHASED), &options("columns=2")).unwrap();
    let data = read_like(&second, vcf(PHASED)).unwrap();
    assert_eq!(words(&data), ["T", "C", "_", "A"]);
    assert_notes(&data, &["left out 1 site"]);
    assert_fails(
        read_like(&haplotypes, vcf(PHASED).replace("A\tG", "G\tA")),
        "\"1:10:A:G\" is not in",
    );
    for data in [haplotypes, genotypes] {
        for ending in ["csv", "tsv", "npy"] {
            assert_eq!(words(&read_like(&data, saved(&data, ending)).unwrap()), words(&data));
        }
    }
}

#[test]
fn a_fault_names_its_line_and_its_person() {
    let sound = vcf(PHASED);
    for (text, message) in [
        (
            vcf(["0|1 2|1", "0|0 0|0"]),
            "line 3: person \"bob\": \"2|1\" does not fit a site of 2 alleles",
        ),
        (vcf(["0|1 1|1", "A|C 0|0"]), "line 4: person \"ann\": \"A|C\" is no genotype"),
        (vcf(["0/1/1 1/1", "0/0 0/0"]), "only haploid and diploid"),
        (vcf(["0|1", "0|0 0|0"]), "line 3: expected 11 fields as in the header, found 10"),
        (sound.replace("GT:DP", "DS:DP"), "line 4: the site has no genotypes"),
        (sound.replace("\t20\t", "\tx\t"), "line 4: the site cannot be read"),
        (sound.replace("\tFORMAT\tann\tbob", ""), "line 2: the VCF header names no people"),
        (sound.replace("#CHROM", "##"), "line 3: a site stands above the VCF header"),
        (HEADER.replace(' ', "\t"), "no sites"),
    ] {
        assert_fails(read(text), message);
    }
}
