"""Sets long names and numbers smaller, so that they are never cut.

The server cannot measure text, so it estimates a text's width in average letters.
"""

import unicodedata

_LETTER_EMS = 0.6  # the width of an average bold letter, or a little more
# Each CSS class, and the width in letters beyond which a text gets it.
_LENGTH_CLASSES = {"longest": 24, "longer": 14, "long": 8}


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":  # Chinese, Japanese, Korean and emoji
        return 2
    return 1.5 if letter in "MW" else 1


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


def length_class(text: str) -> str:
    """Returns the CSS class that sets this text smaller, or "" if it is short."""
    return next((name for name, least in _LENGTH_CLASSES.items() if _width(text) > least), "")


def size_to_fit(text: str, room: float, largest: float) -> float:
    """Returns a font size at which a text is no wider than its room."""
    return round(min(largest, room / (_LETTER_EMS * max(1, _width(text)))), 1)
