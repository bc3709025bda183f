"""Everything that one table's game may differ in, as one frozen value."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from scorer.dice import MOST_DICE
from scorer.errors import Malformed
from scorer.text import checked_name

MOST_POINTS = 1_000_000_000


def _number(default: int, label: str, group: str, least: int = 0, most: int = 1_000_000) -> Any:
    return field(default=default, metadata={"label": label, "group": group, "range": (least, most)})


def _choice(label: str, group: str, **choices: str) -> Any:
    return field(default=next(iter(choices)), metadata={"label": label, "group": group, "choices": choices})


def _setting(default: str | bool, label: str, group: str) -> Any:
    return field(default=default, metadata={"label": label, "group": group})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are Zonk. A combination worth 0 is switched off."""

    name: str = _setting("Zonk", "Name", "The game")
    dice: int = _number(5, "Dice", "The game", 5, MOST_DICE)
    target: int = _number(10_000, "Target", "The game", 1, MOST_POINTS)
    opening: int = _number(0, "Opening score", "The game", most=100_000)
    minimum_bank: int = _number(0, "Minimum to bank", "The game", most=100_000)
    three_zonks: int = _number(0, "Penalty for three zonks running", "The game", most=100_000)
    ending: str = _choice(
        "Ending",
        "The game",
        at_once="The first to bank the target wins at once",
        last_turn="Every other player gets one last turn",
        finish_round="The round is finished",
    )
    throw_after_clear: bool = _setting(False, "A clear forces another throw", "The game")
    roll_off: bool = _setting(False, "A roll-off decides who starts", "The game")

    one: int = _number(100, "A 1", "Combinations")
    five: int = _number(50, "A 5", "Combinations")
    three_ones: int = _number(1000, "Three 1s", "Combinations")
    three_twos: int = _number(200, "Three 2s", "Combinations")
    three_threes: int = _number(300, "Three 3s", "Combinations")
    three_fours: int = _number(400, "Three 4s", "Combinations")
    three_fives: int = _number(500, "Three 5s", "Combinations")
    three_sixes: int = _number(600, "Three 6s", "Combinations")
    four_ones: int = _number(2500, "Four 1s", "Combinations")
    five_ones: int = _number(10_000, "Five 1s", "Combinations")
    low_straight: int = _number(0, "The Big One", "Combinations")
    high_straight: int = _number(0, "The 2-6 straight", "Combinations")
    six_straight: int = _number(0, "The six-dice straight", "Combinations")
    three_pairs: int = _number(0, "Three pairs", "Combinations")
    full_house: int = _number(0, "Full house", "Combinations")

    of_a_kind: str = _choice(
        "Four and more of a kind",
        "Four and more of a kind",
        none="No bonus",
        fixed="Fixed values",
        doubling="Each further die doubles the three",
    )
    four_of_a_kind: int = _number(1000, "Four of a kind", "Four and more of a kind")
    five_of_a_kind: int = _number(2000, "Five of a kind", "Four and more of a kind")
    six_of_a_kind: int = _number(3000, "Six of a kind", "Four and more of a kind")

    hits: str = _choice(
        "Hits",
        "Hits",
        total="For every so many points of the total",
        turn="For so many in one turn",
        off="Off",
    )
    hit_every: int = _number(1000, "Points for a hit", "Hits", 1, MOST_POINTS)
    hit_unit: str = _setting("hit", "A hit is called", "Hits")
    king_title: str = _setting("The Bong King", "The winner is called", "Hits")

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, about = getattr(self, setting.name), setting.metadata
            named = field_name(setting.name)
            if type(value) is not type(setting.default):
                kind = {int: "a whole number", bool: "true or false", str: "text"}[type(setting.default)]
                raise Malformed(f"{named} must be {kind}.")
            if "range" in about and not about["range"][0] <= value <= about["range"][1]:
                raise Malformed("{} must be from {:,} to {:,}.".format(named, *about["range"]))
            if "choices" in about and value not in about["choices"]:
                raise Malformed(f"{named} must be one of: {', '.join(about['choices'])}.")
            if isinstance(value, str):
                checked_name(value, named)
        for key in ("six_straight", "three_pairs"):
            if getattr(self, key) and self.dice < 6:
                raise Malformed(f"{field_name(key)} needs six dice or more. Set it to 0, or add dice.")
        if not any(getattr(self, s.name) for s in fields(self) if s.metadata["group"] == "Combinations"):
            raise Malformed(f"Nothing scores. Give {field_name('one')} or another combination a value.")

    @property
    def step(self) -> int:
        """Every hold's points, and the penalty, are multiples of this."""
        groups = ["Combinations"]
        if self.of_a_kind == "fixed":
            groups.append("Four and more of a kind")
        values = (getattr(self, s.name) for s in fields(self) if s.metadata["group"] in groups)
        return math.gcd(self.three_zonks, *(value for value in values if isinstance(value, int)))

    def least_to_bank(self, opened: bool) -> int:
        return self.minimum_bank if opened else max(self.opening, self.minimum_bank)


LABELS: dict[str, str] = {setting.name: setting.metadata["label"] for setting in fields(Rules)}


def field_name(key: str) -> str:
    """A setting under both its names: the form's and the file's."""
    return f"{LABELS[key]} ({key})"
