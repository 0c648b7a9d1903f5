//! What a data set, a model or a stack holds. Columns and units count from 1.

use rbm_data::{Dataset, Label, Reading, units_of, weights_of};
use rbm_kernels::{Layer, Span};
use rbm_model::{Model, Provenance, Stack, rbm_of};

use crate::record::{Field, Record};

impl Record {
    /// A data set, as from `rbm inspect`.
    pub fn of_data(data: &Dataset) -> Self {
        let label =
            |it: &Label| Self::default().with("column", it.column + 1).with("name", &it.name);
        Self::default()
            .with("kind", "data")
            .with("rows", data.rows())
            .with("columns", data.columns())
            .with("units", units_of(data).count())
            .with("ones", data.ones())
            .with("missing", data.missing())
            .with("labels", Field::list(data.labels().iter().map(label)))
            .with("total_weight", weights_of(data).map(|weights| weights.iter().sum::<f64>()))
            .with_reading(data.reading())
            .with_notes(data.notes())
    }

    /// A model, as from `rbm inspect`.
    pub fn of_model(model: &Model) -> Self {
        Self::default()
            .with("kind", "model")
            .with("visible", model.units(Layer::Visible))
            .with("hidden", model.units(Layer::Hidden))
            .with("columns", model.columns())
            .with("deviations", Field::list(deviations(model)))
            .with_provenance(model.provenance())
            .with_fit(model.provenance().fit.as_ref())
    }

    /// A stack, as from `rbm inspect`.
    pub fn of_stack(stack: &Stack) -> Self {
        let layers = stack.layers();
        Self::default()
            .with("kind", "stack")
            .with("visible", layers[0].units(Layer::Visible))
            .with("hidden", Field::list(layers.iter().map(|model| model.units(Layer::Hidden))))
            .with("columns", layers[0].columns())
            .with_provenance(layers[0].provenance())
            .with_fits(stack)
    }

    fn with_provenance(self, provenance: &Provenance) -> Self {
        self.with_reading(&provenance.reading)
            .with("training", Field::object(&provenance.training))
            .unprinted("load_notes", Field::list(&provenance.notes))
            .with_notes(&provenance.notes)
    }

    fn with_reading(self, reading: &Reading) -> Self {
        let own_words = |(unit, [off, on]): (&usize, &[String; 2])| {
            Self::default().with("unit", unit + 1).with("off", off).with("on", on)
        };
        self.with("binarize", reading.binarize.map(|how| how.to_string()))
            .with("scale", reading.scale)
            .with("flip", reading.flip)
            .with("image_shape", reading.image_shape.map(Field::list))
            .with("column_names", Field::list(&reading.column_names))
            .with("coding", reading.coding.to_string())
            .with("two_valued", Field::list(reading.own_words.iter().map(own_words)))
            .with("transpose", reading.layout.as_ref().is_some_and(|layout| layout.transposed))
            .with_levels(reading)
            .with("reweight", reading.reweight)
    }

    /// Each list has an item for every column, or is empty.
    fn with_levels(self, reading: &Reading) -> Self {
        let levels = (0..reading.kinds.len()).map(|column| reading.levels(column).map(Field::list));
        let residues = reading.alignment.iter().flat_map(|it| it.residues.iter().copied());
        let columns = || 0..reading.kinds.len();
        let scaling =
            |[center, scale]: [f64; 2]| Self::default().with("center", center).with("scale", scale);
        let bins = |[edges, points]: [&[f64]; 2]| {
            Self::default()
                .with("edges", Field::list(edges.iter().copied()))
                .with("points", Field::list(points.iter().copied()))
        };
        self.with("types", Field::list(columns().map(|it| reading.column_type(it).to_string())))
            .with("levels", Field::list(levels))
            .with("scalings", Field::list(columns().map(|it| reading.scaling(it).map(scaling))))
            .with("bins", Field::list(columns().map(|it| reading.bins(it).map(bins))))
            .with("alphabet", reading.alignment.as_ref().map(|it| it.alphabet.to_string()))
            .with("residues", Field::list(residues))
    }
}

/// For each column of a model that has real ones: a real column's σ given the hidden layer, in its own units.
fn deviations(model: &Model) -> Vec<Option<f64>> {
    let (visible, reading) = (rbm_of(model).visible, &model.provenance().reading);
    let deviation = |(column, span): (usize, Span)| {
        reading.scaling(column).map(|[_, scale]| scale / visible.precision(span.units.start).sqrt())
    };
    visible.spans().enumerate().filter(|_| visible.has_gaussians()).map(deviation).collect()
}
