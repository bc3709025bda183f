"""Augments a rendered game's observations with the faults that real footage has.

Renders are too clean to fit the ledger on: the hand finder hardly ever loses their hands, the reader is sure
of their dice, and nobody fidgets. Weights that were fitted on them alone would trust one feature with
everything. No fault changes what was thrown or where it fell, so the truth needs no new labels. The rates are
estimates, on the high side.
"""

import cmath
import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace

import cv2
import numpy as np
from msgspec import structs
from numpy.random import Generator

from vision.arrays import Floats
from vision.reader.reading import Die, Doubt, chances_for
from vision.synthetic.rehearsal.truth import Throw
from vision.throws.observation import Mask, Observation
from vision.throws.tracks import SAME_SPOT, distance
from vision.training.ledger_examples import Game

# Times a minute.
_LOST_HANDS, _LOST_FINGERS, _FALSE_DICE, _STUTTERS = 6, 4, 6, 10
# Shares of throws.
_KNOCKS, _HIDES_A_HELD_DIE, _READ_LATE, _POORLY_READ = 0.3, 0.3, 0.08, 0.25
_PACES = 0.5, 1.5  # the least and the most that handling takes, against the render's
_FIDGETS = 4  # that are tried after a game's last throw
_TURNS_A_DIE, _TIPS_A_DIE = 0.6, 0.3  # the shares that get a value at random: of single dice, and swept ones
# In die widths.
_FACE, _FINGERS, _PALM = 0.7, 3.0, 2.4  # the radius that a die masks, the most that fingers span, a radius
_HEAPED = 1.3  # from a heap's middle die to the others
_STEP_SECONDS = 1 / 12  # between the frames of a fidget


def _moved(die: Die, step: complex) -> Die:
    """Returns the die moved by so many of its widths."""
    return replace(die, x=die.x + step.real * die.size, y=die.y + step.imag * die.size)


def _any_step(rng: Generator, least: float, most: float) -> complex:
    return cmath.rect(rng.uniform(least, most), rng.uniform(0, math.tau))


def _any_value(rng: Generator) -> int:
    return int(rng.integers(1, 7))


def _any_chance(rng: Generator, least: float = 0.4) -> float:
    """Draws a chance that is mostly high, as the reader's are even when it is wrong."""
    return 1 - (1 - least) * rng.random() ** 2


def _showing(die: Die, value: int, chance: float = 0.995, presence: float = 0.999) -> Die:
    return die.given(presence, chances_for(value, chance), Doubt.UNSURE)


def _without(seen: Observation, die: Die, masked: bool = True) -> Observation:
    """Returns the frame with no die read at this one's place. Unless `masked`, nothing lies there."""
    dice = tuple(other for other in seen.dice if distance(other, die) > SAME_SPOT)
    foreground = seen.foreground if masked else Mask.of(seen.foreground.cells & ~seen.spots_of([die], 1))
    return structs.replace(seen, dice=dice, foreground=foreground)


def _with(seen: Observation, die: Die, masked: bool = True) -> Observation:
    """Returns the frame with this die read too. If it is `masked`, it is also foreground."""
    spot = seen.spots_of([die] * masked, _FACE) & (seen.hands.cells == 0)
    return structs.replace(seen, dice=(*seen.dice, die), foreground=Mask.of(seen.foreground.cells | spot))


def _without_fingers(seen: Observation, die_size: float, pass_for_dice: bool) -> Observation:
    """Returns the frame with only palms and arms as hands. Fingers may become foreground."""
    side = round(_FINGERS * die_size / seen.cell)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    arms = cv2.morphologyEx(seen.hands.cells, cv2.MORPH_OPEN, disc)
    foreground = seen.foreground.cells | (seen.hands.cells > arms) * pass_for_dice
    return structs.replace(seen, hands=Mask.of(arms), foreground=Mask.of(foreground))


class _Footage:
    """A game's frames, while they are being augmented. Each public method adds one kind of fault."""

    def __init__(self, game: Game, rng: Generator) -> None:
        self.frames, self._throws, self._rng = list(game.observations), game.truth.throws, rng
        self._dice = [die for seen in self.frames for die in seen.dice if not die.doubt]

    def _span(self, start: float, seconds: float) -> range:
        return range(
            *(bisect_left(self.frames, t, key=lambda seen: seen.t) for t in (start, start + seconds))
        )

    def _at(self, t: float) -> Observation:
        return self.frames[min(self._span(t, 0).start, len(self.frames) - 1)]

    def _change(self, span: range, change: Callable[..., Observation], *arguments: object) -> None:
        for index in span:
            self.frames[index] = change(self.frames[index], *arguments)

    def _spans(self, a_minute: float, shortest: float, longest: float) -> Iterator[range]:
        """Yields so many random runs of frames a minute. Short ones are commoner than long ones."""
        end, rng = self.frames[-1].t, self._rng
        for start in rng.uniform(0, end, rng.poisson(a_minute * end / 60)).tolist():
            yield self._span(start, shortest * (longest / shortest) ** rng.random())

    def _any(self, dice: list[Die] | tuple[Die, ...]) -> Die:
        return dice[self._rng.integers(len(dice))]

    def _some(self, share: float, thrown: bool) -> Iterator[tuple[Throw, Die]]:
        """Yields this share of the throws, each with a die that was `thrown` or one that lay there."""
        for throw in self._throws:
            dice = [
                die
                for die in self._at((throw.rest_s + throw.until_s) / 2).dice
                if thrown == any(math.dist(place, (die.x, die.y)) < die.size / 2 for place in throw.places)
            ]
            if dice and self._rng.random() < share:
                yield throw, self._any(dice)

    def _looks_at(self, die: Die, start: float) -> Iterator[tuple[int, Die]]:
        """Yields each frame's index and its look at this die, from `start` until its place is bare."""
        found = False
        for index in self._span(start, math.inf):
            seen = self.frames[index]
            if look := next((other for other in seen.dice if distance(other, die) < SAME_SPOT), None):
                found = True
                yield index, look
            elif found and seen.to_hand(die) > 1 and not seen.is_occupied(die):
                return

    def knock_held_dice(self) -> None:
        for throw, die in self._some(_KNOCKS, thrown=False):
            step, hit = _any_step(self._rng, 0.5, 3), throw.rest_s - self._rng.uniform(0.1, 0.7)
            if any(distance(_moved(die, step), other) < 1 for other in self._at(throw.until_s).dice):
                continue
            for index, look in self._looks_at(die, hit):
                seen = _without(self.frames[index], look, masked=False)
                self.frames[index] = _with(seen, _moved(look, step)) if seen.t > hit + 0.15 else seen

    def hide_held_dice(self) -> None:
        """Hides held dice until about when a throw lands, as a missed hand or a poor light would."""
        rng = self._rng
        for throw, die in self._some(_HIDES_A_HELD_DIE, thrown=False):
            seconds, end = rng.uniform(0.4, 3), throw.rest_s + rng.uniform(-0.5, 1)
            self._change(self._span(end - seconds, seconds), _without, die, rng.random() < 0.4)

    def read_thrown_dice_late(self) -> None:
        for throw, die in self._some(_READ_LATE, thrown=True):
            end = self._rng.uniform(throw.rest_s, throw.until_s)
            self._change(self._span(throw.began_s, end - throw.began_s), _without, die)

    def read_dice_poorly(self) -> None:
        """Makes dice unsure for as long as they lie, and now and then misread or not read at all."""
        rng = self._rng
        for throw, die in [*self._some(_POORLY_READ, thrown=True), *self._some(_POORLY_READ, thrown=False)]:
            presence, missed, misread = rng.uniform(0.75, 1), rng.uniform(0, 0.5), rng.uniform(0, 0.2)
            for index, look in self._looks_at(die, throw.rest_s - 1):
                seen = _without(self.frames[index], look)
                value = _any_value(rng) if rng.random() < misread else look.value
                poor = _showing(_moved(look, _any_step(rng, 0, 0.06)), value, _any_chance(rng), presence)
                self.frames[index] = seen if rng.random() < missed else _with(seen, poor, masked=False)

    def read_false_dice(self) -> None:
        """Adds dice to some frames, as when print, a knuckle or a die's side passes for one."""
        rng = self._rng
        for span in filter(None, self._spans(_FALSE_DICE, 0.4, 3)):
            near = self._any(self.frames[span.start].dice or self._dice)
            step = _any_step(rng, 0.5, 1) if rng.random() < 0.4 else _any_step(rng, 1, 5)
            die = _showing(_moved(near, step), _any_value(rng))
            read, masked = rng.uniform(0.4, 1), rng.random() < 0.6
            for index in span:
                seen = self.frames[index]
                if rng.random() < read and all(distance(die, other) > 0.7 for other in seen.dice):
                    value = die.value if rng.random() < 0.85 else _any_value(rng)
                    chances = _any_chance(rng), _any_chance(rng, least=0.7)
                    look = _showing(_moved(die, _any_step(rng, 0, 0.06)), value, *chances)
                    self.frames[index] = _with(seen, look, masked)

    def fidget(self) -> None:
        """Adds frames after the last throw, in which a hand turns a die or sweeps several into a heap."""
        rng = self._rng
        for _ in range(_FIDGETS):
            if dice := (table := self.frames[-1]).dice:
                count = rng.choice([1, len(dice), int(rng.integers(len(dice))) + 1], p=[0.5, 0.3, 0.2])
                handled = [dice[index] for index in rng.permutation(len(dice))[:count]]
                self.frames += _fidget(table, handled, rng)

    def lose_hands(self) -> None:
        for span in self._spans(_LOST_FINGERS, 1, 6):
            self._change(span, _without_fingers, self._any(self._dice).size, self._rng.random() < 0.5)
        nothing = Mask.of(np.zeros_like(self.frames[0].hands.cells))
        for span in self._spans(_LOST_HANDS, 0.1, 2):
            self._change(span, lambda seen: structs.replace(seen, hands=nothing))

    def drop_frames(self) -> None:
        dropped = {index for span in self._spans(_STUTTERS, 0.1, 0.4) for index in span}
        self.frames = [seen for index, seen in enumerate(self.frames) if index not in dropped]


def _under_a_hand(table: Observation, palm: Die, shoulder: complex) -> Observation:
    """Returns the table with an arm over it, which comes from the direction of `shoulder`."""
    arm: Floats = np.zeros_like(table.hands.cells)
    ends = (end.pose.place / table.cell for end in (palm, _moved(palm, 100 * shoulder)))
    start, stop = ((round(end.real), round(end.imag)) for end in ends)
    cv2.line(arm, start, stop, 1, round(2 * _PALM * palm.size / table.cell))
    seen = structs.replace(table, hands=Mask.of(arm), foreground=Mask.of(table.foreground.cells > arm))
    return structs.replace(seen, dice=tuple(die for die in table.dice if seen.to_hand(die) > 0))


def _fidget(table: Observation, dice: list[Die], rng: Generator) -> list[Observation]:
    """Returns the frames that follow `table` as these dice are handled, or none if their place is taken."""
    die, shoulder, step = dice[0], _any_step(rng, 1, 1), _any_step(rng, 0, 5)
    acts: list[tuple[float, Observation, complex, complex]] = []  # seconds, the table, and the palm's way
    bare, palm = table, 15 * shoulder
    for each in dice:
        place = (each.pose.place - die.pose.place) / die.size
        acts.append((rng.uniform(0.1, 0.3), bare, palm, place))
        bare, palm = _without(bare, each, masked=False), place
    after, tips = bare, _TURNS_A_DIE if len(dice) == 1 else _TIPS_A_DIE
    for number, each in enumerate(dice):
        placed = _moved(die, step + cmath.rect(_HEAPED, number) * bool(number))  # a radian apart
        taken = any(distance(placed, other) < 1 for other in after.dice)
        if taken or table.to_edge((placed.x, placed.y)) < die.size:
            return []
        after = _with(after, _showing(placed, _any_value(rng) if rng.random() < tips else each.value))
    pinch = step + (_PALM + rng.uniform(0.1, 0.6)) * shoulder
    acts += [
        (rng.uniform(0.2, 2 if len(dice) == 1 else 0.6), bare, palm, step),
        (rng.uniform(0.05, 1.5), after, pinch, pinch) if len(dice) == 1 else (0.1, after, step, pinch),
        (rng.uniform(0.3, 0.6), after, pinch, step + 15 * shoulder),
    ]
    frames = [
        _under_a_hand(shown, _moved(die, start + share * (stop - start)), shoulder)
        for seconds, shown, start, stop in acts
        for share in np.arange(0, 1, _STEP_SECONDS / seconds).tolist()
    ] + [after] * round(1 / _STEP_SECONDS)
    return [structs.replace(seen, t=table.t + count * _STEP_SECONDS) for count, seen in enumerate(frames, 1)]


def _at_other_paces(game: Game, rng: Generator) -> Game:
    """Returns the game with all that is done between throws quicker or slower. Dice lie as long."""
    throws = game.truth.throws
    times = np.array([0, *(t for throw in throws for t in (throw.rest_s, throw.until_s))])
    times = np.append(times, max(times[-1], game.observations[-1].t) + 1)
    lengths = np.diff(times)
    lengths[:-1:2] *= rng.uniform(*_PACES, len(throws))
    paced = np.append(0, lengths.cumsum())

    def when(t: float) -> float:
        return float(np.interp(t, times, paced))

    def retimed(throws: list[Throw]) -> list[Throw]:
        names = "began_s", "rest_s", "until_s"
        return [
            structs.replace(each, **{name: when(getattr(each, name)) for name in names}) for each in throws
        ]

    return Game(
        [structs.replace(seen, t=when(seen.t)) for seen in game.observations],
        structs.replace(game.truth, throws=retimed(throws), toyed=retimed(game.truth.toyed)),
    )


def augmented(game: Game, rng: Generator) -> Game:
    """Returns the same game, as poorer footage of less tidy players would show it."""
    if all(die.doubt for seen in game.observations for die in seen.dice):
        return game
    footage = _Footage(game, rng)
    footage.fidget()
    footage.knock_held_dice()
    footage.hide_held_dice()
    footage.read_thrown_dice_late()
    footage.read_dice_poorly()
    footage.read_false_dice()
    footage.lose_hands()
    footage.drop_frames()
    return _at_other_paces(Game(footage.frames, game.truth), rng)
