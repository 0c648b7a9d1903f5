"""Trains with only `--hidden` on data whose distribution is known, and writes every result as CSV.

The *way* is how far a model has come from independent bits to the truth, on new rows. Rows *suffice*
if fitting the truth's own parameters to them would cost at most a fortieth of that way.
"""

import argparse
import csv
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from ours import ROOT, Librbm
from truths import Problem, Reals, Truth, problem
from work import Machine

SAMPLES = 5000


@dataclass(frozen=True)
class Trial:
    number: int
    data: str
    rows: int
    columns: int
    hidden: int
    rows_suffice: bool
    # What the truth, and the model, gain on independent bits, in nats.
    true_gain: float
    gain: float
    training_gain: float
    # The error of the samples' means, beyond that of the rows' and of sampling.
    mean_error: float
    verdict: str
    events: int

    def is_good(self) -> bool:
        return self.gain >= 0.9 * self.true_gain and self.mean_error <= 0.015

    def is_bad_miss(self) -> bool:
        return self.gain < 0.5 * self.true_gain or self.mean_error > 0.05


def write(path: Path, case: Problem) -> list[object]:
    """Returns the flags with which to read the file."""
    if case.weights is None:
        np.save(path, case.rows.astype(np.float16))
        return []
    np.save(path, np.column_stack([case.rows, case.weights]).astype(np.float32))
    return ["--weight-column", case.rows.shape[1] + 1]


def rms(values: Reals) -> float:
    return float(np.sqrt(np.mean(values**2)))


def trial(command: Path, number: int, flags: list[str]) -> Trial:
    case = problem(number)
    count, columns = case.rows.shape
    with tempfile.TemporaryDirectory() as scratch:
        librbm = Librbm(command, Machine("cpu", 1), Path(scratch))
        rows, test, drawn, model = (Path(scratch, it) for it in ("a.npy", "b.npy", "c.npy", "m"))
        reading = write(rows, case)
        words = "train", rows, *reading, "--hidden", case.hidden, *flags, "-o", model
        trained = librbm.run(*words)
        fit = trained["fit"]
        spare = [] if case.weights is None else [np.ones(len(case.test))]
        np.save(test, np.column_stack([case.test, *spare]).astype(np.uint8))
        score = librbm.run("eval", model, test)["log_likelihood"]
        librbm.run("sample", model, "-n", SAMPLES, "--burn-in", 20, "-o", drawn)
        sampled = np.load(drawn).mean(axis=0)

    weights = np.ones(count) if case.weights is None else case.weights
    ones, known = weights @ (case.rows == 1), weights @ ~np.isnan(case.rows)
    smoothed = (ones + 0.5) / (known + 1)
    independent = Truth(np.ones(1), smoothed[None], 0).log_likelihood(case.test)
    true_gain = case.truth.log_likelihood(case.test) - independent
    means = case.truth.shares @ case.truth.means
    noise = np.hypot(rms(smoothed - means), rms(np.sqrt(means * (1 - means) / SAMPLES)))
    cost = (case.truth.factors + 1) * columns / (2 * known.mean())
    return Trial(
        *(number, case.name, count, columns, case.hidden, bool(40 * cost <= true_gain)),
        round(true_gain, 3),
        round(score - independent, 3),
        round(fit["log_likelihood"] - fit["independent_log_likelihood"], 3),
        round(max(0.0, rms(sampled - means) - float(noise)), 4),
        fit["verdict"],
        len(trained["events"]),
    )


def summarise(trials: list[Trial]) -> None:
    enough = [it for it in trials if it.rows_suffice]
    good = [it for it in enough if it.is_good()]
    misses = [it for it in enough if it.is_bad_miss()]
    below = [it for it in trials if it.gain < 0]
    for title, some, among in (
        ("Nine tenths of the way, with right means", good, enough),
        ("Good fits called doubtful or poor", [it for it in good if it.verdict != "good"], good),
        ("Bad misses called good", [it for it in misses if it.verdict == "good"], misses),
        ("Below independent bits on the rows", [i for i in trials if i.training_gain < 0], trials),
        ("Below them on new rows", below, trials),
        ("Those called good", [it for it in below if it.verdict == "good"], below),
        ("The same, where rows suffice", [it for it in enough if it.gain < 0], enough),
    ):
        print(f"{title}: {len(some)} of {len(among)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--sets", type=int, nargs="+", default=range(100))
    parser.add_argument("--jobs", type=int, default=2)
    args, flags = parser.parse_known_args()
    trials = []
    with ThreadPoolExecutor(args.jobs) as pool, args.output.open("w", newline="") as file:
        writer = csv.DictWriter(file, Trial.__annotations__, lineterminator="\n")
        writer.writeheader()
        for found in pool.map(lambda number: trial(args.rbm, number, flags), args.sets):
            trials.append(found)
            writer.writerow(asdict(found))
            file.flush()
    summarise(trials)


if __name__ == "__main__":
    main()
