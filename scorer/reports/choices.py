"""The choices in a finished turn, each with what it cost on average against the coach's."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.coach.advice import Advice, Aim, aim_at
from scorer.coach.taking_over import advice_on
from scorer.dice import Dice
from scorer.game.offers import Offer, offer_to
from scorer.game.position import Position
from scorer.game.steps import Step
from scorer.variants.variant import Fate, TurnState


class OfferChoice(NamedTuple):
    """Whether to take over the bank before."""

    cost: float
    offer: Offer
    taken: bool


class ThrowChoice(NamedTuple):
    """What to hold of a throw, and whether to throw on."""

    cost: float
    dice: Dice
    hold: Dice
    stake: int  # with that hold
    banked: bool
    advice: Advice


PlayersChoice = OfferChoice | ThrowChoice


class Review(NamedTuple):
    worth: float  # of the turn before its first throw, when played at its best
    choices: list[PlayersChoice]


@lru_cache(maxsize=100_000)
def _advice(aim: Aim, stake: int, state: TurnState, dice: Dice) -> Advice:
    return aim.after_throw(stake, state, dice)


@lru_cache(maxsize=20_000)
def _throwing_on(aim: Aim, stake: int, state: TurnState) -> float:
    return aim.throwing_on(stake, state)[1]


def _at_the_start(position: Position, number: int, aim: Aim) -> Review:
    """Returns what a turn was worth, and its player's choice if there was an offer."""
    turn, taken = position.turns[number], position.lines[number].taken_over
    offer = offer_to(position.standing_before(number), turn.player)
    steps = position.steps_at(number)
    fits_offer = offer and (not steps or steps[0].turn_state.dice == offer.turn_state.dice)
    if taken and not fits_offer:  # that bank has been corrected since
        return Review(_throwing_on(aim, taken, steps[0].turn_state), [])
    if not offer or not (taken or steps):
        return Review(_throwing_on(aim, 0, position.variant.start_state), [])
    advice = advice_on(position, number, turn.player, offer)
    best = max(advice.taking.expected, advice.declining.expected)
    cost = best - (advice.taking if taken else advice.declining).expected
    return Review(best, [OfferChoice(cost, offer, bool(taken))])


def _at_each_throw(aim: Aim, stake: int, steps: list[Step], banked: int | None) -> Iterator[ThrowChoice]:
    """Yields a turn's choices, from the `stake` that it began with.

    `banked` is its points, or None after a zonk. A turn that a person ended may lack its last hold, which is
    then taken to be the best, and any throws after that. So its last choice is judged only where the result
    shows what it was.
    """
    for step in steps:
        if step.fate != Fate.SCORES:
            continue
        dice, options = step.throw.dice, step.open_options
        advice = _advice(aim, stake, step.turn_state, dice)
        last_hold = next((each for each in options if stake + each.points == banked), None)
        if step is steps[-1] and banked and last_hold:
            yield ThrowChoice(max(0.0, advice.expected - banked), dice, last_hold.dice, banked, True, advice)
            return
        stake += options[0].points
        if options[0].then.dice and (banked is None or banked >= stake):
            cost = max(0.0, advice.expected - _throwing_on(aim, stake, options[0].then))
            yield ThrowChoice(cost, dice, options[0].dice, stake, False, advice)


def reviewed(position: Position, number: int) -> Review | None:
    """Returns what a turn was worth, and its choices.

    There is no review of a turn that does not count, or that was played for the win and not for points.
    """
    turn, line = position.turns[number], position.lines[number]
    if line.void or turn.end not in ("bank", "zonk") or line.standing.leader is not None:
        return None
    if (aim := aim_at(position, number, turn.player)).need is not None:
        return None
    worth, choices = _at_the_start(position, number, aim)
    banked = line.points if turn.end == "bank" else None
    later = _at_each_throw(aim, line.taken_over, position.steps_at(number), banked)
    return Review(worth, [*choices, *later])
