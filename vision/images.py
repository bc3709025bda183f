"""Photo files of any common kind, as upright 8-bit BGR pictures."""

import io
import math
import os
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import pi_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Picture

MOST_BYTES = 50_000_000
MOST_PIXELS = 120_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "HEIF")
_SUFFIXES = {
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".png",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".gif",
    ".heic",
    ".heif",
}

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # our own limit is checked below, with a clearer message


class ImageError(ValueError):
    """A file cannot be read as a photo. The message names the cause."""


class ImageTooLarge(ImageError):
    pass


def _as_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow would clip deep greys to white instead of scaling them.
        grey = np.asarray(image, np.float32)
        image = Image.fromarray((grey.clip(0) * (255 / max(float(grey.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    pixels = (image if image.mode == "RGB" else image.convert("RGB")).tobytes("raw", "BGR")
    return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)


def _decode(file: BinaryIO, most_pixels: int) -> Picture:
    length = file.seek(0, os.SEEK_END)
    file.seek(0)
    if not length:
        raise ImageError("The file is empty.")
    if length > MOST_BYTES:
        raise ImageTooLarge(f"The file is {length / 1e6:.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB.")
    try:
        image = Image.open(file, formats=_FORMATS)
        if (pixels := image.width * image.height) <= most_pixels:
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except UnidentifiedImageError:
        raise ImageError("The file is not an image. Use JPEG, PNG, WebP, HEIC, BMP or TIFF.") from None
    except Exception as error:  # each decoder has its own ways of failing on a damaged file
        raise ImageError(f"The image is damaged or cut off ({error}).") from None
    raise ImageTooLarge(
        f"The image has {pixels / 1e6:.0f} megapixels, and the limit is {most_pixels / 1e6:.0f}."
    )


def load_image(source: str | os.PathLike[str] | bytes, most_pixels: int = MOST_PIXELS) -> Picture:
    """Read a photo from its path or its bytes. Its contents decide its kind, not its name."""
    if isinstance(source, bytes):
        return _decode(io.BytesIO(source), most_pixels)
    try:
        with open(source, "rb") as file:
            return _decode(file, most_pixels)
    except OSError as error:
        raise ImageError(f"The file cannot be opened: {error.strerror}.") from None


def photos_in(folder: Path) -> list[Path]:
    """Files named like photos, and those with no extension at all. Hidden files are not photos."""
    files = (file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    return sorted(file for file in files if file.suffix.lower() in _SUFFIXES or not file.suffix)


class Pyramid:
    """A picture and its halvings. Halving is as clean as an area filter, and several times as fast."""

    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]

    def at_least(self, scale: float) -> Picture:
        """The smallest halving that has no less than this scale."""
        depth = max(0, min(int(-math.log2(scale) + 1e-9), int(math.log2(min(self.width, self.height)))))
        while len(self._levels) <= depth:
            height, width = self._levels[-1].shape[:2]
            self._levels.append(cv2.resize(self._levels[-1], (width // 2, height // 2)))
        return self._levels[depth]

    def at(self, scale: float) -> Picture:
        level, size = (
            self.at_least(scale),
            (max(1, round(self.width * scale)), max(1, round(self.height * scale))),
        )
        return level if level.shape[1::-1] == size else cv2.resize(level, size)


def shrunk(picture: Picture, scale: float) -> Picture:
    return Pyramid(picture).at(scale)


def as_jpeg(picture: Picture, longest: int = 10_000, quality: int = 80) -> bytes:
    picture = shrunk(picture, min(1, longest / max(picture.shape[:2])))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
