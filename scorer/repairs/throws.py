"""Changing the dice or the points of a turn that is already on the sheet."""

import dataclasses

from msgspec.structs import replace

from scorer.dice import Dice, count_dice
from scorer.errors import Illegal
from scorer.game.moves import bank_if_decisive, typed_total, with_last_hold
from scorer.game.offers import as_begun, offer_to
from scorer.game.position import Position
from scorer.game.records import Throw, Turn
from scorer.game.standings import replaced
from scorer.repairs.refit import refitted


def is_latest(position: Position, number: int) -> bool:
    """Has nobody thrown since this turn, in a game that the table has not ended?"""
    if position.roster.ended:
        return False
    return not any(later.throws or later.end for later in position.turns[number + 1 : number + 3])


def can_go_on(position: Position, number: int, player: int) -> bool:
    """Could this turn be given back to the player? It cannot to one who has left since."""
    return is_latest(position, number) and position.roster.players[player].left is None


def _written(position: Position, number: int, turn: Turn) -> Position:
    """Puts a turn in place of the one with this number. One that is in play again drops any after it."""
    stop = number + 1 if turn.end else len(position.turns)
    return bank_if_decisive(position.rewritten(number, stop, [turn]))


def _begun_anew(position: Position, number: int, turn: Turn) -> Turn:
    """Works out again whether a turn is a take-over, if its first throw now has another number of dice."""
    was, now = ([len(throw.dice) for throw in each.throws[:1]] for each in (position.turns[number], turn))
    return turn if was == now else as_begun(position.standing_before(number), turn)


def _refitted_at(position: Position, number: int, turn: Turn, may_go_on: bool = True) -> Position:
    turn, latest = _begun_anew(position, number, turn), may_go_on and can_go_on(position, number, turn.player)
    least = position.least_from_dice(number, turn)
    return _written(position, number, refitted(position.variant, turn, latest, least))


def may_have_tapped(position: Position, number: int) -> bool:
    """Was this turn's offer one that its throws cannot show to have been taken or declined?"""
    turn = position.turn_at(number)
    offer = offer_to(position.standing_before(number), turn.player)
    if not (offer and offer.needs_a_tap and turn.throws):
        return False
    return len(turn.throws[0].dice) == offer.turn_state.dice


def correct_take_over(position: Position, number: int, taken: bool) -> Position:
    turn = position.turn_at(number)
    if not may_have_tapped(position, number):
        raise Illegal("That turn had no offer that takes a tap. Its first throw says whether it took over.")
    if taken == bool(turn.take_over):
        raise Illegal("The sheet has it so already.")
    return _refitted_at(position, number, replace(turn, take_over="tap" if taken else ""))


def correct_turn(position: Position, number: int, points: int) -> Position:
    return _written(position, number, typed_total(position.turn_at(number), points))


def _sizes(position: Position, number: int, roll: int) -> set[int]:
    """Returns how many dice a throw may turn out to have had. A person's hold before it settles that."""
    sizes = {len(position.throw_at(number, roll).dice)}
    if roll and (before := position.steps_at(number)[roll - 1]).throw.held_by != "person":
        sizes |= {each.then.whole for each in before.options}
    if not roll and (offer := offer_to(position.standing_before(number), position.turns[number].player)):
        sizes |= {offer.turn_state.dice, position.rules.dice}
    return sizes


def could_have_been(position: Position, number: int, roll: int, dice: Dice) -> bool:
    """Do the throws before this one allow these dice in its place?"""
    if len(dice) not in _sizes(position, number, roll):
        return False
    turn = position.turns[number]
    throws = (*turn.throws[:roll], replace(turn.throws[roll], dice=dice))
    try:
        refitted(position.variant, _begun_anew(position, number, replace(turn, throws=throws)), latest=True)
    except Illegal:
        return False
    return True


def correct_throw(
    position: Position, number: int, roll: int, dice: Dice, end_there: bool = False, points: int | None = None
) -> Position:
    """Gives a throw other dice, and refits its turn. Raises `DoesNotFit` if the later throws no longer fit.

    `end_there` and `points` are the two ways out of that.
    """
    turn, old = position.turn_at(number), position.throw_at(number, roll)
    if len(dice) not in _sizes(position, number, roll):
        raise Illegal(f"That throw was of {count_dice(len(old.dice))}, not {len(dice)}.")
    turn = replace(turn, throws=replaced(turn.throws, roll, replace(old, dice=dice)))
    if points is not None:
        turn = typed_total(turn, points)
    elif end_there:
        end = "bank" if turn.typed_points is None else turn.end
        turn = replace(turn, throws=turn.throws[: roll + 1], end=end, ended_by="person")
    return _refitted_at(position, number, turn, may_go_on=not end_there)


def insert_throw(position: Position, number: int, roll: int, dice: Dice) -> Position:
    turn = position.turn_at(number)
    if not 0 <= roll <= len(turn.throws):
        raise Illegal(f"That turn has no place for a throw number {roll}.")
    position.variant.state_for(dice)  # which refuses more dice than the game has
    turn = replace(turn, throws=(*turn.throws[:roll], Throw(position.next_id, dice), *turn.throws[roll:]))
    position = dataclasses.replace(position, next_id=position.next_id + 1)
    return _refitted_at(position, number, turn)


def as_before_next_throw(turn: Turn) -> Turn:
    """Takes back a hold that only the following throw implied."""
    return turn if turn.throws[-1].held_by == "person" else with_last_hold(turn, (), "person")


def unbanked(position: Position) -> Position | None:
    """Takes back the last bank if the camera only guessed it and nobody has thrown since. Otherwise None."""
    number = len(position.turns) - 1
    if number < 0 or position.turns[number].ended_by != "guess":
        return None
    turn = replace(as_before_next_throw(position.turns[number]), end="", ended_by="person")
    return _written(position, number, turn) if can_go_on(position, number, turn.player) else None


def discard_throw(position: Position, number: int, roll: int) -> Position:
    position.check_throw(number, roll)
    turn, latest = position.turns[number], is_latest(position, number)
    turn = replace(turn, throws=turn.throws[:roll] + turn.throws[roll + 1 :])
    if turn.throws and roll == len(turn.throws):
        turn = as_before_next_throw(turn)
    if turn.throws or not latest or turn.begun_by_a_person or turn.typed_points is not None:
        return _refitted_at(position, number, turn)
    emptied = position.rewritten(number, len(position.turns), [])
    return unbanked(emptied) or emptied
