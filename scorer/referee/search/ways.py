"""The ways in which a position allows the next throw to come about, whatever its dice turn out to be.

The player holds and throws on, or banks or gives up, and the next turn begins. `arms` has for each player the
log odds that the thrower's arm is theirs.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from scorer.dice import Dice, without
from scorer.game import moves
from scorer.game.evidence import Choice, Snag
from scorer.game.position import Position
from scorer.game.records import Throw
from scorer.referee.search import priors
from scorer.variants.variant import Option, TurnState

TELLING = 1.0  # the log odds from which an arm says anything
_TEMPTING = 0.75  # of a full throw's mean score. In Farkle the coach wants about 1, and people are bolder
_LOSS_OF_INTEREST = 2  # a start that is worth half of that is chosen a quarter as often


class Way(NamedTuple):
    weight: float
    choice: Choice
    turn_state: TurnState  # that is thrown
    option: Option | None = None  # the hold before it, if the turn goes on
    player: int | None = None  # if it is not the one who is due
    snag: Snag | None = None
    left_aside: Dice = ()  # held by earlier players out of the same dice. They may lie there still, or not


def held_earlier(position: Position) -> Dice:
    """Returns the dice that the turn has set aside since its last clear, before its last throw."""
    held: Dice = ()
    for step in position.steps[:-1]:
        held = () if not step.taken or step.taken.clears else held + step.taken.dice
    return held


def lies_aside(position: Position, hold: Dice, aside: Dice) -> bool:
    """Is this hold among the dice that lie aside, besides those that the turn had held before?"""
    as_pips = position.variant.as_pips
    return not without(as_pips(hold), without(as_pips(aside), as_pips(held_earlier(position))))


def ways_to_give_last_throw(position: Position) -> tuple[Dice, ...]:
    """Returns the last throw's dice, and those of them that were thrown if a void throw left some lying."""
    if not (place := position.last_place):
        return ()
    last = position.steps_at(place[0])[place[1]]
    return last.throw.dice, without(last.throw.dice, last.turn_state.kept)


def throws_since_all_the_dice(position: Position) -> list[tuple[int, Throw]]:
    """Returns the throws back to the last of all the dice, the latest first, each with its turn's number."""
    found = []
    for number in reversed(range(len(position.turns))):
        for throw in reversed(position.turns[number].throws):
            found.append((number, throw))
            if len(throw.dice) == position.rules.dice:
                return found
    return found


def held_before_turn(position: Position, number: int) -> Dice:
    """Returns the dice that turns before this one set aside, if all the dice have not been thrown since."""
    return tuple(
        die for turn, throw in throws_since_all_the_dice(position) if turn < number for die in throw.hold
    )


def _left_aside(position: Position, state: TurnState) -> Dice:
    """Returns what earlier turns held, if it may lie beside the next throw. Only a take-over inherits any."""
    if state.whole == position.rules.dice or (position.throws and not position.turn.take_over):
        return ()
    return held_before_turn(position, position.turn_number)


def _starts(position: Position) -> list[tuple[TurnState, float]]:
    """Returns the states that the turn may begin in, each with the weight of being chosen.

    One with a stake tempts by how much of that survives its first throw, against what all the dice score.
    """
    variant, others = position.variant, []
    for state, stake in position.other_starts:
        worth = stake * (1 - variant.zonk_chance(state)) / (_TEMPTING * variant.mean_first_throw)
        weight = priors.OTHER_START + _LOSS_OF_INTEREST * math.log(min(1, worth))
        others.append((state, max(priors.POOR_START, weight)))
    return [(position.turn_state, math.log(1 - sum(math.exp(weight) for _, weight in others))), *others]


def _first_throws(
    position: Position, choice: Choice, weight: float, arms: list[float], snag: Snag | None = None
) -> Iterator[Way]:
    """Yields the ways to begin the turn that is due: by its player, or by one whose arm it plainly was."""
    state = position.variant.start_state
    if position.current is None:
        yield Way(weight, choice, state, snag=snag)
        return
    for start, chosen in _starts(position):
        aside = _left_aside(position, start)
        yield Way(weight + chosen + arms[position.current], choice, start, snag=snag, left_aside=aside)
    if arms[position.current] < -TELLING and not position.turn.begun_by_a_person:
        just_played = [turn.player for turn in position.turns[-1:]]
        for player in position.to_play[1:]:
            if arms[player] > TELLING and player not in just_played:
                yield Way(weight + priors.OUT_OF_TURN + arms[player], choice, state, None, player, "seat")


def ways_on(position: Position, arms: list[float], handed_over: bool, any_hold: bool) -> Iterator[Way]:
    """Yields every way to the next throw.

    `handed_over` says that the next player seemed to take the dice. A hold that a person has tapped is the
    only one, unless a person now allows `any_hold`.
    """
    if not position.throws:
        yield from _first_throws(position, "throw", 0, arms)
        return
    last, may_bank = position.steps[-1], not position.why_no_bank
    clear = any(option.clears for option in last.open_options)
    banks, throws_on = (
        (priors.BANKS_A_CLEAR, priors.THROWS_ON_A_CLEAR) if clear else (priors.BANKS, priors.THROWS_ON)
    )
    if handed_over:
        banks, throws_on = 0, priors.HANDED_BACK
    for option in last.options if any_hold else last.open_options:
        if option.then.dice:
            changed = priors.MISREAD * (last.taken not in (None, option))
            weight = arms[position.turn.player] + throws_on * may_bank + changed
            yield Way(weight, "throw", option.then, option, left_aside=_left_aside(position, option.then))
    if may_bank:
        yield from _first_throws(moves.bank(position), "bank", banks, arms)
    elif not clear:
        yield from _first_throws(moves.pass_dice(position), "pass", priors.GIVES_UP, arms, "no_bank")
