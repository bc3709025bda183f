"""Through a link that is cut or slow, every tap is counted once or refused in words."""

import random
import re
from collections import Counter
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.link import Link
from tests.support.screens import ACTIONS, LAPTOP, PHONE, answered, from_menu, intercept, scores

THREE = ("Ann", "Bo", "Cy")


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def linked(server, screen):
    """Opens a game's table through a link of its own."""
    with ExitStack() as links:

        def open_table(id, size=PHONE, part="", **options):
            link = links.enter_context(Link(server))
            return link, screen(f"{link.url}/games/{id}{part}", size, **options)

        yield open_table


def total(page, points):
    tap(page, "Total")
    page.get_by_label("whole turn made").fill(points)
    tap(page, "Bank it")


def test_turns_entered_with_the_link_cut_show_as_waiting_and_outlast_the_tab(server, linked):
    id = server.new_game(players=THREE)
    link, page = linked(id)
    link.becomes("cut")
    page.keyboard.type("11524\n")
    sees(page, "Throw 11524", "#waiting")
    tap(page, "Bank")
    expect(page.locator("#key-b")).to_be_disabled()
    tap(page, "Zonk")
    tap(page, "Zonk")
    page.keyboard.type("11234\n")
    total(page, "1.500")
    sees(page, "Waiting for the link, behind 2 more: Zonk Zonk Throw 11234 Total 1.500", "#waiting")
    photograph(page, "waiting")

    address, later = page.url, page.context.new_page()
    page.close()
    link.becomes("good")
    later.goto(address)
    sees(later, "Ann banked 1,500.", "#last")
    answered(later)
    assert (scores(server, id), server.state(id)["version"]) == ([1750, 0, 0], 6)
    expect(later.locator("#notices")).to_be_empty()


def test_a_total_counts_though_the_move_before_it_is_answered_while_it_is_typed(server, linked):
    id = server.new_game()
    link, page = linked(id)
    link.becomes("cut")
    tap(page, "Zonk")
    tap(page, "Total")
    link.becomes("good")
    answered(page)
    expect(page.get_by_role("textbox", name="The whole turn made")).to_be_focused()
    page.keyboard.type("650\n")
    sees(page, "Bo banked 650.", "#last")


def test_a_refusal_that_comes_late_stays_through_a_reload_and_spares_what_does_not_rest_on_it(server, linked):
    id = server.new_game(players=THREE)
    server.act(id, "11112", "bank")
    link, page = linked(id)
    link.becomes("cut")
    for name in ("Zonk", "Taken: Ann", "Taken: Ann"):
        tap(page, name)
    total(page, "300")
    server.act(id, {"type": "score_turn", "points": 650})
    link.becomes("good")
    answered(page)
    page.reload()
    sees(page, "changed nothing. Bo banked 650. Not counted: Zonk; Total 300.", "#notices")
    photograph(page, "refused")
    assert (scores(server, id), server.state(id)["players"][0]["hits_owed"]) == ([2500, 650, 0], 0)
    tap(page, "OK")
    page.reload()
    expect(page.locator("#notices")).to_be_empty()


def test_a_die_shows_its_waiting_hold_and_can_be_let_go_again(server, linked):
    id = server.new_game()
    server.act(id, "11235")
    link, page = linked(id)
    link.becomes("cut")
    for name in ("Hold die 1, a 1", "Hold die 5, a 5", "Hold die 1, a 1"):
        tap(page, name)
    expect(page.locator(".spot .held")).to_have_accessible_name("Hold die 5, a 5")
    tap(page, "Bank")
    link.becomes("good")
    sees(page, "Ann banked 50.", "#last")


def test_a_busy_server_gets_the_tap_again_and_any_other_failure_is_told(server, table_after):
    id, page = table_after()
    failures = [500, 503]
    intercept(
        page, ACTIONS, lambda route: route.fulfill(status=failures.pop(0)) if failures else route.continue_()
    )
    tap(page, "Zonk")
    sees(page, "Zonkcam could not do that. Not counted: Zonk.", "#notices")
    page.keyboard.type("11234\n")
    sees(page, "Ann threw 1-1-2-3-4.", "#last")
    assert (failures, server.state(id)["version"]) == ([], 1)


def test_a_switch_that_waits_is_sent_once_and_never_by_a_later_page(server, linked):
    link, page = linked(server.new_game(), part="/players")
    link.becomes("cut")
    for _ in range(2):
        tap(page, "Switch advice off")
    expect(page.locator("#waiting")).to_have_text("Waiting for the link: Switch advice off")
    address, later = page.url, page.context.new_page()
    page.close()
    link.becomes("good")
    later.goto(address)
    sees(later, "Switch advice off: The page was closed before Zonkcam answered", "#notices")
    sees(later, "Switch advice off")


def test_a_coach_that_cannot_be_reached_is_no_waiting_tap(table_after):
    _, page = table_after("11234")
    intercept(page, re.compile("/advice"), lambda route: route.abort())
    from_menu(page, "Ask the coach")
    sees(page, "The coach could not be reached.", "#notices")
    answered(page)


# Every refusal that this screen ever shows, by its tap.
WITNESS = """new MutationObserver(() => {
  for (const { id, firstChild } of document.querySelectorAll(".refusal")) {
    sessionStorage[id] = firstChild.textContent;
  }
}).observe(document, { childList: true, subtree: true })"""
# Makes a tap if its button is there and on, and gives what the screen then says.
TAP = """([selector, field, text]) => {
  const button = document.querySelector(selector);
  if (!button || button.disabled || document.querySelector("#doubt")) return null;
  for (const notice of document.querySelectorAll("#notices .notice:not(.refusal)")) notice.remove();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  if (field === "#points") document.querySelector(".total-button").click();
  if (field && !document.querySelector(field).checkVisibility()) return null;
  if (field) document.querySelector(field).value = text;
  button.click();
  return ["#waiting", "#notices"].map((part) => document.querySelector(part).textContent);
}"""


class Player:
    """Somebody with a screen, who notes each tap that they make."""

    def __init__(self, link, page):
        self.link, self.page, self.address = link, page, page.url
        self.made, self.reloaded_with_taps = Counter(), 0

    def taps(self, name, selector, field="", text=""):
        if said := self.page.evaluate(TAP, [selector, field, text]):
            waiting, notices = said
            if "The game moved on just then" not in notices:  # which is a refusal, and at once
                assert waiting.endswith(name)
                self.made[name] += 1

    def throws(self, dice):
        self.taps(f"Throw {dice}", "#send", "#dice", dice)

    def plays(self, chance):
        """A turn, a die of the roll-off or a hit, without waiting for any answer."""
        die, points, hit = chance.randint(1, 6), chance.randrange(350, 1100, 25), chance.randrange(3)
        way, dice = chance.random(), "".join(sorted("444" + chance.choice("236") + chance.choice("236")))
        self.taps(f"Threw a {die}", f"#roll-off [value='{die}']")
        self.taps(f"Taken: {THREE[hit]}", f"#take_hit-{hit} button")
        if way < 0.6:
            self.throws(dice)
        if way < 0.15:
            self.throws("15")
        if way < 0.35:
            self.taps("Bank", "#key-b")
        elif 0.45 < way < 0.75:
            self.taps("Zonk", "#bar .zonk")
        else:
            self.taps(f"Total {points}", "#total .primary", "#points", str(points))

    def answers(self, yes):
        self.page.evaluate("(yes) => document.querySelectorAll('#doubt button')[Number(yes)]?.click()", yes)

    def is_waiting(self):
        return bool(self.page.locator("#waiting").text_content())

    def reloads(self):
        """With the link down the page cannot come back, until the link does."""
        self.reloaded_with_taps += self.is_waiting()
        self.page.goto("about:blank")
        self.link.becomes("good")
        self.page.goto(self.address)

    def finishes(self):
        self.link.becomes("good")
        for _ in range(300):
            self.answers(yes=True)
            if not self.is_waiting():
                return
            self.page.wait_for_timeout(100)
        pytest.fail("taps are still waiting")

    def counted(self, events):
        """Of the game's events, those that came over this screen's link."""
        carried = b"".join(self.link.carried).decode("latin-1")
        return Counter(name_of(event) for event in events if event["tap"] in carried)

    def refused(self):
        names = Counter()
        for key, text in self.page.evaluate("({ ...sessionStorage })").items():
            if key.startswith("refusal"):
                names.update(filter(None, text.partition("Not counted: ")[2].removesuffix(".").split("; ")))
                names["as counted already"] += text.startswith("That throw has been counted already.")
        return names


def name_of(event):
    """The tap that an event came of, going by what it wrote on the sheet."""
    turn = (event.get("edit", {}).get("turns") or [{}])[-1]
    match event["kind"]:
        case "roll":
            return "Throw " + "".join(map(str, turn["throws"][-1]["dice"]))
        case "score_turn":
            return f"Total {turn['typed_points']}" if turn["typed_points"] else "Zonk"
        case "roll_off":
            return "Threw a " + re.search(r"threw a (\d)", event["note"])[1]
        case "take_hit":
            return f"Taken: {THREE[event.get('player', 0)]}"
    return event["kind"].capitalize()


@pytest.mark.parametrize(("seed", "rules"), [(0, "zonk"), (1, "5000")])
def test_a_whole_game_on_two_screens_whose_links_fail_at_random(server, linked, seed, rules):
    chance = random.Random(seed)
    id = server.roll_off(THREE) if rules == "5000" else server.new_game(players=THREE, target=4000)
    players = [Player(*linked(id, size, script=WITNESS)) for size in (LAPTOP, PHONE)]
    player, steps = players[0], 0
    while server.state(id)["phase"] != "over":
        steps += 1
        assert steps < 400, "the game does not get on"
        if chance.random() < 0.15:
            player = chance.choice(players)
        if chance.random() < 0.3:
            player.link.becomes(chance.choice(["good", "good", "slow", "cut", "one way"]))
        if steps == 3:  # whatever else the seed brings, taps are waiting when a page is reloaded
            player.finishes()
            player.link.becomes("cut")
        for each in players:
            each.answers(yes=chance.random() < 0.8)
        player.plays(chance)
        if chance.random() < 0.1 or steps == 3:
            player.reloads()
        if chance.random() < 0.2:
            chance.choice(players).finishes()
        player.page.wait_for_timeout(chance.choice([0, 50, 300]))
    for each in players:
        each.finishes()
        sees(each.page, "Final scores", "#scores")

    export = server.call(f"/api/games/{id}/export")[1]
    events = export["events"]
    assert len({event["tap"] for event in events}) == len(events) >= 10
    for each in players:
        counted, refused = each.counted(events), each.refused()
        twice_entered = refused.pop("as counted already", 0)
        unaccounted = each.made - counted - refused
        assert not counted + refused - each.made
        assert [name.split()[0] for name in unaccounted.elements()] == ["Throw"] * twice_entered, unaccounted
    counted = sum((each.counted(events) for each in players), Counter())
    on_the_sheet = Counter(
        "Throw " + "".join(map(str, dice)) for turn in export["turns"] for dice in turn["rolls"]
    )
    assert on_the_sheet == Counter(
        {name: count for name, count in counted.items() if name.startswith("Throw")}
    )
    endings = sum(count for name, count in counted.items() if name.startswith(("Bank", "Zonk", "Total")))
    assert (len(export["turns"]), counted.total()) == (endings, len(events))
    for each in players:
        print(each.made.total(), "taps,", each.refused().total(), "refused, reloads", each.reloaded_with_taps)
    assert sum(each.reloaded_with_taps for each in players)
