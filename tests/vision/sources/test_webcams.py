"""No webcam is at hand, so these stand in for OpenCV's capture and for the system's list of cameras."""

import itertools
import sys
import threading
from contextlib import closing
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.support.running import eventually
from vision.images import as_jpeg
from vision.sources import capture, main_thread, webcam
from vision.sources.webcam import Webcam

MSMF, DSHOW, V4L2 = cv2.CAP_MSMF, cv2.CAP_DSHOW, cv2.CAP_V4L2
NOISE = itertools.count()
TABLE, FACE = 100, 200


def picture_of(shade, noise=0):
    """Its top half has the shade, and its bottom half is nearly black."""
    picture = np.full((32, 32, 3), shade, np.uint8)
    picture[16:] = noise % 7
    return picture


@dataclass
class Device:
    name: str
    shade: int = TABLE
    socket: str = "1"
    backends: tuple = (MSMF, DSHOW, V4L2)
    silent_on: tuple = ()  # backends through which it opens, and gives nothing
    still: object = None  # a picture to repeat
    has_mjpg: bool = True
    forgetful: bool = False  # a change of size resets its format
    faults: list = field(default_factory=list)  # each spoils one frame


class Laptop:
    def __init__(self):
        self.devices = [Device("Table camera"), Device("Face camera", FACE, "2")]
        self.opened, self.listed_on, self.in_use = [], set(), []

    def seen_by(self, backend):
        return [device for device in self.devices if backend in device.backends]

    def enumerate_cameras(self, backend):
        self.listed_on.add(threading.current_thread().name)
        return [
            SimpleNamespace(index=index, name=device.name, path=rf"\\?\usb#{device.socket}#{{{backend}}}")
            for index, device in enumerate(self.seen_by(backend))
        ]


class Capture:
    def __init__(self, laptop, number, backend):
        self.laptop, self.backend, self.settings = laptop, backend, {}
        self.device = dict(enumerate(laptop.seen_by(backend))).get(int(number))
        if self.device:
            laptop.opened.append((self.device.shade, threading.current_thread().name))
        laptop.in_use.append(self)
        self.get, self.release = self.settings.get, lambda: laptop.in_use.remove(self)

    def set(self, setting, value):
        if setting != cv2.CAP_PROP_FOURCC or self.device.has_mjpg:
            self.settings[setting] = value
        if setting == cv2.CAP_PROP_FRAME_HEIGHT and self.device.forgetful:
            self.settings.pop(cv2.CAP_PROP_FOURCC, None)

    def isOpened(self):
        return any(device is self.device for device in self.laptop.devices)

    def read(self):
        threading.Event().wait(0.01)
        device = self.device
        fault = device.faults.pop() if device.faults else ""
        if fault == "error":
            raise cv2.error("a bad frame")
        if fault == "none" or not self.isOpened() or self.backend in device.silent_on:
            return False, None
        picture = picture_of(device.shade, next(NOISE)) if device.still is None else device.still
        if self.backend != V4L2:
            return True, picture
        # Many webcams put stray bytes between a JPEG's markers. Unless told not to, OpenCV decodes it.
        jpeg = as_jpeg(picture, quality=100).replace(b"\xff\xda", b"\1\2\xff\xda", 1)
        raw = np.frombuffer(jpeg[:200] if fault == "half" else jpeg, np.uint8)[None]
        return True, raw if self.get(cv2.CAP_PROP_CONVERT_RGB) == 0 else cv2.imdecode(raw, cv2.IMREAD_COLOR)


@pytest.fixture
def laptop(monkeypatch):
    laptop = Laptop()
    monkeypatch.setattr(webcam.cv2, "VideoCapture", lambda *arguments: Capture(laptop, *arguments))
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", laptop)
    monkeypatch.setattr(webcam, "_BACKENDS", [MSMF, DSHOW])
    monkeypatch.setattr(capture, "_RETRY_SECONDS", 0.02)
    return laptop


@pytest.fixture
def impatient(monkeypatch):
    for limit in ("webcam.SILENT_SECONDS", "webcam._WAKING_SECONDS", "live.SILENT_SECONDS"):
        monkeypatch.setattr(f"vision.sources.{limit}", 0.2)


def frames_of(camera, count):
    return [eventually(lambda: camera.read(0.05)) for _ in range(count)]


def shade_of(camera):
    return frames_of(camera, 1)[0].picture.max()


def says(camera, words):
    eventually(lambda: not camera.read(0.02) and words in camera.trouble)


@pytest.mark.parametrize("source", ["0", "webcam:Table camera"])
def test_the_face_camera_never_takes_the_place_of_one_that_is_unplugged(laptop, impatient, source):
    with closing(Webcam(source)) as camera:
        assert shade_of(camera) == TABLE
        del laptop.devices[0]
        says(camera, "Table camera will not open: it is not connected")
        laptop.devices.append(Device("Table camera", socket="3"))
        assert (shade_of(camera), camera.source) == (TABLE, "webcam:Table camera")
    assert {shade for shade, _ in laptop.opened} == {TABLE}


def test_twins_never_change_places(laptop, impatient):
    table, face = laptop.devices = [Device("USB"), Device("USB", FACE, "2")]
    first, second = Webcam.on_offer()
    laptop.devices = [face, table]
    assert list(Webcam.on_offer()) == [second, first]
    laptop.devices = [face]
    with closing(Webcam(first)) as camera:
        says(camera, "not connected")
        laptop.devices = [face, table]
        assert shade_of(camera) == TABLE
    assert {shade for shade, _ in laptop.opened} == {TABLE}


def test_a_twin_that_is_plugged_in_later_does_not_take_over(laptop, impatient):
    laptop.devices = [Device("USB")]
    with closing(Webcam("webcam:USB")) as camera:
        [before] = frames_of(camera, 1)
        laptop.devices = [Device("USB", FACE, "2"), Device("USB")]
        eventually(lambda: (frame := camera.read(0.05)) and frame.view != before.view)
    assert {shade for shade, _ in laptop.opened} == {TABLE}


def test_a_twin_can_be_named_by_its_turn_as_stored_settings_do(laptop):
    laptop.devices = [Device("USB", FACE), Device("USB", TABLE, "2")]
    with closing(Webcam("webcam:USB (2)")) as camera:
        assert (shade_of(camera), camera.source) == (TABLE, list(Webcam.on_offer())[1])


def test_on_linux_a_place_is_the_socket_and_not_the_number(monkeypatch):
    sockets = {"video0": "usb1/1-2", "video2": "usb1/1-3", "video4": "usb1/1-2"}
    monkeypatch.setattr(webcam.os.path, "realpath", lambda path: sockets[path.split("/")[-2]])
    first, other, replugged = (webcam._place(f"/dev/video{number}", number) for number in (0, 2, 4))
    assert first == replugged != other


def test_a_camera_that_only_directshow_knows_is_offered_and_opened(laptop):
    laptop.devices.insert(0, Device("Phone app", 150, "", backends=(DSHOW,)))
    assert list(Webcam.on_offer().values()) == ["Table camera", "Face camera", "Phone app"]
    with closing(Webcam("webcam:Phone app")) as camera:
        assert shade_of(camera) == 150


def test_one_that_opens_without_a_picture_says_so_and_directshow_is_tried(laptop, impatient):
    laptop.devices[0].silent_on = MSMF, DSHOW
    with closing(Webcam("0")) as camera:
        says(camera, "it is connected, but gives no picture")
        laptop.devices[0].silent_on = (MSMF,)
        assert shade_of(camera) == TABLE


@pytest.mark.parametrize(("backend", "fault"), [(MSMF, "none"), (MSMF, "error"), (V4L2, "half")])
def test_bad_frames_do_not_close_it(laptop, monkeypatch, backend, fault):
    monkeypatch.setattr(webcam, "_BACKENDS", [backend])
    with closing(Webcam("0")) as camera:
        frames = frames_of(camera, 1)
        laptop.devices[0].faults = [fault] * 3
        eventually(lambda: not laptop.devices[0].faults)
        frames += frames_of(camera, 3)
    assert (len(laptop.opened), len({frame.view for frame in frames})) == (1, 1)


def test_padded_jpegs_print_nothing(laptop, monkeypatch, capfd):
    monkeypatch.setattr(webcam, "_BACKENDS", [V4L2])
    Capture(laptop, 0, V4L2).read()
    assert "Corrupt JPEG data" in capfd.readouterr().err
    with closing(Webcam("0")) as camera:
        assert shade_of(camera) == pytest.approx(TABLE, abs=2)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("colour", [0, 16, (0, 135, 0)], ids=["black", "video black", "empty green"])
def test_a_covered_webcam_stays_open_and_watching(laptop, impatient, colour):
    with closing(Webcam("0")) as camera:
        frames = frames_of(camera, 1)
        laptop.devices[0].still = np.full((32, 32, 3), colour, np.uint8)
        while frames[-1].t < frames[0].t + 0.8:
            frames += frames_of(camera, 1)
    assert (len(laptop.opened), frames[-1].view) == (1, frames[0].view)


def test_one_that_stays_black_is_reopened_and_keeps_giving_its_picture(laptop, monkeypatch):
    """An unplugged webcam may send black for ever, even when it is plugged in again."""
    monkeypatch.setattr(webcam, "_BLANK_SECONDS", 0.1)
    laptop.devices[0].still, views = np.zeros((32, 32, 3), np.uint8), set()
    with closing(Webcam("0")) as camera:
        eventually(lambda: views.add(frames_of(camera, 1)[0].view) or len(views) == 3)
        assert not camera.trouble


def test_a_frozen_webcam_is_not_watched_until_it_thaws(laptop, impatient):
    with closing(Webcam("0")) as camera:
        laptop.devices[0].still = picture_of(50)
        says(camera, "gives no picture")
        laptop.devices[0].still = None
        assert shade_of(camera) == TABLE


def test_a_webcam_that_hangs_on_opening_is_left_behind(laptop, monkeypatch):
    hangs, freed = [True], threading.Event()

    def open_slowly(*arguments):
        if hangs and hangs.pop():
            freed.wait()
        return Capture(laptop, *arguments)

    monkeypatch.setattr(webcam.cv2, "VideoCapture", open_slowly)
    monkeypatch.setattr(capture, "_STUCK_SECONDS", 0.3)
    with closing(Webcam("0")) as camera:
        assert shade_of(camera) == TABLE
    freed.set()


def test_a_number_still_works_where_cameras_cannot_be_listed(laptop, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    with closing(Webcam("1")) as camera:
        assert (shade_of(camera), Webcam.on_offer()) == (FACE, {})


def test_on_macos_the_main_thread_asks_permission_and_lists_cameras(laptop, monkeypatch):
    monkeypatch.setattr(main_thread, "NEEDED", True)
    here = threading.current_thread().name
    with closing(Webcam("0")) as camera:
        eventually(lambda: main_thread.run_errands(0.01) or camera.read(0))
    assert laptop.listed_on == {here}
    assert laptop.opened == [(TABLE, here), (TABLE, "capture")]


def test_on_macos_permission_is_asked_for_once(laptop, monkeypatch):
    monkeypatch.setattr(main_thread, "NEEDED", True)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    asked = []
    monkeypatch.setattr(main_thread, "on_main_thread", lambda job, *given: asked.append(given) or job(*given))
    with closing(Webcam("7")) as camera:
        says(camera, "Camera 7 will not open")  # by then both backends have been tried
    assert asked == [(7, MSMF)]


@pytest.mark.parametrize(
    ("backend", "quirk", "in_mjpg", "undecoded"),
    [
        (MSMF, {}, True, False),
        (V4L2, {"forgetful": True}, True, True),
        (V4L2, {"has_mjpg": False}, False, False),
    ],
)
def test_a_webcam_is_set_to_720p_in_motion_jpeg_and_is_let_go_when_it_is_closed(
    laptop, monkeypatch, backend, quirk, in_mjpg, undecoded
):
    monkeypatch.setattr(webcam, "_BACKENDS", [backend])
    monkeypatch.setattr(capture, "_CLOSING_SECONDS", 30)
    laptop.devices = [Device("USB", **quirk)]
    with closing(Webcam("0")) as camera:
        frames_of(camera, 1)
        [get] = (each.get for each in laptop.in_use)
    assert laptop.in_use == []
    assert (get(cv2.CAP_PROP_FRAME_WIDTH), get(cv2.CAP_PROP_FRAME_HEIGHT)) == (1280, 720)
    assert (get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG")) == in_mjpg
    assert (get(cv2.CAP_PROP_CONVERT_RGB) == 0) == undecoded


def test_a_twin_keeps_its_place_in_its_name_while_the_other_is_away(laptop):
    laptop.devices = [Device("USB"), Device("USB", FACE, "2")]
    first, _ = Webcam.on_offer()
    del laptop.devices[1]
    with closing(Webcam(first)) as camera:
        assert (shade_of(camera), camera.source) == (TABLE, first)


def test_a_name_that_is_not_plugged_in_opens_no_other_camera(laptop):
    with closing(Webcam("webcam:Garden camera")) as camera:
        says(camera, "Garden camera will not open: it is not connected")
    assert laptop.opened == []
