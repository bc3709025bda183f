"""The coach's advice, in the table view's words."""

from typing import NamedTuple

from scorer.coach.advice import WINS, Advice
from scorer.coach.taking_over import OfferAdvice
from scorer.game.position import Position
from scorer.reports.agreed import dice_in_words


class Coaching(NamedTuple):
    advice: str
    reasons: str


def _chance_to_lead(position: Position, chance: float) -> str:
    to_surpass = "the leader" if position.to_beat is None else f"{position.to_beat:,}"
    return f"{chance:.0%} chance of surpassing {to_surpass}"


def _on_a_throw(position: Position, advice: Advice) -> Coaching:
    hold = f"hold {position.spell(advice.hold)} and " if advice.hold else ""
    if advice.chance is None:
        worth = f"The turn is worth {advice.expected:,.0f} on average."
    elif advice.note == WINS:
        worth = ""
    else:
        worth = f"{_chance_to_lead(position, advice.chance)}."
    return Coaching(f"{hold}{'bank' if advice.action == 'bank' else 'throw on'}", f"{worth} {advice.note}")


def _on_an_offer(position: Position, advice: OfferAdvice) -> Coaching:
    take, decline = "take over", f"throw all {dice_in_words(position.rules.dice)}"
    best, other = (advice.taking, advice.declining) if advice.take else (advice.declining, advice.taking)
    if best.chance is None or other.chance is None:
        worth, against = f"It is worth {best.expected:,.0f} on average", f"{other.expected:,.0f}"
    else:
        worth, against = _chance_to_lead(position, best.chance), f"{other.chance:.0%}"
    compared = worth if best == other else f"{worth}, against {against}"
    return Coaching(take if advice.take else decline, f"{compared}. {advice.note}")


def coaching(position: Position, advice: Advice | OfferAdvice) -> Coaching:
    return _on_a_throw(position, advice) if isinstance(advice, Advice) else _on_an_offer(position, advice)
