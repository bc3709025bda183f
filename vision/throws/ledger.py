"""Accounts for every die: lying in view, covered, or off the table. It knows no rules, and sees no pixels.

The ledger owns the tracks. A track is `new` until the detector has decided on it, and one of those that has
come to rest is an arrival. It is then entered, as thrown or as moved, and is `lying`. A lying die that is out
of sight is absent: covered while a hand is at its place, and `gone` once that is bare. An arrival's origin is
the absent die that it could most easily be.
"""

import math
from collections import deque
from typing import NamedTuple

from vision.reader.reading import Die
from vision.throws.observation import Observation
from vision.throws.tracks import BLINK_SECONDS, SAME_PLACE, Track, distance, follow, lies_alike

_MEMORY_SECONDS = 6.0  # from picking the dice up to their coming to rest, and more
_UNTOUCHED_SECONDS = 3.0  # a die that nothing came near is still there for so long, read or not
_JOSTLED = 3.0  # die widths that a lying die is knocked by
_TOGETHER_SECONDS = 0.5  # before the first free arrival, within which another counts as coming with it
_AT_ONCE_SECONDS = 0.35  # within which dice that left a hand together come into view
_WAITS_FOR_OTHERS_SECONDS = 0.6  # for which one of them waits, at rest, for the others
_SECONDS_A_WIDTH = 0.2  # how distance counts against time, in telling which die an arrival is
_HAND_FRAMES = 3  # a blurred die can pass for a hand in fewer
_MOST_ABSENT = 16  # that are remembered, so that dice which keep leaving with no throw cannot pile up


class Absence(NamedTuple):
    """A die of the ledger that is out of sight."""

    die: Die
    since: float  # when it was last seen lying
    gone: float  # since when its place has been bare. Infinite while it is covered
    touched: bool = True  # a hand was at its place when it went


def _remoteness(track: Track, absence: Absence) -> float:
    """Returns how hard it is for an arrival to be this absent die of its value, in seconds."""
    if lies_alike(track.best, absence.die):
        return -math.inf
    return track.still_since - absence.since + _SECONDS_A_WIDTH * distance(track.die, absence.die)


def origins_of(arrivals: list[Track], absent: list[Absence]) -> dict[Track, Absence]:
    """Pairs arrivals with absent dice of their values, the easiest pairs first and no die twice."""
    pairs = [
        (_remoteness(track, each), index, place)
        for index, track in enumerate(arrivals)
        for place, each in enumerate(absent)
        if each.die.value == track.best.value and each.since <= track.still_since + BLINK_SECONDS / 2
    ]
    origins: dict[Track, Absence] = {}
    for _, index, place in sorted(pairs):
        if arrivals[index] not in origins and absent[place] not in origins.values():
            origins[arrivals[index]] = absent[place]
    return origins


class Ledger:
    """The account of one unbroken view of the table."""

    def __init__(self, first: Observation) -> None:
        self.began = first.t
        self.past = deque([first])  # the last few seconds' observations
        self.lying: list[Track] = []  # in view or covered
        self.new = [Track.of(die, first.t) for die in first.dice]  # not yet accounted for
        self.gone: list[Absence] = []  # off the table, since the last throw
        self._gone_before: list[Absence] = []  # and before it
        self.missing = 0  # dice that did not come back with the last throw: held in a fist, or gone astray

    @property
    def now(self) -> Observation:
        return self.past[-1]

    @property
    def in_view(self) -> list[Track]:
        """The lying dice that no hand has covered, whether or not the latest frame's reading has them."""
        return [track for track in self.lying if track.seen_at == self.now.t or not track.reached_for]

    @property
    def covered(self) -> list[Track]:
        """The lying dice that have been out of sight since a hand came to them."""
        return [track for track in self.lying if track.seen_at < self.now.t and track.reached_for]

    def _unseen(self) -> dict[Absence, Track]:
        unseen = (track for track in self.lying if track.seen_at < self.now.t)
        return {Absence(track.known, track.lay_until, math.inf): track for track in unseen}

    @property
    def absent(self) -> list[Absence]:
        """The dice that are gone or unseen, less those that are just coming back into view as they lay."""
        coming = [track.die for track in self.new if track.seen_at == self.now.t and not track.resting]
        absent = [*self.gone, *self._unseen()]
        return [each for each in absent if not any(lies_alike(each.die, die) for die in coming)]

    @property
    def carried(self) -> list[Absence]:
        """The absent dice that somebody may have moved or tipped over. That takes a hand in view."""
        with_hands = [seen.t for seen in self.past if seen.hands.any()]
        known_from = self.past[0].t
        return [
            each
            for each in self.absent
            if each.since < known_from or sum(t >= each.since for t in with_hands) >= _HAND_FRAMES
        ]

    @property
    def arrivals(self) -> list[Track]:
        """The dice that are newly at rest.

        One that was never foreground, or is still beside a hand, counts only if it is sure and came with one
        that lies free.
        """
        still = (track for track in self.new if track.resting and not track.rejected)
        resting = [track for track in still if not self._awaits_others(track)]
        free = [track for track in resting if track.arrived and track.released_at is not None]
        first = min((track.born_at for track in free), default=math.inf)
        return [
            track
            for track in resting
            if track in free or (track.born_at > first - _TOGETHER_SECONDS and not track.best.doubt)
        ]

    def _awaits_others(self, track: Track) -> bool:
        """Is a die that came into view with this one only just coming to rest?

        They are classified together.
        """
        return self.now.t - track.still_since < _WAITS_FOR_OTHERS_SECONDS and any(
            other.arrived and not other.resting and abs(other.born_at - track.born_at) < _AT_ONCE_SECONDS
            for other in self.new
            if other.seen_at == self.now.t
        )

    def update(self, now: Observation) -> None:
        """Follows the tracks into the next frame, and notes which dice have left or come back."""
        before = self.now.t
        self.past.append(now)
        while self.past[0].t < now.t - _MEMORY_SECONDS:
            self.past.popleft()
        self.new += follow(self.lying + self.new, now.dice, now.t, before)
        for track in self.lying + self.new:
            track.note(now)
        self.new = [track for track in self.new if self._may_be_there(track)]
        for track in [track for track in self.new if track.resting]:
            self._find_again(track)
        for track in [track for track in self.lying if self._has_left(track)]:
            self.lying.remove(track)
            absence = Absence(track.known, track.lay_until, track.bare_since or now.t, track.reached_for)
            self.gone = [*self.gone[-_MOST_ABSENT:], absence]

    def _find_again(self, track: Track) -> None:
        """Enters a die that lies just as one did that seemed to have gone, and was only overlooked.

        That one vanished untouched, or during the last throw, behind a hand that the hand finder missed.
        """
        alone = not any(other.arrived for other in self.new if other is not track)
        lately = [each for each in self._gone_before if alone and self.now.t - each.since < _MEMORY_SECONDS]
        for each in [*(each for each in self.gone if not each.touched), *lately]:
            if lies_alike(each.die, track.best):
                (self.gone if each in self.gone else self._gone_before).remove(each)
                self.enter([track])
                return

    def _may_be_there(self, track: Track) -> bool:
        """Is a new track still worth keeping?

        A die that was set down and covered at once is, lest it join the next throw.
        """
        t = self.now.t
        if t - track.seen_at <= BLINK_SECONDS:
            return True
        if not track.arrived or track.released_at is None or t - track.seen_at > _MEMORY_SECONDS:
            return False
        if self._is_displaced(track):
            return False
        if track.resting and track.reached_for:
            return True  # it was picked up before it was decided on, and still counts
        glimpsed = track.frames > 1 and not track.best.doubt
        return (glimpsed or track.resting) and track.bare_for(t) < BLINK_SECONDS

    def _has_left(self, track: Track) -> bool:
        """Has a lying die's place been bare for long enough, or been taken by another?"""
        t = self.now.t
        if t - track.seen_at <= BLINK_SECONDS:
            return False
        allowed_seconds = BLINK_SECONDS if track.reached_for or track.arrived else _UNTOUCHED_SECONDS
        return track.bare_for(t) > allowed_seconds or self._is_displaced(track)

    def _is_displaced(self, track: Track) -> bool:
        """Has another die come to its place? One that lay as close before proves nothing."""
        return any(
            other.seen_at == self.now.t
            and other.still_since > track.seen_at - BLINK_SECONDS
            and distance(track.die, other.die) < SAME_PLACE
            for other in self.lying + self.new
        )

    def at(self, t: float) -> Observation:
        """Returns the last observation up to this time, or else the oldest that is remembered."""
        return next((seen for seen in reversed(self.past) if seen.t <= t), self.past[0])

    def reject(self, track: Track) -> None:
        """Notes that a new track is no die, so that it never becomes an arrival."""
        track.reject()

    def remember_thrown(self, log_odds: dict[Track, float]) -> None:
        """Notes how nearly these were taken for thrown, in case the next throw's report lists them aside."""
        for track, each in log_odds.items():
            track.remember_thrown(each)

    def enter(self, tracks: list[Track]) -> None:
        """Confirms new tracks as lying dice, whatever brought them there."""
        for track in tracks:
            track.confirm()
            self.new.remove(track)
        self.lying += tracks

    def enter_thrown(self, tracks: list[Track], dice_in_play: int | None) -> None:
        """Enters a throw, which ends the absence of all that had left.

        If all the game's dice are then in view, none can be covered.
        """
        self.enter(tracks)
        self._gone_before, self.gone = self.gone, []
        seen = [track for track in self.lying if track.seen_at == self.now.t]
        if dice_in_play and len(seen) >= dice_in_play:
            self.lying = seen
        short_by = dice_in_play - len(self.lying) if dice_in_play else len(self._gone_before) - len(tracks)
        self.missing = max(0, short_by)
        for track in self.lying:
            track.remember_thrown(-math.inf)

    def enter_moved(self, tracks: list[Track]) -> None:
        """Enters dice that were only moved, each in place of an absent one.

        That is one of its value, or else one that has tipped over. A track that was never foreground, and
        that no absent die explains, is rejected.
        """
        unseen = self._unseen()
        origins = origins_of(tracks, self.absent)
        for track in tracks:
            origin = origins.get(track)
            jostled = unseen.get(origin) if origin else None
            # Dice that were carried come back in the order in which they left.
            carried = next((each for each in self.gone if each.die.value == track.best.value), None)
            tipped = [each for each in self.gone if each not in origins.values()]
            if jostled and (not carried or distance(jostled.die, track.die) < _JOSTLED):
                self.lying.remove(jostled)
            elif carried or (tipped and track.arrived):
                self.gone.remove(carried or tipped[-1])
            elif not track.arrived:
                track.reject()
                continue
            self.enter([track])
