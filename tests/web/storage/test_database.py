"""Whatever crashes or other programs do, no move is acknowledged that the next start would not find."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial
from pathlib import PureWindowsPath

import pytest

from tests.support.backups import restored, states_in
from tests.support.client import Client
from tests.support.command import run
from tests.support.running import ROOT
from web.live.dashboard import Dashboard
from web.storage.database import FILE, Database, StorageError, uri_of
from web.storage.salvage import is_sound

ANOTHER = ROOT / "tests" / "fixtures" / "format-2" / FILE
not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nobody replace an open file"
)


def replace(file, source=None):
    """As a sync tool does."""
    os.replace(shutil.copy(source or file, file.with_name("incoming")), file)


@not_on_windows
@pytest.mark.parametrize(
    "interference",
    [
        pytest.param(shutil.rmtree, id="folder deleted"),
        pytest.param(lambda folder: folder.rename(f"{folder}-moved"), id="folder moved"),
        pytest.param(lambda folder: (folder / FILE).unlink(), id="database deleted"),
        pytest.param(lambda folder: replace(folder / FILE), id="database replaced"),
    ],
)
def test_nothing_is_saved_into_a_file_that_was_taken_away(client, tmp_path, tmp_path_factory, interference):
    id = client.new_game()
    before = client.act(id, "12346")
    interference(tmp_path)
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


@pytest.mark.parametrize("then", ["start", "backup"])
def test_a_write_that_a_crash_cut_short_is_taken_back(client, tmp_path, tmp_path_factory, then):
    state, crashed = client.act(id := client.new_game(), "12346"), tmp_path_factory.mktemp("crashed")
    whole = (tmp_path / FILE).read_bytes()
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE events SET event = zeroblob(500000)")
        for name in (FILE, f"{FILE}-journal"):
            shutil.copy(tmp_path / name, crashed)
    assert (crashed / FILE).read_bytes() != whole
    if then == "backup":
        run("backup", "--data", crashed, crashed / "backup.zip")
        crashed = restored((crashed / "backup.zip").read_bytes(), crashed / "new")
    assert states_in(crashed) == {id: state}


def test_the_write_ahead_log_that_an_earlier_release_left_is_taken_in(tmp_path):
    data = tmp_path / "data"
    (running := tmp_path / "running").mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-2/all-tables.sqlite3", running / FILE)
    with closing(sqlite3.connect(running / FILE, isolation_level=None)) as database:
        database.execute("UPDATE house_rules SET name = 'Only in the log'")
        shutil.copytree(running, data)
    assert (data / f"{FILE}-wal").stat().st_size
    run("backup", "--data", data, tmp_path / "backup.zip")
    for folder in (data, restored((tmp_path / "backup.zip").read_bytes(), tmp_path / "new")):
        with closing(Dashboard(folder)) as dashboard:
            assert list(dashboard.table.rulebooks.saved()) == ["Only in the log"]
            assert not (folder / f"{FILE}-wal").exists()


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"Cannot write to .* Choose another folder"):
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
    data = spoil((ROOT / "tests/fixtures/format-1" / FILE).read_bytes())
    (tmp_path / FILE).write_bytes(data)
    with pytest.raises(StorageError, match=cause):
        Database(tmp_path)
    assert (tmp_path / FILE).read_bytes() == data


def test_a_database_that_another_program_holds_at_the_start_is_not_taken_for_damaged(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/fixtures/format-1" / FILE, tmp_path)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with (
        closing(sqlite3.connect(tmp_path / FILE)) as other,
        closing(sqlite3.connect(tmp_path / FILE)) as ours,
    ):
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="Close the other program"):
            Database(tmp_path)
        with pytest.raises(sqlite3.OperationalError, match="locked"):  # had it come a moment later
            is_sound(ours)
