"""What a face may show instead of round pips: a numeral, an emblem, or pips of another shape."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic.glyphs import icon, stamp, typeface, written

MARK_PIXELS = 64  # across a whole face
_MIDDLE = (MARK_PIXELS - 1) / 2
# None of these is a numeral from 1 to 6 when it is turned.
_LETTERS = [*"ABCDEFHJKMNPQRTUVWXY?!*+&%$#@78", "10", "10", "10", "00", "20", "12", "x2", "GO"]
_SIGNS = "♠♣♥♦★☠☼☾⚡♛♞☘⚓⚔☢✦✿❄➤"


def _blank() -> Picture:
    return np.zeros((MARK_PIXELS, MARK_PIXELS), np.uint8)


def _reweighted(mask: Picture, weight: float) -> Picture:
    """Returns strokes made bolder, or thinner for a negative `weight`, by that share of a pixel a side."""
    other = (cv2.dilate if weight > 0 else cv2.erode)(
        mask, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    )
    return cv2.addWeighted(mask, 1 - abs(weight), other, abs(weight), 0)


def numerals(rng: Generator) -> list[Picture]:
    """Returns the masks of one die's 1 to 6."""
    face, height, weight = typeface(rng), rng.uniform(0.38, 0.72) * MARK_PIXELS, rng.uniform(-0.6, 1)
    narrow, lift, bare_one = rng.uniform(0.7, 1.15), rng.normal(0, 1), rng.random() < 0.3
    under_six = rng.choice(["", "", "line", "dot"])
    masks = []
    for value in range(1, 7):
        glyph, mask = written(str(value), face), _blank()
        if value == 1 and bare_one:
            glyph = written("I", int(rng.integers(2)))
        glyph = cv2.resize(glyph, None, fx=narrow, fy=1, interpolation=cv2.INTER_AREA)
        stamp(mask, glyph, _MIDDLE, _MIDDLE + lift, height)
        foot, half = round(_MIDDLE + lift + height / 2), round(0.3 * height)
        if value == 6 and under_six == "line":
            cv2.line(mask, (32 - half, foot + 4), (32 + half, foot + 4), (255,), 2, cv2.LINE_AA)
        elif value == 6 and under_six == "dot":
            cv2.circle(mask, (36 + half, foot - 2), 2, (255,), -1, cv2.LINE_AA)
        masks.append(_reweighted(mask, weight))
    return masks


def _polygon(radii: Floats, first: float = 0.0) -> Picture:
    """Returns a glyph whose outline lies that far from its middle, at even steps round it."""
    angles = first + np.arange(len(radii)) * 2 * np.pi / len(radii)
    corners = 48 + 47 * radii[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])
    return cv2.fillPoly(np.zeros((96, 96), np.uint8), [corners.astype(np.int32)], (255,), cv2.LINE_AA)


def _made_up(rng: Generator) -> Picture:
    """Returns a star, a burst, or a crest with two like halves."""
    if rng.random() < 0.5:
        points = int(rng.integers(3, 13))
        radii = np.tile([1, rng.uniform(0.2, 0.7)], points)
        return _polygon(radii * (1 - rng.choice([0, 0.3]) * rng.random(2 * points)))
    half = rng.uniform(0.15, 1, rng.integers(5, 14))
    crest = _polygon(np.concatenate([half, half[-2:0:-1]]))
    for _ in range(rng.integers(5)):
        start, end = rng.integers(96, size=(2, 2)).tolist()
        cv2.line(crest, start, end, (0,), int(rng.integers(2, 6)), cv2.LINE_AA)
    return np.minimum(crest, crest[:, ::-1]) if rng.random() < 0.8 else crest


def _figure(rng: Generator) -> Picture:
    kind = rng.random()
    if kind < 0.55:
        return icon(rng)
    if kind < 0.67:
        return written(str(rng.choice(_LETTERS)), typeface(rng))
    return written(str(rng.choice(list(_SIGNS)))) if kind < 0.75 else _made_up(rng)


def _outlined(mask: Picture) -> Picture:
    return cv2.subtract(mask, cv2.erode(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))))


def _frame(rng: Generator, radius: float) -> Picture:
    frame, kind = _blank(), rng.random()
    if kind < 0.75:
        cv2.circle(frame, (63, 63), round(2 * radius), (255,), -1, cv2.LINE_AA, shift=1)
        if rng.random() < 0.4:
            spikes = _polygon(np.tile([1, 0.45, 0.45], rng.integers(4, 13)))
            stamp(frame, spikes, _MIDDLE, _MIDDLE, 2.4 * radius)
    else:
        stamp(frame, _polygon(np.ones(rng.choice([4, 6, 8])), np.pi / 4), _MIDDLE, _MIDDLE, 2.2 * radius)
    return frame if rng.random() < 0.6 else _outlined(frame)


def emblems(rng: Generator, count: int) -> list[Picture]:
    """Returns one die's emblems. They share a frame and a style, and may share a figure, as real sets do."""
    size, weight = rng.uniform(0.5, 0.86) * MARK_PIXELS, rng.uniform(-0.3, 0.7)
    framed, hollow, shared = rng.random() < 0.35, rng.choice([0, 0, 0.5]), _figure(rng)
    frame = _frame(rng, max(size, 0.68 * MARK_PIXELS) / 2) if framed else _blank()
    size *= 0.78 if framed else 1
    masks = []
    for _ in range(count):
        mask, figure = _blank(), _figure(rng)
        if rng.random() < 0.2:
            shift = rng.choice([0, 0.18]) * size
            stamp(mask, shared, _MIDDLE + shift, _MIDDLE - shift / 2, size - 1.5 * shift)
            mask = _outlined(mask)
            stamp(mask, figure, _MIDDLE - shift, _MIDDLE + shift / 2, 0.65 * size)
        else:
            x, y = _MIDDLE + rng.normal(0, 0.7, 2)
            stamp(mask, figure, x, y, size * rng.uniform(0.9, 1))
            mask = _outlined(mask) if rng.random() < hollow else mask
        masks.append(cv2.absdiff(frame, _reweighted(mask, weight)))
    return masks


def shaped_pips(rng: Generator, places: Floats, radius: float) -> Picture:
    """Returns stars, hearts or the like, at `places` in die edges from the middle, with y upward."""
    mask = _blank()
    glyph = written(str(rng.choice(list("♠♣♥♦★▲■✦")))) if rng.random() < 0.8 else _made_up(rng)
    for x, y in places * MARK_PIXELS:
        stamp(mask, glyph, _MIDDLE + x, _MIDDLE - y, 2.4 * radius * MARK_PIXELS)
    return mask
