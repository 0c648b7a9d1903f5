"""Trains with the defaults on generated tables that are hard for Gaussian units: scales from 1e-6 to
1e9, heavy tails, outliers, constant columns and repeated values. No fit may blow up or fall below
independent columns."""

import argparse
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ours import ROOT, Librbm
from work import Machine

Reals = NDArray[np.float64]
SHAPES = ("normal", "heavy", "skewed", "outliers", "constant", "rounded", "mostly zero", "copy")


def shaped(shape: str, values: Reals, earlier: list[Reals], random: np.random.Generator) -> Reals:
    rows = len(values)
    match shape:
        case "heavy":
            return np.array(values / np.sqrt(random.chisquare(random.choice([1, 2, 4]), rows)))
        case "skewed":
            return np.exp(values * int(random.choice([1, 2])))
        case "outliers":
            is_far = np.isin(np.arange(rows), random.choice(rows, 3))
            return np.where(is_far, 10 ** random.uniform(1, 6) * values, values)
        case "constant":
            return np.full(rows, random.choice([0.0, 1.0]))
        case "rounded":
            return values.round()
        case "mostly zero":
            return np.array(np.maximum(values - random.choice([0.5, 2]), 0))
        case "copy" if earlier:
            return earlier[-1]
    return values


def table(seed: int) -> Reals:
    """Clusters and a few factors, each column then reshaped and scaled, and perhaps with gaps."""
    random = np.random.default_rng(seed)
    rows, width = random.choice([30, 200, 1000, 10_000]), random.choice([1, 2, 5, 12, 30])
    centers = random.normal(size=(random.integers(1, 5), width)) * random.choice([0, 1, 4])
    factors = random.normal(size=(rows, 2)) @ random.normal(size=(2, width))
    cells = random.choice(centers, rows) + factors * random.choice([0, 1])
    cells += random.normal(size=(rows, width))
    columns: list[Reals] = []
    for values in (cells / cells.std(axis=0)).T:
        columns.append(shaped(random.choice(SHAPES), values, columns, random))
    shifts, scales = random.choice([0, 0, 100], width), 10 ** random.uniform(-6, 9, width)
    is_gap = random.random((rows, width)) < random.choice([0, 0, 0, 0.1])
    return np.where(is_gap, np.nan, (np.stack(columns, axis=1) + shifts) * scales)


def fit(librbm: Librbm, seed: int, flags: list[str]) -> dict[str, Any]:
    data, cells = librbm.scratch / f"{seed}.npy", table(seed)
    np.save(data, cells)
    found: dict[str, Any] = librbm.run("train", data, *flags, "-o", data.with_suffix(".model"))[
        "fit"
    ]
    found["gain"] = found["log_likelihood"] - found["independent_log_likelihood"]
    print(seed, cells.shape, f"{found['gain']:.3f}", found["note"] or "good", flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(50))
    parser.add_argument("--flags", default="--real all", help="or --types auto")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        librbm = Librbm(args.rbm, Machine("cpu", 1), Path(scratch))
        fits = list(pool.map(lambda seed: fit(librbm, seed, args.flags.split()), args.seeds))
    worst = min(it["gain"] for it in fits)
    print(
        dict(Counter(it["verdict"] for it in fits)),
        f"least gain on independent columns: {worst:.4f}",
    )
    raise SystemExit(not worst > -0.01)


if __name__ == "__main__":
    main()
