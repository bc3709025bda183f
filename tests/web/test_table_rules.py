"""Piggybacking, adjustments and changes of the rules, through the API and the exports."""

import csv
import io
import json

import pytest

from tests.support.own_rules import REASON, eventful_game, game_with_an_offer
from tests.support.playing import adjust, new_rules


def test_state_has_the_offer_until_it_is_taken(client):
    id = game_with_an_offer(client)
    state = client.state(id)
    assert (state["offer"], state["turn"]["points"]) == ({"points": 500, "dice": 2}, 0)
    state = client.act(id, "take_over")
    assert (state["offer"], state["turn"]["points"], state["turn"]["dice_to_roll"]) == (None, 500, 2)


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
def test_a_refusal_changes_nothing(client, action, status):
    id = game_with_an_offer(client)
    before = client.state(id)
    assert client.call(f"/api/games/{id}/actions", action)[0] == status
    assert client.state(id) == before


def test_the_api_lists_what_happened(client):
    id = eventful_game(client)
    turns, adjustments, rules = (
        client.call(f"/api/games/{id}/{part}")[1] for part in ("turns", "adjustments", "rules")
    )
    assert turns["turns"][1:] == [
        {"player": 1, "rolls": [[3, 5]], "points": 550, "taken_over": 500},
        {"player": 0, "rolls": [[4]], "points": 0, "penalty": 200, "taken_over": 550},
    ]
    assert adjustments["adjustments"] == [
        {"turn": 2, "player": 1, "points": -500, "reason": REASON, "carried": False}
    ]
    assert (rules["rules"]["target"], rules["changes"]) == (5000, [{"turn": 2, "options": {"target": 5000}}])


def test_the_csv_has_a_row_for_each_and_runs_no_formula(client):
    id = eventful_game(client)
    text = client.get(f"/api/games/{id}/export?format=csv").data.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[2:] == [
        ["2", "Bo", "3 5", "5", "bank", "550", "0", "550", "took over 500"],
        ["", "", "", "", "new rules", "", "", "", "Target: 5,000 (was 10,000)."],
        ["", "Bo", "", "", "adjustment", "-500", "0", "50", f"'{REASON}"],
        ["3", "Ann", "4", "", "farkle", "0", "200", "300", "took over 550"],
    ]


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
def test_an_import_with_a_senseless_one_is_refused(client, old, new, cause):
    id = eventful_game(client)
    export = client.get(f"/api/games/{id}/export").text
    assert json.loads(export)["rules"]["target"] == 10_000
    assert cause in client.post("/api/import", data=export.replace(old, new)).json["error"]
