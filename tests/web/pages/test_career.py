"""A player's page: their results, their colour and the spellings of their name."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import Client
from tests.support.pages import main_words, places, played, total
from web.live.dashboard import Dashboard
from web.storage.database import FILE


def colours(client, id):
    return re.findall(r'id="score-\d" class="colour(\d)', client.get(f"/games/{id}").text)


def test_a_players_page_sums_their_games(client):
    first = client.new_game(players=["Ann", "Bo", "Cy"])
    client.act(first, "11123", "bank", total(1500), total(100), "11234", "346", "end_game")
    played(client, Ann=700, Bo=200)
    played(client, "farkle", Bo=600, Ann=600, Cy=900)
    page = main_words(client, "/player?name=ann")
    assert "1 win 3 games 0 nights won" in page
    assert "Zonk 2 games, 3 turns Average turn 567 Best turn 1,000 Zonk rate 33% Biggest loss 200" in page
    assert "Ahead Behind Bo 1 1 Cy 1 1" in page
    assert f'/games/{first}/turns/0"><strong>1,000' in client.get("/player?name=Ann").text


def test_a_colour_is_kept_from_game_to_game_and_never_shared_at_a_table(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        assert colours(client, client.new_game(players=["Ann", "Bo", "Cy"])) == ["0", "1", "2"]
        client.act(id := client.new_game(players=["cy", "Di"]), {"type": "join", "name": "Ed"})
        client.post("/player/colour", data={"name": "Bo", "colour": "2"})
        client.post("/player/colour", data={"name": "Bo", "colour": "10"})
        assert "must be from 0 to 9" in client.get("/").text
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        assert colours(client, id) == ["2", "3", "4"]
        assert colours(client, client.new_game(players=["Ed", "Cy", "Bo", "Ann"])) == ["4", "1", "2", "0"]


def test_two_spellings_are_merged_and_separated(client, dashboard):
    played(client, Robert=900, Ann=500)
    as_bob = played(client, Ann=500, Bob=900)
    for spelling, refusal in [("Ann", "same game"), ("Zed", "Nobody called"), ("robert", "already")]:
        client.post("/player/merge", data={"name": "Robert", "spelling": spelling})
        assert refusal in client.get("/").text
    client.post("/player/merge", data={"name": "Robert", "spelling": "Bob"})
    assert (places(dashboard), colours(client, as_bob)) == ([("Robert", 2, 2), ("Ann", 0, 2)], ["1", "0"])
    assert "Robert Last champion" in main_words(client, "/player?name=Bob")
    assert client.state(as_bob)["players"][1]["name"] == "Bob"
    together = played(client, Bob=900, Robert=500)
    assert places(dashboard)[:2] == [("Robert", 2, 3), ("Bob", 1, 1)]
    client.post(f"/games/{together}/delete")
    client.post("/player/separate", data={"spelling": "Bob"})
    assert places(dashboard) == [("Bob", 1, 1), ("Robert", 1, 1), ("Ann", 0, 2)]


def test_a_name_goes_with_its_last_game(client, tmp_path):
    played(client, Ann=900, Bo=500)
    id = played(client, Ann=900, Rumpelstiltskin=500)
    client.post("/player/merge", data={"name": "Bo", "spelling": "Rumpelstiltskin"})
    client.post(f"/games/{id}/delete")
    assert b"umpelstiltskin" not in (tmp_path / FILE).read_bytes()


def test_colours_and_merges_outlast_a_bad_page(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        played(client := Client(dashboard), Ann=900, Bo=500)
        played(client, Annie=900, Bo=500)
        client.post("/player/merge", data={"name": "Ann", "spelling": "Annie"})
        settings, cursor = dashboard.table.preferences.now, dashboard.table.feed.latest_cursor
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        [(page, size)] = database.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'feed'"
        )
    with (tmp_path / FILE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with closing(Dashboard(tmp_path)) as dashboard:
        assert (bool(dashboard.table.database.set_aside), dashboard.table.preferences.now) == (True, settings)
        assert places(dashboard) == [("Ann", 2, 2), ("Bo", 0, 2)]
        assert Client(dashboard).call(f"/api/table?after={cursor}")[0] == 400


def test_only_a_player_never_met_is_offered_as_another_spelling(client):
    played(client, Robert=900, Ann=500)
    played(client, Ann=500, Bob=900)
    assert re.findall(r"<option[^>]*>([^<]*)", client.get("/player?name=Robert").text)[-1:] == ["Bob"]
    assert ">Ann</option>" not in client.get("/player?name=Robert").text


@pytest.mark.in_memory
def test_a_tie_is_neither_ahead_nor_behind_and_a_night_alone_has_no_champion(client, clock):
    played(client, Ann=900)
    clock.now += 86400
    played(client, Cy=900, Ann=500, Bo=500)
    page = main_words(client, "/player?name=Ann")
    assert ("0 nights won" in page, "Ahead Behind Bo 0 0 Cy 0 1" in page) == (True, True)
