"""Measures the signs that dice which have come to rest were thrown there, rather than moved.

Every feature runs from 0 to 1, and more always speaks for a throw. Most are a time or a distance, put through
a `Ramp`. Their names are the keys of `weights/ledger.json`. The words arrival, absent and origin are
explained in `ledger`.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from vision.reader.reading import Die
from vision.throws.ledger import Absence, Ledger, origins_of
from vision.throws.observation import Observation
from vision.throws.tracks import COVERED, PARTLY_COVERED, STILL, TOUCH, Approach, Track, distance, lies_alike


class Ramp(NamedTuple):
    """Turns a measure into a feature: 0 at `low` and beyond, 1 at `high` and beyond."""

    low: float
    high: float

    def __call__(self, measure: float) -> float:
        return min(1.0, max(0.0, (measure - self.low) / (self.high - self.low)))


# Each spans the range in which throws and handling overlap in filmed games, and is named after its feature.
# In seconds:
_LEFT_AT_ALL = Ramp(0.4, 1.4)  # from its origin's going out of sight to its own stop
_AWAY = Ramp(0, 3)  # the same
_TOO_LONG_FOR_A_KNOCK = Ramp(0.7, 2.7)  # the same
_AWAY_BEFORE_COVER = Ramp(0, 2)  # from its origin's going to its own place's last being bare
_WITH_THE_REST = Ramp(2, 0)  # by which its origin went later than most
_CAME_NOW = Ramp(1.0, 0.3)  # for which something lay at its place before it came
_ROLLED = Ramp(0, 0.3)  # in which something was seen rolling there
_NOT_EARLY = Ramp(2.1, 0.6)  # from its stop to the last of the others'
_SET_DOWN = Ramp(0.4, 1.0)  # the same
_TABLE_LEFT = Ramp(0, 2.5)  # from the first die's leaving the table to the last stop
_LAST_TAKEN = Ramp(0, 2)  # from the last die's leaving to the first stop
_LET_GO = Ramp(1.2, 0.7)  # from being seen to lying still and released
# In die widths:
_TOO_FAR_FOR_A_KNOCK = Ramp(0, 5)  # from its origin
_NEW_PLACE = Ramp(0.02, 0.3)  # from where a die of its value was seen before
_NEAR_THE_REST = Ramp(10, 0)  # from the nearest other arrival
_APART = Ramp(1, 4)  # from the nearest lying die
_ROOM = Ramp(0.8, 1.05)  # from the nearest die that was there first
_IN_THE_OPEN = Ramp(0, 2)  # from the hands, as it stopped
_UNATTENDED = Ramp(3, 11)  # from the hands, at their farthest
# In dice:
_MANY_NEW = Ramp(1, 3)
# As shares and chances:
_STEADY = Ramp(0.4, 1)
_PLAIN = Ramp(0.85, 1)
_BEYOND_A_SWEEP = Ramp(1 / 3, 2 / 3)  # of `away`, so from one second to two

_ROLL_SECONDS = 0.5  # before a die stops, in which it is looked for rolling
_ROLL_REACH = 4.0  # die widths from where it stops, within which it is looked for
_OUT_OF_SIGHT_SECONDS = 0.8  # longer than a thrown die is hidden by the hand that let it go
_UNREAD_SECONDS = 1.0  # longer than a thrown die spins on the spot


class DieFeatures(NamedTuple):
    """The signs that one arrival was part of a throw."""

    left_at_all: float  # its origin was out of sight for longer than a knock takes
    away: float  # and for longer than carrying it takes
    away_before_cover: float  # and was so before anything covered this place
    left_with_the_rest: float  # and no later than the others' origins
    new_value: float  # it has no origin of its value
    new_place: float  # it was not seen lying just so, a while before the others came
    came_now: float  # nor did anything lie there unread
    not_knocked: float  # it is too far from such a origin, or came too long after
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
    """The signs that there was a throw, from the arrivals that would be part of it."""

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
    """Does this frame show something unread at or near the place where a die later stopped?"""
    blur_at_its_place = seen.to_hand(die) > TOUCH and seen.to_foreground(die) < PARTLY_COVERED
    if blur_at_its_place and not any(distance(other, die) < STILL for other in seen.dice):
        return True
    things = seen.foreground_apart_from(resting, die.size)
    return any(math.dist(thing, (die.x, die.y)) < _ROLL_REACH * die.size for thing in things)


def _approach(track: Track, past: Sequence[Observation], resting: list[Die]) -> Approach:
    """Measures what the frames before a track's stop showed at its place."""
    die, stop = track.best, track.still_since
    before = [seen for seen in past if seen.t < stop]
    at_stop = next(seen for seen in past if seen.t >= stop or seen is past[-1])
    rolled = sum(
        seen.t - earlier.t
        for earlier, seen in pairwise(before)
        if seen.t > stop - _ROLL_SECONDS and _is_rolling_to(die, seen, resting)
    )
    bare = (seen.t for seen in reversed(before) if min(seen.to_hand(die), seen.to_foreground(die)) > COVERED)
    clearance = min(seen.to_hand(die) for seen in [*before[-1:], at_stop])
    return Approach(stop, clearance, rolled, next(bare, past[0].t))


def _origins(arrivals: list[Track], ledger: Ledger) -> dict[Track, Absence]:
    """Pairs arrivals with absent dice: one of the same value, or else the last to leave, tipped over."""
    origins = origins_of(arrivals, ledger.absent)
    spare = sorted(
        (each for each in ledger.carried if each not in origins.values()), key=lambda each: each.gone
    )
    for track in (track for track in arrivals if track not in origins):
        gone = [each for each in reversed(spare) if each.gone <= track.still_since]
        if options := gone or [each for each in spare if each.since <= track.still_since]:
            origins[track] = options[0]
            spare.remove(options[0])
    return origins


def _hands_at_their_farthest(die: Die, origin: Absence, until: float, past: Sequence[Observation]) -> float:
    """Returns how far the hands got from both a die's place and its origin's, while that was absent."""
    meanwhile = (seen for seen in past if origin.since < seen.t <= until)
    return max((min(seen.to_hand(die), seen.to_hand(origin.die)) for seen in meanwhile), default=0)


def _looks_before(track: Track, came: float, past: Sequence[Observation]) -> Iterator[tuple[float, Die]]:
    """Yields when and how a die was seen lying about so, a while before it `came`, the latest first.

    The hand finder can lose a hand that rests on a held die, which then seems to leave and come back.
    """
    die = track.best
    earlier = (seen for seen in reversed(past) if seen.t < came - _OUT_OF_SIGHT_SECONDS)
    return ((seen.t, look) for seen in earlier for look in seen.dice if lies_alike(look, die))


def _lying_as_before(arrivals: list[Track], past: Sequence[Observation]) -> dict[Track, float]:
    """Returns those that were seen lying so before most of the others came, with how far each is off."""
    most_came, offsets = median(track.born_at for track in arrivals), {}
    for track in arrivals:
        if looks := [look for _, look in _looks_before(track, min(most_came, track.born_at), past)]:
            offsets[track] = min(distance(look, track.best) for look in looks)
    return offsets


def _occupied_for(die: Die, came: float, past: Sequence[Observation]) -> float:
    """Returns the seconds for which something lay at a die's place before it `came`, since that was bare."""
    seconds = 0.0
    for later, seen in pairwise(reversed(past)):
        if seen.t < came and seen.to_hand(die) > PARTLY_COVERED:
            if not seen.is_occupied(die):
                break
            seconds += later.t - seen.t
    return seconds


def was_overlooked(track: Track, past: Sequence[Observation]) -> bool:
    """Was it glimpsed here before, or did it lie here unread, with no hand coming to it since?"""
    since = next((t for t, _ in _looks_before(track, track.born_at, past)), None)
    if since is None:
        since = track.born_at - _UNREAD_SECONDS
        if not all(seen.is_occupied(track.die) for seen in past if since <= seen.t < track.born_at):
            return False
    return since >= past[0].t and all(seen.to_hand(track.die) > TOUCH for seen in past if seen.t >= since)


def die_features(arrivals: list[Track], ledger: Ledger) -> dict[Track, DieFeatures]:
    lying, origins = [track.die for track in ledger.lying], _origins(arrivals, ledger)
    resting = lying + [track.best for track in arrivals]
    last_stop = max(track.still_since for track in arrivals)
    came = median(track.born_at for track in arrivals)
    usual_since = median([each.since for each in origins.values()] or [0])
    as_before = _lying_as_before(arrivals, ledger.past)

    def features(track: Track) -> DieFeatures:
        die, stop, origin = track.best, track.still_since, origins.get(track)
        approach = track.approach(lambda: _approach(track, ledger.past, resting))
        since = origin.since if origin else -math.inf
        same = origin if origin and origin.die.value == die.value else None
        far = _TOO_FAR_FOR_A_KNOCK(distance(die, same.die)) if same else 1
        others = [distance(die, other.best) for other in arrivals if other is not track]
        earlier = [other.die for other in arrivals + ledger.in_view if other.still_since < track.born_at]
        hands = _hands_at_their_farthest(die, origin, approach.bare, ledger.past) if origin else math.inf
        return DieFeatures(
            left_at_all=_LEFT_AT_ALL(stop - since),
            away=_AWAY(stop - since),
            away_before_cover=_AWAY_BEFORE_COVER(approach.bare - since),
            left_with_the_rest=_WITH_THE_REST(since - usual_since),
            new_value=not same,
            new_place=_NEW_PLACE(as_before.get(track, math.inf)) if len(as_before) < len(arrivals) else 1,
            came_now=_CAME_NOW(_occupied_for(die, min(came, track.born_at), ledger.past)),
            not_knocked=1 - (1 - far) * (1 - _TOO_LONG_FOR_A_KNOCK(stop - since)),
            unattended=_UNATTENDED(hands),
            rolled=_ROLLED(approach.rolled),
            in_the_open=_IN_THE_OPEN(approach.clearance),
            not_early=_NOT_EARLY(last_stop - stop),
            not_set_down=1 - _SET_DOWN(last_stop - stop) * (1 - _ROLLED(approach.rolled)),
            near_the_rest=_NEAR_THE_REST(min(others, default=0)),
            apart=_APART(min((distance(die, other) for other in lying), default=math.inf)),
            arrived=track.arrived,
            has_room=_ROOM(min((distance(die, other) for other in earlier), default=math.inf)),
            steady=_STEADY(track.steadiness),
            plain=_PLAIN(fmean(look.presence for look in track.looks)),
            sure=not die.doubt,
        )

    return {track: features(track) for track in arrivals}


def throw_features(members: dict[Track, DieFeatures], arrivals: list[Track], ledger: Ledger) -> ThrowFeatures:
    """Returns the features of a throw that is made of these `members` of the arrivals."""
    absent, first = ledger.carried, min(track.born_at for track in members)
    left = sum(each.since < first for each in ledger.absent)
    own, stops = members.values(), [track.still_since for track in members]
    first_gone = min((each.gone for each in absent), default=-math.inf)
    if sum(track.arrived for track in arrivals) > len(absent):  # one was never on the table
        first_gone = -math.inf
    last_taken = max((each.since for each in absent if each.gone < min(stops)), default=-math.inf)
    arrived, several = fmean(each.arrived for each in own), len(members) > 1
    as_before = _lying_as_before(arrivals, ledger.past)
    held_for = min(max(track.released_at or 0, track.still_since) - track.born_at for track in members)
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
