"""The actions of a turn: throwing, holding, ending it, and answering the camera."""

from msgspec.structs import force_setattr

from scorer.dice import Dice, checked_dice
from scorer.errors import AlreadyCounted, Illegal, Stale
from scorer.game import holding, moves, roll_off
from scorer.game.evidence import Choice, Reply
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play import subjects
from scorer.play.action import Move, digest, overtaken
from scorer.referee import answers, asking, people


class _NextThrow(Move, frozen=True):
    noun, may_follow = "throw", True

    def subject(self, game: Game) -> object:
        return subjects.next_throw(game.position)


class Roll(_NextThrow, frozen=True, tag="roll"):
    dice: Dice

    def moved(self, position: Position, now: float) -> Position:
        return people.typed_throw(position, position.variant.checked(self.dice), now)

    def why_stale(self, game: Game) -> Stale:
        last, as_pips = game.position.last_throw, game.position.variant.as_pips
        if last and as_pips(last.dice) == as_pips(self.dice):
            return AlreadyCounted("That throw has been counted already.")
        return overtaken(game)


class RollOff(_NextThrow, frozen=True, tag="roll_off"):
    die: int

    def moved(self, position: Position, now: float) -> Position:
        return roll_off.throw_off(position, checked_dice([self.die])[0])


class _InThisTurn(Move, frozen=True):
    def subject(self, game: Game) -> object:
        return subjects.turn_in_play(game.position)


class HoldDice(_InThisTurn, frozen=True, tag="hold"):
    dice: Dice
    noun = "hold"

    def moved(self, position: Position, now: float) -> Position:
        return moves.hold(position, position.variant.checked(self.dice))


class HoldDie(_InThisTurn, frozen=True, tag="hold_die"):
    place: int  # in the last throw's sorted dice
    held: bool = True
    noun = "hold"

    def moved(self, position: Position, now: float) -> Position:
        return holding.hold_die(position, self.place, self.held)


class Bank(_InThisTurn, frozen=True, tag="bank"):
    noun, may_follow = "bank", True

    def moved(self, position: Position, now: float) -> Position:
        return moves.bank(position)


class TakeOver(_InThisTurn, frozen=True, tag="take_over"):
    noun = "take-over"

    def subject(self, game: Game) -> object:
        return super().subject(game), game.position.offer

    def moved(self, position: Position, now: float) -> Position:
        return moves.take_over(position)


class ScoreTurn(_InThisTurn, frozen=True, tag="score_turn"):
    points: int
    noun, may_follow = "turn", True

    @property
    def total(self) -> int:
        return self.points

    def moved(self, position: Position, now: float) -> Position:
        return moves.score_turn(position, self.points)


class Skip(_InThisTurn, frozen=True, tag="skip"):
    noun, may_follow = "turn", True

    def moved(self, position: Position, now: float) -> Position:
        return moves.skip(position)


class Answer(Move, frozen=True, tag="answer"):
    choice: Choice
    dice: Dice | None = None
    hold: Dice | None = None
    player: int | None = None
    question: str | None = None  # its id. Without one, it is the question to answer first
    label: str = ""  # unused. With it, one of a question's `answers` can be sent back as it came
    noun, is_play = "answer", False

    def __post_init__(self) -> None:
        if self.question is not None:
            force_setattr(self, "about", digest(self.question))

    def subject(self, game: Game) -> object:
        id = asking.named(game.position, self.question)
        return id is not None and asking.question_id(game.position, id)

    def moved(self, position: Position, now: float) -> Position:
        if (id := asking.named(position, self.question)) is None:
            raise Illegal("No question is open.")
        if self.player is not None:
            position.check_player(self.player)
        checked = position.variant.checked
        dice, hold = (() if given is None else checked(given) for given in (self.dice, self.hold))
        return answers.answer(position, id, Reply(self.choice, dice, hold, self.player))

    def why_stale(self, game: Game) -> Stale:
        if self.about is None:
            return overtaken(game)
        return Stale("That question has been answered, or later throws settled it. This is how things stand.")
