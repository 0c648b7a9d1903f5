//! The processor's kernels for Gaussian units.

use rbm::{Layer, Result};
use rbm_kernels::math::probit;
use rbm_kernels::{Cpu, Device, Flips, Key, LevelTables, Outputs, Rows, States};
use rbm_model::{Marginal, rbm_of};

use super::cases::{Fill, packed};
use crate::{Gaussian, Random, assert_all_close, assert_close};

/// Alone, in whole tiles, and among columns that straddle those.
fn twins(hidden: usize) -> [Gaussian; 3] {
    let among = [vec![0; 30], vec![5, 0, 70, 0, 0, 2, 0]].concat();
    [(vec![0], vec![0]), (vec![0; 200], Vec::from_iter(0..200)), (among, vec![3, 29, 31, 34, 36])]
        .map(|(levels, real)| Gaussian::random(&levels, &real, hidden, 0.5, 1))
}

/// Means and draws of such a layer, and the hidden means given those draws.
pub fn check_gaussians(cpu: &Cpu) -> Result<()> {
    let mut random = Random::new(3);
    for (hidden, rows) in [(1, 1), (17, 15), (70, 300)] {
        for twin in twins(hidden) {
            let (plain, precisions, key) = (&twin.mixed.plain, twin.of_units(), Key(rows as u64));
            let (machine, units) = (cpu.write_machine(&rbm_of(&twin.model()))?, plain.b.len());
            let given = Fill::MixedRows.rows(&mut random, rows, hidden);
            let (bits, mut means, mut states) =
                (packed(&given)?.into(), Default::default(), States::default());
            let outputs = Outputs::Both(&mut means, &mut states, key);
            cpu.half_step(&machine, Layer::Visible, Rows::States(&bits), outputs)?;
            let (found, mut of_hidden) = (cpu.read_reals(&means)?, Vec::new());
            for (row, h) in given.iter().enumerate() {
                let inputs = plain.input(Layer::Visible, h);
                let mut expected = twin.mixed.activated(&inputs).1;
                let v = Vec::from_iter((0..units).map(|unit| f64::from(states.get(row, unit))));
                for (unit, precision) in precisions.iter().enumerate().filter(|it| *it.1 > 0.0) {
                    expected[unit] = inputs[unit] / precision;
                    let noise = f64::from(probit(key.branch(row as u64).uniform(unit)));
                    assert_close(
                        v[unit],
                        expected[unit] + noise / precision.sqrt(),
                        1e-4,
                        "a draw",
                    );
                }
                assert_all_close(&found[row * units..][..units], &expected, 1e-4, "the means");
                for span in twin.mixed.spans().into_iter().filter(|span| span.len() > 1) {
                    assert_eq!(v[span].iter().sum::<f64>(), 1.0);
                }
                of_hidden.extend(plain.means(Layer::Hidden, &v));
            }
            cpu.half_step(
                &machine,
                Layer::Hidden,
                Rows::States(&states),
                Outputs::Means(&mut means),
            )?;
            assert_all_close(&cpu.read_reals(&means)?, &of_hidden, 1e-4, "the hidden means");
        }
    }
    Ok(())
}

/// The tables of the exact sum and of the search, against ln p*(h) state by state.
pub fn check_gaussian_tables(cpu: &Cpu) -> Result<()> {
    for twin in twins(14) {
        let marginal = Marginal::new(&rbm_of(&twin.model()), Layer::Hidden)?;
        let (view, mut inputs) = (marginal.view().unwrap(), vec![0.0; twin.mixed.plain.b.len()]);
        let of = |state: u64, inputs: &mut [f64]| {
            marginal.log_weight((0..14).filter(|bit| state >> bit & 1 == 1), inputs)
        };
        let expected = Vec::from_iter((2 << 12..3 << 12).map(|state| of(state, &mut inputs)));
        assert_all_close(
            &LevelTables::new(view)?.unwrap().log_weights(cpu, 2),
            &expected,
            1e-9,
            "a block",
        );
        let flipped = Vec::from_iter((0..14).map(|bit| of(0x2b5c ^ 1 << bit, &mut inputs)));
        let own = of(0x2b5c, &mut inputs);
        let gains = Vec::from_iter(flipped.iter().map(|it| it - own));
        assert_all_close(
            &Flips::new(cpu, view)?.gains(&[0x2b5c], &inputs),
            &gains,
            1e-3,
            "the gains",
        );
    }
    Ok(())
}
