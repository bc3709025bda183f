"""A beam search over a few sightings in a row: the likeliest ways in which all of them came about.

Each path explains every sighting so far, and ends in a position. A reading that seemed likeliest at first
loses its lead if the throws after it do not fit, which is all that hindsight is.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scorer.dice import Dice
from scorer.errors import Illegal
from scorer.game.evidence import Reply, Sighting
from scorer.game.position import Position
from scorer.referee import priors
from scorer.referee.explanations import FARTHEST_BEHIND, IGNORE, Explanation, explanations
from scorer.referee.late_dice import came_at_once, joined
from scorer.referee.replies import played

_WIDTH = 12  # paths
_MOST_PARTS = 3  # sightings of one throw
_AS_IT_STANDS = (
    3.0  # log odds for a throw that is on the sheet, where the evidence after it is not weighed again
)


class Path(NamedTuple):
    weight: float
    position: Position
    steps: tuple[Explanation | None, ...]  # for each sighting. None for one that joins the throw before


class _Branch(NamedTuple):
    weight: float
    path: Path
    seen: Sighting
    explanation: Explanation
    parts: int


def _throws_ending_with(sightings: Sequence[Sighting]) -> Iterator[tuple[int, Sighting, float]]:
    """The last sighting alone, and joined to those before it: how many parts, the throw, and its weight."""
    for parts in range(1, min(_MOST_PARTS, len(sightings)) + 1):
        whole, weight = sightings[-parts], 0.0
        for late in sightings[len(sightings) - parts + 1 :]:
            if not (joining := joined(whole, late)):
                break
            whole, weight = joining[0], weight + joining[1]
        else:
            yield parts, whole, weight


def _may_be_one(parts: Sequence[Sighting], told: Mapping[int, Reply]) -> bool:
    """The answer "rethrow" says that a sighting joins the one before it, and any other that it does not."""
    return all(
        (told[seen.id].choice == "rethrow") == (seen is not parts[0]) for seen in parts if seen.id in told
    )


def _likeliest(branches: list[_Branch], first_turn: int) -> list[Path]:
    """Plays the best branches. Those that end in the same sheet become one path, and their chances add up."""
    paths: dict[object, Path] = {}
    branches.sort(key=lambda branch: -branch.weight)
    for weight, path, seen, explanation, parts in branches[: 4 * _WIDTH]:
        if weight < branches[0].weight - FARTHEST_BEHIND and paths:
            break
        try:
            position = played(path.position, seen, explanation)
        except Illegal:
            continue
        key = position.turns[first_turn:], position.roster.roll_off
        if same := paths.get(key):
            paths[key] = same._replace(weight=same.weight + math.log1p(math.exp(weight - same.weight)))
        elif len(paths) < _WIDTH:
            paths[key] = Path(weight, position, (*path.steps, explanation, *[None] * (parts - 1)))
    return sorted(paths.values(), key=lambda path: -path.weight)


def _branches(
    beams: list[list[Path]],
    sightings: Sequence[Sighting],
    told: Mapping[int, Reply],
    standing: Mapping[int, Dice],
) -> list[_Branch]:
    """The ways to explain the last sighting. `beams` has the paths before each of them."""
    branches, best = [], -math.inf
    at_once = len(sightings) > 1 and came_at_once(*sightings[-2:])
    for parts, seen, joining in _throws_ending_with(sightings):
        for path in beams[-parts] if _may_be_one(sightings[-parts:], told) else ():
            so_far = path.weight + joining
            if at_once and parts == 1 and not (path.steps[-1] and path.steps[-1].reply == IGNORE):
                so_far += priors.AT_ONCE
            for each in explanations(path.position, seen, told.get(seen.id), best - FARTHEST_BEHIND - so_far):
                if parts > 1 and each.reply == IGNORE:
                    continue  # they are joined only as a throw
                weight = so_far + each.weight + _AS_IT_STANDS * (standing.get(seen.id) == each.reply.dice)
                branches.append(_Branch(weight, path, seen, each, parts))
                best = max(best, weight)
    return branches


def search(
    start: Position, sightings: Sequence[Sighting], told: Mapping[int, Reply], standing: Mapping[int, Dice]
) -> list[Path]:
    """The likeliest paths first. There are none if what a person has `told` cannot be played.

    Both mappings are by a sighting's id. `standing` has the dice that are preferred, for being on the sheet.
    """
    beams, first_turn = [[Path(0, start, ())]], max(0, len(start.turns) - 1)
    for stop in range(1, len(sightings) + 1):
        beams.append(_likeliest(_branches(beams, sightings[:stop], told, standing), first_turn))
    return beams[-1]
