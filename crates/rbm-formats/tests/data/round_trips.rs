//! A table comes back as it was written, by people or by librbm, and every line is accounted for.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rbm_data::{Dataset, from_states, options_like, starts_of};

use crate::arrays::saved;
use crate::{options, read, read_with};

type Cells = Vec<Vec<Option<bool>>>;

/// Tables in which the first row is whole, and the others have gaps.
fn cells() -> impl Strategy<Value = Cells> {
    let table = |columns| {
        let first = prop::collection::vec(any::<bool>().prop_map(Some), columns);
        let row = prop::collection::vec(prop::option::weighted(0.85, any::<bool>()), columns);
        (first, prop::collection::vec(row, 1..60))
            .prop_map(|(first, rest)| [vec![first], rest].concat())
    };
    (2..7_usize).prop_flat_map(table)
}

fn cells_of(data: &Dataset) -> Cells {
    let cell = |value: f32| (!value.is_nan()).then_some(value == 1.0);
    (0..data.rows()).map(|row| data.decoded_row(row).into_iter().map(cell).collect()).collect()
}

/// The lines that the notes say were left out.
fn left_out(data: &Dataset) -> usize {
    let count =
        |note: &String| note.strip_prefix("left out ")?.split(' ').next()?.parse::<usize>().ok();
    data.notes().iter().filter_map(count).sum()
}

const LABELS: [&str; 10] = [
    "ann",
    "Lee, Ann",
    "# 7",
    "% up",
    "1/5/2020 9:00",
    "Lot 1 2 3 x",
    "a;b",
    "say \"hi\"",
    "two\nlines",
    "007x",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        cases: 500,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_mix_of_habits_reads_back_and_every_line_is_read_or_noted(
        cells in cells(),
        words in select(&[["0", "1"], ["-1", "1"], ["0.0", "1.0"], ["False", "True"], ["no", "yes"], ["F", "T"]]),
        gap in select(&["NA", "?", ".", "None", ""]),
        separator in select(&[",", ";", "\t", " "]),
        end in select(&["\n", "\r\n", "\n\n"]),
        titles in prop::sample::subsequence(&["Answers", "A survey of 2020, by mail, first wave, all sites, all ages, both sexes, no exclusions, raw, unweighted", "# Exported on Monday: it's \"final"], 0..3),
        footnotes in prop::sample::subsequence(&["Source: a survey", "# the end"], 0..2),
        labels in prop::option::of(prop::collection::vec(select(&LABELS), 60)),
        comment_after in 0..100_usize,
        [quoted, named, label_last] in any::<[bool; 3]>(),
    ) {
        let gap = if separator == " " && gap.is_empty() { "NA" } else { gap };
        let line = |label: Option<&'static str>, mut cells: Vec<&str>| {
            label.into_iter().for_each(|it| cells.insert(if label_last { cells.len() } else { 0 }, it));
            let cell = |it: &str| match quoted || it.contains(['"', '\n']) || it.contains(separator) {
                true => format!("\"{}\"", it.replace('"', "\"\"")),
                false => it.into(),
            };
            cells.into_iter().map(cell).collect::<Vec<_>>().join(separator)
        };
        let mut lines = Vec::from_iter(titles.iter().map(|it| it.to_string()));
        let names = &["q1", "q2", "q3", "q4", "q5", "q6"][..cells[0].len()];
        lines.extend(named.then(|| line(labels.as_ref().map(|_| "id"), names.into())));
        // A row of empty cells alone is a blank one, or with a label may be a footnote.
        let cells = Vec::from_iter(cells.into_iter().filter(|row| !gap.is_empty() || row.iter().any(Option::is_some)));
        for (at, row) in cells.iter().enumerate() {
            let label = labels.as_ref().map(|all| if at == 0 { "first" } else { all[at] });
            let row = row.iter().map(|cell| cell.map_or(gap, |bit| words[usize::from(bit)]));
            let marked_and_empty = label.is_some_and(|it| it.starts_with(['#', '%'])) && cells[at].iter().all(Option::is_none);
            lines.push(line(label.map(|it| if marked_and_empty { "x" } else { it }), row.collect()));
            lines.extend((at == comment_after).then(|| "% checked up to here".into()));
        }
        lines.extend(footnotes.iter().map(|it| it.to_string()));

        let data = read(lines.join(end)).unwrap();
        prop_assert_eq!(cells_of(&data), cells, "{}", lines.join(end));
        prop_assert_eq!(&data.reading().column_names, if named { names } else { &[] });
        prop_assert_eq!(data.labels().len(), usize::from(labels.is_some()));
        prop_assert_eq!(lines.len(), data.rows() + usize::from(named) + left_out(&data));
    }

    #[test]
    fn whatever_is_written_reads_back_under_its_model(
        cells in cells(),
        (words, own) in select(&[(["0", "1"], ""), (["-1", "1"], ""), (["n", "y"], ""), (["1", "2"], "two-valued=all"), (["group 1", "group 2"], "two-valued=all")]),
        header in select(&["", "q", "20", "no "]),
        settings in select(&["", "flip=on", "transpose=on", "encoding=latin1"]),
        ending in select(&["csv", "tsv", "csv.gz", "libsvm", "npy", "npz", "mat", "h5"]),
        count in 1..8_usize,
    ) {
        let width = cells[0].len();
        let mut table: Vec<Vec<String>> = Vec::from_iter((!header.is_empty()).then(|| (0..width).map(|at| format!("{header}{at}")).collect()));
        let both = [false, true].map(|bit| vec![Some(bit); width]);
        let word = |cell: &Option<bool>| cell.map_or("NA", |bit| words[usize::from(bit)]).to_string();
        table.extend(both.iter().chain(&cells).map(|row| row.iter().map(word).collect()));
        if settings == "transpose=on" {
            table = (0..width).map(|at| table.iter().map(|row| row[at].clone()).collect()).collect();
        }
        let text = Vec::from_iter(table.iter().map(|row| row.join(","))).join("\n");
        let settings = format!("{own} {settings} header={}", !header.is_empty());
        let first = read_with(text, &options(&settings)).unwrap();

        let backwards = starts_of(&first, 0).unwrap().select((0..first.rows()).rev()).unwrap();
        let states = backwards.cycled(count).unwrap();
        let samples = from_states(states, first.reading(), rbm_kernels::Key(0)).unwrap();
        for written in [&samples, &first].into_iter().filter(|it| ending != "libsvm" || it.missing() == 0) {
            let again = read_with(saved(written, ending), &options_like(&first, &options(""))).unwrap();
            prop_assert_eq!(cells_of(&again), cells_of(written));
        }
    }
}

#[test]
fn libsvm_keeps_its_numbers_and_its_class() {
    for (text, settings) in
        [("1 0:1 3:1\n2 1:1\n", "two-valued=label"), ("5 2:1 4:1\n7 1:1\n", "columns=4,2")]
    {
        let first = read_with(text, &options(settings)).unwrap();
        let again =
            read_with(saved(&first, "libsvm"), &options_like(&first, &options(""))).unwrap();
        assert_eq!(cells_of(&again), cells_of(&first));
    }
}
