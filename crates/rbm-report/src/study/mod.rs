//! The page of a study.

mod curves;
mod estimates;
mod facets;
mod measure;
mod tables;

use rbm_core::Result;
use rbm_study::{Results, RunState};

use self::facets::{Facets, MAX_PANELS};
use self::measure::Measure;
use crate::markup::counted;
use crate::page::Page;
use crate::{Report, ReportOptions};

pub(crate) fn report(results: &Results, options: &ReportOptions) -> Result<Report> {
    let facets = Facets::new(results, options.color.as_deref())?;
    let measures = Measure::all_in(results, options);
    let runs = || results.cells.iter().flat_map(|cell| &cell.runs);
    let finished = runs().filter(|run| run.state == RunState::Finished).count();
    let missing = runs().filter(|run| run.state == RunState::Missing).count();
    let failed = runs().count() - finished - missing;

    let seeds = results.cells.first().map_or(0, |cell| cell.runs.len());
    let grid = format!(
        "{} × {}",
        counted(results.cells.len() as u64, "setting"),
        counted(seeds as u64, "seed")
    );
    let mut page = Page::new(&results.title, &format!("A study of {grid}"));
    if finished < runs().count() {
        page.warning(&format!(
            "The curves and the summary hold {finished} of {}. Failed: {failed}. Not finished: {missing}.",
            counted(runs().count() as u64, "run")
        ));
    }
    if facets.is_cut {
        page.warning(&format!(
            "The plots show the first {MAX_PANELS} panels; the tables show all."
        ));
    }
    page.notes(&results.notes);
    if !measures.is_empty() {
        page.heading("Learning curves");
        measures.iter().for_each(|measure| curves::add(&mut page, &facets, measure));
        estimates::add(&mut page, results, &facets, &measures);
        page.heading("Summary");
        tables::add_summary(&mut page, results, &measures);
    }
    tables::add_failures(&mut page, results);
    tables::add_settings(&mut page, results);
    Ok(page.finish())
}
