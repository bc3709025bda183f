"""House rules in the command, in exports, and in files from other versions."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from scorer import FARKLE
from tests.support.client import Client
from tests.support.running import ROOT
from web.cli import zonkcam
from web.live.dashboard import Dashboard


def test_the_command_warns_too(tmp_path):
    (tmp_path / "ours.toml").write_text("four_of_a_kind = 1000")
    result = CliRunner().invoke(zonkcam, f"score --json --rules {tmp_path}/ours.toml 2222")
    assert ("(four_of_a_kind) has no effect" in result.stderr, json.loads(result.stdout)["best"]) == (
        True,
        200,
    )


def test_house_rules_that_format_1_saved_as_farkle_still_mean_what_they_meant(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/format-1/zonkcam.sqlite3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "zonkcam.sqlite3")) as database, database:
        database.execute("UPDATE house_rules SET name = 'Farkle', rules = replace(rules, 'Ours', 'Farkle')")
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        for name, points in (("Farkle", 750), ("farkle", 750), ("built-in farkle", 1500)):
            assert client.act(client.new_game(name), "223344", "hold 223344")["turn"]["points"] == points
        assert FARKLE in dashboard.table.rulebooks.choices().values()
        assert dashboard.table.database.read("PRAGMA user_version") == [(4,)]


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ('"rules":{', '"rules":{"moon":1,', "a newer Zonkcam, which has the rule 'moon'"),
        ('"at_once"', '"by_vote"', "the rule ending = 'by_vote'"),
        ('"roster":{', '"roster":{"teams":[],', "unknown field `teams`"),
        ('"roster":{', '"bets":[],"roster":{', "unknown field `bets`"),
        ('"step":"edit"', '"step":"bet"', "value 'bet'"),
        ('"format_version":4', '"format_version":5', "a newer Zonkcam, which has format 5"),
    ],
)
def test_an_export_with_something_unknown_is_refused_by_name(client, old, new, part):
    id = client.new_game()
    client.act(id, "11234")
    export = client.get(f"/api/games/{id}/export").text
    assert part in client.post("/api/import", data=export.replace(old, new)).json["error"]


def test_a_game_of_wimpout_survives_export(client):
    id = client.new_game("wimpout")
    state = client.act(id, "66023", "61", "51")
    copy = client.post("/api/import", data=client.get(f"/api/games/{id}/export").data).json
    assert copy | {"id": id} == state
