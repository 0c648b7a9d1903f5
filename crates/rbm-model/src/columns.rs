//! A model's visible columns: their levels, and the rows that fit them.

use rbm_core::{Result, ensure};
use rbm_data::{ColumnKind, Dataset, Reading, kinds_of, strictly_in_levels_of};
use rbm_kernels::Layer;

use crate::model::{Model, rbm_of};

impl Model {
    /// The number of cells in a row of its data. A binary column is one visible unit, and a categorical
    /// one has a unit for each of its [levels](Reading::levels).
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
