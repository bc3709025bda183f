"""What the table view says about a game: everything that its templates should not have to work out.

The television and the spoken caller use the same `TableView`, so that all three agree. The felt is the green
middle of the screen, on which the dice lie.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scorer.dice import count_dice
from scorer.game import moves
from scorer.game.game import Game
from scorer.game.hits import counted
from scorer.game.holding import holdable
from scorer.game.roll_off import RollOff, is_rolling_off, roll_off_of
from scorer.game.steps import Step
from scorer.referee.asking import Ask, first_question
from scorer.reports.agreed import about_offer, dice_in_words
from scorer.reports.narration import listed, result_of
from web.pages.table.moments import Moment, latest_turn, moment_of

_RECENT_TURNS = 6  # of each player: about as many as a row of the scores has room for
_TURNS_TO_RECALL = 3  # an older clear is put right on the score sheet


class BankForecast(NamedTuple):
    text: str
    earns_hit: bool


class Offered(NamedTuple):
    text: str
    terms: str
    is_a_choice: bool  # not if any throw takes it


@dataclass(frozen=True)
class TableView:
    game: Game

    @cached_property
    def first_question(self) -> Ask | None:
        return first_question(self.game.position)

    @cached_property
    def question(self) -> Ask | None:
        """Returns the question to show on the felt, if any.

        That is the first one, while the winner waits for it, or nothing has been thrown or tapped since.
        """
        position, asked = self.game.position, self.first_question
        if not asked or position.awaits_answer:
            return asked
        later = [ruling for id, ruling in position.rulings.items() if id >= asked.seen.id]
        somebody_acted = any(ruling.fixed for ruling in later)
        thrown_since = any(ruling.dice for ruling in later[1:])
        return None if somebody_acted or thrown_since else asked

    @cached_property
    def moment(self) -> Moment | None:
        return moment_of(self.game.position)

    @cached_property
    def may_bank(self) -> bool:
        return not self.game.position.why_no_bank

    @cached_property
    def roll_off(self) -> RollOff | None:
        """Returns the roll-off while it lasts, and afterwards until the first throw."""
        position = self.game.position
        return None if position.roster.ended or latest_turn(position) is not None else roll_off_of(position)

    @cached_property
    def rolling_off(self) -> bool:
        return is_rolling_off(self.game.position)

    @cached_property
    def thrower(self) -> int | None:
        """Returns whoever has the dice. In a roll-off that is not the player on turn."""
        return self.roll_off.to_throw[0] if self.roll_off and self.rolling_off else self.game.position.current

    @property
    def roll_off_news(self) -> str:
        """Returns who starts or who is tied, or "" while that is open."""
        roll_off, name = self.roll_off, self.game.position.name
        if roll_off and roll_off.starter is not None and roll_off.scorekeeper is not None:
            return f"{name(roll_off.starter)} starts. {name(roll_off.scorekeeper)} keeps score."
        if not roll_off or not roll_off.tied:
            return ""
        end = "highest" if roll_off.to_start else "lowest"
        return f"{listed([name(player) for player in roll_off.tied])} tied for the {end}, and throw again."

    @property
    def opening_news(self) -> str:
        """Returns the opening score in words, if a player who lacks it is about to begin a turn."""
        position = self.game.position
        if position.current is None or position.throws or self.rolling_off:
            return ""
        if position.standing.scores[position.current].opened:
            return ""
        return f"It takes {position.rules.least_to_bank(False):,} in one turn to get on the board."

    @cached_property
    def offer(self) -> Offered | None:
        """Returns the bank that the next player may take over, in words."""
        position, rules = self.game.position, self.game.position.rules
        if not (offer := position.offer):
            return None
        is_a_choice = not offer.is_taken_by(rules.dice)
        if offer.needs_a_tap:
            how = "Tap first, or the throw starts afresh."
        elif is_a_choice:
            how = f"Or throw all {dice_in_words(rules.dice)} afresh."
        else:
            how = "Just throw."
        risk = f" A {rules.words.zonk} at once costs {offer.penalty:,}." if offer.penalty else ""
        return Offered(about_offer(position, offer), how + risk, is_a_choice)

    @property
    def task(self) -> str:
        """Returns what the thrower may do next, in words that follow their name."""
        position = self.game.position
        if self.rolling_off:
            return "throws one die"
        if not position.pending:
            or_else = ", or take over" if self.offer and self.offer.is_a_choice else ""
            return f"to throw {count_dice(position.dice_to_throw)}{or_else}"
        return "to hold or bank" if self.may_bank else "to hold and throw on"

    @cached_property
    def latest_throw(self) -> dict[str, int]:
        """Returns the `turn` and `roll` of the throw that lies on the table, or nothing if none does."""
        position = self.game.position
        number = latest_turn(position)
        if number is None or not position.turns[number].throws:
            return {}
        return {"turn": number, "roll": len(position.turns[number].throws) - 1}

    @cached_property
    def held_before(self) -> list[Step]:
        """Returns the earlier throws of that throw's turn from which dice were held."""
        steps = self.game.position.steps_at(self.latest_throw["turn"]) if self.latest_throw else []
        return [step for step in steps[:-1] if step.throw.hold]

    @cached_property
    def holdable(self) -> set[int]:
        return holdable(self.game.position)

    @cached_property
    def may_discard(self) -> bool:
        """Says whether "Not a throw" is offered for that throw.

        It is not once a person has ended the turn. That is for the score sheet, which asks first.
        """
        if not self.latest_throw:
            return False
        turn = self.game.position.turns[self.latest_throw["turn"]]
        ended_itself = turn.end == "zonk" or (turn.end == "bank" and turn.ended_by == "rules")
        return turn.typed_points is None and (not turn.end or ended_itself)

    @cached_property
    def if_banked(self) -> BankForecast | None:
        """Returns what banking now would mean, or None if it is not allowed."""
        position = self.game.position
        if position.why_no_bank:
            return None
        player, banked = position.turn.player, moves.bank(position)
        before, after = position.standing.scores[player], banked.standing.scores[player]
        outcomes = [f"{after.total:,}"]
        account = self.game.hits.accounts[player]
        if hits := account.owed(after.hits_earned) - account.owed(before.hits_earned):
            outcomes.append(counted(hits, position.roster.hit_unit))
        if position.to_beat is None and banked.to_beat is not None:
            outcomes.append("the final round starts")
        text = f"Banking makes it {', '.join(outcomes)}."
        if void := banked.lines[-1].void:
            text = f"{void}, and scores nothing."
        if banked.winner == player:
            text += " That wins."
        elif position.to_beat is not None:
            lacking = position.to_beat + 1 - after.total
            text += f" Short by {self.rounded_up(lacking):,}." if lacking > 0 else " That takes the lead."
        if banked.is_over and banked.winner != player:
            text += " The game would end."
        return BankForecast(text, bool(hits))

    @property
    def risk(self) -> str:
        """Returns the chance of a zonk on throwing on, in words, with the best hold if none is chosen."""
        position = self.game.position
        state = position.holds[0].then if position.holds else position.turn_state
        chance, zonk = position.variant.zonk_chance(state), position.rules.words.zonk
        return f"Throwing {count_dice(state.dice)}: {chance:.0%} chance of a {zonk}."

    def rounded_up(self, points: int) -> int:
        """Returns points rounded up to the next amount that these rules can score."""
        step = self.game.position.rules.step
        return -(-points // step) * step

    def needs(self, player: int) -> int:
        """Returns the least that a player must bank to take the lead in the final round."""
        position = self.game.position
        score = position.standing.scores[player]
        lacking = self.rounded_up((position.to_beat or 0) + 1 - score.total)
        return max(lacking, position.rules.least_to_bank(score.opened))

    def to_next_hit(self, player: int) -> int:
        """Returns the points until another hit is owed.

        One that was taken for points since corrected is not owed again.
        """
        rules, score = self.game.position.rules, self.game.position.standing.scores[player]
        next_owed = max(score.hits_earned, self.game.hits.accounts[player].settled) + 1
        if rules.hits == "total":
            return (score.hit_marks + next_owed - score.hits_earned) * rules.hit_every - score.total
        return (next_owed - score.hits_earned) * rules.hit_every

    @cached_property
    def recent_turns(self) -> dict[int, list[tuple[str, bool]]]:
        """Returns each player's results, the latest first, each with whether it is in question."""
        position, results = self.game.position, dict[int, list[tuple[str, bool]]]()
        numbers = range(position.turn_number)[-_RECENT_TURNS * len(position.roster.seats) :]
        for number in reversed(numbers):
            turn, line = position.turns[number], position.lines[number]
            result = "void" if line.void else result_of(position.rules, turn, line)
            results.setdefault(turn.player, []).append((result, turn.id in position.doubtful_turns))
        return {player: texts[:_RECENT_TURNS] for player, texts in results.items()}

    @cached_property
    def inferred_clear(self) -> dict[str, int]:
        """Returns the `turn` and `roll` of the latest throw that the camera put after a clear.

        The player may have banked instead, so the table offers to split the turn there.
        """
        position = self.game.position
        for number in reversed(range(max(0, len(position.turns) - _TURNS_TO_RECALL), len(position.turns))):
            if position.turns[number].typed_points is not None:
                continue
            for roll, step in reversed(list(enumerate(position.steps_at(number)[:-1], 1))):
                could_bank = step.taken and step.taken.clears and not step.taken.then.must_throw
                if could_bank and step.throw.held_by in ("guess", "seen"):
                    return {"turn": number, "roll": roll}
        return {}
