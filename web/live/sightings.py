"""Carries what vision saw over to the referee."""

import secrets
from dataclasses import replace

from scorer.dice import SUN, UNDER_THE_SUN, as_pips
from scorer.game.position import Position
from scorer.game.records import Sighting, UnknownFace
from scorer.game.roll_off import is_rolling_off
from vision.arrays import Picture
from vision.drawing import close_up
from vision.images import as_jpeg
from vision.reader.reading import UNKNOWN, Doubt, Reading
from vision.throws.reports import Expected, SeenThrow
from web.live.sun import with_sun
from web.storage.pictures import Snapshot

_SNAPSHOT_PIXELS = 480


def _of_known_dice(seen: SeenThrow, has_sun: bool) -> tuple[SeenThrow, tuple[UnknownFace, ...]]:
    """Outside Cosmic Wimpout, a face that was taught as the Sun is the 3 that it stands in for."""
    dice, count = seen.thrown.found + seen.aside, len(seen.thrown.found)
    if not has_sun:
        dice = tuple(replace(die, value=UNDER_THE_SUN) if die.value == SUN else die for die in dice)
    odds = seen.die_odds or (0.0,) * len(dice)
    unknown = [index for index, die in enumerate(dice) if die.value == UNKNOWN]
    order = sorted(set(range(len(dice))) - set(unknown), key=lambda i: (i >= count, dice[i].value, i))
    known = replace(
        seen,
        thrown=Reading(tuple(dice[index] for index in order if index < count), seen.thrown.stray),
        aside=tuple(dice[index] for index in order if index >= count),
        die_odds=tuple(odds[index] for index in order) if seen.die_odds else (),
        covered=as_pips(seen.covered),
    )
    return known, tuple(UnknownFace(dice[index].portrait, index < count, odds[index]) for index in unknown)


def sighting_of(
    seen: SeenThrow,
    position: Position,
    now: float,
    snapshot: Snapshot | None,
    view: float = 0,
    photo: bool = False,
) -> Sighting:
    has_sun, odds = SUN in position.variant.faces, round(seen.odds, 1) if seen.die_odds else None
    seen, unknown = _of_known_dice(seen, has_sun)
    dice, doubt = seen.thrown.dice, seen.thrown.doubt if seen.thrown.dice else None
    sighting = Sighting(
        dice=tuple(die.value for die in dice),
        aside=tuple(die.value for die in seen.aside),
        runners_up=tuple(die.runner_up for die in dice),
        doubt=str(doubt or ""),
        cocked=doubt == Doubt.COCKED,
        at=now,
        picture=snapshot.name if snapshot else "",
        photo=photo,
        odds=odds,
        die_odds=seen.die_odds,
        covered=seen.covered,
        unread=seen.unread,
        taken=seen.taken,
        arm=None if seen.arm is None else round(seen.arm, 2),
        view=view,
        after_gap=seen.after_gap,
        unknown=unknown,
    )
    return with_sun(sighting, seen, position) if has_sun else sighting


def snapshot_of(seen: SeenThrow, picture: Picture) -> Snapshot:
    """Where a die may be missing, it shows all the area that is watched."""
    if not seen.unread:
        picture = close_up(picture, seen.thrown.found + seen.aside)
    return Snapshot(secrets.token_hex(6), as_jpeg(picture, _SNAPSHOT_PIXELS))


def expected_in(position: Position) -> Expected:
    if is_rolling_off(position):
        return Expected(position.rules.dice, 1)
    return Expected(position.rules.dice, None if position.pending else position.dice_to_throw)
