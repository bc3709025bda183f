"""What one frame showed, without its pixels. Everything after the observer works on these.

An `Observation` has the dice that were read, and two `Mask`s over a coarse grid of cells. Saved minutes store
observations, so their fields are a stored format.
"""

from collections.abc import Iterable
from functools import cached_property

import cv2
import msgspec
import numpy as np

from vision.arrays import Floats
from vision.reader.reading import VALUES, Die

Spot = tuple[float, float]  # in pixels

_FAR = 99.0  # cells: stands for the distance to a mask that is empty
_OWN_SPOT = 1.15  # die widths from a top face's centre that its sides can reach, in a slanting view
_CLEAR_OF_HANDS = 0.4  # die widths. Foreground that is nearer to a hand is taken for its outline
_MIDDLE = 0.35  # die widths round a face's centre, where it is asked whether anything lies there
_OCCUPIED = 0.3  # the share of that which must be foreground
_LEAST_AREA = 0.45  # of a top face: a smaller piece of foreground is noise, and no die
_FRACTION_BITS = 3  # OpenCV draws to an eighth of a cell


class Mask(msgspec.Struct, frozen=True, dict=True):
    """A coarse grid over the picture, a bit for each cell."""

    rows: int
    columns: int
    bits: bytes

    def __post_init__(self) -> None:
        if min(self.rows, self.columns) < 1 or len(self.bits) != -(-self.rows * self.columns // 8):
            raise ValueError("a mask has the wrong size")

    @classmethod
    def of(cls, cells: Floats) -> "Mask":
        return cls(cells.shape[0], cells.shape[1], np.packbits(cells).tobytes())

    def any(self) -> bool:
        return any(self.bits)

    @cached_property
    def cells(self) -> Floats:
        packed = np.frombuffer(self.bits, np.uint8)
        return np.unpackbits(packed, count=self.rows * self.columns).reshape(self.rows, self.columns)

    @cached_property
    def distances(self) -> Floats:
        """The distance from each cell to the nearest that is set, in cells."""
        return np.minimum(cv2.distanceTransform(1 - self.cells, cv2.DIST_L2, 3), _FAR)


def _is_possible(die: Die, reach: float) -> bool:
    """Could a camera have seen this die? An observation may come from a file that somebody has edited."""
    in_reach = 0 < die.size < reach and abs(die.x) + abs(die.y) < reach and abs(complex(*die.lean)) < 2
    chances = len(die.chances) in (0, len(VALUES)) and all(0 <= p <= 1 for p in (die.presence, *die.chances))
    return in_reach and chances and die.value in VALUES


class Observation(msgspec.Struct, frozen=True, omit_defaults=True):
    t: float
    cell: float  # pixels across a cell of the masks
    dice: tuple[Die, ...]
    hands: Mask  # arms, cups and whatever else is much larger than a die
    # Things of about a die's size that are no part of the table, rolling or at rest.
    foreground: Mask = msgspec.field(name="fresh")
    after_gap: bool = False  # frames were missed before it, or it is another view

    def __post_init__(self) -> None:
        reach = 2 * self.cell * (self.foreground.rows + self.foreground.columns)
        if (self.hands.rows, self.hands.columns) != (self.foreground.rows, self.foreground.columns):
            raise ValueError("its masks differ in size")
        if not self.cell > 0 or not all(_is_possible(die, reach) for die in self.dice):
            raise ValueError("a die is impossible")

    def _distance_to(self, mask: Mask, die: Die) -> float:
        row = min(max(int(die.y / self.cell), 0), mask.rows - 1)
        column = min(max(int(die.x / self.cell), 0), mask.columns - 1)
        return float(mask.distances[row, column]) * self.cell / die.size

    def to_hand(self, die: Die) -> float:
        """Returns the die widths from a die's centre to the nearest hand."""
        return self._distance_to(self.hands, die)

    def to_foreground(self, die: Die) -> float:
        """Returns the die widths from a die's centre to the nearest foreground."""
        return self._distance_to(self.foreground, die)

    def to_edge(self, spot: Spot) -> float:
        """Returns the pixels from a spot to the nearest edge of the picture."""
        x, y = spot
        return min(x, y, self.foreground.columns * self.cell - x, self.foreground.rows * self.cell - y)

    def cells_near(self, cells: Floats, place: complex, reach: float) -> Floats:
        """Returns the part of a mask's `cells` within so many pixels of a place, across and down."""
        rows, columns = (
            slice(max(0, int((at - reach) / self.cell)), max(1, int((at + reach) / self.cell) + 1))
            for at in (place.imag, place.real)
        )
        return cells[rows, columns]

    def is_occupied(self, die: Die) -> bool:
        """Does something that is no part of the table lie in this die's place?"""
        face = self.cells_near(self.foreground.cells, die.pose.place, _MIDDLE * die.size)
        return bool(np.count_nonzero(face) > _OCCUPIED * face.size)

    def spots_of(self, dice: Iterable[Die], widths: float = _OWN_SPOT) -> Floats:
        """Returns the cells that these dice may take up, or those within so many `widths` of them."""
        spots, scale = np.zeros_like(self.foreground.cells), 2**_FRACTION_BITS / self.cell
        for die in dice:
            x, y = (round((at - self.cell / 2) * scale) for at in (die.x, die.y))
            radius = int((widths * die.size - self.cell / 4) * scale)
            cv2.circle(spots, (x, y), radius, 1, -1, shift=_FRACTION_BITS)
        return np.asarray(spots > 0)

    def foreground_apart_from(self, dice: list[Die], size: float) -> list[Spot]:
        """Returns the centres of the foreground that may be unread dice.

        That is each piece of about a die's `size` that is none of `dice`, and is clear of the hands.
        """
        cells: Floats = self.foreground.cells & ~self.spots_of(dice)
        if np.count_nonzero(cells) * (self.cell / size) ** 2 <= _LEAST_AREA:
            return []
        cells &= self.hands.distances > _CLEAR_OF_HANDS * size / self.cell
        _, _, boxes, centres = cv2.connectedComponentsWithStats(cells)
        areas = boxes[:, cv2.CC_STAT_AREA] * (self.cell / size) ** 2
        return [
            ((x + 0.5) * self.cell, (y + 0.5) * self.cell)
            for (x, y), area in zip(centres[1:].tolist(), areas[1:], strict=True)
            if area > _LEAST_AREA
        ]
