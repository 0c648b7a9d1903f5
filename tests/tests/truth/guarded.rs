//! The guarded estimate finds the mass that AIS misses, and its samples give each mode its share.

use rbm::{Evaluation, Model, Result, SampleMethod, Verdict};
use rbm_kernels::{Cpu, Flips, Layer, Parameters, PerLayer, Rbm};
use rbm_model::Marginal;
use rbm_tests::{
    Plain, Random, assert_all_close, assert_close, random_model, rows_of, shared, states,
};

use crate::{dataset, model_of, options};

const BRIEF: &str = "ais.temperatures=500";

fn guarded(model: &Model, settings: &str) -> Result<Evaluation> {
    rbm::evaluate(model, None, &options(&format!("method=guarded {settings}")))
}

fn exact(model: &Model) -> f64 {
    rbm::evaluate(model, None, &options("method=exact")).unwrap().log_z
}

/// A broad mode with 4 hidden units off, and one that holds `share` of the mass with them on. The
/// other hidden units are nearly free, so neither mode is a few heavy states.
fn two_modes(visible: usize, hidden: usize, share: f64, seed: u64) -> Plain {
    let mut machine = Plain::of(&random_model(visible, hidden, 0.3, seed));
    for row in machine.w.chunks_mut(hidden) {
        row[..4].fill(3.0);
    }
    machine.b.iter_mut().for_each(|bias| *bias -= 6.0);
    let [off, on] = [-1000.0, 1000.0].map(|bias| {
        machine.c[..4].fill(bias);
        exact(&model_of(&machine)) - 4.0 * f64::max(bias, 0.0)
    });
    machine.c[..4].fill((off - on + (share / (1.0 - share)).ln()) / 4.0);
    machine
}

/// The parts side by side, with every weight between them uniform in ±`coupling`.
fn side_by_side(parts: &[Plain], coupling: f32) -> Plain {
    let (b, c): (Vec<f64>, Vec<f64>) = (
        parts.iter().flat_map(|it| it.b.clone()).collect(),
        parts.iter().flat_map(|it| it.c.clone()).collect(),
    );
    let noise = Random::new(0).values(b.len() * c.len(), -coupling, coupling);
    let (mut w, mut row, mut column) = (rbm_tests::widened(&noise), 0, 0);
    for part in parts {
        for weights in part.w.chunks(part.c.len()) {
            w[row * c.len() + column..][..weights.len()].copy_from_slice(weights);
            row += 1;
        }
        column += part.c.len();
    }
    Plain { w, b, c }
}

#[track_caller]
fn assert_right(found: &Evaluation, log_z: f64) {
    assert!(found.std_error < 0.2, "{found:?}");
    assert_close(found.log_z, log_z, 4.0 * found.std_error + 0.01, "log Z");
    assert!(found.guard.as_ref().unwrap().log_z_lower_bound <= log_z + 1e-6);
}

#[test]
fn the_gain_of_each_flip_is_the_difference_of_two_log_weights() -> Result<()> {
    for (name, cpu) in Cpu::each_instruction_set(Some(1)) {
        for (visible, hidden, scale) in [(1, 1, 1.0), (17, 70, 0.5), (130, 5, 8.0), (64, 3, 35.0)] {
            let model = random_model(visible, hidden, scale, 1);
            let bias = PerLayer::from_fn(|layer| model.bias(layer));
            let marginal = Marginal::new(
                &Rbm::binary(&Parameters { weights: model.weights(), bias, precision: None }),
                Layer::Hidden,
            )?;
            let (machine, mut inputs) = (Plain::of(&model).transposed(), vec![0.0; visible]);
            let state: Vec<f64> = (0..hidden).map(|unit| f64::from(unit % 3 == 0)).collect();
            marginal.inputs((0..hidden).step_by(3), &mut inputs);
            let bits = rbm_kernels::BitMatrix::from_fn(1, hidden, |_, unit| unit % 3 == 0)?;
            let gain = |unit: usize| {
                let mut flipped = state.clone();
                flipped[unit] = 1.0 - flipped[unit];
                machine.log_weight(&flipped) - machine.log_weight(&state)
            };
            let found = Flips::new(&cpu, marginal.view().unwrap())?.gains(bits.row(0), &inputs);
            assert_all_close(&found, &(0..hidden).map(gain).collect::<Vec<_>>(), 1e-3, name);
        }
    }
    Ok(())
}

#[test]
fn a_broad_mode_that_ais_misses_is_weighed_and_shown() -> Result<()> {
    let model = model_of(&two_modes(60, 22, 0.7, 0));
    // Base rates like those of the mode in which the visible units are off.
    let data = dataset(&[vec![0.0; 60]]);
    for seed in 0..3 {
        let settings = |method| options(&format!("method={method} seed={seed} {BRIEF}"));
        let found = rbm::evaluate(&model, Some(&data), &settings("guarded"))?;
        assert_right(&found, exact(&model));
        let guard = found.guard.unwrap();
        assert_eq!(guard.ais_log_z, rbm::evaluate(&model, Some(&data), &settings("ais"))?.log_z);
        assert_eq!(guard.verdict, Verdict::AisMissedMass);
        let missed: Vec<_> = guard.modes.iter().filter(|mode| mode.is_missed).collect();
        assert_close(missed.iter().map(|mode| mode.share).sum(), 0.7, 0.05, "the missed share");
        assert!(missed[0].visible_means.iter().all(|&mean| mean > 0.9));
    }
    Ok(())
}

#[test]
fn where_ais_is_right_the_verdict_is_consistent() -> Result<()> {
    for (visible, hidden, scale) in [(40, 20, 0.5), (20, 40, 0.5), (9, 5, 1000.0), (1, 1, 1.0)] {
        let model = random_model(visible, hidden, scale, 2);
        let found = guarded(&model, BRIEF)?;
        assert_right(&found, exact(&model));
        assert!(scale > 1.0 || found.guard.unwrap().verdict == Verdict::Consistent);
    }
    Ok(())
}

#[test]
fn parts_are_weighed_one_by_one_and_so_is_the_cut_between_them() -> Result<()> {
    let parts: Vec<_> = (0..6).map(|seed| two_modes(40, 14, 0.5, seed)).collect();
    let log_z = parts.iter().map(|part| exact(&model_of(part))).sum();
    assert_right(&guarded(&model_of(&side_by_side(&parts, 0.0)), BRIEF)?, log_z);

    let parts = [two_modes(40, 10, 0.5, 0), two_modes(40, 10, 0.5, 1)];
    let [apart, coupled] = [0.0, 0.05].map(|coupling| model_of(&side_by_side(&parts, coupling)));
    assert!((exact(&coupled) - exact(&apart)).abs() > 0.1);
    assert_right(&guarded(&coupled, BRIEF)?, exact(&coupled));
    Ok(())
}

#[test]
fn two_temperatures_do_not_converge() -> Result<()> {
    let found = guarded(&random_model(600, 400, 0.5, 3), "ais.temperatures=2")?;
    assert_ne!(found.guard.unwrap().verdict, Verdict::Consistent);
    Ok(())
}

#[test]
fn an_estimate_that_rests_on_a_few_chains_is_unconverged() -> Result<()> {
    let (mut unconverged, model) = (0, random_model(500, 200, 0.5, 3));
    for seed in 0..4 {
        let found = guarded(&model, &format!("ais.temperatures=2 seed={seed}"))?;
        let verdict = found.guard.unwrap().verdict;
        assert!(found.std_error <= 0.25 || verdict == Verdict::Unconverged, "{seed}");
        unconverged += usize::from(verdict == Verdict::Unconverged);
    }
    assert!(unconverged > 0);
    Ok(())
}

#[test]
fn a_doubt_about_the_estimate_comes_before_the_mass_that_ais_missed() -> Result<()> {
    let mut machine = Plain::of(&random_model(500, 200, 0.5, 3));
    machine = side_by_side(&[machine, two_modes(300, 16, 0.999, 4)], 0.0);
    let guard = guarded(&model_of(&machine), "ais.temperatures=2")?.guard.unwrap();
    assert!(guard.modes.iter().any(|mode| mode.is_missed), "{:?}", guard.ais_log_z);
    assert_eq!(guard.verdict, Verdict::Unconverged);
    Ok(())
}

#[test]
fn one_and_two_threads_give_the_same_bits() -> Result<()> {
    let model = model_of(&two_modes(300, 20, 0.5, 4));
    let [one, two] = [1, 2].map(|threads| {
        guarded(&model, &format!("ais.temperatures=100 threads={threads}")).unwrap()
    });
    assert_eq!((one.log_z, one.std_error, one.guard), (two.log_z, two.std_error, two.guard));
    Ok(())
}

#[test]
fn real_collapses_are_found() -> Result<()> {
    for (name, log_z) in [
        ("collapse/pcd25-072k", 478.663_398_824),
        ("collapse/pcd25-036k", 404.960_924_243),
        ("hard/many-equal-modes", 1_013.574_794),
        ("hard/small-visible", 2_267.009_418),
    ] {
        let Some(path) = shared(&format!("models/{name}.safetensors")) else { return Ok(()) };
        let found = guarded(&rbm::load_model(path)?, BRIEF)?;
        assert_right(&found, log_z);
        assert!(name.starts_with("hard") || found.guard.unwrap().verdict == Verdict::AisMissedMass);
    }
    Ok(())
}

#[test]
fn exact_samples_follow_the_model() -> Result<()> {
    const COUNT: usize = 40_000;
    for (visible, hidden, scale) in
        [(4, 3, 2.0), (4, 6, 2.0), (14, 15, 1.0), (15, 14, 1.0), (13, 13, 300.0)]
    {
        let model = random_model(visible, hidden, scale, 5);
        let samples = rbm::sample(&model, COUNT, &options(""))?;
        assert_eq!(samples.method, SampleMethod::Exact);
        // The joint distribution of the first two and the last two units.
        let class = |row: &[f64]| {
            [0, 1, visible - 2, visible - 1].iter().fold(0, |n, &i| 2 * n + row[i] as usize)
        };
        let (mut expected, mut found) = ([0.0; 16], [0.0; 16]);
        states(visible)
            .zip(Plain::of(&model).distribution())
            .for_each(|(v, p)| expected[class(&v)] += p);
        rows_of(&samples.rows).iter().for_each(|row| found[class(row)] += 1.0 / COUNT as f64);
        for (found, p) in found.into_iter().zip(expected) {
            assert_close(
                found,
                p,
                4.5 * (p / COUNT as f64).sqrt() + 1e-9,
                format_args!("{visible}×{hidden}"),
            );
        }
    }
    Ok(())
}

/// The share of the rows in which most of these 40 units are on.
fn share_on(rows: &[Vec<f64>], part: usize) -> f64 {
    let is_on = |row: &&Vec<f64>| row[40 * part..][..40].iter().sum::<f64>() > 20.0;
    rows.iter().filter(is_on).count() as f64 / rows.len() as f64
}

#[test]
fn guarded_samples_give_each_mode_its_share() -> Result<()> {
    let shares = [0.2, 0.5, 0.9, 0.35, 0.05];
    let parts: Vec<_> =
        shares.iter().zip(0..).map(|(&share, seed)| two_modes(40, 18, share, seed)).collect();
    for parts in [&parts[..1], &parts] {
        let settings = options("sample.method=guarded burn-in=20");
        let samples = rbm::sample(&model_of(&side_by_side(parts, 0.0)), 4000, &settings)?;
        let (rows, worth) = (rows_of(&samples.rows), samples.effective_samples.unwrap());
        assert!(worth > 100.0 && worth < 4000.0, "{worth}");
        for (part, share) in shares[..parts.len()].iter().enumerate() {
            assert_close(
                share_on(&rows, part),
                *share,
                4.0 * (share * (1.0 - share) / worth).sqrt(),
                part,
            );
        }
    }
    Ok(())
}

#[test]
fn plain_chains_start_at_the_given_rows() -> Result<()> {
    let model = model_of(&two_modes(40, 18, 0.5, 0));
    let start = dataset(&[1.0, 0.0, 0.0, 0.0].map(|bit| vec![bit; 40]));
    let go_on = |_| std::ops::ControlFlow::Continue(());
    let sample =
        |settings| rbm::sample_with_progress(&model, Some(&start), 40, &options(settings), go_on);
    assert_eq!(share_on(&rows_of(&sample("burn-in=50")?.rows), 0), 0.25);
    assert!(sample("sample.method=exact").unwrap_err().to_string().contains("given rows"));
    Ok(())
}
