"""Nothing leaves the computer, and nothing is written outside the data folder."""

import io
import os
import shutil
import sys
import tempfile
from contextlib import closing

import psutil
import pytest

from tests.support.client import Client
from tests.support.proxy import MockProxy
from tests.support.running import ROOT, Running, eventually
from tests.support.samples import SAMPLES
from web.live.dashboard import Dashboard
from web.live.demo import DEMO_FILM

# Left to itself, ONNX Runtime reports within 20 seconds. The film's sixth throw comes after that.
THROWS = 6


def test_a_game_opens_no_outside_connection_and_writes_only_to_its_data_folder(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    with MockProxy() as proxy:
        # Built from nothing, since ONNX Runtime also keeps quiet when it sees variables such as CI.
        env = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR", "TEMP"), str(home))
        env |= {"PYTHONPATH": str(ROOT), "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""), **proxy.variables}
        arguments = "serve", "--data", tmp_path / "data", "--camera", DEMO_FILM
        with Running(*arguments, env=env, cwd=home) as server:
            id, process, peers = server.new_game(), psutil.Process(server.process.pid), set()

            def played():
                peers.update(link.raddr.ip for link in process.net_connections() if link.raddr)
                return server.state(id)["version"] >= THROWS

            eventually(played, seconds=120)
    assert proxy.requests == []
    assert peers <= {"127.0.0.1"}
    assert list(home.iterdir()) == []
    assert (tmp_path / "data" / "zonkcam.sqlite3").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows a file takes its folder's permissions")
@pytest.mark.parametrize("is_new", [True, False], ids=["a new database", "one from an earlier release"])
def test_no_other_account_can_read_the_database_in_a_folder_that_all_may(tmp_path, is_new):
    tmp_path.chmod(0o755)
    if not is_new:
        shutil.copy(ROOT / "tests/fixtures/format-2/zonkcam.sqlite3", tmp_path)
        (tmp_path / "zonkcam.sqlite3").chmod(0o644)
    with closing(Dashboard(tmp_path)) as dashboard:
        Client(dashboard).new_game()
        modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("*.sqlite3*")}
    assert modes == {"zonkcam.sqlite3": 0o600, "zonkcam.sqlite3-journal": 0o600}


def test_deleting_all_pictures_asks_first_and_spares_films_that_are_not_ours(client, tmp_path):
    (tmp_path / "films").mkdir()
    (wedding := tmp_path / "films" / "wedding.mkv").write_text("precious")
    asked = client.get("/camera").text.partition('<dialog popover id="delete-pictures"')[2]
    assert "/camera/forget-pictures" in asked.partition("</dialog>")[0]
    client.post("/camera/forget-pictures")
    assert wedding.exists()


def test_a_large_upload_is_not_spooled_to_a_temporary_file(client, monkeypatch):
    monkeypatch.delattr(tempfile, "TemporaryFile")
    id, padded = client.new_game(), (SAMPLES / "01-white.jpg").read_bytes() + bytes(2_000_000)
    client.post(f"/games/{id}/photo", data={"photo": (io.BytesIO(padded), "dice.jpg")})
    assert client.state(id)["version"] == 1
