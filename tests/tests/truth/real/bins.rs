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
