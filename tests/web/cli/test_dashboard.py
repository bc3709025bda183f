import socket
import subprocess

from tests.support.mjpeg import MjpegServer
from tests.support.running import ROOT, ZONKCAM, Running, eventually


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*ZONKCAM, "--port", str(taken.getsockname()[1]), "--data", tmp_path, "--no-browser"]
        result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=60, check=False)
    assert (result.returncode, "is in use" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


def test_a_failing_stream_blocks_nothing_and_never_shows_its_password(tmp_path):
    with MjpegServer() as stream:
        url = stream.url.replace("//", "//me:hunter2@")
        with Running("serve", "--data", tmp_path, "--camera", url) as server:
            id, shown = server.new_game(), []

            def says(words):
                shown.extend(server.page(path) for path in ("/", "/camera", f"/games/{id}"))
                return words in shown[-1]

            eventually(lambda: says("Waiting for 5 dice"))
            for failure in ("stall", "drop"):
                stream.mode = failure
                eventually(lambda: says("Camera disconnected"))
                server.act(id, "22346")
                stream.mode = "send"
                eventually(lambda: says("Waiting for 5 dice"))
    assert "hunter2" not in "".join(shown) + server.said
