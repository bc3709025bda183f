"""The score sheet, and putting it right."""

import csv

from playwright.sync_api import expect

from tests.support.fingers import sees, tap
from tests.support.screens import scores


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


def test_a_correction_that_does_not_fit_and_a_turn_on_the_wrong_seat(shared_server, screen):
    id = shared_server.new_game(players=["Ann", "Bo", "Cy"])
    shared_server.act(id, "12346", "1234", "bank", "22255", "bank")
    page = screen(f"{shared_server.url}/games/{id}/turns/0")
    tap(page, "Change die 1, a 1", exact=False)
    tap(page, "Make it a 2")
    sees(page, "2-2-3-4-6 is a zonk, yet the turn went on.")
    page.get_by_label("The turn's total").fill("1 050")
    tap(page, "Use this total")
    tap(page, "Apply")
    tap(page, "Turn 2, Bo", exact=False)
    page.get_by_text("A throw was missed").click()
    page.get_by_label("Its dice").fill("11155")
    tap(page, "Add the throw")
    tap(page, "Apply")
    tap(page, "Turn 2, Bo", exact=False)
    page.get_by_text("Somebody else threw this turn").click()
    page.get_by_label("It was").select_option(label="Cy")
    tap(page, "Give it to them")
    sees(page, "Cy's total goes from 0 to 1,400.")
    tap(page, "Apply")
    sees(page, "Score sheet")
    assert [player["score"] for player in shared_server.state(id)["players"]] == [1050, 0, 1400]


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
