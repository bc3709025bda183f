"""Checks a log that came from outside, so that no later move or page can trip over it."""

from collections.abc import Sequence
from functools import partial

from scorer.dice import Dice
from scorer.errors import Malformed
from scorer.game.game import Game, advance, begin
from scorer.game.log import Edit, Event
from scorer.game.records import Roster, Sighting, Turn
from scorer.game.seating import MOST_EVER_SEATED
from scorer.rules.holds import holds_of, is_legal
from scorer.rules.settings import MOST_POINTS, Rules
from scorer.text import checked_name


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Malformed(f"it has {problem}")


def _are_dice(dice: Dice, most: int = 100) -> bool:
    return len(dice) <= most and all(1 <= die <= 6 for die in dice)


def _check_roster(roster: Roster, turns: int) -> None:
    for name in (*(player.name for player in roster.players), roster.hit_unit, roster.king_title):
        checked_name(name)
    _require(len(roster.players) <= MOST_EVER_SEATED, "too many players")
    _require(sorted(roster.seats) == list(range(len(roster.players))), "seats that do not match its players")
    _require(roster.after(None, turns), "nobody at the table")
    _require(_are_dice(roster.roll_off or (), 1000), "an impossible roll-off")


def _check_sighting(seen: Sighting) -> None:
    _require(seen.dice and _are_dice(seen.dice) and _are_dice(seen.aside), "an impossible reading")
    _require(seen.dice == tuple(sorted(seen.dice)), "a reading whose dice are not sorted")
    _require(len(seen.die_odds) in (0, len(seen.dice + seen.aside)), "an impossible reading")
    _require(
        all(abs(number) < 100 for number in (*seen.die_odds, seen.odds or 0, seen.arm or 0, seen.unread)),
        "impossible numbers",
    )
    _require(all(0 <= value <= 6 for value in seen.runners_up), "an impossible reading")


def _check_turn(rules: Rules, turn: Turn, players: int) -> None:
    _require(0 <= turn.player < players, "a turn by an unknown player")
    _require(0 <= (turn.typed_points or 0) <= MOST_POINTS, "impossible points")
    for throw in turn.throws:
        _require(throw.dice and _are_dice(throw.dice, rules.dice), "an impossible throw")
        _require(throw.dice == tuple(sorted(throw.dice)), "a throw whose dice are not sorted")
        _require(not throw.hold or is_legal(rules, throw.dice, throw.hold), "an illegal hold")
        _require(turn.end or holds_of(rules, throw.dice), "a turn that goes on after a zonk")
        if throw.sighting:
            _check_sighting(throw.sighting)
    _require(turn.ended_by != "guess" or turn.throws, "a bank without a throw")


def _check_edit(rules: Rules, edit: Edit, before: Roster, turns: int) -> None:
    roster = edit.roster or before
    _require(len(roster.players) >= len(before.players), "a player who vanishes")
    _check_roster(roster, turns + len(edit.turns) - (edit.stop - edit.start))
    for turn in edit.turns:
        _check_turn(rules, turn, len(roster.players))
    for seen in edit.waiting or ():
        _check_sighting(seen)


def audited(rules: Rules, roster: Roster, events: Sequence[Event]) -> Game:
    """Raises ValueError, whose message says what the log has that no game can."""
    _check_roster(roster, 0)
    _require(
        all(0 <= event.next_id < 2**53 and 0 <= event.at < 2**35 for event in events), "impossible numbers"
    )
    return advance(begin(rules, roster), events, audit=partial(_check_edit, rules))
