"""What scores, for people to read. Every figure is the engine's own, so it cannot disagree with play."""

from itertools import islice
from typing import NamedTuple

from scorer.dice import Dice
from scorer.rules.combinations import combinations_of
from scorer.rules.holds import hold_points
from scorer.rules.settings import LABELS, Rules
from scorer.variants.lookup import Hold, legal_holds, variant_of
from scorer.variants.sun import SUN

_WIMPOUT: dict[str, list[Dice]] = {
    "A 5": [(5,)],
    "A 10": [(1,)],
    "The Sun": [(SUN,)],
    "A flash": [(face,) * 3 for face in (2, 3, 4, 5, 6, 1)],
    "The Sun with a pair": [(SUN, 6, 6)],
    "A freight train": [(face,) * 5 for face in (2, 4, 5)],
}


class Row(NamedTuple):
    name: str
    example: Hold
    others: list[Hold]  # dice of this kind that are worth something else


def _row(name: str, holds: list[Hold], stated: int | None = None) -> Row:
    example = next((hold for hold in holds if hold.points == stated), holds[0])
    return Row(name, example, [hold for hold in holds if hold.points != example.points])


def scoring_table(rules: Rules) -> list[Row]:
    if rules.variant == "wimpout":
        return [
            _row(name, [legal_holds(rules, dice)[0] for dice in kinds]) for name, kinds in _WIMPOUT.items()
        ]
    worth, kinds, stated = hold_points(rules), dict[str, list[Hold]](), dict[str, int]()
    for setting, dice, points in combinations_of(rules):
        name = f"{len(dice)} of a kind" if setting == "of_a_kind" else LABELS[setting]
        if setting == "low_straight" and not rules.has_big_one:
            name = "The 1-5 straight"
        kinds.setdefault(name, []).append(Hold(dice, worth[dice]))
        stated[name] = points
    rows = [_row(name, holds, stated[name]) for name, holds in kinds.items()]
    if rules.nothing:
        variant = variant_of(rules)
        idle = (dice for dice, _ in variant.throws(variant.start_state) if dice not in worth)
        whole = (hold for dice in idle for hold in legal_holds(rules, dice) if hold.dice == dice)
        rows += [Row(LABELS["nothing"], hold, []) for hold in islice(whole, 1)]
    return rows
