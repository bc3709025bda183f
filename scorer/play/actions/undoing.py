"""Undo and Redo, which go back and forth through moves and hits alike, in the order of their making."""

from typing import Literal

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.deeds import last_done, last_undone
from scorer.game.game import Game
from scorer.game.log import Event
from scorer.play.action import EVERY_LANE, Action
from scorer.play.outcomes import Outcome


def _stepped(outcome: Outcome, step: Literal["undo", "redo"], now: float) -> Outcome:
    top, done = (outcome.game.undo, "Undone") if step == "undo" else (outcome.game.redo, "Redone")
    if not top:
        raise Illegal(f"There is nothing to {step}.")
    return outcome.then(Event(step, step, f"{done}: {top.note}", now))


class _UndoOrRedo(Action, frozen=True):
    may_follow = True

    @property
    def lane(self) -> str:
        return EVERY_LANE


class Undo(_UndoOrRedo, frozen=True, tag="undo"):
    def subject(self, game: Game) -> object:
        deed = last_done(game)
        return deed and deed.version

    def apply(self, game: Game, now: float) -> Outcome:
        outcome, deed = Outcome((), game), last_done(game)
        if deed and (entry := deed.entry):
            outcome = outcome.then(
                Event("undo_hit", "undo_hit", f"Undone: {entry.note}", now, player=entry.player)
            )
        return outcome if deed and not deed.move else _stepped(outcome, "undo", now)


class Redo(_UndoOrRedo, frozen=True, tag="redo"):
    def subject(self, game: Game) -> object:
        deed = last_undone(game)
        return deed and deed.version

    def apply(self, game: Game, now: float) -> Outcome:
        outcome, deed = Outcome((), game), last_undone(game)
        if not deed or deed.move:
            outcome = _stepped(outcome, "redo", now)
        if deed and (entry := deed.entry):
            event = outcome.game.hits.event_for(outcome.game.position, entry.step, entry.player, now)
            redone = replace(event, kind="redo", note=f"Redone: {entry.note}", with_bank=bool(deed.move))
            outcome = outcome.then(redone)
        return outcome
