"""What every release stored still opens.

Most of these tests use a database that release 71c1ffc itself wrote, with a row in every table, and what it
said of each game. Its games were played through its own API and pages, with rendered photos and made-up
sightings.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from tests.support.client import Client
from tests.support.released import lasting, within
from tests.support.running import ROOT
from web.formats.dice_files import faces_in
from web.formats.rules_files import rules_from_file
from web.live.dashboard import Dashboard
from web.storage.database import FILE
from web.storage.faces import name_of
from web.storage.schema import FORMAT

FIXTURES = ROOT / "tests" / "fixtures"
FOLDER = FIXTURES / "format-2"
SAID = json.loads((FOLDER / "all-tables.json").read_text(encoding="utf-8"))
EXPORTS = {name: game["export"] for name, game in SAID["games"].items()}


@pytest.fixture
def released(tmp_path):
    shutil.copy(FOLDER / "all-tables.sqlite3", copy := tmp_path / "released")
    with closing(sqlite3.connect(copy)) as database:
        yield database


@pytest.fixture
def dashboard(tmp_path):
    """At its second start, so that what the upgrade wrote is read too."""
    shutil.copy(FOLDER / "all-tables.sqlite3", tmp_path / FILE)
    Dashboard(tmp_path).close()
    with closing(Dashboard(tmp_path)) as dashboard:
        yield dashboard


def test_the_fixture_has_all_that_format_2_stored(released):
    tables = [name for (name,) in released.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert [bool(released.execute(f"SELECT * FROM {table}").fetchall()) for table in tables] == [True] * 9
    assert released.execute("PRAGMA user_version").fetchall() == [(2,)]
    last = EXPORTS["throws behind a question"]["events"]
    queue = last[-1]["edit"]["waiting"]
    assert [("typed" in seen, "unknown" in seen) for seen in queue] == [
        (False, False), (False, False), (True, False), (False, True), (False, False),
    ]  # fmt: skip
    assert any("tap" in event for event in last)


@pytest.mark.parametrize("name", EXPORTS)
def test_each_game_is_as_the_release_said_from_the_database_and_from_its_export(client, name):
    export = EXPORTS[name]
    id = export["state"]["id"]
    for game in (id, client.call("/api/import", export)[1]["id"]):
        assert within(lasting(export["state"]), client.state(game) | {"id": id})
        now = client.get(f"/api/games/{game}/export").json
        if export["state"]["question"]:  # the throws behind it have been played, in one more event
            now |= {"turns": now["turns"][: len(export["turns"])], "events": now["events"][:-1]}
        assert all(within(export[part], now[part]) for part in ("turns", "rules", "roster", "events"))
        for page in ("", "/sheet", "/history", "/players", "/story"):
            assert client.get(f"/games/{game}{page}").status_code == 200


def test_throws_that_were_waiting_are_on_the_sheet_or_in_question_and_the_question_is_still_open(client):
    export = EXPORTS["throws behind a question"]
    for id in (export["state"]["id"], client.call("/api/import", export)[1]["id"]):
        [turn] = client.call(f"/api/games/{id}/turns?from=2")[1]["turns"]
        assert (turn["rolls"][:3], len(turn["rolls"]), turn["doubtful"]) == (
            [[1, 1, 2, 3, 4], [2, 4, 5], [1, 5]],
            4,
            True,
        )
        last, unknown, first = client.call(f"/api/games/{id}/questions")[1]["questions"]
        assert (first["dice"], unknown["unknown"], last["dice"]) == ([1, 1, 2, 3, 4], 5, [2, 2, 3, 4, 6])


def test_the_list_and_the_records_have_them(client):
    assert within(SAID["listed"], client.get("/api/games").json["games"])
    assert "<dt>Best turn</dt><dd>10,000<" in client.get("/records").text
    [night] = re.findall(r"/nights/[\d-]+", client.get("/nights").text)
    champion = re.search(r"/player\?name=[^\"]+", client.get(night).text)[0]
    assert "<strong>1</strong> night won" in client.get(champion).text


def test_an_idempotency_key_that_the_release_counted_does_not_count_again(client):
    export = EXPORTS["house rules and changes of seats"]
    again = {"type": "skip", "tap": export["events"][-1]["tap"]}
    assert client.act(export["state"]["id"], again)["version"] == export["state"]["version"]


def test_rules_settings_faces_and_pictures_are_whole(dashboard, released):
    table = dashboard.table
    assert within(SAID["settings"], json.loads(msgspec.json.encode(table.preferences.now)))
    assert table.rulebooks.saved() == {"Zoë's": rules_from_file(SAID["rules_file"].encode(), "a.toml").rules}
    assert {name_of(face): face.value for face in table.faces.now} == SAID["faces"] != {}
    assert faces_in(FOLDER / "all-tables.dice.json") == list(table.faces.now)
    client, pictures = Client(dashboard), released.execute("SELECT game, name, jpeg FROM pictures").fetchall()
    served = [client.get(f"/games/{id}/pictures/{name}.jpg").data for id, name, _ in pictures]
    assert served == [jpeg for _, _, jpeg in pictures] != []


def test_a_reign_goes_on_after_the_upgrade(tmp_path, monkeypatch):
    export = EXPORTS["a reign"]
    [won] = [event["at"] for event in export["events"] if event.get("crowns")]
    monkeypatch.setattr("time.time", lambda: won + 600)
    shutil.copy(FOLDER / "all-tables.sqlite3", tmp_path / FILE)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert 0 < dashboard.table.games.reign_left(export["state"]["id"]) < 1201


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
