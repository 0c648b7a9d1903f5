//! What a study has found, apart from its curves.

use rbm_study::{Cell, MeanPoint, Results, Run, RunState};

use crate::record::{Field, Record};

impl Record {
    /// A study's results, as from `rbm study`.
    pub fn of_study(results: &Results) -> Self {
        let states = results.cells.iter().flat_map(|cell| &cell.runs).map(state_of);
        let count = |wanted| states.clone().filter(|&state| state == wanted).count();
        let measures = results.measures();
        let cells = results.cells.iter().map(|cell| of_cell(cell, results, &measures));
        let axes = results.axes.iter().map(|axis| (&axis.name, Field::list(&axis.levels)));
        Self::default()
            .with("runs", states.clone().count())
            .with("failed", count("failed"))
            .with("missing", count("missing"))
            .with("cells", Field::list(cells))
            .unprinted("title", &results.title)
            .unprinted("measures", Field::list(measures))
            .unprinted("axes", Field::object(axes))
            .unprinted("other_runs", results.other_runs)
            .with_notes(&results.notes)
    }
}

fn of_cell(cell: &Cell, results: &Results, measures: &[&str]) -> Record {
    let summaries = measures.iter().filter_map(|measure| {
        let summary = cell.summary(measure)?;
        let best = Record::default().with("best", summary.best.map(of_point));
        Some((measure, best.with("final", of_point(summary.last))))
    });
    Record::default()
        .with("levels", Field::object(results.axes.iter().map(|it| &it.name).zip(&cell.levels)))
        .with("measures", Field::object(summaries))
        .unprinted("settings", Field::object(&cell.settings))
        .unprinted("rows", cell.rows)
        .unprinted("runs", Field::list(cell.runs.iter().map(of_run)))
}

fn of_point(point: MeanPoint) -> Record {
    Record::default()
        .with("updates", point.updates)
        .with("runs", point.runs)
        .with("mean", point.mean)
        .with("spread", point.spread)
        .with("std_error", point.std_error)
}

fn of_run(run: &Run) -> Record {
    let error = if let RunState::Failed(error) = &run.state { Some(error) } else { None };
    Record::default()
        .with("seed", run.seed)
        .with("state", state_of(run))
        .with("error", error)
        .with("model_path", run.model.clone())
}

fn state_of(run: &Run) -> &'static str {
    match run.state {
        RunState::Finished => "finished",
        RunState::Failed(_) => "failed",
        _ => "missing",
    }
}
