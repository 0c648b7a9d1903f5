import numpy as np
import pytest
import rbm


@pytest.fixture(scope="session")
def rows():
    array = rbm.Dataset.bars_and_stripes(3).to_numpy()
    array.flags.writeable = False
    return array


@pytest.fixture(scope="session")
def model():
    random = np.random.default_rng(0)
    return rbm.Model(random.normal(size=(9, 4)), random.normal(size=9), random.normal(size=4))
