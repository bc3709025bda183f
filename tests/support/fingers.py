"""What a player does on a page."""

from playwright.sync_api import expect

from tests.support.running import ROOT, eventually


def tap(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).or_(
        page.get_by_role("link", name=name, exact=exact)
    ).first.click()


def sees(page, text, where="main"):
    expect(page.locator(where)).to_contain_text(text)


def throw(page, dice):
    page.get_by_label("Type a throw").fill(dice)
    tap(page, "Throw")
    sees(page, "threw " + "-".join(sorted(dice)), "#last")


def bank(page):
    page.locator("#key-b").click()
    sees(page, "banked", "#last")


def begin(page, rules, names, target=""):
    page.get_by_role("radio", name=rules).first.check()
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    if target:
        page.get_by_text("Variations").click()
        page.get_by_label("Target").fill(target)
    tap(page, "Start the game")


def photograph(page, name):
    """Chromium can refuse a screenshot of a page that it has loaded but not yet painted."""
    eventually(lambda: page.evaluate("performance.getEntriesByType('paint').length"))
    page.screenshot(path=ROOT / "screenshots" / f"{name}.png")
