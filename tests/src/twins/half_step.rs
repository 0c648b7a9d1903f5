use rbm::{Layer, Result};
use rbm_kernels::{Device, Key, Outputs, Rbm};

use super::cases::{Buffers, Fill, parameters, plain, shapes, unpacked};
use crate::{Plain, Random, sigmoid};

/// The error that f32 may leave in an input of `machine`, which is a sum of so many parameters.
pub fn slack(machine: &Plain) -> f64 {
    let largest = machine.values().into_iter().map(f64::abs).fold(0.0, f64::max);
    4e-7 * largest * (machine.b.len().max(machine.c.len()) + 1) as f64
}

/// The least and the most that a device may find for σ(`input`).
fn bounds(input: f64, slack: f64) -> [f64; 2] {
    [sigmoid(input - slack) * (1.0 - 4e-6) - 1e-10, sigmoid(input + slack) * (1.0 + 4e-6) + 1e-10]
}

/// Whether the unit is on, unless its uniform number is too close to call.
fn draw(input: f64, slack: f64, key: Key, unit: usize) -> Option<f64> {
    let ([least, most], uniform) = (bounds(input, slack), f64::from(key.uniform(unit)));
    (uniform < least || uniform > most).then_some(f64::from(uniform < least))
}

/// A row drawn from these inputs, unless one of its units is too close to call.
pub fn draw_row(inputs: &[f64], slack: f64, key: Key) -> Option<Vec<f64>> {
    inputs.iter().enumerate().map(|(unit, &input)| draw(input, slack, key, unit)).collect()
}

/// Means and draws of either layer, from bits and from probabilities, with small and huge weights.
pub fn check_half_step<D: Device>(device: &D) -> Result<()> {
    let mut probe = Probe::new(device);
    for shape in shapes() {
        for scale in [0.5, 1000.0] {
            let values = parameters(&mut probe.random, shape.units, scale);
            let machine = device.write_machine(&Rbm::binary(&values))?;
            for fill in [Fill::MixedRows, Fill::Probabilities] {
                probe.check(&machine, &plain(&values), fill, shape.rows)?;
            }
        }
    }
    Ok(())
}

/// Shows through half steps which parameters a machine acts on, whatever copies of them it keeps.
pub struct Probe<'a, D: Device> {
    device: &'a D,
    random: Random,
    given: Buffers<D>,
    found: Buffers<D>,
    key: Key,
}

impl<'a, D: Device> Probe<'a, D> {
    pub fn new(device: &'a D) -> Self {
        let (given, found) = (Buffers::new(), Buffers::new());
        Self { device, random: Random::new(2), given, found, key: Key(2) }
    }

    pub fn check(
        &mut self,
        machine: &D::Machine,
        twin: &Plain,
        fill: Fill,
        rows: usize,
    ) -> Result<()> {
        let (device, slack, m, n) = (self.device, slack(twin), twin.b.len(), twin.c.len());
        for (layer, units, others) in [(Layer::Hidden, n, m), (Layer::Visible, m, n)] {
            let case = format!("the {layer} layer of {m}×{n}, given {rows} of {fill:?}");
            let values = fill.rows(&mut self.random, rows, others);
            let inputs: Vec<_> = values.iter().flat_map(|row| twin.input(layer, row)).collect();
            let given = self.given.write(device, fill, &values)?;
            let Buffers { bits, reals } = &mut self.found;

            // Both outputs at once go first, so that no stale buffer can stand in for theirs.
            for together in [true, false] {
                self.key = self.key.branch(0);
                if together {
                    let outputs = Outputs::Both(reals, bits, self.key);
                    device.half_step(machine, layer, given, outputs)?;
                } else {
                    device.write_reals(&vec![-1.0; inputs.len()], units, reals)?;
                    device.half_step(machine, layer, given, Outputs::Means(reals))?;
                    device.half_step(machine, layer, given, Outputs::States(bits, self.key))?;
                }
                let means = device.read_reals(reals)?;
                let states = unpacked(&device.read_bits(bits)?, rows, units)?;
                assert_eq!(means.len(), inputs.len(), "{case}: the number of means");
                for (at, (&input, &mean)) in inputs.iter().zip(&means).enumerate() {
                    let (row, unit, [least, most]) = (at / units, at % units, bounds(input, slack));
                    assert!(
                        (least.max(0.0)..=most.min(1.0)).contains(&mean.into()),
                        "{case}: unit {unit} of row {row} has mean {mean}, not {}",
                        sigmoid(input)
                    );
                    let drawn = draw(input, slack, self.key.branch(row as u64), unit);
                    assert!(
                        drawn.is_none_or(|on| on == states[row][unit]),
                        "{case}: unit {unit} of row {row} is drawn wrongly"
                    );
                }
            }
        }
        Ok(())
    }
}
