import errno
import re
import socket
import ssl
import urllib.request
from contextlib import ExitStack, suppress
from unittest.mock import Mock

import psutil
import pytest

from tests.support.running import Running, eventually, serving
from web.serving.server import listen, open_to_phones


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


def test_a_port_that_fails_for_another_reason_is_not_called_in_use(monkeypatch):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=PermissionError(13, "Permission denied")))
    with pytest.raises(OSError, match=r"Port 80 cannot be used .*Permission denied"):
        listen("127.0.0.1", 80)


@pytest.mark.in_memory
def test_lan_takes_the_next_port_or_none(dashboard, tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "create_server", tried := Mock(side_effect=OSError(errno.EADDRINUSE, "")))
    monkeypatch.setattr("web.serving.certificate.certificate", Mock())
    dashboard.port, dashboard.table.database.folder = 8350, tmp_path
    with pytest.raises(OSError, match="Port 8351 is in use"):
        open_to_phones(None, dashboard)
    assert (tried.call_count, dashboard.lan_port) == (1, None)
