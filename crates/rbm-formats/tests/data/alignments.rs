//! Alignments as people save them.

use rbm_data::{Alphabet, Dataset};
use rbm_formats::{save_data, write_data};

use crate::arrays::saved;
use crate::{assert_fails, assert_notes, gzip, options, read, read_like, read_with, words};

const PLAIN: &str = ">one/5-8\nMK-LE\n>two words\nMRELE\n>one/5-8\nMK-LE\n";
const LETTERS: [&str; 3] = ["MK-LE", "MRELE", "MK-LE"];

fn letters(data: &Dataset) -> Vec<String> {
    words(data).iter().map(|row| row.replace(' ', "")).collect()
}

/// With 0 where the first sequence has a gap.
fn residues(data: &Dataset) -> Vec<u64> {
    (0..data.columns()).map(|column| data.reading().residue(column).unwrap_or(0)).collect()
}

fn alphabet(data: &Dataset) -> Alphabet {
    data.reading().alignment.as_ref().unwrap().alphabet
}

fn as_text(data: &Dataset) -> String {
    let mut text = Vec::new();
    write_data(data, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn fasta_is_the_same_however_it_is_saved() {
    let wide = [0xfeff].into_iter().chain(PLAIN.encode_utf16()).flat_map(u16::to_le_bytes);
    let texts = [
        PLAIN.into(),
        PLAIN.trim_end().into(),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', " \n\n"),
        PLAIN.replace("LE", "\nL\nE"),
        PLAIN.replace("LE", " LE*"),
        PLAIN.replace('>', ">>"),
        PLAIN.replace("\nM", "\n; a comment\nM"),
        PLAIN.replace("K-", "K."),
        PLAIN.replace("MK-LE", "mk-le").replace("MRELE", "mrele"),
        format!("\u{feff}\n;made by hand\n#A3M#\n{PLAIN}"),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([gzip(PLAIN.as_bytes()), wide.collect()])
    {
        let data = read(&bytes).unwrap();
        assert_eq!(as_text(&data), PLAIN, "{:?}", String::from_utf8_lossy(&bytes));
        assert_eq!(residues(&data), [5, 6, 0, 7, 8]);
        assert_notes(&data, &[]);
    }
}

#[test]
fn insertions_are_left_out_and_still_counted_among_the_residues() {
    for (text, note) in [
        (">a/5-10\naMK-.LeE\n>b\n.MREkL.E\n", "insertions: 3 columns"),
        (">a/5-10\naMK--LeE\n>b\n-MREkL-E\n", "insertions: 3 columns"),
        (">a/5-10\naMK-LeE\n>b\nMREkLE\n", "insertions: 3 lower-case letters"),
        (">a/5-10\naMK-LeE\n>b\nMREkkLE\n", "insertions: 4 lower-case letters"),
        ("# STOCKHOLM 1.0\na/5-10 aMK..LeE\nb .MREkL.E\n//\n", "insertions: 3 columns"),
        (
            "# STOCKHOLM 1.0\na/5-10 AMK--LEE\nb -MREKL-E\n#=GC RF .xxx.x.x\n//\n",
            "insertions: 3 columns",
        ),
    ] {
        let data = read(text).unwrap();
        assert_eq!(letters(&data), LETTERS[..2], "{text}");
        assert_eq!(residues(&data), [6, 7, 0, 8, 10], "{text}");
        assert_notes(&data, &[note]);
    }
    let masked = read_with(">a\nACgtA\n>b\nACGTa\n", &options("alphabet=dna")).unwrap();
    assert_eq!(letters(&masked), ["ACGTA"; 2]);
    assert_notes(&masked, &["lower-case letters were read as sites", "no variation"]);
    assert_eq!(residues(&read(">chr/90-88\nAC-G\n").unwrap()), [90, 89, 0, 88]);
    assert_notes(&read(">a/5-9\nMK-LE\n").unwrap(), &["is named 5-9, but has 4 residues"]);
}

#[test]
fn stockholm_has_blocks_marks_and_an_end() {
    let text = "# STOCKHOLM 1.0\n#=GF ID x\n\na  MK.\n#=GR a SS HH.\nb  MRE\n#=GC RF xxx\n\na  LE\nb  LE\n#=GC RF xx\n";
    for (end, notes) in [
        ("//\n\n", &[][..]),
        ("", &["may be cut short"]),
        ("//\n# STOCKHOLM 1.0\nc AA\n//\n", &["first alignment was read, up to line 12"]),
    ] {
        let data = read(format!("{text}{end}")).unwrap();
        assert_eq!(as_text(&data), ">a\nMK-LE\n>b\nMRELE\n");
        assert_notes(&data, notes);
    }
    assert_fails(
        read(text.replace("RF xx\n", "RF x\n")),
        "RF marks 4 columns, but the sequences have 5",
    );
    assert_fails(read(text.replace("b  LE", "b")), "line 10: expected a name and its letters");
    assert_fails(read("# STOCKHOLM 1.0\n//\n"), "no sequences");
}

#[test]
fn the_alphabet_is_told_given_or_followed() {
    let long = |piece: &str| format!(">a\n{}\n", piece.repeat(20));
    for (text, expected, notes) in [
        (long("ACGT"), Alphabet::Dna, &[][..]),
        (long("acgu"), Alphabet::Rna, &[]),
        (long("ACGUUT"), Alphabet::Rna, &["T was read as U"]),
        (long("ACDE"), Alphabet::Protein, &[]),
        (long("ACRY"), Alphabet::Protein, &["taken for protein"]),
        (">a\nGATTACA\n".into(), Alphabet::Dna, &["taken for dna"]),
    ] {
        let data = read(&text).unwrap();
        assert_eq!(alphabet(&data), expected, "{text}");
        assert_notes(&data, notes);
    }
    let protein = read_with(long("ACGT"), &options("alphabet=protein")).unwrap();
    assert_eq!(protein.reading().levels(0).unwrap().len(), 21);
    assert_notes(&read_like(&protein, long("ACGT")).unwrap(), &["look like dna"]);
    let rna = read(long("ACGU")).unwrap();
    assert_eq!(letters(&read_like(&rna, long("ACGT")).unwrap()), letters(&rna));
}

#[test]
fn ambiguous_letters_are_missing_cells_and_gaps_are_not() {
    let data = read(">a\nMXB-E\n>b\nZLXUE\n").unwrap();
    assert_eq!(letters(&data), ["M__-E", "_L__E"]);
    assert_notes(&data, &["ambiguous letters: 1 B, 1 U, 2 X, 1 Z", "no variation"]);
    let data = read_with(">a\nANR-T\n", &options("alphabet=dna")).unwrap();
    assert_eq!((data.missing(), as_text(&data)), (2, ">a\nANN-T\n".into()));
}

#[test]
fn a_fault_names_its_sequence_and_its_place() {
    for (text, settings, message) in [
        (
            "\n>a\nMKLE\n>b\nMK\nL\n",
            "",
            "line 4: sequence 2 (\"b\") has 3 sites, but sequence 1 (\"a\") has 4",
        ),
        (">a\nMKLE\n>b\n>c\nMKLE\n", "", "sequence 2 (\"b\") has 0 sites"),
        (">a\nMKLE\n>b\n", "", "sequence 2 (\"b\") has 0 sites"),
        (">a\nMKkLE\n>b\nMKLE\n>c\nMKL\n", "", "sequence 3 (\"c\") has 3 sites"),
        (
            ">a\nMKLE\n>b\nMK1E\n",
            "",
            "line 3: sequence 2 (\"b\"), position 3: '1' is no letter of the protein",
        ),
        (">a\nM*LE\n>b\nMKLE\n", "", "position 2: '*'"),
        (">a\nACGT\n>b\nACET\n", "alphabet=dna", "position 3: 'E' is no letter of the dna"),
        (PLAIN, "flip=on", "'flip' does not apply to an alignment"),
        (PLAIN, "columns=4-6", "not among the columns 1-5"),
    ] {
        assert_fails(read_with(text, &options(settings)), message);
    }
}

#[test]
fn a_table_that_starts_like_fasta_stays_a_table() {
    assert_eq!(read(">50K,0,1\n<=50K,1,0\n>50K,1,1\n").unwrap().columns(), 2);
    assert_eq!(words(&read(">limit\nyes\nno\n").unwrap()), ["yes", "no"]);
}

#[test]
fn chosen_sites_keep_their_residues_and_are_found_again() {
    let first = read_with(PLAIN, &options("columns=2-3,5")).unwrap();
    assert_eq!((residues(&first), &letters(&first)[1][..]), (vec![6, 0, 8], "REE"));
    for text in [">x\nMRELE\n", ">x\nREE\n", ">x\nMRElE\n"] {
        let data = read_like(&first, text).unwrap();
        assert_eq!(
            (residues(&data), letters(&data)),
            (vec![6, 0, 8], vec!["REE".into()]),
            "{text}"
        );
    }
}

#[test]
fn sequences_read_back_from_every_format() {
    for settings in ["", "columns=2-", "columns=3-", "reweight=0.8", "reweight=0.8 columns=3-"] {
        let data = read_with(PLAIN.replace("MRE", "MRX"), &options(settings)).unwrap();
        for ending in ["fasta", "a2m.gz", "fa", "csv", "tsv", "npy", "npz", "mat", "h5"] {
            let again = read_like(&data, saved(&data, ending)).unwrap();
            assert_eq!(letters(&again), letters(&data), "{settings} {ending}");
            assert_eq!(again.reading().alignment, data.reading().alignment);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let error = save_data(&read("0,1\n1,1\n").unwrap(), folder.path().join("a.fasta")).unwrap_err();
    assert!(error.to_string().contains("FASTA holds aligned sequences"), "{error}");
}

#[test]
fn duplicates_are_kept_and_share_their_weight() {
    let data = read_with(PLAIN, &options("reweight=0.8")).unwrap();
    assert_eq!(
        (letters(&data), data.weights()),
        (LETTERS.map(String::from).into(), Some(vec![0.5, 1.0, 0.5]))
    );
}
