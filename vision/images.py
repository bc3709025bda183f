"""Photo files of any common kind, as upright 8-bit BGR pictures."""

import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from vision.arrays import Floats, Picture
from vision.decoders import COPY_THE_FILE, UPRIGHT_BYTES, bytes_a_pixel

MOST_BYTES = 50_000_000
MOST_PIXELS = 120_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF")
_SUFFIXES = {
    ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif",
    ".heic", ".heif", ".avif",
}  # fmt: skip

UPLOAD_PIXELS = 16_000_000  # an upload with more is shrunk as it is read
_DECODING_BYTES = 400_000_000  # half of what the server may use
_WAITING_BYTES = 40_000_000  # a decoding that needs more waits for its turn. A camera's frames never do
_LONGEST_SIDE = 65_535  # as in JPEG. Decoders keep whole rows, and a pointer to each
_STRIP_PIXELS = 2_000_000
_decoding = threading.Lock()

# Pillow refuses twice this, even as it opens a GIF. In between, our own check has the clearer message.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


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


def _open(file: BinaryIO, most_pixels: int) -> ImageFile.ImageFile:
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
    except Image.DecompressionBombError:
        raise ImageTooLarge(
            f"The image has far more than the limit of {MOST_PIXELS / 1e6:g} megapixels."
        ) from None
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


def _reduced_heic(data: bytes, factor: int) -> Image.Image:
    """Straight from the decoder's own picture, which is upright. Pillow would make a larger copy of it."""
    import pillow_heif

    pixels = np.asarray(pillow_heif.open_heif(data))
    size = -(-pixels.shape[1] // factor), -(-pixels.shape[0] // factor)
    return Image.fromarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))


def _shrunk_as_read(image: Image.Image, data: bytes, shrink: int) -> Image.Image:
    if image.format == "HEIF":
        return _reduced_heic(data, shrink)
    width = image.width
    image.draft(None, (max(1, width // shrink), max(1, image.height // shrink)))
    return _reduced(image, shrink) if image.width == width else image


def _quartered_png(data: bytes) -> Picture:
    """For the very largest. OpenCV needs three bytes a pixel, and Pillow four."""
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_REDUCED_COLOR_4)
    if picture is None:
        raise ImageError("The image is damaged or cut off.")
    return np.asarray(picture, np.uint8)


def load_upload(data: bytes, most_pixels: int = MOST_PIXELS, kept_pixels: int = UPLOAD_PIXELS) -> Upload:
    """For a server: however many photos arrive together, decoding them takes a bounded amount of memory."""
    with _explaining():
        image = _open(file := io.BytesIO(data), most_pixels)
        pixels = image.width * image.height
        if max(image.size) > _LONGEST_SIDE:
            raise ImageTooLarge(
                f"The image is {max(image.size):,} pixels long, and the limit is {_LONGEST_SIDE:,}."
            )
        shrink = 2 ** max(0, math.ceil(math.log(pixels / min(kept_pixels, UPLOAD_PIXELS), 4)))
        each = bytes_a_pixel(image, file, shrink)
        room = _DECODING_BYTES - (len(data) if image.format in COPY_THE_FILE else 0)
        if pixels * each > room:
            if image.get_format_mimetype() == "image/png":  # and not an animation
                with _decoding:
                    return Upload(_quartered_png(data), 4)
            raise ImageTooLarge(
                f"The image has {_above(pixels)} megapixels, and the limit for such a {image.format} is "
                f"{room / each // 10**6:g}. Save it smaller, or as a plain JPEG."
            )
        with _decoding if pixels * max(each, UPRIGHT_BYTES) > _WAITING_BYTES else nullcontext():
            return Upload(_upright(_shrunk_as_read(image, data, shrink) if shrink > 1 else image), shrink)


def photos_in(folder: Path) -> list[Path]:
    """Files named like photos, and those with no extension at all. Hidden files are not photos."""
    files = (file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    return sorted(file for file in files if file.suffix.lower() in _SUFFIXES or not file.suffix)


class Pyramid:
    """A picture and its halvings. Halving is as clean as an area filter, and several times as fast."""

    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self.picture, self._levels = picture, [picture]

    def at_least(self, scale: float) -> Picture:
        """The smallest halving that has no less than this scale."""
        depth = max(0, min(int(-math.log2(scale) + 1e-9), int(math.log2(min(self.width, self.height)))))
        while len(self._levels) <= depth:
            height, width = self._levels[-1].shape[:2]
            self._levels.append(cv2.resize(self._levels[-1], (width // 2, height // 2)))
        return self._levels[depth]

    def level_for(self, frame: Floats, scale: float) -> tuple[Picture, Floats]:
        """The halving to sample at this scale, and `frame`, a 2x3 map to the picture, as a map to that."""
        level = self.at_least(scale)
        shrink = np.array([[level.shape[1] / self.width], [level.shape[0] / self.height]])
        return level, frame * shrink + (shrink - 1) * (0, 0, 0.5)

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
