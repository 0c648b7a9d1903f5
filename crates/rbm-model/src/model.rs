//! The model's values, and the checks that keep them sound.

use std::collections::BTreeMap;
use std::sync::Arc;

use rbm_core::{Result, copied, ensure, error};
use rbm_data::{MAX_UNITS, Reading, check_reading, numbered_kinds, units_in};
use rbm_kernels::math::are_finite;
use rbm_kernels::{Layer, Parameters, PerLayer, Rbm, Units};

use crate::Fit;

/// A restricted Boltzmann machine, p(v, h) ∝ exp(vᵀWh + bᵀv + cᵀh), with offsets μ and λ.
///
/// Its hidden units are binary. A visible column is one binary unit, or is categorical: it has a unit
/// for each level, of which exactly one is on. A binned column is categorical over its bins. A real
/// column is standardised, and is then one Gaussian unit, which adds −P v² / 2 to the exponent. Its
/// [precision](Self::precisions) P is 1 / σ², and given h its mean is (b + Wh) / P.
///
/// The offsets say around which point training takes its steps. They are no part of the
/// distribution, which W and the uncentered biases b and c decide alone.
#[derive(Clone, PartialEq)]
pub struct Model {
    visible: Units,
    /// Clones share them, so that a clone cannot run out of memory.
    pub(crate) parameters: Arc<Parameters>,
    pub(crate) offsets: PerLayer<Vec<f32>>,
    provenance: Provenance,
}

/// Where a model came from. All but the notes is stored in the model file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Provenance {
    /// How the training data was read.
    pub reading: Reading,
    /// The options of training by name, with `updates` as the number that were made.
    pub training: BTreeMap<String, String>,
    /// What the check found, if the model is the result of a whole run. It is a measurement, and
    /// no part of what makes two models equal.
    pub fit: Option<Fit>,
    /// What was assumed or changed in reading it from another program's file, as sentences whose
    /// wording may change. They are neither stored nor compared.
    pub notes: Vec<String>,
}

impl PartialEq for Provenance {
    fn eq(&self, other: &Self) -> bool {
        (&self.reading, &self.training) == (&other.reading, &other.training)
    }
}

impl Model {
    /// A binary model with these uncentered parameters and zero offsets. See also
    /// [`with_levels`](Self::with_levels).
    ///
    /// `weights` holds a row for each visible unit, with a value for each hidden unit.
    pub fn new(weights: Vec<f32>, visible_bias: Vec<f32>, hidden_bias: Vec<f32>) -> Result<Self> {
        let bias = PerLayer { visible: visible_bias, hidden: hidden_bias };
        for layer in [Layer::Visible, Layer::Hidden] {
            let units = bias[layer].len();
            ensure!(units > 0, InvalidData, "a model needs at least one {layer} unit");
            ensure!(
                units <= MAX_UNITS,
                TooLarge,
                "{units} units are past the limit of {MAX_UNITS}"
            );
            check_finite(format_args!("{layer}_bias"), &bias[layer])?;
        }
        let (visible, hidden, found) = (bias.visible.len(), bias.hidden.len(), weights.len());
        ensure!(
            visible.checked_mul(hidden) == Some(found),
            ShapeMismatch,
            "{found} weights do not connect {visible} visible and {hidden} hidden units"
        );
        check_finite("weights", &weights)?;
        let offsets = PerLayer::from_fn(|layer| vec![0.0; bias[layer].len()]);
        Ok(Self {
            visible: Units::binary(visible),
            parameters: Arc::new(Parameters { weights, bias, precision: None }),
            offsets,
            provenance: Provenance::default(),
        })
    }

    /// The number of units in a layer.
    pub fn units(&self, layer: Layer) -> usize {
        self.parameters.units(layer)
    }

    /// A copy of W, a row for each visible unit.
    pub fn weights(&self) -> Vec<f32> {
        self.parameters.weights.clone()
    }

    /// A copy of a layer's uncentered biases, b or c.
    pub fn bias(&self, layer: Layer) -> Vec<f32> {
        self.parameters.bias[layer].clone()
    }

    /// If a column is real, a copy of each visible unit's precision. That of a unit which is not
    /// Gaussian is zero.
    pub fn precisions(&self) -> Option<Vec<f32>> {
        self.parameters.precision.clone()
    }

    /// A copy of a layer's offsets, μ or λ.
    pub fn offset(&self, layer: Layer) -> Vec<f32> {
        self.offsets[layer].clone()
    }

    /// Where the model came from.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Replaces the record of where the model came from. If its reading has other than binary columns, the
    /// model gets those. Otherwise it keeps its own.
    pub fn set_provenance(&mut self, mut provenance: Provenance) -> Result<()> {
        if provenance.reading.kinds.is_empty() {
            provenance.reading.kinds.clone_from(&self.provenance.reading.kinds);
        }
        *self = self.clone().described(provenance)?;
        Ok(())
    }

    /// The same parameters, with the visible columns of `provenance`.
    pub(crate) fn described(self, provenance: Provenance) -> Result<Self> {
        let wanted = self.units(Layer::Visible);
        let visible = units_in(&provenance.reading, wanted);
        let found = visible.count();
        ensure!(
            wanted == found,
            ShapeMismatch,
            "the levels make {found} visible units, but the model has {wanted}"
        );
        check_reading(&provenance.reading, visible.columns())?;
        let precision = |unit| Some(self.visible.precision(unit) as f32).filter(|&it| it > 0.0);
        let precisions = Vec::from_iter((0..wanted).map(|unit| precision(unit).unwrap_or(1.0)));
        Self { provenance, ..self }.with_units(&visible, Some(&precisions))
    }

    /// The same weights and biases for these `visible` units. The Gaussian ones get these `precisions`,
    /// or else keep their own.
    pub(crate) fn with_units(
        mut self,
        visible: &Units,
        precisions: Option<&[f32]>,
    ) -> Result<Self> {
        self.visible = precisions.map_or_else(|| visible.clone(), |it| visible.with_precisions(it));
        if let Some(unit) = self
            .visible
            .gaussians()
            .find(|&it| !(f64::MIN_POSITIVE..f64::MAX).contains(&self.visible.precision(it)))
        {
            let found = self.visible.precision(unit);
            return Err(error!(
                InvalidData,
                "precisions[{unit}] is {found}, not a positive number"
            ));
        }
        if self.parameters.precision.as_deref() != self.visible.precisions() {
            Arc::make_mut(&mut self.parameters).precision =
                self.visible.precisions().map(Vec::from);
        }
        Ok(self)
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Model"))
            .field("visible", &self.units(Layer::Visible))
            .field("hidden", &self.units(Layer::Hidden))
            .finish_non_exhaustive()
    }
}

fn check_finite(name: impl std::fmt::Display, values: &[f32]) -> Result<()> {
    let suspects = if are_finite(values) { &[] } else { values };
    match suspects.iter().position(|value| !value.is_finite()) {
        Some(at) => Err(error!(InvalidData, "{name}[{at}] is {}, not a finite number", values[at])),
        None => Ok(()),
    }
}

/// The model's own parameters, without a copy.
pub fn parameters_of(model: &Model) -> &Parameters {
    &model.parameters
}

/// A copy of some parameters.
pub fn copy_of(Parameters { weights, bias, precision }: &Parameters) -> Result<Parameters> {
    Ok(Parameters { weights: copied(weights)?, bias: bias.clone(), precision: precision.clone() })
}

/// The model's parameters with its units.
pub fn rbm_of(model: &Model) -> Rbm<'_> {
    Rbm { visible: model.visible.clone(), parameters: &model.parameters }
}

/// A model of this machine, with zero offsets. Its levels are named by their codes.
pub fn model_of(
    visible: Units,
    Parameters { weights, bias, precision }: Parameters,
) -> Result<Model> {
    let mut model = Model::new(weights, bias.visible, bias.hidden)?;
    model.provenance.reading.kinds = numbered_kinds(&visible);
    model.with_units(&visible, precision.as_deref())
}

/// A model with the columns of `like`, and with these parameters and offsets.
pub fn model_like(
    like: &Model,
    Parameters { weights, bias, precision }: Parameters,
    offsets: &PerLayer<Vec<f32>>,
) -> Result<Model> {
    let mut model = Model::new(weights, bias.visible, bias.hidden)?;
    model.recenter(&offsets.visible, &offsets.hidden)?;
    model.provenance.reading = like.provenance.reading.clone();
    model.with_units(&like.visible, precision.as_deref())
}
