"""The camera's questions, as players meet them. The throws come as frames, through a browser's route."""

import time
from itertools import chain, islice

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.filmer import Filmer
from tests.support.fingers import photograph, sees, tap
from tests.support.running import Running, eventually
from tests.support.screens import EARS, from_menu
from vision.images import as_jpeg
from web.cli import zonkcam

READING_SECONDS = 0.04  # left after each frame, since the camera keeps only its newest


class Filming:
    def __init__(self, server):
        self.server, self.film = server, Filmer(11, fps=10, kind="white", felt=True)
        self.sender, self.turned = "first", False

    def send(self, *footage, seconds_a_frame=0.0):
        """Sends frames no faster than this. The time that one takes to draw counts towards it."""
        sent = time.monotonic()
        for t, picture, _ in chain(*footage):
            jpeg = as_jpeg(picture[::-1, ::-1].copy() if self.turned else picture, quality=90)
            path = f"/camera/frame?t={t}&sender={self.sender}"
            eventually(lambda path=path, jpeg=jpeg: self.server.post(path, jpeg) == 204)
            time.sleep(max(READING_SECONDS, sent + seconds_a_frame - time.monotonic()))
            sent = time.monotonic()

    def throw(self, values):
        """At the film's own pace, since the referee doubts a throw that follows the last too soon."""
        film = self.film
        self.send(film.wait(0.6), film.throw(list(map(int, values))), film.wait(1.8), seconds_a_frame=0.1)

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


def test_a_lost_die_is_guessed_in_a_large_picture_and_added_with_one_tap(table):
    page, camera, thrown = table
    camera.throw("234")
    sees(page, "Add the missing dice. I see 3 of 5 dice")
    picture = page.get_by_alt_text("The dice in question")
    expect(picture).to_have_js_property("complete", True)
    assert max(picture.bounding_box()[side] for side in ("width", "height")) > 300
    expect(page.locator(".question .primary")).to_have_count(0)
    photograph(page, "missing-die")
    tap(page, "The missing die is a 5")
    sees(page, "I see 4 of 5 dice")
    tap(page, "The missing die is a 1")
    sees(page, "Bank 150")
    assert thrown() == ([], [1, 2, 3, 4, 5])


def test_one_die_too_many_is_asked_about_and_stops_neither_bank_nor_the_cameras_state(table):
    page, camera, thrown = table
    camera.throw("123466")
    sees(page, "I see 6 dice, and the game has 5.")
    from_menu(page, "Pause the camera")
    sees(page, "Camera paused")
    photograph(page, "extra-die")
    page.get_by_label("The dice as they really lie").fill("12346")
    tap(page, "Count these")
    sees(page, "Bank 100")
    assert thrown() == ([], [1, 2, 3, 4, 6])


def test_an_answer_in_the_making_outlives_further_throws_and_the_filming_phone_can_answer(
    table, server, screen
):
    page, camera, thrown = table
    phone = screen(f"{server.url}/phone", (390, 844))
    camera.throw("234")
    sees(phone, "Add the missing dice.")
    photograph(phone, "phone-question")
    tap(page, "Add a missed die")
    camera.film.sit(1)
    camera.pick_up()
    camera.throw("22346")
    sees(page, "Bo threw 2-2-3-4-6", "#last")
    tap(page, "Add a 1")
    sees(page, "Ann's turn 1 needs a look")
    sees(phone, "I see 4 of 5 dice")
    tap(phone, "The missing die is a 1")
    expect(page.locator("#doubts a")).to_have_count(0)
    assert thrown() == ([[1, 1, 2, 3, 4], [2, 2, 3, 4, 6]], None)


def test_a_whole_game_reaches_its_last_bank_past_an_early_question_whose_answer_puts_it_right(server, screen):
    id, camera = server.new_game(target=2000), Filming(server)
    page = screen(f"{server.url}/games/{id}", script=EARS)
    page.get_by_role("heading", name="Ann").click()  # a browser makes no sound before a tap
    for values in ("1134", "11123", "22346", "11152"):  # one of Ann's dice has fallen off the table
        camera.throw(values)
        camera.pick_up()
    sees(page, "Ann's turn 1 needs a look")
    page.wait_for_function("() => sounds.includes('question')")
    photograph(page, "older-question")
    page.keyboard.press("b")
    sees(page, "Bo wins")

    def standings():
        state = server.state(id)
        return [(each["score"], each["hits_owed"]) for each in state["players"]], state["questions"]

    assert standings() == ([(200, 0), (2050, 2)], 1)
    sheet = screen(f"{server.url}/games/{id}/sheet", (390, 844))
    expect(sheet.get_by_label("Turn 1, Ann: 200, in question")).to_be_visible()
    photograph(sheet, "doubtful-sheet")
    page.get_by_role("link", name="needs a look").click()
    photograph(page, "questions")
    tap(page, "The missing die is a 1")
    sees(page, "Bo wins")
    assert standings() == ([(1000, 1), (2050, 2)], 0)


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
    expect(page.locator(".question circle")).to_have_count(5)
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
