//! Files as researchers save them. Each kind of fault has at least two forms.

use rbm_data::{DataOptions, Dataset, options_like};

use crate::arrays::{npy, saved};
use crate::{ROWS, as_csv, options, read, read_with, rows};

#[track_caller]
fn with(bytes: impl AsRef<[u8]>, settings: &str) -> Dataset {
    read_with(bytes, &options(settings)).unwrap()
}

#[track_caller]
fn like(first: &Dataset, bytes: impl AsRef<[u8]>) -> Dataset {
    read_with(bytes, &options_like(first, &DataOptions::default())).unwrap()
}

#[track_caller]
fn assert_noted(data: &Dataset, words: &str) {
    assert!(data.notes().iter().any(|note| note.contains(words)), "{words}: {:?}", data.notes());
}

#[track_caller]
fn assert_says(bytes: impl AsRef<[u8]>, words: &str) {
    let error = read(bytes).unwrap_err().to_string();
    assert!(error.contains(words), "{words}: {error}");
}

#[test]
fn a_clean_table_has_no_notes() {
    for text in ["0,1,1\n1,0,0\n", "a;b;c\r\n\r\n0;1;1\r\n1;0;0\r\n\r\n", "n y y\ny n n"] {
        assert_eq!(with(text, "").notes(), [""; 0], "{text}");
    }
}

#[test]
fn times_and_scores_do_not_make_a_table_libsvm() {
    for text in [
        "a,b,c,when\n0,1,1,1/5/2020 9:00\n1,0,0,1/5/2020 10:00\n",
        "0;1;1;Mon 9:05\n1;0;0;Tue 17:30\n",
        "0,1,1,won 2:1\n1,0,0,lost 0:1\n",
    ] {
        let data = with(text, "");
        assert_eq!((rows(&data), data.labels().len()), (ROWS.map(Vec::from).into(), 1), "{text}");
    }
    assert_eq!(with("1\t9:00\n0\t10:15\n", "").columns(), 1);
}

#[test]
fn a_separator_may_also_stand_in_cells_and_titles() {
    for text in [
        "0,2 0,9 0,9\n0,9 0,2 0,2\n",
        "My survey, 2020\nItem 1, Item 2, Item 3\n0, 1, 1\n1, 0, 0\n",
        "Lot 1 2 3 4 x,0,1,1\nLot 5 6 7 8 z,1,0,0\n",
    ] {
        assert_eq!(rows(&with(text, "binarize=threshold")), ROWS, "{text}");
    }
    let text = "a,0,1\nb,1,0\nc,1,0\nwho,Ann Lee,Bo\n";
    assert_eq!(with(text, "transpose=on").labels()[0].cells, ["Ann Lee", "Bo"]);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let files: [(&[u8], &str); 11] = [
        (b"BCF\x02\x02\x10\0\0\0", "bcftools"),
        (b"##fileformat=VCFv4.2\n#CHROM\tPOS\n1\t10\n", "VCF"),
        (b"#CHROM\tPOS\tID\n1\t10\trs1\n", "VCF"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"<stata_dta><header>", "Stata"),
        (b"r\x02\x01\0\x03\0", "Stata"),
        (b"\x6c\x1b\x01\xdc\x0f", "PLINK"),
        (b"\x80\x02\x8a\x0al\xfc\x9c", "PyTorch"),
        (b"BZh91AY&SY\x12", "bunzip2"),
        (b"%%MatrixMarket matrix coordinate\n2 2 1\n1 1 1\n", "Matrix Market"),
        (b"CLUSTAL W (1.83) multiple sequence alignment\n", "Clustal"),
    ];
    for (bytes, name) in files {
        assert_says(bytes, name);
        assert_says(crate::gzip(bytes), name);
    }
}

#[test]
fn square_samples_of_a_transposed_model_read_back_as_written() {
    let first = with("0,1,1,0\n1,1,0,0\n", "transpose=on");
    let samples = with("0,1\n0,0\n", "");
    for ending in ["csv", "npy", "mat"] {
        let again = like(&first, saved(&samples, ending));
        assert_eq!(rows(&again), rows(&samples), "{ending}");
        assert_noted(&again, "set 'transpose' to on");
    }
    assert_noted(&like(&first, "0,1,1\n1,1,0\n"), "transposed, like the model's");
}

#[test]
fn blank_rows_are_named_and_can_be_kept() {
    for text in
        ["a,b,c\n1,0,1\n,,\n0,1,1\n", "a\tb\n1\t0\n\t\n0\t1\n", "a\n1\n\n0\n", "a\n1\n\"\"\n0\n"]
    {
        let data = with(text, "");
        assert_eq!(data.rows(), 2);
        assert_noted(
            &data,
            "1 blank row at line 3; to read such a row with every cell missing, set 'keep",
        );
        let kept = with(text, "keep-blank-rows=on");
        assert_eq!((kept.rows(), kept.missing()), (3, kept.columns() as u64));
        assert_eq!(like(&kept, text).rows(), 3);
    }
}

#[test]
fn a_label_may_start_as_a_comment_does() {
    let text = "id,a,b\nx,1,0\n% up,0,1\n# 7,1,1\n# checked, by \"me\n";
    let data = with(text, "");
    assert_eq!(data.labels()[0].cells, ["x", "% up", "# 7"]);
    assert_noted(&data, "2 rows at lines 3, 4");
    assert_noted(&data, "1 comment at line 5");
    assert_eq!(with(text, "comments=on").rows(), 1);
    assert_eq!(with("# 1\t0\t1\nann\t1\t0\n", "").rows(), 2);
    assert_eq!(with("\"a\n# b\",0,1\nc,1,0\n", "").labels()[0].cells, ["a\n# b", "c"]);
    assert_eq!(with("# 1,0\n# 2,1\n", "comments=off").rows(), 2);
}

#[test]
fn titles_and_footnotes_are_left_out_with_a_note() {
    for (text, note) in [
        ("a,b,c\n0,1,1\n1,0,0\nSource: a survey,,\n", "1 footnote at line 4"),
        (
            "id,a,b,c\nx,0,1,1\nz,1,0,0\n\nSource: a survey,,,\n* see the text,,,\n",
            "2 footnotes at lines 5, 6",
        ),
        ("0 1 1\n1 0 0\nRun ended after 2 sweeps\n", "1 footnote at line 3"),
        ("0,1,1\n1,0,0\nNote: 1 = yes, 0 = no, blank = missing\n", "1 footnote at line 3"),
        ("Date,2020-01-05\nRun,5\na,b,c\n0,1,1\n1,0,0\n", "2 titles at lines 1, 2"),
        ("Exported,2020-01-05,\na,b,c\n0,1,1\n1,0,0\n", "1 title at line 1"),
    ] {
        let data = with(text, "");
        assert_eq!(rows(&data), ROWS, "{text}");
        assert_noted(&data, note);
    }
    assert_noted(&with("id,a,b\nx,0,1\nz,,\n", ""), "1 row at line 3; it has a label alone");
    assert_says("0,1,1\nSource: a survey,,\n1,0,0\n", "line 2");
    assert_says("id,a,b\nx,0,1\nAnn Lee,1\n", "line 3: expected 3 values");
}

#[test]
fn a_header_may_look_like_a_row_or_a_comment() {
    for (text, names) in [
        ("no,yes\n0,1\n1,0\n", ["no", "yes"]),
        ("T,F\n0,1\n1,0\n", ["T", "F"]),
        ("# a,b\n0,1\n1,0\n", ["a", "b"]),
        ("# s1 s2\n0 1\n1 0\n", ["s1", "s2"]),
    ] {
        let data = with(text, "");
        assert_eq!(
            (data.rows(), &data.reading().column_names[..]),
            (2, &names.map(String::from)[..])
        );
        assert_noted(&data, "line 1 was taken for the header");
    }
    let text = "# fever cough\n0 1\n1 0\n";
    assert_noted(&with(text, ""), "if line 1 holds the columns' names, set 'header' to on");
    assert_eq!(with(text, "header=on").reading().column_names, ["fever", "cough"]);
    assert_eq!(with("E,F,G\nF,T,F\nT,F,T\n", "").rows(), 2);
}

#[test]
fn a_row_of_words_or_of_gaps_is_neither_header_nor_footnote() {
    for (text, settings, count) in [
        ("A,C\nG,T\nA,T\nG,C\n", "two-valued=all", 4),
        ("a,b\nNo,No\nNo,Not sure\nNot sure,No\nNot sure,Not sure\n", "two-valued=all", 4),
        ("time,a,b\n12:00,1,0\n12:01,0,1\n12:02,,\n", "", 3),
        ("name,a,b\nAnn,0,1\nBob,1,0\nMary Jo,,\n", "", 3),
        ("10:00,,\n11:00,,\n12:00,1,0\n13:00,0,1\n", "keep-blank-rows=on", 4),
        ("first name,a,b\nAnn,TRUE,FALSE\nBob,1,0\nCy,0,1\n", "", 3),
        ("a b c\nyes no yes\n1 0 1\n0 1 1\n", "", 3),
        ("Ann,yes,no\nBob,y,n\nCy,n,y\n", "", 3),
        (",0,1\n5,1,0\n2,0,1\n9,1,1\n", "", 3),
    ] {
        assert_eq!(with(text, settings).rows(), count, "{text}");
    }
    let first = with("F,F\nM,F\nF,M\n", "two-valued=all");
    for text in ["M,M\nF,F\n", "F,F\nM,\n"] {
        assert_eq!(like(&first, text).rows(), 2, "{text}");
    }
    assert_eq!(like(&with("0,1\n1,0\n0,1\n", "header=on"), "1,0\n1,1\n").rows(), 2);
    assert_eq!(with("1 1:10 2:20\n0 1:30 2:99\n", "scale=100").columns(), 2);
    assert_noted(&with("sex,a\nF,T\nF,F\n", ""), "only F or only T: column 1");
    assert_noted(&with("id,a,b\n5,1,0\n6,0,1\n% up,1,1\n", ""), "set 'comments' to off");
    assert_says("id,a,b\n% up,1,0\n% down,0,1\n", "set 'comments' to off");
}

#[test]
fn rows_with_another_separator_are_an_error() {
    assert_says("a,b,c\n".to_owned() + &"1,0,1\n".repeat(60) + "1;1;0\n", "line 62");
    assert_says("a;b;c\n1;0;1\n0;1;1\n1,1,0\n0,0,1\n1,1,1\n", "line");
}

#[test]
fn the_names_of_a_model_are_found_wherever_they_stand() {
    let first = with("aa,bb,cc\n1,0,1\n0,1,1\n", "");
    for text in
        ["# cc bb aa\n1,1,0\n", "# cc,bb,aa\n# made today\n1,1,0\n", "cc bb aa\n1\t1\t0\n0\t0\t0\n"]
    {
        assert_eq!(like(&first, text).row(0), [0.0, 1.0, 1.0], "{text}");
    }
}

#[test]
fn an_exact_name_wins() {
    assert_eq!(rows(&like(&with("a,A\n0,1\n", ""), "A,a\n1,0\n")), [[0.0, 1.0]]);
    assert_eq!(rows(&like(&with("ab,Ab,c\n0,1,1\n", ""), "C,Ab,AB\n1,1,0\n")), [[0.0, 1.0, 1.0]]);
}

#[test]
fn strings_of_bits_are_units() {
    for (text, settings) in [
        ("011\n100\n", ""),
        ("outcome,shots\n011,480\n100,520\n", "weight-column=shots"),
        ("\"011\",480\n\"100\",520\n", "weight-column=2"),
        ("ann 01 1\nbo 10 0\n", ""),
    ] {
        let data = with(text, settings);
        assert_eq!(rows(&data), ROWS, "{text}");
        assert_noted(&data, "strings of bits");
        for again in [text.into(), as_csv(&data)] {
            let again = like(&data, again);
            assert_eq!((rows(&again), again.weights()), (rows(&data), data.weights()), "{text}");
        }
    }
    assert_eq!(rows(&with("000\n001\n", "")), [[0.0; 3], [0.0, 0.0, 1.0]]);
    assert_eq!(with("1101\n1100\n", "").columns(), 4);
    assert_eq!(with("id,a\n10,0\n11,1\n", "").columns(), 1);
    assert_eq!(with("id,a\n001,0\n010,1\n", "labels=id").columns(), 1);
    assert_says("0101\n".repeat(60) + "011\n", "line 61: column 1: \"011\" is no string of 4 bits");
}

#[test]
fn counts_are_offered_as_weights() {
    assert_noted(
        &with("90,-1,-1\n5,-1,1\n3,1,-1\n2,1,1\n", ""),
        "if column 1 says how much each row counts, name it in 'weight-column'",
    );
    assert_noted(&with("a,b,freq\n0,1,2.5\n1,1,7\n", ""), "if \"freq\" says how much");
}

#[test]
fn a_constant_column_takes_the_values_of_its_like() {
    let text = "q1,q2,q3\n1,2,1\n2,1,1\n";
    for settings in ["two-valued=1-2", "two-valued=1-3"] {
        assert_eq!(rows(&with(text, settings)), [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]], "{settings}");
    }
    assert_noted(&with(text, "two-valued=1-2"), "column 3 (\"q3\")");
    assert_eq!(rows(&with("a,b\nlow,high\nhigh,high\n", "two-valued=all")), [[1.0, 0.0], [0.0; 2]]);
    // Beside a column of bits, a 1 is on.
    assert_eq!(rows(&with("1,0,1\n2,1,1\n", "two-valued=1")), [[0.0, 0.0, 1.0], [1.0; 3]]);
    assert_eq!(rows(&with("pain\nNone\nMild\n", "two-valued=1")), [[1.0], [0.0]]);
}

#[test]
fn advice_fits_the_values_and_no_variation_is_said() {
    let bytes = npy("|u1", "2, 3", &[0, 2, 2, 2, 0, 0]);
    assert_says(&bytes, "if 0 is off and 2 is on, set 'two-valued' to all");
    assert_eq!(rows(&with(&bytes, "two-valued=all")), ROWS);
    assert_noted(&with(&bytes, "binarize=threshold"), "no variation");
    assert_says("0,7,7\n7,0,0\n0,0,7\n", "if 0 is off and 7 is on");
    assert_noted(&with("1,0\n1,NA\n", ""), "no variation");
}

#[test]
fn a_table_that_may_lie_on_its_side_asks() {
    let text = ["0,1,", "1,1,"].map(|it| it.repeat(600) + "0\n").concat();
    assert_noted(
        &with(&text, ""),
        "2 samples of 1201 units; if its columns are the samples, set 'transpose'",
    );
    assert_noted(&with(saved(&with(&text, ""), "npy"), ""), "set 'transpose'");
    assert_eq!(with(&text, "transpose=off").notes(), [""; 0]);
}

#[test]
fn row_numbers_need_no_flag() {
    for text in [
        "\"\",\"a\",\"b\",\"c\"\n\"1\",0,1,1\n\"2\",1,0,0\n",
        ",a,b,c\n0,0,1,1\n1,1,0,0\n",
        ",0,1,2\n0,0,1,1\n1,1,0,0\n",
        "\"a\" \"b\" \"c\"\n\"1\" 0 1 1\n\"2\" 1 0 0\n",
        "Unnamed: 0,a,b,c\n7,0,1,1\n1,1,0,0\n",
    ] {
        let data = with(text, "");
        assert_eq!((rows(&data), data.labels().len()), (ROWS.map(Vec::from).into(), 1), "{text}");
    }
    assert_eq!(with("id,a\n1,0\n2,1\n3,1\n4,0\n", "").columns(), 1);
    assert_says(",a\n0,1\n1,0\n0,0\n", "column 1 has no name");
}

#[test]
fn other_encodings_are_read_and_remembered() {
    let text = "\u{feff}café,b,c\r\n0,1,1\r\n1,0,0\r\n";
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let data = with(Vec::from_iter(text.encode_utf16().flat_map(unit)), "");
        assert_eq!(
            (rows(&data), &*data.reading().column_names[0]),
            (ROWS.map(Vec::from).into(), "café")
        );
    }
    let bytes = b"caf\xe9,b\n0,1\n";
    assert_says(bytes, "set 'encoding'");
    let first = with(bytes, "encoding=windows-1252");
    assert_eq!(first.reading().column_names, ["café", "b"]);
    assert_noted(&like(&first, bytes), "read as windows-1252");
    assert_eq!(like(&first, as_csv(&first)).reading(), first.reading());
    assert_eq!(with(b"0\0,\x001\0", "encoding=utf-16le").columns(), 2);
    assert!(
        read_with(bytes, &options("encoding=ansi"))
            .unwrap_err()
            .to_string()
            .contains("windows-1252")
    );
}

#[test]
fn gaps_and_truths_have_many_spellings() {
    assert_eq!(with("0,.,None,<NA>\npd.NA,1,1,0\n", "").missing(), 4);
    for text in [
        "F,T,T\nT,F,F\n",
        "a b c\nf t t\nt f f\n",
        "sex,a,b,c\nM,F,T,T\nF,T,F,F\n",
        "F,0,1,1\nF,1,0,0\n",
    ] {
        assert_eq!(rows(&with(text, "")), ROWS, "{text}");
    }
    assert_eq!(as_csv(&with("F,T\nT,T\n", "")), "F,T\nT,T\n");
    assert_says("F,T\nT,F\nT,X\n", "line 3: column 2: \"X\" is not F or T");
}

#[test]
fn a_header_of_numbers_is_offered_and_remembered() {
    for text in ["2019,2020,2021\n0,1,1\n1,0,0\n", "name,101,205,7\nx,0,1,1\nz,1,0,0\n"] {
        assert_says(text, "set 'header' to on");
        let first = with(text, "header=on");
        assert_eq!(rows(&like(&first, as_csv(&first))), ROWS);
    }
}

#[test]
fn quotes_may_hold_line_breaks_and_arff_has_its_own() {
    assert_eq!(rows(&with("0,1,1,\"one\n\"\n1,0,0,\"two\r\n\r\n\"", "")), ROWS);
    for text in [
        "@relation r\n@attribute a {'n','y'}\n@attribute 'b 2' {'n','y'}\n@attribute c{n,y}\n@data\n'n','y',y\n'y','n',n\n",
        "%Made by hand\n@RELATION r\n\n@ATTRIBUTE a NUMERIC\n@ATTRIBUTE who STRING\n@ATTRIBUTE \"b 2\" NUMERIC\n@ATTRIBUTE c NUMERIC\n@DATA\n%it's data\n0,'Lee, Ann',1,1\n1,bo,0,0\n",
    ] {
        let data = with(text, "");
        assert_eq!(rows(&data), ROWS);
        assert_eq!(data.reading().column_names, ["a", "b 2", "c"]);
    }
    assert_says("@relation r\n@attribute a numeric\n@data\n{0 1}\n", "sparse");
}

#[test]
fn a_sheet_is_read_like_text() {
    let book = include_bytes!("survey.xlsx");
    let data = with(book, "");
    assert_eq!(
        as_csv(&data),
        "who,when,a,b,c\nAnn,2020-01-05 09:00:00,0,1,true\n007,2020-01-06 00:00:00,1,NA,false\n"
    );
    for note in ["1 title at line 2", "1 footnote at line 8", "the sheet \"Answers\" was read"] {
        assert_noted(&data, note);
    }
    let second = with(book, "array=Wave2");
    assert_eq!(rows(&second), ROWS);
    assert_eq!(rows(&like(&second, book)), ROWS);
    assert!(read_with(book, &options("array=x")).unwrap_err().to_string().contains("\"Wave2\""));
    assert_says(&book[..book.len() - 30], "the workbook cannot be read");
}

#[test]
fn a_scale_makes_grey_levels_of_any_numbers() {
    let levels = [0.0_f64, 255.0, 128.0, 200.0, 1.0, 127.0];
    for bytes in [
        npy("<f8", "2, 3", &levels.map(f64::to_le_bytes).concat()),
        b"0,255,128\n200,1,127\n".into(),
    ] {
        assert_says(&bytes, "set 'scale' to 255");
        let first = with(&bytes, "scale=255");
        assert_eq!(rows(&first), ROWS);
        assert_noted(&first, "thresholded");
        assert_eq!(rows(&like(&first, &bytes)), ROWS);
        assert_eq!(rows(&like(&first, as_csv(&first))), ROWS);
        assert_eq!(with(&bytes, "scale=255 binarize=none").row(0), [0.0, 1.0, 128.0 / 255.0]);
    }
    assert_eq!(rows(&Dataset::from_values(&levels, 3, &options("scale=255")).unwrap()), ROWS);
    assert!(Dataset::from_values(&levels, 3, &options("scale=16")).is_err());
}

#[test]
fn an_array_comes_back_with_its_weights() {
    let first = with("0,1,2.5\n1,1,7\n", "weight-column=3");
    for ending in ["csv", "npz", "mat", "h5"] {
        assert_eq!(like(&first, saved(&first, ending)).weights().unwrap(), [2.5, 7.0], "{ending}");
    }
}

#[test]
fn a_name_never_promises_another_format() {
    let (data, folder) = (with("0,1\n", ""), tempfile::tempdir().unwrap());
    let numbers = [("score", &[0.5][..])];
    assert!(rbm_formats::save_columns(&data, &numbers, folder.path().join("x.libsvm")).is_err());
    for name in ["x.xlsx", "x.parquet.gz"] {
        assert!(rbm_formats::save_data(&data, folder.path().join(name)).is_err());
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_wrong_file_is_refused_before_its_end() {
    let text = "0,1,1\n".repeat(50) + &"0,1,3\n".repeat(400_000) + "0\n";
    assert_says(text, "line 51: column 3: 3 is not 0 or 1");
}
