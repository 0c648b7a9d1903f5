//! Real and binned columns keep their numbers, from any file and into any.

use rbm_data::Dataset;

use crate::arrays::{ENDINGS, npy, saved};
use crate::{
    as_csv, assert_fails, assert_notes, idx, options, read, read_like, read_with, table, types,
};

fn numbers(data: &Dataset) -> Vec<Vec<f64>> {
    (0..data.rows()).map(|row| data.decoded_numbers(row)).collect()
}

fn real(text: impl AsRef<[u8]>) -> rbm_core::Result<Dataset> {
    read_with(text, &options("real=all"))
}

#[test]
fn a_real_column_is_standardised_by_its_known_cells_and_later_files_by_the_same_scale() {
    let data = read_with("id,x,ok\na,1,yes\nb,NA,no\nc,5,yes\n", &options("real=x")).unwrap();
    assert_eq!((types(&data), data.reading().scaling(0)), ("real binary".into(), Some([3.0, 2.0])));
    assert_eq!((data.row(0), data.row(2), data.missing()), (vec![-1.0, 1.0], vec![1.0, 1.0], 1));
    let later = read_like(&data, "ok,x\nno,11\nyes,\n").unwrap();
    assert_eq!((later.row(0), later.missing()), (vec![4.0, 0.0], 1));
    assert_eq!(read_like(&data, "ok,x\nno,\n").unwrap().missing(), 1);
}

#[test]
fn every_format_gives_back_every_digit() {
    let text =
        "0.1,1e-300,1,red\n-123456789.12345679,0,0,blue\n1.5e300,0.30000000000000004,1,red\n";
    let data = read_with(text, &options("real=1 binned=2 categorical=4")).unwrap();
    assert_eq!(as_csv(&data), text);
    for ending in ENDINGS.into_iter().chain(["csv", "libsvm"]) {
        let again = read_like(&data, saved(&data, ending)).unwrap();
        assert_eq!(numbers(&again), numbers(&data), "{ending}");
        assert_eq!(again.reading().kinds, data.reading().kinds, "{ending}");
    }
    let data = real("1.5,NA\nNA,2.5\n3,4\n").unwrap();
    for ending in ENDINGS {
        let again = read_like(&data, saved(&data, ending)).unwrap();
        assert_eq!(as_csv(&again), "1.5,NA\nNA,2.5\n3,4\n", "{ending}");
    }
}

#[test]
fn libsvm_arff_and_idx_hold_numbers_too() {
    let text = "+1 1:0.1 2:7\n-1 2:2.5\n";
    let data = read_with(text, &options("real=all two-valued=label")).unwrap();
    assert_eq!(numbers(&data), [[0.1, 7.0, 1.0], [0.0, 2.5, 0.0]]);
    assert_eq!(saved(&data, "libsvm"), text.as_bytes());
    assert_fails(real("1 1:0.5 900000:2.5\n"), "too sparse for other types than binary");
    let arff = "@relation r\n@attribute a real\n@attribute b real\n@data\n0.1,7\n2,2.5\n";
    assert_eq!(numbers(&real(arff).unwrap()), [[0.1, 7.0], [2.0, 2.5]]);
    assert_eq!(numbers(&real(idx(&[2, 2], &[0, 200, 9, 7])).unwrap()), [[0.0, 200.0], [9.0, 7.0]]);
}

#[test]
fn a_cell_that_is_no_finite_number_is_named() {
    for (cell, problem) in [
        ("-inf", "is not a finite number"),
        ("1e999", "is not a finite number"),
        ("lost", "is not a number"),
        ("no", "is not a number"),
        ("1,234", "is not a plain number"),
        ("$5.50", "is not a plain number"),
        ("70 kg", "is not a plain number"),
    ] {
        let text = format!("a,b\n1.5,2\n2.5,\"{cell}\"\n3,4\n");
        let message = format!("line 3: column 2 (\"b\"): \"{cell}\" {problem}");
        for settings in ["real=all", "binned=all"] {
            assert_fails(read_with(&text, &options(settings)), &message);
        }
        assert_fails(read_like(&real("a,b\n1,2\n3,5\n").unwrap(), &text), &message);
    }
    let array = npy("<f8", "2, 1", [1.0, f64::INFINITY].map(f64::to_le_bytes).as_flattened());
    assert_fails(real(array), "row 2: column 1: \"inf\" is not a finite number");
    assert_fails(read_with("a,b\n1,\n0,\n", &options("real=b")), "(\"b\"): every cell is missing");
}

#[test]
fn decimal_commas_are_read_with_or_without_a_header_or_a_second_column() {
    let pairs = real("1,5;2,25\n3,5;4,75\n").unwrap();
    assert_eq!(numbers(&pairs), [[1.5, 2.25], [3.5, 4.75]]);
    let lone = real("x\n7,5\n3\n2,25\n").unwrap();
    assert_eq!(numbers(&lone), [[7.5], [3.0], [2.25]]);
    assert_notes(&lone, &["one column with decimal commas"]);
    assert_eq!(real("x\n1,5\n2,25\n").unwrap().columns(), 2, "these could be row numbers");
}

#[test]
fn a_mark_that_may_group_thousands_is_settled_by_the_other_numbers_or_told() {
    for settings in ["real=all", "types=auto"] {
        let read = |first: &str, second: &str| {
            let text = format!("a\tb\n950\t{second}\n{first}\t{second}\n17\t3\n");
            read_with(text, &options(settings))
        };
        let doubts =
            |data: &Dataset| data.notes().iter().filter(|it| it.contains("thousands")).count();
        for (first, second, count) in
            [("1,234", "2,5", 0), ("1.234", "2.5", 0), ("1,234", "2", 1), ("1.234", "2", 1)]
        {
            let data = read(first, second).unwrap();
            assert_eq!((numbers(&data)[1][0], doubts(&data)), (1.234, count), "{first} {second}");
        }
        assert_fails(
            read("1,234", "2.5"),
            "line 3: column 1 (\"a\"): the comma in \"1,234\" may group",
        );
        assert_fails(read("1.234", "2,5"), "the point in \"1.234\" may group thousands");
    }
}

#[test]
fn a_header_of_numbers_is_told_by_their_order() {
    let line = |width: usize| {
        move |row: usize| {
            Vec::from_iter((0..width).map(|at| format!("{}.5", 3000 + (row + at * at * 7) % 11)))
                .join(",")
        }
    };
    for header in ["2019,2020,2022", "400,410,420,430,440,450,460,470"] {
        let data = real(table(header, 6, line(header.split(',').count()))).unwrap();
        assert_eq!((data.rows(), data.reading().column_names.join(",")), (6, header.into()));
        assert_notes(&data, &["line 1 was taken for the header"]);
        assert_eq!(numbers(&read_like(&data, as_csv(&data)).unwrap()), numbers(&data));
    }
    let doubtful = real("10,20,30\n5,1,7\n9,2,40\n").unwrap();
    assert_eq!(doubtful.rows(), 3);
    assert_notes(&doubtful, &["if line 1 holds the columns' names"]);
    assert_fails(real("age,1,2\n30,5,6\n41,7,1\n"), "set 'header' to on");
}

#[test]
fn libsvm_is_not_taken_for_the_layout_of_a_table_with_one_label() {
    let data = read_with("who,a,b\nann,1.5,2.5\nbob,7,3\n", &options("real=a,b")).unwrap();
    assert_eq!(numbers(&read_like(&data, saved(&data, "libsvm")).unwrap()), numbers(&data));
}

#[test]
fn a_row_of_totals_gets_a_note() {
    let text = table("a,b", 6, |row| format!("{row}.5,{}", 10 - row));
    assert_notes(&real(text.clone() + "18,45\n").unwrap(), &["line 8 holds the sums"]);
    assert_notes(&real(text + "18,4\n").unwrap(), &[]);
}

#[test]
fn options_that_mean_nothing_are_refused_or_noted() {
    let text = "a,b\n1.5,2\n2.5,7\n";
    for (settings, message) in [
        ("real=a binned=a", "cannot be both 'real' and 'binned'"),
        ("real=all categorical=all", "cannot both be all"),
        ("real=a labels=a", "cannot be a unit and also left out"),
        ("real=all flip=on", "option 'flip'"),
        ("real=all reweight=0.8", "option 'reweight'"),
    ] {
        assert_fails(read_with(text, &options(settings)), message);
    }
    for bytes in [b"0,1\n1,0\n".into(), idx(&[2, 1], &[0, 1]), b">a\nAC\n>b\nAG\n".into()] {
        let data = read_with(bytes, &options("bins=4")).unwrap();
        assert!(data.notes().iter().any(|it| it.contains("'bins' has no effect")));
    }
    let in_memory = Dataset::from_values(&[1.5, 2.5], 1, &options("real=1 bins=4")).unwrap();
    assert_notes(&in_memory, &["'bins' has no effect"]);
    assert_notes(&real("2.5,1\n2.5,NA\n").unwrap(), &["no variation"]);
}

#[test]
fn bins_limits_the_intervals_and_a_shared_value_has_a_bin_of_its_own() {
    let text = table("x", 100, |row| if row % 2 == 0 { "0".into() } else { format!("{row}.5") });
    let data = read_with(text, &options("binned=x bins=3")).unwrap();
    let [edges, points] = data.reading().bins(0).unwrap();
    assert_eq!((edges.len(), points, data.row(0)), (4, &[0.0][..], vec![3.0]));
    assert_notes(&data, &[]);
    let later = read_like(&data, "x\n-1e9\n1e9\n").unwrap();
    assert_eq!((later.row(0), later.row(1)), (vec![0.0], vec![2.0]));
}

#[test]
fn what_is_left_out_or_refused_offers_types_auto_once() {
    let note = read("age,ok\n30,1\n41,0\n").unwrap().notes().concat();
    let errors = ["a,b\n1,0\n7,1\n", "a\n2.5\n3.5\n", "a,b\nx,p\ny,q\nx,p\n", "0.5,1\n0.25,0\n"]
        .map(|text| read(text).unwrap_err().to_string());
    for message in errors.iter().chain([&note]) {
        assert_eq!(message.matches("set 'types' to auto").count(), 1, "{message}");
    }
    let error = read_like(&read("a\n0\n1\n").unwrap(), "a\n7\n").unwrap_err().to_string();
    assert!(!error.contains("'types'"), "a model has its types already: {error}");
}
