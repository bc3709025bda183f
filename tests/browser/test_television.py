"""Whole evenings, played on a phone while a television follows. The screenshots are to be looked at."""

import io
import re
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.fingers import bank, begin, photograph, sees, tap, throw
from tests.support.running import ROOT
from tests.support.samples import SAMPLES
from tests.support.screens import EARS, PHONE, TV, from_menu, stop_the_clock

TEN = [
    "Ann",
    "Bo",
    "Grandma Wilhelmina",
    "李小龙",
    "Zoë 🎲",
    "محمد",
    "Christopher",
    "<b>Ed</b>",
    "Flo",
    "Gus",
]
# Text that is under 36 pixels tall, or that reaches past its row, its banner or the screen.
HARD_TO_READ = """() => [...document.querySelectorAll("#tv *")].filter((element) => {
  if (![...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) return false;
  const box = element.getBoundingClientRect();
  const frame = element.parentElement.closest("li, .up, .felt, #tv").getBoundingClientRect();
  const past = [frame.left - box.left, box.right - frame.right, box.bottom - frame.bottom];
  const isCut = element.matches(".name") && element.scrollHeight > element.clientHeight + 12;
  return parseFloat(getComputedStyle(element).fontSize) < 36 || Math.max(...past) > 1 || isCut;
}).map((element) => element.textContent)"""
SHARE_SHEET = """
  navigator.canShare = () => true;
  navigator.share = async ({ files, text }) => (window.shared = [files[0].type, text]);
"""


class Evening:
    def __init__(self, server, screen, names):
        self.server, self.names = server, names
        self.tv = screen(server.url, TV, script=EARS)
        from_menu(self.tv, "TV view")
        self.phone = screen(
            server.url, PHONE, script=SHARE_SHEET, permissions=["clipboard-read", "clipboard-write"]
        )

    @property
    def id(self):
        return self.server.call("/api/table")[1]["state"]["id"]

    def moment(self, name, words, sounds):
        """The television shows these words, all of it can be read, and it has made just these sounds."""
        sees(self.tv, words, "#tv")
        self.tv.wait_for_function("(count) => sounds.length >= count", arg=len(sounds))
        assert self.tv.evaluate("sounds.splice(0)") == sounds
        photograph(self.tv, f"tv-{len(self.names)}-{name}")
        assert self.tv.evaluate(HARD_TO_READ) == []

    def end_with(self, *totals):
        """The next turns make these totals, and then the phone ends the game."""
        self.server.act(self.id, *({"type": "score_turn", "points": points} for points in totals))
        sees(self.phone, f"banked {totals[-1]:,}", "#last")  # a menu that is opened sooner would be stale
        from_menu(self.phone, "End the game now")
        tap(self.phone, "End it")
        sees(self.phone, "wins!")

    def sheets(self):
        """Each game's totals by name, added up from its turns."""
        for game in reversed(self.server.call("/api/games")[1]["games"]):
            names = [player["name"] for player in self.server.state(game["id"])["players"]]
            totals = Counter(dict.fromkeys(names, 0))
            for turn in self.server.call(f"/api/games/{game['id']}/turns")[1]["turns"]:
                totals[names[turn["player"]]] += turn["points"]
            yield totals


def cells(table):
    return [
        [cell.strip() for cell in row.locator("th, .number").all_inner_texts()]
        for row in table.locator("tbody tr").all()
    ]


def first_game(evening):
    phone, names = evening.phone, evening.names
    evening.moment("idle", "The game shows here", [])
    if names[4:]:
        phone.get_by_text("More players").click()
    begin(phone, "Zonk", names)
    evening.moment("start", "to throw 5 dice", [])
    throw(phone, "11234")
    evening.moment("throw", "Banking makes it 200", ["throw"])
    throw(phone, "346")
    evening.moment("zonk", "Ann loses 200", ["throw", "zonk"])
    throw(phone, "22255")
    evening.moment("clear", "Clear!", ["throw", "clear"])
    bank(phone)
    evening.moment("bank", "Bo banks 300", ["bank"])
    throw(phone, "11112")
    bank(phone)
    evening.moment("hit", "2 hits", ["throw", "bank", "hit"])
    phone.get_by_label("Photo").set_input_files(SAMPLES / "10-mixed.jpg")  # one die too many
    evening.moment("question", "Take a look", ["throw", "question"])
    tap(phone, "Not a throw")
    sees(phone, "not a throw", "#last")
    evening.end_with(*(50 * (n + 7) for n in range(len(names) - 1)))
    evening.tv.wait_for_function("() => sounds.includes('win')")
    evening.tv.evaluate("sounds = ['win']")
    evening.moment("win", "Wins tonight", ["win"])


@pytest.mark.parametrize("names", [TEN[:2], TEN], ids=["two", "ten"])
def test_an_evening_of_three_games(server, screen, names):
    evening = Evening(server, screen, names)
    tv, phone, count = evening.tv, evening.phone, len(names)
    first_game(evening)
    expect(tv.get_by_role("timer")).to_contain_text("29:")
    assert tv.locator("main :is(a, button, input)").count() == 0

    tap(phone, "Result card")
    expect(phone.get_by_role("img", name="Winner")).to_have_attribute("src", re.compile("^blob:"))
    photograph(phone, f"card-page-{count}")
    with phone.expect_download() as saved:
        tap(phone, "Save the picture")
    saved.value.save_as(file := ROOT / "screenshots" / f"card-game-{count}.png")
    with Image.open(file) as picture:
        assert (picture.format, picture.width, picture.getpixel((5, 5))[:3]) == ("PNG", 1080, (17, 85, 63))
    tap(phone, "Table")
    tap(phone, "Rematch")
    photograph(phone, f"rematch-{count}")
    tap(phone, "Bo starts")
    sees(tv, "Bo to throw", "#up")
    sees(tv, "2 hits", ".board")
    sees(phone, "to throw", "#up")
    from_menu(phone, "Settle 2 hits", exact=False)
    expect(tv.locator(".board")).not_to_contain_text("2 hits")
    evening.end_with(900, 450)
    tap(phone, "New game")
    phone.get_by_role("radio", name="Farkle").first.check()
    tap(phone, "Start the game")
    sees(phone, "to throw 6 dice")
    evening.end_with(1500, 600)
    sees(tv, "Wins tonight")
    photograph(tv, f"tv-{count}-night")
    assert (tv.evaluate(HARD_TO_READ), tv.url) == ([], f"{server.url}/tv")

    sheets = list(evening.sheets())
    wins = Counter(totals.most_common(1)[0][0] for totals in sheets)
    [(champion, most)] = wins.most_common(1)
    assert (len(sheets), most) == (3, 2)
    sees(tv, f"{champion} 2", ".night li:first-child")
    tap(phone, "Wins tonight")
    sees(phone, f"{champion} 2 wins in 3 games", "#champion")
    standings = cells(phone.get_by_role("table", name="Standings"))
    assert {name: int(won) for name, won, *_ in standings} == {name: wins[name] for name in names}
    tap(phone, "Share")
    kind, text = phone.wait_for_function("() => window.shared").json_value()
    assert (kind, f"Champion: {champion}, 2 wins in 3 games" in text) == ("image/png", True)
    assert all(f"{name} {total:,}" in text for totals in sheets for name, total in totals.items())
    tap(phone, "Copy the text")
    sees(phone, "The text is copied", "#notices")
    assert phone.evaluate("navigator.clipboard.readText()") == text
    tap(phone, "Copy the picture")
    sees(phone, "The picture is copied", "#notices")
    with phone.expect_download() as saved:
        tap(phone, "Save the picture")
    saved.value.save_as(ROOT / "screenshots" / f"card-night-{count}.png")

    tap(phone, "Ann")
    expect(phone.locator(".tallies strong")).to_have_text(
        [str(wins["Ann"]), "3", str(int(champion == "Ann"))]
    )
    assert sorted(cells(phone.get_by_role("table", name="Head to head"))) == [
        [name, str(sum(s["Ann"] > s[name] for s in sheets)), str(sum(s["Ann"] < s[name] for s in sheets))]
        for name in sorted(names[1:])
    ]


def test_no_sound_plays_twice_and_the_switch_is_this_screens_own(shared_server, screen):
    id = shared_server.new_game()
    shared_server.act(id, "12346")
    tv, muted = (screen(f"{shared_server.url}/tv", TV, script=EARS) for _ in range(2))
    tv.mouse.click(500, 500)
    from_menu(muted, "Play sounds")
    shared_server.act(id, "bank")
    tv.wait_for_function("() => sounds.length")
    tv.context.set_offline(True)
    shared_server.act(id, "52346")
    expect(tv.locator("#offline")).to_be_visible()
    shared_server.act(id, "2346")
    tv.context.set_offline(False)
    for page in (tv, muted):
        sees(page, "ZONK!")
    assert [page.evaluate("sounds") for page in (tv, muted)] == [["bank", "throw", "throw", "zonk"], []]
    tv.reload()
    tv.mouse.click(500, 500)
    shared_server.act(id, "12346")
    sees(tv, "Banking makes it")
    assert tv.wait_for_function("() => sounds.length && sounds").json_value() == ["throw"]
    muted.mouse.move(600, 600)
    from_menu(muted, "Play sounds")
    assert muted.wait_for_function("() => sounds.length && sounds").json_value() == ["bank"]


# Each tune's length in seconds, and its loudest sample.
RENDERED = """async () => {
  const { play, TUNES } = await import("/static/table/tunes.js");
  const rendered = Object.entries(TUNES).map(async ([type, tune]) => {
    const audio = new OfflineAudioContext(1, 3 * 8000, 8000);
    play(audio, tune, 0);
    const samples = Array.from((await audio.startRendering()).getChannelData(0), Math.abs);
    return [type, [samples.findLastIndex(Boolean) / 8000, Math.max(...samples)]];
  });
  return Object.fromEntries(await Promise.all(rendered));
}"""


def test_every_sound_is_short_audible_and_unclipped(shared_server, screen):
    sounds = screen(f"{shared_server.url}/tv").evaluate(RENDERED)
    assert list(sounds) == ["throw", "clear", "zonk", "bank", "hit", "question", "win"]
    assert all(0.1 < seconds < 1.6 and 0.05 < peak < 1 for seconds, peak in sounds.values()), sounds


def test_the_saved_card_is_the_one_that_is_drawn_without_scripts(shared_server, screen):
    id = shared_server.played("11234", "bank", "12346", "bank", "11111")
    address = f"{shared_server.url}/games/{id}/card"
    drawn = screen(address, java_script_enabled=False).locator("#card").screenshot()
    page = screen(address)
    with page.expect_download() as saved:
        tap(page, "Save the picture")
    files = io.BytesIO(drawn), saved.value.path()
    svg, png = (np.array(Image.open(file).convert("RGB").resize((60, 75), Image.BOX), int) for file in files)
    assert np.abs(svg - png)[2:-2, 2:-2].max() < 60  # its corners are rounded on the page


def test_the_doorbell_rings_only_for_a_question_that_is_still_open_after_a_moment(shared_server, table_after):
    id, page = table_after(script=EARS)
    page.get_by_role("heading", name="Ann").click()  # a browser makes no sound before a tap
    stop_the_clock(page)
    for rings in (False, True):
        page.get_by_label("Photo").set_input_files(SAMPLES / "10-mixed.jpg")  # one die too many
        sees(page, "I see 6 dice")
        if not rings:
            shared_server.act(id, {"type": "answer", "choice": "ignore"})
            sees(page, "not a throw", "#last")
        page.clock.run_for(3000)
        assert page.evaluate("tunes.then(() => sounds)").count("question") == rings
