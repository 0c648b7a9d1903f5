//! The processor as a [`Device`], with vector code chosen when the program runs.

mod anneal;
mod ascend;
mod audit;
mod columns;
mod dense;
mod drawing;
mod enumerate;
mod first_pass;
mod flips;
mod gaussian;
mod gradient;
mod grid;
mod half_step;
mod heated;
mod leg;
mod level_tables;
mod machine;
pub(crate) mod matrix;
mod neighbours;
mod ones;
mod patch;
mod processor;
mod relay;
mod rounded;
mod scratch;
mod selected;
mod selection;
mod softmax;
mod squares;
mod stripes;
mod sums;
mod weigh;

use std::ops::Range;

use rbm_core::Result;

pub use self::flips::Flips;
pub use self::level_tables::LevelTables;
use self::machine::Machine;
use self::matrix::Matrix;
pub use self::processor::Cpu;
use self::selected::Form;
use crate::{
    Annealing, Ascent, BitMatrix, Device, Enumeration, GradientRule, Key, Layer, Outputs,
    Parameters, Path, PerLayer, Phase, Rbm, RowCopy, Rows, RowsMut, States, Step, Tensors,
};

/// [`Rows`] as the kernels see them.
#[derive(Clone, Copy)]
enum Given<'a> {
    Bits(&'a BitMatrix),
    Reals(&'a Matrix),
}

impl<'a> Given<'a> {
    #[inline(always)]
    fn reals(self) -> Option<&'a Matrix> {
        if let Self::Reals(reals) = self { Some(reals) } else { None }
    }
}

impl<'a> From<Rows<'a, Cpu>> for Given<'a> {
    #[inline(always)]
    fn from(rows: Rows<'a, Cpu>) -> Self {
        match rows {
            Rows::States(States::Bits(bits)) => Self::Bits(bits),
            Rows::States(States::Values(reals)) | Rows::Reals(reals) => Self::Reals(reals),
        }
    }
}

impl Device for Cpu {
    type States = States;
    type Reals = Matrix;
    type Machine = Machine;

    fn write_bits(&self, from: &BitMatrix, to: &mut States) -> Result<()> {
        to.reshape(from.rows(), from.columns(), false)?;
        to.bits_mut().words_mut().copy_from_slice(from.words());
        Ok(())
    }

    fn read_bits(&self, from: &States) -> Result<BitMatrix> {
        Ok(from.bits().clone())
    }

    fn write_states(&self, from: &States, to: &mut States) -> Result<()> {
        to.reshape_like(from.rows(), from)?;
        match (from, to) {
            (States::Values(from), States::Values(to)) => {
                to.data_mut().copy_from_slice(from.data())
            }
            (from, to) => self.write_bits(from.bits(), to)?,
        }
        Ok(())
    }

    fn read_states(&self, from: &States) -> Result<States> {
        from.copied()
    }

    fn write_reals(&self, from: &[f32], columns: usize, to: &mut Matrix) -> Result<()> {
        to.assign(from, columns)
    }

    fn read_reals(&self, from: &Matrix) -> Result<Vec<f32>> {
        from.to_vec()
    }

    fn write_machine(&self, from: &Rbm<'_>) -> Result<Machine> {
        let mut machine = Machine::without_transpose(from)?;
        if self.form == Form::Tables {
            machine.add_transpose(self)?;
        }
        Ok(machine)
    }

    fn read_machine(&self, from: &Machine) -> Result<Parameters> {
        from.parameters()
    }

    fn half_step(
        &self,
        machine: &Machine,
        layer: Layer,
        given: Rows<'_, Self>,
        outputs: Outputs<'_, Self>,
    ) -> Result<()> {
        match machine.precisions(layer) {
            Some(_) => gaussian::half_step(self, machine, given.into(), outputs),
            None => half_step::half_step(self, machine, layer, given.into(), outputs),
        }
    }

    fn anneal(
        &self,
        machine: &Machine,
        path: &Path<'_, Self>,
        visible: &mut States,
        log_weights: &mut [f64],
    ) -> Result<()> {
        self.anneal_each(&mut [Annealing { machine, path, visible, log_weights }])
    }

    fn anneal_each(&self, sets: &mut [Annealing<'_, Self>]) -> Result<()> {
        relay::anneal(self, sets)
    }

    fn temper(
        &self,
        machine: &Machine,
        betas: &[f32],
        key: Key,
        states: &mut PerLayer<States>,
        energies: &mut [f32],
    ) -> Result<()> {
        anneal::temper(self, machine, betas, key, states, energies)
    }

    fn copy_rows(&self, from: &States, copies: &[RowCopy], to: &mut States) -> Result<()> {
        // Callers give `to` its shape with bits, which every device takes.
        to.reshape_like(to.rows(), from)?;
        copies.iter().for_each(|copy| to.copy_row(copy.to, from, copy.from));
        Ok(())
    }

    fn clamp(&self, rows: RowsMut<'_, Self>, free: &States, states: &States) -> Result<()> {
        match rows {
            RowsMut::States(rows) => rows.copy_where(free.bits(), states),
            RowsMut::Reals(reals) => reals.copy_where(free.bits(), states),
        }
        Ok(())
    }

    fn weigh(
        &self,
        visible: Rows<'_, Self>,
        hidden: &Matrix,
        shares: &[f32],
        moments: &mut Tensors<Matrix>,
    ) -> Result<()> {
        moments.precision = gaussian::mean_squares(visible, shares)?;
        weigh::weigh(self, visible.into(), hidden, shares, moments)
    }

    fn gradient(
        &self,
        data: Phase<'_, Self>,
        model: Phase<'_, Self>,
        rule: &GradientRule,
        offsets: &mut PerLayer<Matrix>,
        gradient: &mut Tensors<Matrix>,
    ) -> Result<()> {
        gradient.precision = gaussian::precision_slopes([&data, &model])?;
        gradient::gradient(self, [data, model], rule, offsets, gradient, None)
    }

    fn update(
        &self,
        phases: [Phase<'_, Self>; 2],
        rule: &GradientRule,
        offsets: &mut PerLayer<Matrix>,
        gradient: &mut Tensors<Matrix>,
        mut ascent: Ascent<'_, Self>,
    ) -> Result<()> {
        gradient.precision = gaussian::precision_slopes(phases.each_ref())?;
        gradient::gradient(self, phases, rule, offsets, gradient, Some(&mut ascent))?;
        ascend::ascend_units(self, ascent.machine, gradient, ascent.step, ascent.memory);
        Ok(())
    }

    fn ascend(
        &self,
        machine: &mut Machine,
        gradient: &Tensors<Matrix>,
        offsets: &PerLayer<Matrix>,
        step: &Step,
        memory: &mut [Tensors<Matrix>],
    ) -> Result<()> {
        ascend::ascend(self, machine, gradient, offsets, step, memory)
    }

    fn blend(&self, machine: &mut Machine, keep: f32, other: &Machine, share: f32) -> Result<()> {
        machine.blend(self, keep, other, share);
        Ok(())
    }

    fn enumerate(&self, enumeration: &Enumeration, blocks: Range<u64>) -> Result<f64> {
        Ok(audit::log_sum(self, enumeration, blocks))
    }

    fn finish(&self) -> Result<()> {
        Ok(())
    }
}
