"""Whole games, as a table plays them."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import bank, begin, photograph, sees, tap, throw
from tests.support.running import Running
from tests.support.samples import SAMPLES
from tests.support.screens import from_menu


@pytest.mark.parametrize("scripts", [True, False])
def test_a_game_of_zonk(server, screen, scripts):
    page = screen(server.url, java_script_enabled=scripts)
    sees(page, "No camera")
    begin(page, "Zonk", ["Zoë 🎲", "李"])
    throw(page, "51124")
    tap(page, "Hold die 1, a 1")
    sees(page, "Bank 100")
    tap(page, "Hold die 2, a 1")
    sees(page, "28% chance of a zonk")
    throw(page, "222")
    sees(page, "Clear!")
    throw(page, "56232")
    throw(page, "4332")
    sees(page, "ZONK!")

    throw(page, "11125")
    tap(page, "Change die 4, a 2")
    photograph(page, "two-taps")
    tap(page, "Make it a 1")
    sees(page, "Banking makes it 2,550, 2 hits.")
    bank(page)
    tap(page, "Taken: 李")
    sees(page, "1 hit owed")
    page.get_by_label("Type a throw").fill("11117")
    tap(page, "Throw")
    sees(page, "A die shows 1 to 6, not 7.", "#notices")

    throw(page, "11111")
    sees(page, "Zoë 🎲 wins!")
    sees(page, "The Bong King for")
    tap(page, "Give: 李")
    sees(page, "2 hits owed")
    photograph(page, "zonk-won")
    tap(page, "Rematch")
    tap(page, "李 starts")
    sees(page, "to throw 5 dice")


def test_a_game_of_5000_with_a_roll_off_a_correction_and_a_stolen_win(server, screen):
    page = screen(server.url, color_scheme="dark")
    begin(page, "5000", ["Ann", "Bo", "Cy"], target="2,000")
    for value, name in ((2, "Ann"), (6, "Bo"), (1, "Cy")):
        tap(page, f"Threw a {value}")
        sees(page, f"{name} threw a {value}", "#last")
    sees(page, "Bo starts. Cy keeps score.")
    photograph(page, "roll-off")

    throw(page, "33324")
    sees(page, "300 is short of the 350")
    expect(page.locator("#key-b")).to_be_disabled()
    tap(page, "Undo", exact=False)
    sees(page, "Undone", "#last")
    throw(page, "12345")
    sees(page, "The Big One!")
    throw(page, "55523")
    sees(page, "the final round starts")
    bank(page)
    sees(page, "Final round: 2,000 to beat")
    sees(page, "Needs 2,050")

    throw(page, "12345")
    sees(page, "Short by 550.")
    throw(page, "66634")
    bank(page)
    sees(page, "Stolen!")
    photograph(page, "stolen")
    throw(page, "22346")
    sees(page, "Cy wins!")

    tap(page, "Score sheet")
    tap(page, "Turn 2", exact=False)
    page.get_by_label("Dice of throw 2").fill("44436")
    page.get_by_label("Dice of throw 2").press("Enter")
    sees(page, "Cy's total goes from 2,100 to 1,900.")
    sees(page, "Bo wins.")
    photograph(page, "preview")
    tap(page, "Apply")
    tap(page, "History")
    sees(page, "3-4-6-6-6 corrected to 3-4-4-4-6")
    tap(page, "Undo", exact=False)
    sees(page, "Undone:")
    tap(page, "Table")
    sees(page, "Cy wins!")


def test_a_game_by_photos(shared_server, screen):
    page = screen(f"{shared_server.url}/games/{shared_server.new_game()}")
    upload = page.get_by_label("Photo")
    upload.set_input_files(SAMPLES / "values.json")
    sees(page, "not an image", "#notices")
    upload.set_input_files(SAMPLES / "12-coloured.jpg")
    sees(page, "I see 8 dice, and the game has 5.")
    photograph(page, "question")
    tap(page, "Not a throw")
    sees(page, "was not a throw")
    upload.set_input_files(SAMPLES / "01-white.jpg")
    sees(page, "Ann threw", "#last")


def test_a_real_clip_becomes_the_first_throw_once(screen, tmp_path, real):
    with Running("serve", "--data", tmp_path, "--camera", real / "videos" / "tirada_1.mp4") as server:
        page = screen(server.url)
        begin(page, "Zonk", ["Ann", "Bo"])
        expect(page.get_by_alt_text("The camera's picture")).to_be_visible()
        sees(page, "The recording has ended")
        sees(page, "Banking makes it 200. Throwing 3 dice: 28% chance of a zonk.")
        state = server.state(page.url.rpartition("/")[2])
        assert (state["version"], state["turn"]["roll"]) == (1, [1, 1, 2, 3, 4])


def test_the_demo_plays_itself_and_saves_nothing(server, screen):
    page = screen(server.url)
    tap(page, "Watch the demo")
    sees(page, "Ann threw", "#last")
    sees(page, "1 hit owed")
    photograph(page, "demo")
    server.stop()
    with Running("serve", *server.arguments[1:]) as again:
        assert again.call("/api/games")[1] == {"games": []}


def test_a_game_of_farkle_in_which_somebody_leaves(server, screen):
    page = screen(server.url)
    begin(page, "Farkle", ["Ann", "Bo", "Cy"], target="3000")
    throw(page, "222333")
    sees(page, "Bank 2,500")
    sees(page, "chance of a farkle")
    photograph(page, "farkle")
    bank(page)
    throw(page, "223346")
    sees(page, "FARKLE!")
    expect(page.locator("main")).not_to_contain_text("zonk", ignore_case=True)
    throw(page, "333322")
    from_menu(page, "Players")
    tap(page, "Cy leaves")
    sees(page, "Bank 1,500 and leave")
    photograph(page, "leaving")
    tap(page, "Bank 1,500 and leave")
    tap(page, "Table")
    throw(page, "555234")
    bank(page)
    throw(page, "223346")
    sees(page, "Ann wins!")


def test_a_game_of_cosmic_wimpout(server, screen):
    page = screen(server.url)
    begin(page, "Cosmic Wimpout", ["Ann", "Bo"], target="50")

    def types(text, told):
        page.get_by_label("Type a throw").fill(text)
        tap(page, "Throw")
        sees(page, told, "#last")

    types("10 2 3 4 s", "Ann threw 2-3-4-10-Sun.")
    photograph(page, "wimpout")
    tap(page, "Change die 4, a 10")
    tap(page, "Make it a 4")
    sees(page, "Flash!")
    sees(page, "The flash of 4s must be cleared")
    types("410", "threw 4-10 (void)")
    sees(page, "Void: throw again")
    types("102", "threw 2-10")
    from_menu(page, "Ask the coach")
    sees(page, "Coach: hold 10 and bank.")
    bank(page)
    sees(page, "Last licks: 50 to beat")
    types("22346", "wimped out")
    sees(page, "Ann wins!")
    from_menu(page, "Rules")
    sees(page, "supernova")
    photograph(page, "wimpout-rules")
