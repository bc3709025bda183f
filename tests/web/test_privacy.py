"""Nothing leaves the computer, and nothing is written outside the data folder."""

import io
import os
import tempfile

import psutil

from tests.support.proxy import MockProxy
from tests.support.running import ROOT, Running, eventually
from tests.support.samples import SAMPLES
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


def test_a_large_upload_is_not_spooled_to_a_temporary_file(client, monkeypatch):
    monkeypatch.delattr(tempfile, "TemporaryFile")
    id, padded = client.new_game(), (SAMPLES / "01-white.jpg").read_bytes() + bytes(2_000_000)
    client.post(f"/games/{id}/photo", data={"photo": (io.BytesIO(padded), "dice.jpg")})
    assert client.state(id)["version"] == 1
