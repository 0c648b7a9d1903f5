//! A model's visible columns: their levels, and the rows that fit them.

use rbm_core::{Result, ensure, error};
use rbm_data::{ColumnKind, Dataset, Reading, Scaling, kinds_of, strictly_in_levels_of};
use rbm_kernels::Layer;

use crate::model::{Model, rbm_of};

impl Model {
    /// The number of cells in a row of its data. A binary or real column is one visible unit, and any
    /// other has a unit for each of its [levels](Reading::levels) or [bins](Reading::bins).
    pub fn columns(&self) -> usize {
        rbm_of(self).visible.columns()
    }

    /// The same parameters, for columns with these `levels`. A column with none is binary. The visible
    /// units are taken column by column, in the order of the levels.
    pub fn with_levels<Words: AsRef<[Word]>, Word: AsRef<str>>(
        self,
        levels: &[Words],
    ) -> Result<Self> {
        let kind = |words: &Words| match words.as_ref() {
            [] => ColumnKind::Binary,
            words => ColumnKind::Categorical(words.iter().map(|it| it.as_ref().into()).collect()),
        };
        let kinds: Vec<ColumnKind> = levels.iter().map(kind).collect();
        let (wanted, found) = (
            self.units(Layer::Visible),
            kinds.iter().map(|it| it.of_units().width()).sum::<usize>(),
        );
        ensure!(
            wanted == found,
            ShapeMismatch,
            "the levels make {found} visible units, but the model has {wanted}"
        );
        let mut provenance = self.provenance().clone();
        (provenance.reading.kinds, provenance.reading.alignment) = (kinds_of(kinds), None);
        self.described(provenance)
    }

    /// The same weights and biases, with a precision 1 / σ² for each visible unit. A binary column with
    /// a positive one becomes real, and is not standardised. A real column keeps its scale. All other
    /// units must have zero.
    pub fn with_precisions(self, precisions: &[f32]) -> Result<Self> {
        let (visible, mut provenance) = (rbm_of(&self).visible, self.provenance().clone());
        let (wanted, found) = (visible.count(), precisions.len());
        ensure!(
            wanted == found,
            ShapeMismatch,
            "{found} precisions do not fit {wanted} visible units"
        );
        let mut kinds = provenance.reading.kinds.to_vec();
        kinds.resize(visible.columns(), ColumnKind::Binary);
        for ((kind, span), column) in kinds.iter_mut().zip(visible.spans()).zip(1..) {
            match (&*kind, precisions[span.units].iter().any(|&precision| precision != 0.0)) {
                (ColumnKind::Binary, true) => *kind = ColumnKind::Real(Scaling::NONE),
                (ColumnKind::Real(_), _) | (_, false) => {}
                _ => {
                    return Err(error!(
                        InvalidData,
                        "column {column} has levels, and so no precision"
                    ));
                }
            }
        }
        provenance.reading.kinds = kinds_of(kinds);
        let model = self.described(provenance)?;
        let visible = rbm_of(&model).visible;
        model.with_units(&visible, Some(precisions))
    }
}

/// Checks that the rows of `data` have a cell for each column of `layer`.
pub fn check_width(model: &Model, layer: Layer, data: &Dataset) -> Result<()> {
    let (units, columns) = (rbm_of(model).units(layer), data.columns());
    let (wanted, what) = (units.columns(), if units.is_binary() { "units" } else { "columns" });
    ensure!(
        wanted == columns,
        ShapeMismatch,
        "the model has {wanted} {layer} {what}, but the data has {columns} columns"
    );
    Ok(())
}

/// `data` in the levels of `layer`, so that its states are that layer's. Every call that takes a
/// caller's rows passes them through here.
pub fn rows_for(model: &Model, layer: Layer, data: &Dataset) -> Result<Dataset> {
    check_width(model, layer, data)?;
    match layer {
        Layer::Visible => strictly_in_levels_of(data, &model.provenance().reading),
        Layer::Hidden => strictly_in_levels_of(data, &Reading::default()),
    }
}
