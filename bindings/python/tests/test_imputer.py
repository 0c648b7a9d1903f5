"""The imputer for scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import rbm
from numpy.testing import assert_array_equal
from rbm.sklearn import RBMImputer
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils import estimator_checks

pytestmark = pytest.mark.filterwarnings("ignore:chose the types", "ignore:left out, as")

RANDOM = np.random.default_rng(0)
GROUP = RANDOM.integers(2, size=300)
WHOLE = RANDOM.normal(size=(300, 3)) + 6 * GROUP[:, None]
HIDDEN = (np.arange(900).reshape(300, 3) % 7) == 0
GAPPED = np.where(HIDDEN, np.nan, WHOLE)
ANSWERS = np.where(GROUP, "Yes", "No").tolist()
CELLS = {"x": GAPPED[:, 0], "y": GAPPED[:, 1], "answer": [None] * 20 + ANSWERS[20:]}


def quick(updates=600, **parameters):
    return RBMImputer(4, random_state=0, options={"updates": updates, "threads": 1}, **parameters)


@pytest.mark.filterwarnings("ignore::rbm.NoteWarning", "ignore::sklearn.exceptions.SkipTestWarning")
def test_the_checks_of_scikit_learn():
    excused = {"check_sample_weight_equivalence_on_dense_data": "training draws random batches"}
    results = estimator_checks.check_estimator(quick(5), expected_failed_checks=excused)
    assert sum(result["status"] == "passed" for result in results) >= 40


@pytest.mark.filterwarnings("ignore::rbm.NoteWarning", "ignore:X (has|does not have valid) feature")
@pytest.mark.parametrize(
    "check",
    [
        "dataframe_column_names_consistency",
        "get_feature_names_out_error",
        "set_output_transform",
        "transformer_get_feature_names_out",
        "transformer_get_feature_names_out_pandas",
        "set_output_transform_pandas",
        "global_output_transform_pandas",
        "set_output_transform_polars",
    ],
)
def test_its_checks_of_names_and_frames(check):
    getattr(estimator_checks, f"check_{check}")("RBMImputer", quick(5))


def test_it_beats_the_mean_where_columns_depend_on_each_other():
    ours, means = (it.fit_transform(GAPPED) for it in (quick(), SimpleImputer()))
    assert_array_equal(ours[~HIDDEN], WHOLE[~HIDDEN], strict=True)
    # The best that can be done is an error of 1, and a column's mean has one of 3.2.
    assert np.std((ours - WHOLE)[HIDDEN]) < 0.5 * np.std((means - WHOLE)[HIDDEN])


@pytest.mark.parametrize(("make", "library"), [(pd.DataFrame, "pandas"), (pl.DataFrame, "polars")])
def test_words_go_through_a_pipeline(make, library):
    frame, imputer = make(CELLS), quick().set_output(transform=library)
    encoder = make_column_transformer((OneHotEncoder(), ["answer"]), remainder="passthrough")
    pipeline = pickle.loads(
        pickle.dumps(make_pipeline(imputer, encoder, Ridge()).fit(frame, GROUP))
    )
    assert pipeline.score(frame, GROUP) > 0.9
    filled = imputer.transform(frame)
    assert list(filled.dtypes) == list(frame.dtypes)
    assert list(imputer.get_feature_names_out()) == list(imputer.types_) == list(CELLS)
    # These rows alone do not show how an answer is spelt.
    assert imputer.transform(frame[:20])["answer"].to_list() == ANSWERS[:20]
    plain = imputer.set_output(transform="default").transform(frame)
    assert type(plain) is np.ndarray and plain.tolist() == filled.to_numpy().tolist()


def test_a_list_of_words_and_numbers_gives_objects():
    rows = [[x, answer] for x, answer in zip(WHOLE[:, 0], CELLS["answer"], strict=True)]
    filled = quick().fit_transform(rows)
    assert filled[:, 0].tolist() == WHOLE[:, 0].tolist() and filled[:, 1].tolist() == ANSWERS


def test_gaps_that_remain_are_noted():
    frame = pd.DataFrame(CELLS | {"name": [None] + [f"n{row}" for row in range(299)]})
    with pytest.warns(rbm.NoteWarning, match="gaps remain.*name"):
        quick(5).fit_transform(frame)


def test_weights_decide_what_is_likely():
    rows = [["a"], ["a"], ["b"], [None]]
    assert quick().fit(rows).transform(rows)[3, 0] == "a"
    assert quick().fit(rows, sample_weight=[1, 1, 9, 1]).transform(rows)[3, 0] == "b"


@pytest.mark.parametrize("options", [{"hidden": 3}, {"fill_copies": 2}, {"burn_in": 3}])
def test_options_that_it_would_ignore_are_refused(options):
    with pytest.raises(rbm.InvalidOptionError):
        RBMImputer(options=options).fit(GAPPED)
