"""Everything that one table's game may differ in, as one frozen value.

Each field of `Rules` is a setting. Its name is the TOML key and the API's option, and its metadata has the
label and the limits that forms and error messages use.
"""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from scorer.dice import MOST_DICE
from scorer.errors import Malformed
from scorer.rules.shapes import OF_A_KIND, SHAPES
from scorer.rules.words import WORDS, Words
from scorer.text import storable_name

MOST_POINTS = 1_000_000_000
NEED_SIX_DICE = ("six_straight", "three_pairs", "four_and_pair", "two_triplets", "nothing")
WIMPOUT_DICE, WIMPOUT_STEP = 5, 5
# Those that a table may change during a game. None of them alters what a throw comes to.
CHANGEABLE = (
    "target", "rounds", "ending", "exact_finish", "opening", "minimum_bank",
    "zonk_penalty", "three_zonks", "floor_at_zero", "piggyback", "piggyback_penalty", "hits", "hit_every",
)  # fmt: skip


def _number(default: int, label: str, least: int = 0, most: int = 1_000_000) -> Any:
    return field(default=default, metadata={"label": label, "range": (least, most)})


def _choice(label: str, **choices: str) -> Any:
    return field(default=next(iter(choices)), metadata={"label": label, "choices": choices})


def _setting(default: str | bool, label: str) -> Any:
    return field(default=default, metadata={"label": label})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A game's settings. The defaults are Zonk, and can never change: stored rules lack later settings."""

    name: str = _setting("Zonk", "Name")
    variant: str = _choice("Kind of game", zonk="Zonk and its family", wimpout="Cosmic Wimpout")
    zonk_word: str = _choice("A throw without a score is a", **{word: word for word in WORDS})
    dice: int = _number(5, "Dice", 5, MOST_DICE)
    target: int = _number(10_000, "Target", most=MOST_POINTS)
    rounds: int = _number(0, "Rounds, at most")
    ending: str = _choice(
        "Ending",
        at_once="The first to bank the target wins at once",
        last_turn="Every other player gets one last turn",
        finish_round="The round is finished",
        last_licks="Last licks: pass the leader, or be out",
    )
    exact_finish: bool = _setting(False, "The target must be hit exactly")
    roll_off: bool = _setting(False, "A roll-off decides who starts")

    opening: int = _number(0, "Opening score", most=100_000)
    minimum_bank: int = _number(0, "Minimum to bank", most=100_000)
    three_zonks: int = _number(0, "Penalty for three running without a score", most=100_000)
    zonk_penalty: int = _number(0, "Penalty for every turn without a score", most=100_000)
    floor_at_zero: bool = _setting(False, "No penalty takes a total below zero")
    throw_after_clear: bool = _setting(False, "A clear forces another throw")
    reroll: str = _choice(
        "When a throw shows the face of the flash",
        all="All its dice are thrown again",
        matching="Only the matching dice are thrown again",
    )
    piggyback: bool = _setting(False, "Piggybacking: the next player may take over a bank")
    piggyback_penalty: int = _number(0, "Penalty for a take-over that fails at once", most=100_000)

    one: int = _number(100, "A 1")
    five: int = _number(50, "A 5")
    three_ones: int = _number(1000, "Three 1s")
    three_twos: int = _number(200, "Three 2s")
    three_threes: int = _number(300, "Three 3s")
    three_fours: int = _number(400, "Three 4s")
    three_fives: int = _number(500, "Three 5s")
    three_sixes: int = _number(600, "Three 6s")
    extend_triples: bool = _setting(False, "A later die of a held triple's face scores the triple again")
    four_ones: int = _number(2500, "Four 1s")
    five_ones: int = _number(10_000, "Five 1s")
    of_a_kind: str = _choice(
        "Four and more of a kind",
        none="No bonus",
        fixed="Fixed values",
        doubling="Each further die doubles the three",
        adding="Each further die adds the three again",
    )
    four_of_a_kind: int = _number(1000, "Four of a kind")
    five_of_a_kind: int = _number(2000, "Five of a kind")
    six_of_a_kind: int = _number(3000, "Six of a kind")
    low_straight: int = _number(0, "The Big One")
    high_straight: int = _number(0, "The 2-6 straight")
    six_straight: int = _number(0, "The six-dice straight")
    full_house: int = _number(0, "Full house")
    three_pairs: int = _number(0, "Three pairs")
    four_and_pair: int = _number(0, "Four of a kind with a pair")
    two_triplets: int = _number(0, "Two triplets")
    nothing: int = _number(0, "All the dice, and nothing that scores")

    hits: str = _choice(
        "Hits", total="For every so many points of the total", turn="For so many in one turn", off="Off"
    )
    hit_every: int = _number(1000, "Points for a hit", most=MOST_POINTS)
    hit_unit: str = _setting("hit", "A hit is called")
    king_title: str = _setting("The Bong King", "The winner is called")

    def __post_init__(self) -> None:
        for setting in fields(self):
            _check_value(setting.name, getattr(self, setting.name))
        if not (self.target or self.rounds):
            raise Malformed(
                f"{field_name('target')} can be 0 only in a game of so many {field_name('rounds')}."
            )
        if not self.hit_every:
            object.__setattr__(self, "hits", "off")
        if self.variant == "wimpout":
            if self.dice != WIMPOUT_DICE:
                raise Malformed(f"{field_name('dice')} must be {WIMPOUT_DICE} in Cosmic Wimpout.")
            return
        for key in NEED_SIX_DICE:
            if getattr(self, key) and self.dice < 6:
                raise Malformed(f"{field_name(key)} needs six dice or more. Set it to 0, or add dice.")
        if not any(getattr(self, key) for key in SHAPES if key not in OF_A_KIND.values()):
            raise Malformed(f"Nothing scores. Give {field_name('one')} or another combination a value.")

    @property
    def shape_points(self) -> dict[str, int]:
        """The points of each setting in `SHAPES` that is switched on, and that so many dice can make."""
        unused = () if self.of_a_kind == "fixed" else OF_A_KIND.values()
        possible = (key for key, shapes in SHAPES.items() if len(shapes[0]) <= self.dice)
        return {key: getattr(self, key) for key in possible if getattr(self, key) and key not in unused}

    @property
    def step(self) -> int:
        """The largest number that divides every hold's points, and any penalty for a whole turn."""
        points = [WIMPOUT_STEP] if self.variant == "wimpout" else [self.nothing, *self.shape_points.values()]
        return math.gcd(self.three_zonks, self.zonk_penalty, *points)

    @property
    def has_big_one(self) -> bool:
        """Is 1-2-3-4-5 the throw that a table calls out? It is not where 2-3-4-5-6 is worth more."""
        return 0 < self.low_straight >= self.high_straight

    @property
    def words(self) -> Words:
        return WORDS[self.zonk_word]

    def least_to_bank(self, opened: bool) -> int:
        return self.minimum_bank if opened else max(self.opening, self.minimum_bank)


SETTINGS = {setting.name: setting for setting in fields(Rules)}
LABELS: dict[str, str] = {key: setting.metadata["label"] for key, setting in SETTINGS.items()}


def field_name(key: str) -> str:
    """Returns a setting under both its names, the form's and the file's."""
    return f"{LABELS[key]} ({key})"


def _check_value(key: str, value: Any) -> None:
    about, kind, named = SETTINGS[key].metadata, type(SETTINGS[key].default), field_name(key)
    if type(value) is not kind:
        wanted = {int: "a whole number", bool: "true or false", str: "text"}[kind]
        raise Malformed(f"{named} must be {wanted}.")
    if "range" in about and not about["range"][0] <= value <= about["range"][1]:
        raise Malformed("{} must be from {:,} to {:,}.".format(named, *about["range"]))
    if "choices" in about and value not in about["choices"]:
        raise Malformed(f"{named} must be one of: {', '.join(about['choices'])}.")
    if isinstance(value, str):
        storable_name(value, named)
