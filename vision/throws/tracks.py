"""Follows each die while it stays in one place or slides, and judges by timestamps when it is at rest.

A look is one frame's reading of a die. `follow` gives each look to the nearest track that it may belong to,
and starts a track for each that is left, so a tumbling die leaves many short ones. A track is at rest once
its looks have stayed near one anchor for a while, and `Track.best` fuses those looks into one reading.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.reader.plane import table_distance
from vision.reader.probability import chance_of, log_odds_of, softmax
from vision.reader.reading import UNKNOWN, VALUES, Die, Doubt
from vision.throws.observation import Observation

# Die widths from a die's centre to a hand, within which:
COVERED = 0.35  # the hand hides it
PARTLY_COVERED = 0.6  # the hand is over some of its top face
_IN_FINGERS = 0.75  # it may be held
TOUCH = 1.0  # the hand may have moved it

_UNREAD_SECONDS = 3.0  # for which something at a die's place is that die, read or not
REST_SECONDS = 0.24  # a tumbling die can pause for 0.1 s
STILL = 0.13  # die widths that the reader's jitter stays within
_CREEP = 0.4  # die widths a second: anything slower is a hand-held camera drifting
SAME_SPOT = 0.3  # die widths within which a die of the same value, seen again, is the same die
SAME_PLACE = 0.6  # die widths: two dice cannot lie so close
_SLIDE = 1.0  # die widths that a die can be followed from one frame to the next
_TOPPLE_SECONDS = 0.6  # after it is first seen, in which another value means that a die has toppled
BLINK_SECONDS = 0.2  # the reader may miss a die for this long without losing it
_LEAST_FRAMES = 3  # that a die at rest must be seen in
_LOOKS = 12  # the latest so many add up
_ALIKE_LOOKS = (
    0.6  # the correlation of two looks at a die at rest: they differ only in noise and in their patch
)
_LEAST_CHANCE = 1e-3  # that one look can give a value, so that no look has a veto
_DISPUTED = 0.25  # the share of frames that may show another value
_ARRIVAL_LOG_ODDS = 3.0  # added for being a die, when something came to a place and stayed, free of any hand
_SHAKE = 0.6  # die widths that a knock against the camera moves the picture by
_ALIKE = 0.05  # die widths within which it moves all the dice alike


def distance(a: Die, b: Die) -> float:
    """Returns the die widths between two dice, on the table."""
    return table_distance(a.pose, b.pose)


def lies_alike(a: Die, b: Die) -> bool:
    """Do two looks show one value in one spot? A throw hardly ever puts a die back so."""
    return a.value == b.value and abs(a.x - b.x) < max(a.size, b.size) and distance(a, b) < SAME_SPOT


def _likeliest_doubt(looks: list[Die]) -> Doubt:
    """Returns the cause that most looks gave. To be called cocked, a die must look so in most of them."""
    doubts = Counter(look.doubt for look in looks if look.doubt)
    if 2 * doubts[Doubt.COCKED] <= len(looks):
        del doubts[Doubt.COCKED]
    del doubts[Doubt.UNKNOWN]
    return max(doubts, key=doubts.__getitem__, default=Doubt.UNSURE)


def _fused(looks: list[Die], frames: Counter[int | None], prior_log_odds: float) -> Die:
    """Returns several looks at one die as one reading. Their evidence adds up, less what they share.

    Looks that dispute the value are hardly all of one die at rest, so those are only averaged. Each value
    then counts by the `frames` that showed it, since a plain look is kept while a poor one is taken again
    and again. `prior_log_odds` are added to those of its being a die.
    """
    worth = 1 / (1 + (len(looks) - 1) * _ALIKE_LOOKS)
    each_look = [look.chances for look in looks]
    log_chances = np.log(np.add(each_look, _LEAST_CHANCE)).sum(axis=0)
    chances = softmax(worth * log_chances[None])[0]
    presence = chance_of(worth * sum(log_odds_of(look.presence) for look in looks) + prior_log_odds)
    alike = Counter(look.value for look in looks)
    shares = [max(1, frames[look.value] / alike[look.value]) for look in looks]
    if np.average([look.value != VALUES[chances.argmax()] for look in looks], weights=shares) > _DISPUTED:
        chances = np.average(each_look, axis=0, weights=shares)
    best = max(looks, key=lambda look: look.presence * look.chances[chances.argmax()])
    return best.given(presence, tuple(chances.tolist()), _likeliest_doubt(looks))


class Approach(NamedTuple):
    """What was seen at a die's place before it stopped there."""

    stop: float  # when it stopped
    clearance: float  # die widths from the nearest hand
    rolled: float  # seconds in which something small was moving there
    bare: float  # when the place last showed neither a hand nor any foreground


class TrackState(Enum):
    """Where a track stands with the ledger, which alone changes that."""

    TENTATIVE = auto()  # it is not accounted for yet
    CONFIRMED = auto()  # it is a die that lies on the table
    REJECTED = auto()  # it was found to be no die. It is still followed, so that it is not found anew


@dataclass(eq=False)
class Track:
    """One die, followed from frame to frame. Only its own methods write to it."""

    die: Die  # as last seen
    born_at: float
    seen_at: float
    still_since: float
    lay_until: float  # when it was last seen, other than in somebody's fingers
    _anchor: Die  # where it came to a stop, moved along with the camera
    _confirmed_as: Die  # its reading in the ledger, once it is confirmed
    looks: list[Die]  # the latest, since it stopped
    frames: int = 1  # that it was seen in, since it stopped
    state: TrackState = TrackState.TENTATIVE
    thrown_log_odds: float = -math.inf  # of its having been thrown here after all, if it is taken for moved
    # What the masks have said about its place:
    released_at: float | None = None  # when it was first seen with no hand at it
    reached_for: bool = False  # a hand has been at its place since it was last seen, or was then
    bare_since: float | None = None  # since when its place has shown neither it nor a hand
    lay_free: bool = False  # it has been seen clear of any hand
    _blinked: bool = False  # since it stopped, the reader has lost it with no hand in the way
    _occupied: int = 0  # looks in which there was foreground at its place, less the others
    _read_as: Counter[int | None] = field(default_factory=Counter)  # frames clear of hands. None: not read
    # Caches:
    _best: Die | None = None
    _approach: Approach | None = None

    @classmethod
    def of(cls, die: Die, t: float) -> "Track":
        """Returns the track of a die that is seen for the first time."""
        return cls(
            die, born_at=t, seen_at=t, still_since=t, lay_until=t, _anchor=die, _confirmed_as=die, looks=[die]
        )

    @property
    def confirmed(self) -> bool:
        return self.state is TrackState.CONFIRMED

    @property
    def rejected(self) -> bool:
        return self.state is TrackState.REJECTED

    @property
    def _reading(self) -> Die:
        return self._confirmed_as if self.confirmed else self.die

    @property
    def known_as(self) -> int:
        """Its value: the one that it was confirmed with, or until then the latest look's."""
        return self._reading.value

    @property
    def known(self) -> Die:
        """The die as the ledger knows it, where it now lies. A finger on it does not change its value."""
        return replace(self.die, value=self.known_as, crop=self._reading.crop, doubt=None)

    @property
    def best(self) -> Die:
        """Its looks at rest, fused into one reading."""
        if not self._best:
            came_and_stayed = self.arrived and self.lay_free and not self._blinked
            self._best = _fused(self.looks, self._read_as, _ARRIVAL_LOG_ODDS * came_and_stayed)
        return self._best

    @property
    def resting(self) -> bool:
        return self.seen_at - self.still_since >= REST_SECONDS and self.frames >= _LEAST_FRAMES

    @property
    def arrived(self) -> bool:
        """Is it something on the table, rather than the table's own pattern?"""
        return self._occupied > 0

    @property
    def steadiness(self) -> float:
        """The share of the frames clear of any hand, in which it was read with its value."""
        return (self._read_as[self.best.value] + 1) / (self._read_as.total() + 1)

    def bare_for(self, t: float) -> float:
        """Returns the seconds for which its place has shown neither it nor a hand."""
        return 0 if self.bare_since is None else t - self.bare_since

    def approach(self, measure: Callable[[], Approach]) -> Approach:
        """Returns how it came to its stop. That is measured once for each, since the past does not change."""
        if not (self._approach and self._approach.stop == self.still_since):
            self._approach = measure()
        return self._approach

    def confirm(self) -> None:
        self.state, self._confirmed_as = TrackState.CONFIRMED, self.best

    def reject(self) -> None:
        self.state = TrackState.REJECTED

    def remember_thrown(self, log_odds: float) -> None:
        self.thrown_log_odds = log_odds

    def _leeway(self, look: Die) -> float:
        """Returns the die widths by which a look may be off, with no die having moved.

        A poor look is badly placed too. So is one of another value: a die that tips over goes farther.
        """
        if not self.resting:
            return STILL
        poor = look.doubt or look.value != self.best.value
        return SAME_PLACE if poor and not self.reached_for else 2 * STILL

    def _has_been_taught(self, look: Die) -> bool:
        return self.confirmed and self.known_as == UNKNOWN and bool(look.crop) and not look.doubt

    def may_be(self, die: Die, t: float) -> bool:
        """Can this look be of the same die? One that moves and shows another value starts a new track."""
        if abs(die.pose.place - self.die.pose.place) > _SLIDE * max(die.size, self.die.size):
            return False
        off = distance(die, self.die)
        same = die.value == self.known_as or (self.known_as == UNKNOWN and bool(die.crop))
        if t - self.seen_at > BLINK_SECONDS:
            return off < SAME_SPOT and (same or bool(die.doubt))
        if same:
            return off < _SLIDE
        return max(off, distance(die, self._anchor)) < max(2 * STILL, self._leeway(die))

    def shift(self, dx: float, dy: float) -> None:
        """Moves it by so many pixels, along with a shaken camera."""
        self._anchor, self.die = (
            replace(die, x=die.x + dx, y=die.y + dy) for die in (self._anchor, self.die)
        )

    def update(self, die: Die, t: float) -> None:
        """Takes in a new look. If the die has moved, its rest and its looks begin again."""
        off = distance(die, self._anchor)
        if self._has_been_taught(die):
            self._confirmed_as, self.looks, self._best = die, [die], None
        # A die's last topple barely moves it.
        toppled = not (self.confirmed or die.doubt) and self.looks[-1].value != die.value
        if off > self._leeway(die) or (toppled and t - self.born_at < _TOPPLE_SECONDS):
            self._anchor, self.still_since, self.looks, self.frames = die, t, [], 0
            self._blinked = False
        elif off:
            share, old = min(1, _CREEP * (t - self.seen_at) / off), self._anchor
            self._anchor = replace(old, x=old.x + share * (die.x - old.x), y=old.y + share * (die.y - old.y))
        if self.looks[-1:] != [die]:
            # A face that was only judged again, in another context, is still the same look.
            earlier = [look for look in self.looks[1 - _LOOKS :] if look.pose.place != die.pose.place]
            self.looks, self._best = [*earlier, die], None
        self.die, self.seen_at, self.frames = die, t, self.frames + 1
        was_misread = self.confirmed and die.value != self.known_as and not self.reached_for
        if was_misread and self.resting and not self.best.doubt:
            self._confirmed_as = self.best

    def note(self, now: Observation) -> None:
        """Takes in what a frame's masks say about its place, whether or not the frame has a look at it."""
        to_hand, occupied, is_seen = now.to_hand(self.die), now.is_occupied(self.die), self.seen_at == now.t
        if to_hand > TOUCH and (is_seen or not self.reached_for):
            self._read_as[self.die.value if is_seen else None] += 1
        if is_seen:
            self._note_seen(now.t, to_hand, occupied)
        else:
            self._note_unseen(now.t, to_hand, occupied)

    def _note_seen(self, t: float, to_hand: float, occupied: bool) -> None:
        free = to_hand > _IN_FINGERS
        self.reached_for, self.bare_since = to_hand < TOUCH, None
        before = self.arrived, self.lay_free
        # The background model may take a die in, in time, so one that has arrived for sure stays so.
        if (occupied or free) and not (self.confirmed and self.arrived):
            self._occupied += 1 if occupied else -1
        self.lay_free |= to_hand > TOUCH
        if before != (self.arrived, self.lay_free):
            self._best = None
        if free and self.released_at is None:
            # Fingers may have hidden pips until now.
            self.released_at, self.looks, self.frames, self._best = t, self.looks[-1:], 1, None
        if (free or self.resting) and self.die.value == self.known_as:  # fingers can pass for another value
            self.lay_until = t

    def _note_unseen(self, t: float, to_hand: float, occupied: bool) -> None:
        self.reached_for |= to_hand < TOUCH
        if not (self.reached_for or self._blinked):
            self._blinked, self._best = True, None
        lies_unread = self.arrived and occupied and t - self.seen_at < _UNREAD_SECONDS
        if to_hand < PARTLY_COVERED or lies_unread:
            self.bare_since = None
        elif self.bare_since is None:
            self.bare_since = t


def _camera_shift(tracks: list[Track], dice: tuple[Die, ...]) -> tuple[float, float]:
    """Returns the pixels by which the camera has moved, across and down.

    It has when most dice move a little and alike, and no hand is at them.
    """
    if all(any(die is track.die for die in dice) for track in tracks):
        return 0, 0
    shifts = [
        (die.x - track.die.x, die.y - track.die.y)
        for track in tracks
        if not track.reached_for
        for die in dice
        if die.value == track.die.value and distance(die, track.die) < _SHAKE
    ]
    if not shifts or (len(shifts) == 1 and math.hypot(*shifts[0]) > _SHAKE / 2 * dice[0].size):
        return 0, 0
    dx, dy = map(median, zip(*shifts, strict=True))
    within = _ALIKE * dice[0].size + 0.5  # half a pixel
    agreeing = sum(math.dist(shift, (dx, dy)) < within for shift in shifts)
    return (dx, dy) if 2 * agreeing > len(dice) else (0, 0)


def follow(tracks: list[Track], dice: tuple[Die, ...], t: float, before: float) -> list[Track]:
    """Gives a frame's dice to their tracks, and returns new tracks for the rest.

    `before` is the last frame's time.
    """
    visible = [track for track in tracks if track.seen_at == before]
    dx, dy = _camera_shift(visible, dice)
    if dx or dy:
        for track in visible:
            track.shift(dx, dy)
    pairs = [
        (distance(die, track.die) + (0 if die.value == track.die.value else SAME_SPOT), index, track)
        for track in tracks
        for index, die in enumerate(dice)
        if track.may_be(die, t)
    ]
    unclaimed = set(range(len(dice)))
    for _, index, track in sorted(pairs, key=lambda pair: pair[0]):
        if index in unclaimed and track.seen_at != t:
            unclaimed.remove(index)
            track.update(dice[index], t)
    return [Track.of(dice[index], t) for index in sorted(unclaimed)]
