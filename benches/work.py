"""The pieces of work that are timed, and the settings that every library gets."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

LEARNING_RATE = 0.01
AIS_CHAINS = 512


@dataclass(frozen=True)
class Machine:
    """Where the work runs."""

    device: str
    threads: int


@dataclass(frozen=True)
class Work:
    """One PCD-1 update, one AIS temperature, or one exact log Z."""

    title: str
    kind: Literal["update", "temperature", "exact"]
    model: Path
    data: Path
    batch_size: int = 0
    updates: int = 1000
    is_grey: bool = False

    def rows(self, count: int) -> NDArray[np.float32]:
        """The first rows of a NumPy file or of MNIST's images, repeated if there are too few."""
        if self.data.suffix == ".npy":
            rows = np.load(self.data)
        else:
            pixels = np.frombuffer(gzip.decompress(self.data.read_bytes()), np.uint8, offset=16)
            images = pixels.reshape(-1, 784)[:count]
            rows = images / 255 if self.is_grey else images >= 128
        return np.resize(rows, (count, rows[0].size)).astype(np.float32)


def random_rows(folder: Path, columns: int, density: float) -> Path:
    """A NumPy file of independent bits."""
    path = folder / f"random-{columns}-{density}.npy"
    np.save(path, np.random.default_rng(0).random((2000, columns)) < density)
    return path
