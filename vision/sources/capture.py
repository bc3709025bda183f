"""What webcams and streams share: OpenCV reads them on a thread, and reopens them for as long as it takes."""

import threading
import time
from abc import abstractmethod

import cv2

from vision.sources.camera import Frame
from vision.sources.live import LiveCamera

_STUCK_SECONDS = 20.0  # longer than any time limit of OpenCV's own
_RETRY_SECONDS = 1.5


class CapturedCamera(LiveCamera):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.will_not_open = False
        self._start()

    @abstractmethod
    def _open(self) -> cv2.VideoCapture: ...

    @abstractmethod
    def _why_not(self) -> str:
        """Asked when it will not open."""

    def _is_frozen(self, frame: Frame) -> bool:
        return False

    def _start(self) -> None:
        self._alive = time.monotonic()
        self._thread = threading.Thread(target=self._capture, name="capture", daemon=True)
        self._thread.start()

    def read(self, timeout: float) -> Frame | None:
        if time.monotonic() - self._alive > _STUCK_SECONDS:
            self._start()  # a driver that never returns cannot be interrupted, only left behind
        return super().read(timeout)

    def _wanted(self) -> bool:
        self._alive = time.monotonic()
        return not self._closed.is_set() and self._thread is threading.current_thread()

    def _pump(self, capture: cv2.VideoCapture) -> None:
        while self._wanted():
            arrived, picture = capture.read()
            frame = Frame(time.monotonic(), picture, self._view)
            if not arrived or self._is_frozen(frame):
                return
            self._push(frame)

    def _capture(self) -> None:
        while self._wanted():
            capture = self._open()
            opened, self._view = capture.isOpened(), self._view + 1
            try:
                self._pump(capture)
            except cv2.error:
                pass  # handled like any other loss of the picture
            finally:
                capture.release()
            self._lose(self._silence if opened else f"{self.name} will not open: {self._why_not()}.")
            self.will_not_open = not opened
            self._closed.wait(_RETRY_SECONDS)
