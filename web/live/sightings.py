"""Carries what vision saw over to the referee: a `SeenThrow` becomes a `Sighting`, with a close-up.

A sighting is stored, so its numbers are rounded and it has no pixels. `expected_in` goes the other way, and
tells the detector how many dice the game is waiting for.
"""

import math
import secrets
from typing import NamedTuple

from scorer.game.evidence import CERTAIN, SeenDie, Sighting, likeliest_first
from scorer.game.position import Position
from scorer.game.roll_off import is_rolling_off
from scorer.variants.sun import SUN, UNDER_THE_SUN, as_pips
from vision.arrays import Picture
from vision.drawing import Box, box_round
from vision.images import as_jpeg
from vision.reader.marks import SAME_FACE
from vision.reader.reader import Reader
from vision.reader.reading import UNKNOWN, VALUES, Die, Doubt
from vision.throws.reports import DieReport, Expected, SeenThrow
from web.live.sun import with_sun
from web.storage.faces import name_of
from web.storage.pictures import Snapshot

_SNAPSHOT_PIXELS = 640  # along a close-up's longer side
_MARGIN, _MARGIN_FOR_A_MISSING_DIE = 1.5, 4.0  # die widths round the dice
_RING = 0.95  # the radius of the ring that a page draws round a die, in die widths
_LEAST_CHANCE = 2e-4  # that is worth storing
_DIGITS = 4  # of a stored chance
_MOST_ASIDE_LOG_ODDS = -0.1  # a stored die is thrown or aside by the sign of its log odds


class CloseUp(NamedTuple):
    """A picture of the dice alone, without the room around them."""

    snapshot: Snapshot
    box: Box  # in the whole picture


def close_up_of(seen: SeenThrow, picture: Picture | None) -> CloseUp | None:
    """Cuts any dice out of their picture, with more room round them if one may be missing."""
    if picture is None or not seen.dice:
        return None
    margin = _MARGIN_FOR_A_MISSING_DIE if seen.unread else _MARGIN
    box = box_round(picture, [each.die for each in seen.dice], margin)
    return CloseUp(Snapshot(secrets.token_hex(6), as_jpeg(box.of(picture), _SNAPSHOT_PIXELS)), box)


def _chances(die: Die, has_sun: bool) -> tuple[tuple[int, float], ...]:
    """Returns the values that a die may show, each with its chance, the likeliest first.

    Outside Cosmic Wimpout, a face that was taught as the Sun is the 3 that it stands in for.
    """
    if die.value == UNKNOWN:
        return ()
    chances = dict(zip(VALUES, die.chances, strict=False))
    if max(chances, key=chances.__getitem__, default=None) != die.value:
        chances = {die.value: 1.0}  # a die that lies aside is known by its earlier looks
    chances.pop(UNKNOWN, None)
    if not has_sun:
        chances[UNDER_THE_SUN] = min(1.0, chances.get(UNDER_THE_SUN, 0) + chances.pop(SUN, 0))
    return tuple(
        (value, round(chance, _DIGITS))
        for value, chance in likeliest_first(chances)
        if chance > _LEAST_CHANCE
    )


def _taught_face(die: Die, reader: Reader | None) -> str:
    """Returns the name of the taught face that gave a die its value, or "" if none did."""
    if not (reader and die.crop):
        return ""
    faces = (face for face in reader.taught() if face.value == die.value)
    similarity = {face: reader.marks.similarity(die.crop, face.crop) for face in faces}
    best = max(similarity, key=similarity.__getitem__, default=None)
    return name_of(best) if best and similarity[best] > SAME_FACE else ""


def _ring(die: Die, box: Box) -> tuple[float, float, float]:
    """Returns the centre and the radius of a die's ring, as shares of the close-up."""
    x, y = (die.x - box.left) / box.width, (die.y - box.top) / box.height
    return round(x, 3), round(y, 3), round(_RING * die.size / box.width, 3)


def _record_of(report: DieReport, has_sun: bool, reader: Reader | None, close_up: CloseUp | None) -> SeenDie:
    die, thrown, log_odds = report
    log_odds = CERTAIN if log_odds == math.inf else log_odds
    return SeenDie(
        _chances(die, has_sun),
        max(0, log_odds) if thrown else min(_MOST_ASIDE_LOG_ODDS, log_odds),
        max(_LEAST_CHANCE, round(die.presence, _DIGITS)),
        cocked=die.doubt == Doubt.COCKED,
        ring=_ring(die, close_up.box) if close_up else None,
        crop=die.crop if die.value == UNKNOWN else b"",
        taught=_taught_face(die, reader),
    )


def sighting_of(
    seen: SeenThrow,
    position: Position,
    now: float,
    reader: Reader | None,
    close_up: CloseUp | None,
    view: float = 0,
    photo: bool = False,
) -> Sighting:
    """Returns the referee's record of what was seen, at the time `now`.

    `view` is the same for all sightings between two gaps, within which arms' bearings can be compared.
    """
    has_sun = SUN in position.variant.faces
    records = [_record_of(each, has_sun, reader, close_up) for each in seen.dice]
    covered = (SeenDie(((value, 1.0),), -CERTAIN, covered=True) for value in as_pips(seen.covered))
    sighting = Sighting(
        (*records, *covered),
        at=now,
        throw_log_odds=round(min(seen.log_odds, CERTAIN), 1),
        doubt=str(seen.thrown.doubt or ""),
        picture=close_up.snapshot.name if close_up else "",
        photo=photo,
        unread=seen.unread + (photo and seen.thrown.stray),
        taken=seen.taken,
        arm=None if seen.arm is None else round(seen.arm, 2),
        view=view,
        after_gap=seen.after_gap,
    )
    return with_sun(sighting, tuple(each.die for each in seen.dice), position) if has_sun else sighting


def expected_in(position: Position) -> Expected:
    """Returns how many dice are in play, and how many are due to be thrown if that is known."""
    if is_rolling_off(position):
        return Expected(position.rules.dice, 1)
    return Expected(position.rules.dice, None if position.pending else position.dice_to_throw)
