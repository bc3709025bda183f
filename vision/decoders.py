"""How much memory it takes to decode an image, in bytes for each of its pixels. The numbers were measured."""

import os
from typing import BinaryIO

from PIL import Image, JpegImagePlugin
from PIL import TiffImagePlugin as tiff

COPY_THE_FILE = ("WEBP", "AVIF", "HEIF")
_PICTURE = 4  # as Pillow keeps it
UPRIGHT_BYTES = 2 * _PICTURE  # with its turned copy
_PLAIN, _ONE_CHANNEL = 4.5, 3  # with room for the shrunk copy
_AT_WORST = {"WEBP": 18, "AVIF": 19, "HEIF": 24}  # with transparency and deep colour
_PHONE_HEIC = {8: 5.5, 10: 15.5}  # by its bits
_COEFFICIENT = 2  # of a JPEG
_START_OF_SCAN = b"\xff\xda"


def _of_jpeg(image: JpegImagePlugin.JpegImageFile, file: BinaryIO, shrink: int) -> float:
    """It is shrunk as it is decoded. But one that comes in several scans is first held whole."""
    file.seek(-(2 * len(image.layer) + 8), os.SEEK_CUR)  # to the first scan's marker, if it has every colour
    if file.read(2) == _START_OF_SCAN and not image.info.get("progressive"):
        return UPRIGHT_BYTES / shrink**2
    samples = [across * down for _, across, down, _ in image.layer]
    return _PICTURE / shrink**2 + _COEFFICIENT * sum(samples) / max(samples)


def _of_tiff(image: tiff.TiffImageFile) -> float:
    """A strip or a tile is unpacked whole, and may be as large as the picture."""
    tags, (width, height) = image.tag_v2, image.size
    strip_rows = min(height, tags.get(tiff.ROWSPERSTRIP) or height)
    share = tags.get(tiff.TILELENGTH, strip_rows) * tags.get(tiff.TILEWIDTH, width) / (width * height)
    unpacked = max(_PICTURE, sum(tags.get(tiff.BITSPERSAMPLE, ())) / 8)
    return float(_PLAIN + share * unpacked)


def bytes_a_pixel(image: Image.Image, file: BinaryIO, shrink: int) -> float:
    """For an image that has just been opened from this file, and is to be shrunk so many times each way."""
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        return _of_jpeg(image, file, shrink)
    if isinstance(image, tiff.TiffImageFile):
        return _of_tiff(image)
    if image.format == "HEIF" and image.mode == "RGB" and image.info.get("chroma") == 420 and shrink > 1:
        return _PHONE_HEIC.get(image.info["bit_depth"], _AT_WORST["HEIF"])
    return _AT_WORST.get(str(image.format), _ONE_CHANNEL if image.mode in ("1", "L", "P", "I;16") else _PLAIN)
