"""What happened in a filmed game. A film NAME.mp4 has it beside it, as NAME.json."""

from pathlib import Path
from typing import Any

import msgspec


class Throw(msgspec.Struct, frozen=True):
    """One throw as it really fell. Times are seconds of the film."""

    began_s: float  # the hand set out to throw
    rest_s: float  # the last die lay where it could be seen
    until_s: float  # the dice were left alone until then
    values: list[int]  # sorted
    places: list[tuple[float, float]]  # of their top faces, in pixels and in the same order
    stray: bool = False  # one of them rolled out of the picture, and was fetched


class Turn(msgspec.Struct, frozen=True):
    player: int
    rolls: list[list[int]]
    points: int


class Truth(msgspec.Struct, frozen=True):
    """All that happened in a film. It ends with one more throw, which shows that the last turn was over."""

    setup: dict[str, Any]
    turns: list[Turn]
    throws: list[Throw]
    toyed: list[Throw] = []  # a die that was dropped between turns, and counts for nothing


class NoTruth(Exception):
    """A film has no truth beside it that can be read."""


def truth_of(film: Path) -> Truth:
    file = film.with_suffix(".json")
    try:
        return msgspec.json.decode(file.read_bytes(), type=Truth)
    except (OSError, msgspec.DecodeError) as error:
        raise NoTruth(f"{file} is not the truth of a game that `rehearse` filmed: {error}") from error
