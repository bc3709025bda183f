"""The camera's questions, as players meet them. The throws come as frames, through a browser's route."""

import time
from itertools import chain, islice

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.running import Running, eventually
from tests.support.screens import from_menu
from vision.images import as_jpeg
from vision.synthetic.filmer import Filmer
from web.cli import zonkcam


class Filming:
    def __init__(self, server):
        self.server, self.film = server, Filmer(11, fps=10, kind="white", felt=True)
        self.sender, self.turned = "first", False

    def send(self, *footage):
        for t, picture, _ in chain(*footage):
            jpeg = as_jpeg(picture[::-1, ::-1].copy() if self.turned else picture, quality=90)
            path = f"/camera/frame?t={t}&sender={self.sender}"
            eventually(lambda path=path, jpeg=jpeg: self.server.post(path, jpeg) == 204)
            time.sleep(0.04)  # the camera keeps only its newest frame

    def throw(self, values):
        self.send(self.film.wait(0.6), self.film.throw(list(map(int, values))), self.film.wait(1.8))

    def pick_up(self, values=None):
        self.send(self.film.pick_up(values and list(map(int, values)), aside_too=not values))


@pytest.fixture
def server(tmp_path):
    with Running("serve", "--data", tmp_path, "--camera", "browser") as running:
        yield running


@pytest.fixture
def table(server, screen):
    """The table view, the camera before it, and the throws on the sheet."""
    id = server.new_game()

    def thrown():
        rows = server.call(f"/api/games/{id}/turns")[1]["turns"]
        return [roll for turn in rows for roll in turn["rolls"]], server.state(id)["turn"]["roll"]

    return screen(f"{server.url}/games/{id}"), Filming(server), thrown


def test_a_lost_die_is_asked_about_blocks_the_bank_and_is_added_with_one_tap(table):
    page, camera, thrown = table
    camera.throw("12345")
    camera.pick_up("2345")
    camera.throw("234")
    sees(page, "Add the missing die. I see 4 of 5 dice.")
    expect(page.get_by_alt_text("The dice in question")).to_be_visible()
    expect(page.locator("#key-b")).to_be_disabled()
    expect(page.locator(".question .primary")).to_have_count(0)
    photograph(page, "missing-die")
    tap(page, "The missing die is a 5")
    sees(page, "Ann held 1 and threw 2-3-4-5.")
    assert thrown() == ([], [2, 3, 4, 5])


def test_one_die_too_many_is_asked_about(table):
    page, camera, thrown = table
    camera.throw("12345")
    camera.pick_up("234")
    camera.throw("2346")
    sees(page, "I see 4 dice thrown and 1-5 lying aside, which does not add up.")
    photograph(page, "extra-die")
    assert thrown() == ([], [1, 2, 3, 4, 5])


def test_an_answer_in_the_making_outlives_further_throws_and_the_filming_phone_can_answer(
    table, server, screen
):
    page, camera, thrown = table
    phone = screen(f"{server.url}/phone", (390, 844))
    camera.throw("234")
    sees(phone, "Add the missing dice.")
    photograph(phone, "phone-question")
    page.get_by_label("The dice as they really lie").fill("112")
    tap(page, "Add a missed die")
    camera.pick_up()
    camera.throw("22346")
    sees(page, "The camera saw 2-2-3-4-6", "#last")
    expect(page.get_by_label("The dice as they really lie")).to_have_value("112")
    tap(page, "Add a 1")
    sees(page, "Throws waiting behind it: 1.")
    sees(phone, "I see 4 of 5 dice.")
    tap(phone, "The missing die is a 1")
    tap(phone, "Yes, 1-1-2-3-4")
    sees(page, "zonked")
    assert thrown() == ([[1, 1, 2, 3, 4], [2, 2, 3, 4, 6]], None)


def test_a_gap_is_no_throw_unless_the_dice_changed(table, server):
    page, camera, thrown = table
    film = camera.film
    camera.throw("11234")
    sees(page, "Ann threw 1-1-2-3-4.")

    from_menu(page, "Pause the camera")
    sees(page, "Camera paused")
    covering = film.cover(2)
    camera.send(islice(covering, 8))
    tap(page, "Resume")
    camera.send(covering, film.wait(1.5))

    camera.sender, camera.turned = "second", True
    camera.send(film.wait(1.5))
    for left in (0, 40, 0):
        server.post("/camera/area", f"left={left}&top=0&right=100&bottom=100".encode())
        camera.send(film.wait(1.5))
    assert (thrown(), page.locator(".question").count()) == (([], [1, 1, 2, 3, 4]), 0)

    from_menu(page, "Pause the camera")
    sees(page, "Camera paused")
    list(chain(film.pick_up([2, 3, 4]), film.throw([5, 6, 6])))
    tap(page, "Resume")
    camera.send(film.wait(2))
    sees(page, "The dice changed while the camera could not see.")
    photograph(page, "gap")
    tap(page, "Ann held 1-1 and threw 5-6-6")
    sees(page, "Bank 250")


def test_the_last_minute_is_saved_as_a_file_that_replay_takes(table, server, tmp_path):
    page, camera, _ = table
    camera.throw("11234")
    page.goto(f"{server.url}/camera")
    with page.expect_download() as download:
        tap(page, "Save the last minute")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert (
        "Ann: 1-1-2-3-4  200"
        in CliRunner().invoke(zonkcam, f"replay --rules zonk --players Ann {file}").stdout
    )


def test_an_open_table_keeps_the_camera_across_a_restart(table, server):
    page, camera, _ = table
    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    with Running(*server.arguments, port=server.port):
        camera.throw("11234")
        sees(page, "Ann threw 1-1-2-3-4.")


def test_a_test_throw_is_announced_at_the_table_and_can_be_cancelled(table, server, screen):
    page, camera, _ = table
    set_up = screen(f"{server.url}/camera")
    tap(set_up, "Make a test throw")
    tap(page, "Cancel the test")
    sees(set_up, "Make a test throw")
    camera.throw("11234")
    sees(page, "Ann threw 1-1-2-3-4.")
