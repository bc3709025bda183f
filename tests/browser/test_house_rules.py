"""The editor for house rules."""

from playwright.sync_api import expect

from tests.support.fingers import begin, photograph, sees, tap, throw
from tests.support.screens import from_menu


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


def test_the_editor_shows_what_applies_scores_examples_and_asks_before_deleting(server, screen):
    page = screen(f"{server.url}/rules")
    four = page.get_by_label("Four of a kind", exact=True)
    expect(four).to_be_hidden()
    page.get_by_label("Try a throw").fill("22224")
    page.keyboard.press("Enter")
    sees(page, "for 200", "#tried-throw")
    sees(page, "None yet.")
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
