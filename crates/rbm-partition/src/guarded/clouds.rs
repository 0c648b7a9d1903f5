//! Cells, from Gibbs chains that spread out from peaks and from clusters of rows.

use rbm_core::{ProgressSink, Result};
use rbm_kernels::{BitMatrix, Device, Key, Layer, Outputs, PerLayer, Rows, States};
use rbm_model::{Independent, rbm_of};
use rbm_modes::{Landscape, Mixture, Peak};

use super::cells::{Candidates, Cell, Cells, Chain};
use crate::ais::Annealer;
use crate::base::{Base, LEAST_RATE};

/// The chains of a cloud.
const CHAINS: usize = 64;
/// The Gibbs steps that they take from a peak, and from rows, which are spread out already.
const STEPS: [u64; 2] = [100, 10];
/// The most cells around peaks, and the clusters that may become cells too.
const PEAK_CELLS: usize = 16;
const CLUSTERS: usize = 12;

pub struct Clouds<'a, D: Device> {
    pub annealer: &'a Annealer<'a, D>,
    pub landscape: &'a Landscape,
    pub key: Key,
}

impl<D: Device> Clouds<'_, D> {
    /// Cells around up to `most` of the `peaks`, which find narrow modes, and around the clusters of
    /// the visible `rows`, which find broad ones.
    pub fn cells(
        &self,
        (peaks, most): (&[Peak], u64),
        pilots: &[Chain],
        rows: &States,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Cells> {
        let (landscape, total) = (self.landscape, most + CLUSTERS as u64);
        let mut cells = Cells::new(pilots, landscape.marginal.units());
        let mut candidates = Candidates::new(peaks, pilots, landscape.units());
        for number in 0..most {
            sink.now_and_then(number, total)?;
            let Some(peak) = candidates.take(number % 2 == 1) else { break };
            let start = BitMatrix::from_fn(CHAINS, landscape.units(), |_, at| peak.state.get(at))?;
            let cell =
                self.cell(landscape.layer, &start.into(), STEPS[0], self.key.branch(number))?;
            candidates.drop_those_in(&cell.around);
            cells.add_if_new(cell);
            if cells.around_modes.len() == PEAK_CELLS {
                break;
            }
        }
        let (visible, key) =
            (rbm_of(self.annealer.model).visible.standard(), self.key.branch(total));
        let (_, clusters) = Mixture::of_distinct_clusters(&visible, rows, CLUSTERS, key);
        for (members, number) in clusters.iter().zip(most..) {
            sink.now_and_then(number, total)?;
            let start =
                rows.select((0..CHAINS).map(|chain| members[chain * members.len() / CHAINS]))?;
            cells.add_if_new(self.cell(
                Layer::Visible,
                &start,
                STEPS[1],
                self.key.branch(number),
            )?);
        }
        Ok(cells)
    }

    /// The cell with the means of chains that take `steps` from these states of the layer `from`.
    fn cell(&self, from: Layer, start: &States, steps: u64, key: Key) -> Result<Cell> {
        let Annealer { device, machine, model, .. } = self.annealer;
        let [mut given, mut drawn] = <[D::States; 2]>::default();
        device.write_states(start, &mut given)?;
        let mut means = PerLayer::<D::Reals>::default();
        for (layer, number) in [from.other(), from].into_iter().cycle().zip(0..2 * steps) {
            let outputs = Outputs::Both(&mut means[layer], &mut drawn, key.branch(number));
            device.half_step(machine, layer, Rows::States(&given), outputs)?;
            std::mem::swap(&mut given, &mut drawn);
        }
        let chains = PerLayer::try_from_fn(|layer| device.read_reals(&means[layer]))?;
        let means = PerLayer::from_fn(|layer| -> Vec<f64> {
            let rows = &chains[layer];
            let units = rows.len() / CHAINS;
            let sum = |unit| rows[unit..].iter().step_by(units).map(|&x| f64::from(x)).sum::<f64>();
            (0..units).map(|unit| sum(unit) / CHAINS as f64).collect()
        });
        let Landscape { layer, marginal, .. } = self.landscape;
        Ok(Cell {
            around: Independent::with_means(marginal.units(), means[*layer].clone(), LEAST_RATE),
            base: Base::with_means(&rbm_of(model), &means, &chains.visible),
        })
    }
}
