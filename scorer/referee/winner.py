"""Finds the open questions on which the winner depends. Nothing else waits for an answer."""

from contextlib import suppress

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game.position import Position
from scorer.game.standings import Standing
from scorer.referee.hindsight import answered


def _other_endings(position: Position, id: int) -> list[Standing]:
    """Returns how the game would stand after each of a question's other answers."""
    endings = []
    for reply in position.questions[id].answers[1:]:
        with suppress(Illegal):
            endings.append(answered(position, id, reply).standing)
    return endings


def _decisive(position: Position) -> set[int]:
    """Returns the ids of the questions that could take the win away.

    Those that could do so alone come first. Failing any, it is those that could close the gap together.
    """
    standing, winner = position.standing, position.standing.leader
    endings = {id: _other_endings(position, id) for id in position.questions}
    alone = {id for id in endings if any((each.over, each.leader) != (True, winner) for each in endings[id])}
    if alone or winner is None:
        return alone

    def lead(ending: Standing, rival: int) -> int:
        return ending.scores[winner].total - ending.scores[rival].total

    for rival in set(standing.contenders) - {winner}:
        now = lead(standing, rival)
        swings = {id: max((now - lead(each, rival) for each in endings[id]), default=0) for id in endings}
        if 0 < now <= sum(swing for swing in swings.values() if swing > 0):
            return {id for id, swing in swings.items() if swing > 0}
    return set()


def with_winner_weighed(position: Position) -> Position:
    """Marks the questions that the winner must wait for, if play is over."""
    if not (position.is_over and position.questions):
        return position
    decisive = _decisive(position)
    return position.with_rulings(
        replace(position.rulings[id], question=replace(question, decisive=id in decisive))
        for id, question in position.questions.items()
    )
