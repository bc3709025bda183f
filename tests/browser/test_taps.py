"""Every tap counts once, on what it was meant for."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap, throw
from tests.support.screens import (
    ACTIONS,
    PHONE,
    answered,
    button,
    delay,
    enter,
    from_menu,
    intercept,
    lagging,
    middle_of,
    scores,
    stop_the_clock,
    unanswered,
)

THREE = ("Ann", "Bo", "Cy")


@pytest.fixture
def server(shared_server):
    return shared_server


def test_a_throw_typed_on_two_screens_counts_once(server, table_after):
    id, laptop = table_after(players=THREE)
    _, phone = table_after(id=id, size=PHONE)
    laptop.keyboard.type("22")
    enter(phone, "22346")
    sees(laptop, "ZONK!")
    laptop.keyboard.type("346\n")
    sees(laptop, "That throw has been counted already.", "#notices")
    expect(laptop.locator(".refusal.message")).to_have_text("That throw has been counted already.")
    expect(laptop.get_by_label("Type a throw")).to_have_value("")
    assert server.state(id)["version"] == 1

    laptop.keyboard.type("11")
    enter(phone, "12346")
    sees(laptop, "Bank 100")
    laptop.keyboard.type("22\n")
    sees(laptop, "The game had moved on, so that changed nothing. Bo threw 1-2-3-4-6.", "#notices")
    sees(laptop, "Not counted: Throw 1122.", ".refusal.error")
    expect(laptop.get_by_label("Type a throw")).to_have_value("1122")
    laptop.keyboard.press("Enter")
    sees(laptop, "Bo held 1 and threw 1-1-2-2.", "#last")


def test_a_throw_being_typed_is_still_the_next_after_somebody_else_banks(server, table_after):
    id, page = table_after("11234")
    page.keyboard.type("55")
    server.act(id, "bank")
    sees(page, "Bo", "#up")
    page.keyboard.type("234\n")
    sees(page, "Bo threw 2-3-4-5-5.", "#last")


def test_a_zonk_tapped_on_three_screens_zonks_one_player(server, table_after):
    id, first = table_after(players=THREE)
    behind, abreast = lagging(table_after(id=id)[1]), table_after(id=id, size=PHONE)[1]
    stop_the_clock(abreast)
    tap(first, "Zonk")
    sees(abreast, "Bo", "#up")
    abreast.mouse.click(*middle_of(button(abreast, "Zonk")))
    sees(abreast, "The game moved on just then.", "#notices")
    tap(behind, "Zonk")
    sees(behind, "changed nothing. Ann zonked.", "#notices")
    assert server.state(id)["version"] == 1


def test_not_a_throw_never_reaches_the_bank_before_it(server, table_after):
    id, page = table_after("11112", "bank", "12346")
    other = lagging(table_after(id=id)[1])
    from_menu(page, "1-2-3-4-6 was not a throw")
    sees(page, "Ann banks 2,500.")
    expect(page.locator("[name=type][value=discard_roll]")).to_have_count(0)
    from_menu(other, "1-2-3-4-6 was not a throw")
    sees(other, "changed nothing", "#notices")
    assert scores(server, id) == [2500, 0]


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        (["11112", "bank"], "Taken: Ann"),
        (["11111"], "Give: Bo"),
        (["22346", "22346"], "Undo"),
        ([], "Zonk"),
        (["11123"], "Hold die 1"),
        (None, "Threw a 3"),
    ],
)
def test_a_double_tap_counts_once_and_a_later_tap_counts_again_without_waiting(
    server, table_after, moves, name
):
    id, page = table_after(*moves) if moves is not None else table_after(id=server.roll_off(THREE))
    version, spot = server.state(id)["version"], middle_of(button(page, name))
    stop_the_clock(page)
    with unanswered(page):
        page.mouse.dblclick(*spot)
        page.mouse.click(spot[0] + 3, spot[1])
        expect(page.locator("#waiting span")).to_have_count(1)
        page.clock.run_for(1000)
        page.mouse.click(*spot)
        expect(page.locator("#waiting span")).to_have_count(2)
    answered(page)
    assert server.state(id)["version"] == version + 2


def test_the_second_half_of_a_double_tap_lands_on_nothing_that_the_first_uncovered(server, table_after):
    id, page = table_after("11123", size=PHONE)
    tap(page, "Change die 4", exact=False)
    stop_the_clock(page)
    page.clock.run_for(1000)
    x, y = middle_of(button(page, "Not a throw"))
    spot = x - 30, y
    page.mouse.click(*spot)
    answered(page)
    assert page.evaluate("([x, y]) => document.elementsFromPoint(x, y).some((e) => e.id === 'key-u')", spot)
    page.mouse.click(*spot)
    answered(page)
    assert server.state(id)["version"] == 2


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_tap_on_start_starts_one_game(server, screen, scripts):
    page = screen(server.url, java_script_enabled=scripts)
    before = len(server.call("/api/games")[1]["games"])
    page.get_by_label("Player 1", exact=True).fill("Ann")
    with page.expect_request("**/games") as first:
        tap(page, "Start the game")
    sees(page, "to throw 5 dice")
    assert page.request.fetch(first.value).url == page.url
    assert len(server.call("/api/games")[1]["games"]) == before + 1


def test_the_die_menu_outlasts_another_screens_move_and_keeps_taps_from_the_bank(server, table_after):
    id, page = table_after("11234", has_touch=True)
    tap(page, "Change die 3, a 2")
    server.act(id, "hold 11", "523")
    sees(page, "250", "#up")
    page.keyboard.press("b")
    tap(page, "Make it a 6")
    sees(page, "1-1-2-3-4 corrected to 1-1-3-4-6.", "#last")
    tap(page, "Change die 1", exact=False)
    page.touchscreen.tap(*middle_of(page.locator("#key-b")))
    expect(page.locator(":popover-open")).to_have_count(0)
    answered(page)
    assert (server.state(id)["version"], scores(server, id)) == (4, [0, 0])


@pytest.mark.parametrize("size", [PHONE, (1366, 768)])
def test_no_move_shifts_the_bar_or_the_hit_buttons(server, table_after, size):
    id, page = table_after("11112", "bank", players=THREE, size=size)
    controls = page.locator("#bar :is(button, input):visible:not(#erase), #score-0 button")

    def places():
        return controls.evaluate_all("all => all.map((each) => JSON.stringify(each.getBoundingClientRect()))")

    first = places()
    assert len(first) == 15
    for move in ("11155", "hold 111", "15", "11124", "bank", "22346", {"type": "score_turn", "points": 900}):
        version = server.act(id, move)["version"]
        expect(page.locator("#call")).to_have_attribute("data-version", str(version))
        assert places() == first


def test_holding_and_banking_over_a_slow_link(server, table_after):
    _, page = table_after("11523", size=PHONE)
    delay(page, 600)
    tap(page, "Hold die 1, a 1")
    tap(page, "Hold die 5, a 5")
    page.locator("#key-b").click()
    sees(page, "Ann banked 150.", "#last")
    answered(page)
    expect(page.locator("#notices")).to_be_empty()


def test_typing_ahead_of_the_answers_stops_at_the_first_refusal(server, table_after):
    id, page = table_after("11234")
    with unanswered(page):
        page.keyboard.type("55234\nb")
    sees(page, "No hold of 1-1-2-3-4 leaves 5 dice", "#notices")
    sees(page, "Not counted: Throw 55234; Bank.", "#notices")
    expect(page.get_by_label("Type a throw")).to_have_value("55234")
    assert server.state(id)["version"] == 1


def test_an_old_turn_is_corrected_while_others_play_on(server, table_after):
    id, page = table_after("11234", "bank", part="/turns/0")
    server.act(id, "12346")
    page.get_by_label("Ann really scored").fill("650")
    tap(page, "Put it right")
    server.act(id, "bank", "22346")
    tap(page, "Apply")
    sees(page, "200 corrected to 650.", "#notices")
    assert scores(server, id) == [650, 100]


def test_a_throw_typed_while_the_link_is_down_is_kept_and_counts_once(server, table_after):
    id, page = table_after()
    page.context.set_offline(True)
    page.keyboard.type("22346\n")
    sees(page, "Your taps are kept until it is back.", "#offline")
    sees(page, "Waiting for the link: Throw 22346", "#waiting")

    sent = []

    def lose_the_first_answer(route):
        sent.append(route.fetch())
        if len(sent) == 1:
            route.abort()
        else:
            route.continue_()

    intercept(page, ACTIONS, lose_the_first_answer)
    page.context.set_offline(False)
    sees(page, "ZONK!")
    answered(page)
    assert (len(sent), server.state(id)["version"]) == (2, 1)


def test_undo_names_and_reverts_the_last_thing_done(server, table_after):
    id, page = table_after("11112")

    def standing():
        answered(page)
        ann = server.state(id)["players"][0]
        return ann["score"], ann["hits_owed"]

    expect(page.locator("#key-u .whole")).to_have_text("Ann threw 1-1-1-1-2.")
    from_menu(page, "Bank, and one taken")
    tap(page, "Undo: Ann banked 2,500. Ann took one hit.")
    assert standing() == (0, 0)
    page.keyboard.press("b")
    assert standing() == (2500, 2)
    tap(page, "Taken: Ann")
    tap(page, "Undo: Ann took one hit.")
    assert standing() == (2500, 2)
    from_menu(page, "Redo: Ann took one hit.")
    assert standing() == (2500, 1)


def test_nothing_is_banked_while_dice_wait_to_be_thrown(server, table_after):
    id, page = table_after()
    throw(page, "11234")
    page.keyboard.type("23b")
    sees(page, "23 has not been thrown yet.", "#notices")
    page.locator("#key-b").click()
    answered(page)
    assert server.state(id)["version"] == 1
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    sees(page, "Ann banked 200.", "#last")


@pytest.mark.parametrize("slow", [False, True])
def test_tapping_each_die_of_a_triple_holds_it_once(server, table_after, slow):
    id, page = table_after("22234")
    spots = [middle_of(button(page, f"Hold die {number}")) for number in (1, 2)]
    stop_the_clock(page)
    with unanswered(page) if slow else nullcontext():
        for spot in spots:
            page.mouse.click(*spot)
            if not slow:
                answered(page)
        page.keyboard.press("b")
    sees(page, "Ann banked 200.", "#last")
    assert server.state(id)["version"] == 3


def test_enter_throws_the_dice_that_were_tapped(table_after):
    _, page = table_after()
    for die in "1152":
        tap(page, f"Enter a {die}")
    button(page, "Enter a 4").click()
    page.keyboard.press("Enter")
    sees(page, "Ann threw 1-1-2-4-5.", "#last")
    for die in "15":
        tap(page, f"Enter a {die}")
    page.keyboard.press("Enter")
    sees(page, "and threw 1-5.", "#last")


def test_a_total_that_the_rules_cannot_make_is_asked_about(server, table_after):
    id, page = table_after(size=PHONE)
    tap(page, "Total")
    page.keyboard.type("125\n")
    sees(page, "No dice add up to 125 by these rules. Count it all the same?", "#doubt")
    photograph(page, "doubt")
    tap(page, "No, change it")
    expect(page.get_by_label("whole turn made")).to_have_value("125")
    assert server.state(id)["version"] == 0
    page.keyboard.type("1005\n")
    tap(page, "Yes, 1,005")
    sees(page, "Ann banked 1,005.", "#last")
