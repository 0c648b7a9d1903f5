import pickle

import numpy as np
import pytest
import rbm

ROWS = np.repeat([[0] * 4, [1] * 4], [7, 3], axis=0)


@pytest.mark.filterwarnings("error")
def test_a_good_fit_is_silent_and_stays_with_the_model():
    model = rbm.train(ROWS)
    assert (model.fit.verdict, model.fit.note) == ("good", None)
    assert model.fit.log_likelihood == model.evaluate(ROWS).log_likelihood
    assert pickle.loads(pickle.dumps(model)).fit == model.fit
    assert rbm.Trainer(ROWS).model.fit is None


def test_a_poor_fit_is_a_warning():
    with pytest.warns(rbm.NoteWarning, match="the fit is poor") as caught:
        model = rbm.train(ROWS, sampler="pcd", watch=False)
    assert [str(it.message) for it in caught] == [model.fit.note]
    with pytest.warns(rbm.NoteWarning) as caught:
        rbm.Stack.train(ROWS, [16, 2], sampler="pcd", watch=False)
    assert str(caught[0].message).startswith("layer 1: the fit is poor")


def test_a_time_may_have_a_unit():
    assert rbm.Options(time="2m")["time"] == rbm.Options(time=120)["time"]
