//! The part of the tour that runs a study and makes reports.

use std::fs;
use std::path::Path;

use rbm::study::{Cell, MeanPoint, RunState, Study};
use rbm::{Report, ReportOptions, Result, train};
use rbm_tests::options;
use tempfile::TempDir;

use crate::lines::Lines;
use crate::tools::{Program, built_in, run};

/// The second rate diverges.
const GRID: &str = "
title = 'Two rates'
data = 'rows.csv'
seed = 7
hidden = 2
updates = 6
l2 = 1
monitor = ['exact', 'ais', 'weight-norm']
monitor-every = 3
'ais.temperatures' = 5
'ais.chains' = 4
[grid]
learning-rate = [0.1, 1e38]
";

fn fields(point: MeanPoint) -> [f64; 5] {
    let [spread, error] = [point.spread, point.std_error].map(|it| it.unwrap_or(f64::NAN));
    [point.updates as f64, point.runs as f64, point.mean, spread, error]
}

impl Lines {
    fn names(&mut self, names: &[String]) {
        names.iter().for_each(|name| self.show::<f64>(name, []));
    }

    fn cell(&mut self, cell: &Cell, measures: &[&str], folder: &Path) {
        self.names(&cell.levels);
        cell.settings.iter().for_each(|(key, text)| self.names(&[format!("{key} = {text}")]));
        for run in &cell.runs {
            let (text, state) = match (&run.state, &run.model) {
                (RunState::Failed(error), _) => (error.as_str(), 2.0),
                (_, path) => {
                    (path.as_ref().unwrap().strip_prefix(folder).unwrap().to_str().unwrap(), 1.0)
                }
            };
            self.show(text, [run.seed as f64, state, cell.rows as f64]);
        }
        for &name in measures {
            let points = cell.runs[1].curve(name).iter();
            self.show(
                name,
                points
                    .flat_map(|it| [it.updates as f64, it.value, it.std_error.unwrap_or(f64::NAN)]),
            );
            self.show("mean", cell.mean_curve(name).into_iter().flat_map(fields));
            let summary = cell.summary(name);
            for point in [summary.and_then(|it| it.best), summary.map(|it| it.last)] {
                self.show("summary", point.into_iter().flat_map(fields));
            }
        }
    }

    fn report(&mut self, report: &Report, page: &str) {
        self.show(page, [report.html().len() as f64]);
        report.plots().for_each(|(name, svg)| self.show(name, [svg.len() as f64]));
    }
}

pub fn assert_same_study(program: &Program) -> Result<()> {
    let (own, mut lines) = (TempDir::new()?, Lines::default());
    let own = own.path();
    for folder in [own, program.folder()] {
        fs::create_dir(folder.join("data"))?;
        fs::write(folder.join("data/rows.csv"), "1,1,0\n0,1,1\n0,0,0\n")?;
        fs::write(folder.join("grid.toml"), GRID)?;
    }
    let mut study = Study::read(own.join("grid.toml"))?;
    study.set("seeds", "2")?;
    study.set_data_dir(own.join("data"));
    let results = study.run(own.join("runs"), Some(1))?;
    assert!(matches!(results.cells[1].runs[0].state, RunState::Failed(_)));

    lines.show(&results.title, [results.other_runs as f64]);
    for axis in &results.axes {
        lines.show::<f64>(&axis.name, []);
        lines.names(&axis.levels);
    }
    results.cells.iter().for_each(|cell| lines.cell(cell, &results.measures(), own));

    let settings: ReportOptions = options("plot.sum=on plot.pictures=2 burn-in=2");
    let data = built_in("bars-and-stripes:2");
    let model = train(&data, &options("hidden=2 updates=5"))?;
    let reports = [
        ("study.html", Report::of_study(&results, &settings)?),
        ("model.html", Report::of_model("A & B", &model, Some(&data), &settings)?),
    ];
    reports.iter().for_each(|(page, report)| lines.report(report, page));

    lines.assert_printed(&run(program.command().arg("study")));
    for (page, report) in &reports {
        assert!(
            fs::read_to_string(program.folder().join(page))? == report.html(),
            "{page} differs"
        );
        for (name, svg) in report.plots() {
            assert!(fs::read_to_string(program.folder().join("plots").join(name))? == svg);
        }
    }
    fs::remove_dir_all(program.folder().join("runs"))?;
    program.check_memory(&["study"]);
    Ok(())
}
