"""Playing on the table view: by taps and by keyboard, with the die's menu and the coach."""

import re

from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.running import eventually
from tests.support.screens import PHONE, answered, button, enter, from_menu, lagging, scores


def test_a_phone_plays_by_taps_alone(shared_server, table_after):
    id, page = table_after(size=PHONE, has_touch=True)
    tap(page, "Enter a 6")
    expect(page.locator("#tray .v6")).to_be_visible()
    tap(page, "Take the last die back")
    enter(page, "22215")
    tap(page, "Hold die 3, a 2")
    sees(page, "to throw 2 dice")
    tap(page, "Hold die 5, a 5")
    sees(page, "Bank 250")
    photograph(page, "phone-holding")
    tap(page, "Hold die 2, a 2")
    sees(page, "Bank 50")
    enter(page, "1346")
    expect(page.locator(".held-before").get_by_role("img")).to_have_accessible_name("5, held 5")
    tap(page, "Zonk")
    sees(page, "Ann loses 150.")
    tap(page, "Total")
    page.get_by_label("Bo's whole turn made").fill("1 250")
    tap(page, "Bank it")
    sees(page, "Bo banks 1,250.")
    assert scores(shared_server, id) == [0, 1250]


def test_of_equal_dice_the_one_that_is_tapped_is_held(table_after):
    _, page = table_after("11234")
    tap(page, "Hold die 2, a 1")
    expect(page.get_by_role("button", name="Hold die", pressed=True)).to_have_accessible_name(
        "Hold die 2, a 1"
    )


def test_keyboard_play_keeps_its_order_however_fast(shared_server, screen):
    id = shared_server.new_game()
    page = screen(f"{shared_server.url}/games/{id}")
    page.keyboard.type("11524\nb1 1 5 2 4\nb1,1,5,2,4\nbu")
    eventually(lambda: shared_server.state(id)["version"] == 7)
    state = shared_server.state(id)
    assert ([player["score"] for player in state["players"]], state["turn"]["roll"]) == (
        [250, 250],
        [1, 1, 2, 4, 5],
    )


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


def test_the_coach_and_its_switches(server, screen):
    id = server.new_game()
    server.act(id, "11234")
    page, other = (screen(f"{server.url}/games/{id}{part}") for part in ("", "/players"))
    sees(page, "28% chance of a zonk")
    from_menu(page, "Ask the coach")
    sees(page, "Coach: hold 1 and throw on. The turn is worth 252 on average.")
    tap(other, "Switch advice off")
    expect(page.locator("body")).not_to_contain_text(re.compile("[Cc]oach"))
    tap(other, "Hide the zonk chance")
    expect(page.locator("main")).not_to_contain_text("chance of a zonk")
    tap(page, "Bank 200")
    sees(page, "banked")
    from_menu(page, "Story")
    sees(page, "Given away52")
    sees(page, "Too few throws to tell")


def test_the_typeface_is_shipped_and_each_player_has_a_colour(table_after):
    _, page = table_after(players=list("ABCDEFGHIJ"))
    fonts = page.evaluate("async () => [...(await document.fonts.ready)].map((f) => [f.family, f.status])")
    assert ["Rubik", "loaded"] in fonts
    tints = page.locator("#scores li, #up").evaluate_all(
        "all => all.map((each) => getComputedStyle(each).getPropertyValue('--tint'))"
    )
    assert (len(set(tints)), tints[0]) == (10, tints[1])


def test_a_browsers_shortcut_a_key_in_a_menu_and_one_that_is_held_down_make_no_move(
    shared_server, table_after
):
    id, page = table_after("22346", "22346", "11234")
    for keys in ("Control+b", "Meta+b", "Alt+b"):
        page.keyboard.press(keys)
    tap(page, "Menu")
    for key in ("b", "Escape"):
        page.keyboard.press(key)
    for _ in range(3):
        page.keyboard.down("u")
    sees(page, "to throw 5 dice", "#up")
    answered(page)
    assert shared_server.state(id)["version"] == 4


def test_the_keypad_takes_no_more_dice_than_the_game_has_and_a_total_erases_them(table_after):
    _, page = table_after()
    for _ in range(6):
        tap(page, "Enter a 2")
    expect(page.locator("#dice")).to_have_value("22222")
    tap(page, "Zonk")
    sees(page, "Bo", "#up")
    expect(page.locator("#dice")).to_have_value("")


def test_light_or_dark_switches_from_the_devices_own_and_is_remembered(table_after):
    _, page = table_after(color_scheme="dark")
    from_menu(page, "Light or dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    from_menu(page, "Light or dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_sheet_follows_the_latest_round_unless_somebody_has_scrolled_back(shared_server, table_after):
    id, page = table_after(*["22346"] * 30, part="/sheet", size=PHONE)
    grid = page.locator("#grid")
    eventually(lambda: grid.evaluate("(grid) => grid.scrollTop") > 0)
    grid.evaluate("(grid) => new Promise((done) => ((grid.onscroll = () => done()), (grid.scrollTop = 0)))")
    shared_server.act(id, {"type": "score_turn", "points": 650})
    sees(page, "650", "#grid")
    assert grid.evaluate("(grid) => grid.scrollTop") == 0
