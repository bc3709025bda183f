"""A video file: as a plain generator of frames, and as a camera."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.sources.camera import CameraError, Frame
from vision.sources.recording import Recording


def video_frames(file: Path) -> Iterator[Frame]:
    """Every frame, timed by the file's own clock, since many files vary their frame rate."""
    if not file.is_file():
        raise CameraError(f"There is no file called {file}.")
    capture = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG)
    try:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate, t, count = capture.get(cv2.CAP_PROP_FPS), -1.0, 0
        step = 1 / rate if rate > 0 else 1 / 30  # for frames whose own time is missing
        while (read := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t, count = stamp if stamp > t else t + step, count + 1
            yield Frame(t, read[1])
        if not count:
            raise CameraError(
                f"{file.name} is not a video that can be played: it is empty, damaged or of another kind."
            )
    finally:
        capture.release()


class Video(Recording):
    def __init__(self, source: str) -> None:
        super().__init__(source, video_frames(Path(source)))

    @classmethod
    def takes(cls, source: str) -> bool:
        return os.path.isfile(source)
