"""Putting turns back on the right seats. With `shift`, the turns after them follow round the table."""

import dataclasses

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.moves import bank_five_ones
from scorer.game.position import Position
from scorer.game.records import Turn
from scorer.repairs.throws import is_latest, refitted, typed_total


def _repaired(position: Position, start: int, stop: int, turns: list[Turn], shift: bool) -> Position:
    if turns and not turns[-1].end and is_latest(position, stop - 1):
        stop = len(position.turns)
    growth = len(turns) - (stop - start)
    roster = position.roster.renumbered(
        lambda number: max(start, number + growth) if number > start else number
    )
    while shift and stop < len(position.turns) and not position.turns[stop].seated:
        earlier = turns or position.turns[:start]
        before = earlier[-1].player if earlier else None
        following = position.turns[stop]
        due = roster.after(before, start + len(turns)) or [following.player]
        turns.append(replace(following, player=due[0]))
        stop += 1
    spent = dataclasses.replace(position, next_id=position.next_id + 1)
    return bank_five_ones(spent.rewritten(start, stop, turns, roster))


def _check_present(position: Position, player: int, number: int) -> None:
    name = position.name(player)
    if not position.roster.players[player].present(number):
        raise Illegal(f"{name} was not at the table for that turn.")


def set_current(position: Position, player: int) -> Position:
    """Whatever has been thrown in the turn in play goes with it."""
    turn = position.turn
    _check_present(position, player, position.turn_number)
    if player not in position.to_play:
        raise Illegal(f"{position.name(player)} has no turn left.")
    return bank_five_ones(position.with_turn(replace(turn, player=player, seated=True)))


def give_turn(position: Position, number: int, player: int, shift: bool) -> Position:
    turn = position.turn_at(number)
    _check_present(position, player, number)
    return _repaired(position, number, number + 1, [replace(turn, player=player, seated=True)], shift)


def split_turn(position: Position, number: int, roll: int, shift: bool) -> Position:
    """The player banked before this throw, which was the next player's first."""
    rules, turn = position.rules, position.turn_at(number)
    if len(position.throw_at(number, roll).dice) != rules.dice or roll == 0:
        raise Illegal(f"A turn can only be split before a later throw of all {rules.dice} dice.")
    first = refitted(rules, replace(turn, throws=turn.throws[:roll], end="bank", ended_by="person"), False)
    following = (position.roster.after(turn.player, number) or [turn.player])[0]
    second = replace(turn, id=position.next_id, player=following, throws=turn.throws[roll:], seated=False)
    second = refitted(rules, second, is_latest(position, number))
    return _repaired(position, number, number + 1, [first, second], shift)


def merge_turns(position: Position, number: int, shift: bool) -> Position:
    """The player threw on: the next turn's throws were theirs."""
    first, second = position.turn_at(number), position.turn_at(number + 1)
    if not second.throws:
        raise Illegal("The next turn has no throws to join to this one.")
    joined = replace(first, throws=first.throws + second.throws, end=second.end, ended_by=second.ended_by)
    joined = refitted(position.rules, joined, is_latest(position, number + 1))
    return _repaired(position, number, number + 2, [joined], shift)


def insert_turn(position: Position, number: int, player: int, points: int, shift: bool) -> Position:
    if not 0 <= number <= position.turn_number:
        raise Illegal(f"The sheet has no place for a turn number {number}.")
    _check_present(position, player, number)
    turn = typed_total(Turn(position.next_id, player, seated=True), points)
    return _repaired(position, number, number, [turn], shift)


def delete_turn(position: Position, number: int, shift: bool) -> Position:
    position.check_turn(number)
    return _repaired(position, number, number + 1, [], shift)
