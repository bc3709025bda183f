"""Carries what vision saw over to the referee."""

import secrets

from scorer.dice import SUN
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.game.roll_off import is_rolling_off
from vision.arrays import Picture
from vision.drawing import close_up
from vision.images import as_jpeg
from vision.reader.reading import Doubt
from vision.throws.reports import Expected, SeenThrow
from web.live.sun import with_sun
from web.storage.pictures import Snapshot

_SNAPSHOT_PIXELS = 480


def sighting_of(
    seen: SeenThrow,
    position: Position,
    now: float,
    snapshot: Snapshot | None,
    view: float = 0,
    photo: bool = False,
) -> Sighting:
    dice, doubt = seen.thrown.dice, seen.thrown.doubt
    sighting = Sighting(
        dice=tuple(die.value for die in dice),
        aside=tuple(die.value for die in seen.aside),
        runners_up=tuple(die.runner_up for die in dice),
        doubt=str(doubt or ""),
        cocked=doubt == Doubt.COCKED,
        at=now,
        picture=snapshot.name if snapshot else "",
        photo=photo,
        odds=round(seen.odds, 1) if seen.die_odds else None,
        die_odds=seen.die_odds,
        covered=seen.covered,
        unread=seen.unread,
        taken=seen.taken,
        arm=None if seen.arm is None else round(seen.arm, 2),
        view=view,
        after_gap=seen.after_gap,
    )
    return with_sun(sighting, seen, position) if SUN in position.variant.faces else sighting


def snapshot_of(seen: SeenThrow, picture: Picture) -> Snapshot:
    """Where a die may be missing, it shows all the area that is watched."""
    if not seen.unread:
        picture = close_up(picture, seen.thrown.dice + seen.aside)
    return Snapshot(secrets.token_hex(6), as_jpeg(picture, _SNAPSHOT_PIXELS))


def expected_in(position: Position) -> Expected:
    if is_rolling_off(position):
        return Expected(position.rules.dice, 1)
    return Expected(position.rules.dice, None if position.pending else position.dice_to_throw)
