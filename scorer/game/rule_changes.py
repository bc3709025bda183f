"""Changing the rules of a game that is under way. Turns that have begun keep the rules of their time."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.agreements import next_round, rules_after
from scorer.game.position import Position
from scorer.game.records import Roster, RuleChange
from scorer.rules.house_rules import with_options
from scorer.rules.settings import CHANGEABLE, SETTINGS, Rules, field_name

MOST_RULE_CHANGES = 500  # in a game. Each stores all those before it again, as part of the roster
_WORDS_FOR_HITS = ("hit_unit", "king_title")  # which the roster keeps, and which count at once


class Amendment(NamedTuple):
    """A change of the rules, with the rules on either side of it."""

    change: RuleChange
    old: Rules
    new: Rules


def amendments(first_rules: Rules, roster: Roster) -> Iterator[Amendment]:
    """Yields a game's changes of the rules, the oldest first."""
    old = first_rules
    for change in roster.rule_changes:
        yield Amendment(change, old, new := rules_after(old, change))
        old = new


def agreed_rules(position: Position) -> Rules:
    """Returns the latest rules, with the table's own words for hits."""
    roster = position.roster
    return dataclasses.replace(position.latest_rules, hit_unit=roster.hit_unit, king_title=roster.king_title)


def _check_ending(position: Position, old: Rules, new: Rules, turn: int) -> None:
    """Refuses an ending that would lie in the past by that turn."""
    roster, standing = position.roster, position.standing_before(turn)
    if new.target != old.target:
        player = standing.highest([each for each in roster.seats if each not in standing.out])
        if (total := standing.scores[player].total) >= new.target > 0:
            raise Illegal(
                f"{position.name(player)} has {total:,} already, so the target must be higher than that. "
                "To stop here, end the game."
            )
    elif standing.leader is not None and (old.ending, old.rounds) != (new.ending, new.rounds):
        raise Illegal("The final round has begun. Only a higher target can change how the game ends.")
    if old.rounds != new.rounds and 0 < new.rounds < (round_ := next_round(roster, standing, turn)):
        raise Illegal(
            f"The next turn is in round {round_:,}, so the game cannot end after round {new.rounds:,}. "
            "To stop here, end the game."
        )


def change_rules(position: Position, options: Mapping[str, object]) -> Position:
    """Changes the rules from the first turn in which nothing has happened yet.

    Options that change nothing are passed over.
    """
    roster, old = position.roster, agreed_rules(position)
    new = with_options(old, options)
    position.check_not_over()
    changed = [key for key in SETTINGS if getattr(old, key) != getattr(new, key)]
    if fixed := [key for key in changed if key not in (*CHANGEABLE, *_WORDS_FOR_HITS)]:
        raise Illegal(f"{field_name(fixed[0])} cannot change during a game. Start a new one with it.")
    if not changed:
        raise Illegal("Those are the rules already, so nothing has changed.")
    if len(roster.rule_changes) >= MOST_RULE_CHANGES:
        raise Illegal(f"The rules of a game can be changed at most {MOST_RULE_CHANGES} times.")
    has_begun = bool(position.throws or position.taken_over)
    _check_ending(position, old, new, turn := position.turn_number + has_begun)
    roster = replace(roster, hit_unit=new.hit_unit, king_title=new.king_title)
    if settings := tuple((key, getattr(new, key)) for key in CHANGEABLE if key in changed):
        change = RuleChange(max([turn, *(each.turn for each in roster.rule_changes[-1:])]), settings)
        roster = replace(roster, rule_changes=(*roster.rule_changes, change))
    return position.with_roster(roster)
