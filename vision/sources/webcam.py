"""A camera that is built in or plugged in. Its source is its number."""

import re
import sys

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from vision.sources.camera import Frame
from vision.sources.capture import CapturedCamera
from vision.sources.live import SILENT_SECONDS

_BACKENDS = {"win32": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "darwin": [cv2.CAP_AVFOUNDATION]}.get(
    sys.platform, [cv2.CAP_V4L2]
)


class Webcam(CapturedCamera):
    FIRST = "0"

    def __init__(self, source: str) -> None:
        self._last_change: Frame | None = None
        super().__init__(source)

    @property
    def name(self) -> str:
        return f"Camera {self.source}"

    @classmethod
    def takes(cls, source: str) -> bool:
        return bool(re.fullmatch(r"[0-9]{1,4}", source))

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        return {str(camera.index): str(camera.name) for camera in enumerate_cameras(_BACKENDS[0])}

    @classmethod
    def ask_permission(cls, source: str) -> None:
        """macOS shows its camera prompt only for the main thread. The capture thread then retries."""
        if sys.platform == "darwin":
            cv2.VideoCapture(int(source)).release()

    def _open(self) -> cv2.VideoCapture:
        for backend in _BACKENDS:
            if (capture := cv2.VideoCapture(int(self.source), backend)).isOpened():
                # Uncompressed, many webcams manage only 10 frames a second at 720p.
                mjpg = cv2.VideoWriter.fourcc(*"MJPG")
                capture.set(cv2.CAP_PROP_FOURCC, mjpg)
                capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
                capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
                if capture.get(cv2.CAP_PROP_FOURCC) != mjpg:
                    capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # some drivers forget it when the size changes
                break
        return capture

    def _is_frozen(self, frame: Frame) -> bool:
        """A sensor always has noise. An unplugged webcam may repeat its last frame for ever."""
        sample = Frame(frame.t, frame.picture[::8, ::8])
        if not self._last_change or not np.array_equal(sample.picture, self._last_change.picture):
            self._last_change = sample
        return frame.t - self._last_change.t > SILENT_SECONDS
