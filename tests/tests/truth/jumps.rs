//! Jumps between modes, against enumeration.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm;
use rbm::{Dataset, Layer, Model, Result, Trainer};
use rbm_kernels::{BitMatrix, Key, Threads};
use rbm_model::{Marginal, rbm_of};
use rbm_modes::Mixture;
use rbm_tests::{Plain, log_sum_exp, random_model, rows_of, softplus};

use crate::statistics::{LIMIT, chi_square_score};
use crate::{dataset, model_of, options};

/// The mixture is far from the model, and the two chains share its offers.
#[test]
fn a_jump_leaves_chains_independent_draws_of_the_model() -> Result<()> {
    let model = random_model(5, 3, 0.7, 0);
    let chances = Plain::of(&model).transposed().distribution();
    let marginal = Marginal::new(&rbm_of(&model), Layer::Hidden)?;
    let mixture = Mixture::new(marginal.units(), &[0.9, 0.2, 0.7, 0.1, 0.3, 0.95, 0.5, 0.05, 0.5]);
    let choice = rand::distr::weighted::WeightedIndex::new(&chances).unwrap();
    let (mut random, threads) = (Pcg64Dxsm::seed_from_u64(0), Threads::new(Some(1)));
    let (mut counts, mut moved) = ([0; 64], 0);
    for trial in 0..50_000 {
        let before = [(); 2].map(|()| random.sample(&choice) as u64);
        let mut states = BitMatrix::from_fn(2, 3, |chain, unit| before[chain] >> unit & 1 == 1)?;
        mixture.jump(&marginal, &mut states, &[0, 1], &threads, Key(0).branch(trial))?;
        moved += u32::from(states.words() != before);
        counts[(8 * states.words()[0] + states.words()[1]) as usize] += 1;
    }
    let pairs: Vec<f64> = (0..64).map(|pair| chances[pair / 8] * chances[pair % 8]).collect();
    let score = chi_square_score(&counts, &pairs);
    assert!(score < LIMIT && moved > 10_000, "χ² scores {score}, and {moved} pairs moved");
    Ok(())
}

/// The first 20 units of each layer are all off or all on together. The other hidden units are
/// free, and lean another way in each mode. Also returns the share of the mode that is on.
fn two_modes(visible: usize, hidden: usize) -> (Model, f64) {
    let weight = |at: usize| match (at / hidden < 20, at % hidden) {
        (false, _) => 0.0,
        (true, ..20) => 1.0,
        (true, unit) => [0.1, -0.1][unit % 2],
    };
    let w = (0..visible * hidden).map(weight).collect();
    let c = (0..hidden).map(|unit| if unit < 20 { -10.0 } else { [-1.0, 1.0][unit % 2] }).collect();
    let b = (0..visible).map(|unit| if unit < 20 { -9.95 } else { 0.0 }).collect();
    let plain = Plain { w, b, c };
    // p*(v) depends only on how many of the first 20 visible units are on.
    let log_mass = |on: usize| {
        let v: Vec<f64> = (0..visible).map(|unit| f64::from(unit < on)).collect();
        plain.log_weight(&v) + (0..on).map(|k| ((20 - k) as f64 / (k + 1) as f64).ln()).sum::<f64>()
    };
    let odds = log_sum_exp((11..=20).map(log_mass)) - log_sum_exp((0..=10).map(log_mass));
    (model_of(&plain), (-softplus(-odds)).exp())
}

/// With 80 free hidden units, no state comes twice. The data and the chains know one mode only.
#[test]
fn chains_find_the_shares_of_modes_that_gibbs_steps_cannot_cross() -> Result<()> {
    const CHAINS: usize = 400;
    for (visible, hidden) in [(30, 20), (120, 100), (20, 100)] {
        let (model, share) = two_modes(visible, hidden);
        assert!((0.6..0.8).contains(&share), "{share}");
        let data = dataset(&vec![vec![0.0; visible]; CHAINS]);
        let share_with = |jumps: &str| -> Result<f64> {
            let settings = format!("learning-rate=0 chains={CHAINS} jumps={jumps} jumps.every=1");
            let mut trainer = Trainer::from_model(&model, &data, &options(&settings))?;
            trainer.set_chains(Layer::Visible, &data)?;
            (0..125).try_for_each(|_| trainer.step())?;
            let chains = rows_of(&trainer.chains(Layer::Hidden)?);
            Ok(chains.iter().map(|state| state[0]).sum::<f64>() / CHAINS as f64)
        };
        let (found, error) = (share_with("on")?, (share * (1.0 - share) / CHAINS as f64).sqrt());
        assert!((found - share).abs() < LIMIT * error, "{visible}×{hidden}: {found}, not {share}");
        assert!(share_with("off")? < 0.01);
    }
    Ok(())
}

#[test]
fn samplers_without_persistent_chains_refuse_to_jump() -> Result<()> {
    let data = Dataset::bars_and_stripes(3, &options(""))?;
    for sampler in ["cd", "exact"] {
        let settings = options(&format!("sampler={sampler} jumps=on"));
        let message = Trainer::new(&data, &settings).unwrap_err().to_string();
        assert!(message.contains("'jumps'") && message.contains(sampler), "{message}");
    }
    Ok(())
}
