//! What a layer is made of.

mod draws;
mod kind;
mod terms;

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use rbm_core::{Result, ensure};

pub use self::kind::{Kind, Span};
use crate::{Active, BitMatrix};

/// The least and the most precision that training gives a Gaussian unit. Its column is standardised,
/// so σ stays above a hundredth of that column's deviation. Repeated values would let it shrink for ever.
pub const PRECISIONS: [f32; 2] = [1e-2, 1e4];

/// A layer, as runs of like columns. Values that come one for each unit follow the same order.
#[derive(Clone, Debug, PartialEq)]
pub struct Units {
    runs: Arc<[(Kind, usize)]>,
    /// See [`precisions`](Self::precisions).
    precisions: Option<Arc<[f32]>>,
    /// Σ ½ ln(2π / P) over the Gaussian units.
    log_norm: f64,
}

/// Gaussian units get a precision of 1.
impl FromIterator<Kind> for Units {
    fn from_iter<Columns: IntoIterator<Item = Kind>>(columns: Columns) -> Self {
        let mut runs = Vec::<(Kind, usize)>::new();
        for kind in columns {
            match runs.last_mut() {
                Some((last, count)) if *last == kind => *count += 1,
                _ => runs.push((kind, 1)),
            }
        }
        Self { runs: runs.into(), precisions: None, log_norm: 0.0 }.standard()
    }
}

impl Units {
    /// A layer of this many bits.
    pub fn binary(columns: usize) -> Self {
        Self { runs: Arc::new([(Kind::Binary, columns)]), precisions: None, log_norm: 0.0 }
    }

    /// Whether a column is Gaussian.
    pub fn has_gaussians(&self) -> bool {
        self.runs.iter().any(|(kind, _)| *kind == Kind::Gaussian)
    }

    /// If one is, 1 / σ² of each unit, which is zero for the other kinds.
    pub fn precisions(&self) -> Option<&[f32]> {
        self.precisions.as_deref()
    }

    /// The same columns, in which the Gaussian units have these `precisions`.
    #[must_use]
    pub fn with_precisions(&self, precisions: &[f32]) -> Self {
        self.with_each_precision(|unit| precisions[unit])
    }

    /// Those in which they have these `variances`, as far as [`PRECISIONS`] allow.
    #[must_use]
    pub fn with_variances(&self, variances: &[f64]) -> Self {
        let [least, most] = PRECISIONS;
        self.with_each_precision(|unit| {
            (variances[unit].max(0.0).recip() as f32).clamp(least, most)
        })
    }

    /// Those in which they have a precision of 1.
    #[must_use]
    pub fn standard(&self) -> Self {
        self.with_each_precision(|_| 1.0)
    }

    fn with_each_precision(&self, precision: impl Fn(usize) -> f32) -> Self {
        if !self.has_gaussians() {
            return self.clone();
        }
        let (mut precisions, mut log_norm) = (vec![0.0; self.count()], 0.0);
        for unit in self.gaussians() {
            precisions[unit] = precision(unit);
            log_norm += (TAU / f64::from(precisions[unit])).ln() / 2.0;
        }
        Self { runs: self.runs.clone(), precisions: Some(precisions.into()), log_norm }
    }

    /// The Gaussian units.
    pub fn gaussians(&self) -> impl Iterator<Item = usize> {
        self.pieces().filter(|(kind, _)| *kind == Kind::Gaussian).flat_map(|(_, units)| units)
    }

    pub(crate) fn log_norm(&self) -> f64 {
        self.log_norm
    }

    /// One unit's precision.
    #[inline]
    pub fn precision(&self, unit: usize) -> f64 {
        self.precisions().map_or(0.0, |all| all[unit].into())
    }

    /// What a unit of this value adds to ln p* by itself, where the layer has these `biases`.
    #[inline]
    pub fn own_term(&self, biases: &[f64], active: impl Active) -> f64 {
        let (unit, value) = active.pair();
        value * (biases[unit] - self.precision(unit) * value / 2.0)
    }

    /// The number of cells in a row of data.
    pub fn columns(&self) -> usize {
        self.runs.iter().map(|(_, columns)| columns).sum()
    }

    /// The number of units, each of which has its own weights.
    pub fn count(&self) -> usize {
        self.runs.iter().map(|(kind, columns)| kind.width() * columns).sum()
    }

    /// The number of its states, as a power of two.
    pub fn bits(&self) -> f64 {
        if self.has_gaussians() {
            return f64::INFINITY;
        }
        // The compiler would otherwise take the logarithm of a binary kind's unset levels, and then
        // discard it. Valgrind reports that in every C program.
        let bits = |kind: Kind| (std::hint::black_box(kind.values()) as f64).log2();
        self.runs.iter().map(|&(kind, columns)| bits(kind) * columns as f64).sum()
    }

    /// Whether every unit is a bit that is free of the others.
    pub fn is_binary(&self) -> bool {
        self.runs.iter().all(|(kind, _)| *kind == Kind::Binary)
    }

    /// Whether so few units can be on at once that kernels do best to take them one by one.
    pub fn is_sparse(&self) -> bool {
        4 * self.columns() <= self.count() && !self.has_gaussians()
    }

    /// Refuses any other layer, in the name of what needs a binary one.
    pub fn need_binary(&self, what: &str) -> Result<()> {
        ensure!(
            self.is_binary(),
            InvalidData,
            "{what} takes only binary columns, and some here are {}",
            if self.has_gaussians() { "real" } else { "categorical" }
        );
        Ok(())
    }

    /// Each column.
    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let kinds =
            self.runs.iter().flat_map(|&(kind, columns)| std::iter::repeat_n(kind, columns));
        kinds.scan(0, |end, kind| {
            let start = std::mem::replace(end, *end + kind.width());
            Some(Span { kind, units: start..*end })
        })
    }

    /// The layer of the columns whose units have NaN for their `values`.
    #[must_use]
    pub fn missing_in(&self, values: &[f32]) -> Self {
        self.keeping(|unit| values[unit].is_nan())
    }

    /// The layer of the columns whose units are kept.
    #[must_use]
    pub fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept = self.spans().filter(|span| is_kept(span.units.start));
        let all = self.precisions().unwrap_or_default().iter().enumerate();
        let precisions = Vec::from_iter(all.filter(|it| is_kept(it.0)).map(|it| *it.1));
        Self::from_iter(kept.map(|span| span.kind)).with_precisions(&precisions)
    }

    /// The value of each unit, for a row's `cells`. The units of a missing cell are all NaN.
    pub fn encode(&self, cells: &[f32]) -> Vec<f32> {
        if self.runs.iter().all(|(kind, _)| !matches!(kind, Kind::Categorical(_))) {
            return cells.to_vec();
        }
        let mut values = vec![0.0; self.count()];
        for (Span { kind, units }, &cell) in self.spans().zip(cells) {
            match kind {
                Kind::Categorical(_) if !cell.is_nan() => values[units.start + cell as usize] = 1.0,
                _ => values[units].fill(cell),
            }
        }
        values
    }

    /// A one for each unit of the `cells` that hold a one.
    pub fn widen(&self, cells: &BitMatrix) -> Result<BitMatrix> {
        let spans: Vec<Span> = self.spans().collect();
        let mut units = BitMatrix::zeros(cells.rows(), self.count())?;
        for row in 0..cells.rows() {
            let own = cells.ones(row).flat_map(|column| spans[column].units.clone());
            own.for_each(|unit| units.set(row, unit, true));
        }
        Ok(units)
    }

    /// The units of each categorical column, and of each run of other columns.
    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Kind, Range<usize>)> {
        let widths = self.runs.iter().flat_map(|&(kind, columns)| match kind {
            Kind::Binary | Kind::Gaussian => std::iter::repeat_n((kind, columns), 1),
            Kind::Categorical(levels) => std::iter::repeat_n((kind, levels), columns),
        });
        widths.scan(0, |end, (kind, width)| {
            let start = std::mem::replace(end, *end + width);
            Some((kind, start..*end))
        })
    }
}
