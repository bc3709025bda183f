"""What a table has agreed between turns, as the tally meets it: adjustments, and changes of the rules.

Both are kept in the roster, dated by the turn that they come before. Neither counts after the game's end.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from scorer.game.records import Adjustment, Roster, RuleChange
from scorer.game.scores import adjusted, carried_over, under_new_rules
from scorer.game.standings import Standing
from scorer.rules.settings import Rules

_DATE = attrgetter("turn")


def _dated(agreed: Sequence[Adjustment] | Sequence[RuleChange], turn: int) -> range:
    """Returns the numbers of the adjustments or changes that come just before a turn."""
    return range(bisect_left(agreed, turn, key=_DATE), bisect_right(agreed, turn, key=_DATE))


def rules_after(rules: Rules, change: RuleChange) -> Rules:
    settings: dict[str, Any] = dict(change.settings)
    return replace(rules, **settings)


def adjustments_before(roster: Roster, standing: Standing, turn: int) -> Iterator[tuple[int, Standing]]:
    """Yields the number of each adjustment that comes just before a turn, with the standing after it."""
    numbers = _dated(roster.adjustments, turn)
    for place, number in enumerate(numbers, 1):
        adjustment, when = roster.adjustments[number], turn - 1 + place / (len(numbers) + 1)
        if not standing.over:
            change = carried_over if adjustment.carried else adjusted
            score = change(standing.rules, standing.scores[adjustment.player], adjustment.points, when)
            standing = standing.with_score(adjustment.player, score).led_by_the_highest()
        yield number, standing


def with_adjustments(roster: Roster, standing: Standing, turn: int) -> Standing:
    after_each = [after for _, after in adjustments_before(roster, standing, turn)]
    return after_each[-1] if after_each else standing


def next_round(roster: Roster, standing: Standing, turn: int) -> int:
    """Returns the number of the round that a turn falls in, if it goes to the player who is due."""
    round_ = standing.round
    due = standing.to_play(roster, turn) or round_.order(roster, turn)
    return round_.after(roster, turn, due[0]).number if due else round_.number


def _with_rules(roster: Roster, standing: Standing, rules: Rules, turn: int) -> Standing:
    """Returns a standing under new rules, which may call the final round off or move the last round."""
    old, leader = standing.rules, standing.leader
    scores = tuple(under_new_rules(old, rules, score) for score in standing.scores)
    standing = standing._replace(rules=rules, scores=scores)
    if leader is not None and rules.target != old.target and not 0 < rules.target <= scores[leader].total:
        standing = standing._replace(leader=None)  # the final round is off
    elif leader is not None or rules.rounds == old.rounds:
        return standing
    standing = standing._replace(finished=standing.out)
    # A correction can move the change past its last round, which is then the one in play.
    last = rules.rounds and max(rules.rounds, next_round(roster, standing, turn))
    played = standing.round.played if standing.round.number == last else frozenset()
    return standing._replace(round=standing.round._replace(last=last), finished=standing.out | played)


def with_rule_changes(roster: Roster, standing: Standing, turn: int) -> Standing:
    for number in () if standing.over else _dated(roster.rule_changes, turn):
        rules = rules_after(standing.rules, roster.rule_changes[number])
        standing = _with_rules(roster, standing, rules, turn)
    return standing


def as_agreed(roster: Roster, standing: Standing, turn: int) -> Standing:
    """Takes the standing that the last turn left to the one with which this turn begins."""
    if not (roster.adjustments or roster.rule_changes):
        return standing
    return with_adjustments(roster, with_rule_changes(roster, standing, turn), turn)
