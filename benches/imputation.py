"""Hides a fifth of the known cells of real tables, and sets librbm's filled cells beside those of
scikit-learn's imputers. Every method sees the same table with its gaps, and nothing else.

The error of numbers is the root of the mean square in each column's standard deviations, and that of
categories the share that is wrong. The peers get standardised numbers and one-hot categories."""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from ours import ROOT, Librbm
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer, KNNImputer, SimpleImputer
from table import duration
from threadpoolctl import threadpool_limits
from work import Machine

# Each table's file, its columns of numbers, and those that only identify a row or are nearly unique codes.
TABLES = {
    "penguins": ("penguins.csv.gz", [2, 3, 4, 5], []),
    "horse-colic": ("horse-colic.csv.gz", [3, 4, 5, 15, 18, 19, 21], [2, 24, 25, 26]),
    "Adult": ("adult-train.csv.gz", [0, 2, 4, 10, 11, 12], []),
}
# The time of KNNImputer grows with the square of the rows.
MOST_ROWS = 10_000
Filler = Callable[[pd.DataFrame], pd.DataFrame]


def read(folder: Path, name: str) -> pd.DataFrame:
    file, numbers, left_out = TABLES[name]
    header = 0 if name == "penguins" else None
    table = pd.read_csv(
        folder / file, header=header, dtype=str, na_values="?", skipinitialspace=True
    )
    table.columns = [f"c{at}" for at in range(table.shape[1])]
    table = table.astype({f"c{at}": float for at in numbers})
    return table.drop(columns=[f"c{at}" for at in left_out]).head(MOST_ROWS)


def with_peer(imputer: SimpleImputer | KNNImputer | IterativeImputer) -> Filler:
    def fill(table: pd.DataFrame) -> pd.DataFrame:
        numbers, words = table.select_dtypes("number"), table.select_dtypes(exclude="number")
        parts = {
            name: pd.get_dummies(words[name], dtype=float).mask(words[name].isna())
            for name in words
        }
        parts["numbers"] = (numbers - numbers.mean()) / numbers.std()
        wide = pd.concat(parts, axis=1)
        wide.loc[:, :] = imputer.fit_transform(wide.to_numpy())
        filled = wide["numbers"] * numbers.std() + numbers.mean()
        return filled.assign(**{name: wide[name].idxmax(axis=1) for name in words})

    return fill


def with_codes(imputer: IterativeImputer) -> Filler:
    """It predicts a level of a one-hot column from the other levels, and so learns nothing of it."""

    def fill(table: pd.DataFrame) -> pd.DataFrame:
        words = table.select_dtypes(exclude="number").astype("category")
        coded = table.assign(**{name: words[name].cat.codes.replace(-1, np.nan) for name in words})
        filled = pd.DataFrame(imputer.fit_transform(coded), columns=table.columns)
        for name in words:
            levels = words[name].cat.categories
            filled[name] = levels[filled[name].round().clip(0, len(levels) - 1).astype(int)]
        return filled

    return fill


def with_librbm(librbm: Librbm, flags: list[str]) -> Filler:
    def fill(table: pd.DataFrame) -> pd.DataFrame:
        data, model, filled = (
            librbm.scratch / name for name in ("gaps.csv", "model", "filled.csv")
        )
        table.to_csv(data, index=False, na_rep="NA")
        librbm.run("train", data, "--types", "auto", *flags, "-o", model)
        librbm.run("complete", model, data, "-o", filled)
        return pd.read_csv(filled, dtype=table.dtypes.to_dict())

    return fill


def compare(name: str, table: pd.DataFrame, fillers: dict[str, Filler], seed: int) -> None:
    is_hidden = table.notna() & (np.random.default_rng(seed).random(table.shape) < 0.2)
    numbers, words = table.select_dtypes("number"), table.select_dtypes(exclude="number")
    for method, fill in fillers.items():
        start = time.monotonic()
        filled = fill(table.mask(is_hidden))
        seconds = duration(time.monotonic() - start)
        errors = ((filled[numbers.columns] - numbers) / numbers.std()).to_numpy()
        error = np.sqrt(np.mean(errors[is_hidden[numbers.columns]] ** 2))
        wrong = np.mean((filled[words.columns] != words).to_numpy()[is_hidden[words.columns]])
        print(f"| {name} | {method} | {error:.3f} | {wrong:.1%} | {seconds} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--flags", default="", help="further ones for training")
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    threadpool_limits(args.threads)
    warnings.filterwarnings("ignore", message=".*Early stopping criterion")
    peers = (
        [] if args.no_peers else [SimpleImputer(), KNNImputer(), IterativeImputer(random_state=0)]
    )
    print("| Table | Method | Numbers | Categories | Time |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        librbm = Librbm(args.rbm, Machine("cpu", args.threads), Path(scratch))
        fillers = {"librbm": with_librbm(librbm, args.flags.split())}
        fillers |= {f"`{type(peer).__name__}`": with_peer(peer) for peer in peers}
        if peers:
            fillers["The same on codes"] = with_codes(IterativeImputer(random_state=0))
        for name in args.only:
            compare(name, read(args.shared / "data/tables", name), fillers, args.seed)


if __name__ == "__main__":
    main()
