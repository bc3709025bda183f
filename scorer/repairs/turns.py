"""Putting turns back on the right seats. With `shift`, the turns after them follow round the table."""

import dataclasses
from collections.abc import Callable, Iterable
from itertools import takewhile

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.moves import bank_if_decisive, typed_total
from scorer.game.position import Position
from scorer.game.records import Roster, Turn
from scorer.game.standings import Standing, tally
from scorer.repairs.refit import fitted_steps, refitted
from scorer.repairs.throws import is_latest


def _due(roster: Roster, standing: Standing, number: int) -> int:
    """By the seats and absences of that time. Turns after the game's end still go round the table."""
    return (standing.to_play(roster, number) or standing.round.order(roster, number) or roster.seats)[0]


def _shifted(
    position: Position, roster: Roster, start: int, turns: list[Turn], later: Iterable[Turn]
) -> list[Turn]:
    """The sheet with these `turns` from `start`, and then the `later` ones, each given to whoever was due."""
    sheet, standing = [*position.turns[:start], *turns], position.standing_before(start)
    for turn in later:
        for line in tally(position.rules, roster, sheet, start, standing):
            standing = line.standing
        start = len(sheet)
        sheet.append(replace(turn, player=_due(roster, standing, start)))
    return sheet


def _redated(position: Position, start: int, growth: int, same_start: bool) -> Roster:
    """The roster once the sheet has grown, or shrunk, by so many turns at `start`.

    With `same_start` the turn there is still the same one, so seats that were changed during it still count
    from the next.
    """

    def moved_after(last_unmoved: int) -> Callable[[int], int]:
        return lambda number: max(last_unmoved, number + growth) if number > last_unmoved else number

    return position.roster.renumbered(moved_after(start), moved_after(start + same_start))


def repaired(
    position: Position,
    start: int,
    stop: int,
    turns: list[Turn],
    shift: bool,
    stays: Callable[[Turn], bool] = lambda turn: turn.seated,
) -> Position:
    """The position with some turns replaced. A `shift` stops at the first later turn that `stays`."""
    if turns and not turns[-1].end and is_latest(position, stop - 1):
        stop = len(position.turns)
    # A turn that is written in at the end is the one in play, which the roster has counted already.
    growth = len(turns) - (stop - start) if start < len(position.turns) else 0
    same_start = bool(turns) and start < stop and turns[0].id == position.turns[start].id
    roster = _redated(position, start, growth, same_start)
    if shift:
        later = takewhile(lambda turn: not stays(turn), position.turns[stop:])
        shifted = _shifted(position, roster, start, turns, later)[start:]
        stop, turns = stop + len(shifted) - len(turns), shifted
    if turns and not turns[-1].end and roster.players[turns[-1].player].left is not None:
        turns[-1] = refitted(position.variant, turns[-1], latest=False)
    spent = dataclasses.replace(position, next_id=position.next_id + 1)
    return bank_if_decisive(spent.rewritten(start, stop, turns, roster))


def _check_present(position: Position, player: int, number: int) -> None:
    name = position.name(player)
    if not position.roster.players[player].present(number):
        raise Illegal(f"{name} was not at the table for that turn.")


def set_current(position: Position, player: int) -> Position:
    """Whatever has been thrown in the turn in play goes with it."""
    turn = position.turn
    _check_present(position, player, len(position.turns))
    if player not in position.to_play:
        raise Illegal(f"{position.name(player)} has no turn left.")
    return bank_if_decisive(position.with_turn(replace(turn, player=player, seated=True)))


def give_turn(position: Position, number: int, player: int, shift: bool) -> Position:
    turn = position.turn_at(number)
    _check_present(position, player, number)
    return repaired(position, number, number + 1, [replace(turn, player=player, seated=True)], shift)


def split_turn(position: Position, number: int, roll: int, shift: bool) -> Position:
    """The player banked before this throw, which was the next player's first.

    However the turn was ended, that came after its last throw, and so goes with the second part.
    """
    rules, variant, turn = position.rules, position.variant, position.turn_at(number)
    if len(position.throw_at(number, roll).dice) != rules.dice or roll == 0:
        raise Illegal(f"A turn can only be split before a later throw of all {rules.dice} dice.")
    first = replace(turn, throws=turn.throws[:roll], end="bank", ended_by="person", typed_points=None)
    first, roster = refitted(variant, first, latest=False), _redated(position, number, 1, same_start=True)
    [banked] = tally(
        rules, roster, [*position.turns[:number], first], number, position.standing_before(number)
    )
    following = _due(roster, banked.standing, number + 1)
    second = replace(turn, id=position.next_id, player=following, throws=turn.throws[roll:], seated=False)
    second = refitted(variant, second, is_latest(position, number))
    return repaired(position, number, number + 1, [first, second], shift)


def merge_turns(position: Position, number: int, shift: bool) -> Position:
    """The player threw on: the next turn's throws were theirs, and so was the way that it ended."""
    first, second = position.turn_at(number), position.turn_at(number + 1)
    if not second.throws:
        raise Illegal("The next turn has no throws to join to this one.")
    if first.typed_points is not None:
        entered = f"{first.typed_points:,}" if first.typed_points else f"a {position.rules.words.zonk}"
        raise Illegal(
            f"{position.name(first.player)}'s turn was entered as {entered}, and that stands. "
            "If it went on, type its whole total, and strike out the next turn."
        )
    if second.typed_points is not None:
        fitted_steps(position.variant, (*first.throws, second.throws[0]))  # the two must meet all the same
    joined = replace(second, id=first.id, player=first.player, seated=first.seated)
    joined = replace(joined, throws=first.throws + second.throws)
    joined = refitted(position.variant, joined, is_latest(position, number + 1))
    return repaired(position, number, number + 2, [joined], shift)


def insert_turn(position: Position, number: int, player: int, points: int, shift: bool) -> Position:
    if not 0 <= number <= position.turn_number:
        raise Illegal(f"The sheet has no place for a turn number {number}.")
    _check_present(position, player, number)
    begun = position.turns[number] if number == position.turn_number < len(position.turns) else None
    if begun and begun.player == player and not (shift and begun.throws):
        return repaired(position, number, number + 1, [typed_total(begun, points)], shift)
    due = _due(position.roster, position.standing_before(number), number)
    turn = typed_total(Turn(position.next_id, player, seated=player != due), points)
    return repaired(position, number, number, [turn], shift)


def delete_turn(position: Position, number: int, shift: bool) -> Position:
    position.check_turn(number)
    return repaired(position, number, number + 1, [], shift)
