"""Whether to take over a bank, or to throw all the dice afresh.

Either is a turn that the solver knows: one begins with the offer at stake and its dice, and the other with
nothing. A take-over's own penalty is charged only by a zonk on the first throw, so no choice depends on it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from scorer.coach.advice import INEXACT, LEAVES_OUT_OFFERS, Aim, aim_at, merit
from scorer.errors import Malformed
from scorer.game.offers import Offer
from scorer.game.position import Position
from scorer.game.scores import penalty_for
from scorer.rules.settings import MOST_POINTS, Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import TurnState


class Prospect(NamedTuple):
    """What a way of beginning the turn is worth, when the rest is played as advised."""

    chance: float | None  # of making the points that a last turn needs
    expected: float  # points, less penalties


@dataclass(frozen=True)
class OfferAdvice:
    take: bool
    taking: Prospect
    declining: Prospect
    note: str


def _prospect(aim: Aim, stake: int, state: TurnState, penalty: int, further: int) -> Prospect:
    """Returns what beginning the turn with this stake and state is worth.

    `penalty` is what any zonk costs, and `further` what one on the first throw costs besides.
    """
    chance, expected = aim.throwing_on(stake, state)
    if chance is not None:  # a chase is played for its chance alone, and ends in a zonk if it fails
        expected -= (1 - chance) * penalty
    return Prospect(chance, expected - variant_of(aim.rules).zonk_chance(state) * further)


def _weighed(aim: Aim, points: int, state: TurnState, penalty: int, further: int) -> OfferAdvice:
    taking = _prospect(aim, points, state, penalty, further)
    declining = _prospect(aim, 0, variant_of(aim.rules).start_state, penalty, 0)
    is_exact = aim.solver.exact and (aim.need is None or aim.solver.chases_exactly(aim.floor))
    note = LEAVES_OUT_OFFERS if is_exact else f"{INEXACT} {LEAVES_OUT_OFFERS}"
    return OfferAdvice(merit(*taking) > merit(*declining), taking, declining, note)


def advise_take_over(rules: Rules, points: int, dice: int) -> OfferAdvice:
    """Returns whether a player who is on the board should take over so many points with so many dice."""
    if not 0 < points <= MOST_POINTS:
        raise Malformed(f"The points to take over must be from 1 to {MOST_POINTS:,}.")
    if not 1 <= dice <= rules.dice:
        raise Malformed(f"{rules.name} leaves 1 to {rules.dice} dice to take over, not {dice}.")
    aim, state = Aim(rules, penalty=rules.zonk_penalty), variant_of(rules).state_with(dice)
    return _weighed(aim, points, state, rules.zonk_penalty, rules.piggyback_penalty)


def advice_on(position: Position, number: int, player: int, offer: Offer) -> OfferAdvice:
    """Returns advice on the offer that a player had at a turn of a game."""
    before = position.standing_before(number)
    usual, at_once = (penalty_for(before.rules, before.scores[player], more) for more in (0, offer.penalty))
    advice = _weighed(
        aim_at(position, number, player), offer.points, offer.turn_state, usual, at_once - usual
    )
    if offer.is_taken_by(before.rules.dice):  # there is no declining it
        return OfferAdvice(True, advice.taking, advice.taking, advice.note)
    return advice


def offer_advice_for(position: Position) -> OfferAdvice | None:
    """Returns advice for the player on turn, if they have an offer."""
    offer = position.offer
    return offer and advice_on(position, position.turn_number, position.turn.player, offer)
