"""How far a long call has come, and the line that shows it to a person."""

import contextlib
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import TypeAlias

# Seconds before the line first appears, and between its changes.
DELAY, INTERVAL = 1.0, 0.2
BAR = 20
# The packages whose stream is a notebook's. None of them claims to be a terminal.
NOTEBOOKS = ("ipykernel", "marimo")


@dataclass(frozen=True)
class Progress:
    """How far a long call has come. The unit of work depends on the call."""

    done: int
    total: int


Watcher: TypeAlias = Callable[[Progress], object] | bool | None
"""A callback; True or False for the line on stderr; or None for that line where a person looks."""


def is_watched() -> bool:
    """Whether stderr is a terminal or a notebook that this thread may draw on."""
    if os.environ.get("RBM_PROGRESS", "").lower() in ("0", "false", "off"):
        return False
    if threading.current_thread() is not threading.main_thread():
        return False
    if type(sys.stderr).__module__.partition(".")[0] in NOTEBOOKS:
        return True
    try:
        return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    except (AttributeError, ValueError):
        return False


class Meter:
    """One line on stderr, which is drawn over and at last wiped."""

    def __init__(self) -> None:
        self._start = monotonic()
        self._due, self._width = self._start + DELAY, 0

    def __call__(self, progress: Progress) -> None:
        if (now := monotonic()) < self._due:
            return
        self._due, seconds = now + INTERVAL, now - self._start
        share = min(progress.done / progress.total, 1) if progress.total else 0
        line = f"rbm [{'#' * int(share * BAR):{BAR}}] {int(share * 100):3}%  {_clock(seconds)}"
        if 0 < share < 1:
            line += f", about {_clock(seconds * (1 - share) / share)} left"
        self._width = max(self._width, len(line))
        _write(f"\r{line:{self._width}}")

    def wipe(self) -> None:
        if self._width:
            _write(f"\r{'':{self._width}}\r")


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _write(text: str) -> None:
    # A terminal that has gone away must not cost the caller the result.
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stderr.write(text)
        sys.stderr.flush()
