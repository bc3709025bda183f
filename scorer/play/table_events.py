"""Names what a move did, in the few words that lights, sounds and the caller react to.

The log says how the sheet was edited. Table events say what the table would notice: a throw, a zonk, a win.
Play is told step by step. Whatever rewrites the past is one `correction`, so no throw is told twice.
"""

from collections.abc import Container, Iterator
from typing import Literal

import msgspec

from scorer.dice import Dice
from scorer.game.game import Game
from scorer.game.log import Edit, edit_between
from scorer.game.position import Position
from scorer.game.records import Turn
from scorer.game.roll_off import roll_off_of
from scorer.play.actions import ACTIONS
from scorer.play.outcomes import Outcome
from scorer.reports.highlights import lost_in

Type = Literal[
    "start", "throw", "clear", "zonk", "bank", "hit", "question", "final_round", "win", "correction"
]
# The kinds of logged event that carry the game on. Any other puts something right.
_PLAY = {"seen", "photo", *(kind for kind, action in ACTIONS.items() if action.is_play)}
_ANSWERS = {"answer", "taught"}  # corrections only if they change the sheet


class TableEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    type: Type
    player: int | None = None
    points: int | None = None
    dice: Dice = ()  # of a throw
    penalty: int = 0  # what a zonk cost beyond its `points`
    count: int = 0  # of the hits that have become due
    resumed: bool = False  # the game that starts had been played before


def arrival(game: Game) -> TableEvent:
    """Returns the event for a game that comes to the table."""
    return TableEvent("start", game.position.current, resumed=game.version > 0)


def _facts(position: Position, numbers: range) -> set[tuple[object, ...]]:
    """Returns what the table has been told of these turns: their throws, and how they ended."""
    turns = [(position.turns[number], position.lines[number]) for number in numbers]
    throws = {(turn.player, throw.id, throw.dice) for turn, _ in turns for throw in turn.throws}
    return {*throws, *((_identity(turn), turn.end, line.points) for turn, line in turns if turn.end)}


def _identity(turn: Turn) -> int:
    """Returns the id of a turn's last throw, or its own. A throw keeps its id when hindsight moves it."""
    return turn.throws[-1].id if turn.throws else turn.id


def _turn_events(
    after: Position, number: int, told_throws: set[int], told_ends: Container[tuple[int, str]]
) -> Iterator[TableEvent]:
    turn, line = after.turns[number], after.lines[number]
    stake = line.taken_over
    for step in after.steps_at(number):
        if step.throw.id not in told_throws:
            best = after.variant.bank_option(step.options).points if step.options else -stake
            yield TableEvent("throw", turn.player, stake + best, step.throw.dice)
            if step.options and step.open_options[0].clears:
                yield TableEvent("clear", turn.player, stake + step.open_options[0].points)
        stake += step.points
    if (_identity(turn), turn.end) in told_ends:
        return
    if turn.end == "bank":
        yield TableEvent("bank", turn.player, line.points)
    elif turn.end == "zonk":
        yield TableEvent("zonk", turn.player, lost_in(after, number), penalty=line.penalty)


def _play_events(before: Position, after: Position, edit: Edit) -> Iterator[TableEvent]:
    thrown_off = len(after.roster.roll_off or ()) > len(before.roster.roll_off or ())
    if thrown_off and (roll_off := roll_off_of(after)):
        player, value = roll_off.thrown[-1]
        yield TableEvent("throw", player, dice=(value,))
    old, new = range(edit.start, edit.stop), range(edit.start, edit.start + len(edit.turns))
    if not _facts(before, old) <= _facts(after, new):  # the camera has had second thoughts
        yield TableEvent("correction")
    told_throws = {throw.id for number in old for throw in before.turns[number].throws}
    told_ends = {(_identity(before.turns[number]), before.turns[number].end) for number in old}
    for number in new:
        yield from _turn_events(after, number, told_throws, told_ends)


def _sheet_events(before: Position, outcome: Outcome) -> Iterator[TableEvent]:
    kinds, after = {event.kind for event in outcome.events}, outcome.game.position
    edit = edit_between(before, after)
    if kinds <= _PLAY:
        yield from _play_events(before, after, edit)
        if after.roster.players != before.roster.players:  # one has left, perhaps after a bank
            yield TableEvent("correction")
    elif not kinds <= _ANSWERS or edit.changes_turns:
        yield TableEvent("correction")


def _hits_due(before: Game, after: Game) -> Iterator[TableEvent]:
    for player in range(min(len(game.position.roster.players) for game in (before, after))):
        if (count := after.hits_owed(player) - before.hits_owed(player)) > 0:
            yield TableEvent("hit", player, count=count)


def _race_events(before: Position, after: Position) -> Iterator[TableEvent]:
    if after.to_beat is not None and before.phase == "playing":
        yield TableEvent("final_round", after.standing.leader, after.to_beat)
    if after.winner is not None and after.winner != before.winner:
        yield TableEvent("win", after.winner, after.standing.scores[after.winner].total)


def table_events(before: Game, outcome: Outcome) -> list[TableEvent]:
    """Returns what happened between a game and the outcome of one move, in order."""
    was, now = before.position, outcome.game.position
    events = list(_sheet_events(was, outcome))
    if not any(event.kind in ("undo", "undo_hit", "redo") for event in outcome.events):
        events += _hits_due(before, outcome.game)
        events += [TableEvent("question") for id in now.questions if id not in was.questions]
    return [*events, *_race_events(was, now)]
