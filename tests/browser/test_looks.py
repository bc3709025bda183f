"""Layout and accessibility. The screenshots go to screenshots/, to be looked at."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.fingers import photograph, sees, tap
from tests.support.samples import SAMPLES

NAMES = [
    "Maximiliana Featherstonehaugh-Cholmondel",
    "Bo",
    "李小龙",
    "Zoë 🎲",
    "محمد",
    "Christopher Robin",
    "Di",
    "Ed",
    "Flo",
    "Gus",
]
OUT_OF_BOUNDS = """(tall) => [...document.querySelectorAll("main *")].filter((element) => {
  const box = element.getBoundingClientRect();
  const card = element.closest(".card")?.getBoundingClientRect();
  if (!box.width || !card) return false;
  if (element.closest(".turns") || (tall && element.closest(".controls"))) return false;
  if (box.right > Math.min(card.right, innerWidth) + 1) return true;
  return !tall && box.bottom > Math.min(card.bottom, innerHeight) + 1;
}).map((element) => element.outerHTML.slice(0, 80))"""


def crowded(server, players):
    id = server.new_game(players=NAMES[:players], target=9_000_000)
    server.act(
        id,
        *(
            {"type": "insert_turn", "turn": n, "player": n, "points": 1_234_550 + 377_050 * n}
            for n in range(players)
        ),
    )
    server.act(id, "11155")
    return id


@pytest.mark.parametrize("players", [2, 6, 10])
def test_the_table_fits_every_screen(server, screen, players):
    id = crowded(server, players)
    for size in ((390, 844), (1366, 768), (1920, 1080)):
        page = screen(f"{server.url}/games/{id}", size)
        photograph(page, f"table-{players}-{size[0]}")
        phone = size[0] < 900
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
        assert phone or page.evaluate("document.documentElement.scrollHeight") <= size[1]
        assert page.evaluate(OUT_OF_BOUNDS, phone) == []
        if phone:
            heights = page.locator("main button:visible").evaluate_all(
                "all => all.map((b) => b.offsetHeight)"
            )
            assert min(heights) >= 44


@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 844)), ("dark", (1366, 768))])
def test_every_page_is_accessible_and_none_scrolls_sideways(server, screen, scheme, size):
    won, final, id = server.new_game(), server.new_game("5000", target=1000), crowded(server, 10)
    server.act(won, "11111")
    server.act(final, "12345", "bank")
    server.act(id, "22346")
    parts = ("", "/sheet", "/turns/10", "/history", "/players", "/story", "/rules")
    paths = [
        "/",
        "/rules",
        "/records",
        "/camera",
        "/phones",
        "/phone",
        "/nowhere",
        f"/games/{won}",
        f"/games/{final}",
    ]
    # axe is injected as an inline script, which the pages' own policy forbids.
    page, axe = screen(server.url, size, color_scheme=scheme, bypass_csp=True), Axe()

    def check():
        found = axe.run(page).response["violations"]
        grave = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert grave == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], page.url

    for path in paths + [f"/games/{id}{part}" for part in parts]:
        page.goto(server.url + path)
        check()
    page.goto(f"{server.url}/games/{id}/turns/10")
    tap(page, "Change die 1", exact=False)
    check()
    tap(page, "Make it a 2")
    sees(page, "no longer fits")
    check()
    tap(page, "End the turn there")
    sees(page, "Apply this correction?")
    check()
    page.goto(f"{server.url}/games/{server.new_game(dice=6)}")
    page.get_by_label("Photo").set_input_files(SAMPLES / "01-white.jpg")
    sees(page, "I see 5 of 6")
    check()


@pytest.mark.parametrize(("motion", "animated"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(server, screen, motion, animated):
    id = server.new_game(target=20000)
    server.act(id, "11111")
    page = screen(f"{server.url}/games/{id}", reduced_motion=motion)
    sees(page, "Five 1s!")
    moving = "[...document.querySelectorAll('*')].some((e) => getComputedStyle(e).animationName !== 'none')"
    assert page.evaluate(moving) == animated
