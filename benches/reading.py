"""Times the reading of large tables of text, and fails if it is slow or takes much memory."""

import argparse
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ours import ROOT
from table import Line, show

SHAPES = ((100_000, 1000), (1_000_000, 1000), (5000, 50_000))


def read(command: Path, path: Path, rows: int, columns: int) -> Line:
    lines = [",".join(random.choices("01", k=columns)) + "\n" for _ in range(100)]
    with path.open("w") as file:
        file.writelines(lines[row % 100] for row in range(rows))
    os.sync()
    start = time.monotonic()
    child = subprocess.Popen([command, "inspect", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds, peak = time.monotonic() - start, usage.ru_maxrss * 1024
    speed = path.stat().st_size / seconds / 1e6
    cells = [f"{rows:,} × {columns:,}", f"{seconds:.1f} s", f"{speed:.0f} MB/s"]
    is_met = status == 0 and speed >= 140 and peak < rows * columns / 4 + 100e6
    return [*cells, f"{peak / 1e6:.0f} MB", f"{rows * columns / 8e6:.0f} MB"], is_met


def lines(command: Path) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as scratch:
        for rows, columns in SHAPES:
            yield read(command, Path(scratch, "rows.csv"), rows, columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    heading = ["CSV", "Time", "Speed", "Peak memory", "One bit a cell"]
    raise SystemExit(0 if show(heading, lines(parser.parse_args().rbm)) else 1)


if __name__ == "__main__":
    main()
