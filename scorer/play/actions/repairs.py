"""Putting right a turn that is on the sheet: its dice, its points, or whose it was."""

from abc import abstractmethod

from scorer.dice import Dice
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play import subjects
from scorer.play.action import Change
from scorer.referee.people import confirmed
from scorer.repairs import throws, turns


class Repair(Change, frozen=True):
    turn: int

    def subject(self, game: Game) -> object:
        return subjects.turn_at(game.position, self.turn)

    def _whose(self, position: Position) -> str:
        return f"Turn {self.turn + 1} ({position.name(position.turn_at(self.turn).player)})"


class CorrectRoll(Repair, frozen=True, tag="correct_roll"):
    roll: int
    dice: Dice
    end_turn: bool = False
    points: int | None = None

    @property
    def total(self) -> int | None:
        return self.points

    def subject(self, game: Game) -> object:
        """Returns the throw alone, unless the correction also says how the turn ended."""
        if self.end_turn or self.points is not None:
            return super().subject(game)
        return subjects.throw_at(game.position, self.turn, self.roll)

    def changed(self, position: Position) -> tuple[Position, str]:
        dice = position.variant.checked(self.dice)
        after = throws.correct_throw(position, self.turn, self.roll, dice, self.end_turn, self.points)
        if (throw := position.throw_at(self.turn, self.roll)).dice == dice:
            after = confirmed(after, throw)
        old, new = position.spell(throw.dice), position.spell(dice)
        return after, f"{self._whose(position)}: {old} corrected to {new}."


class CorrectTurn(Repair, frozen=True, tag="correct_turn"):
    points: int

    @property
    def total(self) -> int:
        return self.points

    def changed(self, position: Position) -> tuple[Position, str]:
        after = throws.correct_turn(position, self.turn, self.points)
        old = position.lines[self.turn].points
        return after, f"{self._whose(position)}: {old:,} corrected to {self.points:,}."


class CorrectTakeOver(Repair, frozen=True, tag="correct_take_over"):
    taken: bool

    def changed(self, position: Position) -> tuple[Position, str]:
        after = throws.correct_take_over(position, self.turn, self.taken)
        return after, f"{self._whose(position)} was {'a' if self.taken else 'no'} take-over."


class InsertRoll(Repair, frozen=True, tag="insert_roll"):
    roll: int
    dice: Dice

    def changed(self, position: Position) -> tuple[Position, str]:
        dice = position.variant.checked(self.dice)
        after = throws.insert_throw(position, self.turn, self.roll, dice)
        return after, f"{self._whose(position)}: {position.spell(dice)} was missed."


class DiscardRoll(Repair, frozen=True, tag="discard_roll"):
    roll: int

    def changed(self, position: Position) -> tuple[Position, str]:
        after = throws.discard_throw(position, self.turn, self.roll)
        dice = position.throw_at(self.turn, self.roll).dice
        return after, f"{self._whose(position)}: {position.spell(dice)} was not a throw."


class _SeatRepair(Repair, frozen=True, kw_only=True):
    shift: bool = False  # the later turns follow round the table

    @abstractmethod
    def reseated(self, position: Position) -> tuple[Position, str]:
        """Returns the position after it and its line, to which `changed` adds where the shift stopped."""

    @property
    def _first_shifted(self) -> int:
        return self.turn + 1

    def changed(self, position: Position) -> tuple[Position, str]:
        after, note = self.reseated(position)
        named = {turn.id for turn in position.turns if turn.seated} if self.shift else set()
        for number, turn in enumerate(after.turns[self._first_shifted :], self._first_shifted + 1):
            if turn.id in named:
                name = after.name(turn.player)
                return (
                    after,
                    f"{note} Seats stay as they were from turn {number} on, which was named as {name}'s.",
                )
        return after, note


class GiveTurn(_SeatRepair, frozen=True, tag="give_turn"):
    player: int

    def reseated(self, position: Position) -> tuple[Position, str]:
        after = turns.give_turn(position, self.turn, self.player, self.shift)
        return after, f"{self._whose(position)} was {position.name(self.player)}'s."


class SplitTurn(_SeatRepair, frozen=True, tag="split_turn"):
    roll: int

    def reseated(self, position: Position) -> tuple[Position, str]:
        after = turns.split_turn(position, self.turn, self.roll, self.shift)
        return after, f"{self._whose(position)}: the bank before throw {self.roll + 1} was forgotten."


class MergeTurns(_SeatRepair, frozen=True, tag="merge_turns"):
    def subject(self, game: Game) -> object:
        return super().subject(game), subjects.turn_at(game.position, self.turn + 1)

    def reseated(self, position: Position) -> tuple[Position, str]:
        after = turns.merge_turns(position, self.turn, self.shift)
        return after, f"{self._whose(position)} was not banked, and went on."


class InsertTurn(_SeatRepair, frozen=True, tag="insert_turn"):
    player: int
    points: int

    @property
    def total(self) -> int:
        return self.points

    def subject(self, game: Game) -> object:
        return subjects.gap_before(game.position, self.turn), super().subject(game)

    def reseated(self, position: Position) -> tuple[Position, str]:
        after = turns.insert_turn(position, self.turn, self.player, self.points, self.shift)
        return after, f"Turn {self.turn + 1} written in for {position.name(self.player)}: {self.points:,}."


class DeleteTurn(_SeatRepair, frozen=True, tag="delete_turn"):
    @property
    def _first_shifted(self) -> int:
        return self.turn

    def reseated(self, position: Position) -> tuple[Position, str]:
        return turns.delete_turn(position, self.turn, self.shift), f"{self._whose(position)} never happened."
