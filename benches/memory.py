"""Makes every call on a 4000×2000 model under memory caps, from tight to ample.

    python3 benches/memory.py [CALL…] [--step MB] [--threads N]

Each call runs in a forked child whose address space may grow by 0, STEP, 2 STEP, … MB, until it
gives its result. Every try must give that, or an error with the size that did not fit. The script
needs Linux and the Python package, and ends with status 1 if a try did neither.
"""

import argparse
import copy
import ctypes
import os
import pickle
import re
import resource
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import rbm

VISIBLE, HIDDEN, ROWS = 4000, 2000, 40
AMPLE_MB, THREAD_HEAP_MB = 2000, 64
M_MMAP_THRESHOLD = -3
RESULT, FAILED, REFUSED, UNSIZED = 0, 1, 3, 4


def calls(folder: Path, threads: int) -> dict[str, Callable[[], object]]:
    random = np.random.default_rng(0)
    weights = random.normal(0, 0.01, (VISIBLE, HIDDEN)).astype(np.float32)
    biases = np.zeros(VISIBLE), np.zeros(HIDDEN)
    rows = random.integers(2, size=(ROWS, VISIBLE)).astype(np.float32)
    gappy = np.where(np.arange(VISIBLE) < 3900, np.nan, rows[:2])
    model = rbm.Model(weights, *biases)
    stack = rbm.Stack([model, rbm.Model(weights[:HIDDEN, :500], biases[1], np.zeros(500))])
    run: dict[str, Any] = {"threads": threads}
    ais: dict[str, Any] = {"ais_temperatures": 3, "ais_chains": 4}
    gaps: dict[str, Any] = {"missing_temperatures": 3, "missing_chains": 4, **run}
    gibbs: dict[str, Any] = {"sample_method": "gibbs", "burn_in": 2, "thin": 1, **run}
    short: dict[str, Any] = {"updates": 2, "chains": 8, "gibbs_steps": 1, **run}
    trainer = rbm.Trainer(rows, model, sampler="fpcd", optimizer="adam", threads=1)
    trainer.step()
    model.save(folder / "model")
    stack.save(folder / "stack")
    trainer.save(folder / "checkpoint")
    stored, out = model.to_bytes(), folder / "out"

    def step(**options: Any) -> None:
        rbm.Trainer(rows, model, **{**short, "updates": 9, **options}).step()

    def monitor() -> None:
        trainer.monitor(rows, monitor="ais,weight-norm,reconstruction,gap", **ais)
        trainer.step()

    return {
        "new": lambda: rbm.Model(weights, *biases),
        "weights": lambda: model.weights,
        "copy": lambda: copy.deepcopy(model),
        "recentered": lambda: model.recentered(*biases),
        "to_bytes": model.to_bytes,
        "from_bytes": lambda: rbm.Model.from_bytes(stored),
        "pickle": lambda: pickle.loads(pickle.dumps(model)),
        "save": lambda: model.save(out),
        "load": lambda: rbm.Model.load(folder / "model"),
        "export-npz": lambda: model.export(out, format="npz"),
        "export-matlab": lambda: model.export(out, format="matlab"),
        "export-rbms": lambda: model.export(out, format="rbms"),
        "export-julia": lambda: model.export(out, format="julia"),
        "export-ising": lambda: model.export(out, format="ising"),
        "free_energy": lambda: model.free_energy(rows, **run),
        "probabilities": lambda: model.hidden_probabilities(rows, **run),
        "transform": lambda: model.transform(rows, **run),
        "transform-gaps": lambda: model.transform(gappy, **gaps),
        "complete": lambda: model.complete(gappy, **gaps),
        "score": lambda: model.score(gappy, method="ais", **ais, **gaps),
        "evaluate-ais": lambda: model.evaluate(rows, method="reverse-ais", **ais, **run),
        "evaluate": lambda: model.evaluate(rows, **ais, **run),
        "sample-gibbs": lambda: model.sample(4, **gibbs),
        "sample-pt": lambda: model.sample(4, **{**gibbs, "sample_method": "pt"}),
        "sample": lambda: model.sample(4, **ais, **run),
        "report": lambda: rbm.Report.of_model(model, rows, method="ais", **ais, **gibbs).html,
        "step": lambda: step(sampler="pcd"),
        "step-jumps": lambda: step(sampler="tt", jumps=True),
        "step-watch": lambda: step(sampler="cd", watch=True),
        "monitor": monitor,
        "gradient": lambda: trainer.apply(*trainer.gradient()),
        "chains": lambda: trainer.set_chains(trainer.chains()),
        "trainer-model": lambda: setattr(trainer, "model", trainer.model),
        "trainer-save": lambda: trainer.save(out),
        "trainer-pickle": lambda: pickle.loads(pickle.dumps(trainer)),
        "resume": lambda: rbm.Trainer.resume(folder / "checkpoint", rows, **run),
        "train": lambda: rbm.train(rows, hidden=HIDDEN, balance_steps=2000, **short),
        "stack-save": lambda: stack.save(out),
        "stack-load": lambda: rbm.Stack.load(folder / "stack").layers,
        "stack-transform": lambda: stack.transform(rows, **run),
        "stack-sample": lambda: stack.sample(4, **gibbs),
    }


def attempt(call: Callable[[], object], spare_mb: int) -> int:
    """How a child ends that makes the call with so much to spare."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = FAILED
    try:
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + spare_mb * 10**6, resource.RLIM_INFINITY))
        call()
        status = RESULT
    except MemoryError as error:
        # Python's own MemoryError, from within pickle for example, never has a message.
        is_sized = type(error) is MemoryError or re.search(r"[\d.] [kKMG]i?B", str(error))
        status = REFUSED if is_sized else UNSIZED
    except rbm.Error as error:
        print(repr(error), file=sys.stderr)
    finally:
        os._exit(status)


def sweep(name: str, call: Callable[[], object], step: int) -> bool:
    """Prints a line on one call, and returns whether it behaved at every cap."""
    ends: dict[int, int] = {}
    for spare in range(0, AMPLE_MB, step):
        ends[spare] = attempt(call, spare)
        if ends[spare] in (RESULT, FAILED):
            break
    enough = spare if ends[spare] == RESULT else None
    # With more room a helper thread takes a heap of its own, which can leave less than before.
    ends[spare + THREAD_HEAP_MB] = attempt(call, spare + THREAD_HEAP_MB)
    faults = [
        f"{spare} MB: {'no size' if status == UNSIZED else f'status {status}'}"
        for spare, status in ends.items()
        if status not in (RESULT, REFUSED)
    ]
    result = "no result" if enough is None else f"a result with {enough} MB"
    print(f"{name:16} {'; '.join([result, *faults])}", flush=True)
    return enough is not None and not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="*")
    parser.add_argument("--step", type=int, default=4)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    # Otherwise glibc keeps freed arrays, which are room that no cap counts.
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 17)
    with tempfile.TemporaryDirectory() as folder:
        known = calls(Path(folder), args.threads)
        behaved = [sweep(name, known[name], args.step) for name in args.calls or known]
    return 0 if all(behaved) else 1


if __name__ == "__main__":
    sys.exit(main())
