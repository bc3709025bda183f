import io
import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.support.running import ROOT
from tests.support.samples import SAMPLES
from vision import ImageError, load_image, read_dice
from vision.images import MOST_BYTES, ImageTooLarge

SAMPLE = SAMPLES / "01-white.jpg"
VALUES = json.loads((SAMPLES / "values.json").read_text())[SAMPLE.name]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def photo():
    with Image.open(SAMPLE) as image:
        return image.copy()


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("RGB", "PNG"), ("RGBA", "PNG"), ("P", "PNG"), ("LA", "PNG"), ("I;16", "PNG"), ("I;16", "TIFF"),
        ("RGB", "WEBP"), ("RGB", "BMP"), ("RGB", "TIFF"), ("L", "JPEG"), ("CMYK", "JPEG"),
    ],
)  # fmt: skip
def test_every_kind_of_file_reads_the_same(photo, mode, kind, tmp_path):
    deep = Image.fromarray(np.asarray(photo.convert("L")).astype(np.uint16) * 257)
    file = tmp_path / "würfel 骰子.JPG"
    file.write_bytes(saved(deep if mode == "I;16" else photo.convert(mode), kind))
    assert read_dice(load_image(file)).values == VALUES


def test_heic_with_its_rotation():
    picture = load_image(ROOT / "tests" / "fixtures" / "render.heic")
    assert np.abs(picture.astype(int) - load_image(SAMPLE)).mean() < 6


@pytest.mark.parametrize("orientation", range(2, 9))
def test_exif_rotation(photo, orientation):
    turns = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = photo.transpose(Image.Transpose(turns[orientation]))
    assert np.array_equal(load_image(saved(stored, "PNG", exif=exif)), load_image(SAMPLE))


def test_a_photo_of_48_megapixels_is_loaded_whole(photo):
    assert load_image(saved(photo.resize((8000, 6000)), "JPEG")).shape == (6000, 8000, 3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"dice", "not an image"), (SAMPLE.read_bytes()[:9000], "cut off")],
    ids=range(3),
)
def test_bad_files_name_their_cause(data, cause):
    with pytest.raises(ImageError, match=cause):
        load_image(data)


def test_a_missing_file(tmp_path):
    with pytest.raises(ImageError, match="cannot be opened"):
        load_image(tmp_path / "none.jpg")


def test_size_limits_are_checked_before_decoding(photo):
    png = bytearray(saved(photo, "PNG"))
    png[16:24] = struct.pack(">II", 12000, 11000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(ImageTooLarge, match="132 megapixels"):
        load_image(bytes(png))
    with pytest.raises(ImageTooLarge, match="50 MB"):
        load_image(bytes(MOST_BYTES + 1))
