"""What the last few rounds say about each player: where they sit, and where their held dice go.

Nothing is stored. A correction that gives a turn to someone else corrects this too.
"""

import math

from scorer.game.evidence import Sighting
from scorer.game.position import Position
from scorer.game.records import Throw

_ROUNDS = 4  # remembered, so that people can change chairs
_ARM_SPREAD = math.radians(16)  # of one player's arm from throw to throw, in filmed games
_STRAY_ARM = 0.01  # the share of arms that come from anywhere at all
_A_MATCH = 1.5  # log odds, at about one spread. Which of two arms is nearer than that is only chance
_OLDER = 0.8  # what an arm counts for, against that of the player's next throw
_HOLDS = 5  # that are asked where held dice go
_USUALLY_AWAY = 0.4  # the share of players who hold dice out of view, at a table of which nothing is known
_TABLE_COUNTS_FOR = 0.3  # of one hold of the player's own


def turns_remembered(position: Position) -> int:
    return _ROUNDS * len(position.roster.seats)


def _recent(position: Position) -> list[tuple[int, Throw, Sighting]]:
    """Returns the camera's throws, each with its player and its sighting, the latest first."""
    turns = position.turns[-turns_remembered(position) :]
    return [
        (turn.player, throw, seen)
        for turn in reversed(turns)
        for throw in reversed(turn.throws)
        if (seen := position.sighting_of(throw)) and not seen.photo
    ]


def arm_log_odds(position: Position, arm: float | None, view: float) -> list[float]:
    """Returns for each player the log odds that this arm is theirs and not a stranger's. 0 if unknown."""
    known: list[list[float]] = [[] for _ in position.roster.players]
    if arm is not None:
        for player, _, seen in _recent(position):
            if seen.arm is not None and seen.view == view:
                known[player].append(math.remainder(seen.arm - arm, math.tau))
    return [_match_log_odds(differences) if differences else 0.0 for differences in known]


def _match_log_odds(differences: list[float]) -> float:
    """Returns one player's log odds, from the angles to their earlier arms, the latest first."""
    counts = [_OLDER**age for age in range(len(differences))]
    near = sum(
        count * math.exp(-((difference / _ARM_SPREAD) ** 2) / 2)
        for count, difference in zip(counts, differences, strict=True)
    )
    return min(_A_MATCH, math.log(_STRAY_ARM + near / sum(counts) * math.sqrt(math.tau) / _ARM_SPREAD))


def chance_of_holding_out_of_view(position: Position, player: int) -> float:
    """Returns how often a player has lately taken held dice out of the picture.

    Until they have shown it, the table's habit counts.
    """
    all_dice = position.rules.dice
    later = [
        (own, len(seen.in_view) <= len(throw.dice))
        for own, throw, seen in _recent(position)
        if len(throw.dice) < all_dice
    ]
    table = (sum(away for _, away in later) + _USUALLY_AWAY * _HOLDS) / (len(later) + _HOLDS)
    own = [away for thrower, away in later if thrower == player][:_HOLDS]
    return (sum(own) + _TABLE_COUNTS_FOR * table) / (len(own) + _TABLE_COUNTS_FOR)
