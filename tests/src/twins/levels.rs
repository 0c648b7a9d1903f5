//! The processor's kernels for categorical columns.

use rbm::{Layer, Result};
use rbm_kernels::{Cpu, Device, Flips, Key, LevelTables, Outputs, Rows, States};
use rbm_model::{Marginal, rbm_of};

use super::cases::{Fill, packed, unpacked};
use super::half_step::slack;
use crate::{Mixed, Random, assert_all_close, assert_close};

/// Columns that straddle tiles and words, with one level, with the most, and among bits; and so many
/// that threads share them out.
fn layers() -> Vec<Vec<usize>> {
    let among_bits = [vec![0; 31], vec![3, 1], vec![0; 40], vec![70, 0, 2]].concat();
    vec![vec![2], vec![0, 3, 0], vec![21; 7], among_bits, vec![255, 0, 33, 255], vec![21; 120]]
}

/// Means and draws of a layer with categorical columns, and the hidden means given those draws.
pub fn check_softmax(cpu: &Cpu) -> Result<()> {
    let mut random = Random::new(3);
    let sizes = [(1, 1, 2.0), (17, 15, 1.0), (33, 17, 300.0), (70, 100, 0.3), (5, 300, 1.0)];
    for (levels, (hidden, rows, scale)) in
        layers().iter().flat_map(|it| sizes.map(|size| (it, size)))
    {
        let (twin, key) = (Mixed::random(levels, hidden, scale, 1), Key(rows as u64));
        let (machine, units) = (cpu.write_machine(&rbm_of(&twin.model()))?, twin.plain.b.len());
        let case = format!("{units}×{hidden}, {rows} rows");
        let given = Fill::MixedRows.rows(&mut random, rows, hidden);
        let (bits, mut means) = (packed(&given)?.into(), Default::default());
        let [mut states, mut alone] = [(); 2].map(|()| States::default());
        cpu.half_step(
            &machine,
            Layer::Visible,
            Rows::States(&bits),
            Outputs::Both(&mut means, &mut states, key),
        )?;
        cpu.half_step(
            &machine,
            Layer::Visible,
            Rows::States(&bits),
            Outputs::States(&mut alone, key),
        )?;
        assert!(
            states.bits() == alone.bits(),
            "{case}: the draws depend on whether means are wanted"
        );
        let (found, drawn) = (cpu.read_reals(&means)?, unpacked(states.bits(), rows, units)?);
        let slack = 4e-7 * f64::from(scale) * (hidden + 1) as f64 + 1e-5;
        for (row, h) in given.iter().enumerate() {
            let expected = twin.activated(&twin.plain.input(Layer::Visible, h)).1;
            assert_all_close(&found[row * units..][..units], &expected, slack, &case);
            check_draw(&twin, &expected, &drawn[row], key.branch(row as u64), slack);
        }
        cpu.half_step(&machine, Layer::Hidden, Rows::States(&states), Outputs::Means(&mut means))?;
        let expected =
            Vec::from_iter(drawn.iter().flat_map(|v| twin.plain.means(Layer::Hidden, v)));
        assert_all_close(
            &cpu.read_reals(&means)?,
            &expected,
            self::slack(&twin.plain) + 1e-5,
            &case,
        );
    }
    Ok(())
}

/// The values of a column take stretches of (0, 1) in turn, and its first unit's number falls in one.
fn check_draw(twin: &Mixed, means: &[f64], state: &[f64], key: Key, slack: f64) {
    for (span, &levels) in twin.spans().into_iter().zip(&twin.levels) {
        let ones = Vec::from_iter(span.clone().filter(|&unit| state[unit] == 1.0));
        assert!(levels == 0 || ones.len() == 1, "units {span:?} have {ones:?} on");
        let on = ones.first().copied();
        let start: f64 = means[span.start..on.unwrap_or(span.end)].iter().sum();
        let end = on.map_or(1.0, |unit| start + means[unit]);
        let uniform = f64::from(key.uniform(span.start));
        assert!(
            start - slack <= uniform && uniform <= end + slack,
            "units {span:?} are drawn wrongly"
        );
    }
}

/// The weights of hidden states from tables, and the gains of their flips.
pub fn check_level_tables(cpu: &Cpu) -> Result<()> {
    for (levels, (hidden, block, scale)) in
        layers().iter().zip([(12, 0, 0.01), (20, 0xA5, 9.0), (14, 3, 1.0)].iter().cycle())
    {
        let twin = Mixed::random(levels, *hidden, *scale, 2);
        let marginal = Marginal::new(&rbm_of(&twin.model()), Layer::Hidden)?;
        let view = marginal.view().expect("hidden units are binary");
        let found =
            LevelTables::new(view)?.expect("the weights fit tables").log_weights(cpu, *block);
        let (flips, first) = (Flips::new(cpu, view)?, *block * found.len() as u64);
        let bits = |state: u64| Vec::from_iter((0..*hidden).map(|unit| (state >> unit & 1) as f64));
        let log_weight = |state: u64| twin.hidden_log_weight(&bits(state));
        assert_eq!(found.len(), 4096);
        for (state, found) in (first..).zip(found).step_by(97) {
            assert_close(found, log_weight(state), 1e-9, format_args!("state {state} of {hidden}"));
            let gains =
                Vec::from_iter((0..*hidden).map(|unit| log_weight(state ^ 1 << unit) - found));
            let inputs = twin.plain.input(Layer::Visible, &bits(state));
            assert_all_close(&flips.gains(&[state], &inputs), &gains, 2e-3, "the gains of flips");
        }
    }
    Ok(())
}

/// Counts of near rows, for rows shorter and longer than a vector and more than one task takes.
pub fn check_neighbours(cpu: &Cpu) -> Result<()> {
    for (rows, columns, distance) in [(1, 1, 0), (70, 5, 1), (300, 64, 11), (200, 130, 23)] {
        let cells = Vec::from_iter(
            Random::new(4).bits(rows * columns, 0.1).iter().map(|&it| 255 * it as u8),
        );
        let row = |at: usize| &cells[at * columns..][..columns];
        let is_near =
            |a, b| a != b && row(a).iter().zip(row(b)).filter(|(x, y)| x != y).count() <= distance;
        let expected =
            Vec::from_iter((0..rows).map(|a| (0..rows).filter(|&b| is_near(a, b)).count() as u32));
        let found =
            cpu.neighbours([rows, columns], distance, |at, to| to.copy_from_slice(row(at)))?;
        assert_eq!(found, expected, "{rows}×{columns}");
    }
    Ok(())
}
