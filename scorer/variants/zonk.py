"""Zonk, 5000, Farkle and Zilch: any part of a throw that splits into combinations may be held."""

import math
from collections import Counter

from scorer.dice import Dice, count_dice, without
from scorer.rules.combinations import combinations_of
from scorer.rules.holds import hold_points
from scorer.rules.shapes import TRIPLES
from scorer.variants.variant import Fate, Judgement, Option, TurnState, Variant, best_first

_THE_BIG_ONE = (1, 2, 3, 4, 5)
_MOST_STEPS_TRIED = 1_000_000  # a larger total is taken on trust, if it is a whole number of steps


def _parts(dice: Dice) -> list[Dice]:
    """Returns every different selection of these dice, from none to all."""
    parts: list[Dice] = [()]
    for face, count in Counter(dice).items():
        parts = [part + (face,) * taken for part in parts for taken in range(count + 1)]
    return parts


class ZonkFamily(Variant):
    def _judge(self, state: TurnState, dice: Dice) -> Judgement:
        worth = hold_points(self.rules, state.triples)
        options = [self._option(state, dice, part, worth[part]) for part in _parts(dice) if part in worth]
        if not options and self.rules.nothing and len(dice) == self.rules.dice:
            options = [self._option(state, dice, dice, self.rules.nothing)]
        return (
            Judgement(Fate.SCORES, best_first(options), self._name(dice)) if options else Judgement(Fate.ZONK)
        )

    def _option(self, state: TurnState, dice: Dice, hold: Dice, points: int) -> Option:
        rules = self.rules
        if hold == dice:
            forced = "By these rules a clear must be thrown on." if rules.throw_after_clear else ""
            return Option(hold, points, TurnState(rules.dice, forced), clears=True)
        triples = set(state.triples)
        if rules.extend_triples:
            triples |= {face for face in hold if hold.count(face) >= 3 and getattr(rules, TRIPLES[face])}
        return Option(hold, points, TurnState(len(dice) - len(hold), triples=tuple(sorted(triples))))

    def _name(self, dice: Dice) -> str:
        if self.banks_itself(dice):
            return "Five 1s!"
        return "The Big One!" if self.rules.has_big_one and not without(_THE_BIG_ONE, dice) else ""

    def banks_itself(self, dice: Dice) -> bool:
        return bool(self.rules.five_ones) and dice.count(1) >= 5

    def can_make(self, points: int) -> bool:
        values = {each.points for each in combinations_of(self.rules)} | {self.rules.nothing}
        step = math.gcd(*values)
        steps, rest = divmod(points, step)
        if rest or steps > _MOST_STEPS_TRIED:
            return not rest
        sums = 1  # bit n is set once n steps can be made
        for value in values:
            while 0 < value <= points:  # by doubling, any number of them is added
                sums, value = (sums | sums << value // step) & ((2 << steps) - 1), value * 2
        return bool(sums >> steps)

    def why_no_hold(self, state: TurnState, dice: Dice, hold: Dice) -> str:
        worth = hold_points(self.rules, state.triples)
        if not any(part in worth for part in _parts(dice)):
            return "These dice score only when they are all held."
        scoring = max((part for part in _parts(hold) if part in worth), key=len, default=())
        idle = without(hold, scoring)
        if len(idle) > 1:
            return f"{count_dice(len(idle))} of that hold do not score: {self.spell(idle)}."
        place = {3: "fourth ", 6: "seventh "}.get(scoring.count(idle[0]), "")
        return f"The {place}{idle[0]} does not score, so it cannot be held."
