"""Data sets whose distribution is known: each is a mixture of independent bits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]
SHAPES = ("clusters", "phases", "sparse", "factors", "blocks")
FLAWS = ("none", "none", "weights", "gaps")


@dataclass(frozen=True)
class Truth:
    """`means` has a row for each part. `factors` is how many hidden units it takes."""

    shares: Reals
    means: Reals
    factors: int

    def draw(self, parts: NDArray[np.int64], random: np.random.Generator) -> Reals:
        chances = random.random((len(parts), self.means.shape[1]), np.float32)
        rows: Reals = (chances < self.means[parts]).astype(np.float64)
        return rows

    def log_likelihood(self, rows: Reals) -> float:
        logs = rows @ np.log(self.means).T + (1 - rows) @ np.log1p(-self.means).T
        return float(np.logaddexp.reduce(logs + np.log(self.shares), axis=1).mean())


@dataclass(frozen=True)
class Problem:
    """`rows` has NaN in its gaps, and `test` is new and whole."""

    name: str
    truth: Truth
    hidden: int
    rows: Reals
    weights: Reals | None
    test: Reals


def sigmoid(inputs: Reals) -> Reals:
    means: Reals = 1 / (1 + np.exp(-inputs))
    return means


def corners(bits: int) -> Reals:
    return ((np.arange(2**bits)[:, None] >> np.arange(bits)) & 1).astype(np.float64)


def truth(shape: str, columns: int, random: np.random.Generator) -> Truth:
    count = int(random.integers(2, min(8, columns // 2) + 1))
    shares = random.dirichlet(np.full(count, 1.5)) * 0.9 + 0.1 / count
    noise = random.uniform(0.02, 0.2)
    if shape == "clusters":
        inputs = random.normal(0, 1, columns) + random.normal(0, 1, (count, columns)) * (
            random.uniform(0.7, 3)
        )
        return Truth(shares, sigmoid(inputs), count - 1)
    if shape == "phases":
        pattern = random.random(columns) < random.choice([0, 0.5])
        up = random.choice([0.5, random.uniform(0.1, 0.9)])
        means = np.abs(np.array([pattern, ~pattern]) - noise)
        return Truth(np.array([up, 1 - up]), means, 1)
    if shape == "sparse":
        is_topic = random.random((count, columns)) < max(0.1, 2 / columns)
        means = np.where(is_topic, random.uniform(0.2, 0.6), random.uniform(0.002, 0.02))
        return Truth(shares, means, count - 1)
    bits = min(count, 6)
    states, rates = corners(bits), random.uniform(0.2, 0.8, bits)
    shares = np.prod(np.where(states > 0, rates, 1 - rates), axis=1)
    if shape == "factors":
        weights = random.normal(0, random.uniform(1, 2.5), (bits, columns))
        return Truth(shares, sigmoid((states - 0.5) @ weights), bits)
    return Truth(shares, np.abs(states[:, np.arange(columns) % bits] - noise), bits)


def problem(number: int) -> Problem:
    """Has 4 to 1,000 columns and 10 to 100,000 rows, evenly in their logarithms."""
    random = np.random.default_rng(number)
    shape, flaw = SHAPES[number % len(SHAPES)], FLAWS[number % len(FLAWS)]
    columns, count = (round(low * ratio ** random.random()) for low, ratio in ((4, 250), (10, 1e4)))
    known = truth(shape, columns, random)
    parts = len(known.shares)
    # Weighted rows are drawn with other shares, which their weights undo.
    drawn = (known.shares + 1 / parts) / 2 if flaw == "weights" else known.shares
    chosen = random.choice(parts, count, p=drawn)
    rows = known.draw(chosen, random)
    weights = (known.shares / drawn)[chosen] if flaw == "weights" else None
    if flaw == "gaps":
        missing = random.uniform(0.1, 0.8)
        rows[random.random(rows.shape, np.float32) < missing] = np.nan
        flaw = f"{missing:.0%} gaps"
    test = known.draw(random.choice(parts, 5000, p=known.shares), random)
    name = f"{shape}{'' if flaw == 'none' else f' with {flaw}'}"
    return Problem(name, known, int(random.choice([16, 16, 16, 40])), rows, weights, test)
