"""Nights and their champions, games that last for weeks, players' pages, cards and the television."""

import html
import re
import sqlite3
import time
from contextlib import closing
from datetime import date, datetime
from types import SimpleNamespace

import pytest

from tests.support.client import Client
from tests.support.playing import adjust
from web.live.dashboard import Dashboard
from web.pages.shared.night import night_on, this_night
from web.storage import games
from web.storage.database import FILE
from web.storage.evening import night_of

SATURDAY = datetime(2025, 6, 14, 20).timestamp()
WEEK = 7 * 86400


@pytest.fixture
def clock(monkeypatch):
    """The time at which moves are made. Pages are drawn today."""
    clock = SimpleNamespace(now=SATURDAY)
    monkeypatch.setattr(games, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def total(points):
    return {"type": "score_turn", "points": points}


def played(client, rules="zonk", **totals):
    """A game that is ended after one turn each."""
    id = client.new_game(rules, list(totals))
    client.act(id, *map(total, totals.values()), "end_game")
    return id


def words(client, path):
    page = client.get(path).text.partition("<main")[2].partition(">")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def places(dashboard, day=None):
    night = night_on(dashboard.table, day or this_night())
    return [(place.name, place.wins, place.games) for place in night.places]


def colours(client, id):
    return re.findall(r'id="score-\d" class="colour(\d)', client.get(f"/games/{id}").text)


@pytest.mark.parametrize(("hour", "day"), [(3, 13), (6, 14), (23, 14)])
def test_a_night_runs_past_midnight(hour, day):
    assert night_of(datetime(2025, 6, 14, hour).timestamp()) == date(2025, 6, day)


def test_a_night_has_one_champion_across_its_kinds_and_solo_games_are_no_wins(client, dashboard):
    played(client, Cy=900)
    assert "A champion takes two players" in words(client, "/tonight")
    played(client, Ann=900, Bo=500, Cy=400)
    played(client, "farkle", Bo=900, ann=500)
    assert "Bo 1 win in 2 games, and the later win" in words(client, "/tonight")
    played(client, "wimpout", Cy=90, Ann=50, Di=40)
    assert places(dashboard) == [("Ann", 1, 3), ("Cy", 1, 2), ("Bo", 1, 2), ("Di", 0, 1)]
    assert "Ann 1 win in 3 games, and more opponents beaten" in words(client, "/tonight")
    assert "1 win 2 games 0 nights won" in words(client, "/player?name=Cy")


@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        ([{"type": "correct_turn", "turn": 0, "points": 950}], "Ann"),
        ([{"type": "correct_turn", "turn": 1, "points": 950}], "Bo"),
        ([{"type": "insert_turn", "turn": 1, "player": 1, "points": 950}], "Bo"),
        (["undo", "undo", total(950), "end_game"], "Bo"),
        (["undo", adjust(1, 500), "end_game"], "Bo"),
        ([{"type": "rename", "player": 0, "name": "Anne"}], "Anne"),
    ],
)
def test_a_correction_leaves_a_game_in_its_night(client, dashboard, clock, moves, winner):
    id = played(client, Ann=900, Bo=500)
    clock.now = time.time()
    client.act(id, *moves)
    assert (places(dashboard), places(dashboard, date(2025, 6, 14))[0]) == ([], (winner, 1, 1))
    assert f"Saturday 14 June 2025 {winner} , with 1 win in 1 game" in words(client, "/nights")
    assert f"Champion {winner}" in words(client, "/nights/2025-06-14")


def test_a_game_that_is_reopened_and_played_on_moves_to_that_night(client, dashboard, clock):
    id = played(client, Ann=900, Bo=500)
    clock.now = time.time()
    client.act(id, "undo", total(100), total(600), "end_game")
    assert (places(dashboard)[0], places(dashboard, date(2025, 6, 14))) == (("Bo", 1, 1), [])


def test_a_game_of_weeks_shows_its_dates_and_belongs_to_the_night_of_its_win(client, dashboard, clock):
    client.act(id := client.new_game(), *map(total, (100, 200, 300)))
    assert "June" not in words(client, f"/games/{id}/sheet")
    clock.now += WEEK
    client.act(id, total(400), total(500), {"type": "insert_turn", "turn": 1, "player": 1, "points": 50})
    for path in (f"/games/{id}", "/tv"):
        assert "Last played on Saturday 21 June 2025" in words(client, path)
    dates = re.findall(r"(\d+ June) 2025 from turn (\d)", words(client, f"/games/{id}/sheet"))
    assert dates == [("14 June", "1"), ("21 June", "5")]
    assert "turn 2, Saturday 14 June" in words(client, f"/games/{id}/turns/1")
    clock.now = time.time()
    client.act(id, "12346")
    assert "Last played" not in words(client, f"/games/{id}")
    client.act(id, "end_game")
    assert places(dashboard)[0] == ("Ann", 1, 1)


@pytest.mark.parametrize(
    ("path", "cause"), [("/nights/soon", "is not a date"), ("/player?name=Zed", "Nobody called 'Zed'")]
)
def test_a_bad_address_is_refused_by_name(client, path, cause):
    assert (client.get(path).status_code, cause in words(client, path)) == (400, True)


def test_hits_carry_over_to_the_rematch_and_are_settled_at_once(client):
    def owed(state):
        return [player["hits_owed"] for player in state["players"]]

    first = played(client, Ann=3000, Bo=1000)
    id = client.post(f"/games/{first}/rematch", data={"starter": 1}).location.rpartition("/")[2]
    assert owed(client.act(id, total(1000))) == [3, 2]
    assert "3 from the game before" in words(client, f"/games/{id}/players")
    settle = {"type": "settle_hits", "player": 0}
    assert [owed(client.act(id, move)) for move in (settle, "undo", "redo")] == [[0, 2], [3, 2], [0, 2]]
    assert client.call(f"/api/games/{id}/actions", settle) == (422, {"error": "Ann has no hit due."})
    assert owed(client.act(id, total(1000))) == [1, 2]
    export = client.get(f"/api/games/{id}/export").json
    assert owed(client.post("/api/import", json=export).json) == [1, 2]
    export["roster"]["carried_hits"] = [-1]
    assert client.post("/api/import", json=export).status_code == 400


def test_a_players_page_sums_their_games(client):
    first = client.new_game(players=["Ann", "Bo", "Cy"])
    client.act(first, "11123", "bank", total(1500), total(100), "11234", "346", "end_game")
    played(client, Ann=700, Bo=200)
    played(client, "farkle", Bo=600, Ann=600, Cy=900)
    page = words(client, "/player?name=ann")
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
    assert "Robert Last champion" in words(client, "/player?name=Bob")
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


def test_a_games_card_as_text(client, clock):
    id = client.new_game(players=["Ann", "</textarea>", "Cy"])
    assert "No result yet" in words(client, f"/games/{id}/card")
    client.act(id, "11234", "346", total(900), "22346", total(1200), "end_game")
    text = re.search(r"<textarea[^>]*>(.*?)</textarea>", client.get(f"/games/{id}/card").text, re.S)[1]
    assert html.unescape(text).splitlines() == [
        "Zonk, Saturday 14 June 2025", "Winner: Ann, 1,200 in 2 rounds", "",
        "1. Ann: 1,200", "2. </textarea>: 900", "3. Cy: 0", "",
        "Best turn: 1,200, Ann", "Largest zonk: 200, Ann",
    ]  # fmt: skip


def test_the_television_ranks_and_shows_the_code_only_between_games_and_on_this_computer(client, dashboard):
    dashboard.lan_port, key = 1, dashboard.table.preferences.now.key
    assert "Scan to join" in words(client, "/tv")
    client.act(id := client.new_game(players=["Ann", "Bo", "Cy"]), total(500), total(2000), total(500))
    assert "1 Bo 2 hits 2,000 2 Ann −1,500 500 2 Cy −1,500 500" in words(client, "/tv")
    assert "Scan to join" not in words(client, "/tv")
    client.act(id, "end_game")
    assert "Wins tonight Bo 1 Ann 0 Cy 0 Scan to join" in words(client, "/tv")
    elsewhere = {"headers": {"Authorization": f"Bearer {key}"}, "environ_base": {"REMOTE_ADDR": "192.0.2.1"}}
    page = client.get("/tv", **elsewhere).text
    assert ("Wins tonight" in page, "Scan to join" in page) == (True, False)
