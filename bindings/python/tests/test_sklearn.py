import multiprocessing
import pickle
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import rbm
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from rbm.sklearn import BernoulliRBM, ClippingWarning
from sklearn import neural_network
from sklearn.datasets import load_digits
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

DIGITS, LABELS = load_digits(return_X_y=True)
GREY = DIGITS[:300]
X, BITS = GREY / 16, GREY > 7
PARAMETERS = "components_", "intercept_hidden_", "intercept_visible_"
PLAIN = {"offsets": "d0", "initial_weights": 0.1}


def small(**parameters):
    return BernoulliRBM(**{"n_components": 8, "n_iter": 3, "random_state": 0} | parameters)


@pytest.mark.filterwarnings("ignore::rbm.sklearn.ClippingWarning")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator():
    # scikit-learn excuses its own BernoulliRBM from these two, for the same reason.
    excused = dict.fromkeys(
        ["check_methods_subset_invariance", "check_methods_sample_order_invariance"],
        "score_samples flips a random unit in each row",
    )
    # And its stochastic estimators from these: repeated rows make other batches than weights do.
    for kind in "dense", "sparse":
        excused[f"check_sample_weight_equivalence_on_{kind}_data"] = "batches are random"
    results = check_estimator(BernoulliRBM(n_components=8), expected_failed_checks=excused)
    assert sum(result["status"] == "passed" for result in results) >= 40


def test_it_has_all_that_scikit_learns_has():
    theirs, ours = neural_network.BernoulliRBM(), BernoulliRBM()
    assert ours.get_params() == theirs.get_params() | {"options": None, "time": None}
    for estimator in theirs, ours:
        estimator.set_params(n_components=3, n_iter=1).fit(X).gibbs(X)
    for name in (name for name in dir(theirs) if not name.startswith("_")):
        assert np.shape(getattr(ours, name)) == np.shape(getattr(theirs, name)), name
    assert_array_equal(ours.get_feature_names_out(), theirs.get_feature_names_out())


@pytest.mark.parametrize("kind", [np.asarray, scipy.sparse.csr_matrix, scipy.sparse.csc_array])
def test_with_their_parameters_it_gives_their_answers(kind):
    theirs = neural_network.BernoulliRBM(8, n_iter=3, random_state=0).fit(X)
    ours = small().fit(X)
    for name in PARAMETERS:
        setattr(ours, name, getattr(theirs, name))
    assert_allclose(ours.transform(kind(X)), theirs.transform(X), atol=1e-6)
    assert_allclose(ours.score_samples(kind(X)), theirs.score_samples(X), atol=1e-9)
    for bits in BITS, BITS.astype(np.uint8):
        assert_allclose(ours.score_samples(kind(bits)), theirs.score_samples(bits * 1.0), atol=1e-9)
    assert_array_equal(ours.gibbs(kind(X[:9])), theirs.gibbs(X[:9]), strict=True)
    assert_array_equal(ours.gibbs(X[0]), theirs.gibbs(X[0]), strict=True)


@pytest.mark.parametrize("kind", [np.asarray, scipy.sparse.csr_array])
def test_it_trains_as_the_library_does(kind, capsys):
    usual = rbm.Options(learning_rate=0.1, schedule="constant", batch_size=10, **PLAIN)
    model = rbm.train(BITS, hidden=8, epochs=3, sampler="fpcd", **usual)
    for verbose in 0, 1:
        estimator = small(verbose=verbose, options={"sampler": "fpcd"}).fit(kind(BITS))
        assert_array_equal(estimator.components_.T, model.weights)
        assert capsys.readouterr().out.count("pseudo-likelihood") == 3 * verbose
    found = pickle.loads(pickle.dumps(estimator.log_likelihood(kind(BITS))))
    assert found == model.evaluate(BITS).log_likelihood == estimator.score(BITS)
    assert (found.method, found.std_error) == ("exact", 0)
    assert estimator.log_likelihood(BITS, method="ais", ais_temperatures=20).std_error > 0


@pytest.mark.parametrize("sampler", ["cd", "exact"])
def test_samplers_with_no_chains(sampler):
    assert small(options={"sampler": sampler}).fit(X).partial_fit(X).h_samples_.shape == (0, 8)


@pytest.mark.parametrize("options", [{"hidden": 3}, {"flip": True}, {"sampeler": "cd"}])
def test_bad_options_are_refused(options):
    with pytest.raises(rbm.InvalidOptionError):
        small(options=options).fit(X)


def test_partial_fit_is_a_trainers_step_even_across_a_pickle():
    first, *rest = np.split(X[:50], 5)
    estimator = small(options={"momentum": 0.5}).partial_fit(first)
    trainer = rbm.Trainer(
        first, hidden=8, learning_rate=0.1, momentum=0.5, binarize="none", **PLAIN
    )
    trainer.step(first)
    for batch in rest:
        estimator = pickle.loads(pickle.dumps(estimator)).partial_fit(batch)
        trainer.step(batch)
    assert_array_equal(estimator.components_.T, trainer.model.weights)


def test_partial_fit_follows_changes_to_the_estimator():
    estimator = small().fit(X).partial_fit(X)
    before = estimator.components_.copy()
    estimator.set_params(learning_rate=1e-9).partial_fit(X)
    assert_allclose(estimator.components_, before, atol=1e-8)
    estimator.components_ += 1
    assert_allclose(estimator.partial_fit(X).components_, before + 1, atol=1e-6)


@pytest.mark.parametrize("kind", [np.array, scipy.sparse.csr_array])
def test_values_outside_are_clipped_with_a_warning(kind):
    wild = kind(GREY / 4 - 1)
    with pytest.warns(ClippingWarning, match="clipped"):
        estimator = small().fit(wild)
    assert_array_equal(estimator.components_, small().fit((GREY / 4 - 1).clip(0, 1)).components_)
    assert wild.max() == 3


def test_a_search_over_a_pipeline_in_two_processes():
    pipeline = make_pipeline(small(n_iter=10), RidgeClassifier())
    grid = {"bernoullirbm__n_components": [1, 32]}
    searches = (GridSearchCV(pipeline, grid, cv=2, n_jobs=jobs) for jobs in (2, 1))
    two, one = (search.fit(DIGITS / 16, LABELS) for search in searches)
    assert two.best_params_ == {"bernoullirbm__n_components": 32} and two.best_score_ > 0.7
    assert_array_equal(two.cv_results_["mean_test_score"], one.cv_results_["mean_test_score"])
    by_likelihood = GridSearchCV(small(), {"n_iter": [0, 10]}, cv=2, n_jobs=2).fit(BITS)
    assert by_likelihood.best_params_ == {"n_iter": 10}


def wide_components():
    estimator = small(n_components=500, batch_size=100, options={"threads": 2})
    return estimator.fit(np.tile(BITS, 12)).components_


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_after_use():
    expected = wide_components()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(wide_components).get(120), expected)


def test_two_threads_score_at_once():
    estimator = small().fit(X)

    def score(_):
        return np.r_[estimator.score(X), estimator.score_samples(X), estimator.transform(X).ravel()]

    with ThreadPoolExecutor(2) as pool:
        assert_array_equal(list(pool.map(score, range(20))), [score(0)] * 20)


def test_the_example_beats_independent_pixels(capsys):
    runpy.run_path(Path(__file__).parents[1] / "examples/digits.py", run_name="__main__")
    printed = capsys.readouterr().out
    ours, baseline = map(float, re.findall(r"accuracy.* (\S+)", printed))
    assert ours > baseline + 0.03 and baseline > 0.8
    assert len(re.findall(r"[.#]{8}", printed)) == 6 * 8


def test_a_rate_of_auto_is_the_default_recipe():
    estimator = small(learning_rate="auto").fit(BITS)
    model = rbm.train(BITS, hidden=8, epochs=3, batch_size=10)
    assert_array_equal(estimator.components_.T, model.weights)


@pytest.mark.parametrize("kind", [np.asarray, scipy.sparse.csr_array])
def test_gaps_are_summed_out(kind):
    gapped = np.where(np.eye(300, 64), np.nan, BITS)
    estimator = small().fit(kind(gapped))
    row, both = np.where(np.arange(64) == 20, np.nan, BITS[:1]), np.repeat(BITS[:1], 2, axis=0)
    both[:, 20] = False, True
    p = np.exp([estimator.score(it[None]) for it in both])
    assert_allclose(np.exp(estimator.score(kind(row))), p.sum())
    assert_allclose(
        estimator.transform(kind(row))[0], p @ estimator.transform(both) / p.sum(), 1e-4
    )
    assert estimator.gibbs(kind(row)).shape == (1, 64)
    # With one known cell, the pseudo-likelihood is the likelihood.
    lone = np.where(np.arange(64) == 20, 1, np.full((1, 64), np.nan))
    assert_allclose(estimator.score_samples(kind(lone)), estimator.score(lone))
    assert np.isfinite(small().fit(gapped / 2).score_samples(gapped / 2)).all()


def test_rows_count_by_their_weights():
    estimator = small(n_iter=300).fit(np.eye(2), sample_weight=[9, 1])
    assert_allclose(np.exp(estimator.score([[1, 0]])), 0.9, atol=0.1)
    assert small().partial_fit(np.eye(2), sample_weight=[9, 1]).intercept_visible_.argmax() == 0


# What the watch says of so short a run depends on the machine's speed.
@pytest.mark.filterwarnings("ignore::rbm.NoteWarning")
def test_a_time_budget_takes_the_place_of_the_passes():
    training = small(n_iter=10**9, time=0.2).fit(BITS).model_.training
    assert "schedule-marks" in training and int(training["updates"]) > 0
