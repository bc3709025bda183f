"""How a game stands: the part of it that moves change and undo restores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorer.errors import Illegal
from scorer.game.evidence import Question, Ruling, Sighting
from scorer.game.records import Roster, Throw, Turn
from scorer.game.standings import Line, Standing, cut_short, opening_standing, tally
from scorer.game.steps import Step, steps_of
from scorer.rules.settings import Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import Hand, Option, Variant


@dataclass(frozen=True)
class Position:
    rules: Rules
    roster: Roster
    turns: tuple[Turn, ...] = ()
    lines: tuple[Line, ...] = ()  # one for each turn
    next_id: int = field(default=0, compare=False)
    # By the sighting's id, the oldest first. Undo never takes one away, and neither dict is ever changed.
    sightings: dict[int, Sighting] = field(default_factory=dict, compare=False, repr=False)
    rulings: dict[int, Ruling] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    def spell(self, dice: Iterable[int]) -> str:
        return self.variant.spell(dice)

    def sighting_of(self, throw: Throw) -> Sighting | None:
        return None if throw.seen is None or throw.was_unseen else self.sightings[throw.seen]

    def with_rulings(self, rulings: Iterable[Ruling]) -> "Position":
        changed = {ruling.sighting: ruling for ruling in rulings}
        return replace(self, rulings={**self.rulings, **changed}) if changed else self

    @cached_property
    def questions(self) -> dict[int, Question]:
        """The open ones, by their sighting's id, the oldest first."""
        return {id: ruling.question for id, ruling in self.rulings.items() if ruling.question}

    @cached_property
    def doubtful_turns(self) -> frozenset[int]:
        """The ids of those that an open question concerns."""
        return frozenset(id for question in self.questions.values() for id in question.turns)

    @property
    def awaits_answer(self) -> bool:
        """Play is over, and who has won depends on an open question."""
        return self.standing.over and any(question.decisive for question in self.questions.values())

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

    @cached_property
    def standing(self) -> Standing:
        standing = self.standing_before(len(self.turns))
        if self.roster.ended and not standing.over:
            return cut_short(self.roster, standing, len(self.turns))
        return standing

    @property
    def winner(self) -> int | None:
        """None while the game is on or awaits an answer, and after one in which nobody banked anything."""
        return self.standing.leader if self.standing.over and not self.awaits_answer else None

    @property
    def is_over(self) -> bool:
        return self.standing.over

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
        number, standing = len(self.turns), self.standing
        if self.turn_number < number:
            first = self.turns[-1].player
        else:
            # Seats that were changed during a turn count from the next.
            first = standing.to_play(self.roster, number)[0]
            standing, number = (
                standing._replace(round=standing.round.after(self.roster, number, first)),
                number + 1,
            )
        return [first, *(player for player in standing.to_play(self.roster, number) if player != first)]

    @property
    def round_number(self) -> int:
        """Of the turn in play, or of the last one."""
        round_, number = self.standing.round, len(self.turns)
        due = self.current is not None and self.turn_number == number
        return round_.after(self.roster, number, self.to_play[0]).number if due else round_.number

    @property
    def current(self) -> int | None:
        return self.to_play[0] if self.to_play else None

    @cached_property
    def turn(self) -> Turn:
        """The turn in play. It takes `next_id` when it is new, and its next throw the id after."""
        self.check_not_over()
        return self.turns[-1] if self.turn_number < len(self.turns) else Turn(self.next_id, self.to_play[0])

    def check_not_over(self) -> None:
        if self.awaits_answer:
            raise Illegal("The game is over, and the camera's question decides who has won.")
        if self.current is None:
            winner = "nobody" if self.winner is None else self.name(self.winner)
            raise Illegal(f"The game is over: {winner} has won.")

    @property
    def throws(self) -> tuple[Throw, ...]:
        return () if self.current is None else self.turn.throws

    def steps_at(self, number: int) -> list[Step]:
        return list(steps_of(self.variant, self.turn_at(number).throws))

    @cached_property
    def steps(self) -> list[Step]:
        """Of the turn in play."""
        return list(steps_of(self.variant, self.throws))

    @property
    def pending(self) -> Throw | None:
        """The throw that still awaits its hold."""
        return self.throws[-1] if self.steps and not self.steps[-1].taken else None

    @property
    def holds(self) -> tuple[Option, ...]:
        return self.steps[-1].options if self.pending else ()

    @property
    def hand(self) -> Hand:
        """What is to be thrown. While a throw awaits its hold, what was."""
        if not self.steps:
            return self.variant.full_hand
        last = self.steps[-1]
        return last.taken.then if last.taken else last.hand

    @property
    def stake(self) -> int:
        return sum(step.points for step in self.steps)

    @property
    def bankable(self) -> int:
        return self.stake + (self.variant.bank_option(self.holds).points if self.holds else 0)

    @property
    def dice_to_throw(self) -> int:
        return len(self.pending.dice) if self.pending else self.hand.dice

    @property
    def next_sizes(self) -> list[int]:
        """How many dice the next throw of this turn may have."""
        return sorted({option.then.dice for option in self.holds} or {self.hand.dice})

    def why_too_few(self, points: int) -> str:
        """For the player on turn to bank."""
        least = self.rules.least_to_bank(self.standing.scores[self.turn.player].opened)
        purpose = "to bank" if least == self.rules.minimum_bank else "to get on the board"
        return f"{points:,} is short of the {least:,} needed {purpose}" if points < least else ""

    @property
    def why_no_bank(self) -> str:
        if not self.throws:
            return "There is nothing to bank yet: throw first."
        if shortfall := self.why_too_few(self.bankable):
            return f"{shortfall}: throw on."
        return self.variant.bank_option(self.steps[-1].open_options).then.must_throw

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
