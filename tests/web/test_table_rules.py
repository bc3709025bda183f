"""Piggybacking, adjustments and changes of the rules, through the API, the exports and the pages' forms."""

import csv
import html
import io
import json
import re
from dataclasses import replace

import pytest

from scorer import ZONK
from tests.support.playing import adjust, new_rules

REASON = '=cmd|"<b>Zoë\'s</b>", 5 & 6'


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def called(client, id):
    return html.unescape(re.search(r'id="call"[^>]*>([^<]*)', client.get(f"/games/{id}").text)[1])


def sent(client, page, **typed):
    """Sends a page's last form with these fields, and follows where it leads."""
    form = client.get(page).text.rpartition("<form")[2]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    action = html.unescape(re.search(r'action="([^"]*)"', form)[1])
    return client.post(action, data=fields | typed, follow_redirects=True)


@pytest.fixture
def offered(client):
    """Ann has banked 500 with two dice left."""
    id = client.new_game("farkle", piggyback=True, piggyback_penalty=200, opening=0)
    client.act(id, "444123", "bank")
    return id


@pytest.fixture
def eventful(client, offered):
    client.act(offered, "53", "bank", adjust(1, -500, REASON), new_rules(target=5000), "4")
    return offered


def test_state_has_the_offer_until_it_is_taken(client, offered):
    state = client.state(offered)
    assert (state["offer"], state["turn"]["points"]) == ({"points": 500, "dice": 2}, 0)
    state = client.act(offered, "take_over")
    assert (state["offer"], state["turn"]["points"], state["turn"]["dice_to_roll"]) == (None, 500, 2)


def test_the_table_and_the_caller_tell_of_it(client, offered):
    assert (
        "Bo may take over 500 with two dice. Or throw all six dice afresh. A farkle at once costs 200."
        in (words(client.get(f"/games/{offered}")))
    )
    assert called(client, offered) == "Ann has 500. Bo may take over 500 with two dice."
    client.act(offered, "take_over")
    assert called(client, offered) == "Piggyback! Bo takes over 500. Bo to throw."
    client.act(offered, "23")
    assert called(client, offered) == "FARKLE! Bo loses 500. The penalty is 200. Bo has -200. Ann to throw."
    client.act(offered, adjust(1, 200))
    assert called(client, offered) == "200 to Bo. Bo has 0."


def test_an_offer_that_any_throw_takes_has_no_button(client):
    id = client.new_game("farkle", piggyback=True, opening=0)
    client.act(id, "123456", "bank")
    page = client.get(f"/games/{id}")
    assert ("Bo takes over 1,500 with all six dice." in page.text, "take_over" in page.text) == (True, False)


def test_the_coach_weighs_the_offer(client, offered):
    page = words(client.post(f"/games/{offered}/advice?back=/games/{offered}", follow_redirects=True))
    assert "Coach: throw all six dice. It is worth 542 on average, against 290." in page
    assert "This leaves out what a bank offers the next player." in page


@pytest.mark.parametrize(
    ("action", "status"),
    [
        (adjust(0, 0), 400),
        (adjust(0, 1.5), 400),
        (adjust(5, 100), 422),
        (new_rules(target=500), 422),
        (new_rules(dice=7), 422),
        (new_rules(target="soon"), 400),
        ({"type": "change_rules", "options": 5}, 400),
    ],
)
def test_a_refusal_changes_nothing(client, offered, action, status):
    before = client.state(offered)
    assert client.call(f"/api/games/{offered}/actions", action)[0] == status
    assert client.state(offered) == before


def test_the_api_lists_what_happened(client, eventful):
    turns, adjustments, rules = (
        client.call(f"/api/games/{eventful}/{part}")[1] for part in ("turns", "adjustments", "rules")
    )
    assert turns["turns"][1:] == [
        {"player": 1, "rolls": [[3, 5]], "points": 550, "taken_over": 500},
        {"player": 0, "rolls": [[4]], "points": 0, "penalty": 200, "taken_over": 550},
    ]
    assert adjustments["adjustments"] == [
        {"turn": 2, "player": 1, "points": -500, "reason": REASON, "carried": False}
    ]
    assert (rules["rules"]["target"], rules["changes"]) == (5000, [{"turn": 2, "options": {"target": 5000}}])


def test_the_csv_has_a_row_for_each_and_runs_no_formula(client, eventful):
    text = client.get(f"/api/games/{eventful}/export?format=csv").data.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[2:] == [
        ["2", "Bo", "3 5", "5", "bank", "550", "0", "550", "took over 500"],
        ["", "", "", "", "new rules", "", "", "", "Target: 5,000 (was 10,000)."],
        ["", "Bo", "", "", "adjustment", "-500", "0", "50", f"'{REASON}"],
        ["3", "Ann", "4", "", "farkle", "0", "200", "300", "took over 550"],
    ]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("sheet", f"−500 {REASON} 50"),
        ("sheet", "550 took over 500"),
        ("history", f"500 off Bo ({REASON}). Bo has 50."),
        ("story", f"Bo −500 before turn 3: {REASON}"),
        ("story", "Take-overs 1"),
        ("rules", "From turn 3. Target: 5,000 (was 10,000)."),
        ("rules", "When someone banks 5,000"),
        ("rules", "A farkle on that first throw costs 200."),
        ("turns/1", "Bo took over 500 from the turn before"),
        ("adjustments/0", "An adjustment before turn 3"),
    ],
)
def test_the_pages_follow_and_a_reason_stays_text(client, eventful, page, text):
    response = client.get(f"/games/{eventful}/{page}")
    assert text in words(response)
    assert "<b>Zoë" not in response.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["target",5000]', '["dice",5]', "a rule that cannot change"),
        ('["target",5000]', '["target",-1]', "must be from 0"),
        ('"player":1,"points":-500', '"player":9,"points":-500', "an unknown player"),
        ('"turn":2,"player":1', '"turn":-2,"player":1', "out of order"),
        ('"points":-500', '"points":-5000000000', "at most 1,000,000,000"),
    ],
)
def test_an_import_with_a_senseless_one_is_refused(client, eventful, old, new, cause):
    export = client.get(f"/api/games/{eventful}/export").text
    assert json.loads(export)["rules"]["target"] == 10_000
    assert cause in client.post("/api/import", data=export.replace(old, new)).json["error"]


@pytest.mark.parametrize(
    ("sign", "points", "total"),
    [("-", "1,500", -1500), ("-", "-500", -500), ("-", "− 500", -500), ("+", " +1.500 ", 1500)],
)
def test_points_are_read_as_people_type_them(client, offered, sign, points, total):
    page = sent(client, f"/games/{offered}/adjust", player="1", sign=sign, points=points, reason="")
    assert (page.request.path, client.state(offered)["players"][1]["score"]) == (f"/games/{offered}", total)


def test_a_refused_form_comes_back_with_what_was_typed(client, offered):
    page = sent(
        client, f"/games/{offered}/adjust", player="1", sign="+", points="lots", reason="a bet & more"
    )
    assert "must be a whole number" in page.text
    assert all(part in page.text for part in ('value="a bet &amp; more"', '"1" selected', '"+" checked'))
    page = sent(
        client, f"/games/{offered}/rules/change", **{"options.target": "400", "options.ending": "at_once"}
    )
    assert all(part in page.text for part in ("Ann has 500 already", 'value="400"', '"at_once" selected'))


@pytest.mark.parametrize(("rules", "has_hits"), [("zonk", True), ("5000", False)])
def test_the_form_for_new_rules_mentions_hits_only_in_a_game_that_has_them(client, rules, has_hits):
    assert ("options.hits" in client.get(f"/games/{client.new_game(rules)}/rules/change").text) == has_hits


def started(client, **fields):
    return client.post("/games", data={"rules": "5000"} | fields)


def test_a_game_starts_from_these_scores_without_a_roll_off(client):
    response = started(client, player=["Ann, Al", "", "Bo", "Cy"], score=["", "", "1.250", "-50"])
    id = response.location.rpartition("/")[2]
    assert [player["score"] for player in client.state(id)["players"]] == [0, 0, 1250, -50]
    assert "Ann to throw 5 dice" in words(client.get(f"/games/{id}"))
    assert "+1,250 carried over" in words(client.get(f"/games/{id}/sheet"))
    imported = client.post("/api/import", data=client.get(f"/api/games/{id}/export").data)
    assert imported.json["players"] == client.state(id)["players"]


@pytest.mark.parametrize(
    ("player", "score", "cause"),
    [
        (["Ann", ""], ["", "700"], "score for player 2, so that seat needs exactly one name"),
        (["", "Ann, Bo"], ["", "700"], "score for player 2"),
        (["Ann", "Bo"], ["700", "many"], "Bo's score must be a whole number"),
    ],
)
def test_a_senseless_starting_score_starts_nothing_and_loses_nothing(client, player, score, cause):
    response = started(client, player=player, score=score)
    assert (response.status_code, cause in words(response)) == (400, True)
    assert re.findall(r'name="score" value="([^"]*)"', response.text)[:2] == score
    assert client.call("/api/games")[1] == {"games": []}


def games_on_offer(client):
    return re.findall(r'name="rules" value="([^"]*)"( checked)?', client.get("/").text)


def test_the_home_page_has_a_line_on_each_game_and_the_last_one_played_first(client):
    presets = ["zonk", "5000", "farkle", "10000", "zilch", "kingdom-come", "wimpout"]
    assert games_on_offer(client) == [(key, " checked" * (key == "zonk")) for key in presets]
    client.new_game("kingdom-come")
    assert games_on_offer(client)[:2] == [("kingdom-come", " checked"), ("zonk", "")]
    assert "Kingdom Come 6 dice, to 4,000 The video game's tavern dice" in words(client.get("/"))


@pytest.mark.parametrize("name", ["10000", "Kingdom-Come"])
def test_house_rules_with_a_new_presets_name_win(client, dashboard, name):
    dashboard.table.rulebooks.save(replace(ZONK, name=name, dice=7))
    assert client.state(client.new_game(f"built-in {name}"))["turn"]["dice_to_roll"] == 6
    assert client.state(client.new_game(name.lower()))["turn"]["dice_to_roll"] == 7
    assert games_on_offer(client)[0] == (name, " checked")
