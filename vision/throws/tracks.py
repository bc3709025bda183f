"""Follows each die while it stays in one place or slides, and judges by timestamps when it is at rest."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from statistics import median

from vision.reader.reading import UNKNOWN, Die, Doubt
from vision.throws.observation import Observation

# Die widths from a die's centre to a hand.
COVERED, PARTLY_COVERED, _IN_FINGERS, TOUCH = 0.35, 0.6, 0.75, 1.0
_UNREAD_SECONDS = 3.0  # for which something at a die's place is that die, read or not
REST_SECONDS = 0.24  # a tumbling die can pause for 0.1 s
STILL = 0.13  # die widths that the reader's jitter stays within
_CREEP = 0.4  # die widths a second: anything slower is a hand-held camera drifting
SAME_SPOT = 0.3  # die widths within which a die of the same value, seen again, is the same die
_SLIDE = 1.0  # die widths that a die can be followed from one frame to the next
_TOPPLE_SECONDS = 0.6
BLINK_SECONDS = 0.2  # the reader may miss a die for this long without losing it
_LEAST_LOOKS, _LOOKS = 3, 12  # that a die at rest needs, and that vote on its value
_SURE_VOTES = 4  # a sure look counts for so many doubtful ones
_DISPUTED = 0.25  # the votes for other values, against the winner's, that make a die unsure
_BEYOND_PIPS = 0.98  # a confidence that, with looks that agree, outweighs a small six's merged pips
_SHAKE, _ALIKE = 0.6, 0.05  # die widths that a knock moves the picture by, and that its dice differ in


def gap(a: Die, b: Die) -> float:
    return math.hypot(a.x - b.x, a.y - b.y) / max(a.size, b.size)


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
    _occupied: int = 0  # looks in which the hand finder saw something there too, less the others

    @classmethod
    def of(cls, die: Die, t: float) -> "Track":
        return cls(die, t, t, die, t, [die], t)

    @property
    def known_as(self) -> int:
        return (self.entered or self.die).value

    @property
    def known(self) -> Die:
        """A die in the ledger, where it now lies. A finger on it does not change its value."""
        return replace(
            self.die, value=self.known_as, portrait=(self.entered or self.die).portrait, doubt=None
        )

    @property
    def resting(self) -> bool:
        return self.seen - self.still_since >= REST_SECONDS and len(self.looks) >= _LEAST_LOOKS

    @property
    def best(self) -> Die:
        """Its looks at rest, as one die."""
        votes = Counter[int]()
        for look in self.looks:
            votes[look.value] += round(100 * look.confidence**2) * (1 if look.doubt else _SURE_VOTES)
        value = votes.most_common(1)[0][0]
        agreeing = (look for look in self.looks if look.value == value)
        die = max(agreeing, key=lambda look: (not look.doubt, look.legible, look.confidence))
        disputed = votes.total() - votes[value] > _DISPUTED * votes[value]
        if disputed:
            return replace(die, doubt=die.doubt or Doubt.UNSURE, legible=False)
        plain_anyway = die.doubt == Doubt.UNCLEAR and die.confidence > _BEYOND_PIPS
        return replace(die, doubt=None) if plain_anyway else die

    def update(self, die: Die, t: float) -> None:
        off = gap(die, self.anchor)
        if self.entered and self.known_as == UNKNOWN and die.portrait and not die.doubt:
            self.entered, self.looks = die, [die] * len(self.looks)  # its face has been taught
        # A die's last topple barely moves it.
        toppled = not (self.entered or die.doubt) and self.looks[-1].value != die.value
        if off > (2 * STILL if self.resting else STILL) or (toppled and t - self.born < _TOPPLE_SECONDS):
            self.anchor, self.still_since, self.looks = die, t, []
        elif off:
            share, old = min(1, _CREEP * (t - self.seen) / off), self.anchor
            self.anchor = replace(old, x=old.x + share * (die.x - old.x), y=old.y + share * (die.y - old.y))
        self.die, self.seen, self.looks = die, t, [*self.looks[1 - _LOOKS :], die]
        misread = self.entered and die.value != self.known_as and not self.reached_for
        if misread and self.resting and not self.best.doubt:
            self.entered = self.best

    @property
    def arrived(self) -> bool:
        """Is it something on the table, rather than the table's own pattern?"""
        return self._occupied > 0

    def note(self, now: Observation) -> None:
        """What the masks say about its place."""
        to_hand, occupied = now.to_hand(self.die), now.is_occupied(self.die)
        if self.seen < now.t:
            self.reached_for |= to_hand < TOUCH
            unread = self.arrived and occupied and now.t - self.seen < _UNREAD_SECONDS
            if to_hand < PARTLY_COVERED or unread:
                self.bare_since = None
            elif self.bare_since is None:
                self.bare_since = now.t
            return
        free = to_hand > _IN_FINGERS
        self.reached_for, self.bare_since = to_hand < TOUCH, None
        if occupied or free:
            self._occupied += 1 if occupied else -1
        if free and self.released is None:
            self.released, self.looks = now.t, self.looks[-1:]  # fingers may have hidden pips until now
        if free or self.resting:
            self.lay_until = now.t

    def bare_for(self, t: float) -> float:
        return 0 if self.bare_since is None else t - self.bare_since

    def may_be(self, die: Die, t: float) -> bool:
        """A die that moves and shows another value has tumbled, and starts a new track."""
        off = gap(die, self.die)
        same = die.value == self.known_as or (self.known_as == UNKNOWN and bool(die.portrait))
        if t - self.seen > BLINK_SECONDS:
            return off < SAME_SPOT and (same or bool(die.doubt))
        return off < _SLIDE if same else max(off, gap(die, self.anchor)) < 2 * STILL

    def shift(self, dx: float, dy: float) -> None:
        self.anchor, self.die = (replace(die, x=die.x + dx, y=die.y + dy) for die in (self.anchor, self.die))


def _camera_shift(tracks: list[Track], dice: tuple[Die, ...]) -> tuple[float, float]:
    """When most dice move a little and alike, it is the camera that moved."""
    shifts = [
        (die.x - track.die.x, die.y - track.die.y)
        for track in tracks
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
