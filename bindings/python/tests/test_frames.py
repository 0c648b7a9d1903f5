"""DataFrames of pandas and polars, in and out."""

import datetime
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
import rbm
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

pytestmark = pytest.mark.filterwarnings("ignore:chose the types", "ignore:left out, as")

QUICK = {"hidden": 4, "updates": 300, "threads": 1}
SIZES = ["small", "medium", "large", "unused"]
ROWS = 120
MODELLED = ["size", "mass, kg", "2024", "member", "answer", "town"]


def cells():
    random = np.random.default_rng(0)
    size = random.integers(3, size=ROWS)
    columns = {
        "id": [2**60 + row for row in range(ROWS)],
        "size": [SIZES[it] for it in size],
        "mass, kg": (1000 + 10 * size + random.normal(size=ROWS)).tolist(),
        "2024": random.integers(18, 80, ROWS).tolist(),
        "when": [datetime.datetime(2020, 1, 1) + datetime.timedelta(it) for it in range(ROWS)],
        "member": (size > 0).tolist(),
        "answer": random.choice(["Yes", "No"], ROWS).tolist(),
        "town": random.choice([" Oslo", " Rome", " Bern"], ROWS).tolist(),
        "remark": [f"the text of row {row}" for row in range(ROWS)],
    }
    for at, name in enumerate(columns):
        columns[name][at + 1 :: 13] = [None] * len(columns[name][at + 1 :: 13])
    return columns


@pytest.fixture(scope="module")
def table():
    types = {"id": "Int64", "2024": "Int8", "member": "boolean", "town": object}
    types |= {"size": pd.CategoricalDtype(SIZES, ordered=True), "mass, kg": "Float64"}
    frame = pd.DataFrame({it: pd.Series(own, dtype=types.get(it)) for it, own in cells().items()})
    return frame.set_axis(pd.Index([f"r{row // 2}" for row in range(ROWS)], name="row"))


@pytest.fixture(scope="module")
def polar():
    return pl.DataFrame(cells(), schema_overrides={"size": pl.Enum(SIZES), "2024": pl.Int8})


@pytest.fixture(scope="module")
def fitted(table):
    return rbm.train(table, types="auto", **QUICK)


def test_both_libraries_give_the_same_data(table, polar, fitted):
    assert list(fitted.reading.column_names) == MODELLED
    data = rbm.Dataset(polar, types="auto")
    assert [label.name for label in data.labels] == ["id", "when", "remark"]
    assert_array_equal(data.to_numpy(), rbm.Dataset(table, types="auto").to_numpy())
    assert data.missing == table[MODELLED].isna().sum().sum()


def test_only_the_gaps_of_modelled_columns_change(table, fitted):
    before, filled = table.copy(deep=True), fitted.complete(table, round_integers=True)
    assert_frame_equal(table, before)
    assert filled.dtypes.equals(table.dtypes) and filled.index.identical(table.index)
    assert list(filled["size"].cat.categories) == SIZES and filled["size"].cat.ordered
    assert not filled[MODELLED].isna().any().any()
    assert_frame_equal(filled.drop(columns=MODELLED), table.drop(columns=MODELLED))
    for name in MODELLED:
        known = table[name].notna().to_numpy()
        assert filled[name][known].tolist() == table[name][known].tolist()
    assert set(filled["answer"]) == {"Yes", "No"} and filled["town"].nunique() == 3


def test_filled_cells_are_those_of_the_data_set(table, fitted):
    filled = fitted.complete(table)
    expected = fitted.complete(rbm.Dataset(table, types="auto")).to_words()
    assert filled["size"].tolist() == expected[:, 0].tolist()
    assert filled["mass, kg"].tolist() == expected[:, 1].tolist()
    # A mean is no whole number, so the column of integers has to widen.
    assert filled["2024"].dtype == "Float64" and filled["2024"].tolist() == expected[:, 2].tolist()
    rounded = fitted.complete(table, round_integers=True)["2024"]
    assert rounded.tolist() == [round(it) for it in expected[:, 2]]


def test_polars_gets_what_pandas_gets(table, polar, fitted):
    filled = fitted.complete(polar)
    assert filled.schema == polar.schema | {"2024": pl.Float64}
    assert filled.drop(MODELLED).equals(polar.drop(MODELLED))
    expected = fitted.complete(table)
    assert all(filled[name].to_list() == expected[name].tolist() for name in MODELLED)
    assert fitted.complete(polar, round_integers=True).schema == polar.schema
    assert_array_equal(fitted.transform(polar), fitted.transform(table))
    assert isinstance(fitted.score(polar).log_probabilities, pl.Series)
    assert fitted.complete(polar, fill="samples", fill_copies=2, spread=True).shape == (240, 11)


def test_columns_are_matched_by_name_in_any_order(table, fitted):
    other = table[table.columns[::-1]].drop(columns="id").assign(lists=[[1]] * ROWS)
    filled = fitted.complete(other)
    assert filled.columns.equals(other.columns)
    assert_frame_equal(filled[MODELLED], fitted.complete(table)[MODELLED])
    scores = fitted.score(other).log_probabilities
    assert scores.equals(fitted.score(table).log_probabilities) and scores.index.equals(table.index)
    assert fitted.transform(other).index.equals(table.index)
    with pytest.raises(rbm.ShapeMismatchError, match="town"):
        fitted.score(table[MODELLED].rename(columns={"town": "city"}))


def test_options_take_any_names():
    frame = pd.DataFrame(
        np.arange(60.0).reshape(12, 5) ** 2, columns=["3", "a,b", "1", "all", 1999]
    )
    data = rbm.Dataset(frame, real=["a,b", "3"], binned="1", categorical=[1999], labels=["all"])
    assert data.reading.column_names == ("3", "a,b", "1", "1999")
    assert data.reading.types == ("real", "real", "binned", "categorical")
    data = rbm.Dataset(frame, real=frame.columns[:2], binned=[3, 4, 5])
    assert data.reading.types == ("real", "real", "binned", "binned", "binned")
    with pytest.raises(rbm.InvalidOptionError, match="no column is named"):
        rbm.Dataset(frame, real=["a"])
    with pytest.warns(rbm.NoteWarning, match="counted from 1"):
        rbm.Dataset(pd.DataFrame(frame.to_numpy()), real=[1, 2])


def test_known_cells_are_filled_where_that_is_asked(table, fitted):
    filled = fitted.complete(table, fill_columns=["mass, kg", "member"])
    hidden = table.assign(**{"mass, kg": np.nan, "member": None})
    expected = fitted.complete(hidden)
    assert all(filled[name].tolist() == expected[name].tolist() for name in MODELLED)


def test_spread_probabilities_and_copies(table, fitted):
    filled = fitted.complete(table, spread=True, fill="probabilities")
    assert list(filled.columns[:4]) == ["id", "size=large", "size=medium", "size=small"]
    assert_allclose(filled.iloc[:, 1:4].sum(axis=1), 1, rtol=1e-6)
    assert list(filled.columns[-2:]) == ["mass, kg_sd", "2024_sd"]
    assert_array_equal(filled["2024_sd"] > 0, table["2024"].isna())
    drawn = fitted.complete(table, fill="samples", fill_copies=3)
    assert drawn.index.equals(table.index.repeat(3))
    assert drawn["mass, kg"].nunique() == ROWS + 2 * table["mass, kg"].isna().sum()
    with pytest.raises(rbm.InvalidArgumentError, match="2024_sd"):
        fitted.complete(table.assign(**{"2024_sd": 1}), spread=True)


def test_cells_that_the_model_cannot_use_stay_as_they_are(table, fitted):
    odd = table.iloc[:1].assign(town="Lima", answer="?")
    with pytest.warns(rbm.NoteWarning) as notes:
        assert_frame_equal(fitted.complete(odd), odd)
    assert "'Lima' in column 'town'" in str(notes[-1].message)
    with pytest.warns(rbm.NoteWarning, match="'NA' in column 'land'"):
        rbm.Dataset(pd.DataFrame({"land": ["NA", "ZA", "BW"]}), categorical="land")


def test_a_column_gains_the_categories_that_it_lacks(table, fitted):
    row = table.iloc[:1].assign(size=pd.Categorical([None], ["tiny"], ordered=True), town=np.nan)
    with pytest.warns(rbm.NoteWarning, match="come last"):
        filled = fitted.complete(row)
    assert list(filled["size"].cat.categories) == ["tiny", filled["size"].iloc[0]]
    assert filled["town"].iloc[0] in ("Oslo", "Rome", "Bern")


def test_samples_take_after_a_frame(table, polar, fitted):
    drawn = fitted.sample(50, seed=1)
    frame = drawn.to_frame(table, round_integers=True)
    assert frame.dtypes.equals(table[MODELLED].dtypes) and frame.index.equals(pd.RangeIndex(50))
    assert set(frame["answer"]) == {"Yes", "No"} and set(frame["town"]) == set(
        table.dropna()["town"]
    )
    assert drawn.to_frame(polar, round_integers=True).schema == polar[MODELLED].schema
    assert drawn.to_frame().to_numpy().tolist() == drawn.rows.tolist()
    assert list(map(list, drawn.to_frame("polars").rows())) == drawn.rows.tolist()
    assert_frame_equal(
        rbm.Dataset(table, types="auto").to_frame(table), table[MODELLED].reset_index(drop=True)
    )
    with pytest.raises(rbm.ShapeMismatchError, match="town"):
        drawn.to_frame(table.drop(columns="town"))


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_levels_that_are_numbers_are_never_taken_for_codes(make):
    model = rbm.Model(np.zeros((3, 1)), [1, 2, 3], [0]).with_levels([[1, 2, "3+"]])
    model = model.with_reading(rbm.Reading(column_names=("n",)))
    for column in [1, 2], ["1", "2"]:
        assert_allclose(model.free_energy(make({"n": column})) + np.log(2), [-1, -2])


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("levels", [[2**60, 2**60 + 1], [20240101, 20240103], [-1, 1], [0.1, 0.3]])
def test_levels_keep_their_digits(make, levels):
    frame = make({"x": [levels[0], levels[1], levels[1]]})
    model = rbm.train(frame, categorical="x", **QUICK)
    filled = model.complete(frame, fill_columns="x")
    assert filled["x"].to_list() == [levels[1]] * 3 and filled["x"].dtype == frame["x"].dtype


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_a_frame_of_bits_is_a_matrix_unless_a_frame_is_asked_for(make):
    rows = np.array([[0, 1, np.nan], [1, 0, np.nan], [0, 1, np.nan], [np.nan, 0, np.nan]])
    frame = make(dict(zip("abc", rows.T, strict=True)))
    model, nameless = rbm.train(frame, **QUICK), rbm.train(rows, **QUICK)
    assert_array_equal(model.weights, nameless.weights)
    assert_array_equal(model.complete(frame), model.complete(rows), strict=True)
    assert_array_equal(model.transform(frame[["c", "a", "b"]]), model.transform(rows), strict=True)
    assert type(model.score(frame).log_probabilities) is np.ndarray
    filled = model.complete(frame, as_frame=True)
    assert type(filled) is make and list(filled.columns) == ["a", "b", "c"]
    assert_array_equal(filled, model.complete(rows, fill="likeliest"))
    renamed = make(dict(zip("xyz", rows.T, strict=True)))
    for either in model, nameless:
        with pytest.warns(rbm.NoteWarning, match="by position"):
            assert_array_equal(either.complete(renamed), model.complete(rows))
    with pytest.raises(TypeError, match="DataFrame"):
        model.complete(rows, as_frame=True)


def test_spins_and_two_values_come_back_in_their_own_spelling():
    frame = pd.DataFrame({"who": list("abcde"), "s": [-1, -1, -1, 1, -1], "t": [5, 5, 9, 5, 5]})
    model = rbm.train(frame, two_valued="t", flip=True, hidden=1, updates=1)
    assert_frame_equal(model.complete(frame, fill_columns=["s", "t"]), frame.assign(s=-1, t=5))


@pytest.mark.filterwarnings("ignore:.*counted from 1")
def test_a_frame_without_names_keeps_its_columns_apart():
    frame = pd.DataFrame(np.random.default_rng(0).normal([0, 100, 1e4], size=(40, 3)))
    for options in {"real": "all"}, {"real": "all", "columns": [3, 2, 1]}, {"real": [2, 3]}:
        filled = rbm.train(frame, **options, **QUICK).complete(frame.mask(frame > 1e3))
        assert_frame_equal(filled[[0, 1]], frame[[0, 1]])
        assert_allclose(filled[2], 1e4, atol=3)


def test_further_rows_of_a_run_are_matched_by_name(table, fitted):
    options = {"real": [3, 4], "types": "auto", "labels": ["id", "when", "remark"]}
    trainers = [rbm.Trainer(table, hidden=2, threads=1, **options) for _ in range(2)]
    trainers[0].step(table)
    trainers[1].step(table[MODELLED[::-1]])
    assert trainers[0].model == trainers[1].model
    stack = rbm.Stack.train(table, [3, 2], updates=5, **options)
    assert stack.transform(table).index.equals(table.index)
    assert rbm.compare(table, table[MODELLED[::-1]], **options)["mean_rmse"] == 0


def test_a_notebook_shows_names_as_text(fitted):
    frame = pd.DataFrame({"<script>": ["<b>&", "x", "x"], "<i>": ["p", "q", "r"]})
    data = rbm.Dataset(frame, categorical="<script>")
    for page in data._repr_html_(), rbm.train(data, updates=5)._repr_html_():
        assert "&lt;script&gt;" in page and "&lt;b&gt;&amp;" in page
        assert "<script>" not in page and "<i>" not in page
    assert all(it in fitted._repr_html_() for it in ("mass, kg", "Oslo", fitted.fit.verdict))


@pytest.mark.parametrize(("used", "other"), [("pandas", "polars"), ("polars", "pandas")])
def test_a_library_is_imported_only_by_its_user(used, other):
    code = f"""import sys, rbm
rbm.train([[0, 1]], updates=1).complete([[0, None]])
assert not {{"pandas", "polars"}} & set(sys.modules)
import {used}
frame = {used}.DataFrame({{"x": [0.5, None, 2.5]}})
rbm.train(frame, real="x", updates=1).complete(frame)
assert "{other}" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("series", "option"),
    [
        (pl.Series([Decimal("0.10"), None, Decimal("2.35")]), "real"),
        (pl.Series([2**60 + 1, None, -(2**60)]), "real"),
        (pl.Series([0.1, None, 0.7], dtype=pl.Float32), "real"),
        (pl.Series([[1], None, [2, 3]]), "categorical"),
        (pl.Series([1, None, 1001]).cast(pl.Datetime("ns")), "categorical"),
        (pl.Series(["a", None, "b"], dtype=pl.Categorical), "categorical"),
        (pd.Series([2**60 + 1, None, -(2**60)], dtype="Int64"), "real"),
        (pd.Series([0.1, None, 0.7], dtype="float32"), "real"),
        (pd.cut(pd.Series([1, None, 9]), 2), "categorical"),
        (pd.Series([True, None, False]), "two_valued"),
    ],
    ids=lambda it: str(getattr(it, "dtype", it)),
)
def test_rarer_types_survive_with_their_known_cells(series, option):
    frame = (pl if isinstance(series, pl.Series) else pd).DataFrame({"x": series})
    filled = rbm.train(frame, **{option: "x"}, updates=5).complete(frame, as_frame=True)["x"]
    assert filled.dtype == series.dtype and filled[::2].equals(frame["x"][::2])
    assert len(filled.drop_nulls() if isinstance(series, pl.Series) else filled.dropna()) == 3


def test_a_polars_enum_gains_a_level(polar, fitted):
    row = polar[:1].with_columns(size=pl.Series([None], dtype=pl.Enum(["tiny"])))
    with pytest.warns(rbm.NoteWarning, match="come last"):
        size = fitted.complete(row)["size"]
    assert size.dtype == pl.Enum(["tiny", size[0]]) and size[0] in SIZES
