import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import Client
from tests.support.kills import survive_kills
from tests.support.released import lasting, within
from tests.support.running import ROOT
from tests.support.samples import SAMPLES
from web.live.dashboard import Dashboard
from web.storage import pictures
from web.storage.database import Database, StorageError
from web.storage.schema import FORMAT

FIXTURES = ROOT / "tests" / "fixtures"
FILE = "zonkcam.sqlite3"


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


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="Cannot write to"):
        Database(tmp_path / "file" / "data")


def test_a_second_instance_is_refused(dashboard, tmp_path):
    with pytest.raises(StorageError, match="already running"):
        Database(tmp_path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"not a database" * 99, "damaged"),
        (lambda data: b"\xff" * 4096 + data[4096:], "damaged"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer Zonkcam"),
        (lambda data: data[:68] + b"Else" + data[72:], "another program's"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, spoil, cause):
    data = spoil((FIXTURES / "format-1" / FILE).read_bytes())
    (tmp_path / FILE).write_bytes(data)
    with pytest.raises(StorageError, match=cause):
        Database(tmp_path)
    assert (tmp_path / FILE).read_bytes() == data


def test_one_damaged_game_leaves_the_others_playable(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        broken, sound = client.new_game(), client.new_game()
        client.act(broken, "12346")
    with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
        database.execute("UPDATE events SET event = replace(event, 'edit', 'warp')")
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        assert "damaged" in client.state(broken)["error"]
        assert client.act(sound, "12346")["version"] == 1


@pytest.mark.parametrize("release", sorted(FIXTURES.glob("format-*")), ids=lambda folder: folder.name)
def test_what_every_release_stored_still_opens(release, tmp_path):
    shutil.copy(release / FILE, tmp_path)
    export = json.loads((release / "export.json").read_text(encoding="utf-8"))
    stored = lasting(export["state"])
    with closing(Dashboard(tmp_path)) as dashboard:
        client, id = Client(dashboard), export["state"]["id"]
        imported = client.post("/api/import", json=export).json["id"]
        for game in (id, imported):
            assert within(stored, client.state(game) | {"id": id})
            asked, still = export["state"]["question"], client.state(game)["question"]
            assert (asked and asked["dice"]) == (still and still["dice"])
            assert client.get(f"/api/games/{game}/turns").json["turns"] == export["turns"]
        assert dashboard.table.database.read("PRAGMA user_version") == [(FORMAT,)]
        assert dashboard.table.rulebooks.saved()["Ours"].three_pairs == 750
        assert dashboard.table.preferences.now.area == (0.1, 0.1, 0.9, 0.9)
        picture = dashboard.table.games[id].position.sightings[0].picture
        assert client.get(f"/games/{id}/pictures/{picture}.jpg").status_code == 200


EARLIER_RULINGS = json.loads((FIXTURES / "format-2" / "earlier-rulings.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("export", EARLIER_RULINGS.values(), ids=EARLIER_RULINGS)
def test_a_stored_game_keeps_the_rounds_the_winner_and_the_names_that_it_had(client, export):
    state = client.post("/api/import", json=export).json
    assert state | {"id": ""} == export["state"] | {"id": "", "questions": 0, "offer": None}
    assert client.get(f"/api/games/{state['id']}/turns").json["turns"] == export["turns"]


def test_an_unfinished_one_is_played_on_by_todays_rulings(client):
    id = client.post("/api/import", json=EARLIER_RULINGS["unfinished"]).json["id"]
    state = client.act(
        id, {"type": "set_current", "player": 3}, "22346", {"type": "set_current", "player": 2}, "22346"
    )
    assert (state["round"], state["current"]) == (3, 0)
    assert client.act(id, {"type": "leave", "player": 0}, "end_game")["winner"] == 0
    assert client.post(f"/games/{id}/rematch").location.startswith("/games/")


def photographed(client, dashboard):
    id = client.new_game()
    client.post(f"/api/games/{id}/photo", data=(SAMPLES / "01-white.jpg").read_bytes())
    return id, dashboard.table.games[id].position.sightings[0].picture


def test_pictures_go_with_their_game(client, dashboard, tmp_path):
    id, name = photographed(client, dashboard)
    part = dashboard.table.pictures.get(id, name)[1000:1040]

    def on_disk():
        return any(part in file.read_bytes() for file in tmp_path.glob("*.sqlite3*"))

    assert on_disk()
    client.post(f"/games/{id}/delete")
    assert not on_disk()
    assert client.get(f"/api/games/{id}").status_code == 404


def test_pictures_are_capped_and_can_be_switched_off(client, dashboard, monkeypatch):
    first = photographed(client, dashboard)
    monkeypatch.setattr(pictures, "MOST_PICTURE_BYTES", len(dashboard.table.pictures.get(*first)) * 5 // 2)
    later = [photographed(client, dashboard) for _ in range(2)]
    assert [dashboard.table.pictures.has(*picture) for picture in (first, *later)] == [False, True, True]
    client.post("/settings", data={"keep_pictures": "off"})
    assert photographed(client, dashboard)[1] == ""
