"""Checks a log that came from outside, so that no later move or page can trip over it."""

from collections.abc import Collection, Sequence
from functools import partial

from scorer.dice import FACES, Dice
from scorer.errors import Malformed
from scorer.game.adjusting import MOST_ADJUSTMENTS, checked_adjustment
from scorer.game.agreements import rules_after
from scorer.game.evidence import Ruling, Sighting
from scorer.game.game import Game, advance, begin
from scorer.game.log import Edit, Event
from scorer.game.records import Roster, Turn
from scorer.game.rule_changes import MOST_RULE_CHANGES
from scorer.game.seating import MOST_EVER_SEATED
from scorer.game.steps import steps_of
from scorer.rules.settings import CHANGEABLE, MOST_POINTS, Rules
from scorer.text import storable_name
from scorer.variants.lookup import variant_of
from scorer.variants.sun import SUN
from scorer.variants.variant import Fate, Variant

LATEST_TIME = 2**34  # seconds. Windows cannot write twice as many as a date
_MOST_SEEN_DICE = 100


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Malformed(f"it has {problem}")


def _are_dice(dice: Dice, faces: Collection[int], most: int = 100) -> bool:
    return len(dice) <= most and all(die in faces for die in dice) and dice.count(SUN) <= 1


def _check_agreements(rules: Rules, roster: Roster) -> None:
    adjustments, changes = roster.adjustments, roster.rule_changes
    _require(len(adjustments) <= MOST_ADJUSTMENTS, "too many adjustments")
    _require(len(changes) <= MOST_RULE_CHANGES, "too many changes of the rules")
    for dates in ([0, *(each.turn for each in adjustments)], [0, *(each.turn for each in changes)]):
        _require(dates == sorted(dates), "adjustments or changes of the rules that are out of order")
    for each in adjustments:
        _require(0 <= each.player < len(roster.players), "an adjustment for an unknown player")
        checked_adjustment(each)
    for change in changes:
        _require(dict(change.settings).keys() <= set(CHANGEABLE), "a change to a rule that cannot change")
        rules = rules_after(rules, change)  # which refuses senseless ones


def _check_roster(rules: Rules, roster: Roster, turns: int) -> None:
    _check_agreements(rules, roster)
    for name in (*(player.name for player in roster.players), roster.hit_unit, roster.king_title):
        storable_name(name)
    _require(len(roster.players) <= MOST_EVER_SEATED, "too many players")
    for seats in (roster.seats, *(each.seats for each in roster.earlier)):
        _require(sorted(seats) == list(range(len(roster.players))), "seats that do not match its players")
    _require(roster.present(turns), "nobody at the table")
    _require(len(roster.carried_hits) <= len(roster.players), "hits owed by an unknown player")
    _require(all(0 <= count < 2**53 for count in roster.carried_hits), "impossible numbers")
    _require(_are_dice(roster.roll_off or (), FACES, 1000), "an impossible roll-off")


def _check_sighting(seen: Sighting, faces: Collection[int]) -> None:
    chances = [each for die in seen.dice for each in die.chances]
    _require(0 < len(seen.dice) <= _MOST_SEEN_DICE, "an impossible reading")
    _require(all(value in faces and 0 < chance <= 1 for value, chance in chances), "an impossible reading")
    _require(all(0 < die.presence <= 1 for die in seen.dice), "an impossible reading")
    _require(
        len(seen.colours) in (0, 6) and all(0 <= part < 256 for part in seen.colours), "impossible colours"
    )
    log_odds = (seen.throw_log_odds, *(die.thrown_log_odds for die in seen.dice))
    _require(
        all(abs(number) < 100 for number in (*log_odds, seen.arm or 0, seen.unread)), "impossible numbers"
    )


def _check_ruling(ruling: Ruling, faces: Collection[int], players: int) -> None:
    _require(_are_dice(ruling.dice, faces), "an impossible ruling")
    if question := ruling.question:
        _require(question.answers and _are_dice(question.dice, faces), "an impossible question")
        for reply in question.answers:
            fits = _are_dice(reply.dice, faces) and _are_dice(reply.hold, faces)
            _require(fits and 0 <= (reply.player or 0) < players, "an impossible answer")


def _check_turn(variant: Variant, turn: Turn, players: int) -> None:
    _require(0 <= turn.player < players, "a turn by an unknown player")
    _require(0 <= (turn.typed_points or 0) <= MOST_POINTS, "impossible points")
    for throw in turn.throws:
        _require(
            throw.dice and _are_dice(throw.dice, variant.faces, variant.rules.dice), "an impossible throw"
        )
        _require(throw.dice == tuple(sorted(throw.dice)), "a throw whose dice are not sorted")
    for step in steps_of(variant, turn.throws):
        _require(step.taken or not step.throw.hold, "an illegal hold")
        _require(turn.end or step.fate in (Fate.SCORES, Fate.VOID), "a turn that goes on after its end")
    _require(turn.ended_by != "guess" or turn.throws, "a bank without a throw")


def _check_edit(variant: Variant, edit: Edit, before: Roster, turns: int) -> None:
    roster = edit.roster or before
    _require(len(roster.players) >= len(before.players), "a player who vanishes")
    turns += len(edit.turns) - (edit.stop - edit.start)
    if edit.roster:  # or it has been checked, and may have thousands of changes of seats
        _check_roster(variant.rules, roster, turns)
    _require(roster.present(turns), "nobody at the table")
    for turn in edit.turns:
        _check_turn(variant, turn, len(roster.players))
    for ruling in edit.rulings:
        _check_ruling(ruling, variant.faces, len(roster.players))


def _check_evidence(events: Sequence[Event]) -> None:
    """Checks that every sighting is stored before anything names it."""
    stored: set[int] = set()
    for edit in (event.edit for event in events if event.edit):
        throws = [throw for turn in edit.turns for throw in turn.throws]
        stored |= {seen.id for seen in edit.sightings} | {each.id - 1 for each in throws if each.old_sighting}
        named = {ruling.sighting for ruling in edit.rulings} | {throw.seen for throw in throws}
        _require(named - {None} <= stored, "a throw or a ruling without its sighting")


def check_readings(rules: Rules, events: Sequence[Event]) -> None:
    """Checks the numbers in a log's sightings. Raises `Malformed`.

    It is apart from `audited`, since an odd number from our own camera is no sign of damage.
    """
    faces = variant_of(rules).faces
    for edit in (event.edit for event in events if event.edit):
        thrown = (throw.old_sighting for turn in edit.turns for throw in turn.throws if throw.old_sighting)
        for seen in (*edit.sightings, *(old.upgraded(0) for old in (*thrown, *(edit.waiting or ())))):
            _check_sighting(seen, faces)


def audited(rules: Rules, roster: Roster, events: Sequence[Event]) -> Game:
    """Replays a log with every edit checked. Raises ValueError, which says what it has that no game can."""
    _check_roster(rules, roster, 0)
    _require(
        all(0 <= event.next_id < 2**53 and 0 <= event.at < LATEST_TIME for event in events),
        "impossible numbers",
    )
    _require(all(0 < event.count < 2**53 for event in events), "impossible numbers")
    _check_evidence(events)
    return advance(begin(rules, roster), events, audit=partial(_check_edit, variant_of(rules)))
