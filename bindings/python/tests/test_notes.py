"""What a reading skips or assumes is a warning, and frames are never matched wrongly in silence."""

import numpy as np
import pytest
import rbm


class Frame:
    """As much of a DataFrame as the library sees."""

    def __init__(self, columns, rows):
        self.columns, self.rows = columns, rows

    def __array__(self, dtype=None, copy=None):
        return np.array(self.rows, dtype)


class NAType:
    """pandas' missing value, which is no float."""


@pytest.fixture
def named(tmp_path):
    (tmp_path / "rows.csv").write_text("a,b\n0,1\n0,1\n1,1\n")
    return rbm.train(rbm.Dataset.read(tmp_path / "rows.csv"), updates=100)


def test_notes_are_warnings_wherever_a_file_is_read(tmp_path, named):
    path = tmp_path / "titled.csv"
    path.write_text("A title\na,b\n0,1\n1,0\n")
    for read in rbm.Dataset.read, rbm.read, named.read_data:
        with pytest.warns(rbm.NoteWarning, match="1 title at line 1"):
            assert read(path).notes == ("left out 1 title at line 1",)
    study = tmp_path / "study.toml"
    study.write_text('data = "titled.csv"\nupdates = 5\n')
    with pytest.warns(rbm.NoteWarning, match="titled.csv: left out 1 title"):
        rbm.Study(study).run(tmp_path / "runs")


def test_a_frame_in_another_order_is_refused_and_an_unknown_one_warns(named):
    expected = named.free_energy([[0, 1]])
    assert named.free_energy(Frame(["a", "b"], [[0, 1]])) == expected
    with pytest.raises(rbm.ShapeMismatchError, match="another order"):
        named.free_energy(Frame(["b", "a"], [[1, 0]]))
    nameless = rbm.train(Frame(["a", "b"], [[0, 1], [1, 1]]), updates=10)
    with pytest.warns(rbm.NoteWarning, match="by position"):
        nameless.free_energy(Frame(["b", "a"], [[1, 0]]))


def test_the_missing_value_of_pandas_is_a_gap():
    assert rbm.Dataset(np.array([[1, NAType()], [None, 0]], object)).missing == 2


def test_a_scale_makes_grey_levels_and_the_model_remembers_it():
    grey = np.array([[0, 255, 128], [200, 1, 127]], np.uint8)
    with pytest.raises(rbm.InvalidDataError, match="'scale' to 255"):
        rbm.Dataset(grey)
    model = rbm.train(grey, scale=255, updates=10)
    assert model.reading.scale == 255
    assert (model.free_energy(grey) == model.free_energy([[0, 1, 1], [1, 0, 0]])).all()
