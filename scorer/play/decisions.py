"""Decides what an action or a sighting does to a game, as events for its log.

Each function takes a game and the time, and returns an `Outcome`. Nothing is stored here: the caller stores
the events before it shows the new game.
"""

import dataclasses

from msgspec.structs import replace

from scorer.game.evidence import Sighting
from scorer.game.game import Game, advance
from scorer.game.log import CAUGHT_UP, edit_between
from scorer.play.action import Action
from scorer.play.outcomes import Outcome, played
from scorer.play.staleness import is_current
from scorer.referee import hindsight, people
from scorer.referee.answers import FaceValues, with_faces
from scorer.referee.older_games import caught_up
from scorer.referee.search.late_dice import LATEST_SECONDS

__all__ = [
    "Outcome",
    "decide",
    "decide_faces",
    "decide_photo",
    "decide_sighting",
    "decide_taking",
    "decide_waiting",
]


def decide(game: Game, action: Action, now: float) -> Outcome:
    """Returns what an action does to a game: nothing, if its key has counted already. Raises `Refused`."""
    if action.idempotency_key in game.idempotency_keys:
        return Outcome((), game)
    if not is_current(game, action):
        raise action.why_stale(game)
    outcome = action.apply(game, now)
    if not (action.idempotency_key and outcome.events):
        return outcome
    events = tuple(replace(event, idempotency_key=action.idempotency_key) for event in outcome.events)
    return Outcome(events, advance(game, events, tallied=outcome.game.position))


def decide_sighting(game: Game, sighting: Sighting, now: float) -> Outcome:
    """Returns what a sighting does to a game. No event means that it was idle play with the dice.

    Such a sighting is not stored, so that Undo never has it to take back. It is only remembered as
    `passed_over`, and weighed again with the next, which may show that it was a throw after all.
    """
    before = game.position
    just_seen = game.last and game.last.kind == "seen" and now - game.last.at < LATEST_SECONDS
    if before.is_over and not just_seen:  # a late die may still belong to the throw that ended it
        return Outcome((), game)
    after = hindsight.see(before, [*game.passed_over, sighting])
    edit = edit_between(before, after)
    if edit.changes_turns or edit.roster or after.questions.keys() ^ before.questions:
        return played(game, after, "seen", now)
    passed_over = (*game.passed_over, replace(sighting, picture=""))  # its close-up is not stored either
    return Outcome((), dataclasses.replace(game, passed_over=passed_over[1 - hindsight.HINDSIGHT :]))


def decide_faces(game: Game, values: FaceValues, now: float) -> Outcome:
    """Returns what follows once faces that the camera did not know have been given their values."""
    return played(game, with_faces(game.position, values), "taught", now)


def decide_taking(game: Game, arm: float, view: float, now: float) -> Outcome:
    """Returns what follows once an arm has taken all the dice off the table: perhaps a bank."""
    return played(game, hindsight.dice_taken(game.position, arm, view), "seen", now)


def decide_photo(game: Game, photo: Sighting, now: float) -> Outcome:
    """Enters a sure photo as the next throw. No event means that it had been counted already."""
    return played(game, people.sure_photo(game.position, photo), "photo", now)


def decide_waiting(game: Game) -> Outcome:
    """Plays whatever an older log left waiting behind a question, as of that log's last moment."""
    if not (game.waiting and game.last):
        return Outcome((), game)
    return played(game, caught_up(game.position, game.waiting), CAUGHT_UP, game.last.at)
