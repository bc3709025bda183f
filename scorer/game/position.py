"""How a game stands: the part of it that moves change and undo restores."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorer.errors import Illegal
from scorer.game.records import Roster, Sighting, Throw, Turn
from scorer.game.standings import Line, Standing, opening_standing, stake_of, tally
from scorer.rules.holds import Hold, dice_left, holds_of
from scorer.rules.settings import Rules


@dataclass(frozen=True)
class Position:
    rules: Rules
    roster: Roster
    turns: tuple[Turn, ...] = ()
    lines: tuple[Line, ...] = ()  # one for each turn
    waiting: tuple[Sighting, ...] = ()  # the sighting that a question is about, and those since
    next_id: int = field(default=0, compare=False)

    def standing_before(self, number: int) -> Standing:
        return self.lines[number - 1].standing if number else opening_standing(self.rules, self.roster)

    def rewritten(
        self, start: int, stop: int, turns: Sequence[Turn], roster: Roster | None = None
    ) -> "Position":
        """This position with some turns replaced, and all that follows from them worked out afresh."""
        sheet = self.turns[:start] + tuple(turns) + self.turns[stop:]
        if not roster and len(sheet) < len(self.turns):
            roster = self.roster.renumbered(lambda number: min(number, len(sheet)))
        if roster and roster != self.roster:
            start, before = 0, opening_standing(self.rules, roster)
        else:
            roster, before = self.roster, self.standing_before(start)
        lines = self.lines[:start] + tuple(tally(self.rules, roster, sheet, start, before))
        return replace(self, roster=roster, turns=sheet, lines=lines)

    def with_roster(self, roster: Roster) -> "Position":
        return self.rewritten(0, 0, (), roster)

    def with_turn(self, turn: Turn) -> "Position":
        """This position with the turn in play written down as `turn`."""
        spent = replace(self, next_id=self.next_id + 2)
        return spent.rewritten(self.turn_number, len(self.turns), [turn])

    @property
    def standing(self) -> Standing:
        return self.standing_before(len(self.turns))

    @property
    def winner(self) -> int | None:
        return self.standing.leader if self.standing.over else None

    @property
    def to_beat(self) -> int | None:
        leader = self.standing.leader
        return None if leader is None or self.standing.over else self.standing.scores[leader].total

    @property
    def phase(self) -> str:
        if self.standing.over:
            return "over"
        return "playing" if self.to_beat is None else "final_round"

    @property
    def turn_number(self) -> int:
        """The number of the turn in play, begun or not: also the count of finished turns."""
        begun = bool(self.turns) and not self.turns[-1].end and not self.lines[-1].void
        return len(self.turns) - 1 if begun else len(self.turns)

    @cached_property
    def to_play(self) -> list[int]:
        """Those who still have a turn, the player on turn first."""
        if self.standing.over:
            return []
        begun = [turn.player for turn in self.turns[self.turn_number :]]
        last = self.turns[-1].player if self.turns else None
        skipped = self.standing.finished.union(begun)
        return begun + [
            player for player in self.roster.after(last, len(self.turns)) if player not in skipped
        ]

    @property
    def current(self) -> int | None:
        return self.to_play[0] if self.to_play else None

    @cached_property
    def turn(self) -> Turn:
        """The turn in play. It takes `next_id` when it is new, and its next throw the id after."""
        self.check_not_over()
        return self.turns[-1] if self.turn_number < len(self.turns) else Turn(self.next_id, self.to_play[0])

    def check_not_over(self) -> None:
        if self.current is None:
            raise Illegal(f"The game is over: {self.name(self.standing.leader or 0)} has won.")

    @property
    def throws(self) -> tuple[Throw, ...]:
        return () if self.current is None else self.turn.throws

    @property
    def pending(self) -> Throw | None:
        """The throw that still awaits its hold."""
        return self.throws[-1] if self.throws and not self.throws[-1].hold else None

    @property
    def holds(self) -> tuple[Hold, ...]:
        return holds_of(self.rules, self.pending.dice) if self.pending else ()

    @property
    def stake(self) -> int:
        return stake_of(self.rules, self.turn) if self.throws else 0

    @property
    def bankable(self) -> int:
        return self.stake + (self.holds[0].points if self.holds else 0)

    @property
    def dice_to_throw(self) -> int:
        if not self.throws:
            return self.rules.dice
        return dice_left(self.rules, self.throws[-1].dice, self.throws[-1].hold)

    @property
    def why_no_bank(self) -> str:
        if not self.throws:
            return "There is nothing to bank yet: throw first."
        opened = self.standing.scores[self.turn.player].opened
        least = self.rules.least_to_bank(opened)
        if self.bankable < least:
            purpose = "to bank" if least == self.rules.minimum_bank else "to get on the board"
            return f"{self.bankable:,} is short of the {least:,} needed {purpose}: throw on."
        last = self.throws[-1]
        if self.rules.throw_after_clear and len(last.hold or self.holds[0].dice) == len(last.dice):
            return "By these rules a clear must be thrown on."
        return ""

    def check_player(self, player: int) -> None:
        if not 0 <= player < len(self.roster.players):
            raise Illegal(f"There is no player number {player}.")

    def name(self, player: int) -> str:
        self.check_player(player)
        return self.roster.players[player].name

    def check_turn(self, number: int) -> None:
        if not 0 <= number < len(self.turns):
            raise Illegal(f"There is no turn number {number} on the sheet.")

    def turn_at(self, number: int) -> Turn:
        self.check_turn(number)
        return self.turns[number]

    def check_throw(self, number: int, roll: int) -> None:
        if not 0 <= roll < len(self.turn_at(number).throws):
            raise Illegal(f"That turn has no throw number {roll}.")

    def throw_at(self, number: int, roll: int) -> Throw:
        self.check_throw(number, roll)
        return self.turns[number].throws[roll]

    @property
    def last_throw(self) -> tuple[int, int] | None:
        """The turn and roll numbers of the latest throw."""
        thrown = (n for n in reversed(range(len(self.turns))) if self.turns[n].throws)
        return next(((n, len(self.turns[n].throws) - 1) for n in thrown), None)
