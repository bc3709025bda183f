"""The fold over a sheet's turns, which gives each its line: its points, and the standing after it."""

from collections.abc import Iterator, Sequence

from scorer.game.agreements import as_agreed
from scorer.game.offers import bank_of, is_first_throw, taken_over
from scorer.game.records import Roster, Turn
from scorer.game.scores import banked, penalty_for, why_void, zonked
from scorer.game.standings import Line, Standing, ended, fated, raced
from scorer.game.steps import steps_of
from scorer.variants.variant import Fate, Variant


def _line(variant: Variant, roster: Roster, before: Standing, turn: Turn, number: int) -> Line:
    """Returns what one turn comes to, from the standing before it."""
    if before.over:
        return Line(0, 0, "the game had already ended", before)
    standing = before._replace(round=before.round.after(roster, number, turn.player), last_bank=None)
    if turn.player in before.out:
        return Line(0, 0, "the player was out of the game", standing)
    if turn.player in before.finished:
        return Line(0, 0, "no turn was left in the final round", standing)
    rules, taken = before.rules, taken_over(before, turn)
    if not turn.end:
        return Line(0, 0, "", standing, taken)

    steps = list(steps_of(variant, turn.throws))
    score, points, penalty, void = before.scores[turn.player], 0, 0, ""
    fate = steps[-1].fate if steps and turn.typed_points is None else None
    if not score.has_played and (turn.throws or turn.end != "skip"):
        score = score._replace(has_played=True)
    if turn.end == "bank":
        points = turn.typed_points or taken + sum(step.points for step in steps)
        if fate != Fate.WINS and (void := why_void(rules, score, points)):
            points = 0
        else:
            score = banked(rules, score, points, number)
            standing = standing._replace(last_bank=bank_of(variant, turn, steps, points))
    elif turn.end == "zonk":
        failed_at_once = taken and is_first_throw(steps)
        penalty = penalty_for(rules, score, rules.piggyback_penalty if failed_at_once else 0)
        score = zonked(score, penalty, number)
    standing = raced(roster, standing.with_score(turn.player, score), turn.player, has_banked=points > 0)
    return Line(points, penalty, void, fated(roster, standing, turn.player, number, fate), taken)


def tally(
    variant: Variant, roster: Roster, turns: Sequence[Turn], start: int, standing: Standing
) -> Iterator[Line]:
    """Yields the lines of the turns from `start` on. `standing` is as the turn before those left it."""
    for number in range(start, len(turns)):
        line = _line(variant, roster, as_agreed(roster, standing, number), turns[number], number)
        if line.standing.finished and not line.standing.over and (turns[number].end or line.void):
            line = line._replace(standing=ended(roster, line.standing, number + 1))
        standing = line.standing
        yield line
