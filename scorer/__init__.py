"""The rules of Zonk and its relatives, a game as a fold over its events, the referee and the coach.

Nothing here reads a clock or draws a random number, and the only files that it opens are its own presets.
"""

from scorer.coach.advice import Advice, advise
from scorer.coach.taking_over import OfferAdvice, advise_take_over
from scorer.errors import Illegal, Malformed, Refused
from scorer.rules.presets import FARKLE, FIVE_THOUSAND, KINGDOM_COME, TEN_THOUSAND, WIMPOUT, ZILCH, ZONK
from scorer.rules.settings import Rules
from scorer.variants.lookup import Hold, legal_holds

__all__ = [
    "FARKLE",
    "FIVE_THOUSAND",
    "KINGDOM_COME",
    "TEN_THOUSAND",
    "WIMPOUT",
    "ZILCH",
    "ZONK",
    "Advice",
    "Hold",
    "Illegal",
    "Malformed",
    "OfferAdvice",
    "Refused",
    "Rules",
    "advise",
    "advise_take_over",
    "legal_holds",
]
