import pytest
from click.testing import CliRunner

from tests.support.command import run
from tests.support.samples import SAMPLES
from web.cli import zonkcam
from web.formats.minutes import minute_file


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


def test_no_other_failure_to_import_is_blamed_on_windows(monkeypatch):
    def fail(_):
        raise ImportError("No module named 'onnxruntime'")

    monkeypatch.setattr("web.cli.read.reader_with", fail)
    with pytest.raises(ImportError):
        run("read", SAMPLES)


def test_without_a_command_the_dashboard_runs_and_help_lists_the_commands(monkeypatch):
    started = []
    monkeypatch.setattr(
        "web.cli.dashboard._run", lambda data, *_, browser, **__: started.append((bool(data), browser))
    )
    for arguments in ([], ["--no-browser"], ["demo"]):
        run(*arguments)
    assert started == [(True, True), (True, False), (False, True)]
    assert "replay" in run("--help").stdout


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (minute := tmp_path / "minute.json").write_bytes(minute_file([]))
    arguments = ["replay", "--rules", "zonk", "--players", "李", str(minute)]
    assert CliRunner(charset="cp1252").invoke(zonkcam, arguments).stdout == "\\u674e 0\n"


def test_control_characters_in_a_files_name_never_reach_the_terminal():
    assert "a b\\x1b\\x9b" in run("watch", "a b\x1b\x9b.mp4", status=1).stderr
