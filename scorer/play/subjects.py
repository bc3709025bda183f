"""The parts of a game that several actions refer to, as plain values that change only when those parts do."""

from scorer.game.position import Position
from scorer.game.records import Turn


def _thrown(turn: Turn) -> object:
    return [(throw.id, throw.dice) for throw in turn.throws]


def turn_at(position: Position, number: int) -> object:
    if not 0 <= number < len(position.turns):
        return None
    turn = position.turns[number]
    return turn.id, turn.player, _thrown(turn), turn.end, turn.typed_points


def throw_at(position: Position, number: int, roll: int) -> object:
    throws = position.turns[number].throws if 0 <= number < len(position.turns) else ()
    return (throws[roll].id, throws[roll].dice) if 0 <= roll < len(throws) else None


def gap_before(position: Position, number: int) -> object:
    return [turn.id for turn in position.turns[max(0, number - 1) : number]]


def whose_turn(position: Position) -> object:
    return gap_before(position, position.turn_number), position.current


def turn_in_play(position: Position) -> object:
    """Returns whose turn it is, and its throws.

    Holds are left out, so that Bank can be tapped before one is shown.
    """
    return whose_turn(position), _thrown(position.turn) if position.throws else None


def next_throw(position: Position) -> object:
    """Returns what stays the same until the next throw, whoever holds or banks in between."""
    for turn in reversed(position.turns):
        if turn.throws or turn.end:
            throws = [(throw.id, bool(throw.typed_at)) for throw in turn.throws]
            return turn.id, throws, turn.typed_points is None
    return position.roster.roll_off
