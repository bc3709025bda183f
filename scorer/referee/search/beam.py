"""A beam search over a few sightings in a row: the likeliest ways in which all of them came about.

A path explains every sighting so far, and ends in a position. For the next sighting, each path branches into
its `explanations`, taking that sighting alone or joined to those before it (`late_dice`). The best branches
are played, and become the new paths.

A reading that seemed likeliest at first loses its lead if the throws after it do not fit, which is all that
hindsight is.
"""

import dataclasses
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorer.dice import Dice
from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.evidence import IGNORE, RETHROW, UNSEEN_IDS, Reply, Sighting
from scorer.game.position import Position
from scorer.game.records import Decider
from scorer.game.roll_off import is_rolling_off, throw_off
from scorer.referee.search import priors
from scorer.referee.search.explanations import FARTHEST_BEHIND, Explanation, explanations
from scorer.referee.search.late_dice import came_at_once, joined
from scorer.referee.search.ways import lies_aside

_WIDTH = 12  # paths that are kept after each sighting
_MOST_PLAYED = 4 * _WIDTH  # branches. Many end in the same sheet, and so share a path
_MOST_PARTS = 3  # sightings of one throw
_AS_IT_STANDS = 3.0  # log odds for a throw on the sheet, where the evidence after it is not weighed again


class Path(NamedTuple):
    """One account of all the sightings so far, and the position that it ends in."""

    weight: float
    position: Position
    explanations: tuple[Explanation | None, ...]  # for each sighting. None if it joins the throw before

    def reply_to(self, place: int) -> Reply:
        """Returns what it says of the sighting at this place."""
        explanation = self.explanations[place]
        return explanation.reply if explanation else RETHROW


class _Branch(NamedTuple):
    """A path with one more explanation, not yet played. `seen` is made of so many `parts`."""

    weight: float
    path: Path
    seen: Sighting
    explanation: Explanation
    parts: int


def _throws_ending_with(sightings: Sequence[Sighting]) -> Iterator[tuple[int, Sighting, float]]:
    """Yields the last sighting alone, then joined to those before: its parts, the whole, and its weight."""
    for parts in range(1, min(_MOST_PARTS, len(sightings)) + 1):
        whole, weight = sightings[-parts], 0.0
        for late in sightings[len(sightings) - parts + 1 :]:
            if not (joining := joined(whole, late)):
                break
            whole, weight = joining[0], weight + joining[1]
        else:
            yield parts, whole, weight


def _may_be_one(parts: Sequence[Sighting], told: Mapping[int, Reply]) -> bool:
    """Do a person's answers allow these sightings to be one throw?

    The answer "rethrow" says that a sighting joins the one before it, and any other that it does not.
    """
    return all(
        (told[seen.id].choice == "rethrow") == (seen is not parts[0]) for seen in parts if seen.id in told
    )


def _held(position: Position, hold: Dice, aside: Dice) -> Position:
    """Returns the position with this hold from its last throw, noted as seen if it lies `aside`."""
    if hold and not position.throws:
        raise Illegal("The turn has ended.")
    if not hold or position.throws[-1].hold == hold:
        return position
    by: Decider = "seen" if lies_aside(position, hold, aside) else "guess"
    return position.with_turn(moves.with_last_hold(position.turn, hold, by))


def _thrown(position: Position, dice: Dice, seen: Sighting, first_id: int, player: int | None) -> Position:
    """Returns the position after a throw. Its ids come from its sighting, so weighing it again keeps them."""
    position = dataclasses.replace(position, next_id=first_id)
    if player is not None:
        reseated = position.with_turn(replace(position.turn, player=player))
        position = dataclasses.replace(reseated, next_id=first_id)
    return moves.throw(position, dice, seen.id)


def _played(position: Position, seen: Sighting, explanation: Explanation) -> Position:
    """Returns the position once a sighting is taken as explained. Raises `Illegal`."""
    reply = explanation.reply
    if reply == IGNORE:
        return position
    if is_rolling_off(position) and len(reply.dice) == 1 and not explanation.unseen:
        [die] = position.variant.as_pips(reply.dice)
        return throw_off(dataclasses.replace(position, next_id=seen.id), die)
    if reply.choice == "bank":
        position = moves.bank(position, "guess")
    elif reply.choice == "pass":
        position = moves.pass_dice(position, "guess")
    if position.current is None:
        return position
    if explanation.unseen:
        position = _held(position, explanation.unseen_after, explanation.aside)
        position = _thrown(position, explanation.unseen, seen, seen.id + UNSEEN_IDS, None)
    return _thrown(_held(position, reply.hold, explanation.aside), reply.dice, seen, seen.id, reply.player)


def _likeliest(branches: list[_Branch], first_turn: int) -> list[Path]:
    """Plays the best branches. Those that end in the same sheet become one path, and their chances add up."""
    paths: dict[object, Path] = {}
    branches.sort(key=lambda branch: -branch.weight)
    for weight, path, seen, explanation, parts in branches[:_MOST_PLAYED]:
        if weight < branches[0].weight - FARTHEST_BEHIND and paths:
            break
        try:
            position = _played(path.position, seen, explanation)
        except Illegal:
            continue
        key = position.turns[first_turn:], position.roster.roll_off
        if same := paths.get(key):
            paths[key] = same._replace(weight=same.weight + math.log1p(math.exp(weight - same.weight)))
        elif len(paths) < _WIDTH:
            paths[key] = Path(weight, position, (*path.explanations, explanation, *[None] * (parts - 1)))
    return sorted(paths.values(), key=lambda path: -path.weight)


def _branches(
    beams: list[list[Path]],
    sightings: Sequence[Sighting],
    told: Mapping[int, Reply],
    on_sheet: Mapping[int, Dice],
) -> list[_Branch]:
    """Returns the ways to explain the last sighting. `beams` has the paths before each sighting."""
    branches, best = [], -math.inf
    at_once = len(sightings) > 1 and came_at_once(*sightings[-2:])
    for parts, seen, joining in _throws_ending_with(sightings):
        for path in beams[-parts] if _may_be_one(sightings[-parts:], told) else ():
            so_far = path.weight + joining
            if at_once and parts == 1 and path.reply_to(-1) != IGNORE:
                so_far += priors.AT_ONCE
            for each in explanations(path.position, seen, told.get(seen.id), best - FARTHEST_BEHIND - so_far):
                if parts > 1 and each.reply == IGNORE:
                    continue  # they are joined only as a throw
                weight = so_far + each.weight + _AS_IT_STANDS * (on_sheet.get(seen.id) == each.reply.dice)
                branches.append(_Branch(weight, path, seen, each, parts))
                best = max(best, weight)
    return branches


def search(
    start: Position, sightings: Sequence[Sighting], told: Mapping[int, Reply], on_sheet: Mapping[int, Dice]
) -> list[Path]:
    """Returns the paths, the likeliest first. There are none if what a person has `told` cannot be played.

    Both mappings are by a sighting's id. `on_sheet` has the dice that are preferred for being there already.
    """
    beams, first_turn = [[Path(0, start, ())]], max(0, len(start.turns) - 1)
    for stop in range(1, len(sightings) + 1):
        beams.append(_likeliest(_branches(beams, sightings[:stop], told, on_sheet), first_turn))
    return beams[-1]
