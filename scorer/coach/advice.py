"""Advice for one turn: for the most points, or for the best chance of making a given number.

`aim_at` works out from the game what a player is playing for. An `Aim` then asks the solver what throwing on
is worth after each hold, and compares that with banking.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorer.coach.solver import Banking, Solver, solver_for
from scorer.dice import Dice, count_dice
from scorer.errors import Malformed
from scorer.game import moves
from scorer.game.position import Position
from scorer.game.scores import most_to_bank, penalty_for
from scorer.rules.settings import MOST_POINTS, Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import TurnState

WINS = "That wins the game."
LEAVES_OUT_OFFERS = "This leaves out what a bank offers the next player."
INEXACT = "These rules have too many stakes to try each, so the figures are close, not exact."
_OUT_OF_REACH = 1000  # steps. An exact finish that is further off does not change the play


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
    most: int | None = None  # that may be banked

    @property
    def solver(self) -> Solver:
        """A solver in whose steps the penalty can be counted, though a floor at zero has cut it."""
        if self.penalty % (step := self.rules.step):
            return solver_for(replace(self.rules, zonk_penalty=math.gcd(self.penalty, step)))
        return solver_for(self.rules)

    @property
    def floor(self) -> int:
        """The least stake that is worth banking."""
        return max(self.rules.least_to_bank(self.opened), self.need or 0, 1)

    def throwing_on(self, stake: int, state: TurnState) -> tuple[float | None, float]:
        """Returns the chance of making `need` if there is one, and the expected points."""
        solver, penalty = self.solver, self.penalty
        if self.need is not None:
            chance, added = solver.chasing(self.floor - stake, state)
            return chance, chance * stake + added
        # A penalty acts as more stake: lost by a zonk, and kept by a bank.
        least = self.rules.least_to_bank(self.opened)
        banking = Banking(least + penalty if least > stake else 0)
        if self.most is not None:
            banking = Banking(banking.least, self.most + penalty, penalty)
        return None, solver.throwing_on(stake + penalty, state, banking) - penalty

    def after_hold(self, stake: int, hold: Dice, state: TurnState) -> Advice:
        if not state.dice:
            return Advice(hold, "bank", float(stake), 0.0, 1.0)
        risk = variant_of(self.rules).zonk_chance(state)
        chance, expected = self.throwing_on(stake, state)
        banked = stake if self.most is None or stake <= self.most else 0
        solver, note = self.solver, ""
        if not solver.exact or (chance and not solver.chases_exactly(self.floor - stake)):
            note = INEXACT
        if stake >= self.floor and not state.must_throw and (self.need is not None or banked >= expected):
            return Advice(hold, "bank", float(banked), risk, None if chance is None else 1.0, note)
        if not risk and self.most is None:
            zonk = self.rules.words.zonk
            note = f"No throw of {count_dice(state.dice)} is a {zonk}, so throwing on never stops paying."
        return Advice(hold, "roll", expected, risk, chance, note)

    def after_throw(self, stake: int, state: TurnState, dice: Dice) -> Advice:
        options = variant_of(self.rules).judge(state, dice).options
        zonk = Advice((), "zonk", float(-self.penalty), 1.0, None if self.need is None else 0.0)
        choices = (self.after_hold(stake + option.points, option.dice, option.then) for option in options)
        return max(choices, key=lambda advice: merit(advice.chance, advice.expected), default=zonk)


def merit(chance: float | None, expected: float) -> tuple[float, float]:
    """Returns a key to rank choices by. The chance comes first, cut to 12 digits so that ties stay ties."""
    return float(f"{chance or 0:.11e}"), expected


def _with_caveat(rules: Rules, advice: Advice) -> Advice:
    return replace(advice, note=f"{advice.note} {LEAVES_OUT_OFFERS}".strip()) if rules.piggyback else advice


def advise(
    rules: Rules, dice: Iterable[int], *, stake: int = 0, opened: bool = True, need: int | None = None
) -> Advice:
    """Returns the best hold of a throw, and whether to throw on. `stake` was held before the throw."""
    for name, points in (("The stake", stake), ("The points needed", need or 0)):
        if not 0 <= points <= MOST_POINTS:
            raise Malformed(f"{name} must be from 0 to {MOST_POINTS:,}.")
    variant = variant_of(rules)
    throw = variant.checked(dice)
    aim = Aim(rules, opened, need, rules.zonk_penalty if need is None else 0)
    return _with_caveat(rules, aim.after_throw(stake, variant.state_for(throw), throw))


def _to_surpass(position: Position, number: int, player: int) -> int | None:
    """Returns the total that a player's last turn must pass, if it is their last."""
    roster, standing = position.roster, position.standing_before(number)
    if standing.leader is not None:
        to_beat = standing.scores[standing.leader].total
        return to_beat if to_beat >= standing.scores[player].total else None
    if standing.round.after(roster, number, player).number != standing.round.last:
        return None
    rivals = {*roster.present(number), *standing.contenders} - {player}
    totals = [standing.scores[other].total for other in rivals]
    return max((total for total in totals if total >= standing.scores[player].total), default=None)


def aim_at(position: Position, number: int, player: int) -> Aim:
    before = position.standing_before(number)
    rules, score = before.rules, before.scores[player]
    best, most = _to_surpass(position, number, player), most_to_bank(rules, score)
    if most is not None and most <= _OUT_OF_REACH * rules.step:
        return Aim(rules, score.opened, penalty=penalty_for(rules, score), most=most)
    if best is not None:
        return Aim(rules, score.opened, best - score.total + 1)
    return Aim(rules, score.opened, penalty=penalty_for(rules, score))


def _winning_bank(position: Position) -> Advice | None:
    """Returns the advice to bank, if some hold then wins the game."""
    player = position.turn.player
    for option in position.steps[-1].open_options:
        held = moves.hold(position, option.dice) if position.pending else position
        if not held.why_no_bank and moves.bank(held).winner == player:
            hold, risk = option.dice if position.pending else (), position.variant.zonk_chance(option.then)
            return Advice(hold, "bank", float(held.stake), risk, 1.0, WINS)
    return None


def advice_for(position: Position) -> Advice | None:
    """Returns advice for the turn in play, once it has a throw."""
    if not position.throws:
        return None
    if winning := _winning_bank(position):
        return winning
    aim = aim_at(position, position.turn_number, position.turn.player)
    stake, state = position.stake, position.turn_state
    if position.pending:
        return _with_caveat(aim.rules, aim.after_throw(stake, state, position.pending.dice))
    return _with_caveat(aim.rules, aim.after_hold(stake, (), state))
