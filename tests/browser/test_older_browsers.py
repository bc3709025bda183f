"""The game on a browser from 2022."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.older_browser import COMMAND, REMOVALS
from tests.support.running import ROOT, Running
from tests.support.samples import SAMPLES
from tests.support.screens import LAPTOP, PHONE, button, enter, from_menu


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Running(
        "serve", "--data", tmp_path_factory.mktemp("data"), "--camera", "none", command=COMMAND
    ) as old:
        yield old


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_whole_game_with_its_menus(server, screen, size):
    id = server.new_game(dice=6, target=2000)
    page, other = (screen(f"{server.url}/games/{id}", size, REMOVALS) for _ in range(2))
    assert not page.evaluate("document.querySelector('#menu').popover")
    expect(page.get_by_role("button", name="Light or dark")).to_be_hidden()
    enter(page, "122346")
    tap(page, "Change die 4, a 3")
    photograph(page, f"older-menu-{size[0]}")
    tap(page, "Make it a 2")
    tap(page, "Hold die 2, a 2")
    tap(page, "Bank 200")
    sees(other, "Ann banked 200.", "#last")
    button(page, "Undo: Ann banked").click()
    sees(page, "Ann", "#up")
    from_menu(page, "Redo: Ann banked", exact=False)
    sees(page, "Bo", "#up")

    tap(page, "Menu")
    page.get_by_label("Photo").set_input_files(SAMPLES / "01-white.jpg")
    sees(page, "I see 5 of 6")
    photograph(page, f"older-question-{size[0]}")
    tap(page, "Not a throw")
    tap(page, "Total")
    page.get_by_label("whole turn made").fill("2000")
    tap(page, "Bank it")
    sees(other, "Bo wins!")
    tap(page, "Rematch")
    tap(page, "Bo starts")
    sees(other, "to throw 6 dice", "#up")


@pytest.mark.parametrize("way_out", ["Cancel", "Escape", "beside"])
def test_an_open_menu_stays_as_it_is_until_it_is_closed(server, screen, way_out):
    id = server.new_game()
    server.act(id, "11234")
    page = screen(f"{server.url}/games/{id}", script=REMOVALS)
    tap(page, "Change die 3, a 2")
    server.act(id, "556")
    sees(page, "threw 5-5-6", "#last")
    page.get_by_role("dialog").click(position={"x": 8, "y": 30})  # its own margin is not beside it
    expect(page.get_by_role("dialog")).to_contain_text("This 2 is really a")
    if way_out == "Cancel":
        tap(page, "Cancel")
    elif way_out == "Escape":
        page.keyboard.press("Escape")
    else:
        page.mouse.click(5, 5)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(button(page, "Change die 3, a 6")).to_be_visible()


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_the_table_keeps_its_colours_its_bar_and_dice_that_can_be_tapped(
    server, shared_server, screen, size, scheme
):
    def looks(at, script):
        id = at.new_game()
        at.act(id, "11234", "556")
        page = screen(f"{at.url}/games/{id}", size, script, color_scheme=scheme)
        page.evaluate("document.fonts.ready")
        photograph(page, f"older-table-{size[0]}-{bool(script)}")
        assert button(page, "Hold die 1").bounding_box()["width"] >= 44
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
        places = [control.bounding_box() for control in page.locator("#bar button:visible").all()]
        return places, page.evaluate("getComputedStyle(document.body).backgroundColor")

    assert looks(server, REMOVALS) == looks(shared_server, "")


def test_every_menu_can_be_opened_as_a_dialog():
    templates = (ROOT / "web" / "templates").rglob("*.html")
    tags = {
        tag
        for file in templates
        for tag in re.findall(r"<(\w+)[^<>]* popover(?! }})\b", file.read_text("utf-8"))
    }
    assert tags == {"dialog"}
