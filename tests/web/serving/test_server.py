import re
import socket
import ssl
import urllib.request
from contextlib import ExitStack, suppress

import psutil

from tests.support.running import Running, eventually, serving


def test_only_loopback_is_listened_on_by_default(server):
    assert [
        c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ] == ["127.0.0.1"]


def test_https_keeps_its_certificate_and_serves_beside_idle_connections(tmp_path):
    certificates = []
    for _ in range(2):
        with Running("serve", "--data", tmp_path, "--lan") as server, ExitStack() as idle:
            port = int(re.search(r'id="screen-link">https://[\d.]+:(\d+)', server.page("/phones"))[1])
            for _ in range(20):
                idle.enter_context(socket.create_connection(("127.0.0.1", port)))
            trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            with urllib.request.urlopen(f"https://127.0.0.1:{port}/", context=trust, timeout=30) as response:
                assert response.status == 200
            certificates.append(ssl.get_server_certificate(("127.0.0.1", port)))
    assert certificates[0] == certificates[1]


def listening_after_a_free_port():
    """The port before a free one may belong to any other connection."""
    with socket.create_server(("127.0.0.1", 0)) as free, suppress(OSError):
        return socket.create_server(("127.0.0.1", free.getsockname()[1] + 1))
    return None


def test_phones_are_let_in_from_the_page_even_if_the_next_port_is_taken(tmp_path):
    with eventually(listening_after_a_free_port) as taken:
        port = taken.getsockname()[1]
        with serving(tmp_path, port=port - 1) as server:
            assert [server.post("/phones/open", b"camera=on") for _ in range(2)] == [200, 200]
            shared = int(re.search(r'id="camera-link">https://[\d.]+:(\d+)', server.page("/phones"))[1])
            trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            with urllib.request.urlopen(f"https://127.0.0.1:{shared}/camera", context=trust) as response:
                assert (shared != port, b"Waiting for the phone" in response.read()) == (True, True)
