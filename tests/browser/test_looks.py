"""Layout and accessibility. The screenshots go to screenshots/, to be looked at."""

from itertools import product

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.samples import SAMPLES
from tests.support.screens import LAPTOP, PHONE, SMALL_PHONE, TV

NAMES = [
    "Maximiliana Featherstonehaugh-Cholmondel",
    "Bo",
    "李小龙",
    "Zoë 🎲",
    "محمد",
    "Christopher Robin",
    "Alexandria",
    "Ed",
    "Flo",
    "Gus",
]
OUT_OF_BOUNDS = """() => [...document.querySelectorAll("main *")].filter((element) => {
  const box = element.getBoundingClientRect();
  const frame = element.parentElement.closest(".up, .felt, .scores li, .bar")?.getBoundingClientRect();
  if (!box.width || !frame || element.parentElement.closest(".facts, .name, .step")) return false;
  const past = [frame.left - box.left, box.right - frame.right, box.bottom - frame.bottom];
  return Math.max(...past) > 1;
}).map((element) => element.outerHTML.slice(0, 80))"""
# A fact is either all there or wrapped out of sight.
CUT = """() => [...document.querySelectorAll(".facts > *, .name, .total, .stake, .up bdi, #key-b")]
  .filter((element) => {
    const [box, frame] = [element, element.parentElement].map((each) => each.getBoundingClientRect());
    if (element.matches(".facts > *")) return box.top < frame.bottom - 1 && box.right > frame.right + 1;
    const clips = getComputedStyle(element).overflow !== "visible";
    const tooTall = clips && element.scrollHeight > element.clientHeight + 3;
    return tooTall || element.scrollWidth > element.clientWidth + 1;
  }).map((element) => element.textContent)"""


def crowded(server, players):
    id = server.new_game(players=NAMES[:players], target=9_000_000, hit_every=100_000)
    server.act(id, *({"type": "score_turn", "points": 1_234_550 + 377_050 * n} for n in range(players)))
    server.act(id, "11155")
    return id


@pytest.mark.parametrize("players", [2, 3, 6, 10])
def test_the_table_fits_every_screen_and_cuts_no_name_or_number(shared_server, screen, players):
    page = screen(f"{shared_server.url}/games/{crowded(shared_server, players)}")
    for width, height in (PHONE, LAPTOP, TV):
        page.set_viewport_size({"width": width, "height": height})
        photograph(page, f"table-{players}-{width}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(OUT_OF_BOUNDS) == []
        assert page.evaluate(CUT) == []
        if (width, height) == PHONE:
            buttons = page.locator(":is(header, main) button:visible")
            assert min(buttons.evaluate_all("all => all.map((each) => each.offsetHeight)")) >= 44
        else:
            assert page.evaluate("document.documentElement.scrollHeight") <= height


LONG_NAMES = [
    NAMES[0],
    "Christopher Robin Milne",
    "Alexandria",
    "Bartholomew Higginbotham III",
    "Wolfgang Amadeus",
    "Mary-Margaret McWilliams",
    "Grandma Wilhelmina",
    "Екатерина Владимировна",
    "محمد بن عبد الله",
    "Anastasia Konstantinopoulou",
]
# Those of which a corner is off the screen, scrolled away or covered.
UNSEEN = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const frame = element.closest("li, td, th, .up, .bar");
  const corners = [[left + 3, top + 3], [right - 3, bottom - 3]];
  return corners.some(([x, y]) => !frame.contains(document.elementFromPoint(x, y)));
}).map((element) => element.textContent)"""


@pytest.mark.parametrize("players", [2, 5, 10])
def test_long_names_with_hits_owed_are_all_in_view_and_whole(shared_server, screen, players):
    id = shared_server.new_game(players=LONG_NAMES[:players], target=50_000)
    points = [2350, 1000, 1050, 3650, 11_200] * 4
    shared_server.act(
        id, *({"type": "score_turn", "points": each} for each in points[: 2 * players - 1]), "11155"
    )
    page = screen(f"{shared_server.url}/games/{id}")
    for part, wanted in (("", ".name, .total, .owed, .up bdi, #key-b"), ("/sheet", "thead bdi, .now strong")):
        if part:
            page.goto(page.url + part)
        for (width, height), scheme in product((SMALL_PHONE, LAPTOP), ("light", "dark")):
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            page.evaluate("document.fonts.ready")
            photograph(page, f"long-names{part.replace('/', '-')}-{players}-{width}-{scheme}")
            scrolls = part and players == 10 and width < 400
            assert page.evaluate(UNSEEN, ".now strong" if scrolls else wanted) == []
            assert page.evaluate(CUT) == page.evaluate(OUT_OF_BOUNDS) == []


def test_where_the_scores_must_scroll_they_follow_the_player_on_turn(shared_server, screen):
    id = shared_server.new_game(players=LONG_NAMES)
    page = screen(f"{shared_server.url}/games/{id}", (320, 520))
    assert page.evaluate(UNSEEN, ".name")
    for turns in (9, 1):
        current = shared_server.act(id, *["22346"] * turns)["current"]
        sees(page, LONG_NAMES[current], "#up")
        assert page.evaluate(UNSEEN, ".lit .name, .up bdi, #key-b") == []


def test_among_many_a_phone_takes_a_hit_from_the_players_card(shared_server, screen):
    id = shared_server.new_game(players=LONG_NAMES)
    shared_server.act(id, "22346", "22346", "11112", "bank")
    page = screen(f"{shared_server.url}/games/{id}", SMALL_PHONE)
    tap(page, "Alexandria: 2 hits owed")
    photograph(page, "hits-menu")
    tap(page, "Pass: Alexandria")
    expect(page.get_by_role("button", name="Alexandria: 1 hit owed")).to_be_visible()


def test_a_wide_stamp_never_widens_a_phones_page(table_after):
    _, page = table_after("11155", size=SMALL_PHONE, is_mobile=True, reduced_motion="no-preference")
    widest = """() => {
      const stamp = document.querySelector(".moment strong");
      stamp.textContent = "Freight train!";
      stamp.style.scale = 2.2; // where its animation starts
      return [stamp.getBoundingClientRect().right > 360, document.documentElement.scrollWidth];
    }"""
    assert page.evaluate(widest) == [True, 360]
    assert page.evaluate(UNSEEN, "#key-b") == []


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", LAPTOP)])
def test_every_page_is_accessible_and_none_scrolls_sideways(server, screen, scheme, size):
    # axe is injected as an inline script, which the pages' own policy forbids.
    page, axe = screen(server.url, size, color_scheme=scheme, bypass_csp=True), Axe()

    def check():
        found = axe.run(page).response["violations"]
        grave = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert grave == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], page.url

    check()
    final, off, id = server.new_game("5000", target=1000), server.roll_off(NAMES), crowded(server, 10)
    asking, won = server.new_game(dice=6), server.new_game()
    server.act(final, "12345", "bank")
    server.act(id, "22346")
    server.act(won, "11111")
    paths = ["/", "/rules", "/records", "/camera", "/phones", "/phone", "/nowhere"]
    paths += ["/tv", "/tonight", "/nights", "/player?name=Ann", f"/games/{won}/card"]
    paths += [f"/games/{game}" for game in (won, final, off)]
    paths += [f"/games/{id}{part}" for part in ("", "/sheet", "/history", "/players", "/story", "/rules")]
    for path in [*paths, f"/games/{id}/turns/10"]:
        page.goto(server.url + path)
        check()
    tap(page, "Change die 1", exact=False)
    check()
    tap(page, "Make it a 2")
    sees(page, "no longer fits")
    check()
    tap(page, "End the turn there")
    sees(page, "Apply this correction?")
    check()
    page.goto(f"{server.url}/games/{asking}")
    tap(page, "Menu")
    check()
    page.get_by_label("Photo").set_input_files(SAMPLES / "01-white.jpg")
    sees(page, "I see 5 of 6")
    check()


@pytest.mark.parametrize(("motion", "animated"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(table_after, motion, animated):
    _, page = table_after("22346", reduced_motion=motion)
    sees(page, "ZONK!")
    moving = "[...document.querySelectorAll('*')].some((e) => getComputedStyle(e).animationName !== 'none')"
    assert page.evaluate(moving) == animated
