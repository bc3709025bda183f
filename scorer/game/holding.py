"""Holding by tapping: one die at a time, in any order, and always a legal hold."""

from collections import Counter

from msgspec.structs import replace

from scorer.dice import Dice, without
from scorer.errors import Illegal
from scorer.game.position import Position
from scorer.game.records import Throw


def _places_of(dice: Dice, hold: Dice, preferred: list[int]) -> set[int]:
    """Returns the places of a hold's dice in a throw. Among equal dice the `preferred` come first."""
    wanted, places = Counter(hold), set()
    for place in dict.fromkeys([*preferred, *range(len(dice))]):
        if 0 <= place < len(dice) and wanted[dice[place]]:
            wanted[dice[place]] -= 1
            places.add(place)
    return places


def held_places(throw: Throw) -> set[int]:
    """Returns the places of a throw's held dice. Among equal ones, it is those that were tapped."""
    return _places_of(throw.dice, throw.hold, list(throw.tapped))


def holdable(position: Position) -> set[int]:
    """Returns the values in the turn's last throw that some hold takes."""
    return {die for option in position.steps[-1].options for die in option.dice} if position.steps else set()


def _grown(holds: list[Dice], hold: Dice, die: int) -> Dice | None:
    """Returns the least hold with this die that keeps the others, or else the least with this die."""
    keeping = [each for each in holds if not without((*hold, die), each)]
    return min(keeping or [each for each in holds if die in each], key=len, default=None)


def _shrunk(holds: list[Dice], hold: Dice, die: int) -> Dice:
    """Returns the largest hold that is left once this die is let go."""
    rest = without(hold, (die,))
    return max((each for each in holds if not without(each, rest)), key=len, default=())


def hold_die(position: Position, place: int, held: bool) -> Position:
    """Holds the die at this place in the last throw, or lets it go, and with it any that it scores with."""
    turn = position.turn
    if not turn.throws:
        raise Illegal("There is no throw to hold from: throw first.")
    throw, holds = turn.throws[-1], [option.dice for option in position.steps[-1].options]
    if not 0 <= place < len(throw.dice):
        raise Illegal(f"That throw has no die number {place}.")
    die, places = throw.dice[place], held_places(throw)
    if die not in holdable(position):
        raise Illegal(f"The {position.variant.face(die)} does not score, so it cannot be held.")
    if held == (place in places):
        return position
    if held:
        hold, preferred = _grown(holds, throw.hold, die) or (), [place, *sorted(places)]
    else:
        hold, preferred = _shrunk(holds, throw.hold, die), sorted(places - {place})
    tapped = tuple(sorted(_places_of(throw.dice, hold, preferred)))
    changed = replace(throw, hold=hold, held_by="person", tapped=tapped)
    return position.with_turn(replace(turn, throws=(*turn.throws[:-1], changed)))
