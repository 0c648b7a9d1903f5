"""Times librbm beside itself: with more threads, on flipped data and on larger models."""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from ours import ROOT, Librbm
from table import Line, duration, show
from work import Machine, Work, random_rows

ROUNDS = 3
# Two times that differ by less count as the same.
NOISE = 1.1
TABLES = ("threads", "flipped", "sizes")


def best(entries: Sequence[Callable[[], float]]) -> list[float]:
    """Each entry's best time, of rounds in which they take turns."""
    rounds = [[seconds() for seconds in entries] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def side_by_side(one: Librbm, work: Work) -> float:
    """The time for a piece of work if two processes, which share nothing, do one each."""
    twin = replace(one, scratch=one.scratch / "twin")
    twin.scratch.mkdir(exist_ok=True)
    with ThreadPoolExecutor() as pool:
        return 1 / sum(1 / it for it in pool.map(lambda it: it.seconds(work), (one, twin)))


def threads(two: Librbm, images: Path, narrow: Path, wide: Path) -> Iterator[Line]:
    one, small = replace(two, machine=Machine("cpu", 1)), random_rows(two.scratch, 16, 0.5)
    for work, is_large in (
        (Work("PCD-1 update, 784×500, batch 100", "update", wide, images, 100), True),
        (Work("AIS temperature, 784×500", "temperature", wide, images), True),
        (Work("AIS temperature, 784×25", "temperature", narrow, images), True),
        (Work("Exact log Z, 784×25", "exact", narrow, images), True),
        (Work("PCD-1 update, 784×25, batch 400", "update", narrow, images, 400), False),
        (Work("PCD-1 update, 784×25, batch 100", "update", narrow, images, 100), False),
        (Work("PCD-1 update, 16×24", "update", two.train(small, 24), small, 32, 50_000), False),
    ):
        ways = one.seconds, two.seconds, partial(side_by_side, one)
        alone, shared, apart = best([partial(way, work) for way in ways])
        gains = [f"{alone / seconds:.2f}×" for seconds in (shared, apart)]
        cells = [work.title, *gains, "1.7×" if is_large else "1×"]
        yield cells, alone / shared >= (1.7 if is_large else 1 / NOISE)


def flipped(librbm: Librbm, images: Path, wide: Path) -> Iterator[Line]:
    folder = replace(librbm, scratch=librbm.scratch / "flipped")
    folder.scratch.mkdir()
    models = wide, folder.train(images, 500, "--epochs", 10, "--flip")
    plain, other = best(
        [partial(librbm.seconds, Work("", "update", it, images, 100)) for it in models]
    )
    yield ["PCD-1 update, 784×500", f"{other / plain:.2f}×"], other <= NOISE * plain


def sizes(librbm: Librbm) -> Iterator[Line]:
    """On rows of half ones, of which no word can be skipped."""
    shapes = (784, 500, 100), (2000, 1000, 100), (5000, 2000, 100), (5000, 2000, 400)
    entries = []
    for visible, hidden, batch in shapes:
        rows = random_rows(librbm.scratch, visible, 0.5)
        model = librbm.train(rows, hidden, "--updates", 20, "--monitor", "weight-norm")
        updates = round(4e10 / (visible * hidden * batch))
        entries.append(partial(librbm.seconds, Work("", "update", model, rows, batch, updates)))
    costs: list[float] = []
    for (visible, hidden, batch), seconds in zip(shapes, best(entries), strict=True):
        costs.append(1e12 * seconds / (visible * hidden * batch))
        cells = [f"{visible}×{hidden}, batch {batch}", duration(seconds), f"{costs[-1]:.0f} ps"]
        yield cells, costs[-1] <= NOISE * costs[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    args = parser.parse_args()
    images = args.shared / "data/mnist/train-images-idx3-ubyte.gz"
    narrow = args.shared / "models/collapse/centered25-036k.safetensors"
    with tempfile.TemporaryDirectory() as scratch:
        librbm = Librbm(args.rbm, Machine("cpu", 2), Path(scratch))
        wide = librbm.train(images, 500)
        gains = ["Work", "Two threads over one", "Two processes", "Target"]
        tables = (
            (gains, threads(librbm, images, narrow, wide)),
            (["Work", "Time on flipped MNIST"], flipped(librbm, images, wide)),
            (["PCD-1 update", "Time", "Per weight and row"], sizes(librbm)),
        )
        met = [show(*it) for name, it in zip(TABLES, tables, strict=True) if name in args.only]
    raise SystemExit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
