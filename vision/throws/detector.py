"""Decides when a throw's dice are all there, and reports them once.

Each observation updates the `ledger`. Once that has arrivals, the detector waits while anything still rolls,
has the `classifier` say whether they were thrown, and waits a little more if the throw looks short or unsure.
Then it settles them: dice that were plainly only moved are entered quietly, and the rest are reported. Those
are entered when `take_verdict` says what the referee made of them, or else by their own log odds.

After a gap in the footage a new ledger is opened, and the dice that it finds are compared with those that lay
there before.
"""

import math
import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from vision.reader.reading import UNKNOWN, Die
from vision.throws.arms import arm_bearing
from vision.throws.classifier import Classification, Weights, classify, shipped_weights
from vision.throws.features import ThrowFeatures, was_overlooked
from vision.throws.ledger import Ledger
from vision.throws.observation import Observation, Spot
from vision.throws.reports import DieReport, Expected, SeenThrow, Taking
from vision.throws.tracks import BLINK_SECONDS, COVERED, REST_SECONDS, TOUCH, Track

LATE_SECONDS = 1.0  # how long a throw that looks incomplete waits for more dice
_LONGEST_WAIT_SECONDS = 1.6  # something that never comes to rest is not waited for beyond this
_MOVED_SECONDS = 0.6  # how long dice that look moved wait for others that say otherwise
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
_FLICKER_SECONDS = 2.0  # before a throw, in which something unread that was there already is looked for
_FLICKER_REACH = 1.5  # die widths, within which an unread thing is taken for such an old one
_EDGE = 2.5  # die widths from the picture's edge, where unread things are mostly fingertips and cups
_PLAIN_LOOKS = 8  # that vote on how many things are unread
_ROLLED, _PLAINLY_ROLLED = 0.2, 0.6  # levels of the feature `rolled_in_the_open`
_LEAST_FIRST_THROW = 2  # dice that make a throw whole, outside a game and when none had left

# From here on, the referee may know better. Fainter reports would crowd its hindsight.
_WORTH_TELLING_LOG_ODDS = -2.5
_PLAINLY_MOVED_LOG_ODDS = -6.0  # no further die could make these dice a throw
_EITHER_WAY_LOG_ODDS = 1.0  # for a die that changed during a gap, or did not: a throw can repeat its value
_MAY_HAVE_LAIN_LOG_ODDS = -2.0  # for dice that a hand may have hidden when the camera first came on
_UNDECIDED_LOG_ODDS = 2.0  # either side of 0, within which a die is worth waiting on
_LEAST_LOG_ODDS = -9.0  # that a die lying aside is reported with
_MOVED_LOG_ODDS = 1.0  # lost at once by a die that was taken for moved, as part of a later throw
_FADING_LOG_ODDS = 2.0  # and lost each second after that


class _Reported(NamedTuple):
    """A report whose dice are not in the ledger yet."""

    ledger: Ledger
    tracks: list[Track]
    dice_in_play: int | None
    likely: bool


class ThrowDetector:
    def __init__(
        self,
        weights: Weights | None = None,
        on_classified: Callable[[Classification], None] = lambda classification: None,
    ) -> None:
        """`on_classified` is told of every group of arrivals that is settled, thrown or not."""
        self._weights, self._on_classified = weights or shipped_weights(), on_classified
        self._ledger: Ledger | None = None
        self._before_gap: list[int] | None = None  # values not found again yet. None once a throw is seen
        self._watched_before = False  # this view is not the first
        self._reported: _Reported | None = None  # until it is known whether those dice were thrown
        self.in_plain_view = False  # the latest frame shows all the dice that are being decided on

    @property
    def moving(self) -> bool:
        """Is something on the table that has not been decided on yet?"""
        return bool(self._ledger and any(track.arrived and not track.rejected for track in self._ledger.new))

    def see(self, now: Observation, expected: Expected | None = None) -> SeenThrow | Taking | None:
        """Takes the next observation, and returns a report if one is due.

        `expected` is None outside a game.
        """
        self.take_verdict(None)
        ledger = self._ledger
        if not ledger or now.after_gap or now.t <= ledger.now.t:
            return self._start_again(now)
        had_dice = bool(ledger.lying)
        ledger.update(now)
        if throw := self._found_at_start(ledger) or self._decide(ledger, expected):
            return throw
        cleared = had_dice and not (ledger.lying or ledger.arrivals)
        arm = _taking_arm(ledger, now.t) if cleared else None
        return None if arm is None else Taking(arm)

    def _start_again(self, first: Observation) -> SeenThrow | None:
        """Opens a ledger for a new view, and returns any throw that the old one was still waiting on."""
        interrupted, old = self.finish(), self._ledger
        self.take_verdict(None)
        lying = [track.known_as for track in old.lying] if old else []
        self._before_gap = (self._before_gap or []) + lying
        self._ledger, self._watched_before = Ledger(first), bool(old)
        return interrupted

    def take_verdict(self, was_thrown: bool | None) -> None:
        """Enters the last report's dice in the ledger, as a referee has decided or else as is likelier."""
        if self._reported:
            (ledger, tracks, dice_in_play, likely), self._reported = self._reported, None
            if likely if was_thrown is None else was_thrown:
                ledger.enter_thrown(tracks, dice_in_play)
            else:
                ledger.enter_moved(tracks)

    def finish(self) -> SeenThrow | None:
        """Returns any throw that was being waited on. The footage has ended, so no late die is coming."""
        self.take_verdict(None)
        return self._decide(self._ledger, None, ending=True) if self._ledger else None

    def _found_at_start(self, ledger: Ledger) -> SeenThrow | None:
        """Deals with the dice that a new view's first frames show already at rest."""
        since_start = ledger.now.t - ledger.began
        if not REST_SECONDS + BLINK_SECONDS < since_start < LATE_SECONDS:
            return None
        early = (track for track in ledger.new if track.born_at < ledger.began + REST_SECONDS)
        lay = (
            track for track in early if not track.arrived or track.still_since < ledger.began + BLINK_SECONDS
        )
        found = [track for track in lay if track.resting and not track.rejected]
        return self._after_gap(ledger, found) if found else None

    def _after_gap(self, ledger: Ledger, found: list[Track]) -> SeenThrow | None:
        """Enters dice that were lying there when the camera came back, and reports any that have changed."""
        unmatched = self._before_gap or []  # what is found again is struck off that list itself
        lying, changed = [], []
        for track in sorted(found, key=lambda track: bool(track.best.doubt)):
            if track.best.value in unmatched:
                unmatched.remove(track.best.value)
            elif track.best.doubt:
                ledger.reject(track)
                continue
            else:
                changed.append(track)
            lying.append(track)
        ledger.enter(lying)
        self.in_plain_view = True
        if not (self._watched_before and changed):
            return None
        self._before_gap = None
        in_view = sorted({*ledger.in_view, *lying}, key=lambda track: (track.known_as, track.die.x))
        dice = [DieReport(track.best, True, _EITHER_WAY_LOG_ODDS) for track in in_view if track in changed]
        dice += [
            DieReport(track.known, False, -_EITHER_WAY_LOG_ODDS) for track in in_view if track not in changed
        ]
        return replace(SeenThrow.of(ledger.now.t, dice, _EITHER_WAY_LOG_ODDS), after_gap=True)

    def _may_have_lain_there(self, ledger: Ledger, arrivals: list[Track], features: ThrowFeatures) -> bool:
        """May these arrivals have lain there since the camera came back?

        A hand that was over them then looks like part of the table, and they seem to arrive as it leaves.
        """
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
        """Settles the arrivals, unless there is a reason to wait for more."""
        t, arrivals = ledger.now.t, ledger.arrivals
        self.in_plain_view = bool(arrivals) and all(track.seen_at == t for track in arrivals)
        if not arrivals:
            return None
        cannot_wait = ending or any(_is_being_taken(track, ledger) for track in arrivals)
        waited = math.inf if cannot_wait else t - max(track.still_since for track in arrivals)
        if waited < _LONGEST_WAIT_SECONDS and _is_rolling(ledger, arrivals):
            # Dice that were set down just before a throw are settled now, before it can knock them.
            if waited >= _SET_DOWN_SECONDS:
                early = classify(arrivals, ledger, self._weights)
                if early.log_odds < _WORTH_TELLING_LOG_ODDS:
                    return self._settle(ledger, early, expected)
            return None
        if not expected and all(was_overlooked(track, ledger.past) for track in arrivals):
            ledger.enter(arrivals)  # a game is told, since this may be the die that it was missing
            return None
        classification = classify(arrivals, ledger, self._weights)
        if self._may_have_lain_there(ledger, arrivals, classification.features):
            if self._watched_before or not expected:
                return self._after_gap(ledger, arrivals) if waited >= _MOVED_SECONDS else None
            log_odds = min(classification.log_odds, _MAY_HAVE_LAIN_LOG_ODDS)
            classification = classification._replace(log_odds=log_odds)
        if waited < _time_to_wait(ledger, classification, expected):
            return None
        return self._settle(ledger, classification, expected)

    def _settle(
        self, ledger: Ledger, classification: Classification, expected: Expected | None
    ) -> SeenThrow | None:
        """Enters the dice in the ledger, and reports them unless they were plainly only moved."""
        self._on_classified(classification)
        each_die = classification.die_log_odds.items()
        ledger.remember_thrown(
            {track: min(classification.log_odds, own) - _MOVED_LOG_ODDS for track, own in each_die}
        )
        if classification.log_odds < _WORTH_TELLING_LOG_ODDS:
            ledger.enter_moved(classification.arrivals)
            return None
        self._before_gap = None
        seen = _report(ledger, classification, expected)
        self._reported = _Reported(
            ledger, classification.thrown, expected.dice_in_play if expected else None, seen.likely
        )
        return seen


def _is_being_taken(track: Track, ledger: Ledger) -> bool:
    """Has a hand covered it, or is one coming for it now that it has lain a while? Then it cannot wait."""
    t, to_hand = ledger.now.t, ledger.now.to_hand(track.die)
    if track.reached_for and t - track.seen_at > BLINK_SECONDS:
        return True
    nearer = ledger.at(t - REST_SECONDS).to_hand(track.die) - to_hand
    return t - track.still_since > _MOVED_SECONDS and to_hand < _COMING_FOR_IT and nearer > TOUCH


def _unread(seen: Observation, resting: list[Die]) -> list[Spot]:
    """Returns the centres of the foreground that is of a die's size, and is none of these dice."""
    return seen.foreground_apart_from(resting, min(die.size for die in resting))


def _count_new(things: list[Spot], earlier: list[Spot], reach: float) -> int:
    """Counts the things that are beyond `reach` of every earlier one."""
    return sum(all(math.dist(thing, other) > reach for other in earlier) for thing in things)


def _is_rolling(ledger: Ledger, arrivals: list[Track]) -> bool:
    """Is anything else still on the move: a die that is read and not at rest, or something unread?"""
    now = ledger.now
    for track in ledger.new:
        plain = track.arrived or not track.die.doubt
        if (
            plain
            and track.released_at is not None
            and not track.resting
            and now.t - track.seen_at <= BLINK_SECONDS
        ):
            return True
    resting = [track.die for track in arrivals + ledger.lying]
    earlier = _unread(ledger.at(now.t - REST_SECONDS), resting)
    return bool(_count_new(_unread(now, resting), earlier, _ROLLS_ON * resting[0].size))


def _count_unread(ledger: Ledger, arrivals: list[Track], margin: float = 0) -> int:
    """Counts the things that came with the arrivals and cannot be read.

    It is the median over the frames in which the arrivals lay in the open. What was there before they came is
    left out, and so is a `margin` of the picture, in die widths.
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
    until = ledger.at(min(stops) - LATE_SECONDS).t
    cleared = max([until - _FLICKER_SECONDS, *(each.gone for each in ledger.gone)])
    before = (seen for seen in ledger.past if min(cleared, until) <= seen.t <= until)
    earlier = [thing for seen in before for thing in _unread(seen, [*resting, *seen.dice])]
    return statistics.median_high(
        _count_new(things, earlier, _FLICKER_REACH * resting[0].size) for things in plain
    )


def _is_whole(ledger: Ledger, classification: Classification, expected: Expected | None) -> bool:
    """Is there no sign of more dice to come?

    Outside a game, as many must have come back as had left. In one, the others may be held out of view, and
    the referee can add a late die afterwards.
    """
    arrivals = classification.arrivals
    if expected:
        all_in_view = len(arrivals + ledger.in_view) >= expected.dice_in_play
        if all_in_view or len(classification.thrown) == expected.due:
            return True
    by_a_hand = any(ledger.now.to_hand(track.die) < _MAY_HIDE_MORE for track in arrivals)
    if by_a_hand and classification.features.rolled_in_the_open < _PLAINLY_ROLLED:
        return False
    if _count_unread(ledger, arrivals):
        return False
    if ledger.covered and min(map(abs, classification.die_log_odds.values())) < _UNDECIDED_LOG_ODDS:
        return False  # it may be a covered die, knocked out from under the hand
    return bool(expected) or len(arrivals) >= (len(ledger.gone) or _LEAST_FIRST_THROW)


def _time_to_wait(ledger: Ledger, classification: Classification, expected: Expected | None) -> float:
    """Returns the seconds from the last die's stopping until these arrivals are settled."""
    if classification.log_odds < 0:
        return _MOVED_SECONDS if classification.log_odds > _PLAINLY_MOVED_LOG_ODDS else 0
    if not _is_whole(ledger, classification, expected):
        return LATE_SECONDS
    doubtful = any(track.best.doubt for track in classification.thrown)
    return _DOUBT_SECONDS if doubtful else 0


def _arm_between(ledger: Ledger, start: float, until: float) -> float | None:
    return arm_bearing([seen for seen in ledger.past if start <= seen.t <= until + REST_SECONDS])


def _taking_arm(ledger: Ledger, until: float) -> float | None:
    """Returns the bearing of the arm that took the last die off the table."""
    taken = max((each.since for each in ledger.gone if each.since <= until), default=-math.inf)
    return _arm_between(ledger, max(taken - _REACH_SECONDS, until - _THROW_SECONDS), until)


def _throwing_arm(ledger: Ledger, stop: float) -> float | None:
    """Returns the bearing of the arm that threw, which is that of the arm that took the dice.

    An arm shows more of itself in taking dice than in throwing them. If one from the other side has moved
    since, the answer is None.
    """
    taking, last = _taking_arm(ledger, stop), _arm_between(ledger, stop - _RELEASE_SECONDS, stop)
    disputed = taking is not None and last is not None and math.cos(taking - last) < 0
    return None if disputed else taking


def _report(ledger: Ledger, classification: Classification, expected: Expected | None) -> SeenThrow:
    """Returns the report of a throw, and enters the arrivals that are no part of it as moved."""
    thrown = sorted(classification.thrown, key=lambda track: track.best.value)
    stop = min(track.still_since for track in thrown)
    arm = _throwing_arm(ledger, stop)
    unread = _count_unread(ledger, classification.arrivals, _EDGE if expected else 0)
    ledger.enter_moved([track for track in classification.arrivals if track not in thrown])
    aside = sorted(ledger.in_view, key=lambda track: track.known_as)

    def log_odds(track: Track) -> float:
        earlier = max(0, stop - track.still_since - _MOVED_SECONDS)
        faded = max(_LEAST_LOG_ODDS, track.thrown_log_odds - _FADING_LOG_ODDS * earlier)
        return round(classification.die_log_odds.get(track, faded), 1)

    dice = [DieReport(track.best, True, log_odds(track)) for track in thrown]
    dice += [DieReport(track.known, False, log_odds(track)) for track in aside]
    stray = bool(unread) and not expected  # a game's referee weighs an unread die itself, against the count
    return replace(
        SeenThrow.of(ledger.now.t, dice, classification.log_odds, stray),
        covered=tuple(sorted(track.known_as for track in ledger.covered if track.known_as != UNKNOWN)),
        unread=unread,
        taken=len(ledger.gone),
        arm=arm,
    )
