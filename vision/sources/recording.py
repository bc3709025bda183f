"""What video files and folders of photos share: they play at their own speed, and stop while nobody reads."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

from vision.sources.camera import Camera, CameraError, Frame, Status

_CATCH_UP_SECONDS = 0.25  # a reader that falls further behind holds the recording up


class Recording(Camera):
    recorded = True

    def __init__(self, source: str, frames: Iterator[Frame]) -> None:
        super().__init__(source, Path(source).name)
        self.status = Status.WATCHING
        self._frames = frames
        self._began = -math.inf  # the recording's start on our clock. It moves on while nobody reads
        self._next: Frame | None = None

    def read(self, timeout: float) -> Frame | None:
        try:
            frame = self._next = self._next or next(self._frames, None)
        except CameraError as error:
            frame, self.trouble = None, str(error)
        if frame is None:
            self.status = Status.ENDED
            return None
        now = time.monotonic()
        slack = 0 if self.stills or frame.t == 0 else _CATCH_UP_SECONDS
        self._began = max(self._began, now - frame.t - slack)
        wait = self._began + frame.t - now
        if self._closed.wait(max(0, min(wait, timeout))) or wait > timeout:
            return None
        self._next = None
        return frame
