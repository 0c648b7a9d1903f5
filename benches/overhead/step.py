"""Prints the seconds that one update takes through the Python package."""

import argparse
import timeit

import rbm

WARM_UP, STEPS, ROUNDS = 200, 1000, 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="a data file, such as MNIST's training images")
    data = rbm.Dataset.read(parser.parse_args().data)
    trainer = rbm.Trainer(data, hidden=500, batch_size=100, gibbs_steps=1, threads=2, seed=0)
    for _ in range(WARM_UP):
        trainer.step()
    print(min(timeit.repeat(trainer.step, number=STEPS, repeat=ROUNDS)) / STEPS)


if __name__ == "__main__":
    main()
