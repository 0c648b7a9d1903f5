"""Reads handwritten digits with one RBM for each, by Bayes' rule on exact likelihoods.

The pictures are Alpaydin and Kaynak's, as scikit-learn ships them.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import rbm
from numpy.typing import NDArray
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import BernoulliNB


def fit(rows: NDArray[np.bool_]) -> rbm.Model:
    return rbm.train(rows, hidden=12, updates=2000, batch_size=20, seed=0, threads=1)


def log_probabilities(model: rbm.Model, rows: NDArray[np.bool_]) -> NDArray[np.float64]:
    # Free energies of different models can be compared only once each has its log Z.
    return -model.free_energy(rows) - model.evaluate(method="exact").log_z


def main() -> None:
    grey, labels = load_digits(return_X_y=True)
    train, test, train_labels, test_labels = train_test_split(grey > 7, labels, random_state=0)

    # The library releases the GIL, so threads train side by side.
    with ThreadPoolExecutor() as pool:
        models = list(pool.map(fit, (train[train_labels == digit] for digit in range(10))))

    scores = np.column_stack([log_probabilities(model, test) for model in models])
    guesses = (scores + np.log(np.bincount(train_labels))).argmax(axis=1)
    baseline = BernoulliNB().fit(train, train_labels).score(test, test_labels)
    print(f"accuracy of the RBMs:           {np.mean(guesses == test_labels):.3f}")
    print(f"accuracy of independent pixels: {baseline:.3f}")

    print("threes that the model draws:")
    pictures = models[3].sample(6, seed=0).rows.reshape(-1, 8, 8)
    for line in pictures.swapaxes(0, 1):
        print("  ".join("".join(".#"[bit] for bit in part) for part in line))


if __name__ == "__main__":
    main()
