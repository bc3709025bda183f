"""Decides what an action or a sighting does to a game, as events for its log."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, cast

from scorer.dice import as_pips, checked_dice
from scorer.errors import Illegal, Stale
from scorer.game import moves, roll_off
from scorer.game.game import Game, advance
from scorer.game.log import Event, HitStep, edit_between
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.play import actions as a
from scorer.play.changes import changed
from scorer.referee import queue
from scorer.referee.replies import Reply
from scorer.reports.narration import describe_play

Move = a.Roll | a.HoldDice | a.Bank | a.Skip | a.Answer | a.RollOff


class Outcome(NamedTuple):
    events: tuple[Event, ...]  # to be stored. Empty means that nothing changed
    game: Game  # after them


def play(game: Game, action: Mapping[str, object], *, now: float = 0.0) -> Game:
    """The game after an action, which is given as in the HTTP API. Raises `Refused`."""
    return decide(game, a.parse_action(action), now).game


def _moved(position: Position, move: Move, now: float) -> Position:
    match move:
        case a.Roll():
            return queue.typed_throw(position, position.variant.checked(move.dice), now)
        case a.HoldDice():
            return moves.hold(position, position.variant.checked(move.dice))
        case a.Bank():
            return queue.bank(position)
        case a.Skip():
            return moves.skip(position)
        case a.Answer():
            dice, hold = (
                position.variant.checked(given) if given is not None else ()
                for given in (move.dice, move.hold)
            )
            return queue.answer(position, Reply(move.choice, dice, hold, move.player))
        case a.RollOff():
            return roll_off.throw_off(position, checked_dice([move.die])[0])


def _edited(game: Game, after: Position, kind: str, note: str, now: float) -> Outcome:
    before = game.position
    crowns = after.winner is not None and after.winner != before.winner
    event = Event("edit", kind, note, now, edit_between(before, after), after.next_id, crowns=crowns)
    return Outcome((event,), advance(game, [event], tallied=after))


def _played(game: Game, after: Position, kind: str, now: float) -> Outcome:
    return _edited(game, after, kind, describe_play(game.position, after), now)


def _tapped(game: Game, tap: a.HitTap, now: float) -> Outcome:
    events, game = decide(game, a.Bank(), now) if tap.banks else Outcome((), game)
    event = game.hits.tap(game.position, cast(HitStep, a.kind_of(tap)), tap.player, now)
    return Outcome((*events, event), advance(game, [event]))


def _stepped(game: Game, step: Literal["undo", "redo"], now: float) -> Outcome:
    top, done = (game.undo, "Undone") if step == "undo" else (game.redo, "Redone")
    if not top:
        raise Illegal(f"There is nothing to {step}.")
    event = Event(step, step, f"{done}: {top.note}", now)
    return Outcome((event,), advance(game, [event]))


def _check_fresh(game: Game, action: a.Action) -> None:
    """Hit taps race only with taps for the same player, answers with answers, and moves with moves."""
    if isinstance(action, a.Answer) and action.question is not None:
        if not game.position.waiting or action.question != queue.question_id(game.position):
            raise Stale("That question has been answered. This is how the game stands now.")
        return
    since = game.moved
    if isinstance(action, a.HitTap) and not action.banks:
        game.position.check_player(action.player)
        since = game.hits.taps[action.player].version
    if action.version is not None and not since <= action.version <= game.version:
        raise Stale("Someone else got there first. This is how the game stands now.")


def decide(game: Game, action: a.Action, now: float) -> Outcome:
    """What an action does to a game. Raises `Refused`."""
    _check_fresh(game, action)
    if isinstance(action, a.HitTap):
        return _tapped(game, action, now)
    if isinstance(action, a.Undo):
        return _stepped(game, "undo", now)
    if isinstance(action, a.Redo):
        return _stepped(game, "redo", now)
    if isinstance(action, Move):
        return _played(game, queue.settle(_moved(game.position, action, now)), a.kind_of(action), now)
    after, note = changed(game.position, action)
    return _edited(game, queue.settle(after), a.kind_of(action), note, now)


def decide_sighting(game: Game, seen: Sighting, now: float) -> Outcome:
    """No event means that it was idle play with the dice."""
    before = game.position
    after = queue.see(before, seen)
    if after.lines is before.lines and after.waiting == before.waiting and after.roster == before.roster:
        return Outcome((), game)
    return _played(game, after, "seen", now)


def decide_taking(game: Game, arm: float, view: float, now: float) -> Outcome:
    """Somebody has taken all the dice off the table."""
    after = queue.dice_taken(game.position, arm, view)
    return Outcome((), game) if after is game.position else _played(game, after, "seen", now)


def decide_photo(game: Game, seen: Sighting, now: float) -> Outcome:
    """A sure photo is the next throw, exactly as if it had been typed."""
    before = game.position
    if before.waiting:
        after = queue.entered(before, seen)
    elif roll_off.is_rolling_off(before) and len(seen.dice) == 1:
        after = roll_off.throw_off(before, as_pips(seen.dice)[0])
    else:
        after = moves.throw(before, seen.dice, seen)
    return _played(game, queue.settle(after), "photo", now)
