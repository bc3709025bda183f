"""Follows each die from frame to frame, and judges by timestamps when it is at rest."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from vision.reader.reading import Die, Doubt

REST_SECONDS = 0.24  # a tumbling die can pause for 0.1 s
_STILL = 0.13  # die widths
_CREEP = 0.4  # die widths a second: anything slower is a hand-held camera drifting
_TOPPLE_SECONDS = 0.6
_BLINK_SECONDS = 0.2  # the reader may miss a die for this long without losing it


def gap(a: Die, b: Die) -> float:
    return math.hypot(a.x - b.x, a.y - b.y) / max(a.size, b.size)


@dataclass(eq=False)
class Track:
    die: Die  # as last seen
    seen: float
    anchor: Die  # where it came to a stop, moved along with the camera
    still_since: float
    first: Die
    born: float
    known_as: int = 0  # its value, once it is accounted for: in a throw, or as lying there
    looks: list[Die] = field(default_factory=list)  # the latest, since it stopped

    @property
    def settled(self) -> bool:
        return bool(self.known_as)

    def settle(self) -> None:
        self.known_as = self.best.value

    @property
    def known(self) -> Die:
        """A settled die where it now lies. A finger on it does not change its value."""
        return replace(self.die, value=self.known_as, doubt=None)

    @property
    def resting(self) -> bool:
        return self.seen - self.still_since >= REST_SECONDS and len(self.looks) >= 3

    @property
    def best(self) -> Die:
        """Its looks at rest, as one die."""
        votes = Counter[int]()
        for look in self.looks:
            votes[look.value] += round(100 * look.confidence**2) * (1 if look.doubt else 4)
        value = votes.most_common(1)[0][0]
        die = max(
            (look for look in self.looks if look.value == value), key=lambda d: (not d.doubt, d.confidence)
        )
        if 4 * (votes.total() - votes[value]) > votes[value]:
            return replace(die, doubt=Doubt.FAINT)
        return die

    def update(self, die: Die, t: float) -> None:
        off = gap(die, self.anchor)
        # A die's last topple barely moves it.
        toppled = not (self.settled or die.doubt) and any(look.value != die.value for look in self.looks[-1:])
        if off > _STILL or (toppled and t - self.born < _TOPPLE_SECONDS):
            self.anchor, self.still_since, self.looks = die, t, []
        elif off:
            share, old = min(1, _CREEP * (t - self.seen) / off), self.anchor
            self.anchor = replace(old, x=old.x + share * (die.x - old.x), y=old.y + share * (die.y - old.y))
        self.die, self.seen, self.looks = die, t, [*self.looks[-11:], die]
        if self.settled and die.value != self.known_as and self.resting and not self.best.doubt:
            self.settle()  # a better look at a die that was misread


class Tracks:
    def __init__(self) -> None:
        self.live: list[Track] = []
        self._previous = -math.inf

    def _follow_camera(self, dice: tuple[Die, ...]) -> tuple[float, float]:
        """When most dice move a little and alike, it is the camera that moved."""
        shifts = [
            (die.x - track.die.x, die.y - track.die.y)
            for track in self.live
            for die in dice
            if track.seen == self._previous and die.value == track.die.value and gap(die, track.die) < 0.6
        ]
        if not shifts or (len(shifts) == 1 and math.hypot(*shifts[0]) > 0.3 * dice[0].size):
            return 0, 0
        shift = np.median(shifts, axis=0)
        agreeing = np.linalg.norm(shifts - shift, axis=1) < 0.05 * dice[0].size + 0.5
        return tuple(shift.tolist()) if 2 * agreeing.sum() > len(dice) else (0, 0)

    def update(self, dice: tuple[Die, ...], t: float) -> list[Track]:
        """Returns the tracks that are lost with this frame."""
        dx, dy = self._follow_camera(dice)
        for track in self.live:
            track.anchor = replace(track.anchor, x=track.anchor.x + dx, y=track.anchor.y + dy)
        pairs = [
            (gap(die, track.die) + 0.3 * (die.value != track.die.value), index, track)
            for track in self.live
            for index, die in enumerate(dice)
            if self._may_continue(track, die, t)
        ]
        unclaimed = set(range(len(dice)))
        updated: list[Track] = []
        for _, index, track in sorted(pairs, key=lambda pair: pair[0]):
            if index in unclaimed and track not in updated:
                unclaimed.remove(index)
                updated.append(track)
                track.update(dice[index], t)
        for index in sorted(unclaimed):
            self.live.append(Track(dice[index], t, dice[index], t, dice[index], t))
            self.live[-1].update(dice[index], t)
        lost = [track for track in self.live if t - track.seen > _BLINK_SECONDS]
        self.live = [track for track in self.live if track not in lost]
        self._previous = t
        return lost

    @staticmethod
    def _may_continue(track: Track, die: Die, t: float) -> bool:
        """A die that moves and shows another value has tumbled, and starts a new track."""
        if gap(die, track.die) < 2 * _STILL and gap(die, track.anchor) < 2 * _STILL:
            return True
        return die.value == (track.known_as or track.die.value) and gap(die, track.die) < min(
            1.0, 0.5 + 6 * (t - track.seen)
        )
