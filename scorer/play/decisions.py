"""Decides what an action or a sighting does to a game, as events for its log."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from scorer.dice import as_pips, checked_dice
from scorer.errors import Illegal
from scorer.game import holding, moves, roll_off
from scorer.game.deeds import last_done, last_undone
from scorer.game.game import Game, advance
from scorer.game.log import Event, HitStep, edit_between
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.play import actions as a
from scorer.play.changes import changed
from scorer.play.subjects import check_fresh
from scorer.referee import queue
from scorer.referee.new_faces import Worth
from scorer.referee.replies import Reply
from scorer.reports.narration import describe_play

Move = a.Roll | a.HoldDice | a.HoldDie | a.Bank | a.ScoreTurn | a.Skip | a.Answer | a.RollOff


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
        case a.HoldDie():
            return holding.hold_die(position, move.place, move.held)
        case a.ScoreTurn():
            return queue.score_turn(position, move.points)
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


def _then(outcome: Outcome, event: Event) -> Outcome:
    return Outcome((*outcome.events, event), advance(outcome.game, [event]))


def _tapped(game: Game, tap: a.HitTap, now: float) -> Outcome:
    outcome = decide(game, a.Bank(), now) if tap.banks else Outcome((), game)
    event = outcome.game.hits.tap(outcome.game.position, cast(HitStep, a.kind_of(tap)), tap.player, now)
    return _then(outcome, replace(event, with_bank=tap.banks))


def _stepped(outcome: Outcome, step: Literal["undo", "redo"], now: float) -> Outcome:
    top, done = (outcome.game.undo, "Undone") if step == "undo" else (outcome.game.redo, "Redone")
    if not top:
        raise Illegal(f"There is nothing to {step}.")
    return _then(outcome, Event(step, step, f"{done}: {top.note}", now))


def _taken_back(game: Game, now: float) -> Outcome:
    outcome, deed = Outcome((), game), last_done(game)
    if deed and (tap := deed.tap):
        outcome = _then(outcome, Event("undo_hit", "undo_hit", f"Undone: {tap.note}", now, player=tap.player))
    return outcome if deed and not deed.move else _stepped(outcome, "undo", now)


def _put_back(game: Game, now: float) -> Outcome:
    outcome, deed = Outcome((), game), last_undone(game)
    if not deed or deed.move:
        outcome = _stepped(outcome, "redo", now)
    if deed and (tap := deed.tap):
        event = outcome.game.hits.tap(outcome.game.position, tap.step, tap.player, now)
        redone = replace(event, kind="redo", note=f"Redone: {tap.note}", with_bank=bool(deed.move))
        outcome = _then(outcome, redone)
    return outcome


def _decided(game: Game, action: a.Action, now: float) -> Outcome:
    if isinstance(action, a.HitTap):
        return _tapped(game, action, now)
    if isinstance(action, a.Undo):
        return _stepped(Outcome((), game), "undo", now)
    if isinstance(action, a.Redo):
        return _stepped(Outcome((), game), "redo", now)
    if isinstance(action, a.TakeBack):
        return _taken_back(game, now)
    if isinstance(action, a.PutBack):
        return _put_back(game, now)
    if isinstance(action, Move):
        after = _moved(game.position, action, now)
        if isinstance(action, a.HoldDie) and after is game.position:
            return Outcome((), game)  # an earlier tap took this die along
        return _played(game, queue.settle(after), a.kind_of(action), now)
    after, note = changed(game.position, action)
    return _edited(game, queue.settle(after), a.kind_of(action), note, now)


def decide(game: Game, action: a.Action, now: float) -> Outcome:
    """What an action does to a game: nothing, if its `tap` has counted already. Raises `Refused`."""
    if action.tap in game.taps:
        return Outcome((), game)
    check_fresh(game, action)
    outcome = _decided(game, action, now)
    if not (action.tap and outcome.events):
        return outcome
    events = tuple(replace(event, tap=action.tap) for event in outcome.events)
    return Outcome(events, advance(game, events, tallied=outcome.game.position))


def decide_sighting(game: Game, seen: Sighting, now: float) -> Outcome:
    """No event means that it was idle play with the dice."""
    before = game.position
    after = queue.see(before, seen)
    if after.lines is before.lines and after.waiting == before.waiting and after.roster == before.roster:
        return Outcome((), game)
    return _played(game, after, "seen", now)


def decide_faces(game: Game, worth: Worth, now: float) -> Outcome:
    """Faces that the camera did not know have been given their values."""
    return _played(game, queue.faces_known(game.position, worth), "answer", now)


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
