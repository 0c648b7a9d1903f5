import copy
import itertools
import pickle

import numpy as np
import pytest
import rbm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, logsumexp

V, H = (np.array(list(itertools.product([0, 1], repeat=units))) for units in (9, 4))


def parameters(model):
    return [x.astype(float) for x in (model.weights, model.visible_bias, model.hidden_bias)]


def energies(model):
    w, b, c = parameters(model)
    return -(V @ w @ H.T + (V @ b)[:, None] + H @ c)


def test_parameters_come_back_as_they_went_in():
    w, b, c = np.arange(6).reshape(2, 3).T, np.arange(6.0)[::-2], [7, 8]
    model = rbm.Model(w, b, c)
    assert model.shape == (3, 2)
    for found, given in zip(parameters(model), (w, b, c), strict=True):
        assert_array_equal(found, given)
    with pytest.raises(ValueError, match="read-only"):
        model.weights[0, 0] = 1


def test_centering(model):
    (w, b, c), mu, lam = parameters(model), np.linspace(0, 1, 9), np.full(4, 0.25)
    for centered in (
        model.recentered(mu, lam),
        rbm.Model.from_centered(w, b + w @ lam, c + mu @ w, mu, lam),
    ):
        assert_allclose(energies(centered), energies(model), atol=1e-5)
        assert_allclose(centered.centered_bias("visible"), b + w @ lam, atol=1e-6)
        assert_allclose(centered.centered_bias("hidden"), c + mu @ w, atol=1e-6)
        assert_allclose(np.r_[centered.visible_offset, centered.hidden_offset], np.r_[mu, lam])
    assert not model.visible_offset.any()


def test_energies_and_conditionals_match_an_enumeration(model):
    (w, b, c), table = parameters(model), energies(model)
    assert_allclose(model.energy(V[:16], H), table.diagonal(), atol=1e-12)
    assert_allclose(model.free_energy(V), -logsumexp(-table, axis=1))
    assert_allclose(model.free_energy(H, "hidden"), -logsumexp(-table, axis=0))
    assert_allclose(model.hidden_probabilities(V), expit(V @ w + c), rtol=1e-6)
    found = model.visible_probabilities(H / 2, binarize="none", dtype=float)
    assert_allclose(found, expit(H / 2 @ w.T + b), rtol=1e-6, strict=True)


def test_evaluation(model):
    log_z = logsumexp(-energies(model))
    exact = model.evaluate(V[:7])
    assert (exact.method, exact.std_error, exact.rows) == ("exact", 0, 7)
    assert exact.log_z == pytest.approx(log_z)
    assert exact.log_likelihood == pytest.approx(-model.free_energy(V[:7]).mean() - log_z)
    estimate = model.evaluate(method="ais", ais_temperatures=200, ais_chains=64)
    assert (estimate.method, estimate.log_likelihood, exact.effective_samples) == (
        "ais",
        None,
        None,
    )
    assert 0 < abs(estimate.log_z - log_z) < 4 * estimate.std_error
    assert 1 < estimate.effective_samples <= 64


def test_the_distribution_is_in_counting_order(model):
    weights = np.exp(-energies(model)).sum(axis=1)
    assert_allclose(model.distribution(), weights / weights.sum())
    with pytest.raises(rbm.TooLargeError, match="26"):
        rbm.Model(np.ones((70, 1)), np.ones(70), [0]).distribution()


def test_samples_follow_the_model(model):
    p = np.exp(-model.free_energy(V) - model.evaluate().log_z)
    samples = model.sample(4000, sample_method="pt", pt_temperatures=3, burn_in=50, thin=2)
    assert_allclose(samples.rows.mean(axis=0), p @ V, atol=0.04)
    assert samples.method == "pt"
    assert_array_equal(samples.mixing.betas, [1, 0.5, 0])
    assert samples.mixing.swap_rates.shape == (2,) and samples.mixing.acceptance_rate is None
    mixing = model.sample(5, sample_method="tt", tt_temperatures=3, burn_in=2, thin=2).mixing
    assert mixing.betas.size == 0 and 0 < mixing.acceptance_rate <= 1


def test_arrays_keep_their_own_coding_under_a_flip(model):
    flipped = model.with_reading(rbm.Reading(flip=True, binarize="threshold"))
    assert_array_equal(flipped.free_energy(V * 0.9), model.free_energy(1 - V))
    assert_array_equal(flipped.free_energy(rbm.Dataset(V)), model.free_energy(V))
    assert_array_equal(flipped.free_energy(H, "hidden"), model.free_energy(H, "hidden"))
    assert_array_equal(flipped.visible_probabilities(H), 1 - model.visible_probabilities(H))
    assert_allclose(
        flipped.distribution(), np.exp(-flipped.free_energy(V) - model.evaluate().log_z)
    )
    assert_array_equal(flipped.sample(3).rows, 1 - model.sample(3).rows)


def test_provenance(model, tmp_path):
    reading = rbm.Reading(image_shape=(3, 3), column_names=tuple("abcdefghü"))
    noted = model.with_reading(reading).with_training({"note": "μ", "gone": "soon"})
    assert noted.reading == reading and model.reading == rbm.Reading()
    assert noted.with_training({"gone": None}).training == {"note": "μ"}
    assert noted.with_reading(rbm.Reading()).reading == rbm.Reading()
    (tmp_path / "rows").write_text("ü,h,g,f,e,d,c,b,a\n1,0,0,0,0,0,0,0,0\n", encoding="utf-8")
    assert_array_equal(noted.read_data(tmp_path / "rows"), V[1:2])


def test_files_bytes_and_pickles(rows, tmp_path):
    model = rbm.train(rows, hidden=2, updates=5, flip=True)
    model.save(path := tmp_path / "model")
    assert path.read_bytes() == model.to_bytes()
    copies = [rbm.Model.load(path), rbm.read(path), copy.deepcopy(model)]
    copies += [rbm.Model.from_bytes(bytearray(model.to_bytes())), pickle.loads(pickle.dumps(model))]
    assert set(copies) == {model}
    assert model != model.with_training({"seed": None}) and model != "a model"


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda _: rbm.Model([[np.nan]], [0], [0]), rbm.InvalidDataError),
        (lambda _: rbm.Model([[1]], [0, 0], [0]), rbm.ShapeMismatchError),
        (lambda _: rbm.Model.from_bytes(b""), rbm.InvalidDataError),
        (lambda model: model.free_energy(H), rbm.ShapeMismatchError),
        (lambda model: model.free_energy(V, "middle"), rbm.InvalidArgumentError),
        (lambda model: model.centered_bias(None), rbm.InvalidArgumentError),
        (lambda model: model.hidden_probabilities(V, dtype=int), rbm.InvalidArgumentError),
        (lambda model: model.sample(-1), rbm.InvalidArgumentError),
        (lambda model: model.sample(2**62), rbm.TooLargeError),
        (lambda model: model.sample(1.5), TypeError),
        (
            lambda _: rbm.Model(np.eye(50), np.ones(50), np.ones(50)).evaluate(method="exact"),
            rbm.TooSlowError,
        ),
    ],
)
def test_errors_have_their_kind(model, call, kind):
    with pytest.raises(kind) as raised:
        call(model)
    assert type(pickle.loads(pickle.dumps(raised.value))) is kind


def test_the_guard_shows_a_mode_that_ais_misses():
    # All units on is a narrow mode that holds nine tenths of the mass.
    model = rbm.Model(np.full((30, 4), 10.0), np.full(30, -20.0), np.full(4, np.log(9) / 4 - 150))
    found = model.evaluate(np.zeros((1, 30)), method="guarded", ais_temperatures=50)
    assert found.guard.verdict == "ais-missed-mass"
    assert found.guard.ais_log_z + 2 < found.guard.log_z_lower_bound <= np.log(10) + 1e-4
    mode = found.guard.modes[0]
    assert mode.is_missed and abs(mode.share - 0.9) < 1e-3 and mode.visible_means.min() > 0.99
    assert model.evaluate().guard is None

    samples = model.sample(500, sample_method="guarded", ais_temperatures=50, burn_in=1)
    assert abs(samples.rows.mean() - samples.guard.modes[0].share) < 0.01
    assert samples.effective_samples == pytest.approx(500)
    assert model.sample(4, start=[[0] * 30, [1] * 30]).rows.mean(axis=1).tolist() == [0, 1, 0, 1]
