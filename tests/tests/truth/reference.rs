//! Models of real data, whose log Z was found by other programs.

use rbm::{Layer, Model, Result};
use rbm_tests::{Plain, assert_close, shared};
use serde_json::Value;

use crate::{model_of, options};

/// The models of a folder, each with its name and its entry in reference.json.
fn references(folder: &str) -> Option<Vec<(String, Model, Value)>> {
    let path = shared(&format!("models/{folder}/reference.json"))?;
    let entries: serde_json::Map<_, _> =
        serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let load =
        |name: &str| rbm::load_model(path.with_file_name(format!("{name}.safetensors"))).unwrap();
    Some(entries.into_iter().map(|(name, entry)| (name.clone(), load(&name), entry)).collect())
}

#[test]
fn snapshots_of_training_on_mnist_have_their_exact_values() -> Result<()> {
    let Some(models) = references("collapse") else { return Ok(()) };
    let Some(images) = shared("data/mnist/t10k-images-idx3-ubyte.gz") else { return Ok(()) };
    let data = rbm::read_data(images, &options(""))?;
    let mut summed = 0;
    for (name, model, entry) in models {
        let number = |key: &str| entry[key].as_f64().unwrap();
        let free = model.free_energy(Layer::Visible, &data, &options(""))?;
        let mean = -free.iter().sum::<f64>() / free.len() as f64;
        assert_close(mean, number("mean_log_unnormalized"), 1e-6, &name);
        if entry.get("log_z").is_some() {
            let found = rbm::evaluate(&model, Some(&data), &options("method=exact"))?;
            assert_close(found.log_z, number("log_z"), 1e-6, &name);
            assert_close(found.log_likelihood.unwrap(), number("log_likelihood"), 1e-6, &name);
            summed += 1;
        }
    }
    assert!(summed >= 9, "only {summed} models have a log Z");
    Ok(())
}

/// The parts of a machine that no weight connects.
fn blocks(whole: &Plain) -> Vec<Plain> {
    let (m, n) = (whole.b.len(), whole.c.len());
    let mut labels: Vec<usize> = (0..m + n).collect();
    for at in (0..m * n).filter(|&at| whole.w[at] != 0.0) {
        let (from, to) = (labels[at / n], labels[m + at % n]);
        labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
    }
    let block = |label: usize| {
        let visible: Vec<_> = (0..m).filter(|&i| labels[i] == label).collect();
        let hidden: Vec<_> = (0..n).filter(|&j| labels[m + j] == label).collect();
        Plain {
            w: visible
                .iter()
                .flat_map(|i| hidden.iter().map(move |j| whole.w[i * n + j]))
                .collect(),
            b: visible.iter().map(|&i| whole.b[i]).collect(),
            c: hidden.iter().map(|&j| whole.c[j]).collect(),
        }
    };
    (0..m + n).filter(|&unit| labels[unit] == unit).map(block).collect()
}

#[test]
fn models_that_fool_estimates_have_their_exact_values() -> Result<()> {
    let Some(mut models) = references("hard") else { return Ok(()) };
    // Its 2⁴⁰ states would take over an hour.
    models.retain(|(name, ..)| name != "needle");
    assert!(models.len() >= 5);
    for (name, model, entry) in models {
        let log_z =
            |block| Ok(rbm::evaluate(&model_of(block), None, &options("method=exact"))?.log_z);
        let found = blocks(&Plain::of(&model)).iter().map(log_z).sum::<Result<f64>>()?;
        assert_close(found, entry["log_z"].as_f64().unwrap(), 1e-6, name);
    }
    Ok(())
}

/// Salakhutdinov and Murray (2008), with 500 hidden units.
#[test]
fn annealing_finds_the_published_log_z() -> Result<()> {
    let Some(model) = shared("models/published/mnist-cd25-500.safetensors") else { return Ok(()) };
    let Some(images) = shared("data/mnist/t10k-sampled.csv.gz") else { return Ok(()) };
    let (model, data) = (rbm::load_model(model)?, rbm::read_data(images, &options(""))?);
    let found = rbm::evaluate(&model, Some(&data), &options("method=guarded ais.chains=512"))?;
    assert_close(found.log_z, 451.28, 0.25, "the guarded log Z");
    assert_close(found.guard.unwrap().ais_log_z, 451.28, 0.25, "log Z by plain AIS");
    assert_close(
        found.log_likelihood.unwrap() + found.log_z,
        -86.35 + 451.28,
        0.01,
        "mean ln p*(v)",
    );
    Ok(())
}
