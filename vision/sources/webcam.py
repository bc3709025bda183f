"""A camera that is built in or plugged in. Its source is `webcam:NAME`, or its number."""

import os
import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterable
from contextlib import suppress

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


def _place(path: str, number: int) -> str:
    """Returns a tag for a camera's socket. Linux's path only numbers it, and Windows' names a backend."""
    if path.startswith("/dev/"):
        path = os.path.realpath(f"/sys/class/video4linux/video{number}/device")
    return f"{zlib.crc32(path.lower().partition('#{')[0].encode()) % 2**16:04x}"


def _plugged_in() -> dict[tuple[str, str], list[tuple[int, int]]]:
    """Returns, by each camera's name and place, the backends that list it, each with its number there."""
    cameras = defaultdict(list)
    for backend in _BACKENDS:
        with suppress(ImportError, OSError, RuntimeError):
            from cv2_enumerate_cameras import enumerate_cameras

            for each in sorted(main_thread.on_main_thread(enumerate_cameras, backend), key=lambda c: c.index):
                cameras[each.name, _place(each.path or "", each.index)].append((backend, each.index))
    return cameras


def _names(name: str, place: str, cameras: Iterable[tuple[str, str]]) -> list[str]:
    """Returns all that a source may call a camera. The first is its own, which for a twin has its place."""
    places = [where for other, where in cameras if other == name]
    by_place, by_order = f"{name} #{place}", f"{name} ({places.index(place) + 1})"
    return [by_place if len(places) > 1 else name, name, by_place, by_order]


def _set_up(capture: cv2.VideoCapture, backend: int) -> None:
    """Asks for 720p in Motion JPEG. Uncompressed, many webcams manage only 10 frames a second."""
    mjpg = cv2.VideoWriter.fourcc(*"MJPG")
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    if capture.get(cv2.CAP_PROP_FOURCC) != mjpg:
        capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # some drivers forget it when the size changes
    if backend == cv2.CAP_V4L2 and capture.get(cv2.CAP_PROP_FOURCC) == mjpg:
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # OpenCV would print "Corrupt JPEG data" for padded frames


def _next_picture(capture: cv2.VideoCapture) -> Picture | None:
    """Returns the next picture, or None after a short wait if that frame is bad."""
    with suppress(cv2.error, ImageError):
        arrived, picture = capture.read()
        if arrived:
            return np.asarray(picture) if picture.ndim == 3 else load_image(picture.tobytes())
    time.sleep(_BAD_FRAME_SECONDS)
    return None


class Webcam(CapturedCamera):
    """A webcam, which is followed by its name and socket.

    Numbers shift when one is unplugged, and the next might be the one that faces the room. So a number only
    says which camera is meant at first.
    """

    SOURCE = rf"[0-9]{{1,4}}|{_BY_NAME}.{{1,200}}"
    FIRST = "0"  # the source of the computer's first camera
    if_slow = "Add light, or close other programs."  # in dim light a webcam exposes each frame for longer

    def __init__(self, source: str) -> None:
        self._camera = "", ""  # the name and the place of the one that was last opened
        self._asked = False  # for permission, on macOS
        self._sample: Picture | None = None  # of the last picture
        super().__init__(source, f"Camera {source}" if source.isdigit() else source.removeprefix(_BY_NAME))

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        cameras = _plugged_in()
        names = (_names(*camera, cameras)[0] for camera in cameras)
        return {_BY_NAME + name: name for name in names}

    def _ways_in(self) -> list[tuple[int, int]]:
        """Returns each backend that has the camera, with its number there, and settles on its name."""
        cameras = _plugged_in()
        number = int(self.source) if self.source.isdigit() else None
        meant = [
            camera
            for camera, [(_, its_number), *_] in cameras.items()
            if its_number == number or self.name in _names(*camera, cameras)
        ]
        if not meant:
            return [] if number is None else [(backend, number) for backend in _BACKENDS]
        self._camera = self._camera if self._camera in meant else meant[0]
        if not self.name.endswith(f" #{self._camera[1]}"):  # a twin keeps its place while the other is away
            self.name = _names(*self._camera, cameras)[0]
        self.source = _BY_NAME + self.name
        return cameras[self._camera]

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
