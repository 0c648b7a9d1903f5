use rbm::{Layer, Result};
use rbm_kernels::{Device, Enumeration, PerLayer, Rbm, View};
use rbm_model::Marginal;

use super::cases::{SIZES, parameters, plain};
use crate::{Random, assert_close, log_sum_exp};

/// Sums over blocks of states: first and late ones, and with weights from tiny to nearly too large
/// for the tables.
pub fn check_enumerate<D: Device>(device: &D) -> Result<()> {
    let mut random = Random::new(8);
    let late = 0x25_5555_5555;
    let few_blocks =
        [(12, 0..1, 0.01), (14, 1..4, 2.0), (13, 0..2, 45.0), (50, late..late + 1, 9.0)];
    let cases = SIZES.into_iter().flat_map(|others| few_blocks.clone().map(|case| (others, case)));
    let cases = cases.chain([(17, (18, 0..64, 0.3)), (1100, (12, 0..1, 0.01))]);
    for (others, (units, blocks, scale)) in cases {
        let values = parameters(&mut random, PerLayer { visible: units, hidden: others }, scale);
        let marginal = Marginal::new(&Rbm::binary(&values), Layer::Visible)?;
        let tables = Enumeration::new(
            marginal.view().and_then(View::binary).expect("both layers are binary"),
        )?;
        let found = device.enumerate(&tables.expect("the weights fit tables"), blocks.clone())?;

        let (twin, states) = (plain(&values), Enumeration::SIDE.pow(2) as u64);
        let expected = log_sum_exp((blocks.start * states..blocks.end * states).map(|state| {
            twin.log_weight(&(0..units).map(|unit| (state >> unit & 1) as f64).collect::<Vec<_>>())
        }));
        let case = format!("blocks {blocks:?} of {units}×{others} at scale {scale}");
        assert_close(found, expected, 1e-9, case);
    }
    Ok(())
}
