import json
import pickle
import struct

import numpy as np
import pytest
import rbm
from numpy.testing import assert_allclose, assert_array_equal


def test_running_stepping_and_feeding_batches_agree(rows):
    options = rbm.Options(hidden=3, updates=4, batch_size=4, shuffle=False, flip=True)
    ran, stepped, fed = (rbm.Trainer(rows, **options) for _ in range(3))
    assert ran.run()
    for batch in np.split(rows, 4):
        stepped.step()
        fed.step(batch)
    assert ran.model == stepped.model == fed.model == rbm.train(rows, **options)
    assert (fed.updates, fed.learning_rate) == (4, 0) and fed.seconds > 0


def test_a_trainer_starts_from_a_model(rows, model):
    assert_array_equal(rbm.Trainer(rows, model).model.weights, model.weights)


def test_batches_are_binarized_even_if_the_first_rows_were_bits(rows):
    grey, plain = rbm.Trainer(rows, binarize="threshold"), rbm.Trainer(rows)
    grey.step(rows * 0.9)
    plain.step(rows)
    assert_array_equal(grey.model.weights, plain.model.weights)


def test_the_gradient_with_ones_own_negatives_is_the_textbooks(rows, model):
    negatives = np.eye(9)[:5]
    manual, stepped = (rbm.Trainer(rows, model, offsets="00", learning_rate=0.5) for _ in range(2))
    h, drawn = model.hidden_probabilities(rows), model.hidden_probabilities(negatives)
    gradient = manual.gradient(rows, negatives=negatives)
    assert_allclose(gradient.weights, rows.T @ h / 16 - negatives.T @ drawn / 5, atol=1e-5)
    assert_allclose(gradient.visible_bias, rows.mean(axis=0) - negatives.mean(axis=0), atol=1e-5)
    assert_allclose(gradient.hidden_bias, h.mean(axis=0) - drawn.mean(axis=0), atol=1e-5)

    manual.apply(*(0.5 * part for part in gradient))
    stepped.step(rows, negatives=negatives)
    assert_allclose(manual.model.weights, model.weights + 0.5 * gradient.weights, atol=1e-6)
    for name in "weights", "visible_bias", "hidden_bias":
        assert_allclose(getattr(manual.model, name), getattr(stepped.model, name), atol=1e-5)


@pytest.mark.parametrize("flip", [False, True])
def test_the_model_and_the_chains_can_be_set(rows, flip):
    # Each hidden unit copies its visible one, and the other way round.
    mirror = rbm.Model(200 * np.eye(9), np.full(9, -100), np.full(9, -100))
    trainer = rbm.Trainer(rows, hidden=9, flip=flip)
    trainer.model = mirror
    assert_array_equal(trainer.model.weights, mirror.weights)
    trainer.set_chains(rows)
    assert_array_equal(trainer.chains(), rows)
    assert_array_equal(trainer.chains("hidden"), rows ^ flip)
    trainer.set_chains(rows[::-1], "hidden")
    assert_array_equal(trainer.chains("hidden"), rows[::-1])


@pytest.mark.parametrize("binarize", ["threshold", "sample", "none"])
def test_a_saved_or_pickled_trainer_goes_on_bit_for_bit(tmp_path, binarize):
    grey = np.random.default_rng(0).integers(256, size=(7, 6), dtype=np.uint8)
    (tmp_path / "idx").write_bytes(struct.pack(">4I", 0x803, 7, 2, 3) + grey.tobytes())
    reading = {"binarize": binarize, "flip": True}
    for data, how in (grey / 255, reading), (rbm.Dataset.read(tmp_path / "idx", **reading), {}):
        trainer = rbm.Trainer(data, updates=10, batch_size=3, optimizer="adam", threads=1, **how)
        trainer.step()
        trainer.save(tmp_path / "saved")
        copies = rbm.Trainer.resume(tmp_path / "saved", data), pickle.loads(pickle.dumps(trainer))
        trainer.run()
        for copy in copies:
            assert copy.updates == 1 and copy.run()
            assert_array_equal(copy.model.weights, trainer.model.weights)
    with pytest.raises(rbm.InvalidDataError, match="other data"):
        rbm.Trainer.resume(tmp_path / "saved", grey[::-1] / 255)


def test_monitors(rows, tmp_path):
    trainer = rbm.Trainer(rows, hidden=3, updates=10, sampler="pt", pt_temperatures=3)
    trainer.monitor(rows[:3], log=tmp_path / "log.jsonl", monitor=["exact"], monitor_every=5)
    trainer.run()
    found = [it for it in trainer.measurements() if it.name == "exact_valid_log_likelihood"]
    assert [(it.updates, it.std_error) for it in found] == [(0, None), (5, None), (10, None)]
    assert found[-1].value == pytest.approx(trainer.model.evaluate(rows[:3]).log_likelihood)
    logged = json.loads((tmp_path / "log.jsonl").read_text().splitlines()[-1])
    assert logged["exact_valid_log_likelihood"] == found[-1].value
    assert_array_equal(trainer.mixing().betas, [1, 0.5, 0])


def test_divergence_keeps_the_last_finite_model(rows):
    trainer = rbm.Trainer(rows, learning_rate=1e38, l2=1e38, updates=100)
    with pytest.raises(rbm.DivergedError):
        trainer.run()
    assert np.isfinite(trainer.model.weights).all()


def test_the_watch_says_what_it_did():
    data = rbm.Dataset.bars_and_stripes(3)
    trainer = rbm.Trainer(data, learning_rate=50, schedule="constant", updates=500, watch=True)
    assert trainer.events() == []
    with pytest.warns(rbm.NoteWarning) as caught:
        trainer.run()
    assert [str(it.message) for it in caught] == [
        *(it.message for it in trainer.events()),
        trainer.model.fit.note,
    ]
    assert caught[0].filename == __file__
    event = trainer.events()[0]
    assert (event.updates, event.kind) == (500, "kept-best")
    assert "log-likelihood" in event.message
    assert pickle.loads(pickle.dumps(trainer)).events() == trainer.events()


def test_a_note_is_a_warning_once_however_the_model_is_trained(rows):
    options = {"learning_rate": 50, "schedule": "constant", "updates": 500, "watch": True}
    trainer = rbm.Trainer(rows, **options)
    with pytest.warns(rbm.NoteWarning):
        trainer.run()
    assert trainer.run()  # A second warning would be an error here.
    with pytest.warns(rbm.NoteWarning) as caught:
        assert rbm.train(rows, **options) == trainer.model
    assert [str(it.message) for it in caught] == trainer.inspect()["notes"]


def test_validation_rows_reach_the_monitor_and_the_watch(rows, tmp_path):
    options = {"hidden": 3, "updates": 40, "seed": 2}
    rest, held = rbm.Dataset(rows).split(0.25, seed=2)
    model = rbm.train(rows, valid=0.25, log=tmp_path / "log.csv", monitor=["exact"], **options)
    log = np.genfromtxt(tmp_path / "log.csv", delimiter=",", names=True)
    assert np.isclose(log["exact_valid_log_likelihood"][-1], model.evaluate(held).log_likelihood)
    assert model == rbm.train(rest, valid=held.to_numpy(), **options)
    # Training only ever lowers the likelihood of these rows, so the first model is the best.
    with pytest.warns(rbm.NoteWarning, match="validation"):
        rbm.train([[1, 1, 0, 0], [0, 0, 1, 1]], valid=[[1, 0, 1, 0]], updates=3000, watch=True)
    with pytest.raises(rbm.ShapeMismatchError):
        rbm.train(rows, valid=rows[:, 1:], **options)
