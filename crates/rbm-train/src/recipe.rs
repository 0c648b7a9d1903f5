//! The values that `auto` stands for: in the default recipe, and in a textbook method.
//!
//! Each rule is a fit to what did well on validation rows, and on generated data whose distribution
//! is known.

use rbm_core::Result;
use rbm_data::{Dataset, has_any_numbers, units_of};
use rbm_fit::FINELY_WEIGHED_UNITS;
use rbm_kernels::PerLayer;
use rbm_options::DeviceKind;
use rbm_partition::step_seconds;

use crate::options::{INITIAL_WEIGHTS, MISSING_STEPS};
use crate::sizes::{GIBBS_STEPS, Sizes};
use crate::survey::Survey;
use crate::{Optimizer, Sampler, Schedule, TrainOptions};

const BATCH_SIZE: usize = 100;
/// The most hidden units that a table gets for each of its columns, unless the caller says.
const UNITS_PER_COLUMN: usize = 5;
const ADAM_RATE: f64 = 0.002;
/// A mixture can describe the modes of up to so many hidden units, so that chains can jump.
const JUMPING_UNITS: usize = 64;
/// Where annealing may be too noisy to balance by, the parameters are first averaged over this share of
/// the schedule.
const AVERAGING: f64 = 0.25;
/// Bits whose chains do not jump are averaged too, in a run of so many updates that the mean spans many
/// swings. Balancing alone leaves a critical Ising lattice with some percent too much specific heat.
const AVERAGED_UPDATES: u64 = 50_000;
/// With up to so many and jumps, the chains then follow the model well enough for twice the usual rate.
const BOLD_UNITS: usize = 32;
/// Beyond this variance of the first principal component, they fall behind at that rate.
const BOLD_VARIANCE: f64 = 8.0;
/// Without jumps the watch is on, and halves a rate that proves too high. So with at least so many rows
/// of bits, a run starts at this multiple of the usual rate.
const WATCHED_BOLDNESS: (f64, f64) = (1000.0, 2.0);
/// The least that is left of the usual rate.
const CALMEST: f64 = 0.3;
/// A run on all rows at once, with jumps, takes the rate of a batch of at least so many rows.
const STEADY_SAMPLES: usize = 16;
/// Up to so many columns, a pattern that no pair of them shows can still be learnt.
const FEW_COLUMNS: usize = 16;
/// Larger first weights than these would already spread Gaussian units far beyond the data.
const GAUSSIAN_WEIGHTS: f64 = 0.1;
/// The share of the chains that start anew for each update, if they do not jump.
const RENEWAL: f64 = 0.002;
/// With fewer known cells than this share, the filled ones hold a row's hidden state where it began.
/// Only chains that start at the same rows are held alike.
const FEW_KNOWN: f64 = 0.6;
/// With more known cells than this share, they all but decide a row's hidden state, and so many steps
/// fill its gaps. An alignment's few ambiguous letters would otherwise take half of the time.
const MOST_KNOWN: f64 = 0.999;
const FEW_MISSING_STEPS: u64 = 2;
/// The weights of Gaussian units grow with their precisions, and get this share of the decay.
const REAL_DECAY: f64 = 0.3;
/// The fewest and the most Gibbs steps of balancing, and its share of a time budget.
const BALANCE_STEPS: [f64; 2] = [3e5, 2e7];
const BALANCE_SHARE: f64 = 0.1;
/// A shorter run is not balanced, which would take many times as long as its updates.
const BALANCED_UPDATES: u64 = 500;

/// Whether these options ask for the default recipe, and not for a textbook method.
pub fn follows_recipe(options: &TrainOptions) -> bool {
    let is_unnamed = options.sampler == Sampler::Auto && options.schedule == Schedule::Auto;
    is_unnamed && options.learning_rate.is_none()
}

/// The number of hidden units that the command takes for `data` when none is given. That is 16, or up
/// to 64 for a large table with real or binned columns.
pub fn hidden_units_for(data: &Dataset) -> usize {
    let has_numbers = has_any_numbers(data.reading());
    let (usual, supported) = (TrainOptions::default().hidden, data.rows().isqrt() / 2);
    let wanted = supported.min(UNITS_PER_COLUMN * data.columns()).min(JUMPING_UNITS);
    if has_numbers { usual.max(wanted / usual * usual) } else { usual }
}

/// The options with nothing left on `auto` but the length and the watch, and their sizes.
pub(crate) fn decide(asked: &TrainOptions, data: &Dataset) -> Result<(TrainOptions, Sizes)> {
    let (rows, units) =
        (data.rows(), PerLayer { visible: units_of(data).count(), hidden: asked.hidden });
    let (mut options, is_recipe) = (asked.clone(), follows_recipe(asked));
    let batch = *options.batch_size.insert(asked.batch_size.unwrap_or(BATCH_SIZE).min(rows));
    let chains = *options.chain.chains.get_or_insert(batch);
    let has_gaussians = units_of(data).has_gaussians();
    let sizes = Sizes { units, columns: data.columns(), has_gaussians, rows, batch, chains };
    // Tempering spends its time on temperatures instead.
    let time = asked.time.filter(|_| !matches!(asked.sampler, Sampler::Pt | Sampler::Tt));
    let for_time = time.map(|seconds| gibbs_steps(sizes, seconds, asked.run.device));
    options.chain.gibbs_steps.get_or_insert(for_time.unwrap_or(GIBBS_STEPS));
    if is_recipe {
        add_recipe(&mut options, sizes, Survey::of(data)?);
    }

    if options.sampler == Sampler::Auto {
        options.sampler = Sampler::Pcd;
    }
    if options.schedule == Schedule::Auto {
        options.schedule = Schedule::Linear;
    }
    options.learning_rate.get_or_insert(rate(asked, sizes, batch, 1.0));
    options.l2.get_or_insert(0.0);
    options.jumps.get_or_insert(false);
    options.renewal.get_or_insert(0.0);
    options.averaging.get_or_insert(0.0);
    options.balance_steps.get_or_insert(0);
    Ok((options, sizes))
}

/// Decides what the default recipe does otherwise than the textbook.
fn add_recipe(options: &mut TrainOptions, sizes: Sizes, survey: Survey) {
    let moves_chains = options.jumps == Some(true) || options.renewal.is_some_and(|it| it > 0.0);
    let (mut samples, mut boldness) = (sizes.batch, (1.5 * survey.rest).min(1.0));
    if survey.known < FEW_KNOWN && !moves_chains {
        options.sampler = Sampler::Cd;
    } else {
        let jumps = *options.jumps.get_or_insert(sizes.units.hidden <= JUMPING_UNITS);
        options.renewal.get_or_insert(if jumps { 0.0 } else { RENEWAL });
        if jumps {
            let most =
                if sizes.units.hidden <= BOLD_UNITS && !sizes.has_gaussians { 2.0 } else { 1.0 };
            boldness *= (2.0 * (BOLD_VARIANCE / survey.first_variance).powi(2)).min(most);
        }
        let (rows, factor) = WATCHED_BOLDNESS;
        if sizes.units.hidden > JUMPING_UNITS
            && !jumps
            && sizes.is_binary()
            && survey.evidence >= rows
        {
            boldness *= factor;
        }
        // A batch of all rows has no noise of its own, and that of chains that jump does little harm.
        if jumps && sizes.batch == sizes.rows {
            samples = samples.max(STEADY_SAMPLES);
        }
    }
    options.learning_rate = Some(rate(options, sizes, samples, boldness.max(CALMEST)));
    options.l2.get_or_insert(weight_decay(sizes, survey));
    if options.initial_weights == INITIAL_WEIGHTS && sizes.columns <= FEW_COLUMNS {
        let most = if sizes.has_gaussians { GAUSSIAN_WEIGHTS } else { 1.0 };
        options.initial_weights = initial_weights(sizes.units).min(most);
    }
    let has_few_gaps = survey.categorical > 0.0 && (MOST_KNOWN..1.0).contains(&survey.known);
    if options.missing_steps == MISSING_STEPS && has_few_gaps {
        options.missing_steps = FEW_MISSING_STEPS;
    }
    let steps = balance_steps(options, sizes);
    options.balance_steps.get_or_insert(steps);
    let is_long = stated_length(options, sizes).unwrap_or(sizes.usual_length()) >= AVERAGED_UPDATES;
    let most = if sizes.is_binary() && is_long { JUMPING_UNITS } else { FINELY_WEIGHED_UNITS };
    if sizes.units.hidden > most && steps > 0 {
        options.averaging.get_or_insert(AVERAGING);
    }
}

/// A step moves the energies more, the more weights there are, and is noisier with fewer `samples`.
/// Of a categorical column only one unit is on, so it counts once. The usual rate is 0.3 at 10×10 and 0.05 at 784×500.
fn rate(options: &TrainOptions, sizes: Sizes, samples: usize, boldness: f64) -> f64 {
    if options.optimizer == Optimizer::Adam {
        return ADAM_RATE;
    }
    let hidden = sizes.units.hidden;
    let weights = sizes.columns.max(hidden) as f64 * hidden as f64;
    let steadiness = (samples as f64 / BATCH_SIZE as f64).min(1.0).sqrt();
    let usual = ((1.2 / weights.sqrt().sqrt()).min(0.3) * steadiness).max(0.01);
    (boldness * (1000.0 * usual).round()).round() / 1000.0 * (1.0 - options.momentum)
}

/// More time goes partly into more updates and partly into better samples for each.
fn gibbs_steps(sizes: Sizes, seconds: f64, device: DeviceKind) -> usize {
    let updates = seconds / sizes.update_seconds(1, device);
    (updates / 20_000.0).sqrt().round().clamp(1.0, 25.0) as usize
}

/// Missing cells weaken the gradient that decay works against, and a component that dominates the
/// data needs large weights, which all rows support.
fn weight_decay(sizes: Sizes, survey: Survey) -> f64 {
    if survey.is_whole && survey.evidence <= BATCH_SIZE as f64 {
        return 0.0;
    }
    let size = (sizes.columns as f64 * sizes.units.hidden as f64).sqrt();
    let levels = sizes.units.visible as f64 / sizes.columns as f64;
    // More rows bring more rare levels to light, so those need their decay for longer than bits do.
    // Theirs was fitted on validation sequences that have no near relative among the training rows.
    let [of_bits, of_levels] = [
        10.0 * size / survey.evidence.powf(1.7),
        0.06 * levels.powf(0.15) * size / survey.evidence,
    ];
    let usual = (of_bits * (of_levels / of_bits).powf(survey.categorical)).min(0.03)
        * REAL_DECAY.powf(survey.real);
    (1e6 * usual * survey.known.powi(2) * (1.25 * survey.rest).min(1.0)).round() / 1e6
}

/// Where no two columns are correlated, as in a parity, zero weights are a trap. A small model can
/// start outside it; in a large one, weights of that size would bury the data.
fn initial_weights(PerLayer { visible, hidden }: PerLayer<usize>) -> f64 {
    (10_000.0 / (visible + hidden) as f64).clamp(10.0, 500.0).round() / 1000.0
}

/// As much work as the updates, or a share of a time budget.
fn balance_steps(options: &TrainOptions, sizes: Sizes) -> u64 {
    let ([least, most], gibbs_steps) = (BALANCE_STEPS, options.chain.gibbs_steps.unwrap_or(1));
    let steps = match (options.time, stated_length(options, sizes)) {
        (_, Some(..BALANCED_UPDATES)) => 0.0,
        (Some(seconds), _) => BALANCE_SHARE * seconds / step_seconds(sizes.units),
        (None, length) => {
            sizes.steps_in(length.unwrap_or(sizes.usual_length()), gibbs_steps).max(least)
        }
    };
    steps.min(most).ceil() as u64
}

/// The updates that the options ask for, or that their time budget should allow.
fn stated_length(options: &TrainOptions, sizes: Sizes) -> Option<u64> {
    let update = sizes.update_seconds(options.chain.gibbs_steps.unwrap_or(1), options.run.device);
    let length = options.updates.or(options.epochs.map(|epochs| sizes.updates_in(epochs)));
    length.or(options.time.map(|seconds| (seconds / update) as u64))
}
