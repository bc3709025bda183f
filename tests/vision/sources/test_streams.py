import ssl
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.running import eventually
from vision.sources.stream import Stream
from web.serving.certificate import certificate


class NoStream(BaseHTTPRequestHandler):
    """The path is the status to answer with."""

    def do_GET(self):
        self.send_response(int(self.path[1:]))
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(b"<h1>My camera</h1>")

    def log_message(self, *_):
        pass


def trouble_with(address):
    with closing(Stream(address)) as camera:
        return eventually(lambda: camera.trouble)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), NoStream) as server:
        server.start = threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start
        yield server
        server.shutdown()


@pytest.mark.parametrize(("status", "cause"), [(200, "web page"), (401, "password"), (404, "error 404")])
def test_an_address_that_is_no_stream_says_what_it_is(server, status, cause):
    server.start()
    trouble = trouble_with(f"http://me:secret@127.0.0.1:{server.server_port}/{status}")
    assert cause in trouble
    assert "secret" not in trouble


def test_a_self_signed_certificate_is_named(server, tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate(tmp_path))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.start()
    assert "self-signed" in trouble_with(f"https://127.0.0.1:{server.server_port}/200")


def test_an_address_where_nothing_answers():
    with ThreadingHTTPServer(("127.0.0.1", 0), NoStream) as gone:
        port = gone.server_port
    assert "nothing answers" in trouble_with(f"http://127.0.0.1:{port}/video")
