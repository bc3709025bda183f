"""However Zonkcam is stopped, its one file has every game."""

import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.backups import states_in
from tests.support.running import serving, zonkcam_after
from web.storage.database import FILE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals or modes")


# Says when it has closed everything, and is sent a second signal while it does.
TELLS_OF_CLOSING = """
import signal, sys
from web.live.dashboard import Dashboard

def close(self, close=Dashboard.close):
    signal.raise_signal(signal.SIGHUP)
    close(self)
    print("closed", file=sys.stderr)

Dashboard.close = close
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT", "SIGKILL"])
def test_a_copy_of_the_one_file_has_every_game_and_can_be_put_back(tmp_path, name):
    data, copy = tmp_path / "data", tmp_path / "copy"
    command = zonkcam_after(TELLS_OF_CLOSING)
    hangs_up = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}
    with serving(data, command=command, **hangs_up) as server:
        earlier, backup = server.act(id := server.new_game(), "12346"), (data / FILE).read_bytes()
        last = server.act(id, "bank")
        server.stop(getattr(signal, name))
    is_caught = name != "SIGKILL"
    assert ("closed" in server.said, server.process.returncode == 0) == (is_caught, is_caught)
    copy.mkdir()
    shutil.copy(data / FILE, copy)
    (data / FILE).write_bytes(backup)
    assert (states_in(copy), states_in(data)) == ({id: last}, {id: earlier})


@posix_only
def test_under_nohup_it_outlives_its_terminal(tmp_path):
    nohup = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
    with serving(tmp_path, **nohup) as server:
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        assert server.call("/api/games")[0] == 200
