use rbm::Result;
use rbm_kernels::{Device, RowCopy, RowsMut, Tensors};

use super::cases::{Buffers, Fill, narrowed, packed, plain, shapes, unpacked};
use crate::{Pairs, Random, assert_all_close, widened};

/// Copies of no rows, of some and of all, between matrices of unequal heights.
pub fn check_copy_rows<D: Device>(device: &D) -> Result<()> {
    let (mut random, [mut from, mut to]) = (Random::new(9), <[D::States; 2]>::default());
    // In the last shape, a row has more words than a warp has lanes.
    let sizes = shapes().map(|shape| (shape.rows, shape.units.hidden, shape.units.visible));
    for (sources, targets, columns) in sizes {
        for density in [0.0, 0.5, 1.0] {
            let source = Fill::MixedColumns.rows(&mut random, sources, columns);
            let mut expected = Fill::MixedRows.rows(&mut random, targets, columns);
            device.write_bits(&packed(&source)?, &mut from)?;
            device.write_bits(&packed(&expected)?, &mut to)?;

            let is_chosen = random.bits(targets, density);
            let copies: Vec<_> = (0..targets)
                .filter(|&to| is_chosen[to] == 1.0)
                .map(|to| RowCopy { from: (7 * to + 3) % sources, to })
                .collect();
            device.copy_rows(&from, &copies, &mut to)?;
            copies.iter().for_each(|copy| expected[copy.to].clone_from(&source[copy.from]));
            let found = unpacked(&device.read_bits(&to)?, targets, columns)?;
            assert!(found == expected, "{copies:?} of {columns} columns");
        }
    }
    Ok(())
}

/// Free cells take the states and all others stay, among bits and among probabilities.
pub fn check_clamp<D: Device>(device: &D) -> Result<()> {
    let (mut random, mut rows) = (Random::new(10), Buffers::<D>::new());
    let [mut free_bits, mut state_bits] = <[D::States; 2]>::default();
    for shape in shapes() {
        for fill in [Fill::MixedRows, Fill::Probabilities] {
            let (count, columns) = (shape.rows, shape.units.visible);
            let [before, free, states] = [fill, Fill::MixedRows, Fill::MixedColumns]
                .map(|fill| fill.rows(&mut random, count, columns));
            rows.write(device, fill, &before)?;
            device.write_bits(&packed(&free)?, &mut free_bits)?;
            device.write_bits(&packed(&states)?, &mut state_bits)?;
            let found = if fill == Fill::Probabilities {
                device.clamp(RowsMut::Reals(&mut rows.reals), &free_bits, &state_bits)?;
                widened(&device.read_reals(&rows.reals)?)
            } else {
                device.clamp(RowsMut::States(&mut rows.bits), &free_bits, &state_bits)?;
                unpacked(&device.read_bits(&rows.bits)?, count, columns)?.concat()
            };

            let [before, free, states] = [before, free, states].map(|rows| rows.concat());
            let cell = |at: usize| if free[at] == 1.0 { states[at] } else { before[at] };
            assert!(found.into_iter().eq((0..before.len()).map(cell)), "{fill:?} of {shape:?}");
        }
    }
    Ok(())
}

/// The moments of bits and of probabilities, under uneven shares of which some are zero.
pub fn check_weigh<D: Device>(device: &D) -> Result<()> {
    let (mut random, mut moments) = (Random::new(11), Tensors::default());
    let (mut rows, mut means) = (Buffers::<D>::new(), D::Reals::default());
    for shape in shapes() {
        for fill in [Fill::MixedRows, Fill::MixedColumns, Fill::Probabilities] {
            let visible = fill.rows(&mut random, shape.rows, shape.units.visible);
            let hidden = Fill::Probabilities.rows(&mut random, shape.rows, shape.units.hidden);
            let mut shares = random.values(shape.rows, 0.0, 2.0 / shape.rows as f32);
            shares.iter_mut().skip(3).step_by(7).for_each(|share| *share = 0.0);
            device.write_reals(&narrowed(&hidden.concat()), shape.units.hidden, &mut means)?;
            device.weigh(rows.write(device, fill, &visible)?, &means, &shares, &mut moments)?;

            let expected = Pairs::weighted(&widened(&shares), &visible, &hidden).moments();
            let found = plain(&device.read_tensors(&moments)?);
            let case = format!("{fill:?} of {shape:?}");
            assert_all_close(&found.values(), &expected.values(), 4e-6, case);
        }
    }
    Ok(())
}
