"""Callbacks, signals, threads and forks."""

import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
import rbm
from numpy.testing import assert_array_equal

ENDLESS = {
    "train": lambda rows, _, **how: rbm.train(rows, updates=10**15, **how),
    "run": lambda rows, _, **how: rbm.Trainer(rows, updates=10**15).run(**how),
    "sample": lambda _, model, **how: model.sample(1, sample_method="pt", burn_in=10**12, **how),
    "evaluate": lambda _, model, **how: model.evaluate(
        method="ais", ais_temperatures=10**7, ais_chains=1000, **how
    ),
}


class Mine(BaseException):
    pass


def raising(error):
    def callback(_):
        raise error

    return callback


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_an_exception_in_a_callback_reaches_the_caller(rows, model, call):
    with pytest.raises(Mine) as raised:
        call(rows, model, progress=raising(error := Mine()))
    assert raised.value is error and raised.traceback[-1].name == "callback"


def test_so_does_one_from_the_last_report_or_from_a_file(rows):
    with pytest.raises(ZeroDivisionError):
        rbm.train(rows, updates=3, progress=lambda at: 1 / (at.total - at.done))
    with pytest.raises(Mine):
        rbm.Dataset(rows).write_csv(SimpleNamespace(write=raising(Mine())))


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_ends_a_long_call(rows, model, call):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        call(rows, model)
    signal.signal(signal.SIGINT, previous)


def test_a_stopped_trainer_goes_on_as_if_it_had_not_been(rows):
    trainer, seen = rbm.Trainer(rows, updates=50), []
    trainer.step()
    assert not trainer.run(raising(StopIteration())) and trainer.updates < 50
    assert trainer.run(seen.append)
    assert seen[-1] == rbm.Progress(done=50, total=50)
    assert trainer.model == rbm.train(rows, updates=50)


def test_a_callback_cannot_use_its_own_trainer(rows):
    trainer = rbm.Trainer(rows, updates=5)
    with pytest.raises(rbm.BusyError):
        trainer.run(lambda _: trainer.step())


def test_the_gil_is_released(rows):
    # With so long an interval, the other thread runs only if this one lets go.
    trainer, go, ran = rbm.Trainer(rows, hidden=500), threading.Lock(), []
    go.acquire()
    threading.Thread(target=lambda: ran.append(go.acquire())).start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.release()
        for _ in range(10_000):
            if ran:
                break
            trainer.step()
        assert ran
    finally:
        sys.setswitchinterval(interval)


def test_threads_share_a_model_and_take_turns_at_a_trainer(rows, model):
    shared, alone = rbm.Trainer(rows), rbm.Trainer(rows)
    many = np.tile(rows, (100, 1))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: (shared.step(), shared.model), range(300)))
        scores = list(pool.map(model.free_energy, [many] * 20))
    for _ in range(300):
        alone.step()
    assert shared.model == alone.model
    assert_array_equal(scores, [model.free_energy(many)] * 20)


def assert_ends_well_after_a_fork(function):
    child = multiprocessing.get_context("fork").Process(target=function, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


@contextmanager
def running(trainer):
    inside, leave = threading.Event(), threading.Event()
    thread = threading.Thread(target=trainer.run, args=[lambda _: (inside.set(), leave.wait())])
    thread.start()
    inside.wait()
    try:
        yield
    finally:
        leave.set()
        thread.join()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_goes_on_and_never_waits_for_its_parents_threads():
    wide = np.random.default_rng(0).integers(2, size=(200, 784))
    options = rbm.Options(hidden=500, updates=3, threads=2)
    expected, idle, busy = rbm.train(wide, **options), *(rbm.Trainer(wide, **options) for _ in "ab")
    idle.step()

    def child():
        idle.run()
        assert idle.model == expected
        with pytest.raises(rbm.BusyError):
            busy.step()

    with running(busy):
        assert_ends_well_after_a_fork(child)
