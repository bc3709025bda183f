"""Decides what an action or a sighting does to a game, as events for its log."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scorer.game.evidence import Sighting
from scorer.game.game import Game, advance
from scorer.game.log import CAUGHT_UP, edit_between
from scorer.play.action import Action
from scorer.play.actions import parse_action
from scorer.play.outcomes import Outcome, played
from scorer.play.staleness import is_fresh
from scorer.referee import hearings, people
from scorer.referee.answers import Worth, with_faces
from scorer.referee.late_dice import LATEST_SECONDS
from scorer.referee.older_games import caught_up

__all__ = [
    "Outcome",
    "decide",
    "decide_faces",
    "decide_photo",
    "decide_sightings",
    "decide_taking",
    "decide_waiting",
    "play",
]


def play(game: Game, action: Mapping[str, object], *, now: float = 0.0) -> Game:
    """The game after an action, which is given as in the HTTP API. Raises `Refused`."""
    return decide(game, parse_action(action), now).game


def decide(game: Game, action: Action, now: float) -> Outcome:
    """What an action does to a game: nothing, if its `tap` has counted already. Raises `Refused`."""
    if action.idempotency_key in game.idempotency_keys:
        return Outcome((), game)
    if not is_fresh(game, action):
        raise action.why_stale(game)
    outcome = action.apply(game, now)
    if not (action.idempotency_key and outcome.events):
        return outcome
    events = tuple(replace(event, idempotency_key=action.idempotency_key) for event in outcome.events)
    return Outcome(events, advance(game, events, tallied=outcome.game.position))


def decide_sightings(game: Game, sightings: Sequence[Sighting], now: float) -> Outcome:
    """No event means that it was idle play with the dice, and changed nothing.

    Such a sighting is not stored, so that Undo never has it to take back. Whoever has the camera passes it in
    again before the next, which may show that it was a throw after all.
    """
    before = game.position
    if before.is_over and not (
        game.last and game.last.kind == "seen" and now - game.last.at < LATEST_SECONDS
    ):
        return Outcome((), game)
    after = hearings.see(before, sightings)
    edit = edit_between(before, after)
    if not (edit.turns or edit.start < edit.stop or edit.roster or after.questions.keys() ^ before.questions):
        return Outcome((), game)
    return played(game, after, "seen", now)


def decide_faces(game: Game, worth: Worth, now: float) -> Outcome:
    """Faces that the camera did not know have been given their values."""
    return played(game, with_faces(game.position, worth), "taught", now)


def decide_taking(game: Game, arm: float, view: float, now: float) -> Outcome:
    """Somebody has taken all the dice off the table."""
    after = hearings.dice_taken(game.position, arm, view)
    return Outcome((), game) if after is game.position else played(game, after, "seen", now)


def decide_photo(game: Game, photo: Sighting, now: float) -> Outcome:
    """A sure photo is the next throw, as if it had been typed. No event means that it had been counted."""
    after = people.sure_photo(game.position, photo)
    return Outcome((), game) if after is game.position else played(game, after, "photo", now)


def decide_waiting(game: Game) -> Outcome:
    """Plays whatever an older log left waiting behind a question, as of that log's last moment."""
    if not (game.waiting and game.last):
        return Outcome((), game)
    return played(game, caught_up(game.position, game.waiting), CAUGHT_UP, game.last.at)
