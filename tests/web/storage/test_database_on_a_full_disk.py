"""A disk that is really full: a small one in memory, which only the test's own process sees."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.running import ROOT
from web.live.dashboard import Dashboard


def fill(disk):
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)), open(disk / "filler", "ab", 0) as filler:
        filler.writelines(iter(lambda: bytes(4096), None))


def space_is_freed(disk):
    with closing(Dashboard(disk)) as dashboard:
        client = Client(dashboard)
        long, other, playing = (client.new_game() for _ in range(3))
        client.act(long, "22346")
        export = client.get(f"/api/games/{long}/export").json
        gift = {"step": "give_hit", "kind": "give_hit", "note": "Ann was given one. " * 30, "at": 1}
        long = client.call("/api/import", export | {"events": [gift] * 5000})[1]["id"]
        for id in (long, other):
            for name in range(100):
                dashboard.table.database.run("INSERT INTO pictures VALUES (?, ?, ?)", id, name, bytes(40_000))
    for deleting, freed in ((f"/games/{long}/delete", 7e6), ("/camera/forget-pictures", 3.5e6)):
        fill(disk)
        with closing(Dashboard(disk)) as dashboard:
            client = Client(dashboard)
            status, answer = client.call(f"/api/games/{playing}/actions", {"type": "skip"})
            assert (status, "The disk is full" in answer["error"]) == (507, True)
            assert client.get("/backup.zip").data.startswith(b"PK")
            assert "deleted" in client.post(deleting, follow_redirects=True).text
            assert shutil.disk_usage(disk).free > freed
            client.act(playing, "skip")
            assert dashboard.table.games.logs.damaged() == []
    print("space was freed")


def test_it_starts_and_more_than_the_reserve_can_be_deleted(tmp_path):
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=24m none "$0" && exec "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode:
        pytest.skip("this system lets no process mount a small disk of its own")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    ran = subprocess.run(
        [*mounted, sys.executable, __file__, tmp_path], env=environment, capture_output=True, text=True
    )
    assert ran.stdout == "space was freed\n", ran.stderr


if __name__ == "__main__":
    space_is_freed(Path(sys.argv[1]))
