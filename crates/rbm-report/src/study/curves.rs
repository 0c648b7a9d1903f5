//! One measure against updates.

use super::facets::Facets;
use super::measure::Measure;
use crate::page::Page;
use crate::plot::{Chart, Mark};

pub(super) fn add(page: &mut Page, facets: &Facets<'_>, measure: &Measure<'_>) {
    let draw = |cell: &_, pen| vec![measure.series(cell, pen, Mark::Band)];
    let mut chart = facets.chart(Mark::Band, draw, |curves| measure.span(curves));
    chart.y_label = measure.label_with_unit();
    let mut points = chart.panels.iter().flat_map(|it| &it.series).flat_map(|it| &it.points);
    let bands = match points.any(|point| point.spread > 0.0) {
        true => " Lines are means over seeds, and bands are ± one standard deviation.",
        false => "",
    };
    show(page, &measure.file_name(), &chart, &format!("{}.{bands}", measure.meaning));
}

/// Adds a chart, with a word on what lies outside its panels.
pub(super) fn show(page: &mut Page, name: &str, chart: &Chart, caption: &str) {
    let cut = match chart.has_exits() {
        true => " A triangle marks where a curve leaves the range for good.",
        false => "",
    };
    page.plot(name, chart.svg(name), &format!("{caption}{cut}"));
}
