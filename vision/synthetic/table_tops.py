"""Table tops: wood, cloth, carpet, paper and print, as linear BGR pictures."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import skimage
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.boards import PRINTS
from vision.synthetic.clutter import words
from vision.synthetic.dice import any_colour, tone, vivid

# Photos that ship inside scikit-image, all public domain or CC0.
_PHOTOS = (
    "astronaut.png brick.png camera.png chelsea.png coffee.png coins.png grass.png gravel.png "
    "hubble_deep_field.jpg ihc.png rocket.jpg text.png"
)


def clouds(rng: Generator, side: int, columns: float, rows: float | None = None) -> Floats:
    """Returns smooth noise around 0, with about that many bumps across and down."""
    cells = rng.standard_normal((int(rows or columns) + 1, int(columns) + 1), np.float32)
    return cv2.resize(cells, (side, side), interpolation=cv2.INTER_CUBIC)


def _blend(first: Floats, second: Floats, share: Floats) -> Floats:
    return np.asarray(
        first.astype(np.float32)
        + (second - first).astype(np.float32) * np.clip(share, 0, 1)[..., None].astype(np.float32)
    )


def plain(rng: Generator, side: int) -> Floats:
    pale = tone(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.7, 1))
    colour = [pale, pale, any_colour(rng), any_colour(rng), vivid(rng) * 0.6][rng.integers(5)]
    grain = clouds(rng, side, rng.uniform(40, side)) * 0.25 * rng.random() ** 2
    return _blend(colour * 0.6, colour, 0.7 + grain + 0.1 * clouds(rng, side, 5))


def wood(rng: Generator, side: int) -> Floats:
    colour = tone(rng.uniform(0.03, 0.12), rng.uniform(0.1, 0.8), rng.uniform(0.3, 0.95))
    bands = clouds(rng, side, 2, rng.uniform(6, 40))
    fibres = clouds(rng, side, rng.uniform(4, 30), rng.uniform(60, side))
    return _blend(colour * rng.uniform(0.3, 0.85), colour, 0.6 + 0.2 * bands + 0.25 * fibres)


def _weave(rng: Generator, side: int) -> Floats:
    y, x = np.mgrid[:side, :side].astype(np.float32) / np.exp(rng.uniform(-0.3, 2.2))
    wobble = clouds(rng, side, rng.uniform(5, 50)) * rng.uniform(0, 1)
    threads = np.sin(x + wobble) * np.sin(y * rng.uniform(0.5, 1.5) - wobble)
    tufts = clouds(rng, side, rng.uniform(15, 120)) * rng.uniform(0, 0.6)
    colour = any_colour(rng)
    return _blend(colour * rng.uniform(0, 0.6), colour, 0.5 + threads * rng.random() + tufts)


def _knit(rng: Generator, side: int) -> Floats:
    """Returns tweed or loop pile: rows of fat stitches, light and dark."""
    picture = np.zeros((side, side, 3), np.uint8)
    yarn = tone(rng.random() if rng.random() < 0.4 else 0.09, rng.uniform(0, 0.5), 1) ** 0.45 * 255
    wide = rng.uniform(6, 26)
    tall, dark, stray = wide * rng.uniform(0.6, 1.5), rng.uniform(0, 0.6), rng.uniform(0.03, 0.2)
    picture[:] = yarn * rng.uniform(0.05, 0.4)
    fill, slant = rng.uniform(0.45, 1.1, 2), rng.uniform(0, 50)
    grid = np.mgrid[0:side:wide, 0:side:tall].reshape(2, -1).T
    for (x, y), (dx, dy, grow, twist), shade in zip(
        grid, rng.normal(0, stray, (len(grid), 4)), rng.random(len(grid)), strict=True
    ):
        box = (x + dx * wide, y + dy * tall), tuple(fill * (wide, tall) * np.exp(grow)), slant + 150 * twist
        cv2.ellipse(picture, box, (yarn * (0.25 if shade < dark else shade)).tolist(), -1, cv2.LINE_AA)
    soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 1.5)).astype(np.float32) / 255
    return np.asarray(soft**2 * np.exp(0.3 * clouds(rng, side, 110))[..., None])


def checks(rng: Generator, side: int) -> Floats:
    y, x = np.mgrid[:side, :side].astype(np.float32) / rng.uniform(2, 16)
    cut = rng.uniform(0, 0.9)
    share = (np.sin(x) > cut) * 0.5 + (np.sin(y) > cut) * rng.choice([0, 0.5, 0.5])
    return _blend(any_colour(rng), any_colour(rng), share)


def grille(rng: Generator, side: int) -> Floats:
    """Returns shining bars and rings over a dark pit, as in a dice machine or on a garden table."""
    mask, gap = np.zeros((side, side), np.uint8), int(rng.integers(7, 30))
    width = max(1, round(gap * rng.uniform(0.15, 0.5)))
    for start in range(width):
        mask[start::gap] = mask[:, start :: round(gap * 1.3)] = 255
    for radius in rng.integers(20, side, rng.integers(6)):
        centre = (side / 2 + rng.normal(0, 25, 2)).astype(int).tolist()
        cv2.circle(mask, centre, int(radius), (int(rng.choice([0, 255, 255])),), int(rng.integers(2, 16)))
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    bars = cv2.warpAffine(mask, spin, (side, side), borderMode=cv2.BORDER_REFLECT) / 255
    shine = tone(rng.uniform(0, 0.17), rng.uniform(0, 0.7), 1) * rng.uniform(0.6, 3)
    return np.maximum(_blend(any_colour(rng) * 0.1, shine, bars), np.float32(0.003))


def grit(rng: Generator, side: int) -> Floats:
    """Returns sandpaper, granite or glitter."""
    grain = np.exp(rng.uniform(0.1, 0.7) * clouds(rng, side, rng.uniform(70, side)))
    return np.asarray(np.maximum(plain(rng, side) * grain[..., None], np.float32(0.003)))


def _spots(rng: Generator, side: int) -> Floats:
    """Returns polka dots or animal spots, which are pips without a die."""
    mask = np.zeros((side, side), np.uint8)
    gap = int(rng.integers(8, 50))
    radius, stray, stagger = gap * rng.uniform(0.1, 0.4), rng.choice([0, 0.25]), rng.choice([0, 0.5])
    for row in range(side // gap + 2):
        for x, y in (np.c_[: side // gap + 2] * (1, 0) + (row % 2 * stagger, row)) * gap:
            dx, dy, wide, tall = rng.normal(0, stray, 4)
            box = (x + dx * gap, y + dy * gap), (2 * radius * np.exp(wide), 2 * radius * np.exp(tall))
            cv2.ellipse(mask, (*box, 360 * dx), (255,), -1, cv2.LINE_AA)
    region = clouds(rng, side, 4) > rng.uniform(-2, 0.3)
    ground, spot = rng.permutation([any_colour(rng) * 0.2, any_colour(rng) * 0.5 + 0.4])
    return np.where(region[..., None], _blend(ground, spot, mask / 255), plain(rng, side))


def _litter(rng: Generator, side: int) -> Floats:
    """Returns overlapping shapes of every size, as in a print, a mosaic or a circuit board."""
    picture = np.zeros((side, side, 3), np.uint8)
    palette = [(any_colour(rng) ** 0.45 * 255).tolist() for _ in range(rng.integers(2, 9))]
    picture[:] = palette[0]
    for size in np.sort(2 + 45 * rng.random(rng.integers(30, 400)) ** 4)[::-1].astype(int):
        x, y = rng.integers(side, size=2).tolist()
        colour, shape = palette[rng.integers(len(palette))], rng.random()
        if shape < 0.45:
            cv2.circle(picture, (x, y), int(size), colour, -1, cv2.LINE_AA)
        else:
            across, down = (size * rng.uniform(0.2, 2.5, 2)).astype(int).tolist()
            cv2.rectangle(picture, (x, y), (x + across, y + down), colour, -1 if shape < 0.9 else 1)
    return np.asarray(
        (picture.astype(np.float32) / 255) ** 2 * np.exp(0.15 * clouds(rng, side, 40))[..., None]
    )


@cache
def _photos() -> list[Floats]:
    folder = Path(skimage.__file__).parent / "data"
    files = (np.fromfile(folder / name, np.uint8) for name in _PHOTOS.split())
    return [np.asarray(cv2.imdecode(file, cv2.IMREAD_COLOR)) for file in files]


def _photo(rng: Generator, side: int) -> Floats:
    photo = _photos()[rng.integers(len(_photos()))]
    cut = int(min(photo.shape[:2]) * rng.uniform(0.2, 1))
    top, left = (rng.integers(length - cut + 1) for length in photo.shape[:2])
    patch: Floats = cv2.resize(photo[top : top + cut, left : left + cut], (side, side)).astype(np.float32)
    patch = (255 - patch if rng.random() < 0.2 else patch)[..., rng.permutation(3)] / 255
    return np.asarray(patch**2 * rng.uniform(0.5, 1, 3).astype(np.float32))


def _mark(rng: Generator, top: Floats) -> None:
    """Writes, scribbles, stitches, drops crumbs or deals a card on a table top."""
    side, kind = len(top), rng.integers(5)
    x, y = rng.integers(side, size=2).tolist()
    mask = np.zeros((side, side), np.uint8)
    if kind == 0:
        scale = rng.uniform(0.3, 1.6)
        for line in range(rng.integers(1, 5)):
            corner = (x - 60, y + int(line * 30 * scale))
            cv2.putText(mask, words(rng, 9), corner, 0, scale, (255,), int(1 + scale), cv2.LINE_AA)
    elif kind == 1:
        path = (x, y) + rng.normal(0, rng.uniform(5, 25), (20, 2)).cumsum(0)
        cv2.polylines(mask, [path.astype(np.int32)], False, (255,), int(rng.integers(1, 4)), cv2.LINE_AA)
    elif kind == 2:
        for spot in (x, y) + np.c_[-30:30] * rng.normal(0, 6, 2):
            cv2.circle(mask, spot.astype(int).tolist(), 1, (255,), -1, cv2.LINE_AA)
    elif kind == 3:
        for spot in rng.integers(side, size=(rng.integers(1, 9), 2)):
            cv2.circle(mask, spot.tolist(), int(1 + 13 * rng.random() ** 3), (255,), -1, cv2.LINE_AA)
    else:
        wide = int(rng.integers(50, 130))
        top[y : y + wide * 3 // 2, x : x + wide] = 0.85
        for _ in range(rng.integers(1, 9)):
            spot = np.array([x, y]) + rng.integers(1, (4, 6)) * wide // 4
            suit = spot + np.array([(0, -3), (2, 0), (0, 3), (-2, 0)]) * wide // 28
            cv2.fillConvexPoly(mask, suit.astype(np.int32), (255,), cv2.LINE_AA)
    ink = any_colour(rng) * rng.choice([0.1, 1])
    marked = mask > 0
    top[marked] += (ink - top[marked]) * mask[marked, None] / 255


_TOPS: list[Callable[[Generator, int], Floats]] = [
    plain,
    wood,
    _weave,
    _knit,
    checks,
    _spots,
    _litter,
    _photo,
]
_SHARES = [0.35, 0.2, 0.08, 0.09, 0.04, 0.05, 0.07, 0.12]


def _turned_top(rng: Generator, side: int, printed: bool) -> Floats:
    top = _TOPS[rng.choice(len(_TOPS), p=_SHARES)](rng, side).astype(np.float32)
    if printed:
        top = PRINTS[rng.integers(len(PRINTS))](rng, top)
        top *= np.exp(clouds(rng, side, rng.uniform(15, 90)) * rng.uniform(0, 0.25))[..., None]
    for _ in range(rng.choice([0, 0, 1, 3])):
        _mark(rng, top)
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), rng.uniform(1, 1.4))
    return cv2.warpAffine(top, spin, (side, side), borderMode=cv2.BORDER_REFLECT)


def table_top(rng: Generator, side: int, printed: bool = False) -> Floats:
    top = _turned_top(rng, side, printed)
    if rng.random() < 0.2:
        size = tuple(rng.uniform(0.4, 2, 2) * side)
        sheet = cv2.boxPoints((tuple(rng.uniform(0, side, 2)), size, rng.uniform(0, 90)))
        mask = cv2.fillConvexPoly(np.zeros((side, side), np.uint8), sheet.astype(np.int32), (1,))
        cv2.copyTo(_turned_top(rng, side, False), mask, top)
    return np.maximum(top, np.float32(0.003))
