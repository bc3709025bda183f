"""The forms without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.mjpeg import MjpegServer
from tests.support.running import eventually
from tests.support.samples import SAMPLES
from tests.support.screens import ACTIONS, PHONE, button, from_menu, scores


@pytest.fixture
def page_at(server, screen):
    return lambda path: screen(server.url + path, PHONE, java_script_enabled=False)


def test_setting_up_the_camera(server, page_at):
    with MjpegServer() as stream:
        stream.jpeg = (SAMPLES / "01-white.jpg").read_bytes()
        page = page_at("/camera")
        page.get_by_text("Another kind of camera").click()
        page.get_by_label("An RTSP or MJPEG address").fill(stream.url)
        tap(page, "Use the stream")
        eventually(lambda: server.call("/camera/advice")[1]["dice"])
        tap(page, "Refresh")
        sees(page, "Dice found: 5.")
        photograph(page, "unscripted-camera")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
        page.get_by_text("The area to watch").click()
        page.get_by_label("Right, %").fill("60")
        tap(page, "Watch this area")
        tap(page, "Watch the whole picture")
        tap(page, "Make a test throw")
        tap(page, "Cancel the test")
        tap(page, "Pause")
        sees(page, "camera paused")
        tap(page, "Stop keeping pictures")
        sees(page, "No new pictures are kept.")
        tap(page, "No camera")
        sees(page, "You can still play")


@pytest.mark.parametrize("from_the_menu", [True, False])
def test_a_photo_is_a_throw(shared_server, screen, from_the_menu):
    id = shared_server.new_game()
    path = f"/games/{id}" if from_the_menu else "/phone"
    page = screen(shared_server.url + path, PHONE, java_script_enabled=False)
    if from_the_menu:
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
        tap(page, "Menu")
    page.get_by_label("photo of a throw").set_input_files(SAMPLES / "01-white.jpg")
    photograph(page, f"unscripted-photo-{from_the_menu}")
    expect(page.get_by_label("photo of a throw")).to_have_css("opacity", "1")
    tap(page, "Upload")
    sees(page, "Ann threw")


def test_house_rules_are_tried_saved_loaded_and_deleted(server, page_at):
    page = page_at("/rules")
    page.locator("#editor [name=name]").fill("Ours")
    page.get_by_label("Try a throw").fill("11123")
    tap(page, "Score it")
    sees(page, "for 1,000", "#tried-throw")
    tap(page, "Save these rules")
    page.goto(f"{server.url}/rules")
    with page.expect_download() as download:
        tap(page, "Download")
    tap(page, "Delete")
    tap(page, "Delete for good")
    sees(page, "None yet.")
    file = {"name": "Ours.toml", "mimeType": "text/plain", "buffer": download.value.path().read_bytes()}
    page.get_by_label("Load a TOML file").set_input_files(file)
    tap(page, "Load")
    sees(page, "Ours", "#notices")


def test_enter_in_the_example_throw_scores_it_and_saves_nothing(server, page_at):
    page = page_at("/rules")
    page.get_by_label("Try a throw").fill("11123")
    page.keyboard.press("Enter")
    sees(page, "for 1,000", "#tried-throw")
    sees(page, "None yet.")


def test_the_rarer_forms_work_without_javascript(shared_server, table_after):
    id, page = table_after(id=shared_server.roll_off(["Ann", "Bo"]), size=PHONE, java_script_enabled=False)
    tap(page, "Threw a 2")
    page.get_by_label("Type a throw").fill("5")
    tap(page, "Throw")
    sees(page, "Bo starts.")
    tap(page, "Total")
    page.get_by_label("whole turn made").fill("300")
    tap(page, "Bank it")
    sees(page, "300 is short of the 350", "#notices")
    tap(page, "Total")
    page.get_by_label("whole turn made").fill("400")
    with page.expect_request(ACTIONS) as sent:
        tap(page, "Bank it")
    assert "notice" not in page.request.fetch(sent.value).text().partition('id="notices"')[2][:40]
    tap(page, "Zonk")
    button(page, "Undo: Ann zonked.").click()
    from_menu(page, "Redo: Ann zonked.")
    tap(page, "Score sheet")
    tap(page, "Turn 1, Bo: 400")
    page.get_by_text("Somebody else threw this turn").click()
    tap(page, "Give it to them")
    tap(page, "Apply")
    from_menu(page, "Players")
    page.get_by_label("A new player").fill("Cy")
    tap(page, "Joins")
    tap(page, "Table")
    from_menu(page, "End the game now")
    tap(page, "End it")
    sees(page, "Ann wins!")
    assert scores(shared_server, id) == [400, 0, 0]
    tap(page, "Rematch")
    tap(page, "Roll for it")
    sees(page, "throws one die")
