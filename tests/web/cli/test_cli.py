import pytest

from tests.support.command import run
from tests.support.samples import SAMPLES


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score --rules zonk 1 7", "not 7"),
        ("score --rules zonk 1 1 1 1 1 1", "6 dice"),
        (
            "score --rules yahtzee 1",
            "not zonk, 5000, farkle, 10000, zilch, kingdom-come, wimpout or a rules file",
        ),
        ("advise --rules zonk --stake -5 1", "stake"),
        ("replay --rules zonk --players A,A clip.mp4", "Two players"),
    ],
)
def test_wrong_usage(arguments, cause):
    assert cause in run(*arguments.split(), status=2).stderr


def test_a_missing_windows_runtime_is_named(monkeypatch):
    def fail(_):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")

    monkeypatch.setattr("web.cli.read.reader_with", fail)
    assert "Visual C++ Redistributable" in run("read", SAMPLES, status=1).output
