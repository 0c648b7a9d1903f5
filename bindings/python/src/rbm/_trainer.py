"""Training, in one call or a step at a time."""

import os
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Floats, matrix, vectors
from ._calls import FilePath, fetch, make, to_path, watcher
from ._dataset import Dataset, Rows, as_dataset
from ._errors import InvalidOptionError, check, warn
from ._library import Pointer, ffi, lib
from ._model import Model
from ._naming import ROLE_OPTIONS, TYPE_OPTIONS
from ._options import Keywords, Options, Value, name_of, options_for, split
from ._progress import Watcher
from ._reading import Layer, layer_code
from ._records import Inspected, Record, build
from ._results import Mixing


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """One number that a monitor found."""

    updates: int
    name: str
    """What was measured, as in the log: "exact_log_likelihood" or "weight_norm", for example."""
    value: float
    std_error: float | None


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that the watch has to say."""

    updates: int
    kind: str
    """One of "rolled-back", "kept-best" and "uneven-modes". Later versions may add others."""
    message: str


class _Parts(NamedTuple):
    weights: Floats
    visible_bias: Floats
    hidden_bias: Floats


class Gradient(_Parts):
    """The gradient of the mean log-likelihood in the centered parametrisation: the way up.

    It unpacks into the three arrays that `Trainer.apply` takes.
    """

    precisions: Floats | None = None
    """For `Model.precisions`, if a column is real."""


def train(
    data: Rows,
    *,
    valid: Rows | float | None = None,
    log: FilePath | None = None,
    progress: Watcher = None,
    **options: Value,
) -> Model:
    """Trains a new model for a whole run. To stop early and keep the model, use a `Trainer`.

    `valid` are validation rows, or the share of `data` to hold out as such. The watch judges the
    model by them, and keeps the best. `log` is a file for the measurements of `Trainer.monitor`,
    whose options then apply too.
    """
    reading, rest = split("data", options)
    if valid is None and log is None:
        arguments = as_dataset(data, reading)._pointer, options_for("train", rest)
        return Model._of(Record.computed(progress, lib.rbm_model_train_record, *arguments)["model"])
    monitors, rest = split("monitor", rest) if log is not None else ({}, rest)
    rows = as_dataset(data, reading)
    if isinstance(valid, float | int | np.number):
        rows, valid = rows.split(float(valid), int(Options(**rest).get("seed", 0)))
    trainer = Trainer(rows, None, **rest)
    trainer._keep(rows, options)
    # Without a log, nobody would see a measurement.
    trainer.monitor(valid, log=log, **(monitors if log is not None else {"monitor_every": 10**15}))
    trainer._run(progress)
    trainer._warn()
    return trainer.model


class Trainer(Inspected):
    """A model in training, with its data and its chains. Step it yourself, or let it run.

    Threads take turns at it. Its own progress callback cannot use it.
    """

    _inspector = lib.rbm_trainer_inspect

    def __init__(self, data: Rows, start: Model | None = None, **options: Value) -> None:
        """Trains a new model, or a copy of `start`."""
        reading, rest = split("data", options)
        settings = options_for("train", rest)
        if start is None:
            data = as_dataset(data, reading)
            call = [lib.rbm_trainer_new]
        else:
            data = start._states("visible", data, reading)
            call = [lib.rbm_trainer_new_from_model, start._pointer]
        self._pointer = make(lib.rbm_trainer_free, *call, data._pointer, settings)
        self._keep(data, options)

    @classmethod
    def resume(cls, path: FilePath, data: Rows, **options: Value) -> Self:
        """The trainer that was saved at `path`. On the same device it goes on bit for bit.

        A run with `time` has the seconds that were left instead.

        `data` must be its own rows. Besides how to read them, options give `threads` and `device`.
        """
        reading, rest = split("data", options)
        if "seed" in rest:
            raise InvalidOptionError("'seed' cannot be given: it is the checkpoint's")
        data = Model.load(path)._states("visible", data, reading)
        arguments = to_path(path), data._pointer, options_for("compute", rest)
        self = cls._of(make(lib.rbm_trainer_free, lib.rbm_trainer_resume, *arguments))
        self._keep(data, options)
        return self

    def save(self, path: FilePath) -> None:
        """Writes a checkpoint, which is also a model file. It holds no data and no monitor."""
        with self._turn():
            check(lib.rbm_trainer_save(self._pointer, to_path(path)))

    def _keep(self, data: Dataset, options: Keywords) -> None:
        self._data, self._options = data, dict(options)
        self._warned: set[str] = set()
        self._locks: dict[int, threading.RLock] = {}

    def _turn(self) -> threading.RLock:
        # A forked child would wait forever for a lock that a thread of its parent held.
        process = os.getpid()
        return self._locks.get(process) or self._locks.setdefault(process, threading.RLock())

    def _rows(self, rows: Rows | None, is_whole: bool = False) -> Pointer:
        """Further rows, read as the trainer's own were, or NULL. Only a whole set is reweighted."""
        if rows is None:
            return ffi.NULL
        if isinstance(rows, Dataset):
            return rows._pointer
        # Data that happened to be all bits does not remember a `binarize`.
        reading, _ = split("data", self._options)
        decided = "alphabet", "bins", "types", *TYPE_OPTIONS, *ROLE_OPTIONS
        reading = {key: value for key, value in reading.items() if name_of(key) not in decided}
        if not is_whole:
            reading.pop("reweight", None)
        return Dataset(rows, like=self._data, **reading)._pointer

    def _state(self) -> Any:
        with self._turn():
            return fetch(lib.rbm_trainer_get_state, self._pointer)

    def _record(self) -> Record:
        with self._turn():
            return super()._record()

    @property
    def data(self) -> Dataset:
        """The training rows."""
        return self._data

    @property
    def updates(self) -> int:
        """The number of updates so far."""
        return int(self._state().updates)

    @property
    def seconds(self) -> float:
        """The time spent on those updates alone."""
        return float(self._state().seconds)

    @property
    def learning_rate(self) -> float:
        """The learning rate of the next update."""
        return float(self._state().learning_rate)

    @property
    def model(self) -> Model:
        """The model as it is now. After a `DivergedError`, the last one that was finite."""
        with self._turn():
            return Model._make(lib.rbm_trainer_get_model, self._pointer)

    @model.setter
    def model(self, model: Model) -> None:
        with self._turn():
            check(lib.rbm_trainer_set_model(self._pointer, model._pointer))

    def step(self, batch: Rows | None = None, *, negatives: Rows | None = None) -> None:
        """Makes one update, on `batch` or else on the next batch of the trainer's data.

        `negatives` are the caller's samples of the model, in place of the trainer's chains.
        The rate is constant unless a length was given, such as `updates` or `time`.
        """
        rows, drawn = self._rows(batch), self._rows(negatives)
        with self._turn():
            if negatives is None:
                check(lib.rbm_trainer_step(self._pointer, rows))
            else:
                check(lib.rbm_trainer_step_with_negatives(self._pointer, rows, drawn))

    def gradient(self, batch: Rows | None = None, *, negatives: Rows | None = None) -> Gradient:
        """All of an update but its step, which `apply` takes. It includes no weight decay."""
        rows, state = (self._rows(batch), self._rows(negatives)), self._state()
        compute = lib.rbm_trainer_compute_gradient_record
        with self._turn():
            parts = Record._of(make(lib.rbm_record_free, compute, self._pointer, *rows))[""]
        weights = parts["weights"].reshape(state.visible, state.hidden)
        found = Gradient(weights, parts["visible_bias"], parts["hidden_bias"])
        found.precisions = parts["precisions"]
        return found

    def apply(self, weights: ArrayLike, visible_bias: ArrayLike, hidden_bias: ArrayLike) -> None:
        """Adds these changes to the weights and to the centered biases, as they are.

        To change the precisions, set `model`.
        """
        biases = vectors(visible_bias=visible_bias, hidden_bias=hidden_bias)
        with self._turn():
            check(lib.rbm_trainer_apply(self._pointer, matrix(weights, "weights"), *biases))

    def chains(self, layer: Layer = "visible") -> NDArray[Any]:
        """The states of the persistent chains; of parallel tempering, each ladder's coldest."""
        with self._turn():
            states = Dataset._make(lib.rbm_trainer_get_chains, self._pointer, layer_code(layer))
        return states._states()

    def set_chains(self, states: Rows, layer: Layer = "visible") -> None:
        """Puts those chains at these states. From visible states, the hidden ones are drawn."""
        rows = self._rows(states) if layer == "visible" else as_dataset(states, {})._pointer
        with self._turn():
            check(lib.rbm_trainer_set_chains(self._pointer, layer_code(layer), rows))

    def run(self, progress: Watcher = None) -> bool:
        """Makes the updates that the run still lacks.

        It returns True, or False if `progress` raised StopIteration. After that or any other
        exception from the callback, running again goes on as if there had been none. Each note,
        such as an event of the watch, is a `NoteWarning` once.
        """
        is_finished = True
        try:
            self._run(progress)
        except StopIteration:
            is_finished = False
        self._warn()
        return is_finished

    def _run(self, progress: Watcher) -> None:
        relay = watcher(progress)
        with self._turn():
            relay.call(lib.rbm_trainer_run, self._pointer, relay.callback, ffi.NULL, ffi.NULL)

    def _warn(self) -> None:
        with self._turn():
            notes = [note for note in self._record()["notes"] if note not in self._warned]
            self._warned.update(notes)
        warn(notes)

    def monitor(
        self, valid: Rows | None = None, *, log: FilePath | None = None, **options: Value
    ) -> None:
        """From now on, measures the model at intervals, in place of any earlier monitor.

        `valid` are further rows for the likelihoods. `log` is a CSV or JSON Lines file to replace.
        """
        arguments = self._rows(valid, is_whole=True), options_for("monitor", options)
        path = ffi.NULL if log is None else to_path(log)
        with self._turn():
            check(lib.rbm_trainer_monitor(self._pointer, *arguments, path))

    def measurements(self) -> list[Measurement]:
        """What the monitor has found, oldest first."""
        return [build(Measurement, it) for it in self._record()["measurements"]]

    def events(self) -> list[Event]:
        """What the watch has had to say, oldest first."""
        return [build(Event, it) for it in self._record()["events"]]

    def mixing(self) -> Mixing:
        """How the chains have mixed since the start."""
        return build(Mixing, self._record())

    def __reduce__(self) -> tuple[Any, ...]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "checkpoint"))
            return _unpickle, (type(self), path.read_bytes(), self._data, self._options)


def _unpickle(kind: type[Trainer], checkpoint: bytes, data: Dataset, options: Keywords) -> Trainer:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "checkpoint")).write_bytes(checkpoint)
        place = {keyword: options.get(keyword) for keyword in ("threads", "device")}
        trainer = kind.resume(path, data, **place)
    trainer._keep(data, options)
    return trainer
