"""Writes the peers' model files here, and checks that `rbms` loads ours.

Usage: python write.py RBM_COMMAND. It needs rbms 0.6 and h5py. The files of
RestrictedBoltzmannMachines.jl follow the layout in its source; that package did not write them.
"""

import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np
import torch
from rbms.bernoulli_bernoulli.classes import BBRBM
from rbms.dataset.fasta_utils import encode_sequence, get_tokens
from rbms.io import load_model, save_model
from rbms.potts_bernoulli.classes import PBRBM

HERE = Path(__file__).parent
STATES = np.array(list(itertools.product([0.0, 1.0], repeat=4)))
RANDOM = np.random.default_rng(0)


def write_rbms(path: Path) -> list[float]:
    path.unlink(missing_ok=True)
    # As text, the later update sorts first.
    for update in 9, 10:
        model = BBRBM(*(torch.tensor(RANDOM.normal(size=size)) for size in [(4, 3), 4, 3]))
        save_model(str(path), model, model.init_chains(2), update, 1.0, torch.ones(3), np.ones(3))
    energies = model.compute_energy_visibles(torch.tensor(STATES))

    with tempfile.TemporaryDirectory() as folder:
        ours = f"{folder}/ours.h5"
        subprocess.run([sys.argv[1], "convert", path, "--format", "rbms", "-o", ours], check=True)
        again, _, _ = load_model(ours, 1, "cpu", torch.float64)
    difference = (again.compute_energy_visibles(torch.tensor(STATES)) - energies).abs().max()
    print(f"there and back, the free energies differ by {difference:.1e}")
    assert difference < 1e-5
    return list(energies.tolist())


def write_potts(path: Path) -> dict[str, float]:
    """The free energies of some sequences, which `rbms` itself encodes."""
    path.unlink(missing_ok=True)
    model = PBRBM(*(torch.tensor(RANDOM.normal(size=size)) for size in [(3, 5, 2), (3, 5), 2]))
    save_model(str(path), model, model.init_chains(2), 1, 1.0, torch.ones(3), np.ones(3))
    with h5py.File(path, "a") as file:
        file["dataset_args/alphabet"] = np.asarray("dna", dtype="T")
    sequences = ["".join(letters) for letters in itertools.product("TG-CA", repeat=3)][::4]
    rows = torch.tensor(np.array([encode_sequence(it, get_tokens("dna")) for it in sequences]))
    energies = model.compute_energy_visibles(rows)

    with tempfile.TemporaryDirectory() as folder:
        ours = f"{folder}/ours.h5"
        subprocess.run([sys.argv[1], "convert", path, "--format", "rbms", "-o", ours], check=True)
        again, _, _ = load_model(ours, 1, "cpu", torch.float64)
    difference = (again.compute_energy_visibles(rows) - energies).abs().max()
    print(f"there and back, a Potts model's free energies differ by {difference:.1e}")
    assert difference < 1e-5
    return dict(zip(sequences, energies.tolist(), strict=True))


def write_julia(path: Path, kind: str, off: float) -> list[float]:
    weights, fields, biases = (RANDOM.normal(size=size) for size in [(3, 4), 4, 3])
    offset_v, offset_h = (RANDOM.random(size) * (kind == "CenteredRBM") for size in [4, 3])
    with h5py.File(path, "w") as file:
        file["rbm_hdf5_file_format_version"], file["rbm_type"] = np.bytes_("1.0.0"), np.bytes_(kind)
        file["visible_type"] = file["hidden_type"] = np.bytes_("Spin" if off else "Binary")
        file["weights"], file["hidden_par"] = weights.reshape(3, 2, 2), biases.reshape(3, 1)
        file["visible_par"] = fields.reshape(2, 2, 1)
        if kind == "CenteredRBM":
            file["offset_v"], file["offset_h"] = offset_v.reshape(2, 2), offset_h
    visible = np.where(STATES, 1, off)
    hidden = np.array(list(itertools.product([off, 1.0], repeat=3)))
    pairs = (visible - offset_v) @ weights.T @ (hidden - offset_h).T
    return list(-visible @ fields - np.log(np.exp(pairs + hidden @ biases).sum(axis=1)))


found = {
    "rbms.h5": write_rbms(HERE / "rbms.h5"),
    "julia-centered.h5": write_julia(HERE / "julia-centered.h5", "CenteredRBM", 0.0),
    "julia-spins.h5": write_julia(HERE / "julia-spins.h5", "RBM", -1.0),
}
(HERE / "free-energies.json").write_text(json.dumps(found) + "\n")
(HERE / "potts-energies.json").write_text(json.dumps(write_potts(HERE / "rbms-potts.h5")) + "\n")
