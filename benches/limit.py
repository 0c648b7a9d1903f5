"""The fewest cycles in which a core with AVX2 could do librbm's arithmetic.

In a cycle it adds 16 f32 from its nearest cache, or makes 16 multiply-adds of f32, or 8 additions
and 8 multiplications of f64, or 4 other vector operations. All else is taken to be free: building
tables, the step itself, and all traffic with further caches and the other cores.
"""

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from work import AIS_CHAINS, Work

# The vector operations for 8 units: an exponential, and a random number and its comparison.
EXP, DRAW = 13, 14


def mixed_share(rows: NDArray[np.float32]) -> float:
    """The share of the bits that lie in words of 32 with both zeros and ones."""
    words = np.split(rows, range(32, rows.shape[1], 32), axis=1)
    return float(sum(np.ptp(word, axis=1).sum() * word.shape[1] for word in words) / rows.size)


def least_cycles(work: Work) -> float:
    """The chains are taken to be as sparse as the data."""
    visible, hidden = load_file(work.model)["weights"].shape
    if work.kind == "exact":
        return float(2**hidden * visible / 8)
    # Four bits cost one addition.
    product, bits = visible * hidden / 4 / 16, work.rows(3200).round()
    up, down = product * mixed_share(bits), product
    others = (visible * (EXP + DRAW) + hidden * (2 * EXP + DRAW)) / 32
    if work.kind == "temperature":
        return float(AIS_CHAINS * (up + down + others))
    phase = up + product * mixed_share(bits.T)
    data_phase = 2 * visible * hidden / 16 if work.is_grey else phase
    return float(work.batch_size * (data_phase + phase + down + others))
