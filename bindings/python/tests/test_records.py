"""Results that come from the library by name."""

import dataclasses
import math

import numpy as np
import rbm
from rbm._records import build


def test_inspect_gives_the_keys_of_the_command(rows, model):
    data = rbm.Dataset([[0, 1, None], [1, 1, 0]]).with_weights([1, 2.5]).inspect()
    assert (data["kind"], data["ones"], data["missing"], data["total_weight"]) == (
        "data",
        3,
        1,
        3.5,
    )
    assert (model.inspect()["hidden"], rbm.Stack([model]).inspect()["hidden"]) == (4, [4])
    trainer = rbm.Trainer(rows)
    trainer.step()
    assert trainer.inspect()["updates"] == 1
    assert rbm.compare(rows, rows[:3]).inspect()["other_rows"] == 3


def test_any_name_can_be_a_key_of_the_training_record(model):
    entries = {"1": "a", "0": "b", "a/b": "c", "": "d"}
    assert model.with_training(entries).training == entries


def test_a_figure_that_is_not_finite_stays_a_float():
    assert math.isnan(rbm.compare([[0], [1]], [[1], [1]])["covariance_rmse"])


def test_every_result_of_a_flipped_model_is_decoded(model):
    flipped, hidden = model.with_reading(rbm.Reading(flip=True)), np.eye(4)
    pair = model, flipped
    plain, other = (it.visible_probabilities(hidden, dtype=np.float64) for it in pair)
    assert np.array_equal(other, 1 - plain)
    assert np.array_equal(flipped.distribution(), model.distribution()[::-1])
    assert np.array_equal(flipped.sample(5).rows, 1 - model.sample(5).rows)
    plain, other = (it.evaluate(method="guarded", ais_temperatures=20).guard.modes for it in pair)
    assert np.array_equal(other[0].visible_means, 1 - plain[0].visible_means)


def test_annotations_say_how_nested_fields_are_built():
    @dataclasses.dataclass
    class Outer:
        events: tuple[rbm.Event, ...]
        first: rbm.Event | None
        last: rbm.Event | None

    fields = {"updates": 1, "kind": "kept-best", "message": "text"}
    built = build(Outer, {"events": (fields,), "first": fields, "last": None, "unknown": 0})
    assert built == Outer((rbm.Event(**fields),), rbm.Event(**fields), None)
