"""House rules through the pages, and files from other versions."""

import io
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from scorer import FARKLE
from scorer.rules.settings import SETTINGS
from tests.support.client import Client
from tests.support.running import ROOT
from web.cli import zonkcam
from web.live.dashboard import Dashboard


def upload(client, name, text):
    return client.post(
        "/rules/upload", data={"file": (io.BytesIO(text.encode()), name)}, follow_redirects=True
    ).text


def test_the_editor_has_every_setting(client):
    page = client.get("/rules").text
    assert [key for key in SETTINGS if f'name="{key}"' not in page] == []


def test_zonk_and_5000_stay_first(client):
    page = client.get("/").text
    places = [
        page.index(f'name="rules" value="{key}"') for key in ("zonk", "5000", "farkle", "zilch", "wimpout")
    ]
    assert places == sorted(places)


def test_a_file_called_zonk_toml_loads_and_an_idle_value_is_named(client, dashboard):
    assert "Four of a kind (four_of_a_kind) has no effect" in upload(
        client, "zonk.toml", "four_of_a_kind = 1000"
    )
    assert list(dashboard.table.rulebooks.saved()) == ["Our zonk"]


@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\r\r\n"])
def test_a_rules_file_reads_alike_with_any_line_ends(client, dashboard, line_end):
    lines = ["# Ours", "target = 3,000", "dice = 6  # not five", ""]
    upload(client, "Ours.toml", line_end.join(lines))
    ours = dashboard.table.rulebooks.saved()["Ours"]
    assert (ours.target, ours.dice) == (3000, 6)
    assert "Line 4 of the rules" in upload(client, "Ours.toml", line_end.join(lines) + "roll_off = True")


def test_a_rules_file_may_have_no_break_spaces_and_a_choice_in_capitals(client, dashboard):
    upload(client, "Ours.toml", 'target\xa0=\xa03\xa0000\n\xa0ending = "Last_Turn"')
    ours = dashboard.table.rulebooks.saved()["Ours"]
    assert (ours.target, ours.ending) == (3000, "last_turn")


def test_the_command_warns_too(tmp_path):
    (tmp_path / "ours.toml").write_text("four_of_a_kind = 1000")
    result = CliRunner().invoke(zonkcam, f"score --json --rules {tmp_path}/ours.toml 2222")
    assert ("(four_of_a_kind) has no effect" in result.stderr, json.loads(result.stdout)["best"]) == (
        True,
        200,
    )


def test_saving_over_a_name_asks(client, dashboard):
    client.post("/rules", data={"name": "Ours", "target": "500"})
    for page in (client.post("/rules", data={"name": "Ours"}).text, upload(client, "Ours.toml", "dice = 6")):
        assert "Replace them" in page
    assert dashboard.table.rulebooks.saved()["Ours"].target == 500
    client.post("/rules", data={"name": "Ours", "replace": "Ours"})
    assert dashboard.table.rulebooks.saved()["Ours"].target == 10_000


def test_the_rules_page_gives_what_dice_really_score(client):
    page = client.get(f"/games/{client.new_game(of_a_kind='fixed')}/rules").text
    row = page[page.index(">Four of a kind") :].split("</tr>")[0]
    assert ("1-1-1-1: 2,500" in row, 'aria-label="2-2-2-2"' in row) == (True, True)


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
