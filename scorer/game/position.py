"""How a game stands: the part of it that moves change and undo restores.

A `Position` is the score sheet (`turns`), who is at the table (`roster`), and the camera's evidence. Beside
each turn it keeps a `Line` from the tally, so that a move works out only the last turn. It is frozen: a move
returns a new one, through `rewritten`. Everything else here is a question that can be asked of it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorer.errors import Illegal
from scorer.game.agreements import as_agreed, with_adjustments
from scorer.game.evidence import Question, Ruling, Sighting
from scorer.game.offers import Offer, as_begun, offer_to, taken_over
from scorer.game.records import Roster, Throw, Turn
from scorer.game.scores import Score
from scorer.game.standings import Line, Standing, cut_short, opening_standing
from scorer.game.steps import Step, steps_of
from scorer.game.tally import tally
from scorer.rules.settings import Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import Option, TurnState, Variant


@dataclass(frozen=True)
class Position:
    first_rules: Rules  # as the game began. The roster has the changes since
    roster: Roster
    turns: tuple[Turn, ...] = ()
    lines: tuple[Line, ...] = ()  # one for each turn
    next_id: int = field(default=0, compare=False)
    # By the sighting's id, the oldest first. Undo never takes one away, and neither dict is ever changed.
    sightings: dict[int, Sighting] = field(default_factory=dict, compare=False, repr=False)
    rulings: dict[int, Ruling] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def variant(self) -> Variant:
        """The mechanics of a turn, which no change of the rules alters."""
        return variant_of(self.first_rules)

    @cached_property
    def rules(self) -> Rules:
        """The rules of the turn in play."""
        return self.standing.rules

    @property
    def latest_rules(self) -> Rules:
        """The rules with any change that waits for the turn in play to end."""
        return self.standing_before(len(self.turns)).rules

    def spell(self, dice: Iterable[int]) -> str:
        return self.variant.spell(dice)

    def sighting_of(self, throw: Throw) -> Sighting | None:
        """Returns the sighting that showed a throw, or None if it was typed or guessed."""
        return None if throw.seen is None or throw.was_unseen else self.sightings[throw.seen]

    def time_of(self, throw: Throw) -> float:
        """Returns when a throw was seen or typed, whichever came later."""
        seen = self.sighting_of(throw)
        return max(seen.at if seen else 0, throw.typed_at)

    def with_rulings(self, rulings: Iterable[Ruling]) -> "Position":
        changed = {ruling.sighting: ruling for ruling in rulings}
        return replace(self, rulings={**self.rulings, **changed}) if changed else self

    @cached_property
    def questions(self) -> dict[int, Question]:
        """The open questions, by their sighting's id, the oldest first."""
        return {id: ruling.question for id, ruling in self.rulings.items() if ruling.question}

    @cached_property
    def doubtful_turns(self) -> frozenset[int]:
        """The ids of the turns that an open question concerns."""
        return frozenset(id for question in self.questions.values() for id in question.turns)

    @property
    def awaits_answer(self) -> bool:
        """Is play over, with the winner depending on an open question?"""
        return self.standing.over and any(question.decisive for question in self.questions.values())

    def standing_after(self, count: int) -> Standing:
        """Returns the standing that so many turns left, without what the table agreed before the next."""
        return self.lines[count - 1].standing if count else opening_standing(self.first_rules, self.roster)

    def standing_before(self, number: int) -> Standing:
        """Returns the standing that a turn began with, after any adjustments and new rules."""
        return as_agreed(self.roster, self.standing_after(number), number)

    def rewritten(
        self, start: int, stop: int, turns: Sequence[Turn], roster: Roster | None = None
    ) -> "Position":
        """Returns the position with the turns from `start` up to `stop` replaced, and tallied again."""
        sheet = self.turns[:start] + tuple(turns) + self.turns[stop:]
        if not roster and len(sheet) < len(self.turns):
            roster = self.roster.renumbered(lambda number: min(number, len(sheet)))
        if roster and roster != self.roster:
            start, before = 0, opening_standing(self.first_rules, roster)
        else:
            roster, before = self.roster, self.standing_after(start)
        lines = self.lines[:start] + tuple(tally(self.variant, roster, sheet, start, before))
        return replace(self, roster=roster, turns=sheet, lines=lines)

    def with_roster(self, roster: Roster) -> "Position":
        return self.rewritten(0, 0, (), roster)

    def with_turn(self, turn: Turn) -> "Position":
        """Returns the position with the turn in play written down as `turn`."""
        spent = replace(self, next_id=self.next_id + 2)
        return spent.rewritten(self.turn_number, len(self.turns), [turn])

    @cached_property
    def standing(self) -> Standing:
        """The standing now. The stake of the turn in play is not in it."""
        count = len(self.turns)
        if self.turn_number < count:  # new rules wait for the turn to end
            standing = with_adjustments(self.roster, self.standing_after(count), count)
        else:
            standing = self.standing_before(count)
        if self.roster.ended and not standing.over:
            return cut_short(self.roster, standing, count)
        return standing

    @property
    def winner(self) -> int | None:
        """Who has won. None while the game is on or awaits an answer, and if nobody banked anything."""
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
        """The players who still have a turn, the one on turn first."""
        if self.standing.over:
            return []
        number, standing = len(self.turns), self.standing
        if self.turn_number < number:
            first = self.turns[-1].player
        else:
            # Seats that were changed during a turn count from the next.
            first = standing.to_play(self.roster, number)[0]
            standing = standing._replace(round=standing.round.after(self.roster, number, first))
            number += 1
        return [first, *(player for player in standing.to_play(self.roster, number) if player != first)]

    @property
    def round_number(self) -> int:
        """The round of the turn in play, or of the last one."""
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
        """The throws of the turn in play."""
        return () if self.current is None else self.turn.throws

    def steps_at(self, number: int) -> list[Step]:
        return list(steps_of(self.variant, self.turn_at(number).throws))

    @cached_property
    def steps(self) -> list[Step]:
        """The steps of the turn in play."""
        return list(steps_of(self.variant, self.throws))

    @property
    def pending(self) -> Throw | None:
        """The throw that still awaits its hold."""
        return self.throws[-1] if self.steps and not self.steps[-1].taken else None

    @property
    def holds(self) -> tuple[Option, ...]:
        """The options of the throw that awaits its hold, the best first."""
        return self.steps[-1].options if self.pending else ()

    @property
    def score(self) -> Score:
        """The score of the player on turn, as it was when that turn began."""
        return self.standing_before(self.turn_number).scores[self.turn.player]

    @cached_property
    def _first_offer(self) -> Offer | None:
        """The offer to the player on turn before their first throw, whether or not it was tapped."""
        if self.current is None or self.throws:
            return None
        return offer_to(self.standing_before(self.turn_number), self.current)

    @property
    def offer(self) -> Offer | None:
        """What the player on turn may still take over."""
        return self._first_offer if self._first_offer and not self.turn.take_over else None

    @cached_property
    def taken_over(self) -> int:
        """The points that the turn in play began with."""
        return 0 if self.current is None else taken_over(self.standing_before(self.turn_number), self.turn)

    @property
    def other_starts(self) -> list[tuple[TurnState, int]]:
        """The states with fewer dice that the turn could begin in, each with the stake that it brings."""
        offer = self.offer
        if not offer or offer.turn_state.dice >= self.turn_state.dice:
            return []
        return [(offer.turn_state, offer.points)]

    @property
    def turn_state(self) -> TurnState:
        """The state in which the next throw is made. While a throw awaits its hold, that throw's."""
        if not self.steps:
            taken = None if self.offer else self._first_offer
            return taken.turn_state if taken else self.variant.start_state
        last = self.steps[-1]
        return last.taken.then if last.taken else last.turn_state

    @property
    def stake(self) -> int:
        return self.taken_over + sum(step.points for step in self.steps)

    @property
    def bankable(self) -> int:
        """The stake, with the hold that banking now would take."""
        return self.stake + (self.variant.bank_option(self.holds).points if self.holds else 0)

    @property
    def dice_to_throw(self) -> int:
        return len(self.pending.dice) if self.pending else self.turn_state.dice

    @property
    def next_states(self) -> list[TurnState]:
        """The states in which this turn's next throw may be made."""
        if self.holds:
            return [option.then for option in self.holds]
        return [self.turn_state, *(state for state, _ in self.other_starts)]

    @property
    def next_sizes(self) -> list[int]:
        return sorted({state.dice for state in self.next_states})

    def why_too_few(self, points: int) -> str:
        """Returns why the player on turn may not bank so few points, or nothing if they may."""
        least = self.rules.least_to_bank(self.score.opened)
        purpose = "to bank" if least == self.rules.minimum_bank else "to get on the board"
        return f"{points:,} is short of the {least:,} needed {purpose}" if points < least else ""

    @property
    def why_no_bank(self) -> str:
        """Why the player on turn may not bank now. Empty if they may."""
        if not self.throws:
            return "There is nothing to bank yet: throw first."
        if shortfall := self.why_too_few(self.bankable):
            return f"{shortfall}: throw on."
        return self.variant.bank_option(self.steps[-1].open_options).then.must_throw

    def begun(self, turn: Turn) -> Turn:
        """Returns a turn that is to be the one in play, with a note of what its first throw takes over."""
        return as_begun(self.standing_before(self.turn_number), turn)

    def least_from_dice(self, number: int, turn: Turn) -> int:
        """Returns what a turn at this place on the sheet must make with its own throws, to be banked."""
        before = self.standing_before(number)
        return before.rules.least_to_bank(before.scores[turn.player].opened) - taken_over(before, turn)

    def check_player(self, player: int) -> None:
        if not 0 <= player < len(self.roster.players):
            raise Illegal(f"There is no player number {player}.")

    def name(self, player: int) -> str:
        self.check_player(player)
        return self.roster.players[player].name

    @property
    def names(self) -> list[str]:
        """The players' names, by their numbers."""
        return [player.name for player in self.roster.players]

    @property
    def ranking(self) -> list[int]:
        """The players from first to last: any winner, then by total, and those who are out at the end."""
        standing = self.standing
        return sorted(
            self.roster.seats, key=lambda p: (p != self.winner, p in standing.out, -standing.scores[p].total)
        )

    def ranks_of(self, players: Sequence[int]) -> list[int]:
        """Returns the ranks of players who are in the order of `ranking`.

        Equal totals share a rank, but not with a winner.
        """
        merits = [(player == self.winner, self.standing.scores[player].total) for player in players]
        return [merits.index(merit) + 1 for merit in merits]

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
    def last_place(self) -> tuple[int, int] | None:
        """The turn and roll numbers of the latest throw."""
        thrown = (n for n in reversed(range(len(self.turns))) if self.turns[n].throws)
        return next(((n, len(self.turns[n].throws) - 1) for n in thrown), None)

    @property
    def last_throw(self) -> Throw | None:
        """The latest throw on the sheet, in whichever turn."""
        return self.throw_at(*place) if (place := self.last_place) else None
