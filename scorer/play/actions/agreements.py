"""What a table agrees between turns: points given or taken off, and new rules."""

from scorer.game import adjusting, rule_changes
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.action import Change
from scorer.reports.agreed import about_adjustment, about_new_rules


class Adjust(Change, frozen=True, tag="adjust"):
    player: int
    points: int
    reason: str = ""
    may_follow, is_announced = True, True

    def subject(self, game: Game) -> object:
        """Returns the adjustments so far, so that one which two screens enter counts once."""
        return game.position.roster.adjustments

    def changed(self, position: Position) -> tuple[Position, str]:
        after = adjusting.adjust(position, self.player, self.points, self.reason)
        name, total = after.name(self.player), after.standing.scores[self.player].total
        return after, f"{about_adjustment(after, after.roster.adjustments[-1])}. {name} has {total:,}."


class _OfAnAdjustment(Change, frozen=True):
    adjustment: int  # its number, counted from the game's first

    def subject(self, game: Game) -> object:
        return game.position.roster.adjustments[: self.adjustment + 1]


class CorrectAdjustment(_OfAnAdjustment, frozen=True, tag="correct_adjustment"):
    """What is not given stays as it was."""

    player: int | None = None
    points: int | None = None
    reason: str | None = None

    def changed(self, position: Position) -> tuple[Position, str]:
        old = adjusting.adjustment_at(position, self.adjustment)
        after = adjusting.correct_adjustment(
            position,
            self.adjustment,
            old.player if self.player is None else self.player,
            old.points if self.points is None else self.points,
            old.reason if self.reason is None else self.reason,
        )
        new = after.roster.adjustments[self.adjustment]
        return after, f"{about_adjustment(position, old)} corrected to {about_adjustment(after, new)}."


class DeleteAdjustment(_OfAnAdjustment, frozen=True, tag="delete_adjustment"):
    def changed(self, position: Position) -> tuple[Position, str]:
        old = about_adjustment(position, adjusting.adjustment_at(position, self.adjustment))
        return adjusting.delete_adjustment(position, self.adjustment), f"{old} is struck out."


class ChangeRules(Change, frozen=True, tag="change_rules"):
    options: dict[str, object]
    is_announced = True

    def subject(self, game: Game) -> object:
        return [change.settings for change in game.position.roster.rule_changes]

    def changed(self, position: Position) -> tuple[Position, str]:
        after = rule_changes.change_rules(position, self.options)
        return after, about_new_rules(position, after)
