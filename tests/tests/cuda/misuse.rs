//! Kernels check no bounds, so what would take one outside its memory must panic before the launch.

use rbm::Layer;
use rbm_cuda::Cuda;
use rbm_kernels::{
    BitMatrix, Device, Enumeration, GradientRule, Parameters, PerLayer, Phase, Rbm, RowCopy,
    Tensors,
};
use rbm_model::Marginal;

use crate::driver::cuda;

type Reals = <Cuda as Device>::Reals;

fn zeros(visible: usize, hidden: usize) -> Parameters {
    let bias = PerLayer { visible: vec![0.0; visible], hidden: vec![0.0; hidden] };
    Parameters { weights: vec![0.0; visible * hidden], bias, precision: None }
}

/// A gradient whose moments and offsets fit each other, until `spoil` changes them.
fn gradient(spoil: impl FnOnce(&Cuda, &mut Tensors<Reals>, &mut PerLayer<Reals>)) {
    let (cuda, values) = (cuda(), zeros(3, 2));
    let (mut moments, mut offsets) =
        (cuda.tensors(&values).unwrap(), cuda.vectors(&values.bias).unwrap());
    spoil(&cuda, &mut moments, &mut offsets);
    let (data, model) = (Phase::Moments(&moments), Phase::Moments(&moments));
    cuda.gradient(data, model, &GradientRule::default(), &mut offsets, &mut Tensors::default())
        .unwrap();
}

#[test]
#[should_panic(expected = "a matrix of the wrong shape")]
fn moments_with_too_few_rows() {
    gradient(|cuda, moments, _| cuda.write_reals(&[0.0; 4], 2, &mut moments.weights).unwrap());
}

#[test]
#[should_panic(expected = "a matrix of the wrong shape")]
fn offsets_with_no_row() {
    gradient(|cuda, _, offsets| cuda.write_reals(&[], 3, &mut offsets.visible).unwrap());
}

#[test]
#[should_panic(expected = "a buffer of another stream")]
fn moments_of_another_queue() {
    gradient(|_, moments, _| *moments = cuda().tensors(&zeros(3, 2)).unwrap());
}

/// The sum over one of two blocks, from tables that `spoil` has changed.
fn enumerate(block: u64, spoil: impl FnOnce(&mut Enumeration)) {
    let values = zeros(13, 5);
    let marginal = Marginal::new(&Rbm::binary(&values), Layer::Visible).unwrap();
    let mut tables =
        Enumeration::new(marginal.view().and_then(|view| view.binary()).unwrap()).unwrap().unwrap();
    spoil(&mut tables);
    cuda().enumerate(&tables, block..block + 1).unwrap();
}

#[test]
#[should_panic(expected = "a table of the wrong length")]
fn a_short_table() {
    enumerate(1, |tables| tables.low.truncate(1));
}

#[test]
#[should_panic(expected = "groups that do not cover the layer")]
fn groups_that_end_early() {
    enumerate(1, |tables| tables.group_ends = vec![4]);
}

#[test]
#[should_panic(expected = "blocks that the layer does not have")]
fn a_block_past_the_last() {
    enumerate(2, |_| {});
}

/// These copies, between two matrices of two rows.
fn copy_rows(copies: &[RowCopy]) {
    let (cuda, [mut from, mut to]) = (cuda(), <[<Cuda as Device>::States; 2]>::default());
    for bits in [&mut from, &mut to] {
        cuda.write_bits(&BitMatrix::zeros(2, 3).unwrap(), bits).unwrap();
    }
    cuda.copy_rows(&from, copies, &mut to).unwrap();
}

#[test]
#[should_panic(expected = "a row that does not exist")]
fn a_copy_of_a_row_past_the_last() {
    copy_rows(&[RowCopy { from: 2, to: 0 }]);
}

#[test]
#[should_panic(expected = "to the same row")]
fn two_copies_to_one_row() {
    copy_rows(&[RowCopy { from: 0, to: 1 }, RowCopy { from: 1, to: 1 }]);
}

#[test]
fn a_machine_with_levels_or_gaussian_units_is_refused() {
    let with_levels = rbm_tests::Mixed::random(&[0, 3], 2, 1.0, 0).model();
    let with_numbers = rbm_tests::Gaussian::random(&[0, 0], &[1], 2, 1.0, 0).model();
    for (model, kind) in [(with_levels, "categorical"), (with_numbers, "real")] {
        let error = cuda().write_machine(&rbm_model::rbm_of(&model)).err().unwrap().to_string();
        assert_eq!(
            error,
            format!("device 'cuda' takes only binary columns, and some here are {kind}")
        );
    }
}
