import shutil

import numpy as np

from tests.support.command import records, run
from tests.support.samples import SAMPLES, VALUES
from vision import load_image
from vision.images import as_jpeg
from vision.reader.reading import Die, Doubt, Reading
from web.cli.photos import in_words


def test_read_goes_on_past_bad_files(tmp_path):
    photos = tmp_path / "photos"
    photos.mkdir()
    (photos / "a\x1b[2J.jpg").touch()
    shutil.copy(SAMPLES / "01-white.jpg", photos / "b.JPG")
    bad, good, missing = records("read", "--annotate", photos, photos, tmp_path / "gone.png", status=1)
    assert ("empty" in bad["error"], "cannot be opened" in missing["error"]) == (True, True)
    assert (good["sure"], [die["value"] for die in good["dice"]]) == (True, VALUES["01-white.jpg"])
    assert (photos / "b.JPG").read_bytes() == (SAMPLES / "01-white.jpg").read_bytes()
    assert load_image(photos / "b.jpg").shape == (640, 640, 3)
    result = run("read", photos, status=1)
    assert "\x1b[2J" not in result.output
    assert "photo/s" in result.stderr


def test_marked_copies_get_their_folder_and_overwrite_nothing(tmp_path):
    (photo := tmp_path / "bare.jpg").write_bytes(as_jpeg(np.full((90, 160, 3), 90, np.uint8)))
    result = run("read", "--annotate", marked := tmp_path / "new" / "folder", photo, photo)
    assert result.output.splitlines() == [f"{photo}: no dice"] * 2
    assert sorted(file.name for file in marked.iterdir()) == ["bare-2.jpg", "bare.jpg"]
    assert "cannot be saved" in run("read", "--annotate", photo / "folder", photo, status=1).stderr


def test_what_cannot_be_read_is_named_on_standard_error_alone(tmp_path):
    result = run("read", tmp_path, status=1)
    assert (result.stdout, f"{tmp_path}: The folder has no photos" in result.stderr) == ("", True)


def test_a_reading_gives_its_reason_only_if_it_is_unsure():
    sure, unsure = (in_words(Reading.of([Die(5, 0, 0, 30, 1, doubt=doubt)])) for doubt in (None, Doubt.GLARE))
    assert (sure, Doubt.GLARE in unsure) == ("5", True)
