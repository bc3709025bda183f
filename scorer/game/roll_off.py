"""The roll-off, with one die each: the highest starts, the lowest keeps score, and ties throw again."""

from dataclasses import dataclass

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.position import Position


@dataclass(frozen=True)
class RollOff:
    thrown: list[tuple[int, int]]  # player and value
    to_throw: list[int]
    starter: int | None = None
    scorekeeper: int | None = None
    tied: tuple[int, ...] = ()  # those who are throwing again
    to_start: bool = True  # they tied for the highest, not for the lowest


def roll_off_of(position: Position) -> RollOff | None:
    """Returns how the roll-off stands, worked out from its dice so far. None if the game has none."""
    if position.roster.roll_off is None:
        return None
    values, thrown = list(position.roster.roll_off), list[tuple[int, int]]()
    highest = lowest = position.roster.present(0)
    while len(highest) > 1 or len(lowest) > 1:
        tied = highest if len(highest) > 1 else lowest
        round_ = dict(zip(tied, values[len(thrown) :], strict=False))
        again = tuple(tied) if thrown else ()
        thrown += round_.items()
        if len(round_) < len(tied):
            return RollOff(thrown, tied[len(round_) :], tied=again, to_start=tied == highest)
        if tied == highest:
            highest = [player for player in tied if round_[player] == max(round_.values())]
        if tied == lowest:
            lowest = [player for player in tied if round_[player] == min(round_.values())]
    return RollOff(thrown, [], highest[0], lowest[0]) if highest else None


def is_rolling_off(position: Position) -> bool:
    """Is a die of the roll-off due? Play that begins without it skips the roll-off."""
    if position.turns or position.roster.ended:
        return False
    return bool((roll_off := roll_off_of(position)) and roll_off.to_throw)


def throw_off(position: Position, die: int) -> Position:
    """Adds a die to the roll-off, and gives the starter the first turn once that is decided."""
    if not is_rolling_off(position):
        raise Illegal("No roll-off is under way.")
    position = position.with_roster(
        replace(position.roster, roll_off=(*(position.roster.roll_off or ()), die))
    )
    roll_off = roll_off_of(position)
    if roll_off and roll_off.starter is not None:
        return position.with_turn(replace(position.turn, player=roll_off.starter, seated=True))
    return position


def skip_roll_off(position: Position) -> Position:
    if not is_rolling_off(position):
        raise Illegal("No roll-off is under way.")
    return position.with_roster(replace(position.roster, roll_off=None))
