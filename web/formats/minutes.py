"""The last minute before the camera, for bug reports: what was read in each frame, and no picture."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from vision.sources.camera import CameraError, Frame
from vision.sources.video import video_frames
from vision.throws.observation import Observation
from web.formats.text import text_of

_SUFFIX = ".json"
_FORMAT, _VERSION = "zonkcam-minute", 1


class _Minute(msgspec.Struct):
    format: str
    format_version: int
    observations: list[Observation]


def minute_file(observations: Iterable[Observation]) -> bytes:
    faceless = [
        msgspec.structs.replace(seen, dice=tuple(replace(die, portrait=b"") for die in seen.dice))
        for seen in observations
    ]
    return msgspec.json.encode(_Minute(_FORMAT, _VERSION, faceless))


def read_minute(file: Path) -> list[Observation]:
    try:
        minute = msgspec.json.decode(text_of(file.read_bytes()), type=_Minute)
        if minute.format != _FORMAT:
            raise ValueError("it is of another kind")
        if minute.format_version > _VERSION:
            raise ValueError("it comes from a newer Zonkcam")
    except ValueError as error:
        raise CameraError(f"{file.name} is not a saved minute: {str(error).rstrip('.')}.") from None
    return minute.observations


def footage_in(file: Path) -> Iterable[Frame | Observation]:
    """A video, or a saved minute."""
    return read_minute(file) if file.suffix.lower() == _SUFFIX and file.is_file() else video_frames(file)
