"""Cosmic Wimpout. A 1 stands for the 10 and a 0 for the Sun, which one die has in place of its 3.

Three alike are a flash, which must be cleared by a later throw that scores. A throw that shows the flash's
face meanwhile is void. Values do not say which die has the Sun, so a `TurnState` carries the chance that it
is among those to be thrown.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from scorer.dice import FACES, Dice, counted_dice, throws_of, typed_runs, without
from scorer.errors import Malformed
from scorer.rules.settings import WIMPOUT_DICE, WIMPOUT_STEP
from scorer.variants.sun import SUN, UNDER_THE_SUN, as_pips
from scorer.variants.variant import Fate, Judgement, Option, TurnState, Variant, best_first

TEN = 1
_SINGLES = {5: 5, TEN: 10, SUN: 10}
_FLASH, _FREIGHT_TRAIN = 10, 100  # times the face
_SUN_DIE = tuple(SUN if face == UNDER_THE_SUN else face for face in FACES)


def _worth(face: int) -> int:
    return 10 if face == TEN else face


class Wimpout(Variant):
    faces = (2, 3, 4, 5, 6, TEN, SUN)
    unique_faces = frozenset([SUN])

    def state_with(self, count: int) -> TurnState:
        return TurnState(count, sun=count / WIMPOUT_DICE)

    def passed_on(self, state: TurnState) -> TurnState:
        """Returns the state unchanged: the Sun's die stays where it is, whoever throws the others."""
        return state

    def _judge(self, state: TurnState, dice: Dice) -> Judgement:
        if state.flash and state.flash in dice:
            kept = tuple(die for die in dice if die != state.flash) if self.rules.reroll == "matching" else ()
            again = state._replace(dice=len(dice) - len(kept), kept=kept)
            return Judgement(Fate.VOID, (Option((), 0, again),), "Void: throw again")
        if dice.count(dice[0]) == WIMPOUT_DICE:
            return self._five_alike(dice)
        options = best_first(
            self._option(state, dice, hold, points, flash) for hold, points, flash in _holds(dice)
        )
        if not options:
            return Judgement(Fate.ZONK)
        # Two pairs of 5s and 10s are one hold, whichever the Sun joins. It joins the better.
        distinct = {option.dice: option for option in reversed(options)}
        return Judgement(
            Fate.SCORES, best_first(distinct.values()), "Flash!" if options[0].then.flash else ""
        )

    def _five_alike(self, dice: Dice) -> Judgement:
        if dice[0] == TEN:
            return Judgement(Fate.OUT, name="Supernova!")
        points = _FREIGHT_TRAIN * dice[0]
        if dice[0] == 6:
            return Judgement(Fate.WINS, (Option(dice, points, TurnState(0)),), "Five 6s!")
        return Judgement(
            Fate.SCORES, (self._option(self.start_state, dice, dice, points, 0),), "Freight train!"
        )

    def _option(self, state: TurnState, dice: Dice, hold: Dice, points: int, flash: int) -> Option:
        rest = without(dice, hold)
        if flash:
            must_throw = f"The flash of {self.face(flash)}s must be cleared: throw on."
        else:
            must_throw = "" if rest else "A clear must be thrown on."
        if not rest:
            return Option(
                hold, points, TurnState(WIMPOUT_DICE, must_throw, flash=flash, sun=1.0), clears=True
            )
        sun, sun_held = _sun_among(rest, dice, state), state.sun_held or SUN in hold
        return Option(hold, points, TurnState(len(rest), must_throw, flash=flash, sun=sun, sun_held=sun_held))

    def throws(self, state: TurnState) -> Iterator[tuple[Dice, float]]:
        plain, own = (
            [face for face in faces if not state.flash or face != state.flash] for faces in (FACES, _SUN_DIE)
        )
        chances: dict[Dice, float] = defaultdict(float)
        for dice, chance in throws_of(state.dice, plain):
            chances[dice] += (1 - state.sun) * chance
        for dice, chance in throws_of(state.dice - 1, plain) if state.sun else ():
            for face in own:
                chances[tuple(sorted((*dice, face)))] += state.sun * chance / len(own)
        return ((dice, chance) for dice, chance in chances.items() if chance)

    def why_impossible(self, state: TurnState, dice: Dice) -> str:
        lying = state.sun_held or (SUN in state.kept and len(dice) == state.dice)
        return "The Sun is lying aside, so it cannot have been thrown." if lying and SUN in dice else ""

    def why_no_hold(self, state: TurnState, dice: Dice, hold: Dice) -> str:
        holds = " or ".join(self.spell(option.dice) for option in self.judge(state, dice).options)
        return f"Every die that scores must be held, and no other. Hold {holds}."

    def can_make(self, points: int) -> bool:
        return points % WIMPOUT_STEP == 0

    def remark(self, option: Option) -> str:
        if SUN not in option.dice:
            return ""
        flash = option.then.flash
        return f"the Sun as a {self.face(flash if option.dice.count(flash) == 2 else TEN)}"

    def bank_option(self, options: tuple[Option, ...]) -> Option:
        """Returns the best hold that allows a bank. So the Sun is left lying if it would force a throw."""
        return next((option for option in options if not option.then.must_throw), options[0])

    def as_pips(self, dice: Dice) -> Dice:
        return as_pips(dice)

    def question_between(self, first: Dice, second: Dice) -> tuple[str, str] | None:
        if (SUN in first) == (SUN in second):
            return None
        return "Is a 3 the Sun?", "I cannot tell the Sun's die by its colour."

    def checked(self, values: Iterable[int]) -> Dice:
        dice = counted_dice(values)
        for value in dice:
            if value not in self.faces:
                raise Malformed(f"A die shows 2 to 6, 1 for the 10, or 0 for the Sun, not {value}.")
        if dice.count(SUN) > 1:
            raise Malformed("There is only one Sun.")
        return dice

    def parse(self, text: str, sizes: Collection[int] = ()) -> Dice:
        runs = typed_runs(text.lower().replace("sun", "s"))
        if not re.fullmatch(r"[0-9s]*", "".join(runs)):
            raise Malformed(f"{text[:30]!r} is not a throw. Type each die's value, and S for the Sun.")
        tens, digits = (
            [SUN if sign == "s" else int(sign) for run in runs for sign in run.replace("10", ten)]
            for ten in ("1", "10")
        )
        if len(runs) > 1 or tens == digits or digits.count(SUN) > 1 or len(digits) > WIMPOUT_DICE:
            return self.checked(tens)
        fitting = [dice for dice in (tens, digits) if len(dice) in sizes]
        if len(fitting) != 1:
            raise Malformed(
                f"The 10 in {runs[0]} may be one die, or a 1 and the Sun. Type 1 for a 10, and S for the Sun."
            )
        return self.checked(fitting[0])

    def face(self, value: int) -> str:
        return "Sun" if value == SUN else str(_worth(value))

    def spell(self, dice: Iterable[int]) -> str:
        return super().spell(sorted(dice, key=self.faces.index))


def _holds(dice: Dice) -> Iterator[tuple[Dice, int, int]]:
    """Yields each legal hold with its points, and the face of its flash or 0."""
    flashes: list[Dice] = [(face,) * 3 for face in FACES if dice.count(face) >= 3]
    if SUN in dice:
        flashes += [(SUN, face, face) for face in FACES if dice.count(face) == 2]
    for flash in flashes or [()]:
        face, rest = flash[-1] if flash else 0, without(dice, flash)
        singles = tuple(die for die in rest if die in _SINGLES and die != SUN)
        for extra in (singles, (*singles, SUN)) if SUN in rest else (singles,):
            if flash or extra:
                points = _FLASH * _worth(face) + sum(_SINGLES[die] for die in extra)
                yield tuple(sorted(flash + extra)), points, face


def _sun_among(rest: Dice, dice: Dice, state: TurnState) -> float:
    """Returns the chance that the Sun's die is one of the `rest` of a throw, by Bayes's rule. It has no 3."""
    if SUN in dice:
        return float(SUN in rest)
    could_be, left = (len(part) - part.count(UNDER_THE_SUN) for part in (dice, rest))
    # While 3s are void, the other dice have five faces to its six.
    likelihood = 5 / 6 if state.flash == UNDER_THE_SUN else 1
    each = state.sun * likelihood / len(dice)
    return round(each * left / (each * could_be + 1 - state.sun), 9) if left else 0.0
