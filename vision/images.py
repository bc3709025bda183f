"""Photo files of any common kind, as upright 8-bit BGR pictures."""

import io
import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vision.arrays import Picture

MOST_BYTES = 50_000_000
MOST_PIXELS = 120_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF")
_SUFFIXES = {
    ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif",
    ".heic", ".heif", ".avif",
}  # fmt: skip

UPLOAD_PIXELS = 16_000_000  # an upload with more is shrunk as it is read
_DECODING_BYTES = 480_000_000
# What a decoder holds for each pixel, where that is more than the picture itself.
_BYTES_A_PIXEL = {"WEBP": 17, "AVIF": 13, "HEIF": 9, "progressive JPEG": 7}
_STRIP_PIXELS = 2_000_000
_decoding = threading.Lock()

Image.MAX_IMAGE_PIXELS = None  # our own limit is checked below, with a clearer message


class ImageError(ValueError):
    """A file cannot be read as a photo. The message names the cause."""


class ImageTooLarge(ImageError):
    pass


class Upload(NamedTuple):
    picture: Picture
    shrink: int  # how many of the photo's own pixels make one of these, each way


def _as_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow would clip deep greys to white instead of scaling them.
        grey = np.asarray(image, np.float32)
        image = Image.fromarray((grey.clip(0) * (255 / max(float(grey.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    pixels = (image if image.mode == "RGB" else image.convert("RGB")).tobytes("raw", "BGR")
    return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)


def _open(file: BinaryIO, most_pixels: int) -> Image.Image:
    length = file.seek(0, os.SEEK_END)
    if not length:
        raise ImageError("The file is empty.")
    if length > MOST_BYTES:
        raise ImageTooLarge(f"The file is {_above(length)} MB, and the limit is {MOST_BYTES // 10**6} MB.")
    try:
        image = Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError:
        import pillow_heif  # its decoder is large, and only an iPhone's photos need it

        pillow_heif.register_heif_opener()
        image = Image.open(file, formats=["HEIF"])
    if (pixels := image.width * image.height) > most_pixels:
        raise ImageTooLarge(
            f"The image has {_above(pixels)} megapixels, and the limit is {most_pixels / 1e6:g}."
        )
    return image


def _above(count: int) -> str:
    """In millions, rounded up, so that it never looks equal to the limit that it breaks."""
    return f"{math.ceil(count / 1e5) / 10:g}"


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except ImageError:
        raise
    except UnidentifiedImageError:
        raise ImageError("The file is not an image. Use JPEG, PNG, WebP, HEIC, AVIF, BMP or TIFF.") from None
    except ImportError as error:
        raise ImageError(
            f"The file is not an image, or is HEIC, which cannot be read here ({error})."
        ) from None
    except Exception as error:  # each decoder has its own ways of failing on a damaged file
        raise ImageError(f"The image is damaged or cut off ({error}).") from None


def _upright(image: Image.Image) -> Picture:
    ImageOps.exif_transpose(image, in_place=True)
    return _as_bgr(image)


def load_image(source: str | os.PathLike[str] | bytes, most_pixels: int = MOST_PIXELS) -> Picture:
    """Read a photo from its path or its bytes. Its contents decide its kind, not its name."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb") as file, _explaining():
            return _upright(_open(file, most_pixels))
    except OSError as error:
        raise ImageError(f"The file cannot be opened: {error.strerror}.") from None


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Strip by strip, since converting or reducing it whole would make a second copy."""
    deep = image.mode.startswith("I") or image.mode == "F"
    mode = "F" if deep else "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    rows = factor * max(1, _STRIP_PIXELS // (image.width * factor))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(image.height, top + rows)))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    small.getexif().update({ExifTags.Base.Orientation: image.getexif().get(ExifTags.Base.Orientation, 1)})
    return small


def load_upload(data: bytes, most_pixels: int = MOST_PIXELS) -> Upload:
    """For a server: however many photos arrive together, decoding them takes a bounded amount of memory."""
    with _explaining():
        image = _open(io.BytesIO(data), most_pixels)
        pixels, width = image.width * image.height, image.width
        kind = "progressive JPEG" if image.info.get("progressive") else str(image.format)
        if pixels > (most := _DECODING_BYTES // _BYTES_A_PIXEL.get(kind, 4) // 10**6) * 10**6:
            raise ImageTooLarge(
                f"The image has {_above(pixels)} megapixels, and the limit for {kind} is {most}. "
                "Save it smaller, or as a plain JPEG."
            )
        shrink = 2 ** max(0, math.ceil(math.log(pixels / UPLOAD_PIXELS, 4)))
        with _decoding if pixels > _STRIP_PIXELS else nullcontext():  # a camera's frames never wait
            if shrink > 1:
                image.draft(None, (max(1, width // shrink), max(1, image.height // shrink)))
                if image.width == width:
                    image = _reduced(image, shrink)
            return Upload(_upright(image), shrink)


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
