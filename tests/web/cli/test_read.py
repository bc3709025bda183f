import shutil

from tests.support.command import records, run
from tests.support.samples import SAMPLES, VALUES
from vision import load_image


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
