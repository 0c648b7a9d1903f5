"""A benchmark that is made of named pieces, each of which gives lines of one table."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from ours import ROOT, Librbm
from table import show
from work import Machine


def run(
    description: str | None,
    bench_of: Callable[[Librbm, Path, int], object],
    folder: str,
    names: list[str],
) -> None:
    """`bench_of` takes the command, that `folder` of shared files and a seed. Its result has the
    pieces as methods of these `names`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        librbm = Librbm(args.rbm, Machine("cpu", args.threads), Path(scratch))
        bench = bench_of(librbm, args.shared / folder, args.seed)
        lines = (line for name in args.only for line in getattr(bench, name)())
        all_met = show(["Work", "librbm", "Target"], lines)
    raise SystemExit(not all_met)
