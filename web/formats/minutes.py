"""The last minute before the camera, for bug reports: what was read in each frame, and no picture."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from vision.sources.camera import CameraError, Frame
from vision.sources.video import video_frames
from vision.throws.observation import Observation
from web.formats.headings import Heading, check_heading
from web.formats.text import text_of

_SUFFIX = ".json"
_HEADING = Heading("zonkcam-minute", 1)


class _Minute(Heading, kw_only=True):
    observations: list[Observation]


def minute_file(observations: Iterable[Observation]) -> bytes:
    faceless = [
        msgspec.structs.replace(seen, dice=tuple(replace(die, portrait=b"") for die in seen.dice))
        for seen in observations
    ]
    return msgspec.json.encode(_Minute(*msgspec.structs.astuple(_HEADING), observations=faceless))


def read_minute(file: Path) -> list[Observation]:
    try:
        check_heading(text := text_of(file.read_bytes()), _HEADING)
        return msgspec.json.decode(text, type=_Minute).observations
    except ValueError as error:
        raise CameraError(
            f"{file.name} is not a saved minute that this Zonkcam reads: {str(error).rstrip('.')}."
        ) from None


def footage_in(file: Path) -> Iterable[Frame | Observation]:
    """A video, or a saved minute."""
    return read_minute(file) if file.suffix.lower() == _SUFFIX and file.is_file() else video_frames(file)
