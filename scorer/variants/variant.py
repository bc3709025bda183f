"""The one owner of a turn's mechanics. Moves, corrections, the referee, the pages and the solver ask it.

A turn is a walk from one `TurnState` to the next. `Variant.judge` takes a state and the dice thrown in it,
and gives a `Judgement`: the throw's `Fate`, and each `Option` for going on, which is a hold, its points and
the state that follows.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from scorer.dice import FACES, Dice, checked_dice, count_dice, parse_dice, throws_of, without
from scorer.errors import Illegal
from scorer.rules.settings import Rules

_REMEMBERED_THROWS = 8192


class TurnState(NamedTuple):
    """What is to be thrown next, and all that the turn so far means for that throw, bar the stake."""

    dice: int
    must_throw: str = ""  # why the turn may not be banked here
    triples: Dice = ()  # the faces that `extend_triples` counts
    flash: int = 0  # the face of a flash that is still to be cleared
    sun: float = 0.0  # the chance, going by the values alone, that the Sun's die is among the dice
    sun_held: bool = False
    kept: Dice = ()  # dice that stay as they fell, and join the next throw

    @property
    def whole(self) -> int:
        """How many dice the next throw has on the sheet."""
        return self.dice + len(self.kept)


class Option(NamedTuple):
    """One way to go on from a throw."""

    dice: Dice  # to hold. None, after a void throw
    points: int
    then: TurnState
    clears: bool = False


class Fate(Enum):
    SCORES = auto()
    ZONK = auto()
    VOID = auto()  # it is thrown again
    WINS = auto()  # the game, at once
    OUT = auto()  # of the game


class Judgement(NamedTuple):
    fate: Fate
    options: tuple[Option, ...] = ()  # the best first
    name: str = ""  # what the table would call out


class Variant(ABC):
    """A subclass says what a throw comes to. Its other hooks default to ordinary dice."""

    faces: tuple[int, ...] = tuple(FACES)  # in the order in which they are shown
    unique_faces: frozenset[int] = frozenset()  # those that only one of the dice has

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.start_state = self.state_with(rules.dice)
        self.judge = lru_cache(_REMEMBERED_THROWS)(self._judge)
        self.zonk_chance = lru_cache(None)(self._zonk_chance)

    @abstractmethod
    def _judge(self, state: TurnState, dice: Dice) -> Judgement:
        """Returns what a throw comes to. Callers use `judge`, which remembers it."""

    @abstractmethod
    def why_no_hold(self, state: TurnState, dice: Dice, hold: Dice) -> str:
        """Returns the refusal for a part of the throw that is none of its options."""

    @abstractmethod
    def can_make(self, points: int) -> bool:
        """Could scoring dice add up to so many? It does not ask whether one turn could throw them."""

    def state_with(self, count: int) -> TurnState:
        """Returns the state with so many dice to throw, in a turn of which nothing else is known."""
        return TurnState(count)

    def passed_on(self, state: TurnState) -> TurnState:
        """Returns what a bank has left for another player to throw. Nothing that was held counts for them."""
        return self.state_with(state.dice)

    def throws(self, state: TurnState) -> Iterator[tuple[Dice, float]]:
        """Yields every throw that is not void, with its chance of being the first such."""
        return throws_of(state.dice)

    def why_impossible(self, state: TurnState, dice: Dice) -> str:
        """Returns why a throw of the right size cannot have fallen so, or nothing if it can."""
        return ""

    def bank_option(self, options: tuple[Option, ...]) -> Option:
        """Returns the hold that banking straight after a throw takes."""
        return options[0]

    def banks_itself(self, dice: Dice) -> bool:
        """Is this throw banked without a word, when that reaches the target?"""
        return False

    def remark(self, option: Option) -> str:
        """Returns what a hold's dice do not say by themselves, in a few words."""
        return ""

    def as_pips(self, dice: Dice) -> Dice:
        """Returns dice as a count of their pips gives them, sorted. Seen dice are compared in this form."""
        return tuple(sorted(dice))

    def question_between(self, first: Dice, second: Dice) -> tuple[str, str] | None:
        """Returns what to ask and why, if two readings differ in a way that is peculiar to this game."""
        return None

    def checked(self, values: Iterable[int]) -> Dice:
        """Returns values as a sorted throw. Raises `Malformed` if this game's dice cannot show them."""
        return checked_dice(values)

    def parse(self, text: str, sizes: Collection[int] = ()) -> Dice:
        """Reads dice as people type them. The `sizes` that are expected may settle a doubt."""
        return parse_dice(text)

    def face(self, value: int) -> str:
        return str(value)

    def spell(self, dice: Iterable[int]) -> str:
        return "-".join(map(self.face, dice))

    def takes(self, state: TurnState, dice: Dice) -> bool:
        """Can these dice be the throw that is made in this state?"""
        return len(dice) in (state.dice, state.whole) and not self.why_impossible(state, dice)

    def leading_to(self, options: Iterable[Option], dice: Dice) -> Option | None:
        """Returns the best option after which these dice can be thrown."""
        return next((option for option in options if self.takes(option.then, dice)), None)

    def check_hold(self, state: TurnState, dice: Dice, hold: Dice) -> None:
        if without(hold, dice):
            raise Illegal(f"The throw {self.spell(dice)} does not have {self.spell(hold)} in it.")
        if not any(option.dice == hold for option in self.judge(state, dice).options):
            raise Illegal(self.why_no_hold(state, dice, hold))

    def state_for(self, dice: Dice) -> TurnState:
        """Returns the state for a throw outside any game. Raises `Illegal` if it has too many dice."""
        if len(dice) > self.rules.dice:
            raise Illegal(
                f"That is {count_dice(len(dice))}, and {self.rules.name} is played with {self.rules.dice}."
            )
        return self.state_with(len(dice))

    @cached_property
    def mean_first_throw(self) -> float:
        """What a throw of all the dice scores on average, with its best hold."""
        judged = (
            (self.judge(self.start_state, dice), chance) for dice, chance in self.throws(self.start_state)
        )
        return sum(chance * judgement.options[0].points for judgement, chance in judged if judgement.options)

    def _zonk_chance(self, state: TurnState) -> float:
        state = state._replace(dice=state.whole, kept=())
        return sum(chance for dice, chance in self.throws(state) if not self.judge(state, dice).options)


def best_first(options: Iterable[Option]) -> tuple[Option, ...]:
    return tuple(sorted(options, key=lambda option: (-option.points, len(option.dice), option.dice)))
