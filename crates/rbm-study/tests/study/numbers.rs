use std::ops::ControlFlow;

use rbm_formats::load_model;

use crate::Place;

const SHORT: &str = "data = 'rows.csv'\nhidden = 2\nupdates = 100\nmonitor = 'exact'\n";

fn place(factor: f64) -> Place {
    let (place, line) =
        (Place::new(), |row: u32| format!("{},{}\n", factor * f64::from(row * 7 % 40), row * row));
    place.write("rows.csv", &String::from_iter((0..40).map(line)));
    place
}

#[test]
fn bins_is_an_axis_and_a_larger_unit_costs_its_jacobian() {
    let text = format!("{SHORT}real = 1\nbinned = 2\nvalid = 0.25\n[grid]\nbins = [2, 5]");
    let places = [place(1.0), place(4.0)];
    let [plain, scaled] = places.each_ref().map(|place| place.run(&text).unwrap());
    for ((plain, scaled), bins) in plain.cells.iter().zip(&scaled.cells).zip([2, 5]) {
        let model = load_model(plain.runs[0].model.as_ref().unwrap()).unwrap();
        assert_eq!(model.provenance().reading.bins(1).unwrap()[0].len(), bins + 1);
        for measure in ["exact_log_likelihood", "exact_valid_log_likelihood"] {
            let [plain, scaled] = [plain, scaled].map(|it| it.summary(measure).unwrap().last.mean);
            assert!((plain - scaled - 4f64.ln()).abs() < 1e-6, "{measure}: {plain} {scaled}");
        }
    }
}

#[test]
fn a_run_is_known_by_its_numbers_and_goes_on_as_if_it_had_not_been_cut_short() {
    let (text, whole, cut) = (format!("{SHORT}types = 'auto'"), place(1.0), place(1.0));
    let stop = |_| ControlFlow::Break(());
    cut.study(&text).unwrap().run_with_progress(cut.path("out"), Some(1), stop).unwrap_err();
    let [first, second] = [&whole, &cut].map(|place| {
        load_model(place.run(&text).unwrap().cells[0].runs[0].model.as_ref().unwrap()).unwrap()
    });
    assert_eq!(first, second);
    whole.write("rows.csv", &place(4.0).read("rows.csv"));
    assert_eq!(whole.run(&text).unwrap().other_runs, 1);
}
