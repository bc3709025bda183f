"""Takes the throws of a few sightings off the sheet, and puts others in their place.

The stretch is the part of the sheet that rests on those sightings. `stretch_of` finds it, and gives the
position before it. `Stretch.replaced_by` writes a new account in.

While the camera plays, the stretch is the end of the sheet. When an older question is answered it lies in the
middle, and what came after is fitted on again as in any correction: later throws keep their dice, and what a
person tapped or typed stays.
"""

import dataclasses
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from scorer.errors import DoesNotFit, Illegal
from scorer.game.evidence import Sighting
from scorer.game.position import Position
from scorer.game.records import Throw, Turn
from scorer.game.steps import Step, steps_of
from scorer.referee.search.habits import turns_remembered
from scorer.repairs.refit import refitted
from scorer.repairs.throws import as_before_next_throw, is_latest
from scorer.repairs.turns import continued, repaired


class Place(NamedTuple):
    """A place on the sheet, after so many throws of a turn. Turn -1 is before the first."""

    turn: int
    throws: int


def _place_before(position: Position, id: int) -> tuple[Place, bool]:
    """Returns where a sighting falls on the sheet, and whether it has a throw there. Ids rise with time."""
    found = None
    for number in reversed(range(len(position.turns))):
        turn = position.turns[number]
        if found and found.throws == 0 and position.turns[found.turn].id >= id:
            return Place(number, len(turn.throws)), True
        for roll, throw in reversed(list(enumerate(turn.throws))):
            if throw.seen == id:
                found = Place(number, roll)
            elif found or (throw.id if throw.seen is None else throw.seen) < id:
                return found or Place(number, roll + 1), bool(found)
        if turn.id < id:
            return Place(number, 0), bool(found)
    return Place(-1, 0), bool(found)


def _as_it_was(position: Position, place: Place, ended_before: bool) -> Turn:
    """Returns a turn as far as a place. A person's ending stays only if it came before the sighting."""
    turn = position.turns[place.turn]
    if place.throws == len(turn.throws):
        by_itself = turn.end and turn.ended_by != "guess" and not turn.ended_by_a_person
        lost = bool(turn.throws) and not position.steps_at(place.turn)[-1].options
        if by_itself or lost or (turn.ended_by_a_person and ended_before):
            return turn
    turn = turn.cut_to(place.throws)
    return as_before_next_throw(turn) if turn.throws else turn


def _came_after_any_ending(position: Position, seen: Sighting) -> bool:
    """If a person ended the turn before this sighting's place, had they done so when it came?

    The sighting says so itself, if the turn had been ended when it was stored. And ending a turn fixes the
    rulings before that, so one that is still open came later too.
    """
    return seen.after == "tap" or not position.rulings[seen.id].fixed


def _was_entered(turn: Turn) -> bool:
    """Has a person entered any part of this turn, and so seen whose it is?"""
    return (
        turn.begun_by_a_person or turn.ended_by_a_person or any(throw.seen is None for throw in turn.throws)
    )


@dataclasses.dataclass(frozen=True)
class Stretch:
    whole: Position  # the sheet with the stretch in it
    start: Position  # the last few rounds before it, which is all that a search needs, however long the game
    left_out: int  # the turns before those
    first_turn: int  # the number on the whole sheet of the first turn that it can change
    last_turn: int  # and of the last that it has a part of, or -1
    rest: Turn | None  # what that turn has after the stretch: further throws, or a person's ending of it

    def turns_in(self, found: Position) -> tuple[Turn, ...]:
        """Returns the turns from the stretch's first on, in a position that goes on from `start`."""
        return found.turns[self.first_turn - self.left_out :]

    def _up_to(self, turns: Sequence[Turn]) -> Position:
        """Returns the sheet before the stretch, and then these turns."""
        return self.start.rewritten(
            self.first_turn - self.left_out, len(self.start.turns), turns, self.start.roster
        )

    def _joined(self, earlier: list[Turn], turn: Turn, rest: Turn) -> list[Turn]:
        """Returns the earlier turns, and this one with the rest's throws and ending. Raises `Illegal`."""
        before = self._up_to(earlier)
        turn = continued(turn, rest) if turn.throws else before.begun(continued(turn, rest))
        least = before.least_from_dice(len(before.turns), turn)
        return [*earlier, refitted(self.whole.variant, turn, is_latest(self.whole, self.last_turn), least)]

    def _with_tapped_holds(self, turn: Turn) -> Turn:
        """Gives a turn back the holds that a person had tapped, where its dice still allow them."""
        turns = self.whole.turns[self.first_turn : self.last_turn + 1]
        tapped = {
            each.id: each for old in turns for each in old.throws if each.hold and each.held_by == "person"
        }

        def held(step: Step) -> Throw:
            old = None if step.throw.hold else tapped.get(step.throw.id)
            is_legal = old and any(option.dice == old.hold for option in step.options)
            return replace(old, dice=step.throw.dice) if old and is_legal else step.throw

        return replace(turn, throws=tuple(map(held, steps_of(self.whole.variant, turn.throws))))

    def _closed(self, turns: list[Turn]) -> list[Turn]:
        """Returns the turns with the last one banked, if it is still in play."""
        if not turns or turns[-1].end:
            return turns
        banked = replace(turns[-1], end="bank", ended_by="guess")
        return turns[:-1] + ([refitted(self.whole.variant, banked, latest=False)] if banked.throws else [])

    def _with_rest(self, turns: list[Turn], rest: Turn) -> list[Turn]:
        """Adds the `rest` to the last turn if it fits there, and otherwise as the next player's turn."""
        if turns and not turns[-1].ended_by_a_person and (turns[-1].throws or rest.throws):
            with suppress(Illegal):
                return self._joined(turns[:-1], turns[-1], rest)
        turns = self._closed(turns)
        if not rest.throws:
            return turns
        due = self._up_to(turns).current
        with suppress(Illegal):
            return self._joined(turns, Turn(self.whole.next_id, rest.player if due is None else due), rest)
        raise DoesNotFit("The throws after it would not fit. Put that turn right on the score sheet.")

    def replaced_by(self, found: Position) -> Position:
        """Returns the whole sheet, with the stretch as it is in a position that goes on from `start`.

        Raises `DoesNotFit` if what came after cannot follow that.
        """
        whole, stop = self.whole, self.last_turn + 1
        turns = [self._with_tapped_holds(turn) for turn in self.turns_in(found)]
        goes_on = whole.roster.ended or len(whole.turns) > stop
        if self.rest or (not goes_on and tuple(turns) != self.turns_in(found)):
            turns = self._with_rest(turns, self.rest or Turn(0, 0))
        elif goes_on:
            turns = self._closed(turns)
        else:  # nothing has to be fitted on, as is usual while the camera plays
            after = whole.rewritten(self.first_turn, len(whole.turns), turns)
            if after.roster.roll_off == found.roster.roll_off:
                return after
            return after.with_roster(replace(after.roster, roll_off=found.roster.roll_off))
        shift = [turn.player for turn in turns[-1:]] != [turn.player for turn in whole.turns[stop - 1 : stop]]
        return repaired(whole, self.first_turn, stop, turns, shift, stays=_was_entered)


def stretch_of(position: Position, first: Sighting, ids: Collection[int] = ()) -> Stretch:
    """Returns the part of the sheet that rests on the sightings with these `ids`, from the `first` on."""
    place, is_on_sheet = _place_before(position, first.id)
    first_turn, end = max(0, place.turn), place
    for number in range(first_turn, min(len(position.turns), first_turn + len(ids) + 1)):
        for roll, throw in enumerate(position.turns[number].throws):
            end = Place(number, roll + 1) if throw.seen in ids else end
    ended_before = is_on_sheet or _came_after_any_ending(position, first)
    before = [_as_it_was(position, place, ended_before)] if place.turn >= 0 else []
    last = position.turns[end.turn] if end.turn >= 0 else None
    has_rest = last and last not in before and (last.throws[end.throws :] or last.ended_by_a_person)
    rest = replace(last, throws=last.throws[end.throws :]) if last and has_rest else None

    left_out = max(0, first_turn - turns_remembered(position))
    roster = replace(position.roster.renumbered(lambda number: max(0, number - left_out)), ended=False)
    kept = slice(left_out, first_turn)
    recent = dataclasses.replace(
        position, roster=roster, turns=position.turns[kept], lines=position.lines[kept]
    )
    start = recent.rewritten(len(recent.turns), len(recent.turns), before)
    return Stretch(position, start, left_out, first_turn, end.turn, rest)
