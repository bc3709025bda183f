"""One damaged game is reported, keeps its turns before the damage, and touches nothing else."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import Client
from tests.support.running import ROOT
from web.live.dashboard import Dashboard
from web.storage.database import FILE

NOT_UTF_8 = "CAST(replace(CAST({0} AS BLOB), 'Cy', x'43ff') AS TEXT)"
MISSING_OR_UNREADABLE = {
    "first event missing": "DELETE FROM events WHERE game = :id AND version = 1",
    "middle event missing": "DELETE FROM events WHERE game = :id AND version = 3",
    "last event missing": "DELETE FROM events WHERE game = :id AND version = 5",
    "every event missing": "DELETE FROM events WHERE game = :id",
    "no JSON": "UPDATE events SET event = substr(event, 2) WHERE game = :id AND version = 2",
    "no UTF-8": f"UPDATE events SET event = {NOT_UTF_8.format('event')} WHERE game = :id",
    "impossible die": "UPDATE events SET event = replace(event, '4,6]', '4,9]') WHERE game = :id",
    "rules no JSON": "UPDATE games SET rules = 'x' || rules WHERE id = :id",
    "roster no UTF-8": f"UPDATE games SET roster = {NOT_UTF_8.format('roster')} WHERE id = :id",
    "seat missing": "UPDATE games SET roster = replace(roster, '[0,1]', '[0,7]') WHERE id = :id",
}
ALTERED = {
    "other points": "UPDATE events SET event = replace(event, ':650', ':950') WHERE game = :id",
    "other rules": """UPDATE games SET rules = replace(rules, '"one":100', '"one":900') WHERE id = :id""",
    "other name": "UPDATE games SET roster = replace(roster, 'Cy', 'Cz') WHERE id = :id",
}


@pytest.fixture(scope="module")
def two_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two_games")
    with closing(Dashboard(folder)) as dashboard:
        client = Client(dashboard)
        sound, other = client.new_game(), client.new_game(players=["Cy", "Di"])
        client.act(sound, "11111")
        client.act(other, "12346", "bank", {"type": "score_turn", "points": 650}, "22346", "end_game")
        client.get("/records")
    return folder / FILE, (sound, other)


@pytest.fixture
def stored(tmp_path, two_games):
    """The ids of two finished games in `tmp_path`, with their figures. The second is at the table."""
    file, ids = two_games
    shutil.copy(file, tmp_path)
    return ids


def spoil(folder, *statements, id=""):
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        for statement in statements:
            assert database.execute(statement, {"id": id}).rowcount


def rows_of(folder, id):
    with closing(sqlite3.connect(folder / FILE)) as database:
        database.text_factory = bytes
        queries = "SELECT * FROM games WHERE id = ?", "SELECT * FROM events WHERE game = ?"
        return [database.execute(query, [id]).fetchall() for query in queries]


@pytest.mark.parametrize(
    "statements",
    [
        *(pytest.param([sql], id=name) for name, sql in (MISSING_OR_UNREADABLE | ALTERED).items()),
        *(
            pytest.param([sql, "DELETE FROM seals"], id=f"{name}, before there were checksums")
            for name, sql in MISSING_OR_UNREADABLE.items()
        ),
    ],
)
def test_a_damaged_game_is_reported_and_can_be_deleted(tmp_path, stored, statements):
    sound, broken = stored
    spoil(tmp_path, *statements, id=broken)
    as_found = rows_of(tmp_path, broken)
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        assert dashboard.table.pad.position is None
        assert f"/games/{broken}/delete" in client.get("/").text.partition("<h2>Damaged")[2]
        records = client.get("/records").text
        assert "Damaged games left out: 1" in records
        assert ("Ann" in records, "Di<" in records) == (True, False)
        listed = {
            game["id"]: (game.get("damaged"), game["winner"])
            for game in client.get("/api/games").json["games"]
        }
        assert listed == {sound: (None, "Ann"), broken: (True, None)}
        status, answer = client.call(f"/api/games/{broken}")
        assert status == 507
        assert ("record is damaged" in answer["error"], "disk" in answer["error"]) == (True, False)
        export = client.get(f"/api/games/{broken}/export")
        assert "-damaged.json" in export.headers["Content-Disposition"]
        texts = len(export.json["events"]) if "events" in export.json else -2  # its rules and its players
        assert texts + len(export.json["damaged"]["rest"]) == len(as_found[1])
        assert "record is damaged" in client.get(f"/games/{broken}").text
        assert client.call(f"/api/games/{broken}/actions", {"type": "undo"})[0] == 507
        assert client.act(sound, "undo")["phase"] == "playing"
        assert rows_of(tmp_path, broken) == as_found
        client.post(f"/games/{broken}/delete")
        assert (client.call(f"/api/games/{broken}")[0], "Damaged" in client.get("/").text) == (404, False)


def altered(old, new, version):
    return (
        f"UPDATE events SET event = replace(event, '{old}', '{new}') WHERE game = :id AND version = {version}"
    )


@pytest.mark.parametrize(
    ("statements", "moves", "points"),
    [
        ([altered("threw", "throw", 4)], 3, [100, 650]),
        ([altered(":650", ":950", 3)], 2, [100]),
        ([altered("turns", "turnz", 3)], 2, [100]),
        ([MISSING_OR_UNREADABLE["middle event missing"]], 2, [100]),
        ([MISSING_OR_UNREADABLE["last event missing"]], 4, [100, 650, 0]),
        ([MISSING_OR_UNREADABLE["first event missing"]], 0, []),
        ([ALTERED["other name"]], 5, [100, 650, 0]),  # no move is damaged
        # Damaged before format 3, when no move had a checksum of its own.
        ([altered("[2,2,3", "[2,2,9", 4), "UPDATE events SET checksum = NULL"], 3, [100, 650]),
    ],
)
def test_the_turns_before_the_damage_can_be_kept_and_exported(tmp_path, stored, statements, moves, points):
    broken = stored[1]
    spoil(tmp_path, *statements, "INSERT INTO pictures VALUES (:id, 'a', x'00')", id=broken)
    (tmp_path / "films").mkdir()
    (tmp_path / "films" / f"{broken}.mkv").write_text("a film")
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        assert f"/games/{broken}/keep" in client.get("/").text
        imported = client.post("/api/import", data=client.get(f"/api/games/{broken}/export").data).json["id"]
        [sheet] = {client.post(f"/games/{broken}/keep", data={"tap": "a"}).location for _ in range(2)}
        kept = sheet.split("/")[2]
        for id in (imported, kept):
            turns = client.get(f"/api/games/{id}/turns").json["turns"]
            assert (client.state(id)["version"], [turn["points"] for turn in turns]) == (moves, points)
        sheets = [client.get(f"/api/games/{id}/export?format=csv").text for id in (broken, kept)]
        assert sheets[0] == sheets[1]
        assert (dashboard.table.pictures.has(kept, "a"), dashboard.table.films.games()) == (True, [kept])
        client.act(kept, "undo" if moves == 5 else "skip")


def test_a_game_whose_rules_cannot_be_read_is_exported_as_text(tmp_path, stored):
    sound, broken = stored
    spoil(tmp_path, "UPDATE games SET rules = replace(rules, 'target', 'tarfet') WHERE id = :id", id=broken)
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        rules, roster, *events = client.get(f"/api/games/{broken}/export").json["damaged"]["rest"]
        assert ("tarfet" in rules, "Cy" in roster, len(events)) == (True, True, 5)
        for id, cause in ((broken, "no turn comes before it"), (sound, "is not damaged")):
            assert cause in client.post(f"/games/{id}/keep", follow_redirects=True).text


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE games SET summary = 'x' || summary",
        f"UPDATE games SET summary = {NOT_UTF_8.format('summary')}",
        "UPDATE figures SET figures = '0badc0de' || figures",  # as format 2 had them
        f"UPDATE figures SET figures = {NOT_UTF_8.format('figures')}",
        "UPDATE settings SET value = 'x' || value",
        "DELETE FROM seals",
    ],
)
def test_whatever_is_derived_is_worked_out_again(tmp_path, stored, statement):
    def shown():
        with closing(Dashboard(tmp_path)) as dashboard:
            client = Client(dashboard)
            assert "</bdi>&nbsp;650<" in client.get("/").text
            records = client.get("/records").text.partition("<main")[2].partition("</main")[0]
            assert "Ann" in records
            return client.get("/api/games").json, records

    before = shown()
    spoil(tmp_path, statement)
    assert shown() == before


@pytest.mark.parametrize("played", ["'then'", "1e300"])
def test_a_damaged_date_spoils_no_list(tmp_path, stored, played):
    spoil(tmp_path, f"UPDATE games SET played = {played}")
    with closing(Dashboard(tmp_path)) as dashboard:
        assert "<bdi>Di</bdi> won" in Client(dashboard).get("/").text


def test_a_game_that_is_damaged_while_in_play_takes_no_further_move(client, tmp_path):
    id, other = client.new_game(), client.new_game()
    client.act(id, "12346", "bank")
    spoil(tmp_path, "DELETE FROM events WHERE version = 2")
    status, answer = client.call(f"/api/games/{id}/actions", {"type": "skip"})
    assert (status, "another program has changed it" in answer["error"]) == (507, True)
    assert client.act(other, "12346")["version"] == 1


def test_moves_that_an_earlier_zonkcam_added_are_no_damage(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        client.act(id := client.new_game(), "12346")
        [checksum] = dashboard.table.database.read("SELECT * FROM seals")
        state = client.act(id, "bank")
        dashboard.table.database.run("REPLACE INTO seals VALUES (?, ?, ?, ?)", *checksum)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert Client(dashboard).state(id) == state


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_a_game_from_an_earlier_release_is_checked_from_its_first_opening_on(tmp_path, release):
    folder = ROOT / "tests" / "fixtures" / release
    id = json.loads((folder / "export.json").read_text(encoding="utf-8"))["state"]["id"]
    shutil.copy(folder / FILE, tmp_path)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert dashboard.table.games.logs.damaged() == []
    spoil(tmp_path, altered('note":"', 'note":"x', 2), id=id)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert "damaged" in Client(dashboard).state(id)["error"]
        assert Client(dashboard).get(f"/api/games/{id}/export").json["state"]["version"] == 1


def test_damaged_house_rules_leave_the_others_and_can_be_deleted(client, tmp_path):
    for name in ("Ours", "Theirs"):
        client.post("/rules", data={"name": name})
    spoil(tmp_path, "UPDATE house_rules SET rules = 'x' WHERE name = 'Ours'")
    assert "The house rules <bdi>Ours</bdi>" in client.get("/").text.partition("<h2>Damaged")[2]
    assert "Ours are damaged" in client.call("/api/games", {"rules": "Ours", "players": ["Ann"]})[1]["error"]
    assert client.state(client.new_game("Theirs"))["phase"] == "playing"
    client.post("/rules/delete", data={"name": "Ours"})
    assert "Damaged" not in client.get("/").text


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
