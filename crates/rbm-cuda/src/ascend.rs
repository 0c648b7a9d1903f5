//! Changes to the parameters.

use rbm_core::Result;
use rbm_kernels::{Direction, Layer, PerLayer, Step, Tensors};

use crate::buffer::Address;
use crate::driver::{LANES, Stream, blocks, launch, warps};
use crate::gpu::Cuda;
use crate::machine::Machine;
use crate::matrix::{Reals, View};

/// `Step` of `ascend.cuh`.
#[repr(C)]
#[derive(Clone, Copy)]
struct StepView {
    rate: f32,
    l1: f32,
    l2: f32,
    decay: [f32; 2],
    correction: [f32; 2],
    epsilon: f32,
}

impl StepView {
    fn new(&Step { rate, l1, l2, direction }: &Step) -> Self {
        let (decay, correction, epsilon) = match direction {
            Direction::Gradient => Default::default(),
            Direction::Momentum(momentum) => ([momentum, 0.0], [0.0; 2], 0.0),
            Direction::Adam { decay, correction, epsilon } => (decay, correction, epsilon),
        };
        Self { rate, l1, l2, decay, correction, epsilon }
    }
}

/// `Tensor` of `ascend.cuh`.
#[repr(C)]
#[derive(Clone, Copy)]
struct TensorView {
    values: View,
    gradient: Address,
    averages: [Address; 2],
}

pub fn ascend(
    cuda: &Cuda,
    machine: &mut Machine,
    gradient: &Tensors<Reals>,
    offsets: &PerLayer<Reals>,
    step: &Step,
    memory: &mut [Tensors<Reals>],
) -> Result<()> {
    let (stream, memory) = (&cuda.stream, &memory[..step.direction.memory()]);
    let tensor = |values: &Reals, part: &dyn Fn(&Tensors<Reals>) -> &Reals| {
        let values = values.view(stream);
        let (rows, columns) = (values.shape.rows(), values.shape.columns());
        let address = |tensors| part(tensors).view(stream).of_shape(rows, columns).data;
        let averages = [0, 1].map(|index| memory.get(index).map_or(0, address));
        TensorView { values, gradient: address(gradient), averages }
    };
    let weights = tensor(&machine.weights.hidden, &|tensors| &tensors.weights);
    let bias = PerLayer::from_fn(|layer| tensor(&machine.bias[layer], &|all| &all.bias[layer]));
    let offsets =
        PerLayer::from_fn(|layer| offsets[layer].view(stream).of_shape(1, machine.units(layer)));

    let (mut scratch, step) = (cuda.scratch(), StepView::new(step));
    let squares = PerLayer::from_fn(|layer| machine.units(layer).div_ceil(LANES));
    let shifts = PerLayer::try_from_fn(|layer| {
        scratch.shifts[layer].shaped(stream, squares[layer.other()], machine.units(layer))
    })?;
    // SAFETY: everything is shaped like the machine, and the shifts have a row for each square.
    unsafe {
        launch!(
            stream,
            ascend_weights[blocks(squares.visible * squares.hidden)](
                weights,
                machine.weights.visible.view(stream),
                offsets.visible,
                offsets.hidden,
                shifts.visible,
                shifts.hidden,
                step,
            )
        )?;
        let grid = warps(machine.units(Layer::Visible) + machine.units(Layer::Hidden));
        launch!(
            stream,
            ascend_biases[grid](bias.visible, bias.hidden, shifts.visible, shifts.hidden, step,)
        )
    }
}

pub fn blend(
    stream: &Stream,
    machine: &mut Machine,
    keep: f32,
    other: &Machine,
    share: f32,
) -> Result<()> {
    for layer in [Layer::Visible, Layer::Hidden] {
        for (ours, theirs) in [(&machine.weights, &other.weights), (&machine.bias, &other.bias)] {
            let (ours, theirs) = (ours[layer].view(stream), theirs[layer].view(stream));
            assert_eq!(ours.shape, theirs.shape);
            // SAFETY: the two matrices have the same shape.
            unsafe {
                launch!(stream, blend[warps(ours.shape.tiles())](ours, keep, theirs, share))?
            };
        }
    }
    Ok(())
}
