"""The menus that put a misread die right in two taps: the die, and then its value.

A menu has only those fixes that the game would take. Each fix carries the whole throw that it would make, so
its button sends an ordinary correction. `shared/dice_menus.html` draws them.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from scorer.dice import Dice, without
from scorer.game.evidence import Sighting
from scorer.game.holding import held_places
from scorer.game.position import Position
from scorer.referee.asking import Ask
from scorer.repairs.throws import could_have_been
from scorer.variants.sun import SUN


class Fix(NamedTuple):
    value: int
    dice: Dice  # the throw that it would make


class ShownDie(NamedTuple):
    place: int  # in the throw
    value: int
    held: bool
    others: list[Fix]  # the likeliest first
    rest: Dice  # the throw without this die. Empty if it cannot be removed


class DiceMenus(NamedTuple):
    dice: list[ShownDie]  # in the order in which they are shown
    additions: list[Fix]


def _chances_of_other_values(seen: Sighting | None, value: int) -> dict[int, float]:
    """Returns each value's chance, for the least sure of the dice that the camera read as this value."""
    alike = [die for die in seen.dice if die.value == value] if seen else []
    return dict(min(alike, key=lambda die: die.sureness).chances) if alike else {}


def _menus(
    position: Position,
    dice: Dice,
    held: Collection[int],
    seen: Sighting | None,
    allows: Callable[[Dice], bool],
) -> DiceMenus:
    """Returns the menus for these dice, with the fixes whose throws `allows` accepts."""
    faces = [face for face in position.variant.faces if not (face == SUN and SUN in dice)]

    def added_to(rest: Dice) -> list[Fix]:
        fixes = (Fix(face, tuple(sorted((*rest, face)))) for face in faces)
        return [fix for fix in fixes if fix.dice != dice and allows(fix.dice)]

    rests = {value: without(dice, (value,)) for value in dice}
    others = {value: added_to(rest) for value, rest in rests.items()}
    shown = []
    for place, value in enumerate(dice):
        chances, rest = _chances_of_other_values(seen, value), rests[value]
        in_order = sorted(others[value], key=lambda fix: -chances.get(fix.value, 0))
        shown.append(ShownDie(place, value, place in held, in_order, rest if rest and allows(rest) else ()))
    shown.sort(key=lambda die: position.variant.faces.index(die.value))
    return DiceMenus(shown, added_to(dice) if len(dice) < position.rules.dice else [])


def throw_menus(position: Position, number: int, roll: int) -> DiceMenus:
    """Returns the menus for throw `roll` of turn `number` on the sheet."""
    throw, allows = position.throw_at(number, roll), partial(could_have_been, position, number, roll)
    return _menus(position, throw.dice, held_places(throw), position.sighting_of(throw), allows)


def question_menus(position: Position, asked: Ask) -> DiceMenus:
    """Returns the menus for the dice in a question.

    Every fix is offered, because the dice may have to pass through a wrong throw on the way to the right one.
    """
    return _menus(position, asked.question.dice, (), asked.seen, lambda _: True)
