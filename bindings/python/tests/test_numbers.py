"""Real and binned columns, against closed forms."""

import dataclasses
import pickle

import numpy as np
import pytest
import rbm
from numpy.testing import assert_allclose, assert_array_equal
from rbm.sklearn import BernoulliRBM

QUICK = {"hidden": 3, "updates": 50, "threads": 1}
RANDOM = np.random.default_rng(0)
ROWS = np.c_[
    RANDOM.normal(1e9, 1, 200),
    RANDOM.exponential(size=200),
    RANDOM.choice([0.1, 7], 200),
    RANDOM.integers(2, size=200),
]
TYPES = {"real": [1], "binned": [2], "categorical": [3], "bins": 4}

# With a precision of 4 and one hidden unit, both columns are normal about (b + Wh) / 4.
W, B, C = np.array([[2.0], [-4.0]]), np.array([1.0, 0.0]), np.array([-3.0])
MEANS = np.array([B, B + W[:, 0]]) / 4
SHARES = np.exp([0, C[0]] + 2 * (MEANS**2).sum(1))
SHARES /= SHARES.sum()


@pytest.fixture(scope="module")
def mixture():
    return rbm.Model(W, B, C).with_precisions([4, 4])


@pytest.fixture(scope="module")
def mixed():
    return rbm.train(ROWS, **TYPES, **QUICK)


def normal(x, mean):
    return np.exp(-2 * (x - mean) ** 2) / np.sqrt(np.pi / 2)


def test_a_score_is_the_density_of_a_mixture(mixture):
    rows = np.array([[0.3, -0.7], [2, 1]])
    expected = normal(rows[:, None], MEANS).prod(axis=2) @ SHARES
    assert_allclose(mixture.score(rows).log_probabilities, np.log(expected), rtol=1e-6)
    assert mixture.reading.types == ("real", "real") and mixture.deviations == (0.5, 0.5)
    assert_array_equal(mixture.precisions, [4, 4])


def test_a_filled_cell_has_the_mean_and_the_spread_of_the_mixture(mixture):
    shares = SHARES * normal(0.3, MEANS[:, 0])
    shares /= shares.sum()
    mean = shares @ MEANS[:, 1]
    spread = np.sqrt(0.25 + shares @ (MEANS[:, 1] - mean) ** 2)
    filled = mixture.complete([[0.3, np.nan]], spread=True)
    assert filled.dtype == np.float64 and filled[0, 0] == 0.3
    assert_allclose(filled, [[0.3, mean, 0, spread]], rtol=1e-5)


def test_samples_follow_the_mixture(mixture):
    rows = mixture.sample(4000, seed=1).rows
    assert rows.dtype == np.float64
    assert_allclose(rows.mean(axis=0), SHARES @ MEANS, atol=0.05)


def test_cells_come_back_with_all_their_digits(mixed):
    data = rbm.Dataset(ROWS, **TYPES)
    for rows in data.to_numpy(), mixed.complete(ROWS), pickle.loads(pickle.dumps(data)).to_numpy():
        assert_array_equal(rows, ROWS, strict=True)
    assert data.to_words().tolist() == ROWS.tolist()
    assert abs(mixed.sample(50).rows[:, 0] - 1e9).max() < 10


def test_a_reading_describes_each_column(mixed):
    reading = mixed.reading
    assert reading.types == ("real", "binned", "categorical", "binary")
    assert reading.levels == (None, None, ("0.1", "7"), None)
    assert_allclose(reading.scalings[0].center, ROWS[:, 0].mean(), atol=0.2, rtol=0)
    assert len(reading.bins[1].edges) == 5 and reading.bins[0] is reading.scalings[1] is None
    assert (mixed.columns, mixed.shape[0]) == (4, 1 + 4 + 2 + 1)
    assert_array_equal(mixed.precisions > 0, np.arange(8) == 0)
    assert pickle.loads(pickle.dumps(mixed)) == mixed


def test_a_reading_cannot_turn_numbers_into_bits(mixed):
    named = mixed.with_reading(dataclasses.replace(mixed.reading, column_names=tuple("abcd")))
    assert_array_equal(named.free_energy(ROWS), mixed.free_energy(ROWS))
    bare = rbm.Model(mixed.weights, mixed.visible_bias, mixed.hidden_bias)
    with pytest.raises(rbm.InvalidArgumentError, match="real or binned"):
        bare.with_reading(mixed.reading)


def test_numbers_stand_beside_words_in_a_list():
    rows = [[x, "ab"[at % 2] + "!"] for at, x in enumerate(np.linspace(-1, 1, 300) ** 3)]
    with pytest.warns(rbm.NoteWarning, match="chose the types"):
        assert rbm.Dataset(rows, types="auto").to_words().tolist() == rows
    model = rbm.train(rows, real=1, categorical=2, **QUICK)
    [first, second] = model.complete([[None, "a!"], [0.123456789012, None]])
    assert isinstance(first[0], float) and second[0] == 0.123456789012 and second[1] in ("a!", "b!")


def test_infinity_is_an_error_that_names_its_place():
    with pytest.raises(rbm.InvalidDataError, match="row 2, column 1"):
        rbm.Dataset([[1.5], [np.inf]], real="all")


def test_a_trainer_has_a_gradient_for_the_precisions():
    trainer = rbm.Trainer(ROWS, **TYPES, hidden=2, threads=1)
    rows, negatives = ROWS[:9], ROWS[9:18]
    center, scale = dataclasses.astuple(trainer.data.reading.scalings[0])
    squares = [(((it[:, 0] - center) / scale) ** 2).mean() for it in (rows, negatives)]
    gradient = pickle.loads(pickle.dumps(trainer.gradient(rows, negatives=negatives)))
    assert len(gradient) == 3
    assert_allclose(gradient.precisions[0], (squares[1] - squares[0]) / 2, atol=1e-4)
    copy = pickle.loads(pickle.dumps(trainer))
    assert_array_equal(copy.chains(), trainer.chains())
    assert rbm.Trainer(np.eye(2)).gradient().precisions is None


def test_what_has_no_meaning_for_numbers_is_refused(mixed):
    with pytest.raises(rbm.Error, match="real|binned"):
        mixed.distribution()
    with pytest.raises(rbm.InvalidDataError, match="rbm.train"):
        BernoulliRBM().fit(rbm.Dataset(ROWS, real="all"))
    with pytest.raises(rbm.InvalidOptionError, match="rbm.train"):
        BernoulliRBM(options={"types": "auto"}).fit(np.eye(3))


def test_a_large_table_gets_more_hidden_units_unless_their_number_is_given():
    rows = np.random.default_rng(0).normal(size=(5000, 8))
    assert rbm.train(rows, real="all", updates=1).shape == (8, 32)
    assert rbm.train(rows, real="all", updates=1, hidden=16).shape == (8, 16)
