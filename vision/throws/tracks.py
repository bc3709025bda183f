"""Follows each die while it stays in one place or slides, and judges by timestamps when it is at rest."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.reader.chances import chance_of, log_odds
from vision.reader.outputs import softmax
from vision.reader.plane import table_gap
from vision.reader.reading import UNKNOWN, VALUES, Die, Doubt
from vision.throws.observation import Observation

# Die widths from a die's centre to a hand.
COVERED, PARTLY_COVERED, _IN_FINGERS, TOUCH = 0.35, 0.6, 0.75, 1.0
_UNREAD_SECONDS = 3.0  # for which something at a die's place is that die, read or not
REST_SECONDS = 0.24  # a tumbling die can pause for 0.1 s
STILL = 0.13  # die widths that the reader's jitter stays within
_CREEP = 0.4  # die widths a second: anything slower is a hand-held camera drifting
SAME_SPOT = 0.3  # die widths within which a die of the same value, seen again, is the same die
SAME_PLACE = 0.6  # die widths: two dice cannot lie so close
_SLIDE = 1.0  # die widths that a die can be followed from one frame to the next
_TOPPLE_SECONDS = 0.6
BLINK_SECONDS = 0.2  # the reader may miss a die for this long without losing it
_LEAST_FRAMES = 3  # that a die at rest must be seen in
_LOOKS = 12  # the latest so many add up
_ALIKE_LOOKS = 0.6  # the correlation of two looks at a die at rest: they differ only in noise and crop
_LEAST_CHANCE = 1e-3  # that one look can give a value, so that no look has a veto
_DISPUTED = 0.25  # the share of frames that may show another value
_ARRIVAL = 3.0  # log odds for a die, that something came to this place and stayed, free of any hand
_SHAKE, _ALIKE = 0.6, 0.05  # die widths that a knock moves the picture by, and that its dice differ in


def gap(a: Die, b: Die) -> float:
    """Die widths between two dice, on the table."""
    return table_gap(a.pose, b.pose)


def lies_alike(a: Die, b: Die) -> bool:
    """Do two looks show one value in one spot? A throw hardly ever puts a die back so."""
    return a.value == b.value and abs(a.x - b.x) < max(a.size, b.size) and gap(a, b) < SAME_SPOT


def added_up(looks: list[Die], frames: Counter[int | None], log_odds_for: float = 0) -> Die:
    """Several looks at one die, as one. Their evidence adds up, less what they have in common.

    Looks that dispute the value are hardly all of one die at rest, so those are only averaged: each value's
    by the `frames` that showed it, since a plain look is kept while a poor one is taken again and again.
    """
    worth = 1 / (1 + (len(looks) - 1) * _ALIKE_LOOKS)
    chances = softmax(worth * np.log(np.add([look.chances for look in looks], _LEAST_CHANCE)).sum(0)[None])[0]
    presence = chance_of(worth * sum(log_odds(look.presence) for look in looks) + log_odds_for)
    alike = Counter(look.value for look in looks)
    shares = [max(1, frames[look.value] / alike[look.value]) for look in looks]
    if np.average([look.value != VALUES[chances.argmax()] for look in looks], weights=shares) > _DISPUTED:
        chances = np.average([look.chances for look in looks], axis=0, weights=shares)
    best = max(looks, key=lambda look: look.presence * look.chances[chances.argmax()])
    doubts = Counter(look.doubt for look in looks if look.doubt)
    if 2 * doubts[Doubt.COCKED] <= len(looks):
        del doubts[Doubt.COCKED]
    del doubts[Doubt.UNKNOWN]
    return best.given(
        presence, tuple(chances.tolist()), max(doubts, key=doubts.__getitem__, default=Doubt.UNSURE)
    )


class Approach(NamedTuple):
    """What was seen at a die's place before it stopped there."""

    stop: float
    clearance: float  # from the hands
    rolled: float  # seconds
    bare: float  # when the place last showed neither a hand nor anything new


@dataclass(eq=False)
class Track:
    die: Die  # as last seen
    seen: float
    born: float
    anchor: Die  # where it came to a stop, moved along with the camera
    still_since: float
    looks: list[Die]  # the latest, since it stopped
    lay_until: float  # when it was last seen, other than in somebody's fingers
    entered: Die | None = None  # as it was read, once it is in the ledger
    odds: float = -math.inf  # of its having been thrown here after all, once it is entered as moved
    released: float | None = None  # when it was first seen with no hand at it
    reached_for: bool = False  # a hand has been at its place since it was last seen, or was then
    bare_since: float | None = None  # since when its place has shown neither it nor a hand
    false: bool = False  # it was found to be no die
    approach: Approach | None = None  # kept here by `features`
    frames: int = 1  # that it was seen in, since it stopped
    lay_free: bool = False  # it has been seen clear of any hand
    _blinked: bool = False  # since it stopped, the reader has lost it with no hand in the way
    _best: Die | None = None
    _occupied: int = 0  # looks in which the hand finder saw something there too, less the others
    _read_as: Counter[int | None] = field(default_factory=Counter)  # frames clear of hands. None: not read

    @classmethod
    def of(cls, die: Die, t: float) -> "Track":
        return cls(die, t, t, die, t, [die], t)

    @property
    def known_as(self) -> int:
        return (self.entered or self.die).value

    @property
    def known(self) -> Die:
        """A die in the ledger, where it now lies. A finger on it does not change its value."""
        return replace(self.die, value=self.known_as, crop=(self.entered or self.die).crop, doubt=None)

    @property
    def resting(self) -> bool:
        return self.seen - self.still_since >= REST_SECONDS and self.frames >= _LEAST_FRAMES

    @property
    def best(self) -> Die:
        """Its looks at rest, as one die."""
        if not self._best:
            arrival = _ARRIVAL * (self.arrived and self.lay_free and not self._blinked)
            self._best = added_up(self.looks, self._read_as, arrival)
        return self._best

    def _leeway(self, look: Die) -> float:
        """Die widths by which a look may be off, with no die having moved.

        A poor look is badly placed too. So is one of another value: a die that tips over goes farther.
        """
        if not self.resting:
            return STILL
        poor = look.doubt or look.value != self.best.value
        return SAME_PLACE if poor and not self.reached_for else 2 * STILL

    def update(self, die: Die, t: float) -> None:
        off = gap(die, self.anchor)
        if self.entered and self.known_as == UNKNOWN and die.crop and not die.doubt:
            self.entered, self.looks, self._best = die, [die], None  # its face has been taught
        # A die's last topple barely moves it.
        toppled = not (self.entered or die.doubt) and self.looks[-1].value != die.value
        if off > self._leeway(die) or (toppled and t - self.born < _TOPPLE_SECONDS):
            self.anchor, self.still_since, self.looks, self.frames = die, t, [], 0
            self._blinked = False
        elif off:
            share, old = min(1, _CREEP * (t - self.seen) / off), self.anchor
            self.anchor = replace(old, x=old.x + share * (die.x - old.x), y=old.y + share * (die.y - old.y))
        if self.looks[-1:] != [die]:
            # A face that was only judged again, in other company, is still the same look.
            earlier = [look for look in self.looks[1 - _LOOKS :] if look.pose.place != die.pose.place]
            self.looks, self._best = [*earlier, die], None
        self.die, self.seen, self.frames = die, t, self.frames + 1
        misread = self.entered and die.value != self.known_as and not self.reached_for
        if misread and self.resting and not self.best.doubt:
            self.entered = self.best

    @property
    def arrived(self) -> bool:
        """Is it something on the table, rather than the table's own pattern?"""
        return self._occupied > 0

    @property
    def steadiness(self) -> float:
        """The share of the frames clear of any hand, in which it was read with its value."""
        return (self._read_as[self.best.value] + 1) / (self._read_as.total() + 1)

    def note(self, now: Observation) -> None:
        """What the masks say about its place."""
        to_hand, occupied = now.to_hand(self.die), now.is_occupied(self.die)
        if to_hand > TOUCH and (self.seen == now.t or not self.reached_for):
            self._read_as[self.die.value if self.seen == now.t else None] += 1
        if self.seen < now.t:
            self.reached_for |= to_hand < TOUCH
            if not (self.reached_for or self._blinked):
                self._blinked, self._best = True, None
            unread = self.arrived and occupied and now.t - self.seen < _UNREAD_SECONDS
            if to_hand < PARTLY_COVERED or unread:
                self.bare_since = None
            elif self.bare_since is None:
                self.bare_since = now.t
            return
        free = to_hand > _IN_FINGERS
        self.reached_for, self.bare_since = to_hand < TOUCH, None
        was = self.arrived, self.lay_free
        if (occupied or free) and not (self.entered and self.arrived):  # the memory may take it in, in time
            self._occupied += 1 if occupied else -1
        self.lay_free |= to_hand > TOUCH
        if was != (self.arrived, self.lay_free):
            self._best = None
        if free and self.released is None:
            # Fingers may have hidden pips until now.
            self.released, self.looks, self.frames, self._best = now.t, self.looks[-1:], 1, None
        if (free or self.resting) and self.die.value == self.known_as:  # fingers can pass for another value
            self.lay_until = now.t

    def bare_for(self, t: float) -> float:
        return 0 if self.bare_since is None else t - self.bare_since

    def may_be(self, die: Die, t: float) -> bool:
        """A die that moves and shows another value has tumbled, and starts a new track."""
        if abs(die.pose.place - self.die.pose.place) > _SLIDE * max(die.size, self.die.size):
            return False
        off = gap(die, self.die)
        same = die.value == self.known_as or (self.known_as == UNKNOWN and bool(die.crop))
        if t - self.seen > BLINK_SECONDS:
            return off < SAME_SPOT and (same or bool(die.doubt))
        return off < _SLIDE if same else max(off, gap(die, self.anchor)) < max(2 * STILL, self._leeway(die))

    def shift(self, dx: float, dy: float) -> None:
        self.anchor, self.die = (replace(die, x=die.x + dx, y=die.y + dy) for die in (self.anchor, self.die))


def _camera_shift(tracks: list[Track], dice: tuple[Die, ...]) -> tuple[float, float]:
    """When most dice move a little and alike, and no hand is at them, it is the camera that moved."""
    if all(any(die is track.die for die in dice) for track in tracks):
        return 0, 0
    shifts = [
        (die.x - track.die.x, die.y - track.die.y)
        for track in tracks
        if not track.reached_for
        for die in dice
        if die.value == track.die.value and gap(die, track.die) < _SHAKE
    ]
    if not shifts or (len(shifts) == 1 and math.hypot(*shifts[0]) > _SHAKE / 2 * dice[0].size):
        return 0, 0
    dx, dy = map(median, zip(*shifts, strict=True))
    within = _ALIKE * dice[0].size + 0.5  # half a pixel
    agreeing = sum(math.dist(shift, (dx, dy)) < within for shift in shifts)
    return (dx, dy) if 2 * agreeing > len(dice) else (0, 0)


def follow(tracks: list[Track], dice: tuple[Die, ...], t: float, before: float) -> list[Track]:
    """Updates the tracks, and returns new ones for the other dice. The last frame was `before`."""
    visible = [track for track in tracks if track.seen == before]
    dx, dy = _camera_shift(visible, dice)
    for track in visible if dx or dy else ():
        track.shift(dx, dy)
    pairs = [
        (gap(die, track.die) + (0 if die.value == track.die.value else SAME_SPOT), index, track)
        for track in tracks
        for index, die in enumerate(dice)
        if track.may_be(die, t)
    ]
    unclaimed = set(range(len(dice)))
    for _, index, track in sorted(pairs, key=lambda pair: pair[0]):
        if index in unclaimed and track.seen != t:
            unclaimed.remove(index)
            track.update(dice[index], t)
    return [Track.of(dice[index], t) for index in sorted(unclaimed)]
