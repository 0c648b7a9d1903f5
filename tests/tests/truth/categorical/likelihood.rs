//! log Z by every method, and what needs none.

use rbm::{Layer, Result};
use rbm_tests::{Mixed, assert_all_close, assert_close, log_sum_exp, options, states};

use super::{MIXED, log_probabilities};
use crate::statistics::LIMIT;

#[test]
fn the_exact_sum_is_right_over_either_layer_with_tables_or_without() -> Result<()> {
    let many = [5, 0, 6, 7, 3, 0, 4];
    for (levels, hidden, scale) in [
        (&MIXED[..], 3, 2.0),
        (&MIXED, 40, 1.0),
        (&many, 13, 1.0),
        (&many, 13, 300.0),
        (&many, 70, 0.5),
    ] {
        let twin = Mixed::random(levels, hidden, scale, 1);
        let found = rbm::evaluate(&twin.model(), None, &options("method=exact"))?.log_z;
        assert_close(
            found,
            twin.log_z(),
            1e-9 * f64::from(scale),
            format_args!("{hidden} hidden units"),
        );
    }
    Ok(())
}

#[test]
fn rows_have_their_probabilities_and_conditionals() -> Result<()> {
    let twin = Mixed::random(&MIXED, 4, 1.5, 2);
    let (model, rows, run) = (twin.model(), twin.rows(), options(""));
    let (data, expected) = (twin.data(&rows), twin.distribution());
    assert_all_close(&rbm::distribution(&model, &run)?, &expected, 1e-12, "p(v)");
    let logs = Vec::from_iter(expected.iter().map(|p| p.ln()));
    assert_all_close(&log_probabilities(&model, &data)?, &logs, 1e-10, "ln p(v)");
    let means = Vec::from_iter(
        rows.iter().flat_map(|row| twin.plain.means(Layer::Hidden, &twin.encode(row))),
    );
    assert_all_close(&model.conditional(Layer::Hidden, &data, &run)?, &means, 1e-6, "p(h | v)");

    let hidden = Vec::from_iter(states(4));
    let means = Vec::from_iter(
        hidden.iter().flat_map(|h| twin.activated(&twin.plain.input(Layer::Visible, h)).1),
    );
    let given = crate::dataset(&hidden);
    assert_all_close(&model.conditional(Layer::Visible, &given, &run)?, &means, 1e-6, "p(v | h)");
    let energies = Vec::from_iter(hidden.iter().map(|h| -twin.hidden_log_weight(h)));
    assert_all_close(&model.free_energy(Layer::Hidden, &given, &run)?, &energies, 1e-10, "F(h)");
    Ok(())
}

#[test]
fn every_estimate_finds_log_z_where_columns_straddle_tiles() -> Result<()> {
    let twin = Mixed::random(&[21, 0, 21, 5, 21, 0, 0, 21, 40], 12, 0.7, 3);
    let expected = log_sum_exp(states(12).map(|h| twin.hidden_log_weight(&h)));
    for method in ["ais", "ais ais.base=uniform", "reverse-ais", "guarded"] {
        let found = rbm::evaluate(
            &twin.model(),
            None,
            &options(&format!("method={method} ais.temperatures=500")),
        )?;
        assert!(found.std_error < 0.03, "{method}: {found:?}");
        assert_close(found.log_z, expected, LIMIT * found.std_error + 1e-6, method);
    }
    Ok(())
}

/// Two narrow modes: all hidden units off with every first level, and all on with every last.
fn two_modes(columns: usize, hidden: usize, seed: u64) -> Mixed {
    let mut twin = Mixed::random(&vec![4; columns], hidden, 0.05, seed);
    for unit in (3..4 * columns).step_by(4) {
        twin.plain.w[unit * hidden..][..hidden].iter_mut().for_each(|w| *w += 0.75);
        twin.plain.b[unit] -= 0.375 * hidden as f64;
    }
    twin.plain.c.iter_mut().for_each(|c| *c -= 0.3 * columns as f64);
    twin
}

#[test]
fn the_guarded_estimate_finds_a_mode_that_annealing_misses() -> Result<()> {
    let model = two_modes(60, 20, 4).model();
    let exact = rbm::evaluate(&model, None, &options("method=exact"))?.log_z;
    let found = rbm::evaluate(&model, None, &options("method=guarded ais.temperatures=200"))?;
    assert_close(found.log_z, exact, 0.05, "log Z");
    let guard = found.guard.unwrap();
    assert!(guard.ais_log_z < exact - 1.0 && guard.log_z_lower_bound <= exact + 1e-9, "{guard:?}");
    Ok(())
}

#[test]
fn the_guarded_estimate_takes_independent_parts_column_by_column() -> Result<()> {
    let parts = [1, 2, 3].map(|seed| Mixed::random(&[5, 0, 7, 3, 6], 9, 2.0, seed));
    let mut whole = Mixed::random(&parts.each_ref().map(|it| &it.levels[..]).concat(), 27, 0.0, 0);
    let rows = parts
        .iter()
        .enumerate()
        .flat_map(|(at, it)| it.plain.w.chunks(9).map(move |row| (at, row)));
    for (to, (part, row)) in whole.plain.w.chunks_mut(27).zip(rows) {
        to[9 * part..][..9].copy_from_slice(row);
    }
    whole.plain.b = parts.each_ref().map(|it| &it.plain.b[..]).concat();
    whole.plain.c = parts.each_ref().map(|it| &it.plain.c[..]).concat();
    let found =
        rbm::evaluate(&whole.model(), None, &options("method=guarded ais.temperatures=100"))?;
    // Each part is small enough to be listed whole, and the model is not.
    assert_close(found.log_z, parts.iter().map(Mixed::log_z).sum(), 1e-6, "log Z");
    Ok(())
}
