"""What can be asked of a game. The JSON of the HTTP API decodes straight into these."""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from scorer.dice import Dice
from scorer.errors import Malformed
from scorer.referee.replies import Choice

_Token = Annotated[str, msgspec.Meta(max_length=64)]


class Action(msgspec.Struct, frozen=True, kw_only=True, tag_field="type"):
    version: int | None = None
    tap: _Token = ""  # its identity. Sent again, it changes nothing
    about: _Token | None = None  # its subject, which is checked in place of `version`. See subjects.py
    follows: _Token = ""  # the sender's previous tap, if that had not been answered yet


class Roll(Action, frozen=True, tag="roll"):
    dice: Dice


class HoldDice(Action, frozen=True, tag="hold"):
    dice: Dice


class HoldDie(Action, frozen=True, tag="hold_die"):
    place: int  # in the last throw's sorted dice
    held: bool = True


class ScoreTurn(Action, frozen=True, tag="score_turn"):
    points: int


class EndGame(Action, frozen=True, tag="end_game"):
    pass


class Bank(Action, frozen=True, tag="bank"):
    pass


class Skip(Action, frozen=True, tag="skip"):
    pass


class Undo(Action, frozen=True, tag="undo"):
    pass


class Redo(Action, frozen=True, tag="redo"):
    pass


class TakeBack(Action, frozen=True, tag="take_back"):
    """Unlike `Undo`, it reverts the last thing done even if that was a hit tap."""


class PutBack(Action, frozen=True, tag="put_back"):
    pass


class Answer(Action, frozen=True, tag="answer"):
    choice: Choice
    dice: Dice | None = None
    hold: Dice | None = None
    player: int | None = None
    question: str | None = None  # its id. With it, further throws do not make the answer stale


class RollOff(Action, frozen=True, tag="roll_off"):
    die: int


class SkipRollOff(Action, frozen=True, tag="skip_roll_off"):
    pass


class CorrectRoll(Action, frozen=True, tag="correct_roll"):
    turn: int
    roll: int
    dice: Dice
    end_turn: bool = False
    points: int | None = None


class CorrectTurn(Action, frozen=True, tag="correct_turn"):
    turn: int
    points: int


class InsertRoll(Action, frozen=True, tag="insert_roll"):
    turn: int
    roll: int
    dice: Dice


class DiscardRoll(Action, frozen=True, tag="discard_roll"):
    turn: int
    roll: int


class SetCurrent(Action, frozen=True, tag="set_current"):
    player: int


class SeatRepair(Action, frozen=True, kw_only=True):
    turn: int
    shift: bool = False


class GiveTurn(SeatRepair, frozen=True, tag="give_turn"):
    player: int


class SplitTurn(SeatRepair, frozen=True, tag="split_turn"):
    roll: int


class MergeTurns(SeatRepair, frozen=True, tag="merge_turns"):
    pass


class InsertTurn(SeatRepair, frozen=True, tag="insert_turn"):
    player: int
    points: int


class DeleteTurn(SeatRepair, frozen=True, tag="delete_turn"):
    pass


class Join(Action, frozen=True, tag="join"):
    name: str


class Leave(Action, frozen=True, tag="leave"):
    player: int
    bank: bool = True  # first, if it is their turn and they may


class Rename(Action, frozen=True, tag="rename"):
    player: int
    name: str


class Reorder(Action, frozen=True, tag="reorder"):
    seats: tuple[int, ...]


class RenameHits(Action, frozen=True, tag="rename_hits"):
    unit: str
    title: str


class HitTap(Action, frozen=True):
    player: int

    @property
    def banks(self) -> bool:
        return False


class TakeHit(HitTap, frozen=True, tag="take_hit"):
    bank: bool = False  # the hit is one that stopping now would earn

    @property
    def banks(self) -> bool:
        return self.bank


class PassHit(HitTap, frozen=True, tag="pass_hit"):
    pass


class GiveHit(HitTap, frozen=True, tag="give_hit"):
    pass


class UndoHit(HitTap, frozen=True, tag="undo_hit"):
    pass


AnyAction = (
    Roll | HoldDice | HoldDie | Bank | ScoreTurn | Skip | EndGame | Answer | RollOff | SkipRollOff
    | Undo | Redo | TakeBack | PutBack
    | CorrectRoll | CorrectTurn | InsertRoll | DiscardRoll
    | SetCurrent | GiveTurn | SplitTurn | MergeTurns | InsertTurn | DeleteTurn
    | Join | Leave | Rename | Reorder | RenameHits
    | TakeHit | PassHit | GiveHit | UndoHit
)  # fmt: skip


def parse_action(fields: Mapping[str, object]) -> AnyAction:
    try:
        action: AnyAction = msgspec.convert(fields, AnyAction)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(f"That is not an action: {str(error)[:200]}.") from None
    return action


def kind_of(action: Action) -> str:
    return str(action.__struct_config__.tag)
