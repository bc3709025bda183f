"""A game is a log of events, and everything else is derived from it.

An event records what was decided, not what was asked: it is an `Edit` of the sheet, an undo, a redo, or an
entry for a player's hits. So a stored game reads the same however the referee or the rules of correction
change later. Applying an edit gives its inverse, which is all that undo needs.
"""

import dataclasses
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from msgspec import field
from msgspec.structs import replace

from scorer.game.evidence import Ruling, Sighting
from scorer.game.format2 import OldSighting
from scorer.game.position import Position
from scorer.game.records import Roster, Throw, Turn
from scorer.game.stored import Record

_Item = TypeVar("_Item")
HitOperation = Literal["take_hit", "pass_hit", "give_hit", "settle_hits", "undo_hit"]
Operation = Literal["edit", "undo", "redo", HitOperation]
CAUGHT_UP = "caught_up"  # the kind of the event that plays the throws which an older log left waiting


class Edit(Record, frozen=True):
    """The turns from `start` up to `stop` become `turns`. What is None stays as it was."""

    start: int
    stop: int
    turns: tuple[Turn, ...] = ()
    roster: Roster | None = None
    sightings: tuple[Sighting, ...] = ()  # those that are new, or have had a face taught
    rulings: tuple[Ruling, ...] = ()  # those that are new or changed
    waiting: tuple[OldSighting, ...] | None = None  # the queue behind a question, in formats 1 and 2

    @property
    def changes_turns(self) -> bool:
        return bool(self.turns) or self.start < self.stop


class Event(Record, frozen=True):
    step: Operation
    kind: str  # the action's type, or "seen" for the camera's
    note: str  # what happened, for the history
    at: float
    edit: Edit | None = None
    next_id: int = 0
    player: int = 0  # whose hit
    crowns: bool = False  # it gives the game a new winner
    idempotency_key: str = field(default="", name="tap")  # of the action that it came of
    with_bank: bool = False  # this hit was taken by the same action as the bank before it
    count: int = 1  # how many hits it is for

    @property
    def is_about_hits(self) -> bool:
        return self.step.endswith(("_hit", "_hits"))


def _changed(before: Mapping[int, _Item], after: Mapping[int, _Item]) -> tuple[_Item, ...]:
    if after is before:
        return ()
    return tuple(item for id, item in after.items() if (old := before.get(id)) is not item and old != item)


def edit_between(before: Position, after: Position) -> Edit:
    """Returns the smallest edit that turns one position into the other."""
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
    sightings, rulings = _changed(before.sightings, after.sightings), _changed(before.rulings, after.rulings)
    return Edit(start, stop, after.turns[start:new_stop], roster, sightings, rulings)


class Undoable(NamedTuple):
    """A stack of edits, linked so that a long game does not copy it at every move."""

    edit: Edit
    note: str
    kind: str
    idempotency_key: str
    version: int  # of the game, when it was put on this stack
    below: "Undoable | None"


class Draft:
    """A position's sheet while events are applied to it, not yet tallied. Raises ValueError on a bad log."""

    def __init__(
        self,
        position: Position,
        waiting: tuple[OldSighting, ...],
        undo: Undoable | None,
        redo: Undoable | None,
    ) -> None:
        self.turns, self.roster, self.waiting = list(position.turns), position.roster, waiting
        self.sightings, self._rulings = dict(position.sightings), dict(position.rulings)
        self.undo, self.redo = undo, redo
        self._start, self._next_id, self._first_changed = position, position.next_id, len(position.turns)

    def apply(self, event: Event, version: int) -> None:
        if event.step == "edit" and event.edit:
            self.undo = Undoable(
                self._edit(event.edit), event.note, event.kind, event.idempotency_key, version, self.undo
            )
            self.redo, self._next_id = None, event.next_id
            if event.kind == CAUGHT_UP:
                self.waiting = ()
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
        self.turns[edit.start : edit.stop] = map(self._upgraded, edit.turns)
        if edit.roster is not None:
            old_roster, self.roster = self.roster, edit.roster
        if edit.waiting is not None:
            old_waiting, self.waiting = self.waiting, edit.waiting
        old_sightings = tuple(self.sightings[seen.id] for seen in edit.sightings if seen.id in self.sightings)
        # A sighting that is undone stays on record, as one that a person has struck out.
        old_rulings = tuple(
            self._rulings.get(ruling.sighting) or Ruling(ruling.sighting, ruling.dice, fixed=True)
            for ruling in edit.rulings
        )
        self.sightings |= {seen.id: seen for seen in edit.sightings}
        self._rulings |= {ruling.sighting: ruling for ruling in edit.rulings}
        self._first_changed = min(self._first_changed, edit.start)
        stop = edit.start + len(edit.turns)
        return Edit(edit.start, stop, removed, old_roster, old_sightings, old_rulings, old_waiting)

    def _upgraded(self, turn: Turn) -> Turn:
        """Returns a turn with any sightings of formats 1 and 2 moved out of its throws."""
        if not any(throw.old_sighting for throw in turn.throws):
            return turn
        return replace(turn, throws=tuple(map(self._without_old_sighting, turn.throws)))

    def _without_old_sighting(self, throw: Throw) -> Throw:
        if not throw.old_sighting:
            return throw
        id = throw.id - 1
        self.sightings[id] = throw.old_sighting.upgraded(id)
        return replace(throw, seen=id, old_sighting=None)

    def tallied(self) -> Position:
        """Returns the position, tallied from the first turn that has changed."""
        first = self._first_changed
        position = self._start.rewritten(first, len(self._start.turns), self.turns[first:], self.roster)
        return dataclasses.replace(
            position, next_id=self._next_id, sightings=self.sightings, rulings=self._rulings
        )
