"""A video file: as a plain generator of frames, and as a camera."""

import os
from collections.abc import Iterator
from pathlib import Path

from vision.sources.camera import CameraError, Frame
from vision.sources.film import BREAK_SECONDS, label_of
from vision.sources.recording import Recording

_MOST_NAMED = 3  # damaged spots, in one message


class DamagedVideo(CameraError):
    """Raised at the end, when every frame that could be read has been given."""


def _faults(damage: list[float], is_cut_off: bool, end: float) -> str:
    """Returns the words for where a video is damaged and where it is cut off, or "" if it is neither."""
    spots = [f"{t:.1f} s" for t in damage]
    later = " and later" if spots[_MOST_NAMED:] else ""
    faults = [f"damaged at {', '.join(spots[:_MOST_NAMED])}{later}"] if spots else []
    faults += [f"cut off at {end:.1f} s"] if is_cut_off else []
    return ", and ".join(faults)


def video_frames(file: Path) -> Iterator[Frame]:
    """Yields every frame at its time by the file's clock. After a break in a film, the view is another.

    Raises `CameraError` if there is none, and `DamagedVideo` at the end if some may be lost.
    """
    from av import FFmpegError

    from vision.sources.ffmpeg import SAME_SPOT_SECONDS, Playback

    if not file.is_file():
        raise CameraError(f"There is no file called {file}.")
    film, video = label_of(file), Playback()
    count, view, last = 0, 0, 0.0
    try:
        for t, picture, _ in video.frames(str(file.resolve())):
            if film and count and round(t - last, 2) >= BREAK_SECONDS:
                view += 1
            count, last = count + 1, t
            yield Frame(t, picture, view)
    except FFmpegError:
        video.is_cut_off = True
    if not count:  # an MP4 that is cut off has usually lost its index, and FFmpeg cannot tell it from noise
        cause = "it is cut off, damaged or of another kind" if file.stat().st_size else "it is empty"
        raise CameraError(f"{file.name} is not a video that can be played: {cause}.")
    before_the_cut = [t for t in video.damage if not video.is_cut_off or last - t > SAME_SPOT_SECONDS]
    faults = _faults(before_the_cut, video.is_cut_off, last)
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
