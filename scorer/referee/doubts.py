"""Finds what is worth asking, from the paths that a search has left.

Each rival of the likeliest path parts from it at some sighting, and that is the one to ask about: the answer
there settles the rest. A sighting is also asked about when its likeliest explanation has a snag.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from scorer.game.evidence import Question, Reply, Sighting, Snag
from scorer.game.position import Position
from scorer.game.steps import stake_of
from scorer.referee.beam import Path
from scorer.referee.explanations import IGNORE, Explanation

RETHROW = Reply("rethrow")
_WORTH_ASKING = 0.12  # the chance of another score. A silent mistake costs about as much as eight questions
_WORTH_MARKING = 0.4  # the chance of other dice that score the same
_WORTH_OFFERING = 0.01
_MOST_ANSWERS = 6


def _reply_of(step: Explanation | None) -> Reply:
    return step.reply if step else RETHROW


def _parting(best: Path, rival: Path) -> int:
    """The place of the first sighting that they explain differently.

    Where a throw differs because only one of them joins a late die to it, it is that die's sighting.
    """
    pairs = list(zip(best.steps, rival.steps, strict=True))
    first = next((place for place, (a, b) in enumerate(pairs) if _reply_of(a) != _reply_of(b)), len(pairs))
    for place, (a, b) in enumerate(pairs[first + 1 :], first + 1):
        if a and b:
            break
        if a or b:
            return place
    return first


def _scores(position: Position, first_turn: int) -> dict[int, object]:
    """By a turn's id, what it comes to. One in play counts as if it were banked."""
    return {
        turn.id: (turn.player, turn.end != "zonk" and stake_of(position.variant, turn))
        for turn in position.turns[first_turn:]
        if turn.throws
    }


def _concerned(best: Path, rivals: list[Path], seen: Sighting, first_turn: int) -> tuple[int, ...]:
    """The ids of the turn that the sighting falls in, and of its neighbours if a rival has them otherwise."""
    turns = [turn for turn in best.position.turns[first_turn:] if turn.throws]
    own = max((n for n, turn in enumerate(turns) if turn.id <= seen.id + 2), default=-1)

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


def questions_on(
    paths: Sequence[Path], sightings: Sequence[Sighting], first_turn: int, insisted: Sequence[int] = ()
) -> dict[int, Question]:
    """By a sighting's id. The first path is on the sheet. The `insisted` ids get a question anyway."""
    best, questions = paths[0], {}
    partings = [_parting(best, path) for path in paths]
    scores = [list(_scores(path.position, first_turn).values()) for path in paths]
    for place, (seen, step) in enumerate(zip(sightings, best.steps, strict=True)):
        weights = {
            n: math.exp(path.weight - best.weight) for n, path in enumerate(paths) if partings[n] >= place
        }
        chances = {n: weight / sum(weights.values()) for n, weight in weights.items()}
        rivals = [n for n in chances if partings[n] == place]
        other_score = sum(chances[n] for n in rivals if scores[n] != scores[0])
        snag: Snag | None = step.snag if step else None
        if (
            other_score > _WORTH_ASKING
            or sum(chances[n] for n in rivals) > _WORTH_MARKING
            or seen.id in insisted
        ):
            snag = snag or "rival"
        if not snag:
            continue
        offered: dict[Reply, float] = defaultdict(float, {_reply_of(step): 2.0})
        for n in rivals:
            offered[_reply_of(paths[n].steps[place])] += chances[n]
        answers = sorted(
            (each for each in offered if offered[each] > _WORTH_OFFERING), key=lambda r: -offered[r]
        )
        steps = (paths[n].steps[place] for n in (0, *rivals) if _reply_of(paths[n].steps[place]) in answers)
        shown = next((each for each in steps if each and each.reply != IGNORE), None)
        # Only the likeliest path of each answer: the others also differ in doubts that are not this one's.
        close = {
            _reply_of(paths[n].steps[place]): paths[n]
            for n in reversed(rivals)
            if chances[n] > _WORTH_ASKING / 2
        }
        questions[seen.id] = Question(
            snag,
            tuple(answers[:_MOST_ANSWERS]),
            shown.read if shown else seen.thrown,
            len(shown.reply.dice) - len(shown.read) if shown else 0,
            _concerned(best, list(close.values()), seen, first_turn),
        )
    return questions
