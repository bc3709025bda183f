"""A video file: as a plain generator of frames, and as a camera."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.sources.camera import CameraError, Frame
from vision.sources.containers import is_cut_off
from vision.sources.film import BREAK_SECONDS, label_of
from vision.sources.recording import Recording

_MOST_BAD_FRAMES = 1000  # in a row. OpenCV answers alike for a bad frame and for the end of the file
_HOLE_SECONDS, _HOLE_FRAMES = 1.0, 10  # without a picture. Some containers skip damage without a word
_MOST_NAMED = 3


class DamagedVideo(CameraError):
    """Raised at the end, when every frame that could be read has been given."""


def _faults(file: Path, spots: list[float], end: float) -> str:
    faults = []
    if is_cut_off(file):
        faults.append(f"cut off at {end:.1f} s")
        spots = [t for t in spots if end - t > _HOLE_SECONDS]  # the cut spoils its last frame
    if spots:
        places = ", ".join(f"{t:.1f} s" for t in spots[:_MOST_NAMED])
        faults.insert(0, f"damaged at {places}{' and later' if spots[_MOST_NAMED:] else ''}")
    return ", and ".join(faults)


def video_frames(file: Path) -> Iterator[Frame]:
    """Every frame, timed by the file's own clock, since many files vary their frame rate.

    In a game's film a hole is no damage but a break, after which the view is another.
    """
    if not file.is_file():
        raise CameraError(f"There is no file called {file}.")
    film, view = label_of(file), 0
    capture = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG)
    try:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate, t, count, failures = capture.get(cv2.CAP_PROP_FPS), -1.0, 0, 0
        step = 1 / rate if rate > 0 else 1 / 30  # for frames whose own time is missing
        spots: list[float] = []
        while failures < _MOST_BAD_FRAMES:
            arrived, picture = capture.read()
            if not arrived:
                failures += 1
                continue
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            hole = count and not film and stamp - t > max(_HOLE_SECONDS, _HOLE_FRAMES * step)
            view += bool(film and count and round(stamp - t, 2) >= BREAK_SECONDS)
            if (failures or hole) and not (spots and t - spots[-1] < _HOLE_SECONDS):
                spots.append(max(0, t))
            t, count, failures = stamp if stamp > t else t + step, count + 1, 0
            yield Frame(t, picture, view)
    finally:
        capture.release()
    if not count:
        cause = "it is cut off" if is_cut_off(file) else "it is empty, damaged or of another kind"
        raise CameraError(f"{file.name} is not a video that can be played: {cause}.")
    faults = _faults(file, spots, t)
    if film and count < film.frames and not faults:
        faults = f"damaged: {film.frames - count:,} of its frames are lost"
    if faults:
        raise DamagedVideo(f"{file.name} is {faults}. The rest was read, but a throw may be missing.")


class Video(Recording):
    def __init__(self, source: str) -> None:
        super().__init__(source, video_frames(Path(source)))

    @classmethod
    def takes(cls, source: str) -> bool:
        return os.path.isfile(source)
