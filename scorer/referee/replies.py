"""What an explanation of a sighting does to the game."""

import dataclasses

from msgspec.structs import replace

from scorer.dice import Dice, as_pips, without
from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.evidence import Sighting
from scorer.game.position import Position
from scorer.game.roll_off import is_rolling_off, throw_off
from scorer.referee.explanations import IGNORE, Explanation
from scorer.referee.ways import held_in_hand


def _held(position: Position, hold: Dice, aside: Dice) -> Position:
    if hold and not position.throws:
        raise Illegal("The turn has ended.")
    if not hold or position.throws[-1].hold == hold:
        return position
    in_view = not without(as_pips(hold), without(as_pips(aside), as_pips(held_in_hand(position))))
    return position.with_turn(moves.with_last_hold(position.turn, hold, "seen" if in_view else "guess"))


def _thrown(position: Position, dice: Dice, seen: Sighting, first_id: int, player: int | None) -> Position:
    """Its ids come from its sighting, so they stay the same however often that is weighed."""
    position = dataclasses.replace(position, next_id=first_id)
    if player is not None:
        position = dataclasses.replace(
            position.with_turn(replace(position.turn, player=player)), next_id=first_id
        )
    return moves.throw(position, dice, seen.id)


def played(position: Position, seen: Sighting, explanation: Explanation) -> Position:
    """The position once a sighting is taken as explained. Raises `Illegal`."""
    reply = explanation.reply
    if reply == IGNORE:
        return position
    if is_rolling_off(position) and len(reply.dice) == 1 and not explanation.unseen:
        return throw_off(dataclasses.replace(position, next_id=seen.id), as_pips(reply.dice)[0])
    if reply.choice == "bank":
        position = moves.bank(position, "guess")
    elif reply.choice == "pass":
        position = moves.pass_dice(position, "guess")
    if position.current is None:
        return position
    if explanation.unseen:
        position = _held(position, explanation.unseen_after, explanation.aside)
        position = _thrown(position, explanation.unseen, seen, seen.id + 2, None)
    return _thrown(_held(position, reply.hold, explanation.aside), reply.dice, seen, seen.id, reply.player)
