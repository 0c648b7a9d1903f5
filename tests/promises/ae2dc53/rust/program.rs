//! A program written against the release, and what the release stored.

use std::path::Path;

use rbm::study::{Results, Study};
use rbm::*;

/// By enumeration, for the model of every program here.
const LOG_Z: f64 = 3.514546585;

/// `folder` holds a copy of what the release stored.
pub fn run(folder: &Path) -> Result<()> {
    let weights = vec![1.0, -2.0, 0.5, 0.0, -1.0, 1.5];
    let model = Model::new(weights, vec![0.5, -1.0, 0.0], vec![0.25, -0.5])?;
    assert_eq!(load_model(folder.join("model.safetensors"))?, model);

    let mut reading = DataOptions::default();
    reading.set("weight-column", "n")?;
    let data = read_data(folder.join("survey.csv"), &reading)?;
    let scores = score(&model, &data, &EvalOptions::default())?;
    assert!((scores.evaluation.log_z - LOG_Z).abs() < 1e-6);
    // The first row is the next two, with the cell in which they differ left out.
    let p: Vec<f64> = scores.log_probabilities.iter().map(|it| it.exp()).collect();
    assert!((p[0] - p[1] - p[2]).abs() < 1e-6);
    let whole = complete(&model, &data, &CompleteOptions::default())?;
    assert!((f64::from(whole.row(0)[1]) - p[2] / p[0]).abs() < 1e-6);

    // A checkpoint knows its rows, with their gaps and weights, by a fingerprint.
    let checkpoint = folder.join("checkpoint-tt.safetensors");
    let mut trainer = Trainer::resume(checkpoint, &data, &RunOptions::default())?;
    assert_eq!(trainer.updates(), 5);
    assert!(trainer.mixing().acceptance_rate.is_some_and(|rate| rate > 0.0));
    assert_eq!((trainer.run()?, trainer.updates()), (Outcome::Finished, 10));

    // The stored data set has that fingerprint too. The ladder has moved from its even start.
    let data = data_from_bytes(&std::fs::read(folder.join("rows.safetensors"))?)?;
    let checkpoint = folder.join("checkpoint-pt.safetensors");
    let mut trainer = Trainer::resume(checkpoint, &data, &RunOptions::default())?;
    let Mixing { betas, swap_rates, .. } = trainer.mixing();
    assert!(betas.len() == 3 && betas[1] != 0.5 && swap_rates.iter().all(|&rate| rate > 0.0));
    assert_eq!((trainer.run()?, trainer.updates()), (Outcome::Finished, 10));

    let stack = load_stack(folder.join("two-layers.safetensors"))?;
    assert_eq!(stack.layers()[0].weights(), model.weights());
    assert_eq!(stack.layers()[1].weights(), [2.0, -1.0]);

    // A study knows its finished runs by their identities, and so does none of them again.
    let stored = Results::read(folder.join("study"))?;
    let again = Study::read(folder.join("study.toml"))?.run(folder.join("study"), Some(1))?;
    assert_eq!((again.other_runs, again.cells[0].runs.len()), (0, 2));
    assert_eq!(again, stored);
    Ok(())
}
