"""No move is acknowledged that the next start would not find."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.support.client import Client
from tests.support.running import ROOT
from web.live.dashboard import Dashboard
from web.storage.database import read_only_uri

FILE, JOURNAL = "zonkcam.sqlite3", "zonkcam.sqlite3-wal"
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
        pytest.param(lambda folder: (folder / FILE).unlink(), id="database deleted"),
        pytest.param(lambda folder: (folder / JOURNAL).unlink(), id="journal deleted"),
        pytest.param(lambda folder: replace(folder / FILE), id="database replaced"),
        pytest.param(lambda folder: replace(folder / JOURNAL), id="journal replaced"),
        pytest.param(lambda folder: shutil.copyfile(ANOTHER, folder / FILE), id="database overwritten"),
        pytest.param(lambda folder: (folder / JOURNAL).write_bytes(b""), id="journal overwritten"),
    ],
)
def test_nothing_is_saved_into_files_that_were_taken_away(client, tmp_path, mishap):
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


def test_a_backup_that_only_reads_or_touches_the_files_stops_nothing(client, tmp_path):
    id = client.new_game()
    with closing(sqlite3.connect(tmp_path / FILE)) as ours, closing(sqlite3.connect(":memory:")) as copy:
        ours.backup(copy)
    os.utime(tmp_path / FILE, (0, 0))
    assert client.act(id, *["22346"] * 300)["version"] == 300, "past the journal's first checkpoint"


def test_a_database_on_a_windows_share_has_no_host_in_its_address(tmp_path):
    assert read_only_uri(PureWindowsPath(r"\\nas\our games\z.db")) == "file:////nas/our%20games/z.db?mode=ro"
    assert read_only_uri(PureWindowsPath(r"C:\Zoë #1\z.db")) == "file:///C:/Zo%C3%AB%20%231/z.db?mode=ro"
