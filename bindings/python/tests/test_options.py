import pickle

import numpy as np
import pytest
import rbm


def test_every_option_has_a_keyword_that_takes_its_default():
    listed = rbm.list_options()
    assert all(keyword.isidentifier() for keyword in listed)
    defaults = {keyword: info.default for keyword, info in listed.items()}
    assert dict(rbm.Options(**defaults)) == defaults
    chains = listed["ais_chains"]
    assert (chains.name, chains.kind, chains.minimum) == ("ais.chains", "integer", 2)
    assert "evaluate" in chains.uses and "train" not in chains.uses
    assert "pcd" in listed["sampler"].choices


def test_values_of_every_kind():
    options = rbm.Options(
        hidden=np.int8(3),
        seed=2**64 - 1,
        sliding=np.float32(0.5),
        l1=1,
        updates=1e3,
        shuffle=np.False_,
        flip=True,
        monitor=["exact", "gap"],
        chains=None,
        **{"pt.temperatures": "4"},
    )
    assert dict(options) == {
        "hidden": "3",
        "seed": str(2**64 - 1),
        "sliding": "0.5",
        "l1": "1",
        "updates": "1000",
        "shuffle": "false",
        "flip": "true",
        "monitor": "exact,gap",
        "pt_temperatures": "4",
    }
    assert pickle.loads(pickle.dumps(options)) == options
    assert (options.replace(hidden=5)["hidden"], options["hidden"]) == ("5", "3")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hiden": 3}, "hidden"),
        ({"hiden": None}, "hidden"),
        ({"hidden": 2.5}, "hidden"),
        ({"hidden": -1}, "hidden"),
        ({"hidden": True}, "hidden"),
        ({"seed": 2**64}, "seed"),
        ({"learning_rate": float("nan")}, "learning-rate"),
        ({"ais_chains": 4}, "not of train"),
        ({"updates": 1, "epochs": 1}, "epochs"),
    ],
)
def test_bad_options_are_refused(rows, options, words):
    with pytest.raises(rbm.InvalidOptionError, match=words):
        rbm.train(rows, **options)


def test_options_of_reading_are_never_ignored(rows, model):
    with pytest.raises(rbm.InvalidOptionError, match="flip"):
        rbm.train(rbm.Dataset(rows), flip=True)
    with pytest.raises(rbm.InvalidOptionError, match="flip"):
        model.evaluate(flip=True)


# What the watch has to say after so short a time depends on the clock.
@pytest.mark.filterwarnings("ignore::rbm.NoteWarning")
def test_a_time_budget_becomes_a_record_that_repeats_the_run():
    rows = np.eye(6)
    model = rbm.train(rows, time=0.1)
    assert model.training["time"] == "auto"
    assert np.array_equal(rbm.train(rows, **model.training).weights, model.weights)
