"""What can be said of a sighting, by the referee or by a person, and what it does to the game."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from scorer.dice import Dice, as_pips, without
from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.position import Position
from scorer.game.records import Sighting, Throw
from scorer.game.roll_off import is_rolling_off, throw_off
from scorer.game.standings import replaced
from scorer.repairs.throws import correct_throw, unbanked
from scorer.repairs.turns import set_current
from scorer.variants.variant import Option

Choice = Literal["throw", "ignore", "bank", "pass", "rethrow", "amend"]


class Reply(NamedTuple):
    choice: Choice
    dice: Dice = ()  # those thrown
    hold: Dice = ()  # what was held before they were
    player: int | None = None  # who threw, if not the player whose turn it is


IGNORE = Reply("ignore")


def held_in_hand(position: Position) -> Dice:
    """The dice set aside since the last full hand, before the turn's last throw."""
    held: Dice = ()
    for step in position.steps[:-1]:
        held = () if not step.taken or step.taken.clears else held + step.taken.dice
    return held


def full_hand_option(position: Position) -> Option | None:
    """How the player on turn could come to throw all the dice again."""
    return next(
        (each for each in position.steps[-1].open_options if each.then.dice == position.rules.dice), None
    )


def as_thrown(seen: Sighting, dice: Dice) -> Sighting:
    """The sighting for the sheet. Where these are all dice that it showed, it is divided as they say."""
    kept = replace(seen, odds=None, die_odds=(), covered=(), maybe_sun=False, asked=False, unknown=())
    in_view = tuple(sorted(seen.dice + seen.aside))
    if seen.unknown:
        return replace(kept, dice=dice, runners_up=(), doubt="")
    if dice == seen.dice or not seen.die_odds or without(dice, in_view):
        return kept
    return replace(kept, dice=dice, aside=without(in_view, dice), runners_up=())


def _hold(position: Position, seen: Sighting, hold: Dice) -> Position:
    position = unbanked(position) or position
    if position.throws and not position.pending:
        if position.throws[-1].hold == hold:
            return position
        position = position.with_turn(moves.with_last_hold(position.turn, (), "person"))
    in_view = not without(as_pips(hold), without(as_pips(seen.aside), as_pips(held_in_hand(position))))
    return moves.hold(position, hold, "seen" if in_view else "guess")


def _thrown_again(position: Position, seen: Sighting) -> Position:
    """The dice lying there and the one thrown again take the place of the last throw."""
    if not position.pending or not position.last_throw:
        raise Illegal("There is no throw to amend.")
    dice = tuple(sorted(without(seen.aside, held_in_hand(position)) + seen.dice))
    if len(dice) != len(position.pending.dice):
        raise Illegal("Those dice do not add up to the last throw.")
    number, roll = position.last_throw
    whole = replace(seen, dice=dice, aside=without(seen.aside + seen.dice, dice), runners_up=())
    position = correct_throw(position, number, roll, dice)
    return with_last_throw(position, replace(position.throw_at(number, roll), sighting=whole))


def with_last_throw(position: Position, throw: Throw) -> Position:
    assert position.last_throw
    number, roll = position.last_throw
    turn = position.turns[number]
    return position.rewritten(number, number + 1, [replace(turn, throws=replaced(turn.throws, roll, throw))])


def played(position: Position, seen: Sighting, reply: Reply) -> Position:
    """The position once a sighting is taken as `reply` says. Raises `Illegal`."""
    dice = reply.dice or seen.dice
    seen = as_thrown(seen, dice)
    if reply.choice == "ignore":
        return position
    if reply.choice == "rethrow":
        return _thrown_again(position, seen)
    if reply.choice == "bank":
        position = moves.bank(position, "guess")
    elif reply.choice == "pass":
        position = moves.pass_dice(position)
    elif reply.hold:
        position = _hold(position, seen, reply.hold)
    elif is_rolling_off(position) and len(dice) == 1:
        return throw_off(position, as_pips(dice)[0])
    if position.current is None and reply.choice != "throw":
        return position
    if reply.player is not None and reply.player != position.current:
        position = set_current(position, reply.player)
    if seen.typed:
        return moves.throw(position, dice, typed_at=seen.at)
    return moves.throw(position, dice, seen)
