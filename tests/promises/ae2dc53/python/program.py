"""A program written against the release, and the check of every name in names.txt."""

import dataclasses
import inspect
import math
import pickle
from functools import reduce
from pathlib import Path

import numpy as np
import rbm
import rbm.sklearn

# By enumeration, for the model of every program here.
LOG_Z = 3.514546585

model = rbm.Model([[1, -2], [0.5, 0], [-1, 1.5]], [0.5, -1, 0], [0.25, -0.5])
data = rbm.Dataset.read("survey.csv", weight_column="n")
rows = np.eye(3, dtype=np.uint8)
assert rbm.Model.load("model.safetensors") == model

scores = model.score(data)
p = np.exp(scores.log_probabilities)
assert np.allclose([scores.evaluation.log_z, p[0]], [LOG_Z, p[1] + p[2]])
assert np.allclose(model.complete([[1, np.nan, 0]]), [[1, p[2] / p[0], 0]])
assert np.allclose(model.hidden_probabilities(rows)[0, 0], 1 / (1 + math.exp(-1.25)))
assert dataclasses.asdict(scores.evaluation)["guard"] is None
guarded = model.evaluate(rows, method="guarded", ais_temperatures=50)

# A model undoes its flip in what it gives back, and arrays of spins come back as bits.
flipped = model.with_reading(dataclasses.replace(model.reading, flip=True))
assert np.allclose(flipped.free_energy(rows), model.free_energy(1 - rows))
assert (flipped.sample(9, seed=1).rows == 1 - model.sample(9, seed=1).rows).all()
assert (rbm.Dataset(2 * rows.astype(int) - 1).to_numpy() == rows).all()
assert np.allclose(model.complete([[1, 1, 0]], fill_columns="2"), [[1, p[2] / p[0], 0]])

tempered = model.sample(20, sample_method="pt", pt_temperatures=3, burn_in=5)
comparison = rbm.compare(data, tempered.rows)
assert np.allclose(comparison["means"], data.means()) and tempered.mixing.betas[1] == 0.5

trainer = rbm.Trainer.resume("checkpoint-tt.safetensors", data)
trainer.monitor(monitor=["exact"])
trainer.run()
assert (trainer.updates, trainer.measurements()[-1].updates) == (10, 10)
weights, visible_bias, hidden_bias = gradient = trainer.gradient(rows, negatives=rows)
assert weights.shape == (3, 2) and np.allclose(visible_bias, 0)
wild = rbm.Trainer(data, hidden=2, learning_rate=500, updates=9, watch=True)
wild.run()

study, results = rbm.Study("study.toml"), rbm.Results("study")
[cell] = results.cells
summary = cell.summary("exact_log_likelihood")
assert (summary.last.updates, summary.last.runs) == (4, 2)
estimator = rbm.sklearn.BernoulliRBM(2, n_iter=2, random_state=0).fit(rows)

stored = pickle.loads(Path("objects.pickle").read_bytes())
assert stored["model"] == model and stored["stack"].layers == (model,)
assert stored["data"].labels == data.labels and stored["data"].missing == 1
assert stored["options"]["hidden"] == "4" and stored["results"].title == "Rates"
assert stored["study"].run("again").cells[0].runs[0].seed == 0
assert math.isclose(stored["scores"].evaluation.log_z, LOG_Z, abs_tol=1e-6)
assert stored["guarded"].guard.modes[0].share > 0 and stored["samples"].rows.shape == (20, 3)
stored["trainer"].run()
assert stored["trainer"].updates == 10

EXAMPLES = [
    *(model, data, data.reading, data.labels[0], stored["stack"], rbm.list_options()["hidden"]),
    *(scores, guarded, guarded.guard, guarded.guard.modes[0], tempered, tempered.mixing),
    *(trainer, trainer.measurements()[0], wild.events()[0], gradient),
    *(results, cell, cell.runs[0], summary, summary.last, study.submit("study")),
    *(rbm.Report.of_comparison(comparison), estimator, estimator.log_likelihood(rows)),
]


def find(path):
    return reduce(getattr, path.split("."), rbm)


def takes_the_same_calls(function, parameters):
    """Parameters may be added, if they have defaults and move no other."""
    old = inspect.signature(eval(f"lambda {parameters}: 0", vars(np).copy())).parameters.values()
    new = [
        it.replace(annotation=it.empty) for it in inspect.signature(function).parameters.values()
    ]
    new = [it for it in new if it.name != "self"]
    placed = [it for it in old if it.kind <= it.VAR_POSITIONAL]
    named = [it for it in old if it.kind == it.KEYWORD_ONLY]
    is_open = [any(it.kind == it.VAR_KEYWORD for it in side) for side in (old, new)]
    needed = [it for it in new if it.default is it.empty and it.kind != it.VAR_KEYWORD]
    return (
        new[: len(placed)] == placed
        and all(it in new for it in named)
        and all(it in old for it in needed)
        and is_open[0] <= is_open[1]
    )


def holds(line):
    """A line is `function(parameters)`, `Class < Base` or `Class.attribute: type`."""
    if "(" in line:
        path, parameters = line[:-1].split("(", 1)
        return takes_the_same_calls(find(path), parameters)
    if " < " in line:
        path, base = line.split(" < ")
        return base in [it.__name__ for it in find(path).__mro__]
    path, kind = line.split(": ")
    owner, name = path.rsplit(".", 1)
    example = next(it for it in EXAMPLES if isinstance(it, find(owner)))
    return kind in [it.__name__ for it in type(getattr(example, name)).__mro__]


broken = [line for line in Path("names.txt").read_text().splitlines() if not holds(line)]
assert not broken, broken
