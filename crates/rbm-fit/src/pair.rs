//! A model and its data, and the states by which each is known.

use rbm_context::Context;
use rbm_core::Result;
use rbm_data::{
    Cells, Dataset, as_sampled, cells_of, gaps_of, representative_rows, select_rows,
    states_with_gaps, weights_of,
};
use rbm_kernels::{BitMatrix, Device, Key, Layer, PerLayer, States};
use rbm_model::{Independent, Marginal, Model, rbm_of};
use rbm_modes::State;
use rbm_sampler::draw_layer;

pub(crate) const LAYERS: [Layer; 2] = [Layer::Visible, Layer::Hidden];
/// The most rows that stand for all.
const ROWS: usize = 16_384;
/// The Gibbs steps, with the known cells clamped, that fill a row.
const FILLING_STEPS: u64 = 20;
const LEAST_MEAN: f64 = 1e-6;

/// A model, and the data that it was trained on.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    /// Where the work runs.
    pub context: &'a Context,
    /// The model.
    pub model: &'a Model,
    /// The data, with no row of weight zero.
    pub data: &'a Dataset,
    /// The work that may go into weighing the model, in Gibbs steps of one chain.
    pub steps: f64,
    /// The source of all draws.
    pub key: Key,
}

impl Pair<'_> {
    /// These rows of the data, each to be binarized by sampling if it is not bits.
    pub(crate) fn rows(&self, places: &[usize]) -> Result<Dataset> {
        select_rows(self.data, places).map(|rows| as_sampled(&rows))
    }

    /// The same as visible states, with missing cells as the model fills them.
    pub(crate) fn states(&self, places: &[usize], key: Key) -> Result<States> {
        let rows = self.rows(places)?;
        let states = states_with_gaps(&rows, key.0)?;
        match gaps_of(&rows) {
            Some(gaps) => self.filled(states, gaps, key),
            None => Ok(states),
        }
    }

    /// `states` with the cells of `gaps` drawn anew, as training draws them: from the columns' means, and
    /// then by Gibbs steps in which the other cells are clamped.
    pub(crate) fn filled(&self, mut states: States, gaps: &BitMatrix, key: Key) -> Result<States> {
        let (rbm, cpu) = (rbm_of(self.model), self.context.cpu());
        // A row's draws follow from its place. Binary rows keep theirs, so that a seed's model stays the same.
        let takes_steps = |&row: &usize| rbm.visible.is_binary() || gaps.ones(row).next().is_some();
        let places = Vec::from_iter((0..gaps.rows()).filter(takes_steps));
        if places.is_empty() {
            return Ok(states);
        }
        let gaps = rbm.visible.widen(&gaps.select(places.iter().copied())?)?;
        let mut rows = states.select(places.iter().copied())?;
        let start = Independent::with_means(&rbm.visible.standard(), self.data.means(), LEAST_MEAN);
        rows.copy_where(&gaps, &start.draws(rows.rows(), key.branch(FILLING_STEPS))?);
        let machine = cpu.write_machine(&rbm)?;
        for key in (0..FILLING_STEPS).map(|step| key.branch(step)) {
            let hidden = draw_layer(cpu, &machine, Layer::Hidden, &rows, key.branch(0))?;
            let drawn = draw_layer(cpu, &machine, Layer::Visible, &hidden, key.branch(1))?;
            rows.copy_where(&gaps, &drawn);
        }
        for (at, row) in places.into_iter().enumerate() {
            states.copy_row(row, &rows, at);
        }
        Ok(states)
    }

    /// States that stand for all rows, and one over the draws that they are worth.
    ///
    /// A missing cell counts as the model fills it, so it does not matter in which clusters cells go
    /// missing.
    pub(crate) fn all_states(&self, key: Key) -> Result<(States, f64)> {
        let data = self.data;
        let is_plain = gaps_of(data).is_none() && weights_of(data).is_none();
        let (places, noise) = match is_plain
            && data.rows() <= ROWS
            && matches!(cells_of(data), Cells::Bits(_) | Cells::Codes(_) | Cells::Numbers(_))
        {
            true => (Vec::from_iter(0..data.rows()), 0.0),
            false => (representative_rows(data, ROWS, key.branch(0)), 1.0 / ROWS as f64),
        };
        Ok((self.states(&places, key.branch(1))?, noise))
    }
}

/// The means of both layers, given a state of the `layer` that `marginal` sees from.
pub(crate) fn means_given(marginal: &Marginal, layer: Layer, state: &State) -> PerLayer<Vec<f64>> {
    let mut means = PerLayer::<Vec<f64>>::default();
    means[layer] = (0..marginal.bias().len()).map(|unit| state.get(unit).into()).collect();
    means[layer.other()] = marginal.other_means(state.ones());
    means
}
