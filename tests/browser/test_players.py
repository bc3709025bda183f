"""Seats, names and hits on the Players page, and the regulars from game to game."""

import re

from playwright.sync_api import expect

from tests.support.fingers import sees, tap
from tests.support.screens import PHONE, from_menu


def test_the_accounts_of_hits_and_their_words(shared_server, screen):
    id = shared_server.new_game()
    shared_server.act(id, "11111")
    page = screen(f"{shared_server.url}/games/{id}/players")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"29:\d\d"))
    for button, line in (
        ("Taken", "1 taken, 0 passed"),
        ("Pass", "1 taken, 1 passed"),
        ("Undo tap", "9 owed"),
    ):
        tap(page, f"{button}: Ann")
        sees(page, line)
    page.get_by_label("The unit").fill("sip")
    page.get_by_label("The winner's title").fill("The Tea Queen")
    tap(page, "Use these words")
    sees(page, "Ann is The Tea Queen")
    tap(page, "Table")
    sees(page, "9 × sip owed")


def test_players_join_move_and_leave_and_the_game_is_exported_and_imported(server, screen):
    first = server.new_game(players=["Ann", "Bo"])
    server.act(first, "12346", "bank")
    page = screen(f"{server.url}/games/{first}/players")
    page.get_by_label("A new player").fill("محمد")
    tap(page, "Joins")
    page.get_by_label("Name of Ann").fill("Annie")
    tap(page, "Rename Ann")
    expect(page.get_by_label("Name of Annie")).to_be_visible()
    tap(page, "Move up: محمد")
    expect(page.locator("#seats li input[name=name]").nth(1)).to_have_value("محمد")
    tap(page, "Skip this turn")
    expect(page.get_by_role("button", name="It's Bo's turn")).to_be_visible()
    tap(page, "Annie leaves")
    sees(page, "Has left")
    assert server.state(first)["current"] == 2

    tap(page, "Score sheet")
    with page.expect_download() as download:
        tap(page, "Export JSON")
    server.new_game(players=["Di"])
    page.goto(server.url)
    page.get_by_label("Import an exported game").set_input_files(download.value.path())
    sees(page, "محمد", "#up")
    page.goto(server.url)
    page.get_by_role("listitem").filter(has_text=re.compile(r"Di\s0")).get_by_role(
        "button", name="Resume"
    ).click()
    sees(page, "Di", "#up")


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


def test_starting_scores_are_labelled_by_their_seats_and_offered_only_for_those_in_use(shared_server, screen):
    page = screen(shared_server.url)
    for seat, name in ((1, "Ann"), (2, ""), (3, "Cy")):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    expect(page.locator("label:has([name=score]):not([hidden]) bdi")).to_have_text(["Ann", "Player 2", "Cy"])
