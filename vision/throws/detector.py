"""Decides when a throw's dice are all there, and reports them once."""

import math
import statistics
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from vision.reader.reading import UNKNOWN, Die, Reading
from vision.throws.arms import arm_bearing
from vision.throws.classifier import Classification, Weights, classify, shipped_weights
from vision.throws.features import ThrowFeatures, was_overlooked
from vision.throws.ledger import Ledger
from vision.throws.observation import Observation, Spot
from vision.throws.reports import Expected, SeenThrow, Taking
from vision.throws.tracks import BLINK_SECONDS, COVERED, REST_SECONDS, TOUCH, Track

LATE_SECONDS = 1.0  # how long a throw that looks incomplete waits for more dice
_LONGEST_WAIT_SECONDS = 1.6  # something that never comes to rest is not waited for beyond this
_MOVED_SECONDS = 0.6  # how long dice that look moved wait for company that says otherwise
_SET_DOWN_SECONDS = 0.4  # and how long while other dice are rolling
_DOUBT_SECONDS = 0.33  # a closer look may spare a question
_REACH_SECONDS = 0.7  # that an arm takes to get to the dice
_THROW_SECONDS = 3.5  # in which the arm that threw was at work
_RELEASE_SECONDS = 1.2  # from letting go of dice to their stopping
_STILL_HAND_SECONDS = 10.0  # for which a hand may lie so still that it is taken for the table
_COVER_SECONDS = 0.4  # a cup stands over its dice for longer
_MAY_HIDE_MORE = 2.0  # die widths from a throw to a hand that may cover the rest of it
_COMING_FOR_IT = 3.0  # die widths, which a quick hand covers in a frame or two
_ROLLS_ON = 0.4  # die widths that something unread must move in the time that a die takes to rest
_FLICKER_SECONDS, _FLICKERS = 2.0, 1.5  # and die widths, within which an unread thing is an old one
_EDGE = 2.5  # die widths from the picture's edge, where unread things are mostly fingertips and cups
_PLAIN_LOOKS = 8  # that vote on how many things are unread
_ROLLED, _PLAINLY_ROLLED = 0.2, 0.6  # of the clue `rolled_in_the_open`

# Log odds.
_WORTH_TELLING = -2.5  # from here on, the referee may know better. Fainter ones would crowd its hindsight
_PLAINLY_MOVED = -6.0  # no company could make these dice a throw
_EITHER_WAY = 1.0  # for a die that changed during a gap, or did not: a throw can bring its value again
_ONLY_IF_PLAY_GOES_ON = -2.0  # for dice that a hand may have hidden when the camera first came on
_OPEN_QUESTION = 2.0
_NEVER = -9.0
_FADING = 2.0  # lost each second by a die that was taken for moved, as part of a later throw


class _Reported(NamedTuple):
    ledger: Ledger
    tracks: list[Track]
    hand: int | None
    likely: bool


class ThrowDetector:
    def __init__(
        self,
        weights: Weights | None = None,
        on_classified: Callable[[Classification], None] = lambda classification: None,
    ) -> None:
        """`on_classified` hears of every group of dice that is decided on, thrown or not."""
        self._weights, self._on_classified = weights or shipped_weights(), on_classified
        self._ledger: Ledger | None = None
        self._before_gap: list[int] | None = None  # values not found again yet. None once a throw is seen
        self._watched_before = False
        self._reported: _Reported | None = None  # until it is known whether those dice were thrown
        self.in_plain_view = False  # the latest frame shows all the dice that are being decided on

    @property
    def moving(self) -> bool:
        return bool(self._ledger and any(track.arrived and not track.false for track in self._ledger.new))

    def see(self, now: Observation, expected: Expected | None = None) -> SeenThrow | Taking | None:
        self.hear(None)
        ledger = self._ledger
        if not ledger or now.after_gap or now.t <= ledger.now.t:
            interrupted, self._watched_before = self.finish(), bool(ledger)
            self.hear(None)
            lying = [track.known_as for track in ledger.lying] if ledger else []
            self._before_gap, self._ledger = (self._before_gap or []) + lying, Ledger(now)
            return interrupted
        had_dice = bool(ledger.lying)
        ledger.update(now)
        if throw := self._found_at_start(ledger) or self._decide(ledger, expected):
            return throw
        if (
            had_dice
            and not ledger.lying
            and not ledger.arrivals
            and (arm := _taking_arm(ledger, now.t)) is not None
        ):
            return Taking(arm)
        return None

    def hear(self, was_thrown: bool | None) -> None:
        """Enters the last report's dice in the ledger, as a referee has decided or else by their odds."""
        if self._reported:
            (ledger, tracks, hand, likely), self._reported = self._reported, None
            if likely if was_thrown is None else was_thrown:
                ledger.enter_thrown(tracks, hand)
            else:
                ledger.enter_moved(tracks)

    def finish(self) -> SeenThrow | None:
        """The footage has ended, so no late die is coming."""
        self.hear(None)
        return self._decide(self._ledger, None, ending=True) if self._ledger else None

    def _found_at_start(self, ledger: Ledger) -> SeenThrow | None:
        since_start = ledger.now.t - ledger.began
        if not REST_SECONDS + BLINK_SECONDS < since_start < LATE_SECONDS:
            return None
        early = (track for track in ledger.new if track.born < ledger.began + REST_SECONDS)
        lay = (
            track for track in early if not track.arrived or track.still_since < ledger.began + BLINK_SECONDS
        )
        found = [track for track in lay if track.resting and not track.false]
        return self._after_gap(ledger, found) if found else None

    def _after_gap(self, ledger: Ledger, found: list[Track]) -> SeenThrow | None:
        """Dice that were lying there when the camera came back are no throw, but may have changed."""
        before, odds = self._before_gap or [], {}
        for track in sorted(found, key=lambda track: bool(track.best.doubt)):
            if track.best.value in before:
                before.remove(track.best.value)
                odds[track] = -_EITHER_WAY
            elif track.best.doubt:
                track.false = True
            else:
                odds[track] = _EITHER_WAY
        ledger.enter(list(odds))
        self.in_plain_view = True
        if not (self._watched_before and _EITHER_WAY in odds.values()):
            return None
        self._before_gap = None
        in_view = sorted({*ledger.in_view, *odds}, key=lambda track: (track.known_as, track.die.x))
        dice = [track for track in in_view if odds.get(track, 0) > 0]
        others = [track for track in in_view if track not in dice]
        return SeenThrow(
            ledger.now.t,
            Reading.of(track.best for track in dice),
            tuple(track.known for track in others),
            _EITHER_WAY,
            (_EITHER_WAY,) * len(dice) + (-_EITHER_WAY,) * len(others),
            after_gap=True,
        )

    def _may_have_lain_there(self, ledger: Ledger, arrivals: list[Track], features: ThrowFeatures) -> bool:
        """A hand that was over the dice when the camera came back looks like part of the table."""
        if self._before_gap is None:
            return False
        familiar = not Counter(track.best.value for track in arrivals) - Counter(self._before_gap)
        if features.rolled_in_the_open > (_PLAINLY_ROLLED if familiar else _ROLLED):
            return False
        if not self._before_gap and ledger.now.t - ledger.began > _STILL_HAND_SECONDS:
            return False
        covered = [
            seen.t for seen in ledger.past if any(seen.to_hand(track.die) < COVERED for track in arrivals)
        ]
        seen_covered = bool(covered) and covered[-1] - covered[0] >= _COVER_SECONDS
        return bool(self._before_gap) or not (seen_covered or features.rolled_in_the_open)

    def _decide(self, ledger: Ledger, expected: Expected | None, ending: bool = False) -> SeenThrow | None:
        t, arrivals = ledger.now.t, ledger.arrivals
        self.in_plain_view = bool(arrivals) and all(track.seen == t for track in arrivals)
        if not arrivals:
            return None
        picked_up = any(_is_being_taken(track, ledger) for track in arrivals)
        waited = math.inf if ending or picked_up else t - max(track.still_since for track in arrivals)
        if waited < _LONGEST_WAIT_SECONDS and _is_rolling(ledger, arrivals):
            # Dice that were set down just before a throw are settled now, before it can knock them.
            early = classify(arrivals, ledger, self._weights) if waited >= _SET_DOWN_SECONDS else None
            return self._settle(ledger, early, expected) if early and early.odds < _WORTH_TELLING else None
        if not expected and all(was_overlooked(track, ledger.past) for track in arrivals):
            ledger.enter(arrivals)  # a game is told, since this may be the die that it was missing
            return None
        classification = classify(arrivals, ledger, self._weights)
        if self._may_have_lain_there(ledger, arrivals, classification.features):
            if self._watched_before or not expected:
                return self._after_gap(ledger, arrivals) if waited >= _MOVED_SECONDS else None
            classification = classification._replace(odds=min(classification.odds, _ONLY_IF_PLAY_GOES_ON))
        if waited < _time_to_wait(ledger, classification, expected):
            return None
        return self._settle(ledger, classification, expected)

    def _settle(
        self, ledger: Ledger, classification: Classification, expected: Expected | None
    ) -> SeenThrow | None:
        """Enters the dice in the ledger, and reports them unless they were plainly only moved."""
        self._on_classified(classification)
        for track, odds in classification.dice.items():
            track.odds = min(classification.odds, odds) - 1
        if classification.odds < _WORTH_TELLING:
            ledger.enter_moved(list(classification.dice))
            return None
        self._before_gap = None
        seen = _report(ledger, classification, expected)
        self._reported = _Reported(
            ledger, classification.thrown, expected.hand if expected else None, seen.likely
        )
        return seen


def _is_being_taken(track: Track, ledger: Ledger) -> bool:
    """Has a hand covered it, or is one coming for it now that it has lain a while? Then it cannot wait."""
    t, to_hand = ledger.now.t, ledger.now.to_hand(track.die)
    if track.reached_for and t - track.seen > BLINK_SECONDS:
        return True
    nearer = _before(ledger, t - REST_SECONDS).to_hand(track.die) - to_hand
    return t - track.still_since > _MOVED_SECONDS and to_hand < _COMING_FOR_IT and nearer > TOUCH


def _unread(seen: Observation, resting: list[Die]) -> list[Spot]:
    return seen.foreground_apart_from(resting, min(die.size for die in resting))


def _count_new(things: list[Spot], earlier: list[Spot], reach: float) -> int:
    return sum(all(math.dist(thing, other) > reach for other in earlier) for thing in things)


def _before(ledger: Ledger, t: float) -> Observation:
    return next((seen for seen in reversed(ledger.past) if seen.t <= t), ledger.past[0])


def _is_rolling(ledger: Ledger, arrivals: list[Track]) -> bool:
    now = ledger.now
    for track in ledger.new:
        plain = track.arrived or not track.die.doubt
        if plain and track.released is not None and not track.resting and now.t - track.seen <= BLINK_SECONDS:
            return True
    resting = [track.die for track in arrivals + ledger.lying]
    earlier = _unread(_before(ledger, now.t - REST_SECONDS), resting)
    return bool(_count_new(_unread(now, resting), earlier, _ROLLS_ON * resting[0].size))


def _count_unread(ledger: Ledger, arrivals: list[Track], margin: float = 0) -> int:
    """Over the frames in which the arrivals lay in the open.

    What was there before they came is left out, and so is a `margin` of the picture, in die widths.
    """
    resting = [track.die for track in arrivals + ledger.lying]
    stops = [track.still_since for track in arrivals]
    in_the_open = [
        seen
        for seen in ledger.past
        if seen.t >= max(stops) and all(seen.to_hand(track.die) > _MAY_HIDE_MORE for track in arrivals)
    ]
    plain = [
        [thing for thing in _unread(seen, resting) if seen.to_edge(thing) >= margin * resting[0].size]
        for seen in in_the_open[-_PLAIN_LOOKS:]
    ]
    if not any(plain):
        return 0
    # Fingers that rest at the edge of the picture come and go in the mask, so one earlier frame would not do.
    until = _before(ledger, min(stops) - LATE_SECONDS).t
    cleared = max([until - _FLICKER_SECONDS, *(each.gone for each in ledger.gone)])
    before = (seen for seen in ledger.past if min(cleared, until) <= seen.t <= until)
    earlier = [thing for seen in before for thing in _unread(seen, [*resting, *seen.dice])]
    return statistics.median_high(
        _count_new(things, earlier, _FLICKERS * resting[0].size) for things in plain
    )


def _is_whole(ledger: Ledger, classification: Classification, expected: Expected | None) -> bool:
    """Is there no sign of more dice to come?

    Outside a game, as many must have come back as had left. In one, the others may be held out of view, and
    the referee can add a late die afterwards.
    """
    arrivals = list(classification.dice)
    if expected and (
        len(arrivals + ledger.in_view) >= expected.hand or len(classification.thrown) == expected.due
    ):
        return True
    by_a_hand = any(ledger.now.to_hand(track.die) < _MAY_HIDE_MORE for track in arrivals)
    if (by_a_hand and classification.features.rolled_in_the_open < _PLAINLY_ROLLED) or _count_unread(
        ledger, arrivals
    ):
        return False
    if ledger.covered and min(map(abs, classification.dice.values())) < _OPEN_QUESTION:
        return False  # it may be a covered die, knocked out from under the hand
    return bool(expected) or len(arrivals) >= (len(ledger.gone) or 2)


def _time_to_wait(ledger: Ledger, classification: Classification, expected: Expected | None) -> float:
    """From the last die's stopping."""
    if classification.odds < 0:
        return _MOVED_SECONDS * (classification.odds > _PLAINLY_MOVED)
    if not _is_whole(ledger, classification, expected):
        return LATE_SECONDS
    doubtful = any(track.best.doubt for track in classification.thrown)
    return _DOUBT_SECONDS if doubtful else 0


def _arm_between(ledger: Ledger, start: float, until: float) -> float | None:
    return arm_bearing([seen for seen in ledger.past if start <= seen.t <= until + REST_SECONDS])


def _taking_arm(ledger: Ledger, until: float) -> float | None:
    """The one that took the last die."""
    taken = max((each.since for each in ledger.gone if each.since <= until), default=-math.inf)
    return _arm_between(ledger, max(taken - _REACH_SECONDS, until - _THROW_SECONDS), until)


def _throwing_arm(ledger: Ledger, stop: float) -> float | None:
    """An arm shows more of itself in taking dice than in throwing them, unless another has moved since."""
    taking, last = _taking_arm(ledger, stop), _arm_between(ledger, stop - _RELEASE_SECONDS, stop)
    disputed = taking is not None and last is not None and math.cos(taking - last) < 0
    return None if disputed else taking


def _report(ledger: Ledger, classification: Classification, expected: Expected | None) -> SeenThrow:
    thrown, arrivals = (
        sorted(classification.thrown, key=lambda track: track.best.value),
        list(classification.dice),
    )
    stop = min(track.still_since for track in thrown)
    arm, unread = _throwing_arm(ledger, stop), _count_unread(ledger, arrivals, _EDGE if expected else 0)
    dice = [track.best for track in thrown]
    ledger.enter_moved([track for track in arrivals if track not in thrown])
    aside = sorted(ledger.in_view, key=lambda track: track.known_as)

    def odds_of(track: Track) -> float:
        earlier = max(0, stop - track.still_since - _MOVED_SECONDS)
        return round(classification.dice.get(track, max(_NEVER, track.odds - _FADING * earlier)), 1)

    return SeenThrow(
        ledger.now.t,
        # A game's referee weighs an unread die itself, against the count.
        Reading.of(dice, stray=bool(unread) and not expected),
        tuple(track.known for track in aside),
        classification.odds,
        tuple(map(odds_of, thrown + aside)),
        tuple(sorted(track.known_as for track in ledger.covered if track.known_as != UNKNOWN)),
        unread,
        len(ledger.gone),
        arm,
    )
