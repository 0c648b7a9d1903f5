//! The weights of a model with one unit for each column, as filters or as a matrix.

use rbm_core::Result;
use rbm_kernels::Layer;
use rbm_model::{Model, parameters_of};

use crate::page::Page;
use crate::plot::{Pictures, Shades};

/// The share of the weights that the colour scale spans, so that a few cannot bleach the rest.
const SPANNED: f64 = 0.999;

pub(super) fn section(
    page: &mut Page,
    model: &Model,
    shape: Option<[usize; 2]>,
    most: usize,
) -> Result<()> {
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
    let mut caption = format!("The weights of {which} from the largest norm to the smallest.");
    if model.precisions().is_some() {
        caption += " That of a real column is for one standard deviation of the training data.";
    }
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
