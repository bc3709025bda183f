import threading
from contextlib import closing

import numpy as np
import pytest

from tests.support.mjpeg import MjpegServer
from tests.support.running import eventually
from vision.sources.browser import BrowserCamera
from vision.sources.camera import CameraError, Frame, FrameRefused, Status
from vision.sources.kinds import cameras_on_offer, is_live, open_camera
from vision.sources.none import NoCamera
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


def test_an_address_of_another_kind_is_refused_without_being_repeated():
    with pytest.raises(CameraError, match="starts with rtsp://") as refusal:
        open_camera("ftp://me:secret@127.0.0.1/video")
    assert "secret" not in str(refusal.value)


def test_a_page_may_name_a_live_camera_but_no_file_or_folder(tmp_path):
    sources = ["browser", "webcam:USB", "webcam:US\0B", __file__, str(tmp_path)]
    assert list(filter(is_live, sources)) == ["browser", "webcam:USB"]


def test_a_kind_with_one_source_has_a_button_and_goes_by_its_name(monkeypatch):
    monkeypatch.setattr("vision.sources.webcam.Webcam.on_offer", dict)
    assert cameras_on_offer() == {"browser": BrowserCamera().name, "none": NoCamera().name}


def test_no_camera_is_disconnected_only_if_it_stands_in_for_one_that_failed():
    assert (NoCamera().status, NoCamera(trouble="It is gone.").status) == (Status.NONE, Status.DISCONNECTED)


def test_a_second_phone_takes_over_only_once_the_first_is_silent(clock):
    camera = BrowserCamera()
    camera.receive("first", Frame(0, None))
    first = camera.read(0)
    with pytest.raises(FrameRefused, match="Another phone"):
        camera.receive("second", Frame(0, None))
    clock.now += 3
    camera.receive("second", Frame(0, None))
    assert camera.read(0).view != first.view


def test_a_phone_without_a_name_keeps_its_place_too(clock):
    camera = BrowserCamera()
    camera.receive("", Frame(0, None))
    with pytest.raises(FrameRefused):
        camera.receive("second", Frame(0, None))


def test_a_camera_is_disconnected_after_three_seconds_without_a_frame(clock):
    camera, states = BrowserCamera(), []
    camera.receive("phone", Frame(0, None))
    for clock.now in (0, 2.9, 3.1):
        camera.read(0)
        states.append((camera.status, "stopped sending" in camera.trouble))
    assert states == [(Status.WATCHING, False), (Status.WATCHING, False), (Status.DISCONNECTED, True)]


def test_a_reader_that_waits_is_woken_by_the_next_frame():
    camera, frames = BrowserCamera(), []
    reader = threading.Thread(target=lambda: frames.append(camera.read(600)), daemon=True)
    reader.start()
    camera.receive("phone", Frame(7, None))
    eventually(lambda: frames)
    assert frames[0].t == 7


def test_reading_from_no_camera_waits_so_that_its_reader_does_not_spin():
    camera, waits = NoCamera(), []
    camera._closed.wait = waits.append
    assert (camera.read(0.2), waits) == (None, [0.2])
