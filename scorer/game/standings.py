"""Totals, openings, hits, the final round and the winner: a fold over the sheet's turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from scorer.game.records import Roster, Turn
from scorer.rules.holds import hold_points
from scorer.rules.settings import Rules

_Item = TypeVar("_Item")


class Score(NamedTuple):
    total: int
    opened: bool
    zonks_running: int
    hits_earned: int


class Standing(NamedTuple):
    scores: tuple[Score, ...]
    leader: int | None = None  # set from the moment that the target is banked
    finished: frozenset[int] = frozenset()  # those with no turn left
    over: bool = False


class Line(NamedTuple):
    """What a turn came to, and how things stood after it."""

    points: int
    penalty: int
    void: str  # why the turn does not count
    standing: Standing


def replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def opening_standing(rules: Rules, roster: Roster) -> Standing:
    return Standing((Score(0, rules.opening == 0, 0, 0),) * len(roster.players))


def stake_of(rules: Rules, turn: Turn) -> int:
    worth = hold_points(rules)
    return sum(worth.get(throw.hold, 0) for throw in turn.throws)


def _banked(rules: Rules, score: Score, points: int) -> Score:
    total, hits = score.total + points, score.hits_earned
    if rules.hits == "total":
        # Points won back after a penalty do not earn the same hit twice.
        hits = max(hits, total // rules.hit_every)
    elif rules.hits == "turn":
        hits += points // rules.hit_every
    return Score(total, True, 0, hits)


def _done_at_target(rules: Rules, roster: Roster, leader: int, starter: int) -> frozenset[int]:
    if rules.ending == "at_once":
        return frozenset(roster.seats)
    if rules.ending == "last_turn":
        return frozenset([leader])
    first = roster.seats.index(starter)
    round_ = roster.seats[first:] + roster.seats[:first]
    return frozenset(round_[: round_.index(leader) + 1])


def _line(rules: Rules, roster: Roster, before: Standing, turn: Turn, starter: int) -> Line:
    if before.over:
        return Line(0, 0, "the game had already ended", before)
    if turn.player in before.finished:
        return Line(0, 0, "no turn was left in the final round", before)
    if not turn.end:
        return Line(0, 0, "", before)

    score, points, penalty, void = before.scores[turn.player], 0, 0, ""
    if turn.end == "bank":
        points = stake_of(rules, turn) if turn.typed_points is None else turn.typed_points
        least = rules.least_to_bank(score.opened)
        if points < least:
            points, void = 0, f"{points:,} is short of the {least:,} needed"
        else:
            score = _banked(rules, score, points)
    elif turn.end == "zonk":
        running = (score.zonks_running + 1) % 3
        penalty = 0 if running else rules.three_zonks
        score = Score(score.total - penalty, score.opened, running, score.hits_earned)

    scores, leader, finished = replaced(before.scores, turn.player, score), before.leader, before.finished
    if leader is not None:
        finished |= {turn.player}
        leader = turn.player if score.total > scores[leader].total else leader
    elif score.total >= rules.target:
        leader, finished = turn.player, _done_at_target(rules, roster, turn.player, starter)
    return Line(points, penalty, void, Standing(scores, leader, finished))


def tally(
    rules: Rules, roster: Roster, turns: Sequence[Turn], start: int, standing: Standing
) -> Iterator[Line]:
    """The lines of the turns from `start` on."""
    for number in range(start, len(turns)):
        line = _line(rules, roster, standing, turns[number], turns[0].player)
        standing = line.standing
        may_end = standing.leader is not None and not standing.over and (turns[number].end or line.void)
        if may_end and standing.finished.issuperset(roster.after(None, number + 1)):
            standing = standing._replace(over=True)
            line = line._replace(standing=standing)
        yield line
