"""Compares the guarded estimate with known values of log Z, and writes every result as CSV."""

import argparse
import csv
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import zoo
from ours import ROOT, Librbm
from work import Machine
from zoo import Known

# The newly trained models for each product of four.
PER_PRODUCT = 5


@dataclass(frozen=True)
class Trial:
    """Errors are in nats, and are the estimate less the known value."""

    group: str
    model: str
    seed: int
    error: float
    std_error: float
    ais_error: float
    bound_error: float
    verdict: str

    def is_covered(self) -> bool:
        return abs(self.error) <= 2 * self.std_error + 0.01


def trial(librbm: Librbm, group: str, model: Known, seed: int) -> Trial:
    found = librbm.run("eval", model.path, "--method", "guarded", "--seed", seed)
    error, ais, bound = (
        round(found[key] - model.log_z, 6) for key in ("log_z", "ais_log_z", "log_z_lower_bound")
    )
    std_error = round(found["std_error"], 6)
    return Trial(group, model.name, seed, error, std_error, ais, bound, found["verdict"])


def trained(librbm: Librbm, number: int, name: str, words: list[object]) -> Known:
    path = librbm.scratch / f"trained{number}.safetensors"
    replace(librbm, machine=Machine("cpu", 1)).run("train", *words, "-o", path)
    return Known(name, path, librbm.run("eval", path, "--method", "exact")["log_z"])


def summary(trials: list[Trial]) -> list[object]:
    far = [it for it in trials if it.ais_error <= -3]
    return [
        len(trials),
        f"{max(abs(it.error) for it in trials):.2f}",
        f"{max(abs(it.ais_error) for it in trials):.2f}",
        f"{statistics.median(it.std_error for it in trials):.3f}",
        sum(it.is_covered() for it in trials),
        f"{sum(it.verdict == 'ais-missed-mass' for it in far)} of {len(far)}",
        sum(it.verdict == "unconverged" for it in trials),
        f"{max(it.bound_error for it in trials):.6f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--trained", type=int, default=100, help="the models to train")
    parser.add_argument("--categorical", type=int, default=30, help="and of categorical data")
    parser.add_argument("--seeds", type=int, default=5, help="the most for a stored model")
    parser.add_argument("--only", nargs="+", metavar="GROUP")
    args = parser.parse_args()
    models = args.shared / "models"

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        librbm = Librbm(args.rbm, Machine(args.device, 1), Path(scratch))
        recipes = [
            *zoo.recipes(args.shared, args.trained),
            *zoo.categorical_recipes(args.shared, args.categorical),
        ]
        fresh = list(pool.map(lambda it: trained(librbm, it[0], *it[1]), enumerate(recipes)))
        fresh, categorical = fresh[: args.trained], fresh[args.trained :]
        collapse, hard = zoo.references(models / "collapse"), zoo.references(models / "hard")
        exact = [model for model in collapse if "100" not in model.name]
        published = Known("CD25", models / "published/mnist-cd25-500.safetensors", 451.28)
        groups = {
            "collapse": (exact, 5),
            "collapse, 100 hidden": ([model for model in collapse if model not in exact], 5),
            "published": ([published], 5),
            "hard": ([model for model in hard if model.name != "needle"], 5),
            "needle": ([model for model in hard if model.name == "needle"], 1),
            "products of collapse": (zoo.products(exact, 8, Path(scratch, "four")), 1),
            "trained": (fresh, 1),
            "categorical": (categorical, 1),
            "products of trained": (
                zoo.products(fresh, len(fresh) // PER_PRODUCT, Path(scratch, "mixed")),
                1,
            ),
        }
        wanted = args.only or groups
        groups = {name: it for name, it in groups.items() if name in wanted and it[0]}
        cases = [
            (group, model, seed)
            for group, (members, seeds) in groups.items()
            for model in members
            for seed in range(min(seeds, args.seeds))
        ]
        trials = list(pool.map(lambda case: trial(librbm, *case), cases))

    with args.output.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, asdict(trials[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(map(asdict, trials))
    print("group, runs, worst error, worst of AIS, median std_error, covered, flagged, ", end="")
    print("unconverged, highest bound")
    for group in groups:
        print(group, *summary([it for it in trials if it.group == group]), sep=" | ")
    print(
        "Beyond two standard errors and 0.01:",
        *(it for it in trials if not it.is_covered()),
        sep="\n",
    )


if __name__ == "__main__":
    main()
