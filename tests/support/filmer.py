"""Films throws, cups, slides, sweeps and pick-ups from four seats, one call each. It knows no rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tests.support.sprites import SPINS, TUMBLES, Props, Sprite
from vision.arrays import Floats, Picture
from vision.sources.camera import Frame

Frames = Iterator[Frame]
_MARGIN = 16  # pixels that the camera can shake by
_FINGERTIP = (0.47, 5.1)  # from a die to the palm of the hand that pushes it, in die widths


@dataclass(eq=False)
class FilmedDie:
    value: int
    place: Floats
    sprite: Sprite


class Filmer:
    """`loose` are the dice as thrown, and `aside` those moved to the edge of the picture.

    A negative value is shown by a die of another colour.
    """

    def __init__(
        self,
        seed: int,
        *,
        size: tuple[int, int] = (640, 360),
        fps: float = 30,
        steady: bool = False,
        kind: str | None = None,
        felt: bool = False,
        faces: str = "pips",
    ) -> None:
        """A camera that is not `steady` has noise, shake and changing exposure, and repeats frames."""
        self._rng = rng = np.random.default_rng(seed)
        self._size, self._fps, self._steady = np.array(size), fps, steady
        self._pixels = size[1] * rng.uniform(0.075, 0.1)
        self._props = Props(rng, self._pixels, kind, felt, faces)
        self._table = self._props.table(size[0] + 2 * _MARGIN, size[1] + 2 * _MARGIN)
        self._grain = np.clip(rng.normal(8, rng.uniform(0.5, 2), (size[1] + 64, size[0], 3)), 0, 16).astype(
            np.uint8
        )
        self._shift, self._with_cup = np.zeros(2), False
        self.sit(0)
        self._light = self._exposure = 1.0
        self._shaking_until = 0.0
        self._last: Picture | None = None
        self.loose: list[FilmedDie] = []
        self.aside: list[FilmedDie] = []
        self.t = 0.0

    def sit(self, seat: int) -> None:
        """From now on the arm comes from the bottom, the left, the top or the right: seats 0 to 3."""
        self._arm = self._props.arm(seat % 4)
        self._axes = np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), seat % 4) * self._pixels
        self._hand = self._away = self._beyond_edge(8)

    def _toward_seat(self, across: float, back: float) -> Floats:
        """A step in die widths, as the player on turn sits, in pixels."""
        return np.asarray(self._axes @ (across, back))

    def _beyond_edge(self, widths: float, across: float = 0) -> Floats:
        edge = self._size / 2 * (1 + self._toward_seat(0, 1) / self._pixels)
        return np.asarray(edge + self._toward_seat(across, widths))

    def _draw(self) -> Picture:
        canvas, dice = self._table.copy(), sorted(self.loose + self.aside, key=lambda die: die.place[1])
        for die in dice:
            die.sprite.cast_shadow(canvas, *(die.place + _MARGIN))
        for die in dice:
            die.sprite.paste(canvas, *(die.place + _MARGIN))
        for sprite in (self._props.cup, self._arm) if self._with_cup else (self._arm,):
            sprite.cast_shadow(canvas, *(self._hand + _MARGIN))
            sprite.paste(canvas, *(self._hand + _MARGIN))
        left, top = (self._shift + _MARGIN).round().astype(int)
        return canvas[top : top + self._size[1], left : left + self._size[0]]

    def _frame(self) -> Frame:
        rng, step = self._rng, 1 / self._fps
        self.t += step
        if self._steady:
            return Frame(self.t, self._draw())
        if self.t < self._shaking_until:
            self._shift = np.clip(self._shift + rng.normal(0, 12 * step**0.5, 2), -8, 8)
        # Automatic exposure answers a hand in view, late.
        wanted = self._light * (0.88 if ((self._hand > 0) & (self._hand < self._size)).all() else 1)
        self._exposure += (wanted - self._exposure) * min(1, 2.5 * step)
        if self._last is None or rng.random() > 0.06:
            grain = self._grain[(row := rng.integers(64)) : row + self._size[1]]
            self._last = cv2.addWeighted(self._draw(), self._exposure, grain, 1, -8)
        return Frame(self.t, self._last)

    def wait(self, seconds: float) -> Frames:
        for _ in range(max(1, round(seconds * self._fps))):
            yield self._frame()

    def shake(self, seconds: float) -> None:
        self._shaking_until = self.t + seconds

    def change_light(self) -> None:
        self._light = self._rng.uniform(0.6, 1.2)

    def _reach(self, to: Floats, seconds: float, carried: Sequence[FilmedDie] = ()) -> Frames:
        start, count = self._hand, max(1, round(seconds * self._fps))
        for index in range(1, count + 1):
            place = start + (to - start) * (1 - np.cos(np.pi * index / count)) / 2
            for die in carried:
                die.place = die.place + place - self._hand
            self._hand = place
            yield self._frame()

    def _withdraw(self) -> Frames:
        yield from self._reach(self._away, self._rng.uniform(0.25, 0.45))

    def _free_place(self, taken: list[Floats]) -> Floats:
        while True:
            place = self._rng.uniform((0.24, 0.14), (0.92, 0.84)) * self._size
            if all(np.linalg.norm(place - other) > 1.5 * self._pixels for other in taken):
                return np.asarray(place)

    def _face(self, value: int) -> Sprite:
        return self._props.resting(value, int(self._rng.integers(SPINS)))

    def throw(self, values: Sequence[int], late: bool = False) -> Frames:
        """Ends as the last die stops. With `late`, one arrives up to a second after the others."""
        rng, began, flights = self._rng, self.t, []
        places = [die.place for die in self.loose + self.aside]
        for index, value in enumerate(values):
            places.append(self._free_place(places))
            start = self._beyond_edge(2, across=rng.uniform(-2, 4))
            delay = rng.uniform(0.6, 1.0) if late and index == 0 else rng.uniform(0, 0.1)
            false_stop = self._face(int(rng.integers(1, 7))) if rng.random() < 0.2 else None
            self.loose.append(FilmedDie(value, start, self._face(value)))
            flights.append(
                (
                    self.loose[-1],
                    start,
                    places[-1],
                    delay,
                    rng.uniform(0.6, 1.1),
                    self.loose[-1].sprite,
                    false_stop,
                )
            )
        while self.t - began < max(delay + lasts for _, _, _, delay, lasts, _, _ in flights):
            elapsed = self.t + 1 / self._fps - began
            self._hand = self._away - self._toward_seat(0, 8 * np.sin(np.pi * min(1, elapsed / 0.5)))
            for die, start, end, delay, lasts, face, false_stop in flights:
                done = np.clip((elapsed - delay) / lasts, 0, 1)
                pausing = false_stop and 0.68 < done < 0.68 + 0.1 / lasts
                place = end + (start - end) * (1 - (0.72 if pausing else done)) ** 2
                if done > 0.87:
                    die.sprite = face
                elif pausing and false_stop:
                    die.sprite = false_stop
                else:
                    smear = (place - die.place) * self._fps / 150
                    die.sprite = self._props.tumbling(int(rng.integers(TUMBLES))).smeared(smear)
                die.place = place
            yield self._frame()

    def _heap(self, count: int, middle: Floats) -> list[Floats]:
        ring = [1.7 * np.exp(1j * (self._rng.uniform(0, 0.3) + np.pi / 3 * step)) for step in range(6)]
        spots = self._rng.permutation(np.array([0, *ring]))[:count]
        return [middle + self._pixels * np.array([spot.real, spot.imag]) for spot in spots]

    def slam(self, values: Sequence[int]) -> Frames:
        """A cup is shaken, banged down and lifted off dice that are already still."""
        middle, self._with_cup = self._size * self._rng.uniform((0.55, 0.4), (0.7, 0.6)), True
        for back, seconds in ((1, 0.4), (-1, 0.15), (1, 0.15), (0, 0.15)):
            yield from self._reach(middle + self._toward_seat(0, back), seconds)
        spots = self._heap(len(values), middle)
        self.loose += [
            FilmedDie(value, spot, self._face(value)) for value, spot in zip(values, spots, strict=True)
        ]
        yield from self.wait(self._rng.uniform(0.3, 0.8))
        yield from self._withdraw()
        self._with_cup = False

    def sweep(self) -> Frames:
        """The hand herds all the dice into a heap and pushes it away. Some tip over."""
        self.loose, self.aside = self.loose + self.aside, []
        middle, gathered = self._size * self._rng.uniform(0.4, 0.6, 2), list[FilmedDie]()
        spots = self._heap(len(self.loose), np.zeros(2))
        for die, spot in zip(self.loose, spots, strict=True):
            yield from self._reach(die.place, 0.12, gathered)
            if self._rng.random() < 0.25:
                sides = [side for side in range(1, 7) if abs(die.value) not in (side, 7 - side)]
                die.value = int(np.sign(die.value) * self._rng.choice(sides))
            die.place, die.sprite = self._hand + spot, self._face(die.value)
            gathered.append(die)
        yield from self._reach(middle, 0.3, gathered)
        yield from self._withdraw()

    def _loose_die(self, value: int) -> FilmedDie:
        return next(die for die in self.loose if die.value == value)

    def set_aside(self, values: Sequence[int]) -> Frames:
        """Each die is pushed by a fingertip, or carried under the hand, to a column at the left."""
        for value in values:
            die, grip = self._loose_die(value), self._toward_seat(*_FINGERTIP) * self._rng.choice([0.6, 1.1])
            slot = (
                np.array([1.5 + 1.5 * (len(self.aside) // 4), 1.8 + 1.7 * (len(self.aside) % 4)])
                * self._pixels
            )
            yield from self._reach(die.place + grip, 0.3)
            yield from self._reach(
                slot + grip + self._rng.normal(0, 2, 2), self._rng.uniform(0.3, 0.6), [die]
            )
            self.loose.remove(die)
            self.aside.append(die)

    def pick_up(self, values: Sequence[int] | None = None, aside_too: bool = False) -> Frames:
        """Take loose dice out of view, all of them unless told which, and withdraw the hand."""
        if aside_too:
            self.loose, self.aside = self.loose + self.aside, []
        for value in [die.value for die in self.loose] if values is None else values:
            die = self._loose_die(value)
            yield from self._reach(die.place + self._toward_seat(0, 1.2), self._rng.uniform(0.15, 0.3))
            self.loose.remove(die)
        yield from self._withdraw()

    def nudge(self) -> Frames:
        die = self.loose[self._rng.integers(len(self.loose))]
        yield from self._reach(die.place + self._toward_seat(*_FINGERTIP) * 1.1, 0.3)
        for _ in range(20):
            push = self._rng.normal(0, 0.4 * self._pixels, 2).clip(-0.5 * self._pixels, 0.5 * self._pixels)
            others = (other.place for other in self.loose + self.aside if other is not die)
            if all(np.linalg.norm(die.place + push - other) > 1.3 * self._pixels for other in others):
                yield from self._reach(self._hand + push, 0.2, [die])
                break
        yield from self._withdraw()

    def cover(self, seconds: float) -> Frames:
        yield from self._reach(self.loose[self._rng.integers(len(self.loose))].place, 0.35)
        yield from self.wait(seconds)
        yield from self._withdraw()
