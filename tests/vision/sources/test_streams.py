"""Streams from servers on loopback."""

import errno
import socket
import ssl
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import pytest

from tests.support.mjpeg import MjpegServer
from tests.support.rtsp import RtspServer
from tests.support.running import eventually
from vision.images import as_jpeg
from vision.sources import capture, live, stream
from vision.sources.camera import Status
from vision.sources.kinds import open_camera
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
    with closing(open_camera(address)) as camera:
        return eventually(lambda: camera.trouble)


def shows(camera, shade, shape=(96, 160, 3)):
    def is_it(frame):
        return frame and abs(frame.picture.mean() - shade) < 4 and frame.picture.shape == shape

    eventually(lambda: is_it(camera.read(0.05)))


@pytest.fixture
def rtsp():
    with RtspServer() as server:
        yield server


@pytest.fixture
def tls(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate(tmp_path))
    return context


@pytest.mark.parametrize("scheme", ["rtsp", "RTSP", "Rtsp"])
def test_rtsp_plays_and_holds_no_frame_back(rtsp, scheme):
    """H.264 says that a frame is whole only with the next. A decoder's threads would each keep one more."""
    rtsp.send(50)
    with closing(open_camera(rtsp.url.replace("rtsp", scheme))) as camera:
        shows(camera, 50)
        rtsp.send(200, frames=2)
        shows(camera, 200)


def test_rtsp_comes_back_after_the_camera_has_hung_up(rtsp, monkeypatch):
    monkeypatch.setattr(capture, "_RETRY_SECONDS", 0.02)
    rtsp.send(50)
    with closing(open_camera(rtsp.url)) as camera:
        shows(camera, 50)
        rtsp.hang_up()
        rtsp.send(200)
        shows(camera, 200)


def test_a_stream_that_is_slow_to_start_is_waited_for(rtsp, monkeypatch):
    monkeypatch.setattr(live, "SILENT_SECONDS", 0.1)
    monkeypatch.setattr(stream, "_TIMEOUT_SECONDS", (20, 0.1))
    with closing(open_camera(rtsp.url)) as camera:
        assert (camera.read(0.8), camera.status, camera.trouble) == (None, Status.STARTING, "")
        rtsp.send(50)
        shows(camera, 50)


def test_a_stream_that_never_starts_says_so(monkeypatch):
    monkeypatch.setattr(stream, "_TIMEOUT_SECONDS", (0.3, 0.1))
    with MjpegServer() as server:
        server.mode = "stall"
        assert "no picture in time" in trouble_with(server.url)


def test_a_stream_of_which_nothing_can_be_decoded_is_given_up(monkeypatch):
    monkeypatch.setattr(stream, "_TIMEOUT_SECONDS", (1, 1))
    with MjpegServer() as server, closing(open_camera(server.url)) as camera:
        shows(camera, 90, (120, 160, 3))
        server.jpeg = server.jpeg[:20]
        eventually(lambda: not camera.read(0.05) and "will not open" in camera.trouble)


def test_a_stream_that_changes_shape_is_not_squashed(rtsp):
    rtsp.send(50)
    with closing(open_camera(rtsp.url)) as camera:
        shows(camera, 50)
        rtsp.send(50, size=(96, 160))
        shows(camera, 50, (160, 96, 3))
    with MjpegServer() as server, closing(open_camera(server.url)) as camera:
        server.jpeg = as_jpeg(eventually(lambda: camera.read(0.05)).picture.swapaxes(0, 1).copy())
        shows(camera, 90, (160, 120, 3))


def test_rtsp_names_a_wrong_password_and_a_wrong_path():
    with RtspServer(login="me:se@cret") as server:
        right = server.url.replace("//", "//me:se%40cret@")
        assert "name and password" in trouble_with(server.url)
        assert "name and password" in trouble_with(right.replace("%40", ""))
        assert "Check the end of the address" in trouble_with(right.replace("table", "chair"))
        server.send(50)
        with closing(open_camera(right)) as camera:
            shows(camera, 50)


def test_a_camera_at_home_may_sign_its_own_certificate(tls):
    with RtspServer(tls=tls) as server, closing(open_camera(server.url)) as camera:
        server.send(50)
        shows(camera, 50)


def test_elsewhere_the_system_must_trust_the_certificate(tls, tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "_is_at_home", lambda _: False)
    with RtspServer(tls=tls) as server:
        assert "certificate is not trusted" in trouble_with(server.url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate(tmp_path)))
        server.send(50)
        with closing(open_camera(server.url)) as camera:
            shows(camera, 50)


def test_which_hosts_are_at_home():
    """Nothing is sent to these."""
    home, away = ["192.168.1.20", "10.0.0.2", "fe80::1", "cam", "cam.local"], ["example.com", "8.8.8.8"]
    assert [host for host in home + away if stream._is_at_home(host)] == home


@pytest.mark.parametrize(
    ("status", "cause"), [(200, "web page"), (401, "password"), (404, "error 404"), (503, "with an error")]
)
def test_an_address_that_is_no_stream_says_what_it_is(status, cause):
    with ThreadingHTTPServer(("127.0.0.1", 0), NoStream) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        trouble = trouble_with(f"HTTP://me:secret@127.0.0.1:{server.server_port}/{status}")
        server.shutdown()
    assert cause in trouble
    assert "secret" not in trouble


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_an_address_where_nothing_answers(scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "nothing answers" in trouble_with(f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}/video")


def test_a_name_that_the_network_does_not_know(rtsp, monkeypatch):
    def unknown(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "nothing answers" in trouble_with(rtsp.url)


@pytest.mark.parametrize(
    ("scheme", "at_home", "cause"),
    [
        ("https", False, "its certificate"),
        ("https", True, "it sends no video"),
        ("http", False, "it sends no video"),
    ],
)
def test_a_certificate_is_blamed_only_where_one_was_checked(monkeypatch, scheme, at_home, cause):
    def fail(*_, **__):
        raise av.FFmpegError(errno.EIO, "I/O error")

    monkeypatch.setattr(av, "open", fail)
    monkeypatch.setattr(stream, "_is_at_home", lambda _: at_home)
    assert f"will not open: {cause}" in trouble_with(f"{scheme}://127.0.0.1/video")
