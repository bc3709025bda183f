"""A game's best turns, and its worst."""

from heapq import nlargest

import msgspec

from scorer.game.position import Position
from scorer.game.steps import stake_of

BEST_TURNS = 3  # as many as a podium


class TurnPoints(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A player's page reads a dozen for every game, so they are kept from the garbage collector."""

    number: int
    points: int


def lost_in(position: Position, number: int) -> int:
    """Returns what was at stake when a turn ended in a zonk, and 0 for any other."""
    turn, line = position.turns[number], position.lines[number]
    return line.taken_over + stake_of(position.variant, turn) if turn.end == "zonk" and not line.void else 0


def best_turns(position: Position, player: int | None = None) -> list[TurnPoints]:
    """Returns the largest banks of one player, or of all. Of equal ones the earlier comes first."""
    banks = (
        TurnPoints(number, line.points)
        for number, line in enumerate(position.lines)
        if line.points and player in (None, position.turns[number].player)
    )
    return nlargest(BEST_TURNS, banks, key=lambda bank: bank.points)


def largest_zonk(position: Position) -> TurnPoints | None:
    """Returns the zonk that lost the most, if any lost something."""
    losses = (TurnPoints(number, lost_in(position, number)) for number in range(len(position.turns)))
    return max((loss for loss in losses if loss.points), key=lambda loss: loss.points, default=None)
