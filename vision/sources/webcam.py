"""A camera that is built in or plugged in. Its source is `webcam:NAME`, or its number."""

import os
import sys
import time
import zlib
from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Picture
from vision.images import ImageError, load_image
from vision.sources import main_thread
from vision.sources.camera import CameraError
from vision.sources.capture import CapturedCamera, Pictures
from vision.sources.live import SILENT_SECONDS

_BACKENDS = {"win32": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "darwin": [cv2.CAP_AVFOUNDATION]}.get(
    sys.platform, [cv2.CAP_V4L2]
)
_BY_NAME = "webcam:"
_BLANK_LEVELS = 32  # between the darkest and brightest of a picture of nothing, as under a hand or a lid
_BLANK_SECONDS = 15.0  # after which that is reopened too, since Windows sends black from an unplugged camera
_WAKING_SECONDS = 5.0  # for a first picture. A phone that acts as a webcam takes a few
_BAD_FRAME_SECONDS = 0.03  # before the next is asked for


class _Device(NamedTuple):
    """A camera as one backend lists it."""

    backend: int
    number: int
    place: str  # stands for the socket that it is plugged into
    names: tuple[str, ...]  # all that a source may call it. The first is its own


def _place(path: str, number: int) -> str:
    """Linux's path changes with the number. Windows' ends in the id of the backend that lists it."""
    if path.startswith("/dev/"):
        path = os.path.realpath(f"/sys/class/video4linux/video{number}/device")
    return f"{zlib.crc32(path.lower().partition('#{')[0].encode()) % 2**16:04x}"


def _plugged_in() -> list[_Device]:
    """Returns the cameras of every backend that can list them. Namesakes are told apart by their places."""
    found: list[tuple[int, int, str, str]] = []
    for backend in _BACKENDS:
        with suppress(ImportError, OSError, RuntimeError):
            from cv2_enumerate_cameras import enumerate_cameras

            cameras = main_thread.on_main_thread(enumerate_cameras, backend)
            found += sorted((backend, c.index, _place(c.path or "", c.index), c.name) for c in cameras)
    devices = []
    for backend, number, place, name in found:
        places = list({where: None for _, _, where, other in found if other == name})
        placed, counted = f"{name} #{place}", f"{name} ({places.index(place) + 1})"
        devices.append(
            _Device(backend, number, place, (placed if places[1:] else name, name, placed, counted))
        )
    return devices


def _set_up(capture: cv2.VideoCapture, backend: int) -> None:
    """Uncompressed, many webcams manage only 10 frames a second at 720p."""
    mjpg = cv2.VideoWriter.fourcc(*"MJPG")
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    if capture.get(cv2.CAP_PROP_FOURCC) != mjpg:
        capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # some drivers forget it when the size changes
    if backend == cv2.CAP_V4L2 and capture.get(cv2.CAP_PROP_FOURCC) == mjpg:
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # OpenCV would print "Corrupt JPEG data" for padded frames


def _next_picture(capture: cv2.VideoCapture) -> Picture | None:
    with suppress(cv2.error, ImageError):
        arrived, picture = capture.read()
        if arrived:
            return np.asarray(picture) if picture.ndim == 3 else load_image(picture.tobytes())
    time.sleep(_BAD_FRAME_SECONDS)
    return None


class Webcam(CapturedCamera):
    """Numbers shift when one is unplugged, and the next might be the one that faces the room.

    So a number only says which camera is meant at first. From then on, that one is looked for by name.
    """

    SOURCE, FIRST = rf"[0-9]{{1,4}}|{_BY_NAME}.{{1,200}}", "0"
    if_slow = "Add light, or close other programs."  # in dim light a webcam exposes each frame for longer

    def __init__(self, source: str) -> None:
        self._place, self._asked = "", False
        self._sample: Picture | None = None  # of the last picture
        super().__init__(source, f"Camera {source}" if source.isdigit() else source.removeprefix(_BY_NAME))

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        return {_BY_NAME + device.names[0]: device.names[0] for device in _plugged_in()}

    def _ways_in(self) -> list[tuple[int, int]]:
        """Returns each backend that has the camera, with its number there."""
        devices, number = _plugged_in(), int(self.source) if self.source.isdigit() else None
        meant = [device for device in devices if device.number == number or self.name in device.names]
        if not meant:
            return [] if number is None else [(backend, number) for backend in _BACKENDS]
        ours = next((device for device in meant if device.place == self._place), meant[0])
        self._place, self.name = ours.place, self.name if self.name == ours.names[2] else ours.names[0]
        self.source = _BY_NAME + self.name
        return [(device.backend, device.number) for device in devices if device.names == ours.names]

    def _pictures(self) -> Pictures:
        cause = "it is not connected, is in use, or needs permission"
        for backend, number in self._ways_in():
            if main_thread.NEEDED and not self._asked:  # opening it there shows the prompt for permission
                self._asked = True
                with suppress(TimeoutError):
                    main_thread.on_main_thread(cv2.VideoCapture, number, backend).release()
            capture = cv2.VideoCapture(number, backend)
            try:
                if capture.isOpened():
                    _set_up(capture, backend)
                    if (yield from self._while_it_works(capture)):
                        return
                    cause = "it is connected, but gives no picture. Close other programs that use it"
            finally:
                capture.release()
        raise CameraError(cause)

    def _while_it_works(self, capture: cv2.VideoCapture) -> Generator[Picture | None, None, bool]:
        """Yields pictures until they stop or freeze, and returns whether there were any.

        A sensor has noise, so one picture over and over is a fault, unless it is blank.
        """
        worked, due = False, time.monotonic() + _WAKING_SECONDS
        while time.monotonic() < due:
            if (picture := _next_picture(capture)) is not None:
                before, self._sample = self._sample, picture[::8, ::8]
                is_blank = np.ptp(self._sample, axis=(0, 1)).max() < _BLANK_LEVELS
                is_new = before is None or not np.array_equal(self._sample, before)
                if is_new or (is_blank and not worked):
                    worked, due = True, time.monotonic() + (_BLANK_SECONDS if is_blank else SILENT_SECONDS)
            yield picture if worked else None
        return worked
