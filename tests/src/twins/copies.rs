use rbm::Result;
use rbm_kernels::Device;
use rbm_kernels::Rbm;

use super::cases::{Buffers, Fill, packed, parameters, shapes};
use crate::Random;

/// Whatever is written to the device comes back bit for bit.
pub fn check_copies<D: Device>(device: &D) -> Result<()> {
    let (mut random, mut buffers) = (Random::new(1), Buffers::<D>::new());
    for shape in shapes() {
        let columns = shape.units.visible;
        let bits = packed(&Fill::MixedRows.rows(&mut random, shape.rows, columns))?;
        device.write_bits(&bits, &mut buffers.bits)?;
        assert!(device.read_bits(&buffers.bits)? == bits, "bits of {shape:?}");

        let reals = random.values(shape.rows * columns, -1000.0, 1000.0);
        device.write_reals(&reals, columns, &mut buffers.reals)?;
        assert!(device.read_reals(&buffers.reals)? == reals, "reals of {shape:?}");

        let values = parameters(&mut random, shape.units, 1000.0);
        let (machine, tensors) =
            (device.write_machine(&Rbm::binary(&values))?, device.tensors(&values)?);
        assert!(device.read_machine(&machine)? == values, "a machine of {shape:?}");
        assert!(device.read_tensors(&tensors)? == values, "tensors of {shape:?}");
    }
    device.finish()
}
