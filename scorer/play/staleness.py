"""Whether an action still means what its sender meant.

It does as long as nobody else has changed its subject. A page says how the subject was, in `about`. A script
that gives only a `version` has the action's whole lane for its subject. A tap made behind the same screen's
unanswered taps is meant for the game as those leave it, which that screen has not seen: so what is asked
there is whether anybody else came between.
"""

from collections.abc import Sequence

from scorer.game.game import Game, Trace
from scorer.play.action import EVERY_LANE, MOVES, Action, Move, digest, lane_of_hits
from scorer.play.actions import ACTIONS

_MOVES = {kind for kind, action in ACTIONS.items() if issubclass(action, Move) and action.is_play}


def _lane_of(trace: Trace) -> str:
    return MOVES if trace.hits_of is None else lane_of_hits(trace.hits_of)


def _last_changed(game: Game, lane: str) -> int:
    """Returns the version at which anything last happened in a lane."""
    hits = {lane_of_hits(player): account.version for player, account in enumerate(game.hits.accounts)}
    return {MOVES: game.moved, EVERY_LANE: game.version, **hits}.get(lane, 0)


def _nobody_came_between(action: Action, unseen: Sequence[Trace], all_remembered: bool) -> bool:
    """Are the events that an action's sender has not seen all its own, as far back as matters?"""
    for trace in reversed(unseen):
        if not trace.idempotency_key.startswith(action.follows):
            return False
        if action.lane == MOVES and trace.kind in _MOVES:
            return True  # that one counted, so whatever came before it had left the turn in play alone
    return all_remembered


def is_current(game: Game, action: Action) -> bool:
    """Does this action still mean what its sender meant?"""
    seen, lane = action.version, action.lane
    if action.follows and action.may_follow and seen is not None:
        unseen = [
            each for each in game.traces if each.version > seen and lane in (EVERY_LANE, _lane_of(each))
        ]
        if any(each.idempotency_key.startswith(action.follows) for each in unseen):
            return _nobody_came_between(action, unseen, game.version - seen <= len(game.traces))
    if action.about is not None:
        return action.about == digest(action.subject(game))
    return seen is None or _last_changed(game, lane) <= seen <= game.version
