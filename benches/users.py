"""Does three jobs on researchers' files with the command alone, and fails if one misses its mark."""

import argparse
import csv
import math
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from ours import ROOT, Librbm
from table import Line, show
from work import Machine

FOLDS = 5


def qubits(librbm: Librbm, files: Path) -> Iterator[Line]:
    model, states, scores = (librbm.scratch / name for name in ("model", "states", "scores.csv"))
    librbm.run("train", files / "tfim1d_data.txt", "--hidden", 10, "-o", model)
    states.write_text("".join(" ".join(f"{state:010b}") + "\n" for state in range(1024)))
    librbm.run("score", model, states, "-o", scores)
    amplitudes = map(float, (files / "tfim1d_psi.txt").read_text().split()[::2])
    logs = (float(row[0]) for row in table(scores)[1:])
    fidelity = sum(a * math.exp(log / 2) for a, log in zip(amplitudes, logs, strict=True)) ** 2
    yield ["Qubits: fidelity", f"{fidelity:.4f}", "0.995"], fidelity >= 0.995


def haplotypes(librbm: Librbm, files: Path) -> Iterator[Line]:
    rows, model = files / "805_SNP_1000G_real.hapt.gz", librbm.scratch / "model"
    samples, start = librbm.scratch / "samples.csv", time.monotonic()
    librbm.run("train", rows, "--hidden", 100, "-o", model)
    seconds = time.monotonic() - start
    yield ["Haplotypes: training", f"{seconds:.0f} s", "600 s"], seconds <= 600
    librbm.run("sample", model, "-n", 5000, "-o", samples)
    found = librbm.run("compare", rows, samples, "--compare.rows", 5008)
    for title, key, limit in (
        ("Error of allele frequencies", "mean_rmse", 0.018),
        ("Error of pair covariances", "covariance_rmse", 0.005),
    ):
        yield [title, f"{found[key]:.4f}", str(limit)], found[key] < limit
    own, share = shares_apart(found["first_component"], found["other_first_component"])
    cells = ["The cluster that stands apart", f"{share:.1%} (data: {own:.1%})", "26% ± 4"]
    yield cells, abs(share - 0.26) <= 0.04
    own, distance = found["median_distance"], found["other_median_distance"]
    yield (
        ["Distance to the nearest row", f"{distance:.0f} (data: {own:.0f})", "215"],
        distance >= 215,
    )


def shares_apart(data: list[float], samples: list[float]) -> tuple[float, float]:
    """The shares of each that lie in the smaller of the data's two clusters, by 2-means."""
    cut = (min(data) + max(data)) / 2
    for _ in range(20):
        cut = (fmean(x for x in data if x < cut) + fmean(x for x in data if x >= cut)) / 2
    own, other = (fmean(x < cut for x in places) for places in (data, samples))
    return (own, other) if own < 0.5 else (1 - own, 1 - other)


def votes(librbm: Librbm, files: Path) -> Iterator[Line]:
    """Each known answer of a held-out row is hidden in turn. The party is not used."""
    header, *rows = table(files / "house-votes-84.csv")
    random.Random(0).shuffle(rows)
    model, rest, held, filled = (librbm.scratch / name for name in ("model", "a", "b", "c"))
    hits: list[bool] = []
    for fold in range(FOLDS):
        write(rest, [header, *(row for at, row in enumerate(rows) if at % FOLDS != fold)])
        write(held, [header, *rows[fold::FOLDS]])
        librbm.run("train", rest, "-o", model)
        for column, name in list(enumerate(header))[1:]:
            fill = "--fill", "likeliest", "--fill.columns", name
            librbm.run("complete", model, held, *fill, "-o", filled)
            pairs = zip(rows[fold::FOLDS], table(filled)[1:], strict=True)
            hits += [row[column] == guess[column] for row, guess in pairs if row[column] != "?"]
    yield ["Votes: answers filled in rightly", f"{fmean(hits):.1%}", "79%"], fmean(hits) >= 0.79


def table(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text().splitlines()))


def write(path: Path, rows: list[list[str]]) -> None:
    path.write_text("".join(",".join(row) + "\n" for row in rows))


def main() -> None:
    jobs = {job.__name__: job for job in (qubits, votes, haplotypes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=list(jobs))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        librbm = Librbm(args.rbm, Machine("cpu", 2), Path(scratch))
        lines = (
            line for name in args.jobs for line in jobs[name](librbm, args.shared / "data/users")
        )
        raise SystemExit(0 if show(["Job", "librbm", "Mark"], lines) else 1)


if __name__ == "__main__":
    main()
