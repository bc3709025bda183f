"""What the table view says about a game: everything that its template should not have to work out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scorer.dice import SUN, Dice, spell, without
from scorer.game import moves
from scorer.game.game import Game
from scorer.game.records import Sighting, Throw
from scorer.game.roll_off import RollOff, is_rolling_off, roll_off_of
from scorer.referee.queue import blocks_bank, question
from scorer.referee.replies import Reply
from scorer.referee.verdicts import Ask
from scorer.reports.narration import result_of
from scorer.variants.variant import Fate, Option, Variant

_MOVES = ("roll", "seen", "photo", "hold", "bank", "answer")
_PLAY = (*_MOVES, "correct_roll")  # kinds of event after which the last throw's moment is shown


class Moment(NamedTuple):
    kind: str
    text: str


class ShownDie(NamedTuple):
    value: int
    held: bool
    others: list[tuple[int, Dice]]  # each other value, likeliest first, with the throw that it would make
    rest: Dice  # the throw without this die


class Stop(NamedTuple):
    text: str
    earns_hit: bool


def shown_dice(variant: Variant, dice: Dice, hold: Dice, seen: Sighting | None) -> list[ShownDie]:
    shown = []
    for index, value in enumerate(dice):
        as_read = seen and seen.dice == dice and len(seen.runners_up) == len(dice)
        likeliest = seen.runners_up[index] if seen and as_read else 0
        rest = without(dice, (value,))
        possible = (face for face in variant.faces if face != value and not (face == SUN and SUN in dice))
        others = sorted(possible, key=lambda other: other == SUN or other != likeliest)
        held = dice[: index + 1].count(value) <= hold.count(value)
        shown.append(ShownDie(value, held, [(other, (*rest, other)) for other in others], rest))
    return sorted(shown, key=lambda die: variant.faces.index(die.value))


def short(name: str) -> str:
    """A name as it fits in a sentence that is read from across the table."""
    return name if len(name) <= 16 else f"{name[:14].rstrip()}…"


def counted(count: int, unit: str) -> str:
    """A table's own word may be in any language, so only ours is given a plural."""
    if unit != "hit":
        return f"{count:,} × {unit}"
    return "1 hit" if count == 1 else f"{count:,} hits"


@dataclass(frozen=True)
class TableView:
    game: Game

    @cached_property
    def question(self) -> Ask | None:
        return question(self.game.position)

    @property
    def may_bank(self) -> bool:
        return not (self.game.position.why_no_bank or blocks_bank(self.game.position))

    @cached_property
    def roll_off(self) -> RollOff | None:
        """Shown while it lasts, and until the first throw."""
        position = self.game.position
        begun = position.last_throw or (position.turns and position.turns[0].end)
        return None if begun else roll_off_of(position)

    @property
    def rolling_off(self) -> bool:
        return is_rolling_off(self.game.position)

    @cached_property
    def throw(self) -> Throw | None:
        position = self.game.position
        return position.throw_at(*position.last_throw) if position.last_throw else None

    @cached_property
    def moment(self) -> Moment | None:
        position, last = self.game.position, self.game.last
        if position.winner is not None:
            stolen = position.standing_before(len(position.turns) - 1).leader not in (None, position.winner)
            return Moment(
                "winner", f"{position.name(position.winner)} {'steals the win' if stolen else 'wins'}!"
            )
        if not (last and last.kind in _PLAY and self.throw and position.last_throw):
            return None
        number, rules = position.last_throw[0], position.rules
        step = position.steps_at(number)[-1]
        turn, before, after = (
            position.turns[number],
            position.standing_before(number),
            position.lines[number].standing,
        )
        if after.leader != before.leader:
            final = "Last licks!" if rules.ending == "last_licks" else "Final round!"
            return Moment("final", final) if before.leader is None else Moment("steal", "Stolen!")
        if turn.end == "zonk":
            return Moment("zonk", step.name or f"{rules.words.zonk.upper()}!")
        if step.name:
            return Moment("void" if step.fate == Fate.VOID else "big", step.name)
        return Moment("clear", "Clear!") if not turn.end and step.open_options[0].clears else None

    @cached_property
    def stop(self) -> Stop | None:
        """What banking now would mean."""
        position = self.game.position
        if position.why_no_bank:
            return None
        player, banked = position.turn.player, moves.bank(position)
        before, after = position.standing.scores[player], banked.standing.scores[player]
        parts = [f"{after.total:,}"]
        if hits := after.hits_earned - before.hits_earned:
            parts.append(counted(hits, position.roster.hit_unit))
        if position.to_beat is None and banked.to_beat is not None:
            parts.append("the final round starts")
        text = f"If {short(position.name(player))} stops: {', '.join(parts)}."
        if void := banked.lines[-1].void:
            text += f" {void}, and scores nothing."
        if banked.winner == player:
            text += " Banking now wins."
        elif position.to_beat is not None:
            lacking = position.to_beat + 1 - after.total
            text += f" Short by {self.rounded_up(lacking):,}." if lacking > 0 else " That takes the lead."
        if banked.current is not None:
            text += f" {short(position.name(banked.current))} is next."
        elif banked.winner is not None and banked.winner != player:
            text += f" {short(position.name(banked.winner))} would win."
        return Stop(text, bool(hits))

    def rounded_up(self, points: int) -> int:
        step = self.game.position.rules.step
        return -(-points // step) * step

    def needs(self, player: int) -> int:
        position = self.game.position
        score = position.standing.scores[player]
        lacking = self.rounded_up((position.to_beat or 0) + 1 - score.total)
        return max(lacking, position.rules.least_to_bank(score.opened))

    def to_next_hit(self, player: int) -> int:
        rules, score = self.game.position.rules, self.game.position.standing.scores[player]
        return (
            (score.hits_earned + 1) * rules.hit_every - score.total
            if rules.hits == "total"
            else rules.hit_every
        )

    def after_hold(self, hold: Option) -> tuple[int, float]:
        """The dice left to throw, and their chance of a zonk."""
        return hold.then.dice, self.game.position.variant.zonk_chance(hold.then)

    @property
    def risk(self) -> float:
        return self.game.position.variant.zonk_chance(self.game.position.hand)

    @cached_property
    def recent_turns(self) -> dict[int, list[str]]:
        position, scores = self.game.position, dict[int, list[str]]()
        for number in range(
            max(0, position.turn_number - 6 * len(position.roster.seats)), position.turn_number
        ):
            turn, line = position.turns[number], position.lines[number]
            scores.setdefault(turn.player, []).append(
                "void" if line.void else result_of(position.rules, turn, line)
            )
        return {player: texts[-6:] for player, texts in scores.items()}

    @property
    def inferred_clear(self) -> tuple[int, int] | None:
        """The latest throw that the camera took for throwing on after a clear. It may have been a bank."""
        position = self.game.position
        for number in reversed(range(max(0, len(position.turns) - 3), len(position.turns))):
            for roll, step in reversed(list(enumerate(position.steps_at(number)[:-1], 1))):
                could_bank = step.taken and step.taken.clears and not step.taken.then.must_throw
                if could_bank and step.throw.held_by in ("guess", "seen"):
                    return number, roll
        return None

    @property
    def call(self) -> str:
        """For the spoken caller. It is made from the game as it stands, so it cannot be out of date."""
        position, last = self.game.position, self.game.last
        if self.question:
            return self.question.text
        if not last or last.is_hit_tap:
            return ""
        parts = []
        if self.moment:
            parts.append(self.moment.text)
        elif last.kind not in _MOVES:
            parts.append("Changed.")
        if position.throws:
            thrown = position.spell(position.throws[-1].dice).replace("-", ", ")
            parts.append(f"{thrown}. {position.bankable:,} at stake.")
        elif position.turn_number:
            player = position.turns[position.turn_number - 1].player
            parts.append(f"{position.name(player)} has {position.standing.scores[player].total:,}.")
        if position.current is not None and not position.throws:
            parts.append(f"{position.name(position.current)} to throw.")
        return " ".join(parts)


def reply_fields(reply: Reply) -> dict[str, object]:
    """As a form sends them."""
    fields = {
        "choice": reply.choice,
        "dice": spell(reply.dice),
        "hold": spell(reply.hold),
        "player": reply.player,
    }
    return {name: value for name, value in fields.items() if value not in ("", None)}
