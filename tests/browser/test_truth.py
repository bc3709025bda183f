"""Pages say what is so."""

import csv
import re

from playwright.sync_api import expect

from tests.support.fingers import sees, tap
from tests.support.screens import LISTENER, answered, button, from_menu, hears, lagging, scores


def test_the_roll_off_names_whoever_throws_and_explains_a_tie(shared_server, table_after):
    _, page = table_after(id=shared_server.roll_off(["Ann", "Bo", "Cy"]), script=LISTENER)
    page.keyboard.type("6\n")
    hears(page, "Bo to throw.")
    sees(page, "Bo", "#up")
    sees(page, "Bo", "#scores [aria-current]")
    page.keyboard.type("2\n6\n")
    hears(page, "Ann and Cy tied for the highest, and throw again. Ann to throw.")
    sees(page, "Ann and Cy tied for the highest, and throw again.", "#throw")
    page.keyboard.type("1\n4\n")
    hears(page, "Cy starts. Bo keeps score. It takes 350 in one turn to get on the board. Cy to throw.")


def test_a_win_is_shown_though_another_game_is_unfinished(shared_server, table_after):
    older, _ = shared_server.new_game(), shared_server.new_game()
    _, page = table_after(id=older)
    page.keyboard.type("11111\n")
    sees(page, "Ann wins!")
    tap(page, "Give: Bo")
    sees(page, "1 hit owed", "#score-1")
    assert page.url.endswith(older)


def test_a_preview_says_what_will_go_and_apply_is_confirmed_and_survives_back(shared_server, table_after):
    id, page = table_after("11234", "552", "bank", part="/sheet")
    tap(page, "Turn 1, Ann: 300")
    page.get_by_label("Dice of throw 1").fill("22346")
    tap(page, "It was these")
    tap(page, "End the turn there")
    sees(page, "Ann's total goes from 300 to 0.")
    sees(page, "Ann's throw 2-5-5 is dropped.")
    tap(page, "Apply")
    sees(page, "1-1-2-3-4 corrected to 2-2-3-4-6.", "#notices")
    page.go_back()
    sees(page, "That has been applied")
    page.go_back()
    sees(page, "That has changed since")
    assert (shared_server.state(id)["version"], scores(shared_server, id)) == (4, [0, 0])


def test_the_die_menu_offers_only_what_would_be_taken(shared_server, table_after):
    id, page = table_after("11234")
    offers = page.get_by_role("button", name=re.compile("Not a die|Add a missed die"), include_hidden=True)
    expect(offers).to_have_count(0)
    shared_server.act(id, "2345")
    tap(page, "Change die 1, a 2")
    tap(page, "Not a die: remove it")
    sees(page, "2-3-4-5 corrected to 3-4-5.", "#last")
    expect(offers).to_have_text(["+"])


def test_give_goes_when_the_reign_does(table_after):
    _, page = table_after("11111")
    expect(button(page, "Give: Bo")).to_be_visible()
    page.clock.install()
    lagging(page)
    page.clock.fast_forward("29:00")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"[01]:\d\d"))
    page.clock.fast_forward("01:00")
    expect(page.get_by_role("button", name="Give")).to_have_count(0)
    expect(page.get_by_role("timer")).to_have_count(0)


def test_the_csv_numbers_turns_as_the_sheet_does(table_after):
    _, page = table_after("22346", "11234", "bank", part="/sheet")
    expect(page.get_by_role("link", name="Turn 2, Bo: 200")).to_be_visible()
    with page.expect_download() as download:
        tap(page, "Export CSV")
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [(row["turn"], row["player"], row["points"]) for row in rows] == [
        ("1", "Ann", "0"),
        ("2", "Bo", "200"),
    ]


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
