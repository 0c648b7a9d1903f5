use rbm_data::{Dataset, Reading, units_of};
use rbm_model::Model;
use rbm_report::{CompareOptions, Report, compare};
use roxmltree::Document;

use crate::{MIXED, Table, mixed, options, read, read_like};

fn comparison(data: &Table, other: &Table, settings: &str) -> Report {
    let data = read(data, settings);
    let found = compare(&data, &read_like(&data, other), &CompareOptions::default()).unwrap();
    Report::of_comparison(&found, "<i>first", "second")
}

/// The text of a plot, which must be well-formed XML, with bars between the pieces.
fn labels(report: &Report, name: &str) -> String {
    let document = Document::parse(report.plots().find(|plot| plot.0 == name).unwrap().1).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).map(|text| format!("{text}|")).collect()
}

#[track_caller]
fn assert_holds(text: &str, pieces: &[&str]) {
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "no {piece} in {text}"));
}

/// The cells of the first row of the table whose header starts so.
fn first_row<'a>(report: &'a Report, heading: &str) -> Vec<&'a str> {
    let table = report.html().split(&format!("<tr><th>{heading}</th>")).nth(1).unwrap();
    let cells = table.lines().nth(1).unwrap().split("<td>").skip(1);
    cells.map(|cell| cell.split('<').next().unwrap()).collect()
}

fn number(text: &str) -> f64 {
    text.replace('−', "-").parse().unwrap()
}

/// A model of data that was read so, whose real columns have a precision of 1.
fn model_of(reading: &Reading, [weights, visible, hidden]: [Vec<f32>; 3]) -> Model {
    let mut model = Model::new(weights, visible, hidden).unwrap();
    let levels =
        (0..reading.kinds.len()).map(|column| match reading.kinds[column].of_units().width() {
            1 => Vec::new(),
            _ => reading.values(column),
        });
    model = model.with_levels(&Vec::from_iter(levels)).unwrap();
    let precisions = (0..reading.kinds.len()).flat_map(|column| {
        vec![f32::from(reading.scaling(column).is_some()); reading.kinds[column].of_units().width()]
    });
    model = model.with_precisions(&Vec::from_iter(precisions)).unwrap();
    let mut provenance = model.provenance().clone();
    provenance.reading = reading.clone();
    model.set_provenance(provenance).unwrap();
    model
}

fn page(model: &Model, data: Option<&Dataset>, settings: &str) -> Report {
    Report::of_model("A model", model, data, &options(settings)).unwrap()
}

#[test]
fn numbers_get_histograms_in_their_units_and_levels_get_bars() {
    let rising = |step: f64| Vec::from_iter((0..100).map(|it| step * f64::from(it)));
    let data = vec![
        ("<b>tiny", rising(1e-7)),
        ("huge", rising(1e8)),
        ("zeros", rising(1.0).into_iter().map(|it| (it - 59.0).max(0.0)).collect()),
        ("grade", (0..100).map(|it| f64::from(it % 4 + 3)).collect()),
        ("bit", (0..100).map(|it| f64::from(it < 10)).collect()),
    ];
    let mut other = data.clone();
    (other[1].1[0], other[3].1[0]) = (1e15, 9.0);
    let report = comparison(&data, &other, "real=1,2 binned=3 categorical=4");
    assert_holds(
        &labels(&report, "histograms.svg"),
        &[
            "<b>tiny|KS 0.000|",
            "|4e−6|",
            "huge|KS 0.010|",
            "|4e9|",
            "|0.0%|1.0%|zeros|",
            "exactly 0|60.0%|60.0%|",
        ],
    );
    assert_holds(
        &labels(&report, "frequencies.svg"),
        &["grade|3|25.0%|24.0%|", "|9|0.0%|1.0%|", "bit|0|90.0%|90.0%|1|10.0%|10.0%|"],
    );
    // The mean of 0 to 99 is 49.5, and their deviation 28.87.
    let figures =
        ["4.95e−6", "4.95e−6", "2.89e−6"].map(|it| format!("<td class='number'>{it}</td>"));
    assert_holds(report.html(), &[&figures.concat(), "Correlations of numbers"]);
    assert!(!["<b>", "<i>", "NaN"].iter().any(|it| labels_and_markup(&report).contains(it)));
}

/// The page without the encoded copies of its plots.
fn labels_and_markup(report: &Report) -> String {
    report.html().split('\'').filter(|piece| !piece.starts_with("data:")).collect()
}

#[test]
fn a_wide_table_shows_the_columns_that_differ_most_and_says_so() {
    let cells = Vec::from_iter((0..30).map(|it| f64::from(it) + 0.5));
    let data = vec![("", cells); 50];
    let mut other = data.clone();
    other[49].1.fill(3.0);
    let report = comparison(&data, &other, "real=all");
    let found = labels(&report, "histograms.svg");
    assert!(found.contains("column 50|KS 0.900|") && found.matches("KS").count() == 36, "{found}");
    assert_holds(report.html(), &["the 36 of the 50 such columns"]);
}

#[test]
fn constant_and_empty_columns_are_drawn_with_finite_numbers() {
    let data = vec![("zero", vec![0.0; 5]), ("same", vec![1e-9; 5]), ("gone", vec![1.0; 5])];
    let mut other = data.clone();
    other[2].1.fill(f64::NAN);
    for settings in ["real=all", "binned=all"] {
        let text = labels_and_markup(&comparison(&data, &other, settings));
        assert!(text.contains("KS 0.000") && !text.contains("NaN") && !text.contains("inf"));
    }
}

#[test]
fn a_mixed_model_is_shown_in_the_units_of_its_data() {
    let table = mixed(300, 1);
    let data = read(&table, MIXED);
    let spans = Vec::from_iter(units_of(&data).spans());
    let (units, bins) = (units_of(&data).count(), spans[2].units.len() as f32);
    let mut weights = vec![0.0; units];
    (weights[0], weights[units - 1], weights[spans[2].units.end - 1]) = (0.5, -0.75, 1.0);
    let model = model_of(data.reading(), [weights, vec![0.0; units], vec![0.0]]);
    let report = page(&model, Some(&data), "plot.samples=100");
    assert_holds(
        report.html(),
        &["of 2 real, 1 binned, 1 categorical and 1 binary column, and 1 binary hidden"],
    );

    let [tiny, huge] = [0, 4].map(|column| data.reading().scaling(column).unwrap());
    let expected = format!(
        "skewed = 0|{:.3}|huge down by {:.2e}|0.750|tiny up by {}|0.500|skewed: ",
        1.0 - 1.0 / bins,
        huge[1],
        format!("{:.2e}", tiny[1]).replace('-', "−")
    );
    assert_holds(&labels(&report, "levels.svg"), &[&expected]);
    assert_holds(&labels(&report, "couplings.svg"), &["tiny|", "skewed|"]);
    assert_holds(&labels(&report, "histograms.svg"), &["Data|Samples|tiny|"]);

    let (row, sample) = (first_row(&report, "Row"), first_row(&report, "Sample"));
    for (cell, (_, cells)) in row[1..].iter().zip(&table) {
        assert!((number(cell) - cells[0]).abs() <= 0.005 * cells[0], "{row:?}");
    }
    for (cell, [center, scale]) in [(sample[1], tiny), (sample[5], huge)] {
        assert!((number(cell) - center).abs() < 6.0 * scale, "{sample:?}");
    }
}

#[test]
fn a_mode_that_annealing_missed_has_its_mean_in_the_units_of_the_data() {
    // Each column has the center 100 and the scale 10. With all hidden units on, its mean is five
    // deviations higher, and that state has the weight exp(30 × 5² / 2 − 10 × 35) = e²⁵.
    let data = read(&vec![("", vec![90.0, 110.0]); 30], "real=all");
    let model = model_of(data.reading(), [vec![0.5; 300], vec![0.0; 30], vec![-35.0; 10]]);
    let report = page(&model, None, "method=guarded ais.base=uniform ais.temperatures=50");
    let row = first_row(&report, "Share");
    assert!(row[0] == "100%" && row[1..].iter().all(|it| number(it) == 150.0), "{row:?}");
}

#[test]
fn real_pixels_are_shown_as_pictures_on_the_scale_of_the_data() {
    let data = read(&vec![("", vec![10.0, 30.0, 250.0]); 6], "real=all");
    let model = model_of(data.reading(), [vec![0.1; 12], vec![0.0; 6], vec![0.0; 2]]);
    let shaped = data.clone().with_image_shape(2, 3).unwrap();
    for (data, settings) in
        [(&shaped, "plot.samples=0"), (&data, "plot.samples=0 plot.image-width=3")]
    {
        let report = page(&model, Some(data), settings);
        let plots = Vec::from_iter(report.plots().map(|plot| plot.0));
        assert_eq!(plots, ["filters.svg", "samples.svg", "data.svg"]);
        assert_holds(report.html(), &["white is 10 or less, and black is 250 or more"]);
    }
}
