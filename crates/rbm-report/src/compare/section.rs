//! A comparison on a page.

use super::{Comparison, panels};
use crate::markup::number;
use crate::page::Page;
use crate::plot::{Chart, Mark, Panel, Pen, Point, Series, whole_span};

/// What the page calls the figures that depend on the kinds of columns.
struct Words {
    error: &'static str,
    means: &'static str,
    moments: &'static str,
    row_sum: &'static str,
    row_sum_axis: &'static str,
}

const BINARY: Words = Words {
    error: "RMS error of means",
    means: "Means",
    moments: "Each column's mean, and the covariances of pairs of columns.",
    row_sum: "The number of ones in a row.",
    row_sum_axis: "Row sum",
};

const CATEGORICAL: Words = Words {
    error: "RMS error of frequencies",
    means: "Frequencies",
    moments: "The frequency of each level of each column, and for pairs of columns the largest of \
              their connected correlations f(a, b) − f(a) f(b).",
    row_sum: "The number of cells in which a row differs from the consensus, which has the data's \
              commonest level in each categorical column and is off in any binary one.",
    row_sum_axis: "Distance to the consensus",
};

/// `names` are what the page calls the data and the other rows.
pub(crate) fn add(page: &mut Page, found: &Comparison, names: [&str; 2]) {
    let figure =
        |value: f64, decimals| if value.is_nan() { "none".into() } else { number(value, decimals) };
    let words = if found.levels.is_empty() { BINARY } else { CATEGORICAL };
    let of_numbers = [
        ("Mean KS distance", found.mean_ks_distance),
        ("RMS error of correlations", found.correlation_rmse),
    ];
    let of_numbers = of_numbers.into_iter().filter_map(|(name, it)| Some((name, figure(it?, 3))));
    page.headline(&Vec::from_iter(of_numbers.chain([
        (words.error, figure(found.mean_rmse, 4)),
        ("RMS error of covariances", figure(found.covariance_rmse, 4)),
        ("Their Pearson correlation", figure(found.covariance_pearson, 3)),
        ("Median distance to the data", figure(found.median_distance[1], 0)),
        ("Within the data", figure(found.median_distance[0], 0)),
    ])));
    panels::of_numbers(page, found, names);
    panels::of_levels(page, found, names);

    let mut panels = vec![
        agreement(words.means, &found.means),
        agreement("Pair covariances", &found.covariances),
    ];
    let mut caption = String::from(words.moments);
    if found.has_numbers() {
        caption += " The levels of a column of numbers are the data's bins.";
    }
    if !found.correlations[0].is_empty() {
        panels.push(agreement("Correlations of numbers", &found.correlations));
        caption += " The last panel has Pearson's correlations of the numbers themselves.";
    }
    let (x_label, y_label, columns) = (names[0].into(), names[1].into(), panels.len());
    let chart = Chart { x_label, y_label, legend_title: None, legend: Vec::new(), columns, panels };
    page.plot("moments", chart.svg("moments"), &format!("{caption} On the line they agree."));

    let mut plot = |name, labels: [&str; 2], mark, points: [Vec<Point>; 2], caption: &str| {
        let series = |(points, side)| Series { pen: Pen::nth(side), mark, points };
        let legend = names.iter().zip(0..).map(|(&name, side)| (Pen::nth(side), mark, name.into()));
        let chart = Chart {
            x_label: labels[0].into(),
            y_label: labels[1].into(),
            legend_title: None,
            legend: legend.collect(),
            columns: 1,
            panels: vec![panel("", points.into_iter().zip(0..).map(series).collect())],
        };
        page.plot(name, chart.svg(name), caption);
    };
    // Numbers alone have no consensus that says anything.
    if !found.has_numbers() || found.numeric_names.len() < found.types.len() {
        let caption = format!(
            "{} The total variation distance is {}.",
            words.row_sum,
            number(found.row_sum_distance, 3)
        );
        let labels = [words.row_sum_axis, "Share of rows"];
        plot("row-sums", labels, Mark::Band, curves(&found.row_sums), &caption);
    }
    let places =
        [0, 1].map(|side| points(&found.first_component[side], &found.second_component[side]));
    let caption = "Rows on the data's first two principal components.";
    plot("components", ["First component", "Second component"], Mark::Dots, places, caption);
    let [own, other] =
        found.exact_copies.unwrap_or(found.copies).map(|share| figure(100.0 * share, 1));
    let bins = if found.has_numbers() { "Numbers differ if their bins do. " } else { "" };
    let caption = format!(
        "The number of cells that differ from the nearest row of the data, other than the row itself. \
         {bins}Rows that lie nearer than the data's own are copied. \
         Exact copies: {other}%, and {own}% within the data."
    );
    let labels = ["Distance to the nearest row of the data", "Share of rows"];
    plot("neighbours", labels, Mark::Band, curves(&found.distances), &caption);
}

fn points(xs: &[f64], ys: &[f64]) -> Vec<Point> {
    let finite = xs.iter().zip(ys).filter(|(x, y)| x.is_finite() && y.is_finite());
    finite.map(|(&x, &y)| Point { x, y, spread: 0.0 }).collect()
}

/// Two histograms, over the values where either has some.
fn curves(shares: &[Vec<f64>; 2]) -> [Vec<Point>; 2] {
    let used = || shares.iter().flat_map(|all| (0..all.len()).filter(|&at| all[at] > 0.0));
    let span = used().min().unwrap_or(0)..=used().max().unwrap_or(0);
    let point =
        |all: &[f64], at| Point { x: at as f64, y: *all.get(at).unwrap_or(&0.0), spread: 0.0 };
    shares.each_ref().map(|all| span.clone().map(|at| point(all, at)).collect())
}

fn agreement(title: &str, [xs, ys]: &[Vec<f64>; 2]) -> Panel {
    let values = || xs.iter().chain(ys).copied();
    let ends: Vec<f64> =
        [f64::min, f64::max].iter().filter_map(|end| values().reduce(end)).collect();
    let line = Series { pen: Pen::GREY, mark: Mark::Band, points: points(&ends, &ends) };
    panel(title, vec![line, Series { pen: Pen::nth(0), mark: Mark::Dots, points: points(xs, ys) }])
}

fn panel(title: &str, series: Vec<Series>) -> Panel {
    let all = || series.iter().flat_map(|series| &series.points);
    let (x, y) = (whole_span(all().map(|it| it.x)), whole_span(all().map(|it| it.y)));
    Panel { title: (!title.is_empty()).then(|| title.into()).into_iter().collect(), x, y, series }
}
