"""Evaluates and samples two models whose modes are hard to weigh, over many seeds.

A run is covered if the reference lies within two standard errors, its own and the reference's.
"""

import argparse
import gzip
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from defaults import SAMPLES, bits
from ours import ROOT, Librbm
from sklearn.cluster import KMeans
from table import Line, show
from work import Machine

# The rows that show each model's clusters, their number, and log Z with its error where it is known.
MODELS = {
    "five-clusters": ("models/clusters/five-clusters-test.csv.gz", 5, (179.68, 0.02)),
    "haplotypes": ("data/users/805_SNP_1000G_real.hapt.gz", 3, None),
}


def lines(librbm: Librbm, shared: Path, seeds: range) -> Iterator[Line]:
    for name, (source, count, known) in MODELS.items():
        model = shared / f"models/clusters/{name}.safetensors"
        found = [librbm.run("eval", model, "--seed", seed) for seed in seeds]
        values = [it["log_z"] for it in found]
        log_z, doubt = known or (statistics.fmean(values), 0.0)
        worst = max(abs(value - log_z) for value in values)
        covered = sum(
            abs(it["log_z"] - log_z) <= 2 * np.hypot(it["std_error"], doubt) for it in found
        )

        text = gzip.decompress((shared / source).read_bytes()).decode().replace(",", " ")
        drawn = [bits(librbm, "sample", model, "-n", SAMPLES, "--seed", seed) for seed in seeds]
        rows = [line.split()[-drawn[0].shape[1] :] for line in text.splitlines()]
        clusters = KMeans(count, n_init=10, random_state=0).fit(np.array(rows, float))
        counts = [np.bincount(clusters.predict(it.astype(float)), minlength=count) for it in drawn]
        apart = 100 * np.ptp(counts, axis=0).max() / SAMPLES
        cells = [name, f"{log_z:.2f}", f"{worst:.2f}", f"{covered} of {len(seeds)}", f"{apart:.1f}"]
        yield cells, worst <= 0.1 and covered >= 0.9 * len(seeds) and apart <= 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbm", type=Path, default=ROOT / "target/release/rbm")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--seeds", type=int, default=10)
    args = parser.parse_args()
    heading = ["Model", "log Z", "Worst error", "Covered", "Widest range of a share, in points"]
    with tempfile.TemporaryDirectory() as scratch:
        librbm = Librbm(args.rbm, Machine("cpu", 2), Path(scratch))
        raise SystemExit(0 if show(heading, lines(librbm, args.shared, range(args.seeds))) else 1)


if __name__ == "__main__":
    main()
