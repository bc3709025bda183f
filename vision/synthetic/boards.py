"""Printed things that dice are thrown on or beside: game boards, cards, packaging and patterned cloth."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic.dice import any_colour, tone, vivid
from vision.synthetic.glyphs import icon, stamp, typeface, written


def _ink(rng: Generator) -> list[float]:
    paper = tone(0.11, rng.uniform(0, 0.35), rng.uniform(0.8, 1))
    colour = [any_colour(rng), vivid(rng), paper, np.full(3, 0.01)][rng.integers(4)]
    return [float(level) for level in colour**0.45 * 255]


def _linear(page: Picture) -> Floats:
    return np.asarray((page.astype(np.float32) / 255) ** 2)


def _page(ground: Floats) -> Picture:
    return np.ascontiguousarray(np.sqrt(ground.clip(0, 1)) * 255, np.uint8)


def _letter(rng: Generator, face: int) -> Picture:
    return written(str(rng.choice(list(string.ascii_letters + 3 * string.digits))), face)


def _drawing(rng: Generator, page: Picture, x: float, y: float, size: float, inks: list[list[float]]) -> None:
    """Prints a small picture in several colours."""
    for layer in range(rng.integers(1, 5)):
        dx, dy = rng.normal(0, 0.15 * size * bool(layer), 2)
        ink, spin = inks[rng.integers(len(inks))], rng.choice([0, rng.uniform(0, 360)])
        stamp(page, icon(rng), x + dx, y + dy, size * 0.8**layer, ink, spin)


def _token(rng: Generator, page: Picture, x: int, y: int, radius: int, paper: list[float]) -> None:
    """Prints a disc with a number, and under it a row of dots."""
    ink, dots = [20, 20, rng.choice([20, 190])], int(rng.integers(6))
    cv2.circle(page, (x, y), radius, paper, -1, cv2.LINE_AA)
    stamp(page, written(str(rng.integers(1, 13)), typeface(rng)), x, y - 0.1 * radius, radius, ink)
    for dot in range(dots):
        stamp(page, written("●"), x + (dot - dots / 2 + 0.5) * radius / 5, y + 0.6 * radius, radius / 7, ink)


def board(rng: Generator, ground: Floats) -> Floats:
    """Prints squares, hexagons or rings, some filled with colour, a drawing, a letter or a token."""
    page, side = _page(ground), len(ground)
    inks, face, paper = [_ink(rng) for _ in range(rng.integers(2, 7))], typeface(rng), [190.0, 225.0, 240.0]
    if rng.random() < 0.5:
        page[:] = paper if rng.random() < 0.3 else [235] * 3 if rng.random() < 0.5 else inks[0]
    cell, corners = rng.uniform(22, 90), int(rng.choice([4, 4, 6, 24]))
    filled, busy, line, weight = rng.random(), rng.uniform(0.1, 1), _ink(rng), int(rng.integers(1, 4))
    angles = (np.arange(corners) + 0.5 * (corners == 4)) * 2 * np.pi / corners
    reach = cell * {4: 0.707, 6: 0.577, 24: 0.44}[corners] * rng.choice([1, 1, 0.85])
    outline = reach * np.column_stack([np.sin(angles), np.cos(angles)])
    for row, y in enumerate(np.arange(0, side + cell, cell * (0.866 if corners == 6 else 1))):
        for x in np.arange(row % 2 * cell / 2 * (corners == 6), side + cell, cell):
            shape = (outline + (x, y)).astype(np.int32)
            if rng.random() < filled:
                cv2.fillConvexPoly(page, shape, inks[rng.integers(len(inks))], cv2.LINE_AA)
            cv2.polylines(page, [shape], True, line, weight, cv2.LINE_AA)
            kind = rng.random() / busy
            if kind < 0.55:
                _drawing(rng, page, x, y, cell * rng.uniform(0.4, 0.9), inks)
            elif kind < 0.8:
                _token(rng, page, int(x), int(y), int(cell * rng.uniform(0.2, 0.4)), paper)
            elif kind < 1:
                stamp(page, _letter(rng, face), x, y, cell * rng.uniform(0.3, 0.6), line)
    return _linear(page)


def illustration(rng: Generator, ground: Floats) -> Floats:
    """Prints box art, a patterned cloth, or the painted fields of a board."""
    page, inks = _page(ground), [_ink(rng) for _ in range(rng.integers(2, 8))]
    sizes = np.exp(rng.uniform(2, 4.2) + rng.normal(0, 0.35, rng.integers(10, 45)))
    for size in np.sort(sizes)[::-1]:
        x, y = rng.uniform(0, len(page), 2)
        _drawing(rng, page, x, y, size, inks)
    return _linear(page)


def lettering(rng: Generator, ground: Floats) -> Floats:
    page, y = _page(ground), rng.uniform(0, 60)
    while y < len(page):
        size, face, ink = np.exp(rng.uniform(2.2, 4.2)), typeface(rng), _ink(rng)
        if rng.random() < 0.4:
            cv2.rectangle(page, (0, int(y - 0.7 * size)), (len(page), int(y + 0.7 * size)), _ink(rng), -1)
        for x in np.arange(rng.uniform(0, 80), rng.uniform(120, 300), 0.85 * size):
            stamp(page, _letter(rng, face), x, y, size, ink)
        y += size * rng.uniform(1.3, 3)
    return _linear(page)


def cards(rng: Generator, ground: Floats) -> Floats:
    page, wide = _page(ground), int(rng.uniform(45, 190))
    tall, face = int(1.4 * wide), typeface(rng)
    for _ in range(rng.integers(1, 7)):
        card = np.full((tall, wide, 3), rng.integers(215, 250), np.uint8)
        suit, rank = int(rng.integers(4)), int(rng.integers(1, 14))
        sign, ink = written("♠♣♥♦"[suit]), (25, 25, 25 if suit < 2 else 200)
        for spin, x, y in ((0, 0.1, 0.09), (180, 0.9, 0.91)):
            index = written([*"A23456789", "10", *"JQK"][rank - 1], face)
            stamp(card, index, x * wide, y * tall, 0.13 * wide, ink, spin)
            stamp(card, sign, x * wide, (0.5 + 0.76 * (y - 0.5)) * tall, 0.1 * wide, ink, spin)
        if rank > 10:
            _drawing(rng, card, wide / 2, tall / 2, 0.8 * wide, [_ink(rng) for _ in range(4)])
        else:
            columns = (0.5,) if rank < 4 else (0.32, 0.68)
            rows = np.linspace(0.22, 0.78, rank // len(columns)) if rank > 1 else (0.5,)
            for x, y in [(x, y) for x in columns for y in rows] + [(0.5, 0.5)] * (rank > 4 and rank % 2):
                stamp(card, sign, x * wide, y * tall, 0.19 * wide, ink, 180 * (y > 0.5))
        cv2.rectangle(card, (0, 0), (wide - 1, tall - 1), (130, 130, 130))
        warp: Floats = cv2.getRotationMatrix2D((wide / 2, tall / 2), rng.uniform(0, 360), 1)
        warp[:, 2] += rng.uniform(0, len(page), 2) - (wide / 2, tall / 2)
        cv2.warpAffine(card, warp, page.shape[:2], page, borderMode=cv2.BORDER_TRANSPARENT)
    return _linear(page)


def gingham(rng: Generator, ground: Floats) -> Floats:
    """Prints checks and tartans, whose crossings look like pips."""
    side, period = len(ground), np.exp(rng.uniform(2, 4.3))
    stripes = np.zeros(side, np.float32)
    for _ in range(rng.choice([1, 1, 2, 3])):
        stripes += (np.arange(side) / period + rng.random()) % 1 < rng.choice([0.5, rng.uniform(0.08, 0.5)])
    share = (stripes[:, None] + stripes) / (2 * stripes.max())
    share = share if rng.random() < 0.8 else 2 * share % 2
    pale, dark = np.array(_ink(rng) if rng.random() < 0.4 else [235.0] * 3), np.array(_ink(rng))
    return _linear(pale + (dark - pale) * share.clip(0, 1)[..., None])


PRINTS = (board, board, board, illustration, illustration, lettering, cards, gingham)
