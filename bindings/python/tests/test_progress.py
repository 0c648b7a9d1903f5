"""The line that shows a long call's progress."""

import io
import itertools

import pytest
import rbm
from rbm import _progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.fixture
def shown(monkeypatch, rows):
    """What training writes to a stream, if so many seconds pass between reports."""
    monkeypatch.delenv("RBM_PROGRESS", raising=False)
    monkeypatch.setenv("TERM", "xterm")

    def run(stream, seconds=1, **arguments):
        monkeypatch.setattr(_progress, "monotonic", itertools.count(0, seconds).__next__)
        monkeypatch.setattr("sys.stderr", stream)
        rbm.train(rows, updates=20, **arguments)
        return stream.getvalue()

    return run


@pytest.mark.parametrize("stream", [Terminal, Notebook])
def test_a_long_call_draws_a_line_and_wipes_it(shown, stream):
    *lines, wiped, end = shown(stream()).split("\r")
    assert "100%" in lines[-1] and wiped == " " * max(map(len, lines)) and not end


def test_a_short_call_and_a_file_get_none(shown):
    assert not shown(Terminal(), seconds=0.001) and not shown(io.StringIO())
    assert "100%" in shown(io.StringIO(), progress=True)


def test_it_can_be_turned_off_or_replaced(shown, monkeypatch):
    seen = []
    assert not shown(Terminal(), progress=False) and not shown(Terminal(), progress=seen.append)
    assert seen[-1] == rbm.Progress(20, 20)
    monkeypatch.setenv("RBM_PROGRESS", "0")
    assert not shown(Terminal())


def test_a_terminal_that_fails_does_not_stop_the_call(shown):
    class Gone(Terminal):
        def flush(self):
            raise OSError

    assert "100%" in shown(Gone())
