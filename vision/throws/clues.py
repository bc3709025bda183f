"""The signs that dice which have come to rest were thrown there, rather than moved.

Every clue runs from 0 to 1, and more always speaks for a throw. Distances are in die widths.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from vision.reader.reading import Die
from vision.throws.ledger import Absence, Ledger, sources_of
from vision.throws.observation import Observation
from vision.throws.tracks import COVERED, PARTLY_COVERED, SAME_SPOT, STILL, TOUCH, Approach, Track, gap


class Ramp(NamedTuple):
    """Turns a measure into a clue: 0 at `low` and beyond, 1 at `high` and beyond."""

    low: float
    high: float

    def __call__(self, measure: float) -> float:
        return min(1.0, max(0.0, (measure - self.low) / (self.high - self.low)))


# Each spans the range in which throws and handling overlap in filmed games. In seconds:
_AWAY, _LEFT_AT_ALL, _AWAY_BEFORE_COVER = Ramp(0, 3), Ramp(0.4, 1.4), Ramp(0, 2)
_TABLE_LEFT, _LAST_TAKEN, _TOO_LONG_FOR_A_KNOCK = Ramp(0, 2.5), Ramp(0, 2), Ramp(0.7, 2.7)
_ROLLED, _NOT_EARLY, _LET_GO = Ramp(0, 0.3), Ramp(2.1, 0.6), Ramp(1.2, 0.7)
_SET_DOWN = Ramp(0.4, 1.0)
# In die widths:
_TOO_FAR_FOR_A_KNOCK, _NEAR_THE_REST, _APART = Ramp(0, 5), Ramp(10, 0), Ramp(1, 4)
_IN_THE_OPEN, _UNATTENDED = Ramp(0, 2), Ramp(3, 11)
# In dice:
_COMPANY, _MANY_NEW = Ramp(1, 4), Ramp(1, 3)

_ROLL_SECONDS = 0.5  # before a die stops, in which it is looked for rolling
_OUT_OF_SIGHT_SECONDS = 0.8  # longer than a thrown die is hidden by the hand that let it go
_UNREAD_SECONDS = 1.0  # longer than a thrown die spins on the spot
_ROLL_REACH = 4.0  # from where it stops


class DieClues(NamedTuple):
    """That one die was part of a throw. Its source is the absent die that it could most easily be."""

    left_at_all: float  # its source was out of sight for longer than a knock takes
    away: float  # and for longer than carrying it takes
    away_before_cover: float  # and was so before anything covered this place
    new_value: float  # it has no source of its value
    new_place: float  # it was not seen lying just so, a while before the others came
    not_knocked: float  # it is too far from such a source, or came too long after
    unattended: float  # meanwhile, the hands were far from both places
    rolled: float  # something small was moving here just before
    in_the_open: float  # no hand was near when it stopped
    not_early: float  # it stopped with the last of the others
    not_set_down: float  # it did not lie there, without having rolled, before the last of them came
    near_the_rest: float
    apart: float  # from the dice that were lying there, unlike one that is put in a row
    sure: float


class ThrowClues(NamedTuple):
    """That there was a throw, from the dice that would be part of it."""

    all_left: float
    away: float
    away_before_cover: float  # for one of them at least
    table_left: float  # a die had long left the table, rather than lain under a hand
    last_taken: float  # and so had the last that did
    new_values: float  # as a share
    many_new: float  # sweeping tips a die over, but seldom several
    accounted_for: float  # no more have come than were absent, as they do when one was overlooked
    rolled_in_the_open: float
    company: float
    unattended: float
    let_go: float  # one of them was at rest and free of the hand from the start, or soon
    arrived: float  # they are no pattern of the table
    sure: float


def _is_rolling_to(die: Die, seen: Observation, resting: list[Die]) -> bool:
    blur_at_its_place = seen.to_hand(die) > TOUCH and seen.to_fresh(die) < PARTLY_COVERED
    if blur_at_its_place and not any(gap(other, die) < STILL for other in seen.dice):
        return True
    things = seen.fresh_apart_from(resting, die.size)
    return any(math.dist(thing, (die.x, die.y)) < _ROLL_REACH * die.size for thing in things)


def _approach(track: Track, past: Sequence[Observation], resting: list[Die]) -> Approach:
    """It is worked out once for each stop, since the past does not change."""
    die, stop = track.best, track.still_since
    if track.approach and track.approach.stop == stop:
        return track.approach
    before = [seen for seen in past if seen.t < stop]
    at_stop = next(seen for seen in past if seen.t >= stop or seen is past[-1])
    rolled = sum(
        seen.t - earlier.t
        for earlier, seen in pairwise(before)
        if seen.t > stop - _ROLL_SECONDS and _is_rolling_to(die, seen, resting)
    )
    bare = (seen.t for seen in reversed(before) if min(seen.to_hand(die), seen.to_fresh(die)) > COVERED)
    clearance = min(seen.to_hand(die) for seen in [*before[-1:], at_stop])
    track.approach = Approach(stop, clearance, rolled, next(bare, past[0].t))
    return track.approach


def _sources(arrivals: list[Track], ledger: Ledger) -> dict[Track, Absence]:
    """One of its value, or else the last of the others to leave, which may have tipped over."""
    sources = sources_of(arrivals, ledger.absent)
    spare = sorted(
        (each for each in ledger.carried if each not in sources.values()), key=lambda each: each.gone
    )
    for track in (track for track in arrivals if track not in sources):
        gone = [each for each in reversed(spare) if each.gone <= track.still_since]
        if options := gone or [each for each in spare if each.since <= track.still_since]:
            sources[track] = options[0]
            spare.remove(options[0])
    return sources


def _hands_at_their_farthest(die: Die, source: Absence, until: float, past: Sequence[Observation]) -> float:
    meanwhile = (seen for seen in past if source.since < seen.t <= until)
    return max((min(seen.to_hand(die), seen.to_hand(source.die)) for seen in meanwhile), default=0)


def _seen_there_before(track: Track, past: Sequence[Observation]) -> float | None:
    """When it was last seen lying just so, a while before its track began.

    The hand finder can lose a hand that rests on a held die, which then seems to leave and come back.
    """
    die = track.best
    for seen in reversed(past):
        if seen.t < track.born - _OUT_OF_SIGHT_SECONDS and any(
            other.value == die.value and gap(other, die) < SAME_SPOT for other in seen.dice
        ):
            return seen.t
    return None


def was_overlooked(track: Track, past: Sequence[Observation]) -> bool:
    """It was glimpsed here before, or lay here unread, and no hand has come to it since."""
    since = _seen_there_before(track, past)
    if since is None:
        since = track.born - _UNREAD_SECONDS
        if not all(seen.is_occupied(track.die) for seen in past if since <= seen.t < track.born):
            return False
    return since >= past[0].t and all(seen.to_hand(track.die) > TOUCH for seen in past if seen.t >= since)


def die_clues(arrivals: list[Track], ledger: Ledger) -> dict[Track, DieClues]:
    lying, sources = [track.die for track in ledger.lying], _sources(arrivals, ledger)
    resting = lying + [track.best for track in arrivals]
    last_stop = max(track.still_since for track in arrivals)
    as_before = [track for track in arrivals if _seen_there_before(track, ledger.past) is not None]

    def clues(track: Track) -> DieClues:
        die, stop, source = track.best, track.still_since, sources.get(track)
        approach = _approach(track, ledger.past, resting)
        since = source.since if source else -math.inf
        same = source if source and source.die.value == die.value else None
        far = _TOO_FAR_FOR_A_KNOCK(gap(die, same.die)) if same else 1
        others = [gap(die, other.best) for other in arrivals if other is not track]
        hands = _hands_at_their_farthest(die, source, approach.bare, ledger.past) if source else math.inf
        return DieClues(
            away=_AWAY(stop - since),
            left_at_all=_LEFT_AT_ALL(stop - since),
            away_before_cover=_AWAY_BEFORE_COVER(approach.bare - since),
            new_value=not same,
            new_place=track not in as_before or as_before == arrivals,
            not_knocked=1 - (1 - far) * (1 - _TOO_LONG_FOR_A_KNOCK(stop - since)),
            unattended=_UNATTENDED(hands),
            rolled=_ROLLED(approach.rolled),
            in_the_open=_IN_THE_OPEN(approach.clearance),
            not_early=_NOT_EARLY(last_stop - stop),
            not_set_down=1 - _SET_DOWN(last_stop - stop) * (1 - _ROLLED(approach.rolled)),
            near_the_rest=_NEAR_THE_REST(min(others, default=0)),
            apart=_APART(min((gap(die, other) for other in lying), default=math.inf)),
            sure=not die.doubt,
        )

    return {track: clues(track) for track in arrivals}


def throw_clues(members: dict[Track, DieClues], arrivals: list[Track], ledger: Ledger) -> ThrowClues:
    absent, first = ledger.carried, min(track.born for track in members)
    left = sum(each.since < first for each in ledger.absent)
    own, stops = members.values(), [track.still_since for track in members]
    first_gone = min((each.gone for each in absent), default=-math.inf)
    if sum(track.arrived for track in arrivals) > len(absent):  # one was never on the table
        first_gone = -math.inf
    last_taken = max((each.since for each in absent if each.gone < min(stops)), default=-math.inf)
    arrived = fmean(track.arrived for track in members)
    held_for = min(max(track.released or 0, track.still_since) - track.born for track in members)
    return ThrowClues(
        all_left=min(each.left_at_all for each in own),
        away=median(each.away for each in own),
        away_before_cover=max(each.away_before_cover for each in own),
        table_left=_TABLE_LEFT(max(stops) - first_gone),
        last_taken=_LAST_TAKEN(min(stops) - last_taken),
        new_values=fmean(each.new_value for each in own),
        many_new=_MANY_NEW(sum(each.new_value for each in own)),
        accounted_for=len(members) <= left or not ledger.lying,
        rolled_in_the_open=fmean(each.rolled * each.in_the_open for each in own),
        company=_COMPANY(len(members)),
        unattended=min(each.unattended for each in own) * arrived,
        let_go=max(
            _LET_GO(held_for) * any(track.lay_free for track in members),
            *(each.rolled * each.in_the_open for each in own),
        ),
        arrived=arrived,
        sure=fmean(each.sure for each in own),
    )
