"""Video files as plain generators of timestamped frames."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2

from vision.arrays import Picture


class CameraError(OSError):
    """A camera, a stream or a video file cannot be used. The message names the cause."""


class Frame(NamedTuple):
    t: float
    picture: Picture


def video_frames(file: Path) -> Iterator[Frame]:
    """Every frame, timed by the file's own clock, since many files vary their frame rate."""
    if not file.is_file():
        raise CameraError(f"There is no file called {file}.")
    capture = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG)
    try:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate, t, count = capture.get(cv2.CAP_PROP_FPS), -1.0, 0
        while (read := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t, count = stamp if stamp > t else t + 1 / (rate if rate > 0 else 30), count + 1
            yield Frame(t, read[1])
        if not count:
            raise CameraError(
                f"{file.name} is not a video that can be played: it is empty, damaged or of another kind."
            )
    finally:
        capture.release()
