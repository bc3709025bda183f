"""Putting turns back on the right seats. With `shift`, the turns after them follow round the table."""

import dataclasses
from collections.abc import Callable, Iterable
from itertools import takewhile

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.agreements import as_agreed
from scorer.game.moves import bank_if_decisive, typed_total, with_last_hold
from scorer.game.offers import as_begun
from scorer.game.position import Position
from scorer.game.records import Roster, Turn
from scorer.game.standings import Standing
from scorer.game.tally import tally
from scorer.repairs.refit import fitted_steps, refitted
from scorer.repairs.throws import is_latest


def _due(roster: Roster, standing: Standing, number: int) -> int:
    """Returns whose a turn is, by the seats and absences of its time and the standing left by the one before.

    Turns after the game's end still go round the table.
    """
    standing = as_agreed(roster, standing, number)
    return (standing.to_play(roster, number) or standing.round.order(roster, number) or roster.seats)[0]


def _shifted(
    position: Position, roster: Roster, start: int, turns: list[Turn], later: Iterable[Turn]
) -> list[Turn]:
    """Returns the sheet with `turns` from `start`, and then the `later` ones, given to whoever is due."""
    sheet, standing = [*position.turns[:start], *turns], position.standing_after(start)
    for turn in later:
        for line in tally(position.variant, roster, sheet, start, standing):
            standing = line.standing
        start = len(sheet)
        sheet.append(replace(turn, player=_due(roster, standing, start)))
    return sheet


def _redated(position: Position, start: int, growth: int, same_start: bool) -> Roster:
    """Returns the roster once the sheet has grown, or shrunk, by so many turns at `start`.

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
    """Replaces the turns from `start` up to `stop`. A `shift` stops at the first later turn that `stays`."""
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
    """Gives the turn in play to another player, with whatever has been thrown in it."""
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
    """Splits a turn whose player banked before this throw, which was the next player's first.

    However the turn was ended, that came after its last throw, and so goes with the second part.
    """
    variant, turn, all_the_dice = position.variant, position.turn_at(number), position.rules.dice
    is_short = len(position.throw_at(number, roll).dice) < all_the_dice
    refusal = Illegal(
        f"A turn can only be split before a later throw of all {all_the_dice} dice"
        f"{', or one that the next player could have taken over' * position.rules.piggyback}."
    )
    if roll == 0 or (is_short and not position.standing_before(number).rules.piggyback):
        raise refusal
    first = replace(turn, throws=turn.throws[:roll], end="bank", ended_by="person", typed_points=None)
    if is_short:  # the dice that were taken over show what had been held
        first = with_last_hold(first, first.throws[-1].hold, "person")
    first, roster = refitted(variant, first, latest=False), _redated(position, number, 1, same_start=True)
    [banked] = tally(
        variant, roster, [*position.turns[:number], first], number, position.standing_after(number)
    )
    following = _due(roster, banked.standing, number + 1)
    second = Turn(position.next_id, following, turn.throws[roll:], turn.end, turn.ended_by, turn.typed_points)
    second = as_begun(as_agreed(roster, banked.standing, number + 1), second)
    if is_short and not second.take_over:
        raise refusal
    second = refitted(variant, second, is_latest(position, number))
    return repaired(position, number, number + 1, [first, second], shift)


def continued(turn: Turn, rest: Turn) -> Turn:
    """Returns a turn as it began, followed by another's throws and ending."""
    throws = turn.throws + rest.throws
    return replace(turn, throws=throws, end=rest.end, ended_by=rest.ended_by, typed_points=rest.typed_points)


def merge_turns(position: Position, number: int, shift: bool) -> Position:
    """Joins the next turn to this one, whose player threw on. Its ending was theirs too."""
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
        # The two must meet all the same.
        fitted_steps(position.variant, replace(first, throws=(*first.throws, second.throws[0])))
    joined = refitted(position.variant, continued(first, second), is_latest(position, number + 1))
    return repaired(position, number, number + 2, [joined], shift)


def insert_turn(position: Position, number: int, player: int, points: int, shift: bool) -> Position:
    if not 0 <= number <= position.turn_number:
        raise Illegal(f"The sheet has no place for a turn number {number}.")
    _check_present(position, player, number)
    begun = position.turns[number] if number == position.turn_number < len(position.turns) else None
    if begun and begun.player == player and not (shift and begun.throws):
        return repaired(position, number, number + 1, [typed_total(begun, points)], shift)
    due = _due(position.roster, position.standing_after(number), number)
    turn = typed_total(Turn(position.next_id, player, seated=player != due), points)
    return repaired(position, number, number, [turn], shift)


def delete_turn(position: Position, number: int, shift: bool) -> Position:
    position.check_turn(number)
    return repaired(position, number, number + 1, [], shift)
