//! Binned columns.

use rbm::{Dataset, Model, Result};
use rbm_tests::{Random, assert_close, options};

use super::{GAP, log_probabilities, numbers_of, read_for};

/// Skewed amounts, two in five of them zero, and a bit that goes with them.
fn trained() -> Result<(Model, Vec<f64>)> {
    let row = |it: &[f32]| {
        [if it[0] < 0.4 { 0.0 } else { f64::from(5.0 * it[0]).exp() }, f64::from(it[1] < it[0])]
    };
    let cells = Vec::from_iter(Random::new(30).values(4000, 0.0, 1.0).chunks(2).flat_map(row));
    let data = Dataset::from_values(&cells, 2, &options("binned=1"))?;
    Ok((rbm::train(&data, &options("hidden=3 updates=3000"))?, cells))
}

#[test]
fn the_points_the_intervals_and_the_tails_add_up_to_one() -> Result<()> {
    let (model, _) = trained()?;
    let [edges, points] = model.provenance().reading.bins(0).unwrap();
    assert_eq!((edges.len(), points), (17, &[0.0][..]));
    let mut pieces = vec![(0.0, 1.0)];
    pieces.extend(edges.windows(2).map(|it| (it[0] + 0.3 * (it[1] - it[0]), it[1] - it[0])));
    for distance in (-3000..3000).map(|step| (f64::from(step) / 100.0).exp()) {
        pieces.extend([edges[0] - distance, edges[16] + distance].map(|at| (at, distance / 100.0)));
    }
    let data = read_for(&model, &Vec::from_iter(pieces.iter().flat_map(|it| [it.0, GAP])))?;
    let masses = log_probabilities(&model, &data)?
        .into_iter()
        .zip(&pieces)
        .map(|(it, piece)| it.exp() * piece.1);
    assert_close(masses.sum(), 1.0, 1e-8, "the total");
    Ok(())
}

#[test]
fn samples_keep_a_point_mass_and_a_skew() -> Result<()> {
    let (model, cells) = trained()?;
    let samples = numbers_of(&rbm::sample(&model, 20_000, &options(""))?.rows).concat();
    for limit in [-1e-9, 0.0, 10.0, 30.0, 100.0, 150.0] {
        let [own, drawn] = [&cells, &samples].map(|all| {
            all.iter().step_by(2).filter(|&&it| it <= limit).count() as f64 / (all.len() / 2) as f64
        });
        assert_close(drawn, own, 0.015, limit);
    }
    Ok(())
}

#[test]
fn a_filled_cell_has_the_mean_and_the_spread_of_its_draws() -> Result<()> {
    let (model, _) = trained()?;
    let data = read_for(&model, &[GAP, 1.0])?;
    let filled = rbm::complete(&model, &data, &options("fill.spread=true"))?.decoded_numbers(0);
    let drawn =
        numbers_of(&rbm::complete(&model, &data, &options("fill=samples fill.copies=20000"))?);
    let moment = |power| drawn.iter().map(|row| row[0].powi(power)).sum::<f64>() / 20_000.0;
    assert_close(filled[0], moment(1), 1.0, "the mean");
    assert_close(filled[2], (moment(2) - moment(1).powi(2)).sqrt(), 1.0, "the spread");
    Ok(())
}

#[test]
fn any_few_numbers_get_bins_and_whole_ones_stay_whole() -> Result<()> {
    for cells in [
        &[5.0][..],
        &[0.0; 9],
        &[1.0, 1.0, 1.0, 1.0, 2.0],
        &[-3.0, 70.0, 4.0, 1e6],
        &[1e300, -1e300],
    ] {
        let model = rbm::train(
            &Dataset::from_values(cells, 1, &options("binned=1"))?,
            &options("hidden=1 updates=10"),
        )?;
        let far = log_probabilities(&model, &read_for(&model, &[cells[0], 2.5, -1e200])?)?;
        assert!(far.iter().all(|it| it.is_finite()), "{cells:?}: {far:?}");
        let samples = numbers_of(&rbm::sample(&model, 200, &options(""))?.rows).concat();
        let is_inside =
            |it: f64| cells.iter().any(|&own| own <= it) && cells.iter().any(|&own| own >= it);
        assert!(
            samples.iter().all(|&it| it.fract() == 0.0 && is_inside(it)),
            "{cells:?}: {samples:?}"
        );
    }
    Ok(())
}

/// One slip among values around 50, and a tail that spans six powers of ten.
#[test]
fn far_values_do_not_drag_the_draws_of_their_neighbours_along() -> Result<()> {
    let noise = Vec::from_iter(Random::new(31).values(3000, 1e-6, 1.0).into_iter().map(f64::from));
    let slipped = |slip: f64| Vec::from_iter(noise.iter().map(|it| 30.0 + 40.0 * it).chain([slip]));
    for cells in
        [slipped(99_999.0), slipped(-99_999.0), noise.iter().map(|it| it.powf(-1.5)).collect()]
    {
        let data = Dataset::from_values(&cells, 1, &options("binned=1"))?;
        let model = rbm::train(&data, &options("hidden=1 updates=0"))?;
        let samples = numbers_of(&rbm::sample(&model, 100_000, &options(""))?.rows).concat();
        for limit in [100.0, 1000.0, 10_000.0] {
            let [own, drawn] = [&cells, &samples].map(|all| {
                all.iter().filter(|it| it.abs() > limit).count() as f64 / all.len() as f64
            });
            assert_close(drawn, own, 0.001 + 0.1 * own, limit);
        }
    }
    Ok(())
}

#[test]
fn a_point_is_found_in_either_precision() -> Result<()> {
    let wide = Vec::from_iter((0..40).map(|row| if row % 2 == 0 { 0.1 } else { f64::from(row) }));
    let narrow = Vec::from_iter(wide.iter().map(|&it| f64::from(it as f32)));
    for (first, later) in [(&wide, &narrow), (&narrow, &wide)] {
        let data = Dataset::from_values(first, 1, &options("binned=1"))?;
        let model = rbm::train(&data, &options("hidden=1 updates=0"))?;
        assert_eq!(
            log_probabilities(&model, &read_for(&model, later)?)?,
            log_probabilities(&model, &data)?
        );
    }
    Ok(())
}
