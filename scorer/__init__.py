"""The rules of Zonk and 5000, a game as a fold over its events, the referee and the coach.

Nothing here does I/O, reads a clock or draws a random number.
"""

from scorer.coach.advice import Advice, advise
from scorer.errors import Illegal, Malformed, Refused
from scorer.rules.holds import Hold, legal_holds
from scorer.rules.presets import FIVE_THOUSAND, ZONK
from scorer.rules.settings import Rules

__all__ = [
    "FIVE_THOUSAND",
    "ZONK",
    "Advice",
    "Hold",
    "Illegal",
    "Malformed",
    "Refused",
    "Rules",
    "advise",
    "legal_holds",
]
