import io
import json
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor, wait

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support.command import records
from tests.support.running import ROOT
from tests.support.samples import SAMPLES
from vision import ImageError, images, load_image, read_dice
from vision.images import MOST_BYTES, ImageTooLarge, load_upload, photos_in, shrunk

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
    with pytest.raises(ImageTooLarge, match=r"is 100\.1 MB, and the limit is 100 MB"):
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


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_phone_s_jpeg_of_200_megapixels_is_read_in_its_own_pixels(tmp_path):
    small = load_image(SAMPLE)
    large = cv2.resize(small[80:560], (16320, 12240), interpolation=cv2.INTER_NEAREST)
    cv2.imwrite(str(file := tmp_path / "large.jpg"), large)
    del large
    picture, shrink = load_upload(file.read_bytes())
    assert (picture.shape, shrink, read_dice(picture).values) == ((3060, 4080, 3), 4, VALUES)
    [told] = records("read", file)
    xs = [25.5 * die.x for die in read_dice(small).dice]
    assert sorted(die["x"] for die in told["dice"]) == pytest.approx(sorted(xs), abs=100)


def test_a_phone_s_heic_of_48_megapixels_and_10_bits_is_read():
    picture, shrink = load_upload((ROOT / "tests" / "fixtures" / "render-48-megapixels.heic").read_bytes())
    assert (picture.shape, shrink, read_dice(picture).values) == ((3024, 4032, 3), 2, VALUES)


def claiming(width, height, kind, mode="RGB"):
    """A small file whose header states this size."""
    data = bytearray(saved(Image.new(mode, (8, 8)), kind))
    if kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    else:
        struct.pack_into("<ii", data, 18, width, height)
    return bytes(data)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("load", "data", "told"),
    [
        (load_upload, claiming(10_000, 7300, "BMP"), "73 megapixels, and the limit is 72"),
        (load_upload, claiming(10_000, 7300, "JPEG", "CMYK"), "73 megapixels, and the limit is 72"),
        (load_upload, claiming(20_000, 10_600, "JPEG"), "212 megapixels, and the limit is 210"),
        (load_image, claiming(20_000, 10_600, "JPEG"), "212 megapixels, and the limit is 210"),
        (lambda data: load_upload(data, 10**7), claiming(4000, 3000, "JPEG"), "the limit is 10"),
        (lambda data: load_image(data, 10**7), claiming(4000, 3000, "JPEG"), "the limit is 10"),
        (lambda data: load_upload(data, 10**7), claiming(4000, 3000, "BMP"), "the limit is 10"),
        (lambda data: load_image(data, 10**7), claiming(4000, 3000, "BMP"), "the limit is 10"),
    ],
    ids=range(8),
)
def test_the_limits_in_pixels(load, data, told):
    with pytest.raises(ImageTooLarge, match=told):
        load(data)


def test_large_photos_are_decoded_one_at_a_time_and_a_frame_does_not_wait(photo):
    large = saved(photo.resize((3000, 2000)), "JPEG")
    with ThreadPoolExecutor() as pool:
        with images._decoding:
            waiting, frame = (pool.submit(load_upload, data) for data in (large, SAMPLE.read_bytes()))
            assert frame.result(30).shrink == 1
            assert not wait([waiting], 0.5).done
        assert waiting.result(30).shrink == 1


def test_a_large_heic_is_shrunk_upright(monkeypatch):
    data = (ROOT / "tests" / "fixtures" / "render.heic").read_bytes()
    whole = load_image(data)
    monkeypatch.setattr(images, "UPLOAD_PIXELS", whole.size // 4)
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
    with pytest.raises(ImageTooLarge, match="more than 210 megapixels"):
        load_upload(bytes(gif))


def test_other_photos_are_read_without_the_heic_decoder():
    script = "import sys; sys.modules['pillow_heif'] = None; import vision; vision.load_image(sys.argv[1])"
    heic = ROOT / "tests" / "fixtures" / "render.heic"
    assert subprocess.run([sys.executable, "-c", script, SAMPLE], cwd=ROOT).returncode == 0
    failed = subprocess.run([sys.executable, "-c", script, heic], cwd=ROOT, capture_output=True, text=True)
    assert "is HEIC, which cannot be read here" in failed.stderr


def test_a_photo_that_a_raised_limit_lets_in_is_not_shrunk(monkeypatch):
    monkeypatch.setattr(images, "MOST_PIXELS", 100)
    data = saved(Image.new("RGB", (20, 20)), "JPEG")
    assert (load_image(data).shape, load_image(data, 400).shape) == ((10, 10, 3), (20, 20, 3))


@pytest.mark.parametrize("shrink", [1, 2])
def test_what_is_transparent_is_grey_whatever_colour_it_hides(shrink):
    data = saved(Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "PNG")
    upload = load_upload(data, kept_pixels=64 // shrink**2)
    assert (upload.shrink, np.unique(upload.picture).tolist()) == (shrink, [128])


def test_which_files_of_a_folder_are_photos(tmp_path):
    for name in ("b.JPG", "a.png", "no extension", "notes.txt", "._b.JPG", ".DS_Store"):
        (tmp_path / name).touch()
    (tmp_path / "older").mkdir()
    assert [file.name for file in photos_in(tmp_path)] == ["a.png", "b.JPG", "no extension"]


def test_a_picture_is_shrunk_to_a_scale_between_two_halvings():
    assert shrunk(np.zeros((100, 200, 3), np.uint8), 0.3).shape == (30, 60, 3)
