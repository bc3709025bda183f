"""The last minute before the camera, for bug reports: what was read in each frame, and no picture."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from vision.reader.reading import SURE, Die, Doubt, chances_for
from vision.sources.camera import CameraError, Frame
from vision.sources.video import video_frames
from vision.throws.observation import Observation
from web.formats.headings import Heading, check_heading
from web.formats.text import text_of

_SUFFIX = ".json"
_HEADING = Heading("zonkcam-minute", 2)
_UNSURE = 0.7  # a chance that stays under `SURE` however many looks add up


class _Minute(Heading, kw_only=True):
    observations: list[Observation]


def _with_each_die(observations: Iterable[Observation], change: Callable[[Die], Die]) -> list[Observation]:
    return [msgspec.structs.replace(seen, dice=tuple(map(change, seen.dice))) for seen in observations]


def _with_chances(die: Die) -> Die:
    """A die of format 1 has only a confidence and a doubt. It gets chances that agree with both."""
    if die.chances:
        return die
    chance = min(max(die.confidence, 0.5), _UNSURE) if die.doubt else min(max(die.confidence, SURE), 1)
    return die.given(1, chances_for(die.value, chance), die.doubt or Doubt.UNSURE)


def minute_file(observations: Iterable[Observation]) -> bytes:
    faceless = _with_each_die(observations, lambda die: replace(die, portrait=b""))
    return msgspec.json.encode(_Minute(*msgspec.structs.astuple(_HEADING), observations=faceless))


def read_minute(file: Path) -> list[Observation]:
    try:
        check_heading(text := text_of(file.read_bytes()), _HEADING)
        return _with_each_die(msgspec.json.decode(text, type=_Minute).observations, _with_chances)
    except ValueError as error:
        raise CameraError(
            f"{file.name} is not a saved minute that this Zonkcam reads: {str(error).rstrip('.')}."
        ) from None


def footage_in(file: Path) -> Iterable[Frame | Observation]:
    """A video, or a saved minute."""
    return read_minute(file) if file.suffix.lower() == _SUFFIX and file.is_file() else video_frames(file)
