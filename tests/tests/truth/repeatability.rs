//! A seed decides every bit of a result, and the number of threads decides none.

use std::ops::ControlFlow;

use rbm::{Dataset, Layer, Outcome, Result, Trainer};
use rbm_kernels::{BitMatrix, Cpu, Device, Outputs, Rows};
use rbm_model::rbm_of;
use rbm_tests::{Random, random_data, random_model, rows_of};

use crate::{SAMPLERS, options};

/// Three threads cut the work differently from two.
#[track_caller]
fn assert_same_on_any_threads<T: PartialEq>(settings: &str, run: impl Fn(&str) -> Result<T>) {
    let [one, two, three] =
        [1, 2, 3].map(|count| run(&format!("{settings} threads={count}")).unwrap());
    assert!(one == two && one == three, "the thread count changes the result of {settings}");
}

/// At 784×300 and 130 rows every kernel has enough work to share it.
#[test]
fn training() -> Result<()> {
    let bits = random_data(300, 784, 0.2, 0);
    let grey = Random::new(0).values(300 * 784, 0.0, 1.0);
    let sampled = Dataset::from_values(&grey, 784, &options("binarize=sample"))?;
    let grey = Dataset::from_values(&grey, 784, &options("binarize=none"))?;
    for (data, settings) in [
        (&bits, "sampler=cd"),
        (&bits, "sampler=pcd momentum=0.5 l1=0.001 sparsity.target=0.1"),
        (&bits, "sampler=fpcd"),
        (&bits, "sampler=pt pt.temperatures=3 pt.adapt=on"),
        (&bits, "sampler=tt tt.temperatures=3 tt.lowest-beta=0.99"),
        (&bits, "sampler=exact hidden=9"),
        (&sampled, "optimizer=adam offsets=aa"),
        (&grey, "sampler=cd"),
    ] {
        let settings = format!("hidden=300 batch-size=130 updates=5 {settings}");
        assert_same_on_any_threads(&settings, |settings| rbm::train(data, &options(settings)));
    }
    Ok(())
}

/// A few rows are summed without tables, and many with them.
#[test]
fn a_row_has_the_same_means_alone_as_in_a_batch() -> Result<()> {
    let (cpu, mut random) = (Cpu::new(Some(1)), Random::new(0));
    let machine = cpu.write_machine(&rbm_of(&random_model(100, 40, 1.0, 0)))?;
    let means = |rows: &BitMatrix| {
        let mut means = Default::default();
        cpu.half_step(
            &machine,
            Layer::Hidden,
            Rows::States(&rows.clone().into()),
            Outputs::Means(&mut means),
        )?;
        cpu.read_reals(&means)
    };
    let density = |row: usize| [0.03, 0.5, 0.97][row % 3];
    let batch = BitMatrix::from_fn(90, 100, |row, _| random.bits(1, density(row))[0] == 1.0)?;
    for (row, in_batch) in means(&batch)?.chunks(40).enumerate() {
        assert_eq!(means(&batch.select(row..row + 1)?)?, in_batch);
    }
    Ok(())
}

#[test]
fn log_z_and_likelihoods() {
    let data = random_data(300, 784, 0.2, 0);
    let (ais, reverse) =
        ("method=ais ais.temperatures=20", "method=reverse-ais ais.temperatures=20");
    for (hidden, scale, data, settings) in [
        (18, 0.2, Some(&data), "method=exact"),
        (10, 0.2, Some(&data), "method=exact"),
        (12, 1000.0, None, "method=exact"),
        (70, 0.2, Some(&data), ais),
        (70, 0.2, None, ais),
        (70, 0.2, Some(&data), reverse),
        (70, 0.2, None, reverse),
    ] {
        let model = random_model(784, hidden, scale, 0);
        assert_same_on_any_threads(settings, |settings| {
            let found = rbm::evaluate(&model, data, &options(settings))?;
            Ok((found.log_z, found.std_error, found.effective_samples, found.log_likelihood))
        });
    }
}

#[test]
fn samples() {
    let model = random_model(784, 300, 0.1, 0);
    for method in ["gibbs", "pt pt.temperatures=3", "tt tt.temperatures=3 tt.lowest-beta=0.99"] {
        let settings = format!("chains=130 burn-in=3 thin=1 sample.method={method}");
        assert_same_on_any_threads(&settings, |settings| {
            let samples = rbm::sample(&model, 200, &options(settings))?;
            Ok((rows_of(&samples.rows), samples.mixing))
        });
    }
}

#[test]
fn a_run_repeats_with_its_seed_and_differs_with_another() -> Result<()> {
    let (data, model) = (random_data(30, 12, 0.3, 0), random_model(12, 5, 1.0, 0));
    let results = |seed: u64| -> Result<Vec<Vec<f64>>> {
        let mut all = Vec::new();
        for sampler in SAMPLERS {
            let settings = format!("sampler={sampler} batch-size=10 seed={seed}");
            all.push(rbm_tests::widened(&crate::stepped(&model, &data, &settings, 5)?.weights()));
        }
        let settings = options(&format!("seed={seed} burn-in=5"));
        all.push(rows_of(&rbm::sample(&model, 20, &settings)?.rows).concat());
        let settings = options(&format!("seed={seed} method=ais ais.temperatures=10"));
        all.push(vec![rbm::evaluate(&model, Some(&data), &settings)?.log_z]);
        Ok(all)
    };
    assert_eq!(results(1)?, results(1)?);
    assert!(results(1)?.iter().zip(results(2)?).all(|(one, two)| *one != two));
    Ok(())
}

/// With a rate of zero and no averaging, μ shows the mean of the latest chains or of the batch.
#[test]
fn successive_steps_draw_afresh() -> Result<()> {
    let grey = Dataset::from_values(&[0.5; 50 * 20], 20, &options("binarize=sample"))?;
    let bits = random_data(50, 20, 0.5, 0);
    let chains =
        ["cd", "pcd", "fpcd", "pt", "tt"].map(|name| (&bits, format!("offsets=mm sampler={name}")));
    for (data, settings) in chains.into_iter().chain([(&grey, "offsets=dd".into())]) {
        let settings =
            format!("{settings} learning-rate=0 initial-weights=0 initial-bias=zero sliding=1");
        let (mut trainer, mut seen) = (Trainer::new(data, &options(&settings))?, Vec::new());
        for _ in 0..5 {
            trainer.step()?;
            let mu = trainer.model()?.offset(Layer::Visible);
            let counts: Vec<f32> = mu.iter().map(|mean| (50.0 * mean).round()).collect();
            assert!(!seen.contains(&counts), "{settings} repeats a draw");
            seen.push(counts);
        }
    }
    Ok(())
}

#[test]
fn a_run_that_was_stepped_and_stopped_ends_as_a_whole_one_does() -> Result<()> {
    let data = random_data(30, 12, 0.3, 0);
    for sampler in SAMPLERS {
        let settings = options(&format!("sampler={sampler} hidden=4 batch-size=7 updates=20"));
        let mut trainer = Trainer::new(&data, &settings)?;
        (0..8).try_for_each(|_| trainer.step())?;
        assert_eq!(trainer.run_with_progress(|_| ControlFlow::Break(()))?, Outcome::Stopped);
        assert_eq!(trainer.run()?, Outcome::Finished);
        assert!(trainer.model()? == rbm::train(&data, &settings)?, "{sampler}");
    }
    Ok(())
}
