"""A table that plays its own way, on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_looks import CUT, OUT_OF_BOUNDS
from tests.support.fingers import bank, photograph, sees, tap, throw
from tests.support.screens import PHONE, SMALL_PHONE, from_menu


def looks_right(page, name):
    photograph(page, f"own-rules-{name}")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(CUT) == page.evaluate(OUT_OF_BOUNDS) == []


def is_accessible(page):
    violations = Axe().run(page).response["violations"]
    return [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_a_game_from_paper_with_piggybacking_an_adjustment_and_a_new_target(server, screen):
    page = screen(server.url, PHONE, bypass_csp=True)  # for axe, which is injected as an inline script
    for seat, name in enumerate(["Ann", "Bo", "Cy"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_role("radio", name="Farkle").check()
    page.get_by_text("Variations").click()
    page.get_by_label("Piggybacking").select_option("On")
    page.get_by_text("Start from these scores").click()
    for name, score in (("Ann", "1,000"), ("Bo", "2000"), ("Cy", "3.000")):
        page.get_by_label(f"{name}'s score").fill(score)
    looks_right(page, "new-game")
    tap(page, "Start the game")

    throw(page, "444123")
    bank(page)
    sees(page, "Bo may take over 500 with two dice")
    looks_right(page, "offer")
    assert is_accessible(page)
    from_menu(page, "Ask the coach")
    sees(page, "leaves out what a bank offers")
    page.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONE, strict=True)))
    looks_right(page, "coach")
    page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    tap(page, "Take over")
    sees(page, "500 at stake", "#up")
    looks_right(page, "taken")
    throw(page, "53")
    bank(page)
    sees(page, "Cy may take over 550 with one die")

    tap(page, "Adjust Bo's score")
    page.get_by_label("Points").fill("500")
    page.get_by_label("Why").fill("threw a die into the soup")
    looks_right(page, "adjust")
    assert is_accessible(page)
    tap(page, "Adjust the score")
    sees(page, "2,050", "#score-1")

    from_menu(page, "Change the rules")
    page.get_by_label("Target", exact=True).fill("3,000")
    tap(page, "Change the rules")
    sees(page, "Cy has 3,000 already", "#notices")
    looks_right(page, "change")
    assert is_accessible(page)
    page.get_by_label("Target", exact=True).fill("3,500")
    tap(page, "Change the rules")
    sees(page, "Bank 3,500, then one last turn each")

    throw(page, "1")  # which takes over by itself
    bank(page)
    sees(page, "Final round: 3,650 to beat")
    throw(page, "223346")
    throw(page, "223466")
    sees(page, "Cy wins!", "#up")

    tap(page, "Score sheet")
    looks_right(page, "sheet")
    tap(page, "Adjustment, Bo: −500", exact=False)
    page.get_by_label("Points").fill("50")
    looks_right(page, "correct")
    tap(page, "Put it right")
    sees(page, "Bo's total goes from 2,050 to 2,500")
    tap(page, "Apply")
    expect(page.locator("tfoot td")).to_have_text(["1,500", "2,500", "3,650"])
    from_menu(page, "Rules")
    sees(page, "From turn 3. Target: 3,500 (was 10,000).")
    looks_right(page, "rules")
