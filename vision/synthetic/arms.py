"""Arms, hands and what they hold, painted flat and small. The hand finder sees no more detail than this."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic.clutter import skin
from vision.synthetic.dice import any_colour, vivid

_FINGERS = ((1.7, 4.6), (0.57, 5.1), (-0.57, 4.8), (-1.7, 3.9))  # offset and length, in die widths
_TONES = 4  # concentric strokes that make a limb look round


class Limb(NamedTuple):
    start: complex  # die widths from the palm, with the fingers along the real axis
    stop: complex
    radius: float
    colour: Floats


def _turned(angle: float) -> complex:
    return complex(np.exp(1j * angle))


def _any_paint(rng: Generator) -> Floats:
    return np.asarray(255 * (any_colour(rng) if rng.random() < 0.7 else vivid(rng)) ** 0.45)


def _hand(rng: Generator, table: Floats) -> list[Limb]:
    flesh = 255 * skin(rng) ** 0.45 * np.exp(rng.normal(0, 0.06, 3)) * rng.choice([1, 1, 1, 0.6, 0.3])
    if rng.random() < 0.15:  # a hand can be just the colour of a wooden table
        flesh = table * rng.uniform(0.75, 1.25) * np.exp(rng.normal(0, 0.04, 3))
    wrist, along = -3.2 + 0j, -_turned(rng.normal(0, 0.25))
    cuff, width = (
        wrist + along * rng.choice([rng.uniform(0, 3), rng.uniform(3, 12), 40]),
        rng.uniform(0.5, 1.1),
    )
    limbs = [Limb(wrist, wrist + 60 * along, rng.uniform(1.3, 1.9), flesh)]
    curl, spread, side = rng.uniform(0.05, 1), rng.uniform(0, 0.2), rng.choice([-1, 1])
    for offset, length in _FINGERS:
        knuckle = 2.2 + 1j * offset * width
        reach = length * (curl if rng.random() < 0.75 else rng.random())
        tip = knuckle + reach * _turned(offset * spread + rng.normal(0, 0.08))
        limbs += [Limb(knuckle, tip, rng.uniform(0.48, 0.62), flesh)]
        limbs += [Limb(wrist + 0.4j * offset, knuckle, 0.85, flesh)]
    joint = rng.uniform(-0.8, 0.8) + 1j * side * rng.uniform(2, 3.4)
    limbs += [Limb(joint, joint + 3 * _turned(side * rng.uniform(-0.7, 0.9)), 0.62, flesh)]
    limbs += [Limb(wrist, joint, 0.9, flesh)]
    if rng.random() < 0.6:
        limbs += [Limb(wrist, 1 + 0j, 1.9 * width, flesh)]
    if rng.random() < 0.15:
        limbs += [Limb(wrist - 1.3j, wrist + 1.3j, 0.6, _any_paint(rng))]  # a watch
    return [*limbs, Limb(cuff + 2 * along, cuff + 60 * along, rng.uniform(1.7, 2.8), _any_paint(rng))]


def _cup(rng: Generator) -> Limb:
    """Returns a cup, which can as well be a can, a glass or a phone."""
    mouth = complex(rng.uniform(0, 4), rng.normal(0, 1.5))
    return Limb(
        mouth, mouth + rng.uniform(0, 5) * _turned(rng.uniform(0, 7)), rng.uniform(1.6, 3.2), _any_paint(rng)
    )


def random_arm(rng: Generator, table: Floats) -> list[Limb]:
    """Returns a hand, a hand with a cup, or something large alone. `table` is the table's mean colour."""
    kind = rng.random()
    if kind < 0.07:
        return [_cup(rng)]
    if kind < 0.12:
        return [_cup(rng)._replace(radius=rng.uniform(3, 7), colour=_hand(rng, table)[0].colour)]
    hand = _hand(rng, table)
    if kind < 0.3:
        hand.insert(rng.choice([0, len(hand)]), _cup(rng))
    return hand


def paint_arm(
    rng: Generator, limbs: list[Limb], side: int, palm: complex, unit: complex
) -> tuple[Picture, Picture]:
    """Returns an arm's colours and its cover, on a square. `unit` is a die width along the fingers."""
    colour, cover = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), np.uint8)
    toward, relief = _turned(rng.uniform(0, 7)), rng.choice([0, 0.2, 0.4, 0.6]) * rng.uniform(0.7, 1.3)

    def stroke(canvas: Picture, limb: Limb, inset: float, paint: list[float]) -> None:
        radius = limb.radius * abs(unit)
        ends = (16 * (palm + unit * end + 0.6 * inset * radius * toward) for end in (limb.start, limb.stop))
        start, stop = ((round(end.real), round(end.imag)) for end in ends)
        cv2.line(canvas, start, stop, paint, max(1, round(2 * radius * (1 - inset))), cv2.LINE_AA, 4)

    def lit(limb: Limb, step: int) -> list[float]:
        return list(limb.colour * (1 + relief * (step / _TONES - 0.6)))

    for limb in limbs:
        stroke(cover, limb, 0, [255])
        stroke(colour, limb, -0.3, lit(limb, 0))  # a margin, so that the outline is not darkened
    smooth = rng.random() < 0.5  # the limbs merge into one surface
    order = [(step, limb) for limb in limbs for step in range(_TONES)]
    for step, limb in sorted(order, key=lambda pair: pair[0]) if smooth else order:
        stroke(colour, limb, step / (_TONES + 0.5), lit(limb, step))
    return cv2.GaussianBlur(colour, (0, 0), 0.3 + abs(unit) * rng.uniform(0, 0.12)), cover
