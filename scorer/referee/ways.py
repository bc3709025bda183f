"""The ways in which a position allows the next throw to come about, whatever its dice turn out to be."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from scorer.dice import Dice
from scorer.game import moves
from scorer.game.evidence import Choice, Snag
from scorer.game.position import Position
from scorer.game.records import Throw
from scorer.referee import priors
from scorer.variants.variant import Option, TurnState

TELLING = 1.0  # the log odds from which an arm says anything
_TEMPTING = 0.75  # of a full throw's mean score. In Farkle the coach wants about 1, and people are bolder


class Way(NamedTuple):
    weight: float
    choice: Choice
    turn_state: TurnState  # that is thrown
    option: Option | None = None  # the hold before it, if the turn goes on
    player: int | None = None  # if it is not the one who is due
    snag: Snag | None = None
    left_aside: Dice = ()  # held by earlier players out of the same hand. They may lie there still, or not


def held_in_hand(position: Position) -> Dice:
    """The dice set aside since the last full hand, before the turn's last throw."""
    held: Dice = ()
    for step in position.steps[:-1]:
        held = () if not step.taken or step.taken.clears else held + step.taken.dice
    return held


def since_a_full_hand(position: Position) -> list[tuple[int, Throw]]:
    """The throws back to the last of all the dice, the latest first, each with the number of its turn."""
    found = []
    for number in reversed(range(len(position.turns))):
        for throw in reversed(position.turns[number].throws):
            found.append((number, throw))
            if len(throw.dice) == position.rules.dice:
                return found
    return found


def held_before_turn(position: Position, number: int) -> Dice:
    """The dice that turns before this one set aside, if all the dice have not been thrown since."""
    return tuple(die for turn, throw in since_a_full_hand(position) if turn < number for die in throw.hold)


def _left_aside(position: Position, state: TurnState) -> Dice:
    return held_before_turn(position, position.turn_number) if state.whole < position.rules.dice else ()


def _starts(position: Position) -> list[tuple[TurnState, float]]:
    """The hands that the turn may begin with, each with the log of how readily it is chosen.

    One with a stake tempts by how much of that survives its first throw, against what all the dice score.
    """
    variant, others = position.variant, []
    for state, stake in position.other_starts:
        worth = stake * (1 - variant.zonk_chance(state)) / (_TEMPTING * variant.mean_first_throw)
        others.append((state, max(priors.POOR_START, priors.OTHER_START + 2 * math.log(min(1, worth)))))
    return [(position.turn_state, math.log(1 - sum(math.exp(weight) for _, weight in others))), *others]


def _first_throws(
    position: Position, choice: Choice, weight: float, arms: list[float], snag: Snag | None = None
) -> Iterator[Way]:
    """Of the turn that is due: by its player, or by one whose arm it plainly was."""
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
    """A hold that a person has tapped is the only one, unless a person now allows `any_hold`."""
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
