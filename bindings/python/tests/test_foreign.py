"""Models of other programs."""

import numpy as np
import pytest
import rbm


def test_square_weights_warn_unless_their_order_is_given(tmp_path):
    path = tmp_path / "model.npz"
    np.savez(path, weights=[[0, 2], [0, 0]], visible_bias=[0, -3], hidden_bias=[1, 0])
    for load in rbm.Model.load, rbm.Stack.load, rbm.read:
        with pytest.warns(rbm.NoteWarning, match="hidden-first"):
            load(path)
    model = rbm.Model.load(path, hidden_first=True)
    assert model.evaluate().log_z == pytest.approx(2.9482, abs=1e-4)
