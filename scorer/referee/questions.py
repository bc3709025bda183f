"""Finds what is worth asking, from the paths that a search has left.

A rival is any path but the likeliest. It parts from that at some sighting, which is the one to ask about: the
answer there settles the rest. A sighting is also asked about when its likeliest explanation has a snag, such
as a guessed die.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scorer.game.evidence import IGNORE, UNSEEN_IDS, Question, Reply, Sighting
from scorer.game.position import Position
from scorer.game.steps import stake_of
from scorer.referee.search.beam import Path

_WORTH_ASKING = 0.12  # the chance of another score. A silent mistake costs about as much as eight questions
_WORTH_MARKING = 0.4  # the chance of other dice that score the same
_WORTH_OFFERING = 0.01  # the chance of an answer that gets a button
_CLOSE = _WORTH_ASKING / 2  # the chance of a rival whose turns are marked as doubtful too
_MOST_ANSWERS = 6


class _Rival(NamedTuple):
    path: Path
    chance: float


def _parting(best: Path, rival: Path) -> int:
    """Returns the place of the first sighting that they explain differently.

    Where a throw differs because only one of them joins a late die to it, it is that die's sighting.
    """
    pairs = list(zip(best.explanations, rival.explanations, strict=True))
    first = next((n for n in range(len(pairs)) if best.reply_to(n) != rival.reply_to(n)), len(pairs))
    for place, (a, b) in enumerate(pairs[first + 1 :], first + 1):
        if a and b:
            break
        if a or b:
            return place
    return first


def _scores(position: Position, first_turn: int) -> list[tuple[int, int]]:
    """Returns each turn's player and points. One in play counts as if it were banked."""
    return [
        (turn.player, 0 if turn.end == "zonk" else stake_of(position.variant, turn))
        for turn in position.turns[first_turn:]
        if turn.throws
    ]


def _concerned(best: Path, rivals: list[Path], seen: Sighting, first_turn: int) -> tuple[int, ...]:
    """Returns the ids of the sighting's turn, and of its neighbours if a rival has other throws in them."""
    turns = [turn for turn in best.position.turns[first_turn:] if turn.throws]
    own = max((n for n, turn in enumerate(turns) if turn.id <= seen.id + UNSEEN_IDS), default=-1)

    def differs(number: int) -> bool:
        dice = [throw.dice for throw in turns[number].throws]
        sheets = (rival.position.turns[first_turn:] for rival in rivals)
        return any(dice not in ([throw.dice for throw in turn.throws] for turn in sheet) for sheet in sheets)

    near = range(max(0, own - 1), min(len(turns), own + 2))
    is_in = own >= 0 and any(throw.seen == seen.id for throw in turns[own].throws)
    numbers = [number for number in near if (number == own and is_in) or differs(number)]
    if not numbers and own >= 0:
        numbers = [own]
    return tuple(turns[number].id for number in numbers if turns[number].typed_points is None)


def _question(best: Path, rivals: list[_Rival], seen: Sighting, place: int, first_turn: int) -> Question:
    """Returns the question on the sighting at this place, with the best path's reply as its first answer."""
    own = best.reply_to(place)
    chances: dict[Reply, float] = defaultdict(float)
    for path, chance in rivals:
        chances[path.reply_to(place)] += chance
    others = (reply for reply, chance in chances.items() if chance > _WORTH_OFFERING)
    answers = [own, *sorted(others, key=lambda reply: -chances[reply])]

    explained = (path.explanations[place] for path in (best, *(rival.path for rival in rivals)))
    shown = next(
        (each for each in explained if each and each.reply in answers and each.reply != IGNORE), None
    )
    # Only the likeliest path of each answer: the others also differ in doubts that are not this one's.
    close = {path.reply_to(place): path for path, chance in reversed(rivals) if chance > _CLOSE}
    explanation = best.explanations[place]
    return Question(
        (explanation and explanation.snag) or "rival",
        tuple(answers[:_MOST_ANSWERS]),
        shown.read if shown else seen.thrown,
        len(shown.reply.dice) - len(shown.read) if shown else 0,
        _concerned(best, list(close.values()), seen, first_turn),
    )


def questions_on(
    paths: Sequence[Path], sightings: Sequence[Sighting], first_turn: int, insisted: Sequence[int] = ()
) -> dict[int, Question]:
    """Returns the questions worth asking, by their sighting's id. The `insisted` ids get one anyway.

    The first path is the one on the sheet. A rival's chance is among the paths that agree up to its sighting.
    """
    best, questions = paths[0], {}
    parted = [(path, math.exp(path.weight - best.weight), _parting(best, path)) for path in paths]
    scores = _scores(best.position, first_turn)
    for place, (seen, explanation) in enumerate(zip(sightings, best.explanations, strict=True)):
        total = sum(share for _, share, parting in parted if parting >= place)
        rivals = [_Rival(path, share / total) for path, share, parting in parted if parting == place]
        other_score = sum(chance for path, chance in rivals if _scores(path.position, first_turn) != scores)
        is_close = other_score > _WORTH_ASKING or sum(rival.chance for rival in rivals) > _WORTH_MARKING
        if is_close or (explanation and explanation.snag) or seen.id in insisted:
            questions[seen.id] = _question(best, rivals, seen, place, first_turn)
    return questions
