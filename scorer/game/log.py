"""A game is a log of events, and everything else is derived from it.

An event records what was decided, not what was asked. So a stored game reads the same
however the referee or the rules of correction change later.
"""

from dataclasses import replace
from typing import Literal, NamedTuple

from scorer.game.position import Position
from scorer.game.records import Record, Roster, Sighting, Turn

HitStep = Literal["take_hit", "pass_hit", "give_hit", "undo_hit"]
Step = Literal["edit", "undo", "redo", HitStep]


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
    crowns: bool = False  # it gives the game a new winner
    tap: str = ""  # the identity of the action that it came of
    with_bank: bool = False  # this hit was taken by the same action as the bank before it

    @property
    def is_hit_tap(self) -> bool:
        return self.step.endswith("_hit")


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


class Undoable(NamedTuple):
    """A stack of edits, linked so that a long game does not copy it at every move."""

    edit: Edit
    note: str
    kind: str
    tap: str
    version: int  # of the game, when it was put on this stack
    below: "Undoable | None"


class Draft:
    """A position's sheet while events are applied to it, not yet tallied. Raises ValueError on a bad log."""

    def __init__(self, position: Position, undo: Undoable | None, redo: Undoable | None) -> None:
        self.turns, self.roster, self.waiting = list(position.turns), position.roster, position.waiting
        self.undo, self.redo = undo, redo
        self._start, self._next_id, self._first_changed = position, position.next_id, len(position.turns)

    def apply(self, event: Event, version: int) -> None:
        if event.step == "edit" and event.edit:
            self.undo = Undoable(
                self._edit(event.edit), event.note, event.kind, event.tap, version, self.undo
            )
            self.redo, self._next_id = None, event.next_id
        elif event.step == "undo" and self.undo:
            self.redo = self.undo._replace(edit=self._edit(self.undo.edit), version=version, below=self.redo)
            self.undo = self.undo.below
        elif event.step == "redo" and self.redo:
            self.undo = self.redo._replace(edit=self._edit(self.redo.edit), version=version, below=self.undo)
            self.redo = self.redo.below
        else:
            raise ValueError("an event cannot be applied")

    def _edit(self, edit: Edit) -> Edit:
        """Makes an edit, and returns the one that takes it back."""
        if not 0 <= edit.start <= edit.stop <= len(self.turns):
            raise ValueError("an event changes turns that do not exist")
        removed = tuple(self.turns[edit.start : edit.stop])
        old_roster = old_waiting = None
        self.turns[edit.start : edit.stop] = edit.turns
        if edit.roster is not None:
            old_roster, self.roster = self.roster, edit.roster
        if edit.waiting is not None:
            old_waiting, self.waiting = self.waiting, edit.waiting
        self._first_changed = min(self._first_changed, edit.start)
        return Edit(edit.start, edit.start + len(edit.turns), removed, old_roster, old_waiting)

    def tallied(self) -> Position:
        first = self._first_changed
        position = self._start.rewritten(first, len(self._start.turns), self.turns[first:], self.roster)
        return replace(position, waiting=self.waiting, next_id=self._next_id)
