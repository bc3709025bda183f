"""Sets Zonkcam up in .venv, with nothing but Python, and runs it.

python start.py [ARGUMENTS]       the zonkcam command
python start.py test [ARGUMENTS]  the tests
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing, and needs no network, when this pyproject.toml is installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = HOME / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting Zonkcam up in .venv. This needs the internet, once.", file=sys.stderr)
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {HOME}: {error}. On Debian or Ubuntu, install python3-venv.")
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr
    ):
        sys.exit("The installation failed: see pip's message above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Zonkcam needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=2", *arguments[1:]]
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
