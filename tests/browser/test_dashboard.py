import re

from playwright.sync_api import expect

from tests.support.fingers import begin, photograph, sees, tap, throw
from tests.support.running import Running, eventually
from tests.support.screens import LISTENER, from_menu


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


def test_keyboard_play_keeps_its_order_however_fast(server, screen):
    id = server.new_game()
    page = screen(f"{server.url}/games/{id}")
    page.keyboard.type("11524\nb1 1 5 2 4\nb1,1,5,2,4\nbu")
    eventually(lambda: server.state(id)["version"] == 7)
    state = server.state(id)
    assert ([player["score"] for player in state["players"]], state["turn"]["roll"]) == (
        [250, 250],
        [1, 1, 2, 4, 5],
    )


def test_the_caller_never_calls_a_corrected_total(server, screen):
    id = server.new_game()
    page = screen(f"{server.url}/games/{id}", script=LISTENER + "localStorage.clear()")
    from_menu(page, "Call the scores aloud")
    server.act(id, "11123", "bank")
    eventually(lambda: "Ann has 1,000. 1 hit for Ann. Bo to throw." in page.evaluate("said"))
    server.act(id, {"type": "correct_turn", "turn": 0, "points": 650})
    eventually(lambda: page.evaluate("said")[-2:] == ["(hush)", "Changed. Ann has 650. Bo to throw."])


def test_a_correction_that_does_not_fit_and_a_turn_on_the_wrong_seat(server, screen):
    id = server.new_game(players=["Ann", "Bo", "Cy"])
    server.act(id, "12346", "1234", "bank", "22255", "bank")
    page = screen(f"{server.url}/games/{id}/turns/0")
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
    assert [player["score"] for player in server.state(id)["players"]] == [1050, 0, 1400]


def test_the_ledger_and_its_words(server, screen):
    id = server.new_game()
    server.act(id, "11111")
    page = screen(f"{server.url}/games/{id}/players")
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


def test_house_rules_from_the_form_to_a_game_and_through_a_file(server, screen):
    page = screen(f"{server.url}/rules")
    page.get_by_label("Name").fill("Grün")
    page.get_by_label("Dice", exact=True).fill("6")
    page.get_by_label("Three pairs").fill("1,500")
    page.get_by_label("Dice", exact=True).fill("5")
    tap(page, "Save these rules")
    sees(page, "Three pairs (three_pairs) needs six dice", "#problems")
    page.get_by_label("Dice", exact=True).fill("6")
    tap(page, "Save these rules")
    begin(page, "Grün", ["Ann"])
    throw(page, "223344")
    sees(page, "Bank 1,500")
    game = page.url

    page.goto(f"{server.url}/rules")
    with page.expect_download() as download:
        tap(page, "Download")
    changed = download.value.path().read_text(encoding="utf-8").replace("1500", "750").replace("\n", "\r\n")
    page.get_by_label("Load a TOML file").set_input_files(
        {"name": "a.toml", "mimeType": "text/plain", "buffer": changed.encode("utf-8-sig")}
    )
    tap(page, "Load")
    tap(page, "Replace them")
    sees(page, "are saved", "#notices")
    page.goto(f"{game}/rules")
    expect(page.get_by_role("row", name="Three pairs")).to_contain_text("1,500")


def test_a_real_evening(server, screen):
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


def test_the_editor_shows_what_applies_scores_examples_and_asks_before_deleting(server, screen):
    page = screen(f"{server.url}/rules")
    four = page.get_by_label("Four of a kind", exact=True)
    expect(four).to_be_hidden()
    page.get_by_label("Try a throw").fill("22224")
    sees(page, "for 200", "#tried-throw")
    page.get_by_label("Four and more of a kind").select_option("fixed")
    four.fill("1,250")
    sees(page, "for 1,250", "#tried-throw")
    sees(page, "1-1-1-1: 2,500", "#examples")
    photograph(page, "editor")
    tap(page, "Cosmic Wimpout")
    expect(page.get_by_label("Three 1s")).to_be_hidden()
    tap(page, "Save these rules")
    from_menu(page, "House rules")
    tap(page, "Delete")
    tap(page, "Delete for good")
    sees(page, "None yet.")
