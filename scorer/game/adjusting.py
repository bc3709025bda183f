"""Making, correcting and listing adjustments: points that are given or taken off, and are no turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorer.errors import Illegal, Malformed
from scorer.game.agreements import adjustments_before, with_rule_changes
from scorer.game.position import Position
from scorer.game.records import Adjustment
from scorer.game.standings import Standing, replaced
from scorer.rules.settings import MOST_POINTS
from scorer.text import one_line

LONGEST_REASON = 200
MOST_ADJUSTMENTS = 1000  # in a game. Each stores all those before it again, as part of the roster


class AdjustmentLine(NamedTuple):
    """An adjustment as the sheet has it."""

    number: int
    adjustment: Adjustment
    standing: Standing  # after it

    @property
    def total(self) -> int:
        return self.standing.scores[self.adjustment.player].total

    @property
    def void(self) -> str:
        """Why it does not count, which only a correction can bring about. Empty if it counts."""
        return "the game had already ended" if self.standing.over else ""


def checked_adjustment(adjustment: Adjustment) -> Adjustment:
    """Returns an adjustment with its reason trimmed. Raises `Malformed`."""
    if not adjustment.points:
        raise Malformed("An adjustment of 0 would change nothing. Give the points to add or to take off.")
    if abs(adjustment.points) > MOST_POINTS:
        raise Malformed(f"An adjustment can be of at most {MOST_POINTS:,} points.")
    return replace(adjustment, reason=one_line(adjustment.reason, "The reason", LONGEST_REASON))


def _with(position: Position, adjustments: Sequence[Adjustment]) -> Position:
    return position.with_roster(replace(position.roster, adjustments=tuple(adjustments)))


def adjust(position: Position, player: int, points: int, reason: str) -> Position:
    """Adds an adjustment. It counts at once, and so comes before the turn in play."""
    earlier = position.roster.adjustments
    turn = max([position.turn_number, *(each.turn for each in earlier[-1:])])
    adjustment = checked_adjustment(Adjustment(turn, player, points, reason))
    position.check_player(player)
    position.check_not_over()
    if len(earlier) >= MOST_ADJUSTMENTS:
        raise Illegal(f"A game can have at most {MOST_ADJUSTMENTS:,} adjustments. Correct an earlier one.")
    return _with(position, (*earlier, adjustment))


def starting_scores(totals: Sequence[int]) -> tuple[Adjustment, ...]:
    """Returns the adjustments that begin a game from each player's total on paper."""
    carried = (
        Adjustment(0, player, total, "carried over", carried=True) for player, total in enumerate(totals)
    )
    return tuple(checked_adjustment(each) for each in carried if each.points)


def adjustment_at(position: Position, number: int) -> Adjustment:
    if not 0 <= number < len(position.roster.adjustments):
        raise Illegal(f"There is no adjustment number {number} on the sheet.")
    return position.roster.adjustments[number]


def correct_adjustment(position: Position, number: int, player: int, points: int, reason: str) -> Position:
    """Changes an adjustment, which keeps its place on the sheet."""
    old = adjustment_at(position, number)
    corrected = checked_adjustment(replace(old, player=player, points=points, reason=reason))
    position.check_player(player)
    return _with(position, replaced(position.roster.adjustments, number, corrected))


def delete_adjustment(position: Position, number: int) -> Position:
    adjustment_at(position, number)
    adjustments = position.roster.adjustments
    return _with(position, adjustments[:number] + adjustments[number + 1 :])


def adjustment_lines(position: Position) -> Iterator[AdjustmentLine]:
    """Yields a game's adjustments, the oldest first."""
    roster = position.roster
    for turn in sorted({each.turn for each in roster.adjustments if each.turn <= len(position.turns)}):
        before = with_rule_changes(roster, position.standing_after(turn), turn)
        for number, standing in adjustments_before(roster, before, turn):
            yield AdjustmentLine(number, roster.adjustments[number], standing)
