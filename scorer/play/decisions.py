"""Decides what an action or a sighting does to a game, as events for its log."""

from collections.abc import Mapping

from msgspec.structs import replace

from scorer.dice import as_pips
from scorer.game import moves, roll_off
from scorer.game.game import Game, advance
from scorer.game.records import Sighting
from scorer.play.action import Action
from scorer.play.actions import parse_action
from scorer.play.freshness import is_fresh
from scorer.play.outcomes import Outcome, played
from scorer.referee import queue
from scorer.referee.new_faces import Worth

__all__ = ["Outcome", "decide", "decide_faces", "decide_photo", "decide_sighting", "decide_taking", "play"]


def play(game: Game, action: Mapping[str, object], *, now: float = 0.0) -> Game:
    """The game after an action, which is given as in the HTTP API. Raises `Refused`."""
    return decide(game, parse_action(action), now).game


def decide(game: Game, action: Action, now: float) -> Outcome:
    """What an action does to a game: nothing, if its `tap` has counted already. Raises `Refused`."""
    if action.tap in game.taps:
        return Outcome((), game)
    if not is_fresh(game, action):
        raise action.why_stale(game)
    outcome = action.apply(game, now)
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
    return played(game, after, "seen", now)


def decide_faces(game: Game, worth: Worth, now: float) -> Outcome:
    """Faces that the camera did not know have been given their values."""
    return played(game, queue.faces_known(game.position, worth), "answer", now)


def decide_taking(game: Game, arm: float, view: float, now: float) -> Outcome:
    """Somebody has taken all the dice off the table."""
    after = queue.dice_taken(game.position, arm, view)
    return Outcome((), game) if after is game.position else played(game, after, "seen", now)


def decide_photo(game: Game, seen: Sighting, now: float) -> Outcome:
    """A sure photo is the next throw, exactly as if it had been typed."""
    before = game.position
    if before.waiting:
        after = queue.entered(before, seen)
    elif roll_off.is_rolling_off(before) and len(seen.dice) == 1:
        after = roll_off.throw_off(before, as_pips(seen.dice)[0])
    else:
        after = moves.throw(before, seen.dice, seen)
    return played(game, queue.settle(after), "photo", now)
