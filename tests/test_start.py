import sys
import venv

import pytest

import start


@pytest.mark.parametrize(
    ("minor", "is_64_bit", "macos", "intel", "advice"),
    [
        (15, True, None, True, "from 3.11 to 3.14, and this is 3.15"),
        (9, True, 15, False, "from 3.11 to 3.14, and this is 3.9"),
        (14, True, 15, True, "from 3.11 to 3.13"),
        (14, True, 13, False, "from 3.11 to 3.13"),
        (13, True, 12, False, "from 3.11 to 3.12"),
        (12, True, 11, True, "macOS 12 or newer"),
        (12, False, None, True, "this is a 32-bit 3.12"),
        (14, True, 14, False, "Check the connection"),
    ],
)
def test_a_failed_installation_names_the_versions_that_work(minor, is_64_bit, macos, intel, advice):
    assert advice in start.what_to_do(minor, is_64_bit, macos, intel)


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The pip commands that were run. The environment is real, but gets no pip."""
    home, commands, create = tmp_path / ".venv", [], venv.create
    monkeypatch.setattr(start, "PYTHON", home / start.PYTHON.relative_to(start.HOME))
    monkeypatch.setattr(start, "HOME", home)
    monkeypatch.setattr(venv, "create", lambda *place, **how: create(*place, **how | {"with_pip": False}))
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: commands.append(command))
    start.install("")
    return commands


def test_it_installs_once_and_never_compiles(installs):
    start.install("")
    [command] = installs
    assert "--only-binary=:all:" in command
    assert "--quiet" not in command


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for another Python is a shell script")
@pytest.mark.parametrize("other", ["removed", "another version"])
def test_the_environment_of_another_python_is_rebuilt(installs, other):
    (leftover := start.HOME / "compiled-for-the-old-one").touch()
    start.PYTHON.unlink()
    if other == "removed":
        start.PYTHON.symlink_to(start.HOME / "gone")
    else:
        start.PYTHON.write_text("#!/bin/sh\necho 3.99\n")
        start.PYTHON.chmod(0o755)
    start.install("")
    start.install("")
    assert (len(installs), leftover.exists()) == (2, False)


def test_a_failed_installation_is_tried_again(installs, monkeypatch):
    monkeypatch.setattr(start.subprocess, "call", lambda *_, **__: 1)
    for _ in range(2):
        with pytest.raises(SystemExit, match="installation failed"):
            start.install("[test]")
