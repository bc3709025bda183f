"""A database that release 71c1ffc itself wrote, with a row in every table, and what it said of each game.

Its games were played through its own API and pages, with rendered photos and made-up sightings.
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

FOLDER = ROOT / "tests" / "fixtures" / "format-2"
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


def test_a_tap_that_the_release_counted_does_not_count_again(client):
    export = EXPORTS["house rules and changes of seats"]
    again = {"type": "skip", "tap": export["events"][-1]["tap"]}
    assert client.act(export["state"]["id"], again)["version"] == export["state"]["version"]


def test_rules_settings_faces_and_pictures_are_whole(dashboard, released):
    table = dashboard.table
    assert within(SAID["settings"], json.loads(msgspec.json.encode(table.preferences.now)))
    assert table.rulebooks.saved() == {"Zoë's": rules_from_file(SAID["rules_file"].encode(), "a.toml").rules}
    assert {name_of(face): face.value for face in table.faces.now} == SAID["faces"] != {}
    assert faces_in(FOLDER / "all-tables.dice.json") == list(table.faces.now)
    pictures = released.execute("SELECT game, name, jpeg FROM pictures").fetchall()
    assert [Client(dashboard).get(f"/games/{id}/pictures/{name}.jpg").data for id, name, _ in pictures] == [
        jpeg for _, _, jpeg in pictures
    ]


def test_a_reign_goes_on_after_the_upgrade(tmp_path, monkeypatch):
    export = EXPORTS["a reign"]
    [won] = [event["at"] for event in export["events"] if event.get("crowns")]
    monkeypatch.setattr("time.time", lambda: won + 600)
    shutil.copy(FOLDER / "all-tables.sqlite3", tmp_path / FILE)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert 0 < dashboard.table.games.reign_left(export["state"]["id"]) < 1201
