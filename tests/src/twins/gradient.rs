use rbm::Result;
use rbm_kernels::{Device, GradientRule, Parameters, PerLayer, Phase, Tensors};

use super::cases::{Buffers, Fill, narrowed, plain, shapes, vectors};
use crate::{Pairs, Random, assert_all_close, widened};

const TOLERANCE: f64 = 4e-6;

/// The offsets and the centered gradient, from phases of every kind and of unequal lengths.
pub fn check_gradient<D: Device>(device: &D) -> Result<()> {
    let (mut random, mut gradient) = (Random::new(5), Tensors::default());
    let (mut data, mut model) = (PhaseBuffers::new(device), PhaseBuffers::new(device));
    let centered = |sliding, visible, hidden| GradientRule {
        sliding,
        shares: PerLayer { visible, hidden },
        ..GradientRule::default()
    };
    let dd = centered(0.01, [1.0, 0.0], [1.0, 0.0]);
    let cases = [
        (Fill::MixedColumns, Some(Fill::MixedRows), dd),
        (Fill::MixedRows, Some(Fill::MixedColumns), GradientRule { is_sparse: true, ..dd }),
        (Fill::MixedRows, Some(Fill::MixedColumns), centered(1.0, [0.5, 0.5], [0.0, 1.0])),
        (Fill::Probabilities, Some(Fill::MixedColumns), centered(0.3, [0.0, 0.0], [0.5, 0.5])),
        (Fill::MixedColumns, None, GradientRule { sparsity_cost: 0.7, sparsity_target: 0.1, ..dd }),
    ];
    for (shape, other) in shapes().zip(shapes().skip(3).chain(shapes())) {
        for (data_fill, model_fill, rule) in cases {
            let case =
                format!("{shape:?} of {data_fill:?}, against {} of {model_fill:?}", other.rows);
            let (data, data_twin) =
                data.phase(&mut random, shape.units, shape.rows, Some(data_fill))?;
            let (model, model_twin) =
                model.phase(&mut random, shape.units, other.rows, model_fill)?;
            let before = vectors(&mut random, shape.units, 0.0, 1.0);
            let mut offsets = device.vectors(&before)?;
            device.gradient(data, model, &rule, &mut offsets, &mut gradient)?;

            let means = [data_twin.moments(), model_twin.moments()]
                .map(|moments| PerLayer { visible: moments.b, hidden: moments.c });
            let after = PerLayer::try_from_fn(|layer| -> Result<_> {
                let [data_share, model_share] = rule.shares[layer].map(f64::from);
                let slide = |(unit, old): (usize, f64)| {
                    let target =
                        data_share * means[0][layer][unit] + model_share * means[1][layer][unit];
                    old + f64::from(rule.sliding) * (target - old)
                };
                let after: Vec<f64> =
                    widened(&before[layer]).into_iter().enumerate().map(slide).collect();
                let found = device.read_reals(&offsets[layer])?;
                assert!(
                    found.iter().all(|x| (0.0..=1.0).contains(x)),
                    "{case}: offsets left [0, 1]"
                );
                assert_all_close(
                    &found,
                    &after,
                    TOLERANCE,
                    format_args!("{layer} offsets of {case}"),
                );
                Ok(after)
            })?;

            let mut expected = data_twin.gradient(&model_twin, &after.visible, &after.hidden);
            for (slope, mean) in expected.c.iter_mut().zip(&means[0].hidden) {
                *slope += f64::from(rule.sparsity_cost) * (f64::from(rule.sparsity_target) - mean);
            }
            let found = plain(&device.read_tensors(&gradient)?);
            assert_all_close(&found.values(), &expected.values(), TOLERANCE, &case);
        }
    }
    Ok(())
}

/// A device's memory for one phase.
struct PhaseBuffers<'a, D: Device> {
    device: &'a D,
    visible: Buffers<D>,
    hidden: D::Reals,
    moments: Tensors<D::Reals>,
}

impl<'a, D: Device> PhaseBuffers<'a, D> {
    fn new(device: &'a D) -> Self {
        Self {
            device,
            visible: Buffers::new(),
            hidden: Default::default(),
            moments: Default::default(),
        }
    }

    /// A random phase and its twin. With no `fill`, the device gets only the moments.
    fn phase(
        &mut self,
        random: &mut Random,
        units: PerLayer<usize>,
        rows: usize,
        fill: Option<Fill>,
    ) -> Result<(Phase<'_, D>, Pairs)> {
        let visible = fill.unwrap_or(Fill::MixedColumns).rows(random, rows, units.visible);
        let hidden = Fill::Probabilities.rows(random, rows, units.hidden);
        let twin = Pairs::new(&visible, &hidden);
        let Some(fill) = fill else {
            let moments = twin.moments();
            let bias = PerLayer { visible: narrowed(&moments.b), hidden: narrowed(&moments.c) };
            self.moments = self.device.tensors(&Parameters {
                weights: narrowed(&moments.w),
                bias,
                precision: None,
            })?;
            return Ok((Phase::Moments(&self.moments), twin));
        };
        self.device.write_reals(&narrowed(&hidden.concat()), units.hidden, &mut self.hidden)?;
        Ok((Phase::Rows(self.visible.write(self.device, fill, &visible)?, &self.hidden), twin))
    }
}
