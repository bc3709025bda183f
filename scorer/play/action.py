"""What every action has, whether it comes from a page's form or as the API's JSON.

An action is one class in `actions/`. Its fields are what is sent, `subject` is the part of the game that it
refers to, and `apply` is what it does. Most extend `Move` or `Change`, which turn a new position into events.
"""

from abc import abstractmethod
from hashlib import blake2s
from typing import Annotated, ClassVar

import msgspec

from scorer.errors import Stale
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.outcomes import Outcome, edited, played

_Token = Annotated[str, msgspec.Meta(max_length=64)]

# Actions race for one of these lanes, or for that of one player's hits.
MOVES, EVERY_LANE = "moves", "every"


def lane_of_hits(player: int) -> str:
    """Returns the lane in which the actions on one player's hits race."""
    return f"hits-{player}"


def digest(subject: object) -> str:
    """Returns a short hash of a subject, which a form sends back as `about`."""
    return blake2s(repr(subject).encode(errors="replace"), digest_size=6).hexdigest()


def overtaken(game: Game) -> Stale:
    """Returns the refusal for an action that something else came before."""
    news = f" {game.last.note}" if game.last else ""
    return Stale(f"The game had moved on, so that changed nothing.{news}")


class Action(msgspec.Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True):
    version: int | None = None  # of the game, as its sender saw it
    idempotency_key: _Token = msgspec.field(default="", name="tap")  # sent again, it changes nothing
    about: _Token | None = None  # the digest of its subject, as its sender saw that
    follows: _Token = ""  # how the sender's own taps begin, which it may have been made behind

    noun: ClassVar[str] = "change"  # what Undo calls it, where there is room for one word
    is_announced: ClassVar[bool] = False  # the caller reads out its line in the history
    is_play: ClassVar[bool] = False  # it carries the game on. The feed calls any other a correction
    # It names no particular dice, turn or order, so it keeps its sense behind its sender's unanswered taps.
    may_follow: ClassVar[bool] = False

    @classmethod
    def kind(cls) -> str:
        """Returns its `type` in the API."""
        return str(cls.__struct_config__.tag)

    @abstractmethod
    def subject(self, game: Game) -> object:
        """Returns what it refers to, as plain values. It may read only the fields of its blank form."""

    @abstractmethod
    def apply(self, game: Game, now: float) -> Outcome:
        """Returns what it does to the game. Raises `Refused`."""

    @property
    def lane(self) -> str:
        return MOVES

    @property
    def total(self) -> int | None:
        """The points of a whole turn, if it has them typed."""
        return None

    def why_stale(self, game: Game) -> Stale:
        return overtaken(game)


class Move(Action, frozen=True):
    """A step in the turn in play. The history tells it as what was thrown, held and banked."""

    is_play = True

    @abstractmethod
    def moved(self, position: Position, now: float) -> Position:
        """Returns the position after it: the same object, if it had been done already."""

    def apply(self, game: Game, now: float) -> Outcome:
        return played(game, self.moved(game.position, now), self.kind(), now)


class Change(Action, frozen=True):
    """A repair, or a change at the table. It has its own words for the history."""

    @abstractmethod
    def changed(self, position: Position) -> tuple[Position, str]:
        """Returns the position after it, and its line in the history."""

    def apply(self, game: Game, now: float) -> Outcome:
        after, note = self.changed(game.position)
        return edited(game, after, self.kind(), note, now)
