"""Throwing, holding and banking."""

from msgspec.structs import replace

from scorer.dice import Dice, count_dice, spell
from scorer.errors import Illegal
from scorer.game.position import Position
from scorer.game.records import Decider, Sighting, Throw, Turn
from scorer.rules.holds import best_hold_leaving, check_hold, dice_left, holds_of


def with_last_hold(turn: Turn, dice: Dice, by: Decider) -> Turn:
    return replace(turn, throws=(*turn.throws[:-1], replace(turn.throws[-1], hold=dice, held_by=by)))


def hold(position: Position, dice: Dice, by: Decider = "person") -> Position:
    turn = position.turn
    if not position.pending:
        raise Illegal("There is no throw to hold from: throw first.")
    check_hold(position.rules, position.pending.dice, dice)
    return position.with_turn(with_last_hold(turn, dice, by))


def _banked(position: Position, by: Decider) -> Position:
    turn = position.turn
    if position.pending:
        turn = with_last_hold(turn, position.holds[0].dice, "rules")
    return position.with_turn(replace(turn, end="bank", ended_by=by))


def bank(position: Position, by: Decider = "person") -> Position:
    name = position.name(position.turn.player)
    if position.why_no_bank:
        raise Illegal(f"{name} cannot bank. {position.why_no_bank}")
    return _banked(position, by)


def bank_five_ones(position: Position) -> Position:
    """Five 1s that reach the target bank by themselves."""
    if position.pending and position.rules.five_ones and position.pending.dice.count(1) >= 5:
        score = position.standing.scores[position.turn.player]
        needed = position.rules.target if position.to_beat is None else position.to_beat + 1
        if position.bankable >= max(needed - score.total, position.rules.least_to_bank(score.opened)):
            return _banked(position, "rules")
    return position


def throw(position: Position, dice: Dice, sighting: Sighting | None = None, typed_at: float = 0) -> Position:
    rules, turn = position.rules, position.turn
    if position.pending:
        last = position.pending.dice
        implied = best_hold_leaving(rules, last, len(dice))
        if not implied:
            counts = sorted({dice_left(rules, last, option.dice) for option in position.holds})
            raise Illegal(
                f"No hold of {spell(last)} leaves {count_dice(len(dice))} to throw. "
                f"Throw {' or '.join(map(str, counts))}, or bank first."
            )
        turn = with_last_hold(turn, implied.dice, "guess" if sighting else "rules")
    elif len(dice) != position.dice_to_throw:
        name = position.name(turn.player)
        raise Illegal(f"{name} has {count_dice(position.dice_to_throw)} to throw, not {len(dice)}.")
    thrown = Throw(position.next_id + 1, dice, sighting=sighting, typed_at=typed_at)
    turn = replace(turn, throws=(*turn.throws, thrown), end="" if holds_of(rules, dice) else "zonk")
    return bank_five_ones(position.with_turn(turn))


def skip(position: Position) -> Position:
    if position.throws:
        raise Illegal(f"{position.name(position.turn.player)} has already thrown: bank, or undo the throw.")
    return position.with_turn(replace(position.turn, end="skip"))


def pass_dice(position: Position) -> Position:
    """End the turn in play with nothing banked."""
    return position.with_turn(replace(position.turn, end="skip"))
