//! The shapes and the values on which twins are compared.

use rbm::Result;
use rbm_kernels::{BitMatrix, Device, Parameters, PerLayer, Rows};

use crate::{Plain, Random, widened};

/// Either side of a vector of 16 lanes and of a word of 64 bits, and past two words.
pub const SIZES: [usize; 8] = [1, 15, 16, 17, 63, 64, 65, 130];
const DENSITIES: [f64; 5] = [0.5, 0.95, 0.05, 1.0, 0.0];

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub units: PerLayer<usize>,
    pub rows: usize,
}

/// A Latin square, in which any two of the three sizes meet at all their values, and then shapes
/// large enough to be shared among threads: by rows, by tiles, and in more parts than threads.
pub fn shapes() -> impl Iterator<Item = Shape> {
    let count = SIZES.len();
    let square = (0..count * count)
        .map(move |at| [at / count, at % count, (at / count + at) % count].map(|k| SIZES[k]));
    (square.chain([[300, 150, 530], [1100, 110, 90]]))
        .map(|[visible, hidden, rows]| Shape { units: PerLayer { visible, hidden }, rows })
}

pub fn parameters(random: &mut Random, units: PerLayer<usize>, scale: f32) -> Parameters {
    let weights = random.values(units.visible * units.hidden, -scale, scale);
    Parameters { weights, bias: vectors(random, units, -scale, scale), precision: None }
}

pub fn vectors(
    random: &mut Random,
    units: PerLayer<usize>,
    low: f32,
    high: f32,
) -> PerLayer<Vec<f32>> {
    PerLayer::from_fn(|layer| random.values(units[layer], low, high))
}

pub fn plain(parameters: &Parameters) -> Plain {
    let Parameters { weights, bias, .. } = parameters;
    Plain { w: widened(weights), b: widened(&bias.visible), c: widened(&bias.hidden) }
}

/// What a matrix of rows holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// Bits, with rows that are empty, sparse, even, dense and full.
    MixedRows,
    /// Bits, with columns of those kinds.
    MixedColumns,
    Probabilities,
}

impl Fill {
    pub fn rows(self, random: &mut Random, rows: usize, columns: usize) -> Vec<Vec<f64>> {
        let mut value = |row: usize, column: usize| match self {
            Self::MixedRows => random.bits(1, DENSITIES[row % DENSITIES.len()])[0],
            Self::MixedColumns => random.bits(1, DENSITIES[column % DENSITIES.len()])[0],
            Self::Probabilities => random.values(1, 0.0, 1.0)[0],
        };
        (0..rows).map(|r| (0..columns).map(|c| value(r, c).into()).collect()).collect()
    }
}

pub fn packed(rows: &[Vec<f64>]) -> Result<BitMatrix> {
    BitMatrix::from_fn(rows.len(), rows[0].len(), |row, column| rows[row][column] == 1.0)
}

pub fn narrowed(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}

/// The rows of `bits`, which must have this shape and no stray bit past their last column.
pub fn unpacked(bits: &BitMatrix, rows: usize, columns: usize) -> Result<Vec<Vec<f64>>> {
    assert_eq!((bits.rows(), bits.columns()), (rows, columns), "the shape of the bits");
    let row = |row| (0..columns).map(|column| f64::from(bits.get(row, column))).collect();
    let values: Vec<Vec<f64>> = (0..rows).map(row).collect();
    assert!(packed(&values)? == *bits, "a bit is set past the last of {columns} columns");
    Ok(values)
}

/// A device's memory for rows of either kind.
pub struct Buffers<D: Device> {
    pub bits: D::States,
    pub reals: D::Reals,
}

impl<D: Device> Buffers<D> {
    pub fn new() -> Self {
        Self { bits: Default::default(), reals: Default::default() }
    }

    pub fn write(&mut self, device: &D, fill: Fill, rows: &[Vec<f64>]) -> Result<Rows<'_, D>> {
        if fill == Fill::Probabilities {
            device.write_reals(&narrowed(&rows.concat()), rows[0].len(), &mut self.reals)?;
            return Ok(Rows::Reals(&self.reals));
        }
        device.write_bits(&packed(rows)?, &mut self.bits)?;
        Ok(Rows::States(&self.bits))
    }
}
