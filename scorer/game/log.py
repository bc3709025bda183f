"""A game is a log of events, and everything else is derived from it.

An event records what was decided, not what was asked. So a stored game reads the same
however the referee or the rules of correction change later.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from scorer.game.position import Position
from scorer.game.records import Record, Roster, Sighting, Turn
from scorer.game.standings import replaced
from scorer.rules.settings import Rules

KING_SECONDS = 30 * 60
Step = Literal["edit", "undo", "redo", "take_hit", "pass_hit", "give_hit", "undo_hit"]


class Edit(Record, frozen=True):
    """The turns from `start` up to `stop` become `turns`. What is None stays as it was."""

    start: int
    stop: int
    turns: tuple[Turn, ...] = ()
    roster: Roster | None = None
    waiting: tuple[Sighting, ...] | None = None


class Event(Record, frozen=True):
    step: Step
    kind: str  # the action's type, or "seen" for the camera's
    note: str  # what happened, for the history
    at: float
    edit: Edit | None = None
    next_id: int = 0
    player: int = 0  # whose hit
    crowns: bool = False


Audit = Callable[[Edit, Roster, int], None]  # sees each edit, with the roster and sheet length before it


class Undoable(NamedTuple):
    """A stack, linked so that a long game does not copy it at every move."""

    edit: Edit
    note: str
    below: "Undoable | None"


class Ledger(NamedTuple):
    earned: int
    given: int
    taken: int
    passed: int

    @property
    def owed(self) -> int:
        return max(0, self.earned + self.given - self.taken - self.passed)


@dataclass(frozen=True)
class Game:
    position: Position
    version: int = 0
    taps: tuple[tuple[Step, ...], ...] = ()  # each player's hit taps
    tapped: tuple[int, ...] = ()  # the version of each player's last tap
    moved: int = 0  # the version of the last event that was no hit tap
    crowned_at: float = 0.0
    last: Event | None = None
    undo: Undoable | None = field(default=None, compare=False, repr=False)
    redo: Undoable | None = field(default=None, compare=False, repr=False)

    def ledger(self, player: int) -> Ledger:
        taps, earned = self.taps[player], self.position.standing.scores[player].hits_earned
        return Ledger(earned, taps.count("give_hit"), taps.count("take_hit"), taps.count("pass_hit"))

    def reign_left(self, now: float) -> float:
        if self.position.winner is None or self.position.rules.hits == "off":
            return 0.0
        return min(KING_SECONDS, max(0.0, self.crowned_at + KING_SECONDS - now))


def begin(rules: Rules, roster: Roster) -> Game:
    seats = len(roster.players)
    return Game(Position(rules, roster), taps=((),) * seats, tapped=(0,) * seats)


def edit_between(before: Position, after: Position) -> Edit:
    # Lines before the first changed turn are shared, so a move looks at the sheet's end only.
    start = min(len(before.turns), len(after.turns))
    while start and before.lines[start - 1] is not after.lines[start - 1]:
        start -= 1
    stop, new_stop = len(before.turns), len(after.turns)
    while start < min(stop, new_stop) and before.turns[start] == after.turns[start]:
        start += 1
    while start < min(stop, new_stop) and before.turns[stop - 1] == after.turns[new_stop - 1]:
        stop, new_stop = stop - 1, new_stop - 1
    roster = None if after.roster == before.roster else after.roster
    waiting = None if after.waiting == before.waiting else after.waiting
    return Edit(start, stop, after.turns[start:new_stop], roster, waiting)


def advance(game: Game, events: Iterable[Event], audit: Audit | None = None) -> Game:
    """Apply events: one move, or a whole stored game. The sheet is tallied once, at the end."""
    position = game.position
    turns, roster, waiting = list(position.turns), position.roster, position.waiting
    undo, redo, taps, tapped, last = game.undo, game.redo, game.taps, game.tapped, game.last
    version, moved, crowned_at = game.version, game.moved, game.crowned_at
    next_id, changed_from = position.next_id, len(turns)

    def apply(edit: Edit) -> Edit:
        nonlocal roster, waiting, changed_from
        if not 0 <= edit.start <= edit.stop <= len(turns):
            raise ValueError(f"event {version} changes turns that do not exist")
        removed = tuple(turns[edit.start : edit.stop])
        inverse = Edit(
            edit.start,
            edit.start + len(edit.turns),
            removed,
            edit.roster and roster,
            None if edit.waiting is None else waiting,
        )
        turns[edit.start : edit.stop] = edit.turns
        roster, waiting = edit.roster or roster, waiting if edit.waiting is None else edit.waiting
        changed_from = min(changed_from, edit.start)
        return inverse

    for last in events:
        version += 1
        if last.step == "edit" and last.edit:
            seated = len(roster.players)
            if audit:
                audit(last.edit, roster, len(turns))
            undo, redo = Undoable(apply(last.edit), last.note, undo), None
            next_id = last.next_id
            if newcomers := max(0, len(roster.players) - seated):
                taps, tapped = taps[:seated] + ((),) * newcomers, tapped[:seated] + (0,) * newcomers
        elif last.step == "undo" and undo:
            redo = Undoable(apply(undo.edit), undo.note, redo)
            undo = undo.below
        elif last.step == "redo" and redo:
            undo = Undoable(apply(redo.edit), redo.note, undo)
            redo = redo.below
        elif last.step.endswith("_hit") and 0 <= last.player < len(roster.players):
            own = taps[last.player]
            taps = replaced(taps, last.player, own[:-1] if last.step == "undo_hit" else (*own, last.step))
            tapped = replaced(tapped, last.player, version)
            continue
        else:
            raise ValueError(f"event {version} cannot be applied")
        moved, crowned_at = version, last.at if last.crowns else crowned_at

    position = position.rewritten(changed_from, len(position.turns), turns[changed_from:], roster)
    position = replace(position, waiting=waiting, next_id=next_id)
    return Game(position, version, taps, tapped, moved, crowned_at, last, undo, redo)
