//! Tables of text.

use crate::{ROWS, as_csv, assert_refused, options, read, read_with, rows};

#[test]
fn csv_as_people_save_it_gives_the_clean_rows() {
    for text in [
        "0,1,1\n1,0,0\n",
        "0,1,1\n1,0,0",
        "\u{feff}0,1,1\r\n1,0,0\r\n",
        "0,1,1\r1,0,0\r",
        "\n0,1,1\n\n,,\n  \n1,0,0\n\n",
        " 0, 1 ,1 \n1,\u{a0}0,0\t\n",
        "\"0\",\"1\",\"1\"\r\n\"1\", \"0\", \"0\"\r\n",
        "0.0,1.0,1.000e+00\n+1,-0,0.\n",
        "0,1,1,\n1,0,0,\n",
        "a,b,c\n0,1,1\n1,0,0\n",
        "\u{feff}\"a;1\",\"b,\n2\",c\n0,1,1\n1,0,0\n",
        "a,x;b,y;c\n0;1;1\n1;0;0\n",
        "0,0;1,0;1,0\n1,0;0,0;0,0\n",
        "0\t1\t1\n1\t0\t0\n",
        "FALSE;TRUE;TRUE\nTrue;False;false\n",
        "# a,b,c\n0,1,1\n1,0,0\n",
        "\u{feff}# Source: a survey, 2020\r\n#\r\na,b,c\r\n0,1,1\r\n1,0,0\r\n",
        "Answers by patient,,\n,,\na,b,c\n0,1,1\n1,0,0\n",
        "sep=;\n0;1;1\n1;0;0\n",
        "0 1 1\n1 0 0\n",
        "  -1   1  1 \n% a comment\n   1  -1 -1 \n",
        "Lattices at T = 1 from the second run\n0 1 1\n1 0 0\n",
        "Survey, spring, 2020, by mail\na,b,c\nn,Y,y\ny,N,n\n",
        "x,y,z\nno,YES,1\nyes,No,0\n",
        "Real HG1 0 1 1\nReal HG2 1 0 0\n",
        "Ann Lee\t0\t1\t1\nBo\t1\t0\t0\n",
        "\"a\" \"b\" \"c\"\n\"first\" 0 1 1\n\"second\" 1 0 0\n",
        "id,0,1,2,3\nx,0,1,1,?\nz,1,0,0,NA\n",
        "7 2:1 3:1\n-1 qid:4 1:1.0 3:0 # a comment\n",
        "1 1:1 2:1\n1 0:1\n",
    ] {
        let data = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(rows(&data), ROWS, "{text:?}");
    }
}

#[test]
fn bad_csv_names_its_line_and_column() {
    for (text, message) in [
        ("0,1,1\n1,0\n", "line 2: expected 3 values as in the first row, found 2"),
        ("0,1,1\n1,0,0,1", "line 2: expected 3 values as in the first row, found 4"),
        ("a,b\n0,1,1\n", "line 2: expected 2 values as in the first row, found 3"),
        ("0,1,1\r\n\r\n\r\n1,2,0\r\n", "line 4: column 2: 2 is not 0 or 1"),
        ("0,1,1\n\n\n1,255,0", "line 4: column 2: 255 is not 0 or 1"),
        ("0,1,1\r1,0,inf\r", "line 2: column 3: inf is not 0 or 1"),
        ("0,1,1\n1,0.5,0\n", "line 2: column 2: 0.5 is not 0 or 1; for probabilities"),
        ("0,x,1\n1,0,0\n", "line 1: column 2: \"x\" is not a number"),
        ("2,1,1\n1,0,0\n", "line 1: column 1: 2 is not 0 or 1"),
        ("?,1\n255,0\n1,0\n", "line 2: column 1: 255 is not 0 or 1"),
        ("0,1\n-1,1\n", "line 2: column 1: -1 is not 0 or 1; if it marks a missing value"),
        ("id,a\n1,0\n2,1\n", "line 3: column 1 (\"id\"): 2 is not 0 or 1; if that is no mistake"),
        ("0.5,1\n0.25,0\n", "line 1: column 1: 0.5 is not 0 or 1; for probabilities"),
        ("0,1,1\na,b,c\n", "line 2: column 1: \"a\" is not a number"),
        ("0,1,1\n\n1,\"0,0\n0,1,1\n", "line 3: a quote is not closed"),
        ("0|1|1\n1|0|0\n", "line 1: column 1: \"0|1|1\" is not a number"),
        (",a,b\n1,1,1\n1,0,0\n", "column 1 has no name"),
        ("1 1:1 2:1\n1 2:x\n", "line 2: \"2:x\" is not INDEX:VALUE"),
        ("1 1:1 1:0\n", "line 1: feature 1 is given twice"),
        ("A title\n\n# a comment\n0,1,1\n1,2,0\n", "line 5: column 2: 2 is not 0 or 1"),
        ("#DIV/0!,1,1\n1,0,0\n", "line 1: column 1: \"#DIV/0!\" is not a number"),
        ("1\n1,0,0\n", "line 2: expected 1 values as in the first row, found 3"),
        ("vote\nmaybe\n1\n", "line 2: column 1 (\"vote\"): \"maybe\" is not a number"),
        ("a,b,c\n", "the data has no rows"),
        ("\n\n", "the data has no rows"),
        ("", "the file is empty"),
        ("0\0,\x001\0", "the file is not text in UTF-8"),
    ] {
        assert_refused(text, message);
    }
    assert_refused(b"caf\xe9,b\n0,1\n", "line 1: the text is not UTF-8");
}

#[test]
fn csv_holds_probabilities_when_asked() {
    let options = options("binarize=none");
    assert_eq!(rows(&read_with("0,1\n0.25,1\n", &options).unwrap()), [[0.0, 1.0], [0.25, 1.0]]);
}

#[test]
fn a_missing_value_is_no_zero() {
    let data = read("?,1,1,0\n1,,NA,\nnan,0,#N/A,1\n").unwrap();
    assert_eq!(as_csv(&data), "NA,1,1,0\n1,NA,NA,NA\nNA,0,NA,1\n");
    assert_eq!(data.means(), [1.0, 0.5, 1.0, 0.5]);
}

#[test]
fn a_transposed_table_has_its_names_in_front() {
    let text = "A title\nid,x,z\na,0,1\nb,1,0\nc,1,0\n";
    let data = read_with(text, &options("transpose=on")).unwrap();
    assert_eq!(as_csv(&data), "id,a,b,c\nx,0,1,1\nz,1,0,0\n");
}

#[test]
fn the_first_row_can_be_said_to_be_a_header() {
    let data = read_with("101,205,1\n0,1,1\n1,0,0\n", &options("header=on")).unwrap();
    assert_eq!(rows(&data), ROWS);
}
