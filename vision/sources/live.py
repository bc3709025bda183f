"""What cameras have in common whose frames arrive in their own time."""

import threading
import time

from vision.sources.camera import Camera, Frame, Status

SILENT_SECONDS = 3.0  # without a frame, after which a camera counts as disconnected


class LiveCamera(Camera):
    """Keeps only the newest frame, so a slow reader never falls behind."""

    def __init__(self, source: str, name: str = "") -> None:
        super().__init__(source, name)
        self._newest: Frame | None = None
        self._heard_at = time.monotonic()  # when the last frame came
        self._view = 0  # counts up whenever the next frame does not follow from the last
        self._arrival = threading.Condition()

    def _push(self, frame: Frame) -> None:
        with self._arrival:
            self._newest, self._heard_at = frame, time.monotonic()
            self.status, self.trouble = Status.WATCHING, ""
            self._arrival.notify()

    def _lose(self, trouble: str) -> None:
        self.trouble, self.status = trouble, Status.DISCONNECTED

    def read(self, timeout: float) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest is not None, timeout)
            frame, self._newest = self._newest, None
            if self.status == Status.WATCHING and time.monotonic() - self._heard_at > SILENT_SECONDS:
                self._lose(f"{self.name} has stopped sending pictures.")
            return frame
