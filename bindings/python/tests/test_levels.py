"""Categorical columns, words and alignments, against enumeration."""

import itertools
import pickle

import numpy as np
import pytest
import rbm
from rbm.sklearn import BernoulliRBM

COLOURS, SIZES = ("red", "green", "blue"), (-5, 300)
STATES = [list(row) for row in itertools.product(COLOURS, (0, 1), SIZES)]
FAMILY = ["AC-DE", "ACWDE", "KCWDE", "KLWDF"]


@pytest.fixture(scope="module")
def mixed():
    random = np.random.default_rng(1)
    parameters = random.normal(size=(6, 2)), random.normal(size=6), random.normal(size=2)
    return rbm.Model(*parameters).with_levels([COLOURS, None, SIZES])


def log_probabilities(model):
    v = np.array(
        [[*(c == it for it in COLOURS), b, *(s == it for it in SIZES)] for c, b, s in STATES], float
    )
    weights = v @ model.visible_bias + np.logaddexp(0, v @ model.weights + model.hidden_bias).sum(1)
    return weights - np.logaddexp.reduce(weights)


def test_words_and_codes_are_scored_as_their_units_are(mixed):
    expected = log_probabilities(mixed)
    codes = [[COLOURS.index(colour), *rest] for colour, *rest in STATES]
    for rows in (
        STATES,
        np.array(STATES),
        np.array(STATES, "S"),
        codes,
        rbm.Dataset(STATES, categorical=[1, 3]),
    ):
        assert np.allclose(mixed.score(rows).log_probabilities, expected)
    assert np.allclose(mixed.distribution(), np.exp(expected))
    assert (mixed.columns, mixed.shape) == (3, (6, 2))
    assert mixed.reading.levels == (COLOURS, None, ("-5", "300"))
    assert np.allclose(mixed.visible_probabilities([[0, 1]])[0, :3].sum(), 1)


@pytest.mark.parametrize("gap", [None, float("nan")])
def test_a_gap_among_words_is_summed_out_and_filled_with_a_word(mixed, gap):
    p, rows = np.exp(log_probabilities(mixed)), [[gap, 1, 300], ["red", 0, gap]]
    assert np.allclose(np.exp(mixed.score(rows).log_probabilities), [p[3::4].sum(), p[:2].sum()])
    likeliest = [[COLOURS[p[3::4].argmax()], 1, 300], ["red", 0, SIZES[p[:2].argmax()]]]
    assert mixed.complete(rows).tolist() == likeliest
    assert mixed.complete([[None, 1, 300]]).tolist() == likeliest[:1]
    assert mixed.complete([[np.nan, 1, 300]]).tolist() == [[p[3::4].argmax(), 1, 300]]
    assert np.allclose(mixed.complete(rows, fill="probabilities")[0, :3], p[3::4] / p[3::4].sum())


def test_an_unseen_level_is_a_warning_and_a_gap(mixed):
    with pytest.warns(rbm.NoteWarning, match='never saw.*"pink" in column 1'):
        found = mixed.score([["pink", 1, 300]]).log_probabilities
    assert np.allclose(np.exp(found), np.exp(log_probabilities(mixed))[3::4].sum())
    with pytest.warns(rbm.NoteWarning, match='never saw.*"7" in column 3'):
        mixed.score([[0, 1, 7]])


def test_numbers_among_words_are_levels_and_alone_are_codes():
    model = rbm.Model(np.zeros((3, 1)), [1, 2, 3], [0]).with_levels([[1, 2, "3+"]])
    assert np.allclose(model.free_energy([[1], [2], ["3+"]]) + np.log(2), [-1, -2, -3])
    with pytest.warns(rbm.NoteWarning, match="read as their codes"):
        assert np.allclose(model.free_energy([[1], [2]]) + np.log(2), [-2, -3])


def test_a_comparison_keeps_a_level_that_only_the_other_rows_have():
    found = rbm.compare([["a"], ["b"]], [["a"], ["c"]], categorical="all")
    assert found["levels"] == (("a", "b", "c"),) and list(found["other_means"]) == [0.5, 0, 0.5]


def test_samples_come_in_words_and_follow_the_model(mixed):
    rows = mixed.sample(4000, seed=1).rows.tolist()
    shares = np.array([rows.count(state) for state in STATES]) / 4000
    assert np.isclose(shares.sum(), 1) and np.abs(shares - mixed.distribution()).max() < 0.03


def test_numbers_come_back_as_themselves():
    rows = np.array([[10, 1, 0.5], [-3, 0, 0.1], [700, 1, 0.1]])
    data = rbm.Dataset(rows, categorical=[1, 3])
    assert np.array_equal(data.to_numpy(), rows.astype(np.float32))
    assert data.to_words().tolist() == rows.tolist()
    assert np.allclose(data.means() * 3, [1, 1, 1, 2, 2, 1])
    model = rbm.train(rows[:, :2], categorical="1", hidden=2, updates=5)
    drawn = model.sample(50).rows
    assert drawn.dtype == np.int32 and set(drawn[:, 0]) == {10, -3, 700}
    assert np.array_equal(model.complete(rows[:, :2]), rows[:, :2])
    for narrow in (data.to_bits, lambda: data.to_numpy(dtype=np.int64)):
        with pytest.raises(rbm.InvalidArgumentError, match="cannot hold"):
            narrow()


def test_words_train_as_the_same_file_does(tmp_path):
    rows = [["b", "y", "10"], ["A", "n", "2"], ["c", None, "2"], ["b", "y", None]]
    (path := tmp_path / "t.csv").write_text("k,l,m\nb,y,10\nA,n,2\nc,NA,2\nb,y,NA\n")
    data, read = rbm.Dataset(rows, categorical="1,3"), rbm.Dataset.read(path, categorical="1,3")
    assert (data.reading.levels, data.reading.coding) == (read.reading.levels, "n/y")
    assert data.to_words().tolist() == [
        ["b", "y", 10],
        ["A", "n", 2],
        ["c", None, 2],
        ["b", "y", None],
    ]
    one, other = (rbm.train(it, hidden=2, updates=5) for it in (data, read))
    assert np.array_equal(one.weights, other.weights)
    assert set(other.complete(rows)[:, 1]) == {"n", "y"}
    assert pickle.loads(pickle.dumps(one)) == one
    assert pickle.loads(pickle.dumps(data)).to_words().tolist() == data.to_words().tolist()


def test_a_frames_columns_are_categorical_by_name():
    class Frame(np.ndarray):
        columns = ("bit", "kind")

    frame = np.array([[0, "a"], [1, "b"]], object).view(Frame)
    assert rbm.Dataset(frame, categorical=["kind"]).reading.levels == (None, ("a", "b"))


def test_words_for_off_and_on_follow_a_flip():
    data = rbm.Dataset([["no", "0.9"], ["Yes", "0.2"]], flip=True, binarize="threshold")
    assert data.to_numpy().tolist() == [[1, 0], [0, 1]]
    assert data.to_words().tolist() == [["no", 1], ["yes", 0]]


def test_doubtful_words_are_refused_or_noted():
    with pytest.raises(rbm.InvalidDataError, match="column 1 .*'categorical'"):
        rbm.Dataset(STATES)
    with pytest.raises(rbm.TooLargeError, match="column 2 has 256 levels"):
        rbm.Dataset([["a", f"id{row}"] for row in range(256)], categorical="all")
    with pytest.raises(rbm.InvalidDataError, match="sequence 2 has 2 sites"):
        rbm.Dataset(["ACD", "AC"])
    with pytest.warns(rbm.NoteWarning, match="is a level of column 1"):
        rbm.Dataset([["a"], ["?"]], categorical="all")


def test_sequences_go_in_and_come_out():
    model = rbm.train(FAMILY, reweight=0.7, hidden=2, updates=20, threads=1)
    reading = model.reading
    assert (reading.alphabet, reading.reweight) == ("protein", 0.7)
    assert reading.residues == (1, 2, None, 3, 4) and model.training["hidden"] == "2"
    drawn = model.sample(6)
    assert drawn.sequences == ["".join(row) for row in drawn.rows]
    assert np.array_equal(model.free_energy(drawn.sequences), model.free_energy(drawn.rows))
    assert model.complete(drawn.sequences) == drawn.sequences
    with pytest.warns(rbm.NoteWarning, match="ambiguous"):
        [filled] = model.complete(["AXWDE"])
    assert filled[0] + filled[2:] == "AWDE" and filled[1] != "X"


def test_sequences_need_an_alignments_model(mixed):
    with pytest.raises(rbm.InvalidDataError, match="alignment"):
        mixed.score(["red", "1", "300"])


def test_a_trainer_steps_resumes_and_never_reweights_a_batch():
    options = {"hidden": 2, "chains": 4, "seed": 3, "threads": 1}
    data = rbm.Dataset(FAMILY, reweight=0.7)
    own = rbm.Trainer(FAMILY, alphabet="protein", reweight=0.7, **options)
    plain = rbm.Trainer(data, **options)
    own.step(data.to_numpy(), negatives=FAMILY)
    plain.step(rbm.Dataset(FAMILY), negatives=rbm.Dataset(FAMILY))
    assert np.array_equal(own.model.weights, plain.model.weights)
    own.set_chains(own.chains())
    copy = pickle.loads(pickle.dumps(own))
    assert np.array_equal(copy.gradient().weights, own.gradient().weights)


def test_threads_reach_the_run_as_well_as_the_reading():
    assert rbm._options.split("data", {"threads": 1, "flip": True, "seed": 2}) == (
        {"threads": 1, "flip": True},
        {"threads": 1, "seed": 2},
    )


def test_effects_are_differences_of_log_probabilities(mixed):
    found, expected = mixed.effects(STATES), log_probabilities(mixed)
    assert len(found.effect) == 12 * 4
    for row, column, old, new, effect in zip(
        found.row, found.column, found.from_, found.to, found.effect, strict=True
    ):
        changed = [*STATES[row][:column], new, *STATES[row][column + 1 :]]
        assert old == STATES[row][column] != new
        assert np.isclose(effect, expected[STATES.index(changed)] - expected[row])
    with pytest.warns(rbm.NoteWarning, match="missing"):
        assert list(mixed.effects([["red", None, 300], STATES[0]], first_rows=1).column) == [
            0,
            0,
            2,
        ]


def test_a_coupling_of_spins_is_a_second_difference():
    model = rbm.Model([[2], [-1], [0]], [0.3] * 3, [0.5])
    found, log_p = model.couplings(), np.log(model.distribution()[::2])
    assert (found.first[0], found.second[0]) == (0, 1)
    assert np.isclose(found.coupling[0], log_p @ [1, -1, -1, 1] / 4)
    assert found.matrix()[1, 0] == found.score[0] == found.score.max()


def test_couplings_of_levels_have_a_score_alone(mixed):
    found = mixed.couplings(STATES, threads=1)
    assert np.isnan(found.coupling).all() and np.isfinite(found.score).all()


def test_a_reading_carries_its_levels_to_other_parameters(mixed):
    bare = rbm.Model(mixed.weights, mixed.visible_bias, mixed.hidden_bias)
    assert bare.with_reading(mixed.reading) == mixed
    with pytest.raises(rbm.ShapeMismatchError, match="make 3 visible units"):
        bare.with_levels([COLOURS])


def test_a_stack_stands_on_words():
    stack = rbm.Stack.train(STATES, [3, 2], categorical="1,3", updates=5)
    assert stack.transform(STATES).shape == (12, 2)
    assert all(row in STATES for row in stack.sample(9).rows.tolist())


def test_the_estimator_refuses_what_it_would_ignore():
    for options in ({"categorical": "all"}, {"reweight": 0.8}):
        with pytest.raises(rbm.InvalidOptionError, match="rbm.train"):
            BernoulliRBM(options=options).fit(np.eye(3))
    with pytest.raises(rbm.InvalidDataError, match="categorical"):
        BernoulliRBM().fit(rbm.Dataset(np.eye(3), categorical="all"))
