"""Tells a throw from sliding, covering and picking up, and reports it once, when its dice are at rest."""

import math
import statistics
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass

from vision.arrays import Picture
from vision.reader.reader import Reader
from vision.reader.reading import Die, Reading
from vision.throws.motion import RecentFrames
from vision.throws.tracks import Track, Tracks, gap

LATE_SECONDS = 1.25  # how long a throw that looks incomplete waits for more dice
_HAND_SECONDS = 0.6  # how long dice from under a hand are watched before they are judged
_PATIENCE_SECONDS = 2.0  # something that never comes to rest is not waited for beyond this
_QUICKEST_THROW = 0.9  # seconds from being picked up to lying still again
_DOUBT_SECONDS = 0.7  # a few more frames may spare a question
_CLOSE_LOOK_SECONDS = 0.3
_SEARCH_SECONDS = 3.0  # how often an empty table is searched for dice of another size

# Given how many dice tumbled in and how many lie aside: can the throw be whole?
IsWhole = Callable[[int, int], bool]


@dataclass(frozen=True)
class SeenThrow:
    t: float
    thrown: Reading
    aside: tuple[Die, ...]
    picture: Picture


def more_than_one(thrown: int, aside: int) -> bool:
    return thrown > 1


class ThrowDetector:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.reading = Reading(())  # of the latest frame
        self._start_over(())

    def _start_over(self, shape: tuple[int, ...]) -> None:
        self._shape, self._t = shape, -1.0
        self._recent, self._tracks = RecentFrames(), Tracks()
        self._die_size: float | None = None
        self._searched = self._looked_closely = -math.inf
        self._missing: list[Die] = []  # settled dice that went out of sight since the last throw
        self._glimpses: deque[tuple[float, Die]] = deque(maxlen=400)
        self._vanished: dict[int, float] = {}  # when a die of each value was last lost
        self._missing_earlier: list[Die] = []
        self._tumbled: dict[Track, bool] = {}  # dice newly at rest, and whether each plainly tumbled

    def forget(self) -> None:
        """After a gap in the footage, whatever lies on the table is no throw."""
        self._shape = ()

    @property
    def moving(self) -> bool:
        return any(not track.settled for track in self._tracks.live)

    def _read(self, t: float, picture: Picture) -> None:
        search = not self.reading.dice and t - self._searched > _SEARCH_SECONDS
        # Dice at rest that are still undecided may be short of one that a hasty look has missed.
        careful = bool(self._tumbled) and t - self._looked_closely > _CLOSE_LOOK_SECONDS
        if self._recent.add_if_changed(t, picture) or careful:
            self._searched = t if search else self._searched
            self._looked_closely = t if careful else self._looked_closely
            size = None if search else self._die_size
            self.reading = self._reader.read(picture, size, careful, self.reading.dice)
            self._glimpses.extend((t, die) for die in self.reading.dice if not die.doubt)
            if sizes := [die.size for die in self.reading.dice if not die.doubt]:
                self._die_size = statistics.median(sizes)

    def feed(self, t: float, picture: Picture, is_whole: IsWhole = more_than_one) -> SeenThrow | None:
        """Take the next frame. `t` is in seconds, and only its differences matter."""
        if picture.shape != self._shape or t < self._t:
            self._start_over(picture.shape)
        self._t = t
        if self._recent.is_stutter(picture):
            return None
        self._read(t, picture)
        lost = self._tracks.update(self.reading.dice, t)
        self._missing = [*self._missing, *(track.known for track in lost if track.settled)][-24:]
        self._vanished |= {track.known_as: track.seen for track in lost}
        # Dice that were lying still for a throw to be whole, and are now being picked up, still count.
        taken = [track for track in lost if track in self._tumbled and track.resting]
        taken = [track for track in taken if self._recent.hand_near(track.die, track.seen - 0.3, track.seen)]
        fresh = [track for track in self._tracks.live if not track.settled]
        self._tumbled = {track: self._tumbled[track] for track in fresh + taken if track in self._tumbled}
        for track in fresh:
            if track.resting and track not in self._tumbled:
                self._judge(track)
        return self._decide(t, picture, is_whole, hurry=bool(taken))

    def finish(self, picture: Picture) -> SeenThrow | None:
        """The footage has ended with this frame, so no late die is coming."""
        return self._decide(self._t, picture, more_than_one, hurry=True)

    def _judge(self, track: Track) -> None:
        """How did a die that has just come to rest get there?"""
        die, start, stop = track.best, track.still_since - 0.2, track.still_since
        if not self._recent.changed_at(die, stop - 1.5, stop):
            track.settle()  # it was there all along, unnoticed
            return
        just_taken = stop - self._vanished.get(die.value, -math.inf) < _QUICKEST_THROW
        just_taken &= any(old.value == die.value for old in self._missing)
        if not just_taken and self._showed_other_faces(die, stop):
            self._tumbled[track] = True
            return
        by_hand, others = self._recent.hand_near(die, start, stop), [other.die for other in self._tracks.live]
        if gap(track.first, die) < 0.4 and (by_hand or self._recent.changed_around(die, others, start, stop)):
            for remembered in (self._missing, self._missing_earlier):
                for old in remembered:
                    if gap(old, die) < (0.3 if by_hand else 0.12) and (
                        old.value == die.value or (die.doubt and by_hand)
                    ):
                        remembered.remove(old)
                        track.known_as = old.value  # it was only covered
                        return
        self._tumbled[track] = not (by_hand or just_taken)

    def _showed_other_faces(self, die: Die, stop: float) -> bool:
        """A tumbling die flashes faces on its way that belong to no die lying there, now or before."""
        lying = [
            *self._missing,
            *(track.die for track in self._tracks.live if track.resting or track.settled),
        ]
        flashed = [
            glimpse.value
            for t, glimpse in self._glimpses
            if stop - 0.5 < t <= stop and glimpse.value != die.value and gap(glimpse, die) < 2.5
            if not any(other.value == glimpse.value and gap(other, glimpse) < 0.6 for other in lying)
        ]
        # One other value may be a second die that is being moved too.
        return len(set(flashed)) >= 2 or bool(set(flashed) - {other.value for other in lying})

    def _decide(self, t: float, picture: Picture, is_whole: IsWhole, hurry: bool) -> SeenThrow | None:
        arrived = [track for track in self._tumbled if track.resting]
        if not arrived:
            return None
        waited = t - max(track.still_since for track in arrived)
        rolling = any(not track.settled and not track.resting for track in self._tracks.live)
        if not any(self._tumbled[track] for track in arrived):
            # One of a throw's dice may stop beside the hand, so give the others a moment.
            settling = waited < _HAND_SECONDS and not hurry
            if not (rolling and settling) and self._were_moved(arrived):
                self._settle(arrived)
                return None
            if settling and len(arrived) < 3:
                return None
        if rolling and not hurry and waited < _PATIENCE_SECONDS:
            return None
        aside = tuple(track.known for track in self._tracks.live if track.settled)
        if not (hurry or waited > LATE_SECONDS or is_whole(len(arrived), len(aside))):
            return None
        if not hurry and waited < _DOUBT_SECONDS and any(track.best.doubt for track in arrived):
            return None
        careful = self._reader.read(picture, self._die_size, before=self.reading.dice).dice
        for track in arrived:
            track.looks += [die for die in careful if gap(die, track.die) < 0.2] * 2
        self._settle(arrived)
        picked_up = [track.known for track in arrived if track not in self._tracks.live]
        self._missing_earlier, self._missing = self._missing, picked_up
        thrown = sorted((track.best for track in arrived), key=lambda die: die.value)
        return SeenThrow(t, Reading(tuple(thrown)), aside, picture)

    def _were_moved(self, arrived: list[Track]) -> bool:
        """Dice from under a hand were only moved, unless they show new values, as from under a cup."""
        values = [track.best.value for track in arrived if not track.best.doubt]
        if Counter(values) - Counter(die.value for die in self._missing):
            return False
        for value in values:
            self._missing.remove(next(die for die in self._missing if die.value == value))
        return True

    def _settle(self, tracks: list[Track]) -> None:
        for track in tracks:
            track.settle()
            del self._tumbled[track]
