"""Throwing, holding and banking. Each takes a position and returns the next, or raises `Illegal`."""

from msgspec.structs import replace

from scorer.dice import Dice, count_dice
from scorer.errors import Illegal, Malformed
from scorer.game.offers import why_no_offer
from scorer.game.position import Position
from scorer.game.records import Decider, Throw, Turn
from scorer.game.scores import most_to_bank
from scorer.rules.settings import MOST_POINTS
from scorer.variants.variant import Fate, TurnState


def with_last_hold(turn: Turn, dice: Dice, by: Decider) -> Turn:
    return replace(turn, throws=(*turn.throws[:-1], replace(turn.throws[-1], hold=dice, held_by=by)))


def hold(position: Position, dice: Dice, by: Decider = "person") -> Position:
    turn = position.turn
    if not position.pending:
        raise Illegal("There is no throw to hold from: throw first.")
    position.variant.check_hold(position.turn_state, position.pending.dice, dice)
    return position.with_turn(with_last_hold(turn, dice, by))


def _banked(position: Position, by: Decider) -> Position:
    turn = position.turn
    if position.pending:
        turn = with_last_hold(turn, position.variant.bank_option(position.holds).dice, "rules")
    return position.with_turn(replace(turn, end="bank", ended_by=by))


def bank(position: Position, by: Decider = "person") -> Position:
    name = position.name(position.turn.player)
    if position.why_no_bank:
        raise Illegal(f"{name} cannot bank. {position.why_no_bank}")
    return _banked(position, by)


def bank_if_decisive(position: Position) -> Position:
    """Banks a throw that wins outright, and five 1s that reach the target. Anything else is left."""
    if position.steps and position.steps[-1].fate == Fate.WINS:
        return _banked(position, "rules")
    rules = position.rules
    if position.pending and position.variant.banks_itself(position.pending.dice) and rules.target:
        score = position.score
        needed = rules.target if position.to_beat is None else position.to_beat + 1
        least, most = max(needed - score.total, rules.least_to_bank(score.opened)), most_to_bank(rules, score)
        if position.bankable >= least and (most is None or position.bankable <= most):
            return _banked(position, "rules")
    return position


def _implied_hold(position: Position, dice: Dice, by: Decider) -> tuple[Turn, TurnState]:
    """Returns the turn with the hold that lets these dice be thrown, and the state for that throw."""
    variant, turn = position.variant, position.turn
    states = position.next_states
    if option := variant.leading_to(position.holds, dice):
        return with_last_hold(turn, option.dice, by), option.then
    if not position.pending and (state := next((each for each in states if variant.takes(each, dice)), None)):
        return turn, state
    if state := next((state for state in states if len(dice) in (state.dice, state.whole)), None):
        raise Illegal(variant.why_impossible(state, dice))
    if position.pending:
        raise Illegal(
            f"No hold of {position.spell(position.pending.dice)} leaves {count_dice(len(dice))} to throw. "
            f"Throw {' or '.join(map(str, position.next_sizes))}, or bank first."
        )
    name = position.name(turn.player)
    or_else = "".join(f", or {other.dice} to take over" for other in states[1:])
    raise Illegal(f"{name} has {count_dice(position.dice_to_throw)} to throw{or_else}, not {len(dice)}.")


def take_over(position: Position) -> Position:
    """Puts the last bank at stake for the player on turn, who is to throw the dice that it left."""
    turn, name = position.turn, position.name(position.turn.player)
    if position.taken_over:
        raise Illegal(f"{name} has taken over already.")
    if position.throws:
        raise Illegal(f"{name} has thrown already, and taking over comes before the first throw.")
    if not position.offer:
        raise Illegal(why_no_offer(position.standing_before(position.turn_number), turn.player, name))
    return position.with_turn(replace(turn, take_over="tap"))


def throw(position: Position, dice: Dice, seen: int | None = None, typed_at: float = 0) -> Position:
    """Adds a throw to the turn in play, with any hold that it implies. `seen` is the id of its sighting."""
    turn, state = _implied_hold(position, dice, "rules" if seen is None else "guess")
    if len(dice) < state.whole:
        dice = tuple(sorted(dice + state.kept))
    thrown = Throw(position.next_id + 1, dice, seen=seen, typed_at=typed_at)
    goes_on = position.variant.judge(state, dice).options
    turn = replace(turn, throws=(*turn.throws, thrown), end="" if goes_on else "zonk")
    return bank_if_decisive(position.with_turn(turn if position.throws else position.begun(turn)))


def typed_total(turn: Turn, points: int) -> Turn:
    """Returns a turn ended with a total that a person gave. 0 is a zonk."""
    if not 0 <= points <= MOST_POINTS:
        raise Malformed(f"A turn's points must be from 0 to {MOST_POINTS:,}.")
    return replace(turn, typed_points=points, end="bank" if points else "zonk", ended_by="person")


def score_turn(position: Position, points: int) -> Position:
    """Ends the turn in play with this total, whatever has been thrown in it. 0 is a zonk."""
    turn = typed_total(position.turn, points)
    if points and (shortfall := position.why_too_few(points)):
        raise Illegal(f"{position.name(turn.player)} cannot bank. {shortfall}.")
    return position.with_turn(turn)


def skip(position: Position) -> Position:
    if position.throws:
        raise Illegal(f"{position.name(position.turn.player)} has already thrown: bank, or undo the throw.")
    if position.taken_over:
        raise Illegal(f"{position.name(position.turn.player)} has taken over, and must throw. Or undo that.")
    return position.with_turn(replace(position.turn, end="skip"))


def pass_dice(position: Position, by: Decider = "person") -> Position:
    """Ends the turn in play with nothing banked."""
    return position.with_turn(replace(position.turn, end="skip", ended_by=by))


def end_game(position: Position) -> Position:
    """Ends the game where it stands. Whatever is at stake stays unbanked."""
    position.check_not_over()
    if position.throws:
        position = pass_dice(position)
    return position.rewritten(
        position.turn_number, len(position.turns), [], replace(position.roster, ended=True)
    )
