use std::collections::HashMap;

use crate::{BASE, Place};

fn rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_summary_is_what_the_table_gives() {
    let place = Place::new();
    let text = "
        data = 'bars-and-stripes:2'
        seeds = 3
        updates = 200
        learning-rate = 8
        schedule = 'constant'
        monitor = ['ais', 'reconstruction', 'weight-norm']
        monitor-every = 20
        ais = { temperatures = 10, chains = 8 }
        grid.hidden = [1, 3]";
    place.run(text).unwrap();
    let (table, summary) =
        (rows(&place.read("out/table.csv")), rows(&place.read("out/summary.csv")));
    assert_eq!((table.len(), summary.len()), (2 * 3 * 3 * 11, 2 * 3));
    assert!(summary.iter().any(|row| !["", "0", "200"].contains(&row["best_updates"].as_str())));

    for row in &summary {
        let at = |updates: &str, column: &str| -> Vec<f64> {
            let is_of_row =
                |it: &&HashMap<_, _>| ["hidden", "measure"].iter().all(|&key| it[key] == row[key]);
            let found = table.iter().filter(is_of_row).filter(|it| it["updates"] == updates);
            found.filter_map(|it| it[column].parse().ok()).collect()
        };
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / 3.0;
        let means = (0..=10).map(|step| mean(at(&(20 * step).to_string(), "value")));
        let best = match row["measure"].as_str() {
            "ais_log_likelihood" => means.reduce(f64::max),
            "reconstruction_error" => means.reduce(f64::min),
            _ => None,
        };
        let [a, b, c] = at("200", "value")[..] else { panic!() };
        let spread = (((a - b).powi(2) + (b - c).powi(2) + (c - a).powi(2)) / 6.0).sqrt();
        let errors = Some(at("200", "std_error")).filter(|errors| !errors.is_empty());
        for (column, expected) in [
            ("best_mean", best),
            ("best_mean", best.map(|_| mean(at(&row["best_updates"], "value")))),
            ("final_mean", Some((a + b + c) / 3.0)),
            ("final_spread", Some(spread)),
            ("final_std_error", errors.map(mean)),
        ] {
            match expected {
                Some(expected) => assert!(
                    (row[column].parse::<f64>().unwrap() - expected).abs() < 1e-9,
                    "{column} of {row:?}"
                ),
                None => assert_eq!(row[column], ""),
            }
        }
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let place = Place::new();
    let text = "[variants.'@axis']\n'=1+1' = {}\n'-2' = { l1 = 1 }\n'a, \"b\"' = { l1 = 2 }";
    place.run(&format!("{BASE}monitor = 'weight-norm'\n{text}")).unwrap();
    for name in ["out/table.csv", "out/summary.csv"] {
        let mut names: Vec<_> =
            rows(&place.read(name)).iter().map(|row| row["'@axis"].clone()).collect();
        names.dedup();
        assert_eq!(names, ["'=1+1", "-2", "a, \"b\""]);
    }
}

#[test]
fn an_axis_of_updates_has_its_own_column() {
    let place = Place::new();
    place.run("data = 'shifting-bar:2'\ngrid.updates = [1, 2]").unwrap();
    let table = place.read("out/table.csv");
    assert!(
        table.starts_with("run_updates,seed,updates,measure,value,std_error\n1,0,0,"),
        "{table}"
    );
}

#[test]
fn the_end_of_runs_with_a_time_is_the_mean_of_all_their_ends() {
    let text =
        "data = 'shifter:4'\nseeds = 3\ntime = 0.1\nmonitor = 'weight-norm'\nmonitor-every = 50";
    let results = Place::new().run(text).unwrap();
    let cell = &results.cells[0];
    let ends = cell.runs.iter().map(|run| run.curve("weight_norm").last().unwrap().value);
    let curve = cell.mean_curve("weight_norm");
    assert!((curve.last().unwrap().mean - ends.sum::<f64>() / 3.0).abs() < 1e-12);
    assert!(curve.iter().all(|point| point.runs == 3));
}
