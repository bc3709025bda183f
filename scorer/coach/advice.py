"""Advice for one turn: for the most points, or for the best chance of making a given number."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorer.coach.solver import solver_for
from scorer.dice import Dice, count_dice
from scorer.errors import Malformed
from scorer.game.position import Position
from scorer.rules.holds import dice_left, legal_holds, zonk_chance
from scorer.rules.settings import MOST_POINTS, Rules


@dataclass(frozen=True)
class Advice:
    hold: Dice
    action: str  # "roll", "bank" or "zonk"
    expected: float  # the turn's banked points, stake included
    zonk_chance: float  # of the dice left after `hold`
    chance: float | None  # of making `need`
    note: str = ""


@dataclass(frozen=True)
class Aim:
    """What a player is playing a turn for."""

    rules: Rules
    opened: bool = True
    need: int | None = None
    penalty: int = 0  # what a zonk would cost beyond the stake

    @property
    def floor(self) -> int:
        return max(self.rules.least_to_bank(self.opened), self.need or 0, 1)

    def throwing_on(self, stake: int, dice: int) -> tuple[float | None, float]:
        """The chance of making `need`, and the expected points."""
        solver = solver_for(self.rules)
        if self.need is not None:
            chance, added = solver.chasing(self.floor - stake, dice)
            return chance, chance * stake + added
        # A penalty acts as more stake: lost by a zonk, and kept by a bank.
        least = self.rules.least_to_bank(self.opened)
        floor = least + self.penalty if least > stake else 0
        return None, solver.throwing_on(stake + self.penalty, dice, floor) - self.penalty

    def after_hold(self, stake: int, hold: Dice, left: int) -> Advice:
        solver = solver_for(self.rules)
        risk = zonk_chance(self.rules, left)
        chance, expected = self.throwing_on(stake, left)
        may_bank = stake >= self.floor and not (self.rules.throw_after_clear and left == self.rules.dice)
        note = (
            ""
            if solver.exact
            else "These rules pay on at huge stakes, where the figures are close, not exact."
        )
        if may_bank and (self.need is not None or stake >= expected):
            return Advice(hold, "bank", float(stake), risk, None if chance is None else 1.0, note)
        if not risk:
            note = f"No throw of {count_dice(left)} can zonk, so throwing them on never stops paying."
        return Advice(hold, "roll", expected, risk, chance, note)

    def after_throw(self, stake: int, dice: Iterable[int]) -> Advice:
        throw = tuple(dice)
        options = [
            self.after_hold(stake + hold.points, hold.dice, dice_left(self.rules, throw, hold.dice))
            for hold in legal_holds(self.rules, throw)
        ]
        zonk = Advice((), "zonk", float(-self.penalty), 1.0, None if self.need is None else 0.0)
        return max(options, key=_merit, default=zonk)


def _merit(advice: Advice) -> tuple[float, float]:
    """The chance comes first, cut to 12 digits so that rounding errors do not break a tie."""
    return float(f"{advice.chance or 0:.11e}"), advice.expected


def advise(
    rules: Rules, dice: Iterable[int], *, stake: int = 0, opened: bool = True, need: int | None = None
) -> Advice:
    """The best hold of a throw, and whether to throw on. `stake` was held before the throw."""
    for name, points in (("The stake", stake), ("The points needed", need or 0)):
        if not 0 <= points <= MOST_POINTS:
            raise Malformed(f"{name} must be from 0 to {MOST_POINTS:,}.")
    return Aim(rules, opened, need).after_throw(stake, dice)


def aim_at(position: Position, number: int, player: int) -> Aim:
    rules, standing = position.rules, position.standing_before(number)
    score = standing.scores[player]
    if standing.leader is not None:
        return Aim(rules, score.opened, standing.scores[standing.leader].total - score.total + 1)
    return Aim(rules, score.opened, penalty=rules.three_zonks if score.zonks_running == 2 else 0)


def advice_for(position: Position) -> Advice | None:
    if not position.throws:
        return None
    player = position.turn.player
    aim = aim_at(position, position.turn_number, player)
    short = position.rules.target - position.standing.scores[player].total
    if position.rules.ending == "at_once" and position.bankable >= short:
        aim = Aim(aim.rules, aim.opened, short)
    if position.pending:
        return aim.after_throw(position.stake, position.pending.dice)
    return aim.after_hold(position.stake, (), position.dice_to_throw)
