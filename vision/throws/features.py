"""The signs that dice which have come to rest were thrown there, rather than moved.

Every clue runs from 0 to 1, and more always speaks for a throw. Distances are in die widths.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from vision.reader.reading import Die
from vision.throws.ledger import Absence, Ledger, sources_of
from vision.throws.observation import Observation
from vision.throws.tracks import COVERED, PARTLY_COVERED, STILL, TOUCH, Approach, Track, gap, lies_alike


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
_SET_DOWN, _CAME_NOW, _WITH_THE_REST = Ramp(0.4, 1.0), Ramp(1.0, 0.3), Ramp(2, 0)
# In die widths:
_TOO_FAR_FOR_A_KNOCK, _NEAR_THE_REST, _APART = Ramp(0, 5), Ramp(10, 0), Ramp(1, 4)
_IN_THE_OPEN, _UNATTENDED, _ROOM = Ramp(0, 2), Ramp(3, 11), Ramp(0.8, 1.05)
_NEW_PLACE = Ramp(0.02, 0.3)
# In dice:
_MANY_NEW = Ramp(1, 3)
# As shares:
_STEADY, _PLAIN = Ramp(0.4, 1), Ramp(0.85, 1)
_BEYOND_A_SWEEP = Ramp(1 / 3, 2 / 3)  # of `away`, so from one second to two

_ROLL_SECONDS = 0.5  # before a die stops, in which it is looked for rolling
_OUT_OF_SIGHT_SECONDS = 0.8  # longer than a thrown die is hidden by the hand that let it go
_UNREAD_SECONDS = 1.0  # longer than a thrown die spins on the spot
_ROLL_REACH = 4.0  # from where it stops


class DieFeatures(NamedTuple):
    """That one die was part of a throw. Its source is the absent die that it could most easily be."""

    left_at_all: float  # its source was out of sight for longer than a knock takes
    away: float  # and for longer than carrying it takes
    away_before_cover: float  # and was so before anything covered this place
    left_with_the_rest: float  # and no later than the others' sources
    new_value: float  # it has no source of its value
    new_place: float  # it was not seen lying just so, a while before the others came
    came_now: float  # nor did anything lie there unread
    not_knocked: float  # it is too far from such a source, or came too long after
    unattended: float  # meanwhile, the hands were far from both places
    rolled: float  # something small was moving here just before
    in_the_open: float  # no hand was near when it stopped
    not_early: float  # it stopped with the last of the others
    not_set_down: float  # it did not lie there, without having rolled, before the last of them came
    near_the_rest: float
    apart: float  # from the dice that were lying there, unlike one that is put in a row
    # The rest say that it is a die at all.
    arrived: float  # it is no pattern of the table
    has_room: float  # it does not overlap a die that was there first, as that die's side would
    steady: float  # it is read with one value in every frame
    plain: float  # each look alone takes it for a die
    sure: float


class ThrowFeatures(NamedTuple):
    """That there was a throw, from the dice that would be part of it."""

    all_left: float
    several_left: float  # they are several, and all were out of sight for longer than a sweep hides dice
    away_before_cover: float  # for one of them at least
    table_left: float  # a die had long left the table, rather than lain under a hand
    last_taken: float  # and so had the last that did
    new_values: float  # as a share
    many_new: float  # sweeping tips a die over, but seldom several
    new_places: float  # as a share. One that was seen to be bare meanwhile is as good as new
    came_now: float
    accounted_for: float  # no more have come than were absent, as they do when one was overlooked
    was_missing: float  # or no more than those, and the ones that the last throw lacked
    rolled_in_the_open: float
    one_rolled: float  # in the open
    one_in_the_open: float
    several: float
    unattended: float
    let_go: float  # one of them was at rest and free of the hand from the start, or soon
    arrived: float
    steady: float  # one of them at least
    plain: float  # likewise
    sure: float


def _is_rolling_to(die: Die, seen: Observation, resting: list[Die]) -> bool:
    blur_at_its_place = seen.to_hand(die) > TOUCH and seen.to_foreground(die) < PARTLY_COVERED
    if blur_at_its_place and not any(gap(other, die) < STILL for other in seen.dice):
        return True
    things = seen.foreground_apart_from(resting, die.size)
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
    bare = (seen.t for seen in reversed(before) if min(seen.to_hand(die), seen.to_foreground(die)) > COVERED)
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


def _looks_before(track: Track, came: float, past: Sequence[Observation]) -> Iterator[tuple[float, Die]]:
    """When and how it was seen lying about so, a while before it `came`. The latest comes first.

    The hand finder can lose a hand that rests on a held die, which then seems to leave and come back.
    """
    die = track.best
    earlier = (seen for seen in reversed(past) if seen.t < came - _OUT_OF_SIGHT_SECONDS)
    return ((seen.t, look) for seen in earlier for look in seen.dice if lies_alike(look, die))


def _lying_as_before(arrivals: list[Track], past: Sequence[Observation]) -> dict[Track, float]:
    """Those that were seen lying so before most of the others came, each with how far it is from that."""
    came = median(track.born for track in arrivals)
    return {
        track: min(gaps)
        for track in arrivals
        if (gaps := [gap(look, track.best) for _, look in _looks_before(track, min(came, track.born), past)])
    }


def _occupied_for(die: Die, came: float, past: Sequence[Observation]) -> float:
    """Seconds for which something was seen lying at its place before it `came`, since that was last bare."""
    seconds = 0.0
    for later, seen in pairwise(reversed(past)):
        if seen.t < came and seen.to_hand(die) > PARTLY_COVERED:
            if not seen.is_occupied(die):
                break
            seconds += later.t - seen.t
    return seconds


def was_overlooked(track: Track, past: Sequence[Observation]) -> bool:
    """It was glimpsed here before, or lay here unread, and no hand has come to it since."""
    since = next((t for t, _ in _looks_before(track, track.born, past)), None)
    if since is None:
        since = track.born - _UNREAD_SECONDS
        if not all(seen.is_occupied(track.die) for seen in past if since <= seen.t < track.born):
            return False
    return since >= past[0].t and all(seen.to_hand(track.die) > TOUCH for seen in past if seen.t >= since)


def die_features(arrivals: list[Track], ledger: Ledger) -> dict[Track, DieFeatures]:
    lying, sources = [track.die for track in ledger.lying], _sources(arrivals, ledger)
    resting = lying + [track.best for track in arrivals]
    last_stop, came = max(track.still_since for track in arrivals), median(track.born for track in arrivals)
    usual_since = median([each.since for each in sources.values()] or [0])
    as_before = _lying_as_before(arrivals, ledger.past)

    def features(track: Track) -> DieFeatures:
        die, stop, source = track.best, track.still_since, sources.get(track)
        approach = _approach(track, ledger.past, resting)
        since = source.since if source else -math.inf
        same = source if source and source.die.value == die.value else None
        far = _TOO_FAR_FOR_A_KNOCK(gap(die, same.die)) if same else 1
        others = [gap(die, other.best) for other in arrivals if other is not track]
        earlier = [other.die for other in arrivals + ledger.in_view if other.still_since < track.born]
        hands = _hands_at_their_farthest(die, source, approach.bare, ledger.past) if source else math.inf
        return DieFeatures(
            left_at_all=_LEFT_AT_ALL(stop - since),
            away=_AWAY(stop - since),
            away_before_cover=_AWAY_BEFORE_COVER(approach.bare - since),
            left_with_the_rest=_WITH_THE_REST(since - usual_since),
            new_value=not same,
            new_place=_NEW_PLACE(as_before.get(track, math.inf)) if len(as_before) < len(arrivals) else 1,
            came_now=_CAME_NOW(_occupied_for(die, min(came, track.born), ledger.past)),
            not_knocked=1 - (1 - far) * (1 - _TOO_LONG_FOR_A_KNOCK(stop - since)),
            unattended=_UNATTENDED(hands),
            rolled=_ROLLED(approach.rolled),
            in_the_open=_IN_THE_OPEN(approach.clearance),
            not_early=_NOT_EARLY(last_stop - stop),
            not_set_down=1 - _SET_DOWN(last_stop - stop) * (1 - _ROLLED(approach.rolled)),
            near_the_rest=_NEAR_THE_REST(min(others, default=0)),
            apart=_APART(min((gap(die, other) for other in lying), default=math.inf)),
            arrived=track.arrived,
            has_room=_ROOM(min((gap(die, other) for other in earlier), default=math.inf)),
            steady=_STEADY(track.steadiness),
            plain=_PLAIN(fmean(look.presence for look in track.looks)),
            sure=not die.doubt,
        )

    return {track: features(track) for track in arrivals}


def throw_features(members: dict[Track, DieFeatures], arrivals: list[Track], ledger: Ledger) -> ThrowFeatures:
    absent, first = ledger.carried, min(track.born for track in members)
    left = sum(each.since < first for each in ledger.absent)
    own, stops = members.values(), [track.still_since for track in members]
    first_gone = min((each.gone for each in absent), default=-math.inf)
    if sum(track.arrived for track in arrivals) > len(absent):  # one was never on the table
        first_gone = -math.inf
    last_taken = max((each.since for each in absent if each.gone < min(stops)), default=-math.inf)
    arrived, several = fmean(each.arrived for each in own), len(members) > 1
    as_before = _lying_as_before(arrivals, ledger.past)
    held_for = min(max(track.released or 0, track.still_since) - track.born for track in members)
    rolled = [each.rolled * each.in_the_open for each in own]
    return ThrowFeatures(
        all_left=min(each.left_at_all for each in own),
        several_left=several * _BEYOND_A_SWEEP(min(each.away for each in own)),
        away_before_cover=max(each.away_before_cover for each in own),
        table_left=_TABLE_LEFT(max(stops) - first_gone),
        last_taken=_LAST_TAKEN(min(stops) - last_taken),
        new_values=fmean(each.new_value for each in own),
        many_new=_MANY_NEW(sum(each.new_value for each in own)),
        new_places=fmean(members[track].away_before_cover if track in as_before else 1 for track in members),
        came_now=fmean(each.came_now for each in own),
        accounted_for=len(members) <= left or not ledger.lying,
        was_missing=len(members) <= left + ledger.missing or not ledger.lying,
        rolled_in_the_open=fmean(rolled),
        one_rolled=max(rolled),
        one_in_the_open=max(each.in_the_open for each in own),
        several=several,
        unattended=min(each.unattended for each in own) * arrived,
        let_go=max(_LET_GO(held_for) * any(track.lay_free for track in members), *rolled),
        arrived=arrived,
        steady=max(each.steady for each in own),
        plain=max(each.plain for each in own),
        sure=fmean(each.sure for each in own),
    )
