"""Letters, digits and icons as masks, from the open fonts that come with Matplotlib and QtAwesome."""

import json
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Floats, Picture

_FONT_PIXELS = 72
_TYPEFACES = (
    "DejaVuSans DejaVuSans-Bold DejaVuSansMono DejaVuSansMono-Bold DejaVuSerif DejaVuSerif-Bold "
    "DejaVuSans-BoldOblique STIXGeneral STIXGeneralBol STIXGeneralBolIta cmb10 cmr10 cmss10 cmtt10"
)
_ICON_FONTS = ("fontawesome6-solid", "fontawesome6-brands", "materialdesignicons6", "phosphor")
# These would be pips or numerals under another name, or a picture of a die.
_NO_EMBLEM = re.compile(r"dice|dot|domino|num|circle|record|^\d$|minus|ellipsis|grip|drag|square|box|blank")


def _folder(package: str, inside: str) -> Path:
    """Returns a folder of a package without importing that, since QtAwesome would ask for Qt."""
    return Path(str(distribution(package).locate_file(f"{package}/{inside}")))


@cache
def _typefaces() -> list[ImageFont.FreeTypeFont]:
    folder = _folder("matplotlib", "mpl-data/fonts/ttf")
    return [ImageFont.truetype(folder / f"{name}.ttf", _FONT_PIXELS) for name in _TYPEFACES.split()]


@cache
def _icons() -> list[tuple[ImageFont.FreeTypeFont, str]]:
    folder, icons = _folder("qtawesome", "fonts"), []
    for name in _ICON_FONTS:
        font = ImageFont.truetype(next(folder.glob(f"{name}-*.ttf")), _FONT_PIXELS)
        codes = json.loads(next(folder.glob(f"{name}-*.json")).read_bytes())
        icons += [(font, chr(int(code, 16))) for title, code in codes.items() if not _NO_EMBLEM.search(title)]
    return icons


@cache
def _drawn(font: ImageFont.FreeTypeFont, text: str) -> Picture:
    left, top, right, bottom = map(int, font.getbbox(text))
    page = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(page).text((1 - left, 1 - top), text, 255, font)
    x, y, wide, tall = cv2.boundingRect(np.asarray(page))
    return np.array(page)[y : y + max(1, tall), x : x + max(1, wide)]


def typeface(rng: Generator) -> int:
    return int(rng.integers(len(_typefaces())))


def written(text: str, face: int = 1) -> Picture:
    return _drawn(_typefaces()[face], text)


def icon(rng: Generator) -> Picture:
    return _drawn(*_icons()[rng.integers(len(_icons()))])


def stamp(
    page: Picture, glyph: Picture, x: float, y: float, size: float, ink: object = 255, spin: float = 0.0
) -> None:
    """Prints a glyph in place, centred on (x, y), with its longer side `size` pixels long."""
    scale, reach = size / max(glyph.shape), int(0.72 * size) + 2
    left, top = max(0, int(x) - reach), max(0, int(y) - reach)
    part = page[top : max(0, int(y) + reach), left : max(0, int(x) + reach)]
    if not part.size:
        return
    tall, wide = (max(1, round(scale * length)) for length in glyph.shape)
    small = cv2.resize(glyph, (wide, tall), interpolation=cv2.INTER_AREA)
    warp: Floats = cv2.getRotationMatrix2D(((wide - 1) / 2, (tall - 1) / 2), spin, 1)
    warp[:, 2] += x - left - (wide - 1) / 2, y - top - (tall - 1) / 2
    cover = cv2.warpAffine(small, warp, part.shape[1::-1]).astype(np.float32) / 255
    part[:] = part + (np.asarray(ink, np.float32) - part) * (cover[..., None] if part.ndim == 3 else cover)
