"""Changing the dice or the points of a turn that is already on the sheet."""

import dataclasses

from msgspec.structs import replace

from scorer.dice import Dice, count_dice, spell
from scorer.errors import DoesNotFit, Illegal, Malformed
from scorer.game.moves import bank_five_ones, with_last_hold
from scorer.game.position import Position
from scorer.game.records import Throw, Turn
from scorer.game.standings import replaced
from scorer.rules.holds import best_hold_leaving, dice_left, holds_of, is_legal
from scorer.rules.settings import MOST_POINTS, Rules


def _keeps_hold(rules: Rules, throw: Throw) -> bool:
    return throw.held_by in ("person", "seen") and is_legal(rules, throw.dice, throw.hold)


def _leading_to(rules: Rules, throw: Throw, following: Throw) -> Throw:
    left = len(following.dice)
    if _keeps_hold(rules, throw) and dice_left(rules, throw.dice, throw.hold) == left:
        return throw
    if hold := best_hold_leaving(rules, throw.dice, left):
        return replace(throw, hold=hold.dice, held_by="guess" if throw.held_by == "guess" else "rules")
    if holds_of(rules, throw.dice):
        problem = f"No hold of {spell(throw.dice)} leaves the {count_dice(left)} thrown next."
    else:
        problem = f"{spell(throw.dice)} is a zonk, yet the turn went on."
    raise DoesNotFit(f"{problem} End the turn there, or type its total.")


def refitted(rules: Rules, turn: Turn, latest: bool) -> Turn:
    """A turn whose throws have changed, with its holds and its end inferred again."""
    if not turn.throws:
        return replace(turn, end="" if latest else "skip", ended_by="person", typed_points=None)
    if len(turn.throws[0].dice) != rules.dice:
        raise Illegal(f"A turn's first throw has {rules.dice} dice, not {len(turn.throws[0].dice)}.")
    *earlier, last = turn.throws
    throws = [_leading_to(rules, throw, turn.throws[roll + 1]) for roll, throw in enumerate(earlier)]
    turn = replace(turn, throws=(*throws, last), typed_points=None)
    holds = holds_of(rules, last.dice)
    if not holds:
        return replace(with_last_hold(turn, (), "person"), end="zonk", ended_by="person")
    stands = turn.end == "bank" and turn.ended_by != "rules"
    if not stands and latest:
        turn = replace(turn, end="", ended_by="person")
        return turn if _keeps_hold(rules, last) else with_last_hold(turn, (), "person")
    turn = replace(turn, end="bank", ended_by=turn.ended_by if stands else "rules")
    return turn if _keeps_hold(rules, last) else with_last_hold(turn, holds[0].dice, "rules")


def is_latest(position: Position, number: int) -> bool:
    """Has nobody thrown since this turn?"""
    return not any(later.throws or later.end for later in position.turns[number + 1 : number + 3])


def _written(position: Position, number: int, turn: Turn) -> Position:
    stop = number + 1 if turn.end else len(position.turns)
    return bank_five_ones(position.rewritten(number, stop, [turn]))


def typed_total(turn: Turn, points: int) -> Turn:
    if not 0 <= points <= MOST_POINTS:
        raise Malformed(f"A turn's points must be from 0 to {MOST_POINTS:,}.")
    return replace(turn, typed_points=points, end="bank" if points else "zonk", ended_by="person")


def correct_turn(position: Position, number: int, points: int) -> Position:
    return _written(position, number, typed_total(position.turn_at(number), points))


def correct_throw(
    position: Position, number: int, roll: int, dice: Dice, end_there: bool = False, points: int | None = None
) -> Position:
    """`end_there` and `points` are the two ways out when the later throws no longer fit."""
    rules, turn, old = position.rules, position.turn_at(number), position.throw_at(number, roll)
    if len(dice) != len(old.dice):
        before = turn.throws[roll - 1] if roll else None
        if not before or before.held_by == "person" or not best_hold_leaving(rules, before.dice, len(dice)):
            raise Illegal(f"That throw was of {count_dice(len(old.dice))}, not {len(dice)}.")
    turn = replace(turn, throws=replaced(turn.throws, roll, replace(old, dice=dice)))
    if points is not None:
        if not is_legal(rules, dice, old.hold):
            turn = replace(turn, throws=replaced(turn.throws, roll, replace(old, dice=dice, hold=())))
        return _written(position, number, typed_total(turn, points))
    if end_there:
        turn = replace(turn, throws=turn.throws[: roll + 1], end="bank", ended_by="person")
    return _written(position, number, refitted(rules, turn, is_latest(position, number)))


def insert_throw(position: Position, number: int, roll: int, dice: Dice) -> Position:
    turn = position.turn_at(number)
    if not 0 <= roll <= len(turn.throws):
        raise Illegal(f"That turn has no place for a throw number {roll}.")
    turn = replace(turn, throws=(*turn.throws[:roll], Throw(position.next_id, dice), *turn.throws[roll:]))
    position = dataclasses.replace(position, next_id=position.next_id + 1)
    return _written(position, number, refitted(position.rules, turn, is_latest(position, number)))


def _as_before_next_throw(turn: Turn) -> Turn:
    """Take back a hold that only the following throw implied."""
    return turn if turn.throws[-1].held_by == "person" else with_last_hold(turn, (), "person")


def reopen(position: Position, number: int) -> Position:
    """Take back a bank, and whatever has been thrown since."""
    turn = replace(_as_before_next_throw(position.turns[number]), end="", ended_by="person")
    return _written(position, number, turn)


def discard_throw(position: Position, number: int, roll: int) -> Position:
    position.check_throw(number, roll)
    turn, latest = position.turns[number], is_latest(position, number)
    turn = replace(turn, throws=turn.throws[:roll] + turn.throws[roll + 1 :])
    if turn.throws and roll == len(turn.throws):
        turn = _as_before_next_throw(turn)
    if turn.throws or not latest or turn.seated:
        return _written(position, number, refitted(position.rules, turn, latest))
    if number and position.turns[number - 1].ended_by == "guess":
        return reopen(position, number - 1)
    return position.rewritten(number, len(position.turns), [])
