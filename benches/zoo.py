"""Models whose log Z is known: the references, freshly trained ones, and products of those."""

import itertools
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

DENSITY = ("adult", "connect4", "dna", "mushrooms", "nips", "ocr_letters")


@dataclass(frozen=True)
class Known:
    name: str
    path: Path
    log_z: float


def references(folder: Path) -> list[Known]:
    """Those with no exact value have their best earlier estimate."""
    entries = json.loads((folder / "reference.json").read_text())
    return [
        Known(name, folder / f"{name}.safetensors", entry.get("log_z") or entry["log_z_estimate"])
        for name, entry in entries.items()
    ]


def recipes(shared: Path, count: int) -> Iterator[tuple[str, list[object]]]:
    """The name and the arguments of each training run, drawn at random."""
    choose = random.Random(0).choice
    sources: list[tuple[str, object, tuple[int, ...]]] = [
        *((name, shared / f"data/density/{name}.train.csv.gz", (22, 26, 30)) for name in DENSITY),
        *[("mnist", shared / "data/mnist/train-images-idx3-ubyte.gz", (20, 25, 28))] * 2,
        ("bars", "bars-and-stripes:5", (40, 100, 200)),
        ("shifter", "shifter", (40, 100, 200)),
    ]
    for seed in range(count):
        name, source, sizes = sources[seed % len(sources)]
        flags = {
            "hidden": choose(sizes),
            "sampler": choose(("cd", "pcd", "pcd", "fpcd", "pt")),
            "offsets": choose(("dd", "dd", "00", "00", "aa")),
            "learning-rate": choose((0.01, 0.03, 0.1, 0.3)),
            "schedule": choose(("constant", "constant", "linear")),
            "updates": choose((3000, 10_000, 30_000)),
            "flip": choose(("off", "off", "on")),
        }
        words = [f"--{flag}={value}" for flag, value in flags.items()]
        title = " ".join(str(value) for value in (name, *flags.values()))
        yield title, [source, *words, "--gibbs-steps=1", f"--seed={seed}"]


def categorical_recipes(shared: Path, count: int) -> Iterator[tuple[str, list[object]]]:
    """The same for categorical data. Every other run is uncentered at a high rate, to collapse."""
    choose, data = random.Random(0).choice, shared / "data"
    census = ("--columns=2,4,6-10,14,15", "--categorical=all")
    sources: dict[str, tuple[object, ...]] = {
        "ww": (data / "sequences/ww.fasta.gz",),
        "kunitz": (data / "sequences/kunitz.fasta.gz",),
        "rf00379": (data / "sequences/rf00379_train.fasta.gz",),
        "census": (data / "tables/adult-train.csv.gz", *census),
        "blat": (data / "sequences/blat.a2m.gz", "--columns=1-100"),
    }
    for seed, name in zip(range(count), itertools.cycle(sources)):
        flags: dict[str, object] = {"hidden": choose((20, 22, 24))}
        if seed % 2:
            flags |= {"sampler": choose(("cd", "pcd")), "offsets": "00", "schedule": "constant"}
            flags |= {"learning-rate": choose((0.1, 0.3, 1.0)), "gibbs-steps": 1, "watch": "off"}
        flags["updates"] = choose((3000, 10_000))
        words = [f"--{flag}={value}" for flag, value in flags.items()]
        yield (
            " ".join(map(str, (name, *flags.values()))),
            [*sources[name], *words, f"--seed={seed}"],
        )


def product(parts: list[Known], path: Path, seed: int) -> Known:
    """The models side by side, with the units of each layer shuffled."""
    tensors = [load_file(part.path) for part in parts]
    b, c = (
        np.concatenate([it[name] for it in tensors]) for name in ("visible_bias", "hidden_bias")
    )
    w, row, column = np.zeros((len(b), len(c)), np.float32), 0, 0
    for block in (it["weights"] for it in tensors):
        w[row : row + block.shape[0], column : column + block.shape[1]] = block
        row, column = row + block.shape[0], column + block.shape[1]
    rows, columns = (np.random.default_rng(seed).permutation(len(it)) for it in (b, c))
    weights = np.ascontiguousarray(w[rows][:, columns])
    save_file({"weights": weights, "visible_bias": b[rows], "hidden_bias": c[columns]}, path)
    name = f"{len(b)}×{len(c)}: " + " + ".join(part.name for part in parts)
    return Known(name, path, sum(part.log_z for part in parts))


def products(parts: list[Known], count: int, stem: Path) -> list[Known]:
    """Products of four different parts each."""
    sample = random.Random(0).sample
    return [product(sample(parts, 4), Path(f"{stem}{n}.safetensors"), n) for n in range(count)]
