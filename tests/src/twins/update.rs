use rbm::Result;
use rbm_kernels::{Device, Direction, Rbm, Step};

use super::cases::{Fill, parameters, plain, shapes, vectors};
use super::half_step::Probe;
use crate::{Plain, Random, assert_all_close, widened};

/// One row of each density.
const PROBE_ROWS: usize = 5;

/// The parameters and the running averages after a step in each direction, with and without decay.
pub fn check_ascend<D: Device>(device: &D) -> Result<()> {
    let (mut random, mut probe) = (Random::new(6), Probe::new(device));
    let adam = Direction::Adam { decay: [0.9, 0.99], correction: [1.5, 4.0], epsilon: 0.01 };
    let steps = [
        Step { rate: 0.1, l1: 0.02, l2: 0.0, direction: Direction::Gradient },
        Step { rate: 0.2, l1: 0.0, l2: 0.0, direction: Direction::Gradient },
        Step { rate: 0.05, l1: 0.0, l2: 0.3, direction: Direction::Momentum(0.8) },
        Step { rate: 0.03, l1: 0.01, l2: 0.1, direction: adam },
    ];
    for shape in shapes() {
        let mut start = parameters(&mut random, shape.units, 0.5);
        start.weights.iter_mut().step_by(3).for_each(|weight| *weight = 0.0);
        let (mut machine, mut before) =
            (device.write_machine(&Rbm::binary(&start))?, plain(&start));
        for step in &steps {
            let case = format!("{step:?} on {:?}", shape.units);
            let [gradient, mean, mut square] =
                [(); 3].map(|()| parameters(&mut random, shape.units, 1.0));
            for values in [&mut square.weights, &mut square.bias.visible, &mut square.bias.hidden] {
                values.iter_mut().for_each(|value| *value = value.abs());
            }
            let averages = &[mean, square][..step.direction.memory()];
            let mut memory =
                averages.iter().map(|x| device.tensors(x)).collect::<Result<Vec<_>>>()?;
            let offsets = vectors(&mut random, shape.units, 0.0, 1.0);
            let (slopes, centre) = (device.tensors(&gradient)?, device.vectors(&offsets)?);
            device.ascend(&mut machine, &slopes, &centre, step, &mut memory)?;

            let mut averages: Vec<Plain> = averages.iter().map(plain).collect();
            let change = change(&before, plain(&gradient), step, &mut averages);
            let mut expected = before.zip(&change, |old, change| old + change);
            let (mu, lambda) = (widened(&offsets.visible), widened(&offsets.hidden));
            expected.b.iter_mut().zip(change.downward(&lambda)).for_each(|(b, shift)| *b -= shift);
            expected.c.iter_mut().zip(change.upward(&mu)).for_each(|(c, shift)| *c -= shift);

            before = plain(&device.read_machine(&machine)?);
            assert_all_close(&before.values(), &expected.values(), 1e-5, &case);
            for (found, expected) in memory.iter().zip(averages) {
                let found = plain(&device.read_tensors(found)?).values();
                assert_all_close(
                    &found,
                    &expected.values(),
                    1e-6,
                    format_args!("memory of {case}"),
                );
            }
            probe.check(&machine, &before, Fill::MixedRows, PROBE_ROWS)?;
        }
    }
    Ok(())
}

/// The step δ in the centered parameters.
fn change(machine: &Plain, mut g: Plain, step: &Step, averages: &mut [Plain]) -> Plain {
    for (g, &w) in g.w.iter_mut().zip(&machine.w) {
        let sign = if w == 0.0 { 0.0 } else { w.signum() };
        *g -= f64::from(step.l1) * sign + f64::from(step.l2) * w;
    }
    let direction = match (step.direction, averages) {
        (Direction::Gradient, _) => g,
        (Direction::Momentum(momentum), [m]) => {
            *m = m.zip(&g, |m, g| f64::from(momentum) * m + g);
            m.clone()
        }
        (Direction::Adam { decay, correction, epsilon }, [m, s]) => {
            let ([keep_m, keep_s], [undo_m, undo_s]) =
                (decay.map(f64::from), correction.map(f64::from));
            *m = m.zip(&g, |m, g| keep_m * m + (1.0 - keep_m) * g);
            *s = s.zip(&g, |s, g| keep_s * s + (1.0 - keep_s) * g * g);
            m.zip(s, |m, s| undo_m * m / ((undo_s * s).sqrt() + f64::from(epsilon)))
        }
        _ => panic!("{step:?} asks for the wrong number of averages"),
    };
    direction.map(|value| f64::from(step.rate) * value)
}

/// Weighted sums of two machines, among them a copy and a plain decay.
pub fn check_blend<D: Device>(device: &D) -> Result<()> {
    let (mut random, mut probe) = (Random::new(7), Probe::new(device));
    for shape in shapes() {
        for (keep, share) in [(0.95, 0.0), (0.0, 1.0), (0.7, -1.3)] {
            let [ours, theirs] = [(); 2].map(|()| parameters(&mut random, shape.units, 0.5));
            let mut machine = device.write_machine(&Rbm::binary(&ours))?;
            device.blend(
                &mut machine,
                keep,
                &device.write_machine(&Rbm::binary(&theirs))?,
                share,
            )?;

            let expected = plain(&ours)
                .zip(&plain(&theirs), |a, b| f64::from(keep) * a + f64::from(share) * b);
            let found = plain(&device.read_machine(&machine)?);
            let case = format!("{keep} and {share} of {:?}", shape.units);
            assert_all_close(&found.values(), &expected.values(), 3e-7, case);
            probe.check(&machine, &found, Fill::MixedRows, PROBE_ROWS)?;
        }
    }
    Ok(())
}
