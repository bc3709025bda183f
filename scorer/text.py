"""Dice, numbers and names as people type and read them."""

import re
import unicodedata
from collections.abc import Iterable

from scorer.errors import Malformed

Dice = tuple[int, ...]
MOST_DICE = 8
LONGEST_NAME = 40
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def checked_dice(values: Iterable[int]) -> Dice:
    dice = tuple(sorted(values))
    for value in dice:
        if not 1 <= value <= 6:
            raise Malformed(f"A die shows 1 to 6, not {value}.")
    if not dice:
        raise Malformed("No dice were given. Type their values, such as 11524.")
    if len(dice) > MOST_DICE:
        raise Malformed(f"That is {len(dice)} dice, and no game has more than {MOST_DICE}.")
    return dice


def parse_dice(text: str) -> Dice:
    """Read "11524", "1 1 5 2 4" and "1,1,5,2,4" alike."""
    digits = re.sub(r"[\s,;.\-–]", "", unicodedata.normalize("NFKC", text))
    if digits and not digits.isdecimal():
        raise Malformed(f"{text[:30]!r} is not a throw. Type a digit for each die, such as 11524.")
    return checked_dice(int(digit) for digit in digits)


def parse_number(text: str, field: str) -> int:
    """Read 10000, 10,000 and 10 000 alike."""
    typed = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"-?(\d{1,12}|\d{1,3}([ ,_'’]\d{3}){1,3})", typed):
        raise Malformed(f"{field} must be a whole number, such as 10000 or 10,000, not {text[:30]!r}.")
    return int(re.sub(r"[^\d-]", "", typed))


def checked_name(text: str, field: str = "A name") -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if not name:
        raise Malformed(f"{field} cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Malformed(f"{field} can have at most {LONGEST_NAME} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _DIRECTION_OVERRIDES for c in name):
        raise Malformed(f"{field} cannot contain line breaks or control characters.")
    return name


def spell(dice: Iterable[int]) -> str:
    return "-".join(map(str, dice))


def count_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
