"""Saved minutes, for bug reports: the last minute's observations as JSON, with no picture in them."""

from collections.abc import Callable, Iterable, Iterator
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
_CELL_PIXELS = 0.01, 1000  # across a cell of the masks, from a picture two pixels wide to the largest
_LEAST_DIE_CELLS = 0.25  # across a die. The finder sees none nearly so small


class _Minute(Heading, kw_only=True):
    observations: list[Observation]


def _with_each_die(observations: Iterable[Observation], change: Callable[[Die], Die]) -> list[Observation]:
    return [msgspec.structs.replace(seen, dice=tuple(map(change, seen.dice))) for seen in observations]


def _with_chances(die: Die) -> Die:
    """Gives a die of format 1, which has only a confidence and a doubt, chances that agree with both."""
    if die.chances:
        return die
    chance = min(max(die.confidence, 0.5), _UNSURE) if die.doubt else min(max(die.confidence, SURE), 1)
    return die.given(1, chances_for(die.value, chance), die.doubt or Doubt.UNSURE)


def _checked(observations: list[Observation]) -> Iterator[Observation]:
    """Yields the observations, and raises `ValueError` at one that no camera could have made.

    As with a camera, a picture of another size begins another view.
    """
    grid = None
    for seen in observations:
        if not _CELL_PIXELS[0] <= seen.cell <= _CELL_PIXELS[1]:
            raise ValueError(f"a picture has an impossible size at {seen.t:g} s")
        if any(die.size < _LEAST_DIE_CELLS * seen.cell for die in seen.dice):
            raise ValueError(f"a die is impossibly small at {seen.t:g} s")
        before, grid = grid, (seen.cell, seen.hands.rows, seen.hands.columns)
        yield seen if before in (None, grid) else msgspec.structs.replace(seen, after_gap=True)


def minute_file(observations: Iterable[Observation]) -> bytes:
    """Returns the file's bytes. Face crops are left out, since they are pictures."""
    faceless = _with_each_die(observations, lambda die: replace(die, crop=b""))
    return msgspec.json.encode(_Minute(*msgspec.structs.astuple(_HEADING), observations=faceless))


def read_minute(file: Path) -> list[Observation]:
    """Returns a saved minute's observations. Raises `CameraError` for a file that is not one."""
    try:
        check_heading(text := text_of(file.read_bytes()), _HEADING)
        return _with_each_die(_checked(msgspec.json.decode(text, type=_Minute).observations), _with_chances)
    except (ValueError, RecursionError) as error:
        raise CameraError(
            f"{file.name} is not a saved minute that this Zonkcam reads: {str(error).rstrip('.')}."
        ) from None


def footage_in(file: Path) -> Iterable[Frame | Observation]:
    """Returns a saved minute's observations, or else a video's frames."""
    return read_minute(file) if file.suffix.lower() == _SUFFIX and file.is_file() else video_frames(file)
