use std::process::Stdio;

use rbm::{DataOptions, Dataset, EvalOptions, TrainOptions};
use serde_json::json;

use crate::{Call, Folder};

#[test]
fn train_and_eval_give_what_the_library_gives() {
    let folder = Folder::new();
    let trained = folder.json("train bars-and-stripes:3 --hidden 5 --updates 300 --seed 4 -o m");
    assert_eq!(trained["updates"], 300);
    assert!(trained["train_seconds"].as_f64().unwrap() > 0.0);

    let data = Dataset::bars_and_stripes(3, &DataOptions::default()).unwrap();
    let mut options = TrainOptions::default();
    (options.hidden, options.updates, options.run.seed) = (5, Some(300), 4);
    let model = rbm::train(&data, &options).unwrap();
    assert_eq!(folder.read("m"), rbm::model_to_bytes(&model).unwrap());

    let expected = rbm::evaluate(&model, Some(&data), &EvalOptions::default()).unwrap();
    let likelihood = expected.log_likelihood.unwrap();
    let found = folder.json("eval m bars-and-stripes:3");
    assert_eq!(
        [&found["method"], &found["std_error"], &found["rows"]],
        [&json!("exact"), &json!(0.0), &json!(16)]
    );
    assert!((found["log_z"].as_f64().unwrap() - expected.log_z).abs() < 1e-12);
    assert!((found["log_likelihood"].as_f64().unwrap() - likelihood).abs() < 1e-12);
    assert!(found["seconds"].is_f64());
    assert!(folder.ok("eval m bars-and-stripes:3").stdout.contains(&format!("{likelihood:.4}")));
}

#[test]
fn an_estimate_comes_with_its_method_and_error() {
    let folder = Folder::new();
    folder.ok("train shifting-bar --updates 500 -o m");
    let line = "eval m --method ais --ais.temperatures 200";
    let (exact, estimate) = (folder.json("eval m"), folder.json(line));
    let miss = exact["log_z"].as_f64().unwrap() - estimate["log_z"].as_f64().unwrap();
    assert!(miss.abs() < 5.0 * estimate["std_error"].as_f64().unwrap(), "{estimate}");
    assert_eq!(estimate["method"], "ais");
    assert!(estimate.get("log_likelihood").is_none());
    assert!(folder.ok(line).stdout.contains(" ± "));
}

#[test]
fn tempered_samplers_report_their_rates() {
    let folder = Folder::new();
    let train = |flags| folder.json(&format!("train shifting-bar --updates 50 -o m {flags}"));
    assert!(train("").get("swap_rates").is_none());
    let rates = train("--sampler pt --pt.temperatures 4")["swap_rates"].clone();
    assert_eq!(rates.as_array().unwrap().len(), 3);
    assert!(train("--sampler tt")["acceptance_rate"].as_f64().unwrap() > 0.0);
    assert!(folder.ok("sample m -n 5 --sample.method pt").stderr.contains("swap rates"));
}

#[test]
fn samples_repeat_with_their_seed_and_go_to_a_file_or_to_standard_output() {
    let folder = Folder::new();
    folder.ok("train shifter:2 --updates 10 -o m");
    let printed = folder.ok("sample m -n 30 --seed 1").stdout;
    assert_eq!(printed.lines().map(str::len).collect::<Vec<_>>(), [13; 30]);
    assert_ne!(folder.ok("sample m -n 30 --seed 2").stdout, printed);

    assert_eq!(folder.json("sample m -n 30 --seed 1 -o rows.csv")["rows"], 30);
    assert_eq!(folder.read("rows.csv"), printed.as_bytes());
    folder.ok("sample m -n 30 --seed 1 -o rows.csv.gz");
    assert!(folder.read("rows.csv.gz").starts_with(&[0x1f, 0x8b]));
    assert_eq!(folder.json("inspect rows.csv.gz")["ones"], printed.matches('1').count());
}

#[test]
fn inspect_tells_data_from_a_model() {
    let folder = Folder::new();
    let data = folder.json("inspect bars-and-stripes:3");
    assert_eq!(["rows", "columns", "ones", "missing"].map(|key| &data[key]), [16, 9, 72, 0]);
    folder.ok("train bars-and-stripes:3 --hidden 2 --epochs 3 --offsets d0 -o m");
    let model = folder.json("inspect m");
    assert_eq!([&model["visible"], &model["hidden"]], [9, 2]);
    assert_eq!(model["image_shape"], json!([3, 3]));
    assert_eq!([&model["training"]["offsets"], &model["training"]["updates"]], ["d0", "3"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    folder.ok("train shifter --updates 1 -o m");
    for line in ["sample m -n 5000 --burn-in 1", "inspect m", "eval m --json", "train --help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(line);
        command.stdout(writer.try_clone().unwrap()).stderr(Stdio::from(writer));
        assert_eq!(Call::from(command.output().unwrap()).status, Some(0), "{line}");
    }
}

#[test]
fn training_can_start_from_a_model() {
    let folder = Folder::new();
    folder.json("train shifting-bar:9 --flip --hidden 5 --updates 50 -o first");
    folder.json("train shifting-bar:9 --from first --updates 20 -o second");

    let first = rbm::load_model(folder.path("first")).unwrap();
    let data = rbm::read_data_for(&first, "shifting-bar:9", &DataOptions::default()).unwrap();
    let mut options = TrainOptions::default();
    options.updates = Some(20);
    let mut trainer = rbm::Trainer::from_model(&first, &data, &options).unwrap();
    trainer.run().unwrap();
    assert_eq!(folder.read("second"), rbm::model_to_bytes(&trainer.model().unwrap()).unwrap());

    let call =
        Call::from(folder.command("train shifter --from first --hidden 9 -o m").output().unwrap());
    assert_eq!(call.status, Some(2));
    assert!(call.stderr.contains("--hidden is for a new model"), "{call:?}");
}
