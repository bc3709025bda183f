"""A video file: as a plain generator of frames, and as a camera."""

import os
from collections.abc import Iterator
from pathlib import Path

from vision.sources.camera import CameraError, Frame
from vision.sources.film import BREAK_SECONDS, label_of
from vision.sources.recording import Recording

_MOST_NAMED = 3


class DamagedVideo(CameraError):
    """Raised at the end, when every frame that could be read has been given."""


def video_frames(file: Path) -> Iterator[Frame]:
    """Yields every frame at its time by the file's clock. After a break in a film, the view is another."""
    from av import FFmpegError

    from vision.sources.ffmpeg import SAME_SPOT_SECONDS, Playback

    if not file.is_file():
        raise CameraError(f"There is no file called {file}.")
    film, video, count, view, last = label_of(file), Playback(), 0, 0, 0.0
    try:
        for count, (t, picture, _) in enumerate(video.frames(str(file.resolve())), 1):
            view += bool(film and count > 1 and round(t - last, 2) >= BREAK_SECONDS)
            yield Frame(last := t, picture, view)
    except FFmpegError:
        video.is_cut_off = True
    if not count:  # an MP4 that is cut off has usually lost its index, and FFmpeg cannot tell it from noise
        cause = "it is cut off, damaged or of another kind" if file.stat().st_size else "it is empty"
        raise CameraError(f"{file.name} is not a video that can be played: {cause}.")
    spots = [f"{t:.1f} s" for t in video.damage if not video.is_cut_off or last - t > SAME_SPOT_SECONDS]
    later = " and later" if spots[_MOST_NAMED:] else ""
    faults = [f"damaged at {', '.join(spots[:_MOST_NAMED])}{later}"] if spots else []
    faults += [f"cut off at {last:.1f} s"] if video.is_cut_off else []
    if film and count < film.frames and not faults:
        faults = [f"damaged: {film.frames - count:,} of its frames are lost"]
    if told := ", and ".join(faults):
        raise DamagedVideo(f"{file.name} is {told}. The rest was read, but a throw may be missing.")


class Video(Recording):
    def __init__(self, source: str) -> None:
        super().__init__(source, video_frames(Path(source)))

    @classmethod
    def takes(cls, source: str) -> bool:
        return os.path.isfile(source)
