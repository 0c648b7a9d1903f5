//! A table of numbers, words and gaps, through the subcommands.

use serde_json::json;

use crate::Folder;

const SHORT: &str = "--types auto --updates 60 --threads 1";

/// With `rows.csv`, in whose every tenth row the height is missing.
fn folder() -> Folder {
    let line = |row: usize| {
        let height =
            if row % 10 == 3 { "NA".into() } else { format!("1{}.25", 50 + row * 17 % 41) };
        format!("P{row},{height},{},{}\n", row % 2 * row * row, ["Ulm", "Bonn", "Jena"][row % 3])
    };
    let folder = Folder::new();
    folder.write(
        "rows.csv",
        String::from("who,height,spent,town\n") + &String::from_iter((0..60).map(line)),
    );
    folder
}

#[test]
fn the_way_to_model_a_mixed_table_is_offered_and_its_types_are_shown() {
    let folder = folder();
    folder.fails("inspect rows.csv", 1, "set --types auto");
    let found = folder.json("inspect rows.csv --types auto --bins 4");
    assert_eq!(found["types"], json!(["real", "binned", "categorical"]));
    assert_eq!((&found["bins"][1]["points"], &found["units"]), (&json!([0.0]), &json!(1 + 5 + 3)));
    let call = folder.ok("inspect rows.csv --real height --bins 4 --labels spent");
    assert!(call.stderr.contains("so --bins has no effect"), "{call:?}");
}

#[test]
fn filled_rows_keep_their_known_cells_and_samples_read_back() {
    let folder = folder();
    folder.ok(&format!("train rows.csv --hidden 4 --valid 0.2 {SHORT} -o m"));
    let (filled, given) =
        (folder.ok("complete m rows.csv --fill.spread").stdout, folder.read("rows.csv"));
    assert!(filled.starts_with("who,height,spent,town,height_sd,spent_sd\n"), "{filled}");
    for (filled, given) in filled.lines().zip(String::from_utf8(given).unwrap().lines()).skip(1) {
        let cell = |at: usize| filled.split(',').nth(at).unwrap().parse::<f64>().unwrap();
        match given.contains("NA") {
            true => assert!((150.0..191.0).contains(&cell(1)) && cell(4) > 1.0, "{filled}"),
            false => assert_eq!(filled, format!("{given},0,0")),
        }
    }
    let likelihoods = ["csv", "npy", "h5", "libsvm"].map(|ending| {
        folder.ok(&format!("sample m -n 20 -o drawn.{ending}"));
        folder.json(&format!("eval m drawn.{ending}"))["log_likelihood"].as_f64().unwrap()
    });
    assert_eq!(likelihoods, [likelihoods[0]; 4]);
}

#[test]
fn further_training_and_stacks_keep_the_scales_and_the_bins() {
    let folder = folder();
    folder.ok(&format!("train rows.csv --hidden 4 {SHORT} -o m"));
    folder.write("more.csv", "town,spent,height\nUlm,3,140\nBonn,900,200\n");
    let call = folder.ok(&format!("train more.csv --from m --bins 2 {SHORT} -o further"));
    assert!(call.stderr.contains("keep the model's types and bins"), "{call:?}");
    folder.ok(&format!("train rows.csv --hidden 4,2 {SHORT} -o stack"));
    let columns = |name: &str| {
        let found = folder.json(&format!("inspect {name}"));
        ["types", "scalings", "bins", "levels"].map(|key| found[key].clone())
    };
    assert_eq!([columns("further"), columns("stack")], [columns("m"), columns("m")]);
    assert!(folder.ok("sample stack -n 2").stdout.starts_with("height,spent,town\n"));
}
