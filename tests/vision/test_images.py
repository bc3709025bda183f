import io
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.support.running import ROOT
from tests.support.samples import SAMPLES
from vision import ImageError, images, load_image, read_dice
from vision.images import MOST_BYTES, ImageTooLarge, load_upload, shrunk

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
        ("RGB", "WEBP"), ("RGB", "AVIF"),
        ("RGB", "BMP"), ("RGB", "TIFF"), ("L", "JPEG"), ("CMYK", "JPEG"),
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


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_size_limits_are_checked_before_decoding(photo):
    png = bytearray(saved(photo, "PNG"))
    png[16:24] = struct.pack(">II", 12000, 11000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(ImageTooLarge, match="132 megapixels"):
        load_image(bytes(png))
    with pytest.raises(ImageTooLarge, match=r"is 50\.1 MB, and the limit is 50 MB"):
        load_image(bytes(MOST_BYTES + 1))


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG"), ("I;16", "PNG"), ("RGB", "WEBP")]
)
def test_a_large_upload_is_shrunk_and_turned_upright(photo, mode, kind, monkeypatch):
    monkeypatch.setattr(images, "UPLOAD_PIXELS", 500_000)
    monkeypatch.setattr(images, "_STRIP_PIXELS", 100_000)
    large = photo.crop((0, 0, 640, 600)).resize((1280, 1200)).transpose(Image.Transpose.ROTATE_90)
    deep = Image.fromarray(np.asarray(large.convert("L")).astype(np.uint16) * 257)
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(deep if mode == "I;16" else large.convert(mode), kind, exif=exif)
    picture, shrink = load_upload(data)
    assert (picture.shape, shrink) == ((600, 640, 3), 2)
    assert np.abs(picture.astype(int) - shrunk(load_image(data), 0.5)).mean() < 6


@pytest.mark.parametrize(
    ("kind", "options", "limit"),
    [
        ("WEBP", {}, "WEBP is 1"),
        ("JPEG", {"progressive": True, "subsampling": 0}, "JPEG is 3"),
        ("TIFF", {"compression": "packbits", "strip_size": 10**8}, "TIFF is 2"),
    ],
)
def test_an_upload_that_would_take_too_much_memory_says_what_to_do(photo, kind, options, limit, monkeypatch):
    monkeypatch.setattr(images, "_DECODING_BYTES", 19_000_000)
    monkeypatch.setattr(images, "UPLOAD_PIXELS", 500_000)
    large = photo.resize((2000, 1800))
    for lighter in ({"subsampling": 0}, {"progressive": True}):
        assert load_upload(saved(large, "JPEG", **lighter)).picture.shape == (450, 500, 3)
    assert load_upload(saved(large, "TIFF", compression="packbits")).shrink == 4
    with pytest.raises(ImageTooLarge, match=rf"3\.6 megapixels, and the limit for such a {limit}\. Save it"):
        load_upload(saved(large, kind, **options))


def test_the_largest_pngs_are_read_with_less_memory_and_turned_upright(photo, monkeypatch):
    monkeypatch.setattr(images, "_DECODING_BYTES", 1_000_000)
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(photo.crop((0, 0, 640, 600)).transpose(Image.Transpose.ROTATE_90), "PNG", exif=exif)
    picture, shrink = load_upload(data)
    assert (picture.shape, shrink) == ((150, 160, 3), 4)
    assert np.abs(picture.astype(int) - shrunk(load_image(data), 0.25)).mean() < 6
    with pytest.raises(ImageError, match="cut off"):
        load_upload(data[:9000])


def test_a_large_heic_is_shrunk_upright_in_less_memory_than_pillow_takes(monkeypatch):
    data = (ROOT / "tests" / "fixtures" / "render.heic").read_bytes()
    whole = load_image(data)
    monkeypatch.setattr(images, "UPLOAD_PIXELS", whole.size // 4)
    monkeypatch.setattr(images, "_DECODING_BYTES", 2 * whole.size + len(data))
    picture, shrink = load_upload(data)
    assert shrink == 2
    assert np.abs(picture.astype(int) - shrunk(whole, 0.5)).mean() < 3


def test_an_upload_of_few_pixels_in_a_line_is_refused():
    with pytest.raises(ImageTooLarge, match="70,000 pixels long"):
        load_upload(saved(Image.new("L", (1, 70_000)), "PNG"))


def test_a_gif_that_claims_gigabytes_is_refused_as_it_is_opened():
    gif = bytearray(saved(Image.new("P", (8, 8)), "GIF", disposal=2))
    frame = gif.index(b",\0\0\0\0\x08\0\x08\0")
    gif[frame + 5 : frame + 9] = struct.pack("<HH", 20_000, 20_000)
    with pytest.raises(ImageTooLarge, match="far more than the limit of 120 megapixels"):
        load_upload(bytes(gif))


def test_other_photos_are_read_without_the_heic_decoder():
    script = "import sys; sys.modules['pillow_heif'] = None; import vision; vision.load_image(sys.argv[1])"
    heic = ROOT / "tests" / "fixtures" / "render.heic"
    assert subprocess.run([sys.executable, "-c", script, SAMPLE], cwd=ROOT).returncode == 0
    failed = subprocess.run([sys.executable, "-c", script, heic], cwd=ROOT, capture_output=True, text=True)
    assert "is HEIC, which cannot be read here" in failed.stderr
