//! Work that threads share, beside the same on one thread.

use rbm::Result;
use rbm_kernels::{Annealing, Cpu, Device, Key, Lattice, Path, PerLayer, Rbm, States};

use super::cases::{Fill, packed, parameters, vectors};
use crate::Random;

/// Sets of unequal sizes and lengths. The short ones leave threads idle, so the long ones are halved on
/// their way, more than once.
pub fn check_side_by_side() -> Result<()> {
    let (mut random, units) = (Random::new(15), PerLayer { visible: 200, hidden: 100 });
    let values = parameters(&mut random, units, 0.3);
    let (lattice, one) = (Lattice::of(&values), Cpu::new(Some(1)));
    let machine = &one.write_machine(&Rbm::binary(&lattice.rounded(&values)?))?;
    let base = &one.vectors(&vectors(&mut random, units, -1.0, 1.0))?;
    let sets = [(251, 400, None), (3, 2, None), (130, 300, Some(lattice)), (600, 1, Some(lattice))];
    let betas =
        sets.map(|(_, steps, _)| Vec::from_iter((0..=steps).map(|it| it as f32 / steps as f32)));
    let (mut paths, mut starts) = (Vec::new(), Vec::new());
    for (((rows, _, lattice), betas), first) in sets.into_iter().zip(&betas).zip(0..) {
        paths.push(Path { base, precision: None, lattice, betas, key: Key(first), first });
        let bits = packed(&Fill::MixedRows.rows(&mut random, rows, units.visible))?;
        starts.push((States::from(bits), vec![0.0; rows]));
    }

    let mut alone = starts.clone();
    for ((visible, log_weights), path) in alone.iter_mut().zip(&paths) {
        one.anneal(machine, path, visible, log_weights)?;
    }
    for threads in [1, 2, 3, 7] {
        let mut together = starts.clone();
        let sets = together.iter_mut().zip(&paths);
        let sets = sets.map(|((visible, log_weights), path)| Annealing {
            machine,
            path,
            visible,
            log_weights,
        });
        Cpu::new(Some(threads)).anneal_each(&mut Vec::from_iter(sets))?;
        for (found, expected) in together.iter().zip(&alone) {
            assert!(
                found.0.bits() == expected.0.bits() && found.1 == expected.1,
                "{threads} threads"
            );
        }
    }
    Ok(())
}
