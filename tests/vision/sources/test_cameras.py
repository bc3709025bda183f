from contextlib import closing

import numpy as np
import pytest

from tests.support.mjpeg import MjpegServer
from tests.support.running import eventually
from vision.sources.browser import BrowserCamera
from vision.sources.camera import CameraError, Frame
from vision.sources.kinds import open_camera
from vision.sources.stream import Stream, stream_name


def test_only_the_newest_frame_is_kept():
    camera = BrowserCamera()
    for t in range(3):
        camera.receive("phone", Frame(t, np.zeros((2, 2, 3), np.uint8)))
    assert (camera.read(0).t, camera.read(0)) == (2, None)


def test_another_lens_is_another_view():
    camera, views = BrowserCamera(), []
    for lens in (1, 1, 2):
        camera.receive("phone", Frame(0, np.zeros((2, 2, 3), np.uint8), lens))
        views.append(camera.read(0).view)
    assert views[0] == views[1] != views[2]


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
