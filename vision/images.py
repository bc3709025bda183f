"""Photo files of any common kind, as upright 8-bit BGR pictures.

A file's size is checked from its header before anything is decoded. A large one is halved as it is read, and
only one is decoded at a time, so that the server's memory stays bounded. `Pyramid` shrinks pictures for
everything else.
"""

import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, JpegImagePlugin, UnidentifiedImageError

from vision.arrays import Floats, Picture

MOST_BYTES = 100_000_000
MOST_PIXELS = 120_000_000
MOST_UPLOAD_PIXELS = 72_000_000  # the costliest decoder takes 21 bytes a pixel, and the server may use 2 GB
MOST_JPEG_PIXELS = 210_000_000  # in place of either, since a JPEG shrinks as it is decoded
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF")
_SUFFIXES = {
    ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif",
    ".heic", ".heif", ".avif",
}  # fmt: skip

UPLOAD_PIXELS = 16_000_000  # an upload with more is shrunk as it is read
_WAITING_PIXELS = 5_000_000  # larger images are decoded one at a time. A camera's frames never wait for them
_LONGEST_SIDE = 65_535  # as in JPEG. Decoders keep whole rows, and a pointer to each
_STRIP_PIXELS = 2_000_000  # that are converted at a time, when a large image is shrunk
_decoding = threading.Lock()

# Pillow refuses twice this, even as it opens a GIF. In between, our own check has the clearer message.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class ImageError(ValueError):
    """A file cannot be read as a photo. The message names the cause."""


class ImageTooLarge(ImageError):
    """A file is over a limit in bytes or in pixels."""


class Upload(NamedTuple):
    """A decoded photo, which may have been shrunk."""

    picture: Picture
    shrink: int  # how many of the photo's own pixels make one of these, each way


def _is_deep(image: Image.Image) -> bool:
    """Is it grey, with more than 8 bits?"""
    return image.mode.startswith("I") or image.mode == "F"


def _as_bgr(image: Image.Image) -> Picture:
    if _is_deep(image):
        # Pillow would clip deep greys to white instead of scaling them.
        grey = np.asarray(image, np.float32)
        image = Image.fromarray((grey.clip(0) * (255 / max(float(grey.max()), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    pixels = (image if image.mode == "RGB" else image.convert("RGB")).tobytes("raw", "BGR")
    return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)


def _open(file: BinaryIO, most_pixels: int, most_jpeg_pixels: int) -> ImageFile.ImageFile:
    """Reads a file's header, and raises `ImageError` if it is over a limit. Nothing is decoded yet."""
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
    if isinstance(image, JpegImagePlugin.JpegImageFile) and image.mode != "CMYK":  # which no camera makes
        most_pixels = most_jpeg_pixels
    if (pixels := image.width * image.height) > most_pixels:
        raise ImageTooLarge(
            f"The image has {_above(pixels)} megapixels, and the limit is {most_pixels / 1e6:g}."
        )
    if (length := max(image.size)) > _LONGEST_SIDE:
        raise ImageTooLarge(f"The image is {length:,} pixels long, and the limit is {_LONGEST_SIDE:,}.")
    return image


def _above(count: int) -> str:
    """Returns a count in millions, rounded up, so that it never looks equal to the limit that it breaks."""
    return f"{math.ceil(count / 1e5) / 10:g}"


@contextmanager
def _explaining() -> Iterator[None]:
    """Turns whatever a decoder raises into an `ImageError` that names the cause."""
    try:
        yield
    except ImageError:
        raise
    except Image.DecompressionBombError:
        raise ImageTooLarge(
            f"The image has more than {MOST_JPEG_PIXELS / 1e6:g} megapixels, the limit even for a JPEG."
        ) from None
    except UnidentifiedImageError:
        raise ImageError("The file is not an image. Use JPEG, PNG, WebP, HEIC, AVIF, BMP or TIFF.") from None
    except ImportError as error:
        raise ImageError(
            f"The file is not an image, or is HEIC, which cannot be read here ({error})."
        ) from None
    except Exception as error:  # each decoder has its own ways of failing on a damaged file
        raise ImageError(f"The image is damaged or cut off ({error}).") from None


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Returns the image shrunk by a factor, strip by strip, since doing it whole would make a second copy."""
    mode = "F" if _is_deep(image) else "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    rows = factor * max(1, _STRIP_PIXELS // (image.width * factor))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(image.height, top + rows)))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    small.getexif().update({ExifTags.Base.Orientation: image.getexif().get(ExifTags.Base.Orientation, 1)})
    return small


def _decoded(image: Image.Image, kept_pixels: int) -> Upload:
    """Returns the picture upright, halved as often as it takes to have no more than so many pixels."""
    width, height = image.size
    shrink = 2 ** max(0, math.ceil(math.log(width * height / kept_pixels, 4)))
    with _decoding if width * height > _WAITING_PIXELS else nullcontext(), closing(image):
        if shrink > 1:
            image.draft(None, (max(1, width // shrink), max(1, height // shrink)))  # only a JPEG heeds it
        small = _reduced(image, shrink) if shrink > 1 and image.width == width else image
        ImageOps.exif_transpose(small, in_place=True)
        return Upload(_as_bgr(small), shrink)


def load_photo(source: str | os.PathLike[str] | bytes, most_pixels: int | None = None) -> Upload:
    """Reads a photo as `load_image` does, and also returns how much it was shrunk."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb") as file, _explaining():
            image = _open(file, most_pixels or MOST_PIXELS, most_pixels or MOST_JPEG_PIXELS)
            return _decoded(image, most_pixels or MOST_PIXELS)
    except OSError as error:
        raise ImageError(f"The file cannot be opened: {error.strerror}.") from None


def load_image(source: str | os.PathLike[str] | bytes, most_pixels: int | None = None) -> Picture:
    """Read a photo from its path or its bytes. Its contents decide its kind, not its name.

    A JPEG of more than 120 megapixels comes at half its width and height.
    """
    return load_photo(source, most_pixels).picture


def load_upload(data: bytes, most_pixels: int | None = None, kept_pixels: int = UPLOAD_PIXELS) -> Upload:
    """Reads a photo for the server, which keeps less of it, and must have room to decode it."""
    with _explaining():
        image = _open(io.BytesIO(data), most_pixels or MOST_UPLOAD_PIXELS, most_pixels or MOST_JPEG_PIXELS)
        return _decoded(image, min(kept_pixels, UPLOAD_PIXELS))


def photos_in(folder: Path) -> list[Path]:
    """Returns the files that are named like photos or have no extension, but for hidden ones."""
    files = (file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    return sorted(file for file in files if file.suffix.lower() in _SUFFIXES or not file.suffix)


class Pyramid:
    """A picture and its halvings. Halving is as clean as an area filter, and several times as fast."""

    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self.picture, self._levels = picture, [picture]

    def at_least(self, scale: float) -> Picture:
        """Returns the smallest halving that has no less than this scale."""
        depth = max(0, min(int(-math.log2(scale) + 1e-9), int(math.log2(min(self.width, self.height)))))
        while len(self._levels) <= depth:
            height, width = self._levels[-1].shape[:2]
            self._levels.append(cv2.resize(self._levels[-1], (width // 2, height // 2)))
        return self._levels[depth]

    def level_for(self, transform: Floats, scale: float) -> tuple[Picture, Floats]:
        """Returns the level to sample at this scale, and `transform` changed to map into that level."""
        level = self.at_least(scale)
        shrink = np.array([[level.shape[1] / self.width], [level.shape[0] / self.height]])
        return level, transform * shrink + (shrink - 1) * (0, 0, 0.5)

    def at(self, scale: float) -> Picture:
        """Returns the picture at exactly this scale."""
        level = self.at_least(scale)
        size = max(1, round(self.width * scale)), max(1, round(self.height * scale))
        return level if level.shape[1::-1] == size else cv2.resize(level, size)


def shrunk(picture: Picture, scale: float) -> Picture:
    return Pyramid(picture).at(scale)


def as_jpeg(picture: Picture, longest: int = 10_000, quality: int = 80) -> bytes:
    picture = shrunk(picture, min(1, longest / max(picture.shape[:2])))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
