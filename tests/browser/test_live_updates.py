"""Screens that follow a game, and stay awake for it."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import sees, tap, throw
from tests.support.running import Running
from tests.support.screens import (
    PHONE,
    SAFARI,
    answered,
    from_menu,
)

WAKE_LOCK = """
  window.awake = false;
  navigator.wakeLock.request = async () => {
    awake = true;
    return Object.assign(new EventTarget(), { release: () => (awake = false) });
  };
"""


def test_two_screens_stay_in_step_across_a_restart(server, screen):
    url = f"{server.url}/games/{server.new_game()}"
    laptop, phone = screen(url), screen(url, (390, 844))
    laptop.evaluate("window.neverReloaded = true")
    laptop.get_by_label("Type a throw").fill("12")
    throw(phone, "11524")
    sees(laptop, "Bank 250")
    expect(laptop.get_by_label("Type a throw")).to_have_value("12")
    server.stop()
    expect(laptop.locator("#offline")).to_be_visible()
    with Running(*server.arguments, port=server.port):
        tap(phone, "Bank 250")
        sees(laptop, "Ann banked 250.")
        expect(laptop.locator("#offline")).to_be_hidden()
    assert laptop.evaluate("window.neverReloaded")


def test_a_screen_set_up_early_stays_awake_and_follows_the_games(server, screen):
    page = screen(f"{server.url}/table", script=WAKE_LOCK)
    sees(page, "No game yet")
    first = server.new_game("5000", ["Ann"])
    sees(page, "Ann", "#up")
    page.wait_for_function("() => awake")
    second = server.new_game("5000", ["Bo"])
    sees(page, "Bo", "#up")
    server.act(second, {"type": "score_turn", "points": 400}, "end_game")
    sees(page, "Bo wins!")
    page.wait_for_function("() => !awake")
    server.act(first, "12345")
    sees(page, "The Big One!")
    page.wait_for_function("() => awake")


@pytest.mark.parametrize("lack", ["", "delete Navigator.prototype.wakeLock"], ids=["iOS 17", "iOS 15"])
def test_an_iphone_that_only_shows_the_game_asks_for_one_tap(shared_server, table_after, lack):
    id, page = table_after(size=PHONE, has_touch=True, script=f"{SAFARI}; localStorage.caller = 'on'; {lack}")
    request = page.get_by_text("Tap anywhere")
    shared_server.act(id, "22346")
    expect(request).to_be_visible()
    page.locator("#up").tap()
    shared_server.act(id, "22346")
    page.wait_for_function("() => said.at(-1)?.includes('Ann to throw')")
    assert page.evaluate("Boolean(lock)") == (not lack)
    expect(request).to_be_hidden()


def test_a_win_is_shown_though_another_game_is_unfinished(shared_server, table_after):
    older, _ = shared_server.new_game(), shared_server.new_game()
    _, page = table_after(id=older)
    page.keyboard.type("11111\n")
    sees(page, "Ann wins!")
    tap(page, "Give: Bo")
    sees(page, "1 hit owed", "#score-1")
    assert page.url.endswith(older)


def test_a_paused_camera_is_called_paused(server, screen):
    server.post("/camera/source", b"source=browser")
    table = screen(f"{server.url}/games/{server.new_game()}")
    home, phone = screen(server.url), screen(f"{server.url}/phone")
    from_menu(table, "Pause the camera")
    answered(table)
    sees(table, "Camera paused", "#camera-state")
    sees(home, "Camera paused.")
    sees(phone, "The camera is paused, so no throw is scored.")
    tap(phone, "Resume")
    expect(home.locator("main")).not_to_contain_text("Camera paused")


def test_a_screen_says_so_when_its_game_is_deleted(shared_server, table_after):
    id, page = table_after()
    shared_server.post(f"/games/{id}/delete", b"")
    sees(page, "There is no such game.")
