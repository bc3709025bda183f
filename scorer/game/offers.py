"""Piggybacking: what a bank offers the next player, and what a turn has taken over.

A turn records only that it took the offer. The points are always those of the bank before it, so a
correction to that bank carries through. Each function takes the standing before the turn in question.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorer.game.records import Turn
from scorer.game.standings import Bank, Standing
from scorer.game.steps import Step
from scorer.variants.variant import Fate, TurnState, Variant


class Offer(NamedTuple):
    points: int
    turn_state: TurnState
    penalty: int  # that a zonk on the first throw adds
    needs_a_tap: bool  # it is of all the dice and has a penalty, so a throw alone declines it

    def is_taken_by(self, count: int) -> bool:
        """Does a first throw of so many dice take it, with nothing tapped?"""
        return count == self.turn_state.dice and not self.needs_a_tap


def bank_of(variant: Variant, turn: Turn, steps: Sequence[Step], points: int) -> Bank | None:
    """Returns what a banked turn leaves behind, or None if it was entered without its dice."""
    if not steps:
        return None
    hold = steps[-1].taken
    left = variant.passed_on(hold.then) if hold and hold.then.dice else None
    return Bank(turn.player, points, left, turn.typed_points is not None)


def _bank_open_to(before: Standing, player: int) -> Bank | None:
    bank = before.last_bank
    is_open = before.rules.piggyback and bank and bank.player != player and before.scores[player].opened
    return bank if is_open else None


def offer_to(before: Standing, player: int) -> Offer | None:
    bank, rules = _bank_open_to(before, player), before.rules
    if not bank or bank.typed or not bank.left:
        return None
    needs_a_tap = bank.left.dice == rules.dice and rules.piggyback_penalty > 0
    return Offer(bank.points, bank.left, rules.piggyback_penalty, needs_a_tap)


def why_no_offer(before: Standing, player: int, name: str) -> str:
    """Returns the refusal for a player to whom nothing is offered."""
    bank = before.last_bank
    if not before.rules.piggyback:
        return "This game is played without piggybacking."
    if not bank or bank.typed or bank.player == player:
        return "There is nothing to take over: that takes another player's bank, with its dice entered."
    return f"{name} must be on the board to take over."


def taken_over(before: Standing, turn: Turn) -> int:
    """Returns the points that a turn began with.

    One that was thrown with fewer dice stays a take-over, whatever the bank before it is corrected to. One
    that was thrown with all of them is a take-over only while that bank is a clear.
    """
    if not (bank := _bank_open_to(before, turn.player)):
        return 0
    offer, all_the_dice = offer_to(before, turn.player), before.rules.dice
    if not turn.throws:
        return offer.points if offer and turn.take_over else 0
    if len(turn.throws[0].dice) < all_the_dice:
        return bank.points if turn.take_over else 0
    after_a_clear = bank.left and bank.left.dice == all_the_dice
    is_taken = turn.take_over or (offer and offer.is_taken_by(all_the_dice))
    return bank.points if after_a_clear and is_taken else 0


def is_first_throw(steps: Sequence[Step]) -> bool:
    """Has nothing scored yet, so that a zonk now is the one that costs a take-over its penalty?"""
    return not any(step.fate == Fate.SCORES for step in steps)


def as_begun(before: Standing, turn: Turn) -> Turn:
    """Returns a turn noted as a take-over if its first throw makes it one. A tap stands if that fits it."""
    offer = offer_to(before, turn.player)
    count = len(turn.throws[0].dice) if turn.throws else None
    if offer and turn.take_over == "tap" and count in (None, offer.turn_state.dice):
        return turn
    return replace(turn, take_over="throw" if offer and count and offer.is_taken_by(count) else "")
