"""A turn's steps: each throw, with the state that it was thrown in and what the variant made of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorer.game.records import Throw, Turn
from scorer.variants.variant import Fate, Option, TurnState, Variant


class Step(NamedTuple):
    turn_state: TurnState
    throw: Throw
    fate: Fate
    options: tuple[Option, ...]
    name: str
    taken: Option | None  # None while the throw awaits its hold, or if it has none

    @property
    def points(self) -> int:
        return self.taken.points if self.taken else 0

    @property
    def open_options(self) -> tuple[Option, ...]:
        """The option that was taken, or all of them while none is."""
        return (self.taken,) if self.taken else self.options


def step_of(variant: Variant, state: TurnState, throw: Throw) -> Step:
    fate, options, name = variant.judge(state, throw.dice)
    return Step(
        state, throw, fate, options, name, next((each for each in options if each.dice == throw.hold), None)
    )


def steps_of(variant: Variant, throws: Iterable[Throw]) -> Iterator[Step]:
    """Yields a step for each throw.

    The throws of a turn whose total was typed need not fit together. One that does not is judged alone.
    """
    state: TurnState | None = variant.start_state
    for throw in throws:
        if not state or state.whole != len(throw.dice):
            state = variant.state_with(len(throw.dice))
        step = step_of(variant, state, throw)
        yield step
        state = step.taken.then if step.taken else None


def stake_of(variant: Variant, turn: Turn) -> int:
    """Returns the points of a turn's own throws.

    A throw that was never held from, as when its turn's zonk was only tapped, counts at its best.
    """
    steps = steps_of(variant, turn.throws)
    return sum(variant.bank_option(step.open_options).points for step in steps if step.options)
