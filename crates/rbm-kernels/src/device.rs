//! The operations that a device supplies. Every algorithm above this crate is written once, on them.

use std::ops::Range;

use rbm_core::Result;

use crate::{
    BitMatrix, Enumeration, Key, Lattice, Layer, Parameters, PerLayer, Rbm, States, Tensors,
};

/// Operations on whole batches, in buffers that only the device can read.
///
/// Buffers start empty, and an operation gives its outputs the shape that they need.
pub trait Device: Clone + Send + 'static {
    /// States of a layer, a row each. They are bits, unless the layer has Gaussian units.
    type States: Default + Send;
    /// A matrix of f32. A vector is a matrix of one row.
    type Reals: Default + Send;
    /// Parameters, laid out for the kernels.
    type Machine: Send;

    /// Copies bits to the device.
    fn write_bits(&self, from: &BitMatrix, to: &mut Self::States) -> Result<()>;

    /// Copies bits from the device.
    fn read_bits(&self, from: &Self::States) -> Result<BitMatrix>;

    /// Copies states of any layer that the device has a machine for.
    fn write_states(&self, from: &States, to: &mut Self::States) -> Result<()> {
        self.write_bits(from.bits(), to)
    }

    /// Copies such states from the device.
    fn read_states(&self, from: &Self::States) -> Result<States> {
        self.read_bits(from).map(States::from)
    }

    /// Copies rows of `columns` values to the device.
    fn write_reals(&self, from: &[f32], columns: usize, to: &mut Self::Reals) -> Result<()>;

    /// Copies values from the device, row after row.
    fn read_reals(&self, from: &Self::Reals) -> Result<Vec<f32>>;

    /// Copies a machine to the device, or refuses units that it has no kernels for.
    fn write_machine(&self, from: &Rbm<'_>) -> Result<Self::Machine>;

    /// Copies parameters from the device.
    fn read_machine(&self, from: &Self::Machine) -> Result<Parameters>;

    /// Half a Gibbs step: the distribution of `layer` given each row of the other layer.
    fn half_step(
        &self,
        machine: &Self::Machine,
        layer: Layer,
        given: Rows<'_, Self>,
        outputs: Outputs<'_, Self>,
    ) -> Result<()>;

    /// Moves chains along a path of distributions, and adds to their log importance weights.
    ///
    /// For each two neighbouring temperatures β and β′, a chain's log weight grows by
    /// ln p*_β′(v) − ln p*_β(v), and then v takes a Gibbs step at β′.
    fn anneal(
        &self,
        machine: &Self::Machine,
        path: &Path<'_, Self>,
        visible: &mut Self::States,
        log_weights: &mut [f64],
    ) -> Result<()>;

    /// [`anneal`](Self::anneal) for several sets of chains, with the same result. A device may move them
    /// side by side.
    fn anneal_each(&self, sets: &mut [Annealing<'_, Self>]) -> Result<()> {
        sets.iter_mut()
            .try_for_each(|it| self.anneal(it.machine, it.path, it.visible, it.log_weights))
    }

    /// A Gibbs step in which row `r` follows p^`betas[r]`: it draws v given h with `key.branch(0)`,
    /// then h given v with `key.branch(1)`. Leaves E(v, h) of each row in `energies`.
    ///
    /// A Gaussian unit has no uniform distribution. It tends to the standard normal one as β goes to
    /// zero, and its energy counts from there.
    fn temper(
        &self,
        machine: &Self::Machine,
        betas: &[f32],
        key: Key,
        states: &mut PerLayer<Self::States>,
        energies: &mut [f32],
    ) -> Result<()>;

    /// Overwrites some rows of `to` with rows of `from`, which is as wide. The `copies` are in
    /// strictly increasing order of the row that they write.
    fn copy_rows(
        &self,
        from: &Self::States,
        copies: &[RowCopy],
        to: &mut Self::States,
    ) -> Result<()>;

    /// Lets `rows` take `states` where `free` has a one, and keeps their other cells clamped. All
    /// three have the same shape.
    fn clamp(
        &self,
        rows: RowsMut<'_, Self>,
        free: &Self::States,
        states: &Self::States,
    ) -> Result<()>;

    /// The moments of rows that each count as much as their share: Σ s vhᵀ, Σ s v and Σ s h, and for
    /// Gaussian units Σ s v².
    fn weigh(
        &self,
        visible: Rows<'_, Self>,
        hidden: &Self::Reals,
        shares: &[f32],
        moments: &mut Tensors<Self::Reals>,
    ) -> Result<()>;

    /// Slides the offsets, then takes the gradient in the centered parametrisation:
    ///
    /// ```text
    /// ∇W = ⟨vhᵀ⟩d − ⟨vhᵀ⟩m − μ Δhᵀ − Δv λᵀ      ∇b′ = Δv = ⟨v⟩d − ⟨v⟩m      ∇c′ = Δh = ⟨h⟩d − ⟨h⟩m
    /// ```
    ///
    /// That of a precision is (⟨v²⟩m − ⟨v²⟩d) / 2.
    fn gradient(
        &self,
        data: Phase<'_, Self>,
        model: Phase<'_, Self>,
        rule: &GradientRule,
        offsets: &mut PerLayer<Self::Reals>,
        gradient: &mut Tensors<Self::Reals>,
    ) -> Result<()>;

    /// Turns a centered gradient into a step δ, and takes it in the uncentered parameters:
    ///
    /// ```text
    /// W += δW      b += δb′ − δW λ      c += δc′ − δWᵀμ
    /// ```
    ///
    /// A precision at most doubles or halves, and stays within [`PRECISIONS`](crate::PRECISIONS).
    /// `memory` holds as many running averages as the [`Direction`] needs.
    fn ascend(
        &self,
        machine: &mut Self::Machine,
        gradient: &Tensors<Self::Reals>,
        offsets: &PerLayer<Self::Reals>,
        step: &Step,
        memory: &mut [Tensors<Self::Reals>],
    ) -> Result<()>;

    /// [`gradient`](Self::gradient) of the data's and the model's `phases` and then [`ascend`](Self::ascend), with
    /// the same result. A device may take them in one pass, so `gradient` is only scratch memory.
    fn update(
        &self,
        [data, model]: [Phase<'_, Self>; 2],
        rule: &GradientRule,
        offsets: &mut PerLayer<Self::Reals>,
        gradient: &mut Tensors<Self::Reals>,
        Ascent { machine, step, memory }: Ascent<'_, Self>,
    ) -> Result<()> {
        self.gradient(data, model, rule, offsets, gradient)?;
        self.ascend(machine, gradient, offsets, step, memory)
    }

    /// Sets every parameter of `machine` to `keep` times itself plus `share` times that of `other`.
    fn blend(
        &self,
        machine: &mut Self::Machine,
        keep: f32,
        other: &Self::Machine,
        share: f32,
    ) -> Result<()>;

    /// ln Σ p*(s) over the states of these blocks.
    fn enumerate(&self, enumeration: &Enumeration, blocks: Range<u64>) -> Result<f64>;

    /// Waits until every operation so far has finished.
    fn finish(&self) -> Result<()>;

    /// Copies a vector for each layer to the device.
    fn vectors(&self, from: &PerLayer<Vec<f32>>) -> Result<PerLayer<Self::Reals>> {
        PerLayer::try_from_fn(|layer| {
            let mut vector = Self::Reals::default();
            self.write_reals(&from[layer], from[layer].len(), &mut vector)?;
            Ok(vector)
        })
    }

    /// Copies values shaped like parameters to the device.
    fn tensors(&self, from: &Parameters) -> Result<Tensors<Self::Reals>> {
        let mut weights = Self::Reals::default();
        self.write_reals(&from.weights, from.units(Layer::Hidden), &mut weights)?;
        let mut precision = from.precision.as_ref().map(|_| Self::Reals::default());
        if let Some((from, to)) = from.precision.as_ref().zip(precision.as_mut()) {
            self.write_reals(from, from.len(), to)?;
        }
        Ok(Tensors { weights, bias: self.vectors(&from.bias)?, precision })
    }

    /// Copies values shaped like parameters from the device.
    fn read_tensors(&self, from: &Tensors<Self::Reals>) -> Result<Parameters> {
        let bias = PerLayer::try_from_fn(|layer| self.read_reals(&from.bias[layer]))?;
        let precision = from.precision.as_ref().map(|it| self.read_reals(it)).transpose()?;
        Ok(Tensors { weights: self.read_reals(&from.weights)?, bias, precision })
    }
}

/// Rows of one layer.
pub enum Rows<'a, D: Device> {
    /// States.
    States(&'a D::States),
    /// Probabilities.
    Reals(&'a D::Reals),
}

impl<D: Device> Clone for Rows<'_, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Device> Copy for Rows<'_, D> {}

/// [`Rows`] that an operation changes.
pub enum RowsMut<'a, D: Device> {
    /// States.
    States(&'a mut D::States),
    /// Probabilities.
    Reals(&'a mut D::Reals),
}

impl<D: Device> RowsMut<'_, D> {
    /// The same rows, for one operation.
    pub fn reborrow(&mut self) -> RowsMut<'_, D> {
        match self {
            Self::States(bits) => RowsMut::States(*bits),
            Self::Reals(reals) => RowsMut::Reals(*reals),
        }
    }
}

impl<'a, D: Device> From<RowsMut<'a, D>> for Rows<'a, D> {
    fn from(rows: RowsMut<'a, D>) -> Self {
        match rows {
            RowsMut::States(bits) => Self::States(bits),
            RowsMut::Reals(reals) => Self::Reals(reals),
        }
    }
}

/// One row that [`Device::copy_rows`] copies.
#[derive(Clone, Copy, Debug)]
pub struct RowCopy {
    /// The row that is read.
    pub from: usize,
    /// The row that is written.
    pub to: usize,
}

/// What half a Gibbs step leaves behind.
pub enum Outputs<'a, D: Device> {
    /// Each unit's mean: for a bit, its probability of being on.
    Means(&'a mut D::Reals),
    /// A draw. Row `r` uses `key.branch(r)`.
    States(&'a mut D::States, Key),
    /// The probabilities and a draw.
    Both(&'a mut D::Reals, &'a mut D::States, Key),
}

impl<'a, D: Device> Outputs<'a, D> {
    /// The place for the means, and that for the draw, as far as each is wanted.
    #[expect(clippy::type_complexity, reason = "it is the variants' own fields")]
    pub(crate) fn split(self) -> (Option<&'a mut D::Reals>, Option<(&'a mut D::States, Key)>) {
        match self {
            Self::Means(means) => (Some(means), None),
            Self::States(states, key) => (None, Some((states, key))),
            Self::Both(means, states, key) => (Some(means), Some((states, key))),
        }
    }
}

/// A stretch of the path p_β ∝ p^β q^(1−β), from independent units q to the machine p.
pub struct Path<'a, D: Device> {
    /// The biases of q.
    pub base: &'a PerLayer<D::Reals>,
    /// Its precisions, as in [`Tensors::precision`]. With none, Gaussian units have a precision of 1.
    pub precision: Option<&'a [f32]>,
    /// The lattice on which the machine's parameters lie, if they do. A device may then sum them faster.
    pub lattice: Option<Lattice>,
    /// The inverse temperatures, starting with the one that the chains are at.
    pub betas: &'a [f32],
    /// The source of all draws.
    pub key: Key,
    /// The place of `betas[0]` on the whole path, so that cutting a path changes no draw.
    pub first: u64,
}

impl<D: Device> Path<'_, D> {
    /// Each step's β, its β′, and the keys of its two draws.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (f32, f32, PerLayer<Key>)> + use<'_, D> {
        self.betas.windows(2).enumerate().map(|(step, pair)| {
            let place = self.first + step as u64;
            (pair[0], pair[1], PerLayer::from_fn(|layer| self.key.branch(2 * place + layer as u64)))
        })
    }
}

/// The arguments of [`Device::anneal`].
#[expect(missing_docs)]
pub struct Annealing<'a, D: Device> {
    pub machine: &'a D::Machine,
    pub path: &'a Path<'a, D>,
    pub visible: &'a mut D::States,
    pub log_weights: &'a mut [f64],
}

/// One of the two expectations in the gradient.
pub enum Phase<'a, D: Device> {
    /// The mean over visible rows, each with its hidden probabilities.
    Rows(Rows<'a, D>, &'a D::Reals),
    /// ⟨vhᵀ⟩, ⟨v⟩ and ⟨h⟩ themselves.
    Moments(&'a Tensors<D::Reals>),
}

/// What a gradient needs besides its two phases.
#[derive(Clone, Copy, Debug, Default)]
pub struct GradientRule {
    /// How far the offsets move toward their targets: 1 is all the way.
    pub sliding: f32,
    /// Each layer's target offset is `shares[0]` × its data mean + `shares[1]` × its model mean.
    pub shares: PerLayer<[f32; 2]>,
    /// ∇c′ gains `sparsity_cost` × (`sparsity_target` − ⟨h⟩d).
    pub sparsity_cost: f32,
    /// See `sparsity_cost`.
    pub sparsity_target: f32,
    /// Whether the visible layer [is sparse](crate::Units::is_sparse). That may change the order of sums.
    pub is_sparse: bool,
}

/// The arguments of [`Device::ascend`] that say what takes a step, and how.
#[expect(missing_docs)]
pub struct Ascent<'a, D: Device> {
    pub machine: &'a mut D::Machine,
    pub step: &'a Step,
    pub memory: &'a mut [Tensors<D::Reals>],
}

/// How a gradient becomes a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    /// The learning rate η.
    pub rate: f32,
    /// ∇W loses `l1` × sign W.
    pub l1: f32,
    /// ∇W loses `l2` × W.
    pub l2: f32,
    /// What η multiplies.
    pub direction: Direction,
}

/// The direction of a step, from the gradient g.
#[derive(Clone, Copy, Debug, Default)]
pub enum Direction {
    /// g itself.
    #[default]
    Gradient,
    /// m, after m ← momentum × m + g.
    Momentum(f32),
    /// m̂ / (√ŝ + ε), for running averages m of g and s of g² (Kingma and Ba, 2015).
    Adam {
        /// How much of m and of s is kept at each step.
        decay: [f32; 2],
        /// m̂ / m and ŝ / s, which undo the start from zero.
        correction: [f32; 2],
        /// ε.
        epsilon: f32,
    },
}

impl Direction {
    /// How many running averages it keeps for each parameter.
    pub fn memory(self) -> usize {
        match self {
            Self::Gradient => 0,
            Self::Momentum(_) => 1,
            Self::Adam { .. } => 2,
        }
    }
}
