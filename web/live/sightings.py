"""Carries what vision saw over to the referee."""

import secrets

from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.game.roll_off import is_rolling_off
from vision.drawing import close_up
from vision.images import as_jpeg
from vision.reader.reading import Doubt
from vision.throws.detector import IsWhole, SeenThrow
from web.storage.pictures import Snapshot


def sighting_of(
    seen: SeenThrow, now: float, snapshot: Snapshot | None = None, photo: bool = False
) -> Sighting:
    dice, doubt = sorted(seen.thrown.dice, key=lambda die: die.value), seen.thrown.doubt
    return Sighting(
        dice=tuple(die.value for die in dice),
        aside=tuple(sorted(die.value for die in seen.aside)),
        runners_up=tuple(die.runner_up for die in dice),
        doubt=str(doubt or ""),
        cocked=doubt == Doubt.COCKED,
        at=now,
        picture=snapshot.name if snapshot else "",
        photo=photo,
    )


def snapshot_of(seen: SeenThrow) -> Snapshot:
    return Snapshot(secrets.token_hex(6), as_jpeg(close_up(seen.picture, seen.thrown.dice)))


def wholeness(position: Position) -> IsWhole:
    """A throw that accounts for every die of the game need not wait for a late one."""
    hand, due = position.rules.dice, None if position.pending else position.dice_to_throw
    if is_rolling_off(position):
        due = 1
    return lambda thrown, aside: thrown == due or thrown + aside >= hand
