"""Sets Zonkcam up in .venv, with nothing but Python, and runs it.

python start.py [ARGUMENTS]       the zonkcam command
python start.py test [ARGUMENTS]  the tests
"""

from __future__ import annotations  # so that an old Python gets as far as being told that it is too old

import hashlib
import os
import platform
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_WHICH_PYTHON = "import sys; print(sys.hexversion, sys.platform, sys.maxsize, ascii(sys.base_prefix))"


def newest_python(macos: int | None, intel: bool) -> int:
    """Returns the last 3.x for which ONNX Runtime has a wheel. It dropped Intel Macs and each old macOS."""
    if macos is not None and macos < 13:
        return 12
    return 13 if macos is not None and (intel or macos < 14) else 14


def what_to_do(minor: int, is_64_bit: bool, macos: int | None, intel: bool) -> str:
    """Returns the advice for a computer on which the libraries cannot be installed."""
    newest = newest_python(macos, intel)
    if macos is not None and macos < (12 if intel else 11):
        return f"Zonkcam needs macOS {12 if intel else 11} or newer."
    if is_64_bit and 11 <= minor <= newest:
        return "Check the connection to the internet, and see pip's message above."
    return (
        f"On this computer Zonkcam needs a 64-bit Python from 3.11 to 3.{newest}, and this is "
        f"{'' if is_64_bit else 'a 32-bit '}3.{minor}. Get 3.{newest} from python.org, and run "
        f"`{f'py -3.{newest}' if os.name == 'nt' else f'python3.{newest}'} start.py`."
    )


def _advice() -> str:
    release = platform.mac_ver()[0]
    # An older Python calls every macOS from 11 on "10.16".
    macos = (13 if release.startswith("10.16") else int(release.split(".")[0])) if release else None
    return what_to_do(sys.version_info.minor, sys.maxsize > 2**32, macos, platform.machine() == "x86_64")


def _is_from_this_python() -> bool:
    """Says whether this Python made .venv. It did not if that was another, or one that has been removed."""
    try:
        own, its = (
            subprocess.check_output([each, "-Ic", _WHICH_PYTHON]) for each in (sys.executable, PYTHON)
        )
    except (OSError, subprocess.CalledProcessError):
        return False
    return own == its


def install(extras: str) -> None:
    """Installs Zonkcam into .venv. It does nothing, and needs no network, if this pyproject.toml is there."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp, usable = HOME / f"installed{extras}", _is_from_this_python()
    if usable and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting Zonkcam up in .venv. This needs the internet once, and a minute or two.", file=sys.stderr)
    try:
        venv.create(HOME, clear=not usable, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {HOME}: {error}. On Debian or Ubuntu, install python3-venv.")
    # With wheels only, pip takes an older release where the newest would have to be compiled.
    pip = [str(PYTHON), "-m", "pip", "install", "--only-binary=:all:", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"The installation failed. {_advice()}")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    """Installs if need be, and then becomes the command. Windows has no exec, so there it runs as a child."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(_advice())
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON.with_stem("zonkcam")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the child's to handle
    sys.exit(child.returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
