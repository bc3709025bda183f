"""A camera that is built in or plugged in. Its source is `webcam:NAME`, or its number."""

import re
import sys
from collections import Counter
from contextlib import suppress

import cv2
import numpy as np

from vision.sources import main_thread
from vision.sources.camera import Frame
from vision.sources.capture import CapturedCamera
from vision.sources.live import SILENT_SECONDS

_BACKENDS = {"win32": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "darwin": [cv2.CAP_AVFOUNDATION]}.get(
    sys.platform, [cv2.CAP_V4L2]
)
_BY_NAME = "webcam:"


def _plugged_in(backend: int) -> dict[str, int]:
    """Each camera's number for now, by its name. Empty where they cannot be listed."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        cameras = main_thread.on_main_thread(lambda: enumerate_cameras(backend))
    except (ImportError, OSError, RuntimeError):
        return {}
    numbers, twins = {}, Counter[str]()
    for camera in cameras:
        twins[name := str(camera.name)] += 1
        numbers[name if twins[name] == 1 else f"{name} ({twins[name]})"] = camera.index
    return numbers


def _set_up(capture: cv2.VideoCapture) -> None:
    """Uncompressed, many webcams manage only 10 frames a second at 720p."""
    mjpg = cv2.VideoWriter.fourcc(*"MJPG")
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    if capture.get(cv2.CAP_PROP_FOURCC) != mjpg:
        capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # some drivers forget it when the size changes


class Webcam(CapturedCamera):
    """Numbers shift when one is unplugged, and the next might be the one that faces the room.

    So a number only says which camera is meant at first. From then on, that one is looked for by name.
    """

    FIRST = "0"
    if_slow = "Add light, or close other programs."  # in dim light a webcam exposes each frame for longer

    def __init__(self, source: str) -> None:
        self._last_change: Frame | None = None
        self._asked = False
        super().__init__(source)

    @property
    def name(self) -> str:
        return f"Camera {self.source}" if self.source.isdigit() else self.source.removeprefix(_BY_NAME)

    @classmethod
    def takes(cls, source: str) -> bool:
        return bool(re.fullmatch(rf"[0-9]{{1,4}}|{_BY_NAME}.{{1,200}}", source)) and source.isprintable()

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        return {_BY_NAME + name: name for name in _plugged_in(_BACKENDS[0])}

    def _number(self, backend: int) -> int | None:
        numbers = _plugged_in(backend)
        if not self.source.isdigit():
            return numbers.get(self.name)
        number = int(self.source)
        self.source = next((_BY_NAME + name for name in numbers if numbers[name] == number), self.source)
        return number

    def _ask_permission(self, number: int) -> None:
        """Opening it there shows the prompt. This thread then retries until the answer is yes."""
        if main_thread.NEEDED and not self._asked:
            self._asked = True
            with suppress(TimeoutError):
                main_thread.on_main_thread(lambda: cv2.VideoCapture(number, _BACKENDS[0]).release())

    def _open(self) -> cv2.VideoCapture:
        for backend in _BACKENDS:
            if (number := self._number(backend)) is not None:
                self._ask_permission(number)
                if (capture := cv2.VideoCapture(number, backend)).isOpened():
                    _set_up(capture)
                    return capture
        return cv2.VideoCapture()

    def _why_not(self) -> str:
        return "it is not connected, is in use, or needs permission"

    def _is_frozen(self, frame: Frame) -> bool:
        """A sensor always has noise. An unplugged webcam may repeat its last frame for ever."""
        sample = Frame(frame.t, frame.picture[::8, ::8])
        if not self._last_change or not np.array_equal(sample.picture, self._last_change.picture):
            self._last_change = sample
        return frame.t - self._last_change.t > SILENT_SECONDS
