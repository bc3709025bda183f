"""Set-up's pictures and advice, and recording a game, as a player meets them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.fingers import begin, photograph, sees, tap
from tests.support.mjpeg import MjpegServer
from tests.support.running import Running
from tests.support.samples import SAMPLES
from tests.support.screens import PHONE, from_menu
from vision.sources.video import video_frames


@pytest.fixture
def watching(tmp_path):
    with MjpegServer() as stream:
        stream.jpeg = (SAMPLES / "01-white.jpg").read_bytes()
        with Running("serve", "--data", tmp_path, "--camera", stream.url) as server:
            yield server


@pytest.mark.parametrize("path", ["/", "/camera"])
def test_set_up_shows_three_ways_to_stand_a_camera_and_says_when_it_is_right(watching, screen, path):
    page = screen(watching.url + path)
    for picture in ("leans forward on a glass", "lid is tipped forward", "looks straight down"):
        expect(page.get_by_role("img", name=picture)).to_be_visible()
    sees(page, "Dice found: 5. The camera is well placed.", ".well-placed")


def test_a_game_is_recorded_in_sight_of_every_screen(watching, screen, tmp_path):
    laptop = screen(watching.url)
    begin(laptop, "Zonk", ["Ann", "Bo"])
    filming, records = (
        screen(watching.url + path, PHONE, bypass_csp=True) for path in ("/phone", "/records")
    )
    from_menu(laptop, "Record this game")
    sees(laptop, "up to 4 GB")
    tap(laptop, "Start recording")
    for page in (laptop, filming, records):
        sees(page, "Recording the table", "header")
    sees(laptop, "Waiting for 5 dice")
    photograph(laptop, "recording")
    filming.goto(laptop.url + "/film")
    sees(filming, "So far")
    assert [fault["id"] for fault in Axe().run(filming).response["violations"]] == []
    assert filming.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    tap(records, "Stop recording")
    for page in (laptop, filming, records):
        expect(page.locator("#recording")).to_be_hidden()
    assert records.url.endswith("/records")
    from_menu(laptop, "Record this game")
    with laptop.expect_download() as download:
        tap(laptop, "Download the film")
    assert next(video_frames(download.value.path())).picture.shape == (640, 640, 3)
    tap(laptop, "Delete the film")
    tap(laptop, "Delete for good")
    sees(laptop, "The film is deleted.", "#notices")
    assert list((tmp_path / "films").iterdir()) == []
