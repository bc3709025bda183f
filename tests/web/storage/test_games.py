import weakref
from contextlib import closing

import pytest

from scorer.play.actions import parse_action
from scorer.play.decisions import Outcome, decide
from tests.support.client import Client
from tests.support.kills import survive_kills
from tests.support.playing import see_in, sighting, start
from web.live.dashboard import Dashboard
from web.storage import games
from web.storage.feed import Announcement


def test_a_restart_finds_the_game_where_it_was_and_the_king_still_reigning(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        playing, won = client.new_game(), client.new_game()
        states = client.act(playing, "11524", "hold 11", "523", "bank", "undo"), client.act(won, "11111")
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        assert (client.state(playing), client.state(won)) == states
        assert client.act(playing, "redo")["players"][0]["score"] == 250
        assert 0 < dashboard.table.games.reign_left(won) < 1800


def test_sigkill_loses_no_acknowledged_move(tmp_path):
    assert survive_kills(tmp_path, 4) > 0


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = ON", "read-only"), ("max_page_count = 1", "The disk is full")]
)
def test_a_move_that_cannot_be_stored_is_not_shown(client, dashboard, pragma, cause):
    id, database = client.new_game(), dashboard.table.database._connection
    database.execute(f"PRAGMA {pragma}")
    for _ in range(200):
        before = client.state(id)
        response = client.post(f"/api/games/{id}/actions", json={"type": "roll", "dice": [2, 2, 3, 4, 6]})
        if response.status_code != 200:
            break
    assert (response.status_code, cause in response.json["error"]) == (507, True)
    assert client.state(id) == before
    assert dashboard.table.games.logs.load(id).version == before["version"]
    database.executescript("PRAGMA query_only = OFF; PRAGMA max_page_count = 100000")
    assert client.act(id, "22346")["version"] == before["version"] + 1


def test_long_games_do_not_add_up_in_memory(client, dashboard, monkeypatch):
    client.act(id := client.new_game(), *["22346"] * 5)
    export = client.get(f"/api/games/{id}/export").json
    monkeypatch.setattr(games, "_MOST_LOADED_BYTES", dashboard.table.games.logs.bytes_of(id))
    copies = [client.call("/api/import", export)[1]["id"] for _ in range(3)]
    assert list(dashboard.table.games._loaded) == [id, copies[-1]]
    assert client.act(copies[0], "22346")["version"] == 6


@pytest.mark.in_memory
def test_many_short_games_do_not_add_up_in_memory(dashboard):
    at_first = [weakref.ref(dashboard.table.games[dashboard.table.games.start(start())]) for _ in range(30)]
    assert sum(game() is not None for game in at_first) < 10


@pytest.mark.in_memory
def test_a_sighting_that_changes_nothing_is_remembered_for_the_next_but_wakes_no_screen(dashboard):
    id = dashboard.table.games.start(start())
    before = dashboard.changes.now
    see_in(dashboard.table.games, id, sighting("4"))
    game = dashboard.table.games[id]
    assert (game.version, len(game.passed_over), dashboard.changes.now) == (0, 1, before)
    see_in(dashboard.table.games, id, sighting("11234"))
    assert dashboard.changes.now != before


@pytest.mark.in_memory
def test_a_move_that_is_stored_while_its_game_is_being_loaded_is_not_lost(dashboard, monkeypatch):
    logs, game = dashboard.table.games.logs, start()
    logs.add("0badc0de", game.position, Outcome((), game), 0)
    load, moves = logs.load, [decide(game, parse_action({"type": "skip"}), 0)]

    def overtaken_load(id):
        loaded = load(id)
        if moves:
            logs.append(id, moves.pop(), Announcement())
        return loaded

    monkeypatch.setattr(logs, "load", overtaken_load)
    assert dashboard.table.games["0badc0de"].version == 1
