"""What webcams and streams share: a thread reads them, and reopens them for as long as it takes.

A kind only writes `_pictures`. Each reopening begins another view. If the thread hangs in a driver, `read`
acts as its watchdog, and starts another in its place.
"""

import threading
import time
from abc import abstractmethod
from collections.abc import Generator
from contextlib import closing

from vision.arrays import Picture
from vision.sources.camera import CameraError, Frame, Status
from vision.sources.live import LiveCamera

Pictures = Generator[Picture | None, None, None]
_STUCK_SECONDS = 45.0  # longer than any time limit of a driver's or a stream's own
_RETRY_SECONDS = 1.5  # between attempts to open it, so that a missing camera costs little
_CLOSING_SECONDS = 1.0  # for which its thread is waited for, since a driver may hang


class CapturedCamera(LiveCamera):
    def __init__(self, source: str, name: str = "") -> None:
        super().__init__(source, name)
        self._start()

    @abstractmethod
    def _pictures(self) -> Pictures:
        """Opens the camera, and yields each picture, or None for a bad one. It may raise `CameraError`."""

    def _start(self) -> None:
        self._alive_at = time.monotonic()
        self._thread = threading.Thread(target=self._capture, name="capture", daemon=True)
        self._thread.start()

    def read(self, timeout: float) -> Frame | None:
        if time.monotonic() - self._alive_at > _STUCK_SECONDS:
            self._lose(f"{self.name} does not answer. Unplug it, and plug it in again.")
            self._start()  # a driver that never returns cannot be interrupted, only left behind
        return super().read(timeout)

    def close(self) -> None:
        """Stops the thread and waits for it, since Python aborts if it exits while that is inside OpenCV."""
        super().close()
        self._thread.join(_CLOSING_SECONDS)

    def _is_still_wanted(self) -> bool:
        """Tells the watchdog that this thread is alive, and returns whether it should go on."""
        self._alive_at = time.monotonic()
        return not self._closed.is_set() and self._thread is threading.current_thread()

    def _capture(self) -> None:
        while self._is_still_wanted():
            self._view += 1
            try:
                with closing(self._pictures()) as pictures:
                    for picture in pictures:
                        if not self._is_still_wanted():
                            return
                        if picture is not None:
                            self._push(Frame(time.monotonic(), picture, self._view))
            except CameraError as error:
                if self.status != Status.WATCHING:  # one that was working may be back at once
                    self._lose(f"{self.name} will not open: {error}.")
            self._closed.wait(_RETRY_SECONDS)
