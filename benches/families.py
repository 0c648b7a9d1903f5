"""Sequence families in the set-ups of their published figures, measured apart from librbm."""

import csv
import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Letters = NDArray[np.uint8]
Reals = NDArray[np.float64]


@dataclass(frozen=True)
class Rows:
    """Aligned sequences, and how much each counts."""

    letters: Letters
    weights: Reals

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Rows":
        return Rows(self.letters[chosen], self.weights[chosen])

    def saved(self, path: Path) -> Path:
        lines = (f">{at}\n{row.tobytes().decode()}\n" for at, row in enumerate(self.letters))
        path.write_text("".join(lines))
        return path


def letters_of(path: Path) -> Letters:
    """The sequences of a FASTA file, a byte for each letter."""
    text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    sequences = [b"".join(record.splitlines()[1:]) for record in text.split(b"\n>")]
    return np.array([np.frombuffer(sequence, np.uint8) for sequence in sequences])


def weighed(path: Path, share: float) -> Rows:
    """The distinct sequences, each over those that agree with it at more than a share of sites."""
    letters = letters_of(path)
    letters = letters[np.sort(np.unique(letters, axis=0, return_index=True)[1])]
    hot = one_hot(letters, np.unique(letters))
    parts = np.array_split(hot, len(hot) // 1000 + 1)
    near = [(np.float64(part @ hot.T) / letters.shape[1] > share).sum(axis=1) for part in parts]
    return Rows(letters, 1 / np.concatenate(near))


def one_hot(letters: Letters, alphabet: Letters) -> NDArray[np.float32]:
    hot: NDArray[np.float32] = (letters[:, :, None] == alphabet).astype(np.float32)
    return hot.reshape(len(letters), -1)


def pearson(rows: Rows, samples: Letters) -> float:
    """Between the connected correlations C_ij(a, b), i < j, of the rows and of the samples."""
    alphabet = np.union1d(rows.letters, samples)
    site = np.arange(samples.shape[1]).repeat(len(alphabet))
    ours = np.cov(one_hot(rows.letters, alphabet).T, aweights=rows.weights)
    theirs = np.cov(one_hot(samples, alphabet).T)
    is_pair = site[:, None] < site
    return float(np.corrcoef(ours[is_pair], theirs[is_pair])[0, 1])


def table_of(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="") as file:
        return list(csv.DictReader(file))


def contact_shares(couplings: Path, contacts: Path, tops: tuple[int, ...]) -> list[float]:
    """The share of true contacts among the strongest pairs that lie at least five sites apart."""
    true = {tuple(sorted(map(int, line.split()))) for line in contacts.read_text().splitlines()}
    ranked = sorted(table_of(couplings), key=lambda pair: -float(pair["score"]))
    pairs = [(int(pair["first"]), int(pair["second"])) for pair in ranked]
    hits = [pair in true for pair in pairs if pair[1] - pair[0] >= 5]
    return [float(np.mean(hits[:top])) for top in tops]


def predicted_and_measured(effects: Path, measured: Path) -> Reals:
    """The two effects of each mutant, such as H24A, that both tables have."""
    ours = {it["from"] + it["residue"] + it["to"]: it["effect"] for it in table_of(effects)}
    theirs = (tuple(it.values()) for it in table_of(measured))
    return np.array([(ours[name], it) for name, it in theirs if it and name in ours], float)
