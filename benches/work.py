"""The pieces of work that are timed, and the settings that every library gets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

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
    batch_size: int = 0
