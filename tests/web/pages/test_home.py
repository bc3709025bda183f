"""The home page: starting a game, a rematch, and the games on offer."""

import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scorer import ZONK, Refused
from tests.support.client import Client
from tests.support.pages import main_words, played, total, words
from web.pages.home import routes as home


def test_zonk_and_5000_stay_first(client):
    page = client.get("/").text
    places = [
        page.index(f'name="rules" value="{key}"') for key in ("zonk", "5000", "farkle", "zilch", "wimpout")
    ]
    assert places == sorted(places)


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


def test_several_names_in_one_field_never_make_one_player(client):
    id = client.post("/games", data={"player": ["Ann, Bo, Cy", "Di", ""]}).location.rpartition("/")[2]
    client.post(f"/games/{id}/act", data={"type": "join", "name": "Ed, Flo"})
    assert "Let one player join at a time" in client.get("/").text
    client.post(f"/games/{id}/act", data={"type": "roll", "dice": "1/1/5/2/4"})
    state = client.state(id)
    assert [player["name"] for player in state["players"]] == ["Ann", "Bo", "Cy", "Di"]
    assert state["turn"]["roll"] == [1, 1, 2, 4, 5]


def test_two_screens_that_ask_for_a_rematch_get_the_same_one_even_after_its_first_throw(client, dashboard):
    id = client.new_game()
    client.act(id, "11111")
    tap = re.search(r'name="tap" value="(\d+)"', client.get(f"/games/{id}").text)[1]
    first = client.post(f"/games/{id}/rematch", data={"tap": tap, "starter": 1}).location
    assert client.act(dashboard.table.games.at_table, "12346")["current"] == 1
    assert client.post(f"/games/{id}/rematch", data={"tap": tap, "starter": 0}).location == first


def test_a_game_starts_while_a_file_is_being_read(client, dashboard, monkeypatch):
    reading, started = threading.Event(), threading.Event()

    def slow_import(_):
        reading.set()
        assert started.wait(30), "Start waited for the import"
        raise Refused("It was no game.")

    monkeypatch.setattr(home, "import_json", slow_import)
    with ThreadPoolExecutor() as other_screen:
        form = {"tap": "a", "file": (io.BytesIO(b"{}"), "game.json")}
        importing = other_screen.submit(Client(dashboard).post, "/import", data=form)
        assert reading.wait(30)
        assert client.post("/games", data={"tap": "b", "player": "Ann"}).status_code == 303
        started.set()
        assert importing.result().status_code == 303


def test_hits_carry_over_to_the_rematch_and_are_settled_at_once(client):
    def owed(state):
        return [player["hits_owed"] for player in state["players"]]

    first = played(client, Ann=3000, Bo=1000)
    id = client.post(f"/games/{first}/rematch", data={"starter": 1}).location.rpartition("/")[2]
    assert owed(client.act(id, total(1000))) == [3, 2]
    assert "3 from the game before" in main_words(client, f"/games/{id}/players")
    settle = {"type": "settle_hits", "player": 0}
    assert [owed(client.act(id, move)) for move in (settle, "undo", "redo")] == [[0, 2], [3, 2], [0, 2]]
    assert client.call(f"/api/games/{id}/actions", settle) == (422, {"error": "Ann has no hit due."})
    assert owed(client.act(id, total(1000))) == [1, 2]
    export = client.get(f"/api/games/{id}/export").json
    assert owed(client.post("/api/import", json=export).json) == [1, 2]
    export["roster"]["carried_hits"] = [-1]
    assert client.post("/api/import", json=export).status_code == 400


@pytest.mark.parametrize("since", ["nothing", "the evening ended", "others played"])
def test_hits_that_were_settled_in_a_rematch_do_not_come_back_with_another(client, dashboard, since):
    def rematch_of(id):
        return client.post(f"/games/{id}/rematch", data={"starter": 1}).location.rpartition("/")[2]

    first = played(client, Ann=3000, Bo=1000)
    client.act(rematch_of(first), {"type": "settle_hits", "player": 0})
    if since == "the evening ended":
        dashboard.table.games.at_table = None
    elif since == "others played":
        rematch_of(played(client, Cy=2000, Di=500))
    players = client.get(f"/api/games/{rematch_of(first)}").json["players"]
    assert [player["hits_owed"] for player in players] == [0, 1]


def test_an_earlier_game_that_is_touched_again_does_not_change_the_hits_that_are_carried(client):
    def rematch_of(id):
        return client.post(f"/games/{id}/rematch", data={"starter": 0}).location.rpartition("/")[2]

    second = rematch_of(played(client, Ann=3000, Bo=1000))
    client.act(second, total(500), total(500), "end_game")
    third = rematch_of(second)
    client.act(third, total(2000), total(500), "end_game")
    client.act(second, {"type": "take_hit", "player": 1})
    assert [player["hits_owed"] for player in client.state(rematch_of(third))["players"]] == [5, 1]


def test_an_import_without_moves_takes_the_table_only_if_that_is_free(client, dashboard):
    playing = client.new_game()
    export = client.get(f"/api/games/{playing}/export").json
    client.act(playing, total(500))
    waiting = client.post("/api/import", json=export).json["id"]
    assert dashboard.table.games.at_table == playing
    assert client.get(f"/api/games/{waiting}").json["version"] == 0
    client.act(playing, "end_game")
    assert client.post("/api/import", json=export).json["id"] == dashboard.table.games.at_table


@pytest.mark.in_memory
def test_a_refused_start_comes_back_with_a_seat_for_each_name(client):
    page = started(client, player=["Ann, Bo", "Cy"], target="lots").text
    assert re.findall(r'name="player" value="([^"]+)"', page) == ["Ann", "Bo", "Cy"]


@pytest.mark.in_memory
def test_a_rematch_begins_with_another_game_or_none_at_the_table(client, dashboard):
    first, other = played(client, Ann=900, Bo=500), client.new_game(players=["Cy"])
    for _ in range(2):
        id = client.post(f"/games/{first}/rematch").location.rpartition("/")[2]
        assert (id not in (first, other), id) == (True, dashboard.table.games.at_table)
        client.post(f"/games/{id}/delete")


@pytest.mark.in_memory
def test_a_table_whose_only_game_is_damaged_is_not_taken_for_a_new_one(client, dashboard):
    id = client.played("11234")
    dashboard.table.database.run("UPDATE events SET event = replace(event, 'Ann', 'Anm')")
    client.get(f"/api/games/{id}/export")  # which finds the damage
    assert client.call(f"/api/games/{id}/actions", {"type": "bank"})[0] == 507
    page = main_words(client, "/")
    assert ("Damaged" in page, "Name the players" in page) == (True, False)
