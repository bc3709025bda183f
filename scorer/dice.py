"""Dice as sorted values: checking, typing, spelling and counting them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement

from scorer.errors import Malformed

Dice = tuple[int, ...]
FACES = range(1, 7)
MOST_DICE = 8


def counted_dice(values: Iterable[int]) -> Dice:
    """Returns values as a sorted throw, whatever they are. Raises `Malformed` for none or too many."""
    dice = tuple(sorted(values))
    if not dice:
        raise Malformed("No dice were given. Type their values, such as 11524.")
    if len(dice) > MOST_DICE:
        raise Malformed(f"That is {len(dice)} dice, and no game has more than {MOST_DICE}.")
    return dice


def checked_dice(values: Iterable[int]) -> Dice:
    """Returns values as a sorted throw of ordinary dice. Raises `Malformed`."""
    dice = tuple(values)
    for value in dice:
        if value not in FACES:
            raise Malformed(f"A die shows 1 to 6, not {value}.")
    return counted_dice(dice)


def typed_runs(text: str) -> list[str]:
    """Returns what was typed between the separators that people use."""
    return re.findall(r"[^\s,;.:/\\|+&·、\-–—()\[\]]+", unicodedata.normalize("NFKC", text))


def parse_dice(text: str) -> Dice:
    """Reads "11524", "1 1 5 2 4" and "1,1,5,2,4" alike."""
    digits = "".join(typed_runs(text))
    if digits and not digits.isdecimal():
        raise Malformed(f"{text[:30]!r} is not a throw. Type a digit for each die, such as 11524.")
    return checked_dice(int(digit) for digit in digits)


def spell(dice: Iterable[int]) -> str:
    return "-".join(map(str, dice))


def count_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def without(dice: Dice, part: Dice) -> Dice:
    """Returns the dice less one for each die of the `part`, sorted.

    So `not without(a, b)` says that all of `a` is in `b`.
    """
    rest = sorted(dice)
    for die in part:
        if die in rest:
            rest.remove(die)
    return tuple(rest)


def chance_of(dice: Dice, faces: int = len(FACES)) -> float:
    """Returns the chance that so many dice fall with these values, in any order."""
    orders = math.factorial(len(dice)) // math.prod(map(math.factorial, Counter(dice).values()))
    return float(orders / faces ** len(dice))


def throws_of(count: int, faces: Sequence[int] = FACES) -> Iterator[tuple[Dice, float]]:
    """Yields every different throw of so many dice, with its chance."""
    for throw in combinations_with_replacement(faces, count):
        yield throw, chance_of(throw, len(faces))
