"""Things on a table that are not dice."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.dice import any_colour, tone, vivid
from vision.synthetic.glyphs import icon, stamp
from vision.synthetic.marks import MARK_PIXELS
from vision.synthetic.solids import blank_solid, turn

_GLYPHS = list(string.ascii_uppercase + string.digits + "&*%#@+=<>?^")
LETTERS, RELIEFS, HOLES, ICONS = range(10), range(10, 16), range(16, 18), range(18, 21)
DECALS = ICONS.stop
_DRAWN_PIXELS = 48


def words(rng: Generator, length: int) -> str:
    return "".join(rng.choice(_GLYPHS, length))


def decals(rng: Generator) -> Floats:
    """Returns prints for the tops of things: key letters, coin reliefs, button holes and icons."""
    side, mid = _DRAWN_PIXELS, _DRAWN_PIXELS // 2
    sheet = np.zeros((DECALS, side, side), np.uint8)
    for index in LETTERS:
        scale = rng.uniform(0.45, 1.3)
        corner = (int(mid - 10 * scale + rng.normal(0, 3)), int(mid + 10 * scale + rng.normal(0, 3)))
        text = words(rng, 1 if rng.random() < 0.8 else 2)
        font, weight = int(rng.choice([0, 2, 3])), int(rng.integers(1, 4))
        cv2.putText(sheet[index], text, corner, font, scale, (255,), weight, cv2.LINE_AA)
        if rng.random() < 0.3:
            for _ in range(rng.integers(2, 8)):
                spot = (12 + 4 * int(rng.integers(7)), 34 + 4 * int(rng.integers(3)))
                cv2.circle(sheet[index], spot, 1, (255,), -1)
    for index in RELIEFS:
        bumps = cv2.resize(rng.random((int(rng.integers(5, 20)),) * 2), (side, side))
        sheet[index] = np.clip((bumps - 0.5) * 600, 0, 255) * rng.uniform(0, 1)
        if rng.random() < 0.4:
            cv2.circle(sheet[index], (mid, mid), int(rng.integers(12, 18)), (255,), -1)
        cv2.circle(sheet[index], (mid, mid), int(rng.integers(16, 23)), (200,), 2, cv2.LINE_AA)
    for index, holes in zip(HOLES, ([(-1, 0), (1, 0)], [(-1, -1), (-1, 1), (1, -1), (1, 1)]), strict=True):
        gap, radius = int(rng.integers(4, 7)), int(rng.integers(2, 4))
        cv2.circle(sheet[index], (mid, mid), int(rng.integers(15, 21)), (70,), 2, cv2.LINE_AA)
        for x, y in holes:
            cv2.circle(sheet[index], (mid + gap * x, mid + gap * y), radius, (255,), -1, cv2.LINE_AA)
    for index in ICONS:
        stamp(sheet[index], icon(rng), mid, mid, rng.uniform(18, 36))
    return np.array([cv2.resize(decal, (MARK_PIXELS, MARK_PIXELS)) for decal in sheet], np.float32) / 255


def _thing(rng: Generator, half: tuple[float, float, float], corner: float, edge: float) -> np.void:
    """Returns a solid of any colour. `corner` and `edge` run from 0, sharp, to 1, as round as can be."""
    thing = blank_solid()
    thing["half"], thing["centre"][2] = half, half[2]
    thing["corner"] = corner * min(half[:2])
    thing["edge"] = edge * min(half)
    thing["axes"] = turn(z=rng.uniform(0, 7))
    plain = [any_colour(rng), vivid(rng), tone(0.12, rng.uniform(0, 0.4), 0.92), np.full(3, 0.015)]
    thing["body"] = plain[rng.integers(4)]
    thing["ink"] = 0.02 if thing["body"].mean() > 0.15 else 0.8
    thing["gloss"], thing["dent"] = rng.uniform(0.2, 1), rng.uniform(0, 2)
    thing["sheen"] = rng.uniform(0.2, 1) * (rng.random() < 0.15)
    if rng.random() < 0.15:
        thing["metal"] = rng.uniform(0.5, 1)
    return thing


def _coin(rng: Generator) -> np.void:
    radius = rng.uniform(0.4, 0.95)
    coin = _thing(rng, (radius, radius, rng.choice([0.05, 0.05, 0.2])), 1, 0.5)
    coin["body"] = tone(rng.uniform(0.04, 0.14), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9))
    coin["ink"] = coin["body"] * rng.uniform(0.3, 1.1, 3).cumsum() / (1, 2, 2.5)
    coin["metal"], coin["decal"] = rng.uniform(0.3, 1), rng.choice([*RELIEFS, *LETTERS[:3]])
    return coin


def _button(rng: Generator) -> np.void:
    radius = rng.uniform(0.35, 0.9)
    button = _thing(rng, (radius, radius, rng.uniform(0.06, 0.4)), 1, rng.random())
    button["decal"] = rng.choice([*LETTERS[:3], *RELIEFS[:2], *HOLES])
    if button["decal"] in HOLES:
        button["half"][2] = button["centre"][2] = button["edge"] = 0.07
    return button


def _pill(rng: Generator) -> np.void:
    radius = rng.uniform(0.2, 0.65)
    half = (radius * rng.choice([1, 1, rng.uniform(1, 2.4)]), radius, radius * rng.uniform(0.3, 1))
    return _thing(rng, half, 1, rng.uniform(0.5, 1))


def _marble(rng: Generator) -> np.void:
    radius = rng.uniform(0.3, 0.8)
    marble = _thing(rng, (radius, radius, radius * rng.choice([1, 0.6])), 1, 1)
    marble["gloss"], marble["clear"] = rng.uniform(0.7, 1), rng.choice([0, 0, 0.6])
    marble["vein"], marble["marbling"] = vivid(rng), rng.choice([0, 8])
    marble["grain"] = rng.uniform(0.5, 5, 3)
    return marble


def _key(rng: Generator) -> np.void:
    width = rng.uniform(0.4, 0.8)
    half = (width, width * rng.uniform(0.85, 1.1), rng.uniform(0.04, 0.14))
    key = _thing(rng, half, rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.6))
    key["decal"] = rng.choice(LETTERS)
    return key


def _block(rng: Generator) -> np.void:
    x, y, z = rng.uniform(0.25, 0.7, 3) * (rng.choice([1, 1, 4]), rng.choice([1, 1, 3]), 0.8)
    block = _thing(rng, (x, y, z), rng.uniform(0, 0.6), rng.uniform(0, 0.6))
    if x > 2 * y or y > 2 * x:  # a cube with a print on it would be a die
        block["decal"] = rng.choice([-1, LETTERS[0], RELIEFS[0]])
    return block


def _cube(rng: Generator) -> np.void:
    """Returns a blank cube, as board games have by the dozen."""
    half, rounding = rng.uniform(0.25, 0.6), rng.uniform(0, 0.3)
    return _thing(rng, (half, half, half), rounding, rounding)


def _token(rng: Generator) -> np.void:
    radius = rng.uniform(0.45, 1)
    token = _thing(rng, (radius, radius, rng.uniform(0.03, 0.12)), rng.choice([1, 1, 1, 0.1]), 0.3)
    token["decal"], token["dent"], token["metal"] = rng.choice([*ICONS, *LETTERS[:4]]), 0, 0
    return token


def wall(rng: Generator) -> np.void:
    """Returns the side of a box or a tray."""
    return _thing(rng, (rng.uniform(3, 8), rng.uniform(0.08, 0.4), rng.uniform(0.4, 1.1)), 0.3, 0.5)


def pawn(rng: Generator) -> list[np.void]:
    """Returns a pawn's foot, waist and head, standing at the origin."""
    foot, head = rng.uniform(0.35, 0.6), rng.uniform(0.2, 0.36)
    parts = np.array([_thing(rng, (foot, foot, 0.16), 1, 0.9)] * 3)
    parts["half"][1:] = (0.55 * foot, 0.55 * foot, 0.5), (head, head, head)
    parts["corner"][1:] = parts["edge"][1:] = 0.55 * foot, head
    parts["centre"][1:, 2] = 0.55, 0.95 + head
    return list(parts)


def _pen(rng: Generator) -> np.void:
    radius = rng.uniform(0.06, 0.45)
    pen = _thing(rng, (rng.uniform(1, 6), radius, radius), rng.uniform(0.6, 1), 1)
    pen["decal"] = rng.choice([-1, RELIEFS[0], LETTERS[0]])
    return pen


def _ring(rng: Generator) -> np.void:
    """Returns something hollow: a bottle cap, a key ring, a glass or an ashtray."""
    radius = rng.choice([rng.uniform(0.35, 1), rng.uniform(1, 2.5)])
    ring = _thing(rng, (radius, radius, rng.uniform(0.05, 0.6)), rng.choice([1, 1, 0.3]), 0)
    ring["wall"] = rng.uniform(0.03, 0.13)
    ring["edge"] = min(ring["wall"], ring["half"][2])
    return ring


def skin(rng: Generator) -> Floats:
    return tone(rng.uniform(0.03, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))


def finger(rng: Generator) -> np.void:
    radius = rng.uniform(0.38, 0.58)
    digit = _thing(rng, (rng.uniform(1.5, 3), radius, radius), 1, 1)
    digit["body"], digit["gloss"], digit["metal"] = skin(rng), 0.25, 0
    digit["vein"], digit["marbling"], digit["grain"] = digit["body"] * 0.7, 2, (4, 1, 1)
    return digit


_MAKERS: list[Callable[[Generator], np.void]] = [
    _coin, _button, _pill, _pill, _marble, _marble, _coin, _block,
    _key, _block, _pen, _pen, _ring, finger, _cube, _token, _token, wall,
]  # fmt: skip


def things(rng: Generator, count: int) -> list[np.void]:
    """Returns odds and ends, or a heap of one sort. They lie at the origin until placed."""
    sorts = rng.integers(len(_MAKERS), size=count if rng.random() < 0.5 else 1)
    return [_MAKERS[rng.choice(sorts)](rng) for _ in range(count)]


def keyboard(rng: Generator) -> list[np.void]:
    """Returns rows of keys, centred on the origin."""
    keys = np.array([_key(rng)] * 16)
    keys["decal"] = rng.choice(LETTERS, 16)
    keys["half"][:, 2] = keys["centre"][:, 2] = keys[0]["half"][2] * rng.uniform(1, 2)
    grid = np.array([(x - 1.5 + 0.3 * y, y - 1.5, 0) for x in range(4) for y in range(4)])
    keys["centre"] += (grid * keys[0]["half"] * rng.uniform(2.1, 2.6)) @ keys[0]["axes"]
    return list(keys)
