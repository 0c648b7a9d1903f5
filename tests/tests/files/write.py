"""Writes most of the files in fixtures/, with the programs that researchers would use.

Usage: python write.py. It needs h5py with HDF5 2.0, pandas, tables, SciPy, Pillow and safetensors.
The files of MATLAB v7.3, `rbms` and RestrictedBoltzmannMachines.jl follow those programs' layouts;
the programs did not write them.
"""

import itertools
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image
from safetensors.numpy import save_file
from scipy import io, sparse

ROWS = np.array([[(row * row + row * at + at) % 3 == 0 for at in range(5)] for row in range(12)])
BYTES = ROWS.astype("u1")
RANDOM = np.random.default_rng(0)
Reals = NDArray[np.float64]


@contextmanager
def matlab_73(name: str) -> Iterator[h5py.File]:
    with h5py.File(name, "w", userblock_size=512) as file:
        yield file
    with open(name, "r+b") as start:
        start.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


def write_frames() -> None:
    kinds = dict(zip("eaébd", ["i1", "bool", "f4", "bool", "i1"], strict=True))
    frame = pd.DataFrame(ROWS, columns=list(kinds)).astype(kinds)
    levels = pd.MultiIndex.from_arrays([list("yxyxz"), [2, 1, 1, 2, 1]])
    for name, it, options in [
        ("mixed", frame, {"complevel": 5}),
        ("numbered", frame.set_axis(range(5), axis=1), {}),
        ("levels", frame.set_axis(levels, axis=1), {}),
        ("table", frame.set_axis(list("abcde"), axis=1), {"format": "table"}),
        ("dates", frame.assign(day=pd.Timestamp("2020-01-01")), {}),
        ("blosc", pd.DataFrame(np.zeros((200, 3))), {"complevel": 5, "complib": "blosc"}),
    ]:
        it.to_hdf(f"pandas-{name}.h5", key="frame", mode="w", **options)
    # An array of pickles takes a megabyte until it is copied.
    frame.assign(who="ann").to_hdf("large.h5", key="frame", mode="w")
    with h5py.File("large.h5") as large, h5py.File("pandas-text.h5", "w") as small:
        group = small.create_group("frame")
        group.attrs.update(large["frame"].attrs)
        for key, member in large["frame"].items():
            copy = group.create_dataset(key, data=member[...], dtype=member.dtype)
            copy.attrs.update(member.attrs)
    os.remove("large.h5")


def write_numpy() -> None:
    np.save("pillow.npy", np.asarray(Image.fromarray(BYTES * 255).convert("1")))
    strange = {
        "when": np.array(["2020-01-01"], "M8[D]"),
        "record": np.zeros(2, [(("title", "shape"), "i4", 2), ("descr", "O")]),
        "long": np.zeros((2, 2), np.longdouble),
        "notes": np.array({"a": 1}),
    }
    np.savez("strange-members.npz", rows=(BYTES * 255).view(bool), **strange)
    with zipfile.ZipFile("strange-members.npz", "a") as file:
        file.writestr("__MACOSX/._rows.npy", "resource fork")
    header = b"{'descr': '>f2', 'fortran_order': True, 'shape': (12L, 5L), }\n"
    with zipfile.ZipFile("python2.npz", "w") as file:
        start = b"\x93NUMPY\1\0" + bytes([len(header), 0]) + header
        file.writestr("x.npy", start + ROWS.T.astype(">f2").tobytes())
    for layout in "csr", "csc", "coo":
        sparse.save_npz(f"sparse-{layout}.npz", sparse.coo_matrix(BYTES).asformat(layout))
    tall = sparse.coo_matrix(([1], ([0], [0])), shape=(2_000_000_000, 3))
    sparse.save_npz("sparse-tall.npz", tall)
    for name, member in ("checkpoint.pt", "archive/data.pkl"), ("plain.zip", "rows.csv"):
        with zipfile.ZipFile(name, "w") as file:
            file.writestr(member, "0,1\n")


def write_hdf5() -> None:
    with h5py.File("numbers.h5", "w") as file:
        file.create_dataset("half", data=ROWS.astype(">f2"), chunks=(5, 2), compression="lzf")
        file["truth"] = (BYTES * 255).view(bool)
        file.create_dataset("scaled", data=ROWS.astype("i4"), scaleoffset=0)
        file["long"], file["complex"] = ROWS.astype(np.longdouble), ROWS.astype(complex)
        file.create_dataset("szip", data=np.zeros((64, 64)), compression="szip")
        layout = h5py.VirtualLayout(ROWS.shape, "u1")
        layout[:] = h5py.VirtualSource("other.h5", "rows", ROWS.shape)
        file.create_virtual_dataset("virtual", layout)
    for name, version in ("links.h5", "earliest"), ("links-latest.h5", "latest"):
        with h5py.File(name, "w", libver=version) as file:
            file["group/rows"] = BYTES
            file["alias"], file["group/up"] = h5py.SoftLink("/group/rows"), h5py.SoftLink("/")
            file["lost"], file["far"] = h5py.SoftLink("/gone"), h5py.ExternalLink("far.h5", "/x")
    with h5py.File("cycle.h5", "w") as file:
        file["rows"] = BYTES
        file["left"] = file["right"] = file["/"]
    with h5py.File("unwritten.h5", "w") as file:
        rows = file.create_dataset("rows", (30_000, 100), "f8", chunks=(4, 5))
        rows[20_000:20_012, 50:55] = ROWS
    with h5py.File("unwritten-gaps.h5", "w", libver="latest") as file:
        options = {"chunks": (6, 5), "fillvalue": np.nan, "compression": "gzip"}
        file.create_dataset("rows", (240_000, 5), "f4", maxshape=(None, 5), **options)[:12] = ROWS
    with h5py.File("unwritten-vast.h5", "w") as file:
        file.create_dataset("rows", (10**9, 784), "u1", chunks=(12, 5))[:12, :5] = ROWS
    with h5py.File("gzip-latest.h5", "w", libver="latest") as file:
        for name, options in {
            "fixed": {"chunks": (5, 2)},
            "single": {"chunks": ROWS.shape, "shuffle": True, "track_times": True},
            "growing": {"chunks": (2, 2), "maxshape": (None, 5), "track_order": True},
            "unlimited": {"chunks": (5, 2), "maxshape": (None, None)},
        }.items():
            rows = file.create_dataset(name, data=ROWS.astype("f4"), compression="gzip", **options)
            rows.attrs.update({f"note{at}": np.arange(40) for at in range(3)})


def write_matlab() -> None:
    with matlab_73("sparse-73.mat") as file:
        for name, rows in ("zeros", 0 * BYTES), ("rows", BYTES), ("false", 0 * BYTES[:3]):
            group, matrix = file.create_group(name), sparse.csc_matrix(rows)
            group.attrs["MATLAB_class"] = np.bytes_("logical" if name == "false" else "double")
            group.attrs["MATLAB_sparse"] = np.uint64(len(rows))
            group["jc"] = matrix.indptr.astype("u8")
            if matrix.nnz:
                group["ir"], group["data"] = matrix.indices.astype("u8"), matrix.data.astype("f8")
    others = {"cell": np.array([1, "a"], object), "text": "words", "settings": {"rate": 1}}
    io.savemat("sparse.mat", {"rows": sparse.csc_matrix(ROWS * 1.0), **others})
    io.savemat("packed.mat", {"rows": ROWS}, do_compression=True)


def log_weights(weights: Reals, biases: list[Reals], offs: list[int], **more: list[Reals]) -> Reals:
    """ln p* of each visible state, with the first unit slowest."""
    v, h = (
        np.array(list(itertools.product([off, 1.0], repeat=len(bias))))
        for off, bias in zip(offs, biases, strict=True)
    )
    offsets, scales = more.get("offsets", (0, 0)), more.get("scales", (1, 1))
    left, right = ((it - offsets[at]) / scales[at] for at, it in enumerate([v, h]))
    exponents = left @ weights @ right.T + h @ biases[1]
    return v @ biases[0] + np.log(np.exp(exponents).sum(axis=1))


def write_models() -> None:
    weights, biases = RANDOM.normal(size=(3, 2)), [RANDOM.normal(size=size) for size in (3, 2)]
    found = {}
    for name, kinds in ("binary", ["Binary", "Binary"]), ("spins", ["Spin", "Binary"]):
        more = {key: [0.3 + RANDOM.random(n) for n in (3, 2)] for key in ("offsets", "scales")}
        with h5py.File(f"standardized-{name}.h5", "w") as file:
            file["rbm_hdf5_file_format_version"] = np.bytes_("1.0.0")
            file["rbm_type"], file["weights"] = np.bytes_("StandardizedRBM"), weights.T
            for at, layer in enumerate(["visible", "hidden"]):
                file[f"{layer}_type"] = np.bytes_(kinds[at])
                file[f"{layer}_par"] = biases[at][:, None]
                file[f"offset_{layer[0]}"] = more["offsets"][at]
                file[f"scale_{layer[0]}"] = more["scales"][at]
        offs = [-(kind == "Spin") for kind in kinds]
        found[f"standardized-{name}.h5"] = log_weights(weights, biases, offs, **more)

    with h5py.File("rbms-ising.h5", "w") as file:
        file["model_type"] = "IIRBM"
        for key, values in zip(
            ["weight_matrix", "vbias", "hbias"], [weights, *biases], strict=True
        ):
            file[f"update_3/params/{key}"] = values
    found["rbms-ising.h5"] = log_weights(weights, biases, [-1, -1])

    second = {"hidpen": weights, "hidgenbiases": biases[0], "penrecbiases": biases[1]}
    io.savemat("second-layer.mat", second)
    top = {"hidtop": weights, "topgenbiases": biases[0], "toprecbiases": biases[1]}
    io.savemat("top-layer.mat", top)
    np.savez("wide.npz", weights=weights.T, visible_bias=biases[0], hidden_bias=biases[1])
    found["second-layer.mat"] = found["wide.npz"] = log_weights(weights, biases, [0, 0])
    save_file(dict(np.load("hidden-first.npz")), "hidden-first.safetensors")
    text = json.dumps({name: values.tolist() for name, values in found.items()})
    Path("log-weights.json").write_text(text + "\n")


os.chdir(Path(__file__).parent / "fixtures")
for write in write_frames, write_numpy, write_hdf5, write_matlab, write_models:
    write()
