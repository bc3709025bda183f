"""Plays a seed's game from the first throw to the last, and notes what happened."""

from abc import ABC, abstractmethod
from itertools import combinations

import msgspec
import numpy as np

from vision.synthetic.rehearsal.night_players import NightPlayers
from vision.synthetic.rehearsal.players import Players
from vision.synthetic.rehearsal.points import OPENING, points
from vision.synthetic.rehearsal.room import Room
from vision.synthetic.rehearsal.setups import Settings, film_setup, night_setup
from vision.synthetic.rehearsal.stage import Stage, value_of
from vision.synthetic.rehearsal.truth import Throw, Truth, Turn

_BANKING_STAKES = 250, 300, 350, 450, 600  # the stakes from which a player banks
_BANKS_A_CLEAR, _HOLDS_THE_BEST = 0.2, 0.65  # how often a player does so
_ENOUGH_POINTS = 4000  # the film ends before anybody can win
# How often things happen in a `Film`: in a throw, and between turns.
_FALLS_OFF, _BUMPS, _POINTS_AT_THEM = 0.04, 0.04, 0.12
_LEANS, _DRINKS, _TOYS = 0.15, 0.15, 0.04


class Game(ABC):
    """Makes the players' choices. How they handle the dice is left to each kind of game."""

    def __init__(self, players: Players) -> None:
        self.stage, self._rng, self._pause = players.stage, players.rng, players.pause
        self._truth = Truth(msgspec.to_builtins(self.stage.setup), [], [], [])
        self._totals, self._all = [0] * self.stage.setup.seats, list(range(self.stage.setup.dice_in_play))

    @abstractmethod
    def _throw(self, dice: list[int]) -> None:
        """Throws them, and notes it."""

    @abstractmethod
    def _prepare(self, held: list[int], loose: list[int]) -> None:
        """Sets the held dice aside and picks the loose ones up, or all of them if none is loose."""

    @abstractmethod
    def _play_turn(self, seat: int, following: int) -> None:
        """Calls `_score_turn`, and ends with the dice in the following player's hand."""

    @abstractmethod
    def _linger(self) -> None:
        """Lets the last throw lie."""

    def play(self) -> Truth:
        setup, turns = self.stage.setup, self._truth.turns
        self._pause(1, 1)
        while len(turns) < setup.turns and max(self._totals) < _ENOUGH_POINTS:
            self._play_turn(len(turns) % setup.seats, (len(turns) + 1) % setup.seats)
        self._throw(self._all)
        self._linger()
        return self._truth

    def _as_they_lie(self, dice: list[int], began: float, rest: float, stray: bool = False) -> Throw:
        stage = self.stage
        lying = sorted((value_of(stage.poses[die]), stage.pixel_of(die)) for die in dice)
        values, places = [value for value, _ in lying], [place for _, place in lying]
        return Throw(round(began, 2), round(rest, 2), round(stage.t, 2), values, places, stray)

    def _holds(self, loose: list[int]) -> dict[tuple[int, ...], int]:
        """Returns each choice among these dice that scores, with its points."""
        rules, values = self.stage.setup.rules, [value_of(pose) for pose in self.stage.poses]
        parts = (part for size in range(1, len(loose) + 1) for part in combinations(loose, size))
        return {part: worth for part in parts if (worth := points(rules, [values[die] for die in part]))}

    def _score_turn(self, seat: int) -> None:
        rng, loose, stake, rolls = self._rng, self._all, 0, []
        banks_from = rng.choice(_BANKING_STAKES)
        opening = 0 if self._totals[seat] else OPENING[self.stage.setup.rules]
        while True:
            self._throw(loose)
            rolls.append(self._truth.throws[-1].values)
            if not (holds := self._holds(loose)):
                banked = 0
                break
            best = max(holds, key=lambda part: (holds[part], len(part)))
            clear, banked = len(best) == len(loose), stake + holds[best]
            if banked >= opening and (rng.random() < _BANKS_A_CLEAR if clear else banked >= banks_from):
                break
            size = len(best) if clear or rng.random() < _HOLDS_THE_BEST else rng.choice([*map(len, holds)])
            held = max((part for part in holds if len(part) == size), key=holds.__getitem__)
            stake, loose = stake + holds[held], [die for die in loose if die not in held]
            self._prepare(list(held), loose)
            loose = loose or self._all
        self._truth.turns.append(Turn(seat, rolls, banked))
        self._totals[seat] += banked


class Night(Game):
    """A game night in a living room, where everybody handles the dice their own way."""

    def __init__(self, seed: int, settings: Settings) -> None:
        rng = np.random.default_rng(seed)
        self._setup = night_setup(seed, rng, settings)
        room = Room(self._setup, rng)
        self._people = NightPlayers(Stage(self._setup, rng, room), room, rng, settings)
        super().__init__(self._people)
        self._truth.setup["people"] = msgspec.to_builtins(self._people.people)

    def _throw(self, dice: list[int]) -> None:
        stage, people, setup, began = self.stage, self._people, self._setup, self.stage.t
        wild = len(dice) > 1 and not setup.tray and self._rng.random() < setup.strays
        rest = people.cast(dice, setup.cup, wild)
        people.look(dice)
        if stray := stage.out_of_picture(stage.poses[dice[0]]):
            people.fetch(dice[0])
            rest = stage.t
            people.look(dice)
        self._truth.throws.append(self._as_they_lie(dice, began, rest, stray))
        if self._rng.random() < setup.bustle / 2:
            people.wave((people.seat + 1) % setup.seats)

    def _prepare(self, held: list[int], loose: list[int]) -> None:
        if loose:
            self._people.hold(held)
        self._people.gather(loose or self.stage.lying)
        self._pause(0.1, 0.6)

    def _play_turn(self, seat: int, following: int) -> None:
        self._score_turn(seat)
        self._people.leave_the_picture()
        if self._rng.random() < self._setup.bustle:
            self._people.pass_across(seat)
        self._people.sit(following)
        self._people.gather(self.stage.lying)
        self._pause(0.2, 1.0)

    def _linger(self) -> None:
        self.stage.play(1.5)


class Film(Game):
    """One habit for the whole table, seen from above in steady light."""

    def __init__(self, seed: int, settings: Settings) -> None:
        rng = np.random.default_rng(seed)
        self._setup = film_setup(seed, rng, settings)
        self._people = Players(Stage(self._setup, rng), rng, self._setup.pace)
        super().__init__(self._people)

    def _throw(self, dice: list[int]) -> None:
        people, style, began = self._people, self._setup.throw, self.stage.t
        if len(dice) > 1 and style in ("toss", "pour") and self._rng.random() < _FALLS_OFF:
            people.throw(dice[1:], style)  # the other fell off the table, and is thrown again
            self._pause(2.5, 5)
            rest = people.throw(dice[:1], "toss")
        else:
            rest = people.throw(dice, style)
        if self._rng.random() < _BUMPS:
            self.stage.bump()
        self._pause(0.9, 2.6)
        self._truth.throws.append(self._as_they_lie(dice, began, rest))
        if self._rng.random() < _POINTS_AT_THEM:
            people.point(dice)

    def _pick_up(self, dice: list[int]) -> None:
        self._people.pick_up(dice, self._setup.pick_up, self._setup.hover)

    def _prepare(self, held: list[int], loose: list[int]) -> None:
        if loose and self._setup.hold == "away":
            self._people.pick_up(held)
        elif loose and self._setup.hold != "leave":
            self._people.set_aside(held, self._setup.hold)
        self._pick_up(loose or self.stage.lying)
        self._pause(0.2, 0.8)

    def _toy(self) -> None:
        """Drops one die idly, before taking them all."""
        die = self.stage.lying[:1]
        self._people.pick_up(die, hover=True)
        began, rest = self.stage.t, self._people.throw(die, "drop")
        self._pause(1, 3)
        self._truth.toyed.append(self._as_they_lie(die, began, rest))

    def _play_turn(self, seat: int, following: int) -> None:
        people, rng = self._people, self._rng
        if leans := rng.random() < _LEANS:
            people.lean(following)
        self._score_turn(seat)
        if leans:
            people.lean(following)
        if rng.random() < _DRINKS:
            people.drink()
        if self._setup.hand_over == "push":
            people.push_to(following)
        people.hand = self.stage.hands[following]
        if rng.random() < _TOYS:
            self._toy()
        self._pick_up(self.stage.lying)
        self._pause(0.3, 1.2)

    def _linger(self) -> None:
        self._pause(1.5, 1.5)
