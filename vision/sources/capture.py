"""Where a table's frames come from. None of them ever blocks whoever asks for a frame for long."""

import os
import re
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from vision.images import ImageError, load_image, photos_in
from vision.sources.video import CameraError, Frame, video_frames

_SCHEMES = ("rtsp://", "rtsps://", "http://", "https://")
_BACKENDS = {"win32": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "darwin": [cv2.CAP_AVFOUNDATION]}.get(
    sys.platform, [cv2.CAP_V4L2]
)
SILENT_SECONDS = 3.0


def is_live(source: str) -> bool:
    return (source.isascii() and source.isdigit() and len(source) < 5) or source.lower().startswith(_SCHEMES)


def display_name(source: str) -> str:
    """A stream's address may hold a password anywhere but in its host, so only that is shown."""
    if "://" not in source:
        return f"Camera {source}" if is_live(source) else Path(source).name
    address = re.match(r"\w+://(?:[^/?#@]*@)?([\w.-]+)(?::\d+)?(?:[/?#][^@]*)?$", source)
    return f"The stream at {address[1]}" if address else "The stream"


def webcams() -> dict[str, str]:
    """The names of the cameras plugged in, by their source."""
    return {str(camera.index): str(camera.name) for camera in enumerate_cameras(_BACKENDS[0])}


def ask_permission(source: str) -> None:
    """macOS shows its camera prompt only for the main thread. The capture thread then retries."""
    if sys.platform == "darwin" and source.isdigit():
        cv2.VideoCapture(int(source)).release()


class Camera(ABC):
    recorded = False  # plays only while a game waits for it
    stills = False  # each frame is a photo of a throw
    ended = False

    def __init__(self) -> None:
        self.trouble = ""
        self._closed = threading.Event()

    @abstractmethod
    def read(self, timeout: float) -> Frame | None: ...

    def close(self) -> None:
        self._closed.set()


class PushedCamera(Camera):
    """Keeps only the newest frame that it is handed, so a slow reader never falls behind."""

    def __init__(self, silence: str = "No browser is sending pictures.") -> None:
        super().__init__()
        self.trouble = self._silence = silence
        self.dropped = 0
        self._sender: str | None = None
        self._newest: Frame | None = None
        self._heard = time.monotonic()
        self._arrival = threading.Condition()

    def admits(self, sender: str) -> bool:
        """Two phones at once would look like dice jumping about, so the first keeps its place."""
        with self._arrival:
            if time.monotonic() - self._heard > SILENT_SECONDS / 2 or self._sender is None:
                self._sender = sender
            return self._sender == sender

    def push(self, frame: Frame) -> None:
        with self._arrival:
            self.dropped += self._newest is not None
            self._newest, self._heard, self.trouble = frame, time.monotonic(), ""
            self._arrival.notify()

    def read(self, timeout: float) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest is not None, timeout)
            frame, self._newest = self._newest, None
            if time.monotonic() - self._heard > SILENT_SECONDS:
                self.trouble = self.trouble or self._silence
            return frame


class LiveCamera(PushedCamera):
    """A webcam or a stream, read on its own thread and reopened for as long as it takes."""

    _STUCK_SECONDS = 20.0

    def __init__(self, source: str) -> None:
        super().__init__(f"{display_name(source)} has stopped sending pictures.")
        self._source, self.trouble = source, ""
        self.will_not_open = False
        self._start()

    def _start(self) -> None:
        self._alive = time.monotonic()
        self._thread = threading.Thread(target=self._capture, name="capture", daemon=True)
        self._thread.start()

    def read(self, timeout: float) -> Frame | None:
        if time.monotonic() - self._alive > self._STUCK_SECONDS:
            self._start()  # a driver that never returns cannot be interrupted, only left behind
        return super().read(timeout)

    def _open(self) -> cv2.VideoCapture:
        if not self._source.isdigit():
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 4000]
            return cv2.VideoCapture(self._source, cv2.CAP_FFMPEG, limits)
        for backend in _BACKENDS:
            if (capture := cv2.VideoCapture(int(self._source), backend)).isOpened():
                # Uncompressed, many webcams manage only 10 frames a second at 720p.
                mjpg = cv2.VideoWriter.fourcc(*"MJPG")
                capture.set(cv2.CAP_PROP_FOURCC, mjpg)
                capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
                capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
                if capture.get(cv2.CAP_PROP_FOURCC) != mjpg:
                    capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # some drivers forget it when the size changes
                break
        return capture

    def _wanted(self) -> bool:
        self._alive = time.monotonic()
        return not self._closed.is_set() and self._thread is threading.current_thread()

    def _pump(self, capture: cv2.VideoCapture) -> None:
        previous, changed = None, time.monotonic()
        while self._wanted() and (read := capture.read())[0]:
            now, sample = time.monotonic(), read[1][::8, ::8]
            # A sensor always has noise. An unplugged webcam may repeat its last frame for ever.
            if previous is None or not self._source.isdigit() or not np.array_equal(sample, previous):
                previous, changed = sample, now
            elif now - changed > SILENT_SECONDS:
                return
            self.push(Frame(now, read[1]))

    def _capture(self) -> None:
        name = display_name(self._source)
        while self._wanted():
            capture = self._open()
            try:
                opened = capture.isOpened()
                self._pump(capture)
            except cv2.error:
                pass  # handled like any other loss of the picture
            finally:
                capture.release()
            missing = f"{name} will not open: it is not connected, is in use, or needs permission."
            self.trouble, self.will_not_open = self._silence if opened else missing, not opened
            self._closed.wait(1.5)


class Recording(Camera):
    """A video file at its own speed. Its clock stops while nobody reads it."""

    recorded = True

    def __init__(self, frames: Iterator[Frame]) -> None:
        super().__init__()
        self._frames, self._began = frames, -np.inf
        self._next: Frame | None = None

    def read(self, timeout: float) -> Frame | None:
        try:
            frame = self._next = self._next or next(self._frames, None)
        except CameraError as error:
            frame, self.trouble = None, str(error)
        if frame is None:
            self.ended = True
            return None
        now = time.monotonic()
        self._began = max(self._began, now - frame.t - (0 if self.stills or frame.t == 0 else 0.25))
        wait = self._began + frame.t - now
        if self._closed.wait(max(0, min(wait, timeout))) or wait > timeout:
            return None
        self._next = None
        return frame


class Album(Recording):
    """A folder of photos, each a throw."""

    stills = True
    _SECONDS_EACH = 2.0

    def __init__(self, folder: Path) -> None:
        super().__init__(self._photos(folder))

    def _photos(self, folder: Path) -> Iterator[Frame]:
        files = photos_in(folder)
        if not files:
            raise CameraError(f"There are no photos in {folder.name}.")
        for index, file in enumerate(files):
            try:
                picture, self.trouble = load_image(file), ""
                yield Frame(index * self._SECONDS_EACH, picture)
            except ImageError as error:
                self.trouble = f"{file.name}: {error}"


def open_camera(source: str) -> Camera | None:
    if source == "none":
        return None
    if source == "browser":
        return PushedCamera()
    if is_live(source):
        return LiveCamera(source)
    if "://" in source:
        raise CameraError("A stream's address starts with rtsp://, http:// or https://.")
    if os.path.isdir(source):
        return Album(Path(source))
    if os.path.isfile(source):
        return Recording(video_frames(Path(source)))
    raise CameraError(f"There is no camera, file or folder called {source}.")
