//! The parts of an update, for a caller with a sampler or an optimizer of its own.

use rbm_core::{Result, copied, ensure, error, unwatched};
use rbm_data::{Dataset, Reading, from_states, states_of};
use rbm_kernels::{Device, Key, Layer, Parameters, PerLayer, Purpose, States};
use rbm_model::{Model, copy_of, model_like, parameters_of, rbm_of, rows_for};
use rbm_sampler::draw_layer;

use super::{Feed, Trainer};

/// The gradient of the mean log-likelihood in the centered parametrisation: the way up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gradient {
    /// For W, a row for each visible unit.
    pub weights: Vec<f32>,
    /// For the centered visible biases.
    pub visible_bias: Vec<f32>,
    /// For the centered hidden biases.
    pub hidden_bias: Vec<f32>,
    /// For the [precisions](Model::precisions), if a column is real. [`Trainer::apply`] leaves those
    /// alone, and [`Trainer::set_model`] sets them.
    pub precisions: Option<Vec<f32>>,
}

impl Trainer {
    /// Like [`step`](Self::step), with the rows of `negatives` as the samples of the model. The
    /// trainer's own chains stay where they are. With no `batch`, it takes the next of its data.
    pub fn step_with_negatives(
        &mut self,
        batch: Option<&Dataset>,
        negatives: &Dataset,
    ) -> Result<()> {
        self.monitored_step(Feed::new(&self.last_good.0, batch, Some(negatives))?)
    }

    /// All of an update but its step: moves the chains, slides the offsets, counts the update, and
    /// returns the gradient. That includes the pull toward a sparsity target, but no weight decay.
    ///
    /// `batch` and `negatives` take the place of the trainer's data and of its sampler. Take the
    /// step with [`apply`](Self::apply).
    pub fn gradient(
        &mut self,
        batch: Option<&Dataset>,
        negatives: Option<&Dataset>,
    ) -> Result<Gradient> {
        let feed = Feed::new(&self.last_good.0, batch, negatives)?;
        self.attend(false, &mut unwatched)?;
        self.timed(|trainer| {
            trainer.count_update(feed, None, &mut || Ok(()))?;
            trainer.engine.finish()
        })?;
        let Parameters { weights, bias, precision: precisions } = self.engine.gradient()?;
        Ok(Gradient { weights, visible_bias: bias.visible, hidden_bias: bias.hidden, precisions })
    }

    /// Adds these changes to the weights and to the centered biases, as they are.
    ///
    /// The learning rate times a [`Gradient`] gives the plain update.
    pub fn apply(
        &mut self,
        weights: &[f32],
        visible_bias: &[f32],
        hidden_bias: &[f32],
    ) -> Result<()> {
        let change = Model::new(copied(weights)?, visible_bias.to_vec(), hidden_bias.to_vec())?;
        self.check_size(&change, "the change")?;
        self.refuse_if_diverged()?;
        (self.is_unchecked, self.ending) = (true, Default::default());
        self.timed(|trainer| trainer.engine.apply(parameters_of(&change)))?;
        self.check_now_and_then()?;
        self.attend(false, &mut unwatched)
    }

    /// Replaces the parameters and the offsets with those of `model`. The chains, the optimizer's
    /// averages and the count of updates stay. The watch forgets its best model.
    pub fn set_model(&mut self, model: &Model) -> Result<()> {
        self.check_size(model, "the model")?;
        let kinds = &model.provenance().reading.kinds;
        ensure!(
            kinds.is_empty() || *kinds == self.data.reading().kinds,
            ShapeMismatch,
            "the model has other levels or scales than the trainer's data"
        );
        let offsets = PerLayer::from_fn(|layer| model.offset(layer));
        let model = model_like(&self.last_good.0, copy_of(parameters_of(model))?, &offsets)?;
        let model = &self.plan.constrained(model)?;
        self.refuse_if_diverged()?;
        self.engine.write(model)?;
        self.engine.clear_average(model)?;
        (self.watch.memory, self.ending) = (None, Default::default());
        (self.last_good, self.is_unchecked) = ((model.clone(), self.updates), false);
        Ok(())
    }

    /// The states of the persistent chains, a row for each. Of parallel tempering these are the
    /// coldest chain of each ladder.
    ///
    /// A chain's state is its hidden layer. The visible one is drawn from it, which disturbs nothing.
    pub fn chains(&mut self, layer: Layer) -> Result<Dataset> {
        let state = self.engine.state()?.chains.ok_or_else(|| self.no_chains())?;
        let hidden = state.hidden.select(state.coldest())?.into();
        let key = Key::new(self.plan.options.run.seed, Purpose::Bins).branch(self.updates);
        match layer {
            Layer::Hidden => from_states(hidden, &Reading::default(), key),
            Layer::Visible => from_states(self.draw(layer, &hidden)?, self.data.reading(), key),
        }
    }

    /// Puts the chains that [`chains`](Self::chains) reads at these states of `layer`, a row for
    /// each. From visible states, the hidden ones are drawn.
    pub fn set_chains(&mut self, layer: Layer, states: &Dataset) -> Result<()> {
        let mut state = self.engine.state()?;
        let chains = state.chains.as_mut().ok_or_else(|| self.no_chains())?;
        let states = &rows_for(&self.last_good.0, layer, states)?;
        let (count, found) = (chains.coldest().len(), states.rows());
        ensure!(found == count, ShapeMismatch, "there are {count} chains, but {found} states");
        let states = states_of(states, self.plan.options.run.seed)?;
        let hidden = match layer {
            Layer::Hidden => states,
            Layer::Visible => self.draw(Layer::Hidden, &states)?,
        };
        chains.set_coldest(hidden.bits());
        self.engine.restore(&state)
    }

    /// States of `layer`, given those of the other, from a stream that no update uses.
    fn draw(&mut self, layer: Layer, given: &States) -> Result<States> {
        self.check()?;
        let run = &self.plan.options.run;
        let key = Key::new(run.seed, Purpose::Inspection).branch(self.updates).branch(layer as u64);
        let cpu = self.context.cpu();
        draw_layer(cpu, &cpu.write_machine(&rbm_of(&self.last_good.0))?, layer, given, key)
    }

    fn no_chains(&self) -> rbm_core::Error {
        let sampler = self.plan.options.sampler;
        error!(InvalidOption, "sampler '{sampler}' keeps no chains between updates")
    }

    fn check_size(&self, model: &Model, name: &str) -> Result<()> {
        let [ours, found] = [&self.last_good.0, model]
            .map(|model| format!("{}×{}", model.units(Layer::Visible), model.units(Layer::Hidden)));
        ensure!(
            ours == found,
            ShapeMismatch,
            "{name} is {found}, but the trainer's model is {ours}"
        );
        Ok(())
    }
}
