//! The page of a model.

use std::ops::ControlFlow;

use rbm_core::{Progress, Result, ensure};
use rbm_data::{Binarize, Dataset, Reading};
use rbm_generate::{Samples, sample_with_progress};
use rbm_kernels::Layer;
use rbm_likelihood::{Evaluation, evaluate_with_progress};
use rbm_model::{Model, check_width, parameters_of};
use rbm_partition::Method;
use rbm_sampler::SampleMethod;

use crate::compare::section;
use crate::markup::{count, decimals_for, number};
use crate::page::Page;
use crate::plot::{Pictures, Shades};
use crate::{CompareOptions, Report, ReportOptions, compare_with_progress, modes};

/// The most values in the pictures of one plot, unless a single picture has more.
const MAX_PIXELS: usize = 1 << 21;
/// The share of the weights that the colour scale spans, so that a few cannot bleach the rest.
const SPANNED: f64 = 0.999;
/// The options of training that every reader wants to see.
const MAIN_OPTIONS: [&str; 10] = [
    "sampler",
    "gibbs-steps",
    "chains",
    "offsets",
    "sliding",
    "optimizer",
    "learning-rate",
    "schedule",
    "batch-size",
    "updates",
];

pub(crate) fn report(
    title: &str,
    model: &Model,
    data: Option<&Dataset>,
    options: &ReportOptions,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Report> {
    data.map(|data| check_width(model, Layer::Visible, data)).transpose()?;
    let [visible, hidden] = [Layer::Visible, Layer::Hidden].map(|layer| model.units(layer));
    let shape = image_shape(model, data, options.image_width)?;
    let pictures = options.pictures.min(MAX_PIXELS / visible).max(1);

    let compared = data.filter(|_| options.samples > 0);
    let draws = shape.map_or(0, |_| pictures).max(compared.map_or(0, |_| options.samples));

    // Evaluation, sampling and comparison each count as a thousand units of progress.
    let stages = 1 + u64::from(draws > 0) + u64::from(compared.is_some());
    let mut stage = |stage: u64, mut now: Progress| {
        now.done = 1000 * stage + now.done.saturating_mul(1000) / now.total.max(1);
        now.total = 1000 * stages;
        progress(now)
    };
    let bits = data.filter(|data| data.reading().binarize != Some(Binarize::None));
    let found = evaluate_with_progress(model, bits, &options.eval, |now| stage(0, now))?;

    let units = format!("{} visible and {} hidden", count(visible as u64), count(hidden as u64));
    let mut page =
        Page::new(title, &format!("A restricted Boltzmann machine of {units} binary units"));
    likelihood(&mut page, &found, data);
    if let Some(guard) = &found.guard {
        modes::section(&mut page, guard, model, shape)?;
    }
    weights(&mut page, model, shape, pictures)?;
    if draws > 0 {
        let drawn = sample_with_progress(model, None, draws, &options.sample, |now| stage(1, now))?;
        if let Some(shape) = shape {
            samples(&mut page, &drawn, data, shape, pictures)?;
        }
        if let Some(data) = compared {
            let how = CompareOptions { run: options.sample.run.clone(), ..Default::default() };
            let found = compare_with_progress(data, &drawn.rows, &how, |now| stage(2, now))?;
            page.heading(&format!("{} samples beside the data", count(draws as u64)));
            section::add(&mut page, &found, ["Data", "Samples"]);
        }
    }
    training(&mut page, model);
    Ok(page.finish())
}

fn image_shape(
    model: &Model,
    data: Option<&Dataset>,
    width: Option<usize>,
) -> Result<Option<[usize; 2]>> {
    let Some(width) = width else {
        let of_data = data.and_then(|data| data.reading().image_shape);
        return Ok(model.provenance().reading.image_shape.or(of_data));
    };
    let visible = model.units(Layer::Visible);
    ensure!(
        visible.is_multiple_of(width),
        InvalidOption,
        "option 'plot.image-width' must divide the {visible} visible units, and {width} does not"
    );
    Ok(Some([visible / width, width]))
}

fn likelihood(page: &mut Page, found: &Evaluation, data: Option<&Dataset>) {
    let with_error = |value: f64, is_exact: bool| match is_exact {
        true => number(value, 3),
        false => {
            let decimals = decimals_for(found.std_error, 2);
            format!("{} ± {}", number(value, decimals), number(found.std_error, decimals))
        }
    };
    let is_exact = found.method == Method::Exact;
    let mut facts = Vec::new();
    facts.extend(found.log_likelihood.map(|it| {
        ("Log-likelihood, nats per row", with_error(it, is_exact && found.std_error == 0.0))
    }));
    facts.extend([
        ("log Z", with_error(found.log_z, is_exact)),
        ("Method", found.method.to_string().replace("ais", "AIS")),
    ]);
    facts.extend(found.effective_samples.map(|it| ("Effective samples", number(it, 0))));
    page.heading("Likelihood");
    page.headline(&facts);

    let rows = match (data, found.rows) {
        (Some(data), Some(rows)) => {
            format!("The mean is over {} rows, {}.", count(rows as u64), coding(data.reading()))
        }
        (Some(_), None) => "The rows are probabilities, which have no likelihood.".into(),
        (None, _) => "No data was given, so there is no likelihood.".into(),
    };
    let method = match found.method {
        Method::Exact => "log Z is the sum over every state of the smaller layer.",
        _ => {
            "log Z is an estimate, given with one standard error. That measures the spread among \
             the chains, and cannot show mass that none of them reached."
        }
    };
    page.paragraph(&format!("{rows} {method}"));
}

fn coding(reading: &Reading) -> String {
    let binarized = match reading.binarize {
        Some(Binarize::Threshold) => "thresholded at one half",
        Some(Binarize::Sample) => "binarized by sampling",
        Some(_) => "taken as probabilities",
        None => "binary as given",
    };
    format!("{binarized}{}", if reading.flip { ", and flipped" } else { "" })
}

fn weights(page: &mut Page, model: &Model, shape: Option<[usize; 2]>, most: usize) -> Result<()> {
    let of_unit = |unit| parameters_of(model).weights_of(Layer::Hidden, unit);
    let hidden = model.units(Layer::Hidden);
    let norms: Vec<f64> =
        (0..hidden).map(|unit| of_unit(unit).map(|w| f64::from(w).powi(2)).sum()).collect();
    let mut units: Vec<_> = (0..hidden).collect();
    units.sort_by(|&a, &b| norms[b].total_cmp(&norms[a]));
    // Even steps through the order show the weak units as well as the strong.
    let shown = most.min(hidden);
    let filters: Vec<Vec<f32>> =
        (0..shown).map(|step| of_unit(units[step * hidden / shown]).collect()).collect();

    let mut sizes: Vec<f32> = filters.iter().flatten().map(|weight| weight.abs()).collect();
    sizes.sort_by(f32::total_cmp);
    let reach = sizes[(SPANNED * sizes.len() as f64) as usize].max(1e-6);
    let which = match shown < hidden {
        true => format!("{shown} of the {hidden} hidden units, at even steps"),
        false => "each hidden unit,".into(),
    };
    let caption = format!("The weights of {which} from the largest norm to the smallest.");
    let (heading, caption, shape, pictures) = match shape {
        Some(shape) => ("Filters", caption, shape, filters),
        None => {
            let caption = format!("{caption} A row is a hidden unit, and a column a visible one.");
            ("Weights", caption, [shown, model.units(Layer::Visible)], vec![filters.concat()])
        }
    };
    let plot = Pictures { description: heading, shape, shades: Shades::Signed(reach), pictures };
    page.heading(heading);
    page.plot(&heading.to_lowercase(), plot.svg()?, &caption);
    Ok(())
}

fn samples(
    page: &mut Page,
    drawn: &Samples,
    data: Option<&Dataset>,
    shape: [usize; 2],
    pictures: usize,
) -> Result<()> {
    let plot = |description, rows: &Dataset, most: usize| {
        let (shown, flip) = (most.min(rows.rows()), rows.reading().flip);
        let unflipped = |value: f32| match (value.is_nan(), flip) {
            (true, _) => 0.5,
            (_, true) => 1.0 - value,
            _ => value,
        };
        let picture =
            |step| rows.row(step * rows.rows() / shown).into_iter().map(unflipped).collect();
        let pictures = (0..shown).map(picture).collect();
        Pictures { description, shape, shades: Shades::Grey, pictures }.svg()
    };
    let method = match drawn.method {
        SampleMethod::Exact => "an exact method",
        SampleMethod::Guarded => "Gibbs chains that start in each known mode by its share",
        SampleMethod::Pt => "parallel tempering",
        SampleMethod::Tt => "tempered transitions",
        _ => "Gibbs sampling",
    };
    let lowest_swap = drawn.mixing.swap_rates.iter().copied().reduce(f64::min);
    let mixing = match (lowest_swap, drawn.mixing.acceptance_rate) {
        (Some(rate), _) => format!(" The lowest swap rate was {rate:.2}."),
        (_, Some(rate)) => format!(" The acceptance rate was {rate:.2}."),
        _ => String::new(),
    };
    page.heading("Samples");
    let caption = format!("Visible states drawn by {method}; black is 1.{mixing}");
    page.plot("samples", plot("Samples", &drawn.rows, pictures)?, &caption);
    if let Some(data) = data {
        let svg = plot("Data", data, pictures.min(40))?;
        page.plot("data", svg, "Rows of the data, for comparison.");
    }
    Ok(())
}

fn training(page: &mut Page, model: &Model) {
    let provenance = model.provenance();
    page.heading("Training");
    if provenance.training.is_empty() {
        return page.paragraph("The model does not record how it was trained.");
    }
    page.paragraph(&format!("The training rows were {}.", coding(&provenance.reading)));
    if let Some(fit) = &provenance.fit {
        page.paragraph(&format!(
            "At the end of training the fit was judged {}. The training rows' log-likelihood was {}, \
             beside {} for independent columns, and the model's means were off by {} (RMS).",
            fit.verdict,
            number(fit.log_likelihood, 2),
            number(fit.independent_log_likelihood, 2),
            number(fit.mean_rmse, 3)
        ));
        fit.note.iter().for_each(|note| page.paragraph(&format!("Note: {note}.")));
    }
    let value = |name| Some((name, provenance.training.get(name)?.clone()));
    page.settings(&MAIN_OPTIONS.into_iter().filter_map(value).collect::<Vec<_>>());
    let all: Vec<_> = provenance.training.clone().into_iter().collect();
    page.folded("All options", |page| page.settings(&all));
}
