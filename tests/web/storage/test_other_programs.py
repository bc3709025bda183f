"""Whatever other programs do to the data, no move is acknowledged that the next start would not find."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.support.backups import restored, states_in
from tests.support.client import Client
from tests.support.running import ROOT
from web.live.dashboard import Dashboard
from web.storage.database import FILE, uri_of

ANOTHER = ROOT / "tests" / "fixtures" / "format-2" / FILE
not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nobody replace an open file"
)


def replace(file, source=None):
    """As a sync tool does."""
    os.replace(shutil.copy(source or file, file.with_name("incoming")), file)


@not_on_windows
@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param(shutil.rmtree, id="folder deleted"),
        pytest.param(lambda folder: folder.rename(f"{folder}-moved"), id="folder moved"),
        pytest.param(lambda folder: (folder / FILE).unlink(), id="database deleted"),
        pytest.param(lambda folder: replace(folder / FILE), id="database replaced"),
    ],
)
def test_nothing_is_saved_into_a_file_that_was_taken_away(client, tmp_path, tmp_path_factory, mishap):
    id = client.new_game()
    before = client.act(id, "12346")
    mishap(tmp_path)
    for path, body in [
        (f"/api/games/{id}/actions", {"type": "bank"}),
        ("/api/games", {"players": ["Cy"]}),
    ] * 2:
        status, answer = client.call(path, body)
        assert (status, "deleted or replaced" in answer["error"]) == (507, True)
    assert client.state(id) == before
    assert "Save a backup" in client.get("/").text
    assert states_in(restored(client.get("/backup.zip").data, tmp_path_factory.mktemp("new"))) == {id: before}


@not_on_windows
def test_a_game_can_still_be_exported_and_goes_on_once_the_folder_is_back(client, tmp_path):
    id, away = client.new_game(), tmp_path.with_name(f"{tmp_path.name}-away")
    before = client.act(id, "12346")
    tmp_path.rename(away)
    assert (
        "deleted or replaced"
        in client.post(f"/games/{id}/act", data={"type": "bank"}, follow_redirects=True).text
    )
    assert client.get(f"/api/games/{id}/export").json["state"] == before
    away.rename(tmp_path)
    assert client.act(id, "bank")["version"] == 2


@not_on_windows
@pytest.mark.parametrize("source", [None, ANOTHER], ids=["its own copy", "another database"])
def test_the_next_start_opens_what_was_put_there(tmp_path, source):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        client.act(id := client.new_game(), "12346")
        replace(tmp_path / FILE, source)
    with closing(Dashboard(tmp_path)) as dashboard:
        logs = dashboard.table.games.logs
        assert ([game.id == id for game in logs.summaries()], logs.damaged()) == ([not source], [])


def test_an_earlier_copy_that_is_written_over_the_file_is_not_spoiled(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        earlier, copy = client.act(id := client.new_game(), "12346"), (tmp_path / FILE).read_bytes()
        client.act(id, "bank")
        (tmp_path / FILE).write_bytes(copy)
        status, answer = client.call(f"/api/games/{id}/actions", {"type": "skip"})
        assert (status, "another program has changed it" in answer["error"]) == (507, True)
        later = client.act(client.new_game(), "22346")
    assert states_in(tmp_path) == {id: earlier, later["id"]: later}


@pytest.mark.parametrize(
    "statement",
    ["PRAGMA wal_checkpoint(TRUNCATE)", "PRAGMA wal_checkpoint", "VACUUM", "PRAGMA journal_mode = WAL"],
)
def test_what_a_backup_tool_does_stops_nothing(tmp_path, statement):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        id = client.new_game()
        for _ in range(3):
            with (
                closing(sqlite3.connect(tmp_path / FILE)) as ours,
                closing(sqlite3.connect(":memory:")) as copy,
            ):
                ours.execute(statement).fetchall()
                ours.backup(copy)
            os.utime(tmp_path / FILE, (0, 0))
            (tmp_path / f"{FILE}-journal").unlink(missing_ok=True)
            state = client.act(id, "22346")
    assert (state["version"], states_in(tmp_path)) == (3, {id: state})


def test_a_program_that_holds_the_database_is_named_until_it_lets_go(client, dashboard, tmp_path):
    id = client.new_game()
    dashboard.table.database.read("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(tmp_path / FILE)) as other:
        other.executescript("BEGIN; SELECT * FROM games")
        status, answer = client.call(f"/api/games/{id}/actions", {"type": "skip"})
        assert (status, "Close the other program" in answer["error"]) == (507, True)
    assert client.act(id, "skip")["version"] == 1


def test_a_database_on_a_windows_share_has_no_host_in_its_address():
    assert uri_of(PureWindowsPath(r"\\nas\our games\z.db")) == "file:////nas/our%20games/z.db"
    assert uri_of(PureWindowsPath(r"C:\Zoë #1\z.db")) == "file:///C:/Zo%C3%AB%20%231/z.db"
