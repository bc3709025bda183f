"""Acts out handling as plain observations. Places are in die widths, on a table of 32 by 18."""

import cv2
import numpy as np

from vision.reader.reading import Die, Doubt, chances_for
from vision.throws.observation import Mask, Observation

SIZE, CELLS = 30, 3  # a die's pixels, and its cells
SEATS = {"south": 16 + 26j, "west": -9 + 9j, "north": 16 - 8j, "east": 41 + 9j}
PALM = 2.6
OPEN = [10 + 5j, 15 + 7j, 20 + 4j, 12 + 11j, 19 + 11j, 24 + 8j]
HEAP = [16 + 9j, 17.4 + 9j, 14.6 + 9j, 16 + 7.6j, 16 + 10.4j]
ROW = [3 + 2j, 3 + 4j, 3 + 6j, 3 + 8j]


def _cell(place):
    return round(place.real * CELLS), round(place.imag * CELLS)


def die_at(place, value, chance=0.99, presence=1.0):
    die = Die(value, place.real * SIZE, place.imag * SIZE, SIZE, 0)
    return die.given(presence, chances_for(value, chance), Doubt.UNSURE)


class Tabletop:
    def __init__(self, fps=15):
        self.observations, self.t, self._step = [], 0.0, 1 / fps
        self.dice = {}  # values by place
        self.pattern = {}  # what the reader takes for dice in the cloth
        self.unreadable = []
        self._thrown = 0
        self.sit("south")
        self.gap()

    def sit(self, seat):
        self._seat = self._hand = SEATS[seat]
        return self

    def gap(self, seconds=0):
        """Whatever is in view when the camera comes back looks like part of the table."""
        self.t, self._after_gap, self._at_start = self.t + seconds, True, set(self.dice)
        self._hand_unseen = self._hand != self._seat
        return self

    def _frame(self, rolling=()):
        hands, foreground = np.zeros((2, 18 * CELLS, 32 * CELLS), np.uint8)
        cv2.line(hands, _cell(self._hand), _cell(2 * self._seat - self._hand), 1, round(2 * PALM * CELLS))
        covered = cv2.dilate(hands, np.ones((3, 3)))
        shown = {
            place: value
            for place, value in {**self.pattern, **self.dice}.items()
            if not covered[_cell(place)[::-1]]
        }
        for place in [*(set(self.dice) - self._at_start), *self.unreadable, *rolling]:
            cv2.circle(foreground, _cell(place), 2, 1, -1)
        dice = tuple(die_at(at, value) for at, value in shown.items())
        masks = Mask.of(hands * (not self._hand_unseen)), Mask.of(foreground > hands)
        self.t += self._step
        self.observations.append(Observation(self.t, SIZE / CELLS, dice, *masks, self._after_gap))
        self._after_gap = False

    def _shares(self, seconds):
        count = max(1, round(seconds / self._step))
        return [(index + 1) / count for index in range(count)]

    def wait(self, seconds=1.6):
        for _ in self._shares(seconds):
            self._frame()
        return self

    def reach(self, place, seconds=0.35):
        start = self._hand
        for share in self._shares(seconds):
            self._hand = start + (place - start) * share
            self._frame()
        return self

    def withdraw(self):
        self.reach(self._seat)
        self._hand, self._hand_unseen = self._seat, False
        return self

    def _take(self, value):
        place = next(place for place in reversed(self.dice) if self.dice[place] == int(value))
        self.reach(place, 0.25)
        self._at_start.discard(place)
        del self.dice[place]

    def pick_up(self, values=None):
        for value in list(self.dice.values()) if values is None else values:
            self._take(value)
        return self.withdraw().wait(0.5)

    def carry(self, value, to, showing=None):
        self._take(value)
        self.reach(to)
        self.dice = {to: int(showing or value), **self.dice}
        return self

    def set_aside(self, values):
        for value in values:
            self.carry(value, next(place for place in ROW if place not in self.dice))
        return self

    def toss(self, values, knocks=None):
        """Ends as the dice stop. `knocks` is a lying die that one of them hits."""
        self._thrown += 1
        free = [place + 0.7 * (self._thrown % 3) for place in OPEN]
        places = [place for place in free if all(abs(place - other) > 1.5 for other in self.dice)]
        release = self._seat + 0.55 * (16 + 9j - self._seat)
        self.reach(release)
        for share in self._shares(0.6):
            self._hand = release + (self._seat - release) * share
            self._frame([place + (release - place) * (1 - share) ** 2 for place in places[: len(values)]])
        if knocks:
            place = next(place for place, value in self.dice.items() if value == knocks)
            self.dice[place + 1.3j] = self.dice.pop(place)
        self._hand = self._seat
        self.dice |= dict(zip(places, map(int, values), strict=False))
        return self

    def tumble_in(self, value, place):
        """From a hand that stays out of the picture."""
        for share in self._shares(0.3):
            self._frame([place + 6j * (1 - share)])
        self.dice[place] = value
        return self

    def slam(self, values):
        self.reach(HEAP[0], 0.5).wait(0.5)
        self.dice |= dict(zip(HEAP, map(int, values), strict=False))
        return self.wait(0.5).withdraw()

    def sweep(self, showing):
        """All the dice go under the hand, and come out as a heap."""
        for place in list(self.dice):
            self.reach(place, 0.1)
            del self.dice[place]
        self.reach(HEAP[0], 0.2)
        self.dice = dict(zip(HEAP, map(int, showing), strict=False))
        return self.withdraw()

    def bump(self):
        self.dice = {place + 0.3: value for place, value in self.dice.items()}
        return self
