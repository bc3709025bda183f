"""No webcam is at hand, so these stand in for OpenCV's capture and for the system's list of cameras."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.running import eventually
from vision.sources import capture, main_thread, webcam
from vision.sources.webcam import Webcam

SHADES = {"Table camera": 10, "Face camera": 200}


@pytest.fixture
def laptop(monkeypatch):
    laptop = SimpleNamespace(cameras=["Table camera", "Face camera"], opened=[], listed_on=set())

    class Capture:
        def __init__(self, number=99, backend=None):
            self.name = laptop.cameras[number] if number < len(laptop.cameras) else None
            laptop.opened += [(self.name, threading.current_thread().name)] if self.name else []

        def isOpened(self):
            return self.name in laptop.cameras

        def read(self):
            threading.Event().wait(0.01)
            return self.isOpened(), np.full((8, 8, 3), SHADES.get(self.name, 0), np.uint8)

        get = set = release = lambda *_: None

    def enumerate_cameras(backend):
        laptop.listed_on.add(threading.current_thread().name)
        return [SimpleNamespace(index=index, name=name) for index, name in enumerate(laptop.cameras)]

    monkeypatch.setattr(webcam.cv2, "VideoCapture", Capture)
    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=enumerate_cameras)
    )
    monkeypatch.setattr(capture, "_RETRY_SECONDS", 0.02)
    return laptop


@pytest.mark.parametrize("source", ["0", "webcam:Table camera"])
def test_the_face_camera_never_takes_the_place_of_one_that_is_unplugged(laptop, source):
    with closing(Webcam(source)) as camera:
        eventually(lambda: camera.read(0.05))
        laptop.cameras = ["Face camera"]
        eventually(lambda: "Table camera will not open" in camera.trouble)
        camera.read(0)
        laptop.cameras = ["Face camera", "Table camera"]
        assert eventually(lambda: camera.read(0.05)).picture.max() == SHADES["Table camera"]
        assert camera.source == "webcam:Table camera"
    assert {name for name, _ in laptop.opened} == {"Table camera"}


def test_cameras_are_offered_by_name_and_twins_are_told_apart(laptop):
    laptop.cameras = ["Face camera", "USB", "USB"]
    assert list(Webcam.on_offer()) == ["webcam:Face camera", "webcam:USB", "webcam:USB (2)"]


def test_a_number_still_works_where_cameras_cannot_be_listed(laptop, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    with closing(Webcam("1")) as camera:
        assert eventually(lambda: camera.read(0.05)).picture.max() == SHADES["Face camera"]
        assert Webcam.on_offer() == {}


def test_on_macos_the_main_thread_asks_permission_and_lists_cameras(laptop, monkeypatch):
    monkeypatch.setattr(main_thread, "NEEDED", True)
    here = threading.current_thread().name
    with closing(Webcam("0")) as camera:
        eventually(lambda: main_thread.run_errands(0.01) or camera.read(0))
    assert laptop.listed_on == {here}
    assert laptop.opened == [("Table camera", here), ("Table camera", "capture")]
