import threading
from contextlib import closing

import numpy as np
import pytest

from tests.support.mjpeg import MjpegServer
from tests.support.running import eventually
from vision.sources import capture, webcam
from vision.sources.browser import BrowserCamera
from vision.sources.camera import CameraError, Frame
from vision.sources.kinds import open_camera
from vision.sources.stream import Stream, stream_name
from vision.sources.webcam import Webcam


def test_only_the_newest_frame_is_kept():
    camera = BrowserCamera()
    for t in range(3):
        camera.receive("phone", Frame(t, np.zeros((2, 2, 3), np.uint8)))
    assert (camera.read(0).t, camera.read(0)) == (2, None)


@pytest.mark.parametrize("failure", ["stall", "drop"])
def test_a_stream_that_fails_comes_back(failure):
    with MjpegServer() as stream, closing(Stream(stream.url)) as camera:
        eventually(lambda: camera.read(0.1))
        stream.mode = failure
        eventually(lambda: not camera.read(0.1) and camera.trouble)
        assert "127.0.0.1" in camera.trouble
        stream.mode = "send"
        eventually(lambda: camera.read(0.1))
        assert not camera.trouble


class FakeWebcam:
    def __init__(self, frozen):
        self.frozen, self.count = frozen, 0

    def isOpened(self):
        return True

    def read(self):
        threading.Event().wait(0.01)
        self.count += not self.frozen
        return True, np.full((16, 16, 3), self.count % 200, np.uint8)

    def release(self):
        pass


def test_a_frozen_webcam_is_reopened(monkeypatch):
    webcams = iter([FakeWebcam(frozen=True), FakeWebcam(frozen=False)])
    monkeypatch.setattr(Webcam, "_open", lambda _: next(webcams))
    monkeypatch.setattr(webcam, "SILENT_SECONDS", 0.2)
    with closing(Webcam("0")) as camera:
        eventually(lambda: not camera.read(0.05) and "stopped" in camera.trouble)
        eventually(lambda: (frame := camera.read(0.1)) and frame.picture.any())


def test_a_webcam_that_hangs_on_opening_is_left_behind(monkeypatch):
    release, calls = threading.Event(), []

    def open_slowly(_):
        calls.append(1)
        if len(calls) == 1:
            release.wait()
        return FakeWebcam(frozen=False)

    monkeypatch.setattr(Webcam, "_open", open_slowly)
    monkeypatch.setattr(capture, "_STUCK_SECONDS", 0.3)
    with closing(Webcam("0")) as camera:
        assert eventually(lambda: camera.read(0.05))
    release.set()


@pytest.mark.parametrize(
    "url",
    [
        "rtsp://me:secret@127.0.0.1/a",
        "http://127.0.0.1/v?pwd=secret",
        "rtsp://me:se/cret@127.0.0.1",
        "http://127.0.0.1/v?pwd=a@secret",
    ],
)
def test_a_password_is_never_part_of_the_name(url):
    assert "cret" not in stream_name(url)


def test_sources_that_do_not_exist(tmp_path):
    with pytest.raises(CameraError, match="no camera, file or folder"):
        open_camera(str(tmp_path / "missing.mp4"))
