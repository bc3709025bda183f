"""What a seed decides before the first throw: the table, the camera and the players' habits."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec
from numpy.random import Generator

Rules = Literal["zonk", "5000", "farkle"]
Settings = Mapping[str, Any]  # by the name of a field, in place of what the seed would choose
_Positive = Annotated[float, msgspec.Meta(gt=0)]
_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
LOW = 45  # degrees of tilt, beyond which the camera stands on the table


class CannotFilm(Exception):
    """A program that filming needs is not installed, or the settings leave no room for a throw."""


class Setup(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rules: Rules
    seats: Annotated[int, msgspec.Meta(ge=2, le=8)]
    turns: int = 8  # at most
    table: Literal["felt", "oak", "walnut", "cloth"]
    dice: Literal["white", "red", "black", "blue"]
    tray: bool
    tilt: Annotated[float, msgspec.Meta(ge=0, le=80)]  # degrees from straight down
    distance: _Positive  # from the camera to the middle of the table
    size: tuple[int, int] = 960, 540
    fps: Annotated[int, msgspec.Meta(gt=0)]
    light: _Positive

    @property
    def dice_in_play(self) -> int:
        return 6 if self.rules == "farkle" else 5


class FilmSetup(Setup, frozen=True, kw_only=True):
    throw: Literal["toss", "drop", "pour", "slam"]
    hold: Literal["row", "leave", "slide", "away"]
    pick_up: Literal["one_by_one", "sweep"]
    hand_over: Literal["collect", "push"]  # the next player takes the dice, or they are pushed over in a heap
    hover: bool  # the hand stays in view with the dice in its fist
    pace: _Positive


class NightSetup(Setup, frozen=True, kw_only=True):
    cup: Literal["", "pour", "slam"]  # if there is one, everybody uses it
    room: Literal["steady", "television", "party", "smoke"]
    wobbly: bool
    autofocus: bool
    strays: _Share = 0.08  # of throws, in which a die rolls out of the picture and is fetched
    bustle: _Share = 0.15  # of turns, after which a glass is handed across. People wave half as often


class Habits(msgspec.Struct, frozen=True):
    """How one player handles the dice at a game night."""

    throw: Literal["toss", "drop", "roll"]
    hold: Literal["row", "leave", "nudge", "away", "other_hand"]
    pick_up: Literal["one_by_one", "grab", "rake"]
    stays: bool  # the hand stays over the table
    pace: _Positive


# An option listed twice is twice as likely. Any change here, even of order, changes every seed's game.
_Options = dict[str, Sequence[object]]
_TABLES, _DICE = ["felt", "oak", "walnut", "cloth"], ["white", "red", "white", "black", "blue"]
_FILMS: _Options = {
    "throw": ["toss", "drop", "pour", "toss", "slam"],
    "hold": ["row", "leave", "slide", "away"],
    "pick_up": ["one_by_one", "sweep"],
    "hand_over": ["collect", "push"],
    "hover": [False, True],
    "pace": [1, 1.3],
    "rules": ["zonk", "5000"],
    "seats": [2, 3, 4],
    "table": _TABLES,
    "dice": _DICE,
    "tilt": [0, 15, 30, 40],
    "tray": [False, False, True],
    "fps": [15, 15, 15, 24],
    "light": [1, 1, 0.6],
}
_NIGHTS: _Options = {
    "rules": ["zonk", "5000", "farkle"],
    "seats": [2, 3, 4, 5],
    "cup": ["", "", "", "", "pour", "slam"],
    "table": _TABLES,
    "dice": _DICE,
    "tilt": [0, 20, 40, 52, 60],
    "tray": [False, False, False, True],
    "fps": [15, 20, 30],
    "light": [1, 0.8, 0.6],
    "room": ["steady", "television", "party", "smoke"],
    "wobbly": [False, True],
    "autofocus": [False, True],
}
_HABITS: _Options = {
    "throw": ["toss", "drop", "roll", "roll"],
    "hold": ["row", "leave", "nudge", "nudge", "away", "other_hand"],
    "pick_up": ["one_by_one", "grab", "grab", "rake"],
    "stays": [False, True, True],
    "pace": [1, 1.3, 1.6, 2],
}
_FROM_ABOVE, _FROM_LOW = 40, 34  # the camera's distance


def _drawn(options: _Options, rng: Generator) -> dict[str, Any]:
    return {name: each[int(rng.integers(len(each)))] for name, each in options.items()}


def _in_turn(options: _Options, seed: int, *names: str) -> dict[str, Any]:
    """Takes these options in turn, so that any twenty seeds in a row give every pairing of five and four."""
    return {name: options[name][seed % len(options[name])] for name in names}


def film_setup(seed: int, rng: Generator, settings: Settings) -> FilmSetup:
    chosen = _drawn(_FILMS, rng) | _in_turn(_FILMS, seed, "throw", "hold")
    return msgspec.convert({"distance": _FROM_ABOVE, **chosen, **settings}, FilmSetup)


def night_setup(seed: int, rng: Generator, settings: Settings) -> NightSetup:
    """Draws a night's table. A camera that stands on it is nearer, and has no tray's rim in its way."""
    own = {name: value for name, value in settings.items() if name not in _HABITS}
    msgspec.convert({**{name: each[0] for name, each in _HABITS.items()}, **settings}, Habits)  # fail early
    chosen = _drawn(_NIGHTS, rng) | _in_turn(_NIGHTS, seed, "tilt", "room")
    setup = msgspec.convert({"distance": _FROM_ABOVE, **chosen, **own}, NightSetup)
    if setup.tilt <= LOW:
        return setup
    return msgspec.structs.replace(setup, tray=False, distance=own.get("distance", _FROM_LOW))


def habits(rng: Generator, settings: Settings) -> Habits:
    return msgspec.convert({**_drawn(_HABITS, rng), **settings}, Habits)
