"""An evening at the table: phones, the sheet, regulars, rematches, standings and the caller."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.screens import ACTIONS, LISTENER, PHONE, SAFARI, button, enter, from_menu, hears, scores

WAKE_LOCK = """
  window.awake = false;
  navigator.wakeLock.request = async () => {
    awake = true;
    return Object.assign(new EventTarget(), { release: () => (awake = false) });
  };
"""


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


def test_the_sheet_is_a_grid_whose_repairs_say_what_happened(shared_server, table_after):
    id, page = table_after(
        "22346", "22255", "11234", "bank", "12346", players=["Ann", "Bo", "Cy"], part="/sheet"
    )
    expect(page.get_by_role("columnheader")).to_have_text(["Round", "Ann", "Bo", "Cy"])
    expect(page.locator("tbody td strong")).to_have_text(["zonk", "500", "in play"])
    tap(page, "Turn 2, Bo: 500")
    page.get_by_text("Bo forgot to bank").click()
    tap(page, "End the turn before it")
    tap(page, "Apply")
    expect(page.locator("tbody tr").first.locator("strong")).to_have_text(["zonk", "300", "200"])
    shared_server.act(id, "bank")
    expect(page.locator("tbody tr").last.locator("strong")).to_have_text(["100", "to throw"])
    expect(page.locator("tfoot td")).to_have_text(["100", "300", "200"])


def test_regulars_an_early_end_a_rematch_and_the_standings(server, screen):
    server.act(server.new_game(players=["Ann", "Bo", "Cy"]), "11111")
    server.act(server.new_game("farkle", ["ann", "Di"]), "111234")
    page = screen(server.url)
    expect(page.get_by_role("group", name="Regular players").get_by_role("button")).to_have_text(
        ["Ann", "Di", "Bo", "Cy"]
    )
    tap(page, "Di")
    tap(page, "Cy")
    expect(page.get_by_role("radio").first).to_have_value("farkle")  # the last one played
    page.get_by_role("radio", name="Zonk").check()
    tap(page, "Start the game")
    page.wait_for_url("**/games/*")
    page.keyboard.type("12346\nb55523\nb11234\n")
    sees(page, "Bank 200")
    other = screen(page.url, PHONE)
    from_menu(page, "End the game now")
    sees(page, "ann's 200 is not banked")
    tap(page, "End it")
    sees(other, "Cy wins!")
    expect(other.locator(".tonight li")).to_have_text(["Ann 1", "Cy 1"])
    tap(other, "Rematch")
    tap(other, "Cy starts")
    sees(page, "to throw 5 dice")
    expect(page.locator("#up.colour2")).to_contain_text("Cy")
    expect(other).to_have_url(page.url)

    from_menu(page, "Records")
    expect(page.get_by_role("region")).to_have_count(1)
    rows = page.get_by_role("table", name="All time").locator("tbody tr")
    cells = [row.locator("th, td").all_inner_texts() for row in rows.all()]
    assert cells == [["Ann", "1", "2", "10,000"], ["Cy", "1", "2", "500"], ["Bo", "0", "1", "0"]]


def test_the_caller_calls_losses_hits_and_the_winners_score(shared_server, table_after):
    id, page = table_after("11234", script=LISTENER)
    for moves, words in [
        (["346"], "ZONK! Ann loses 200. Ann has 0. Bo to throw."),
        (["11112"], "1, 1, 1, 1, 2. 2,500 at stake."),
        (["bank"], "Bo has 2,500. 2 hits for Bo. Ann to throw."),
        (["11111"], "Ann wins with 10,000! 10 hits for Ann."),
        ([{"type": "give_hit", "player": 1}], "Bo was given one hit."),
    ]:
        shared_server.act(id, *moves)
        hears(page, words)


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


def test_the_typeface_is_shipped_and_each_player_has_a_colour(table_after):
    _, page = table_after(players=list("ABCDEFGHIJ"))
    fonts = page.evaluate("async () => [...(await document.fonts.ready)].map((f) => [f.family, f.status])")
    assert ["Rubik", "loaded"] in fonts
    tints = page.locator("#scores li, #up").evaluate_all(
        "all => all.map((each) => getComputedStyle(each).getPropertyValue('--tint'))"
    )
    assert (len(set(tints)), tints[0]) == (10, tints[1])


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
