"""However Zonkcam ends, its one file has every game, and a backup can be made while it runs."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from tests.support.backups import restored, states_in
from tests.support.command import run
from tests.support.running import ROOT, Running
from tests.support.samples import SAMPLES
from vision.sources.film import label_of
from web.live.dashboard import Dashboard
from web.storage.database import FILE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals or modes")
# Says when it has closed everything, and is sent a second signal while it does.
TELLS_OF_CLOSING = """
import signal, sys, web.cli
from web.live.dashboard import Dashboard

def close(self, close=Dashboard.close):
    signal.raise_signal(signal.SIGHUP)
    close(self)
    print("closed", file=sys.stderr)

Dashboard.close = close
web.cli.zonkcam()
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT", "SIGKILL"])
def test_a_copy_of_the_one_file_has_every_game_and_can_be_put_back(tmp_path, name):
    data, copy = tmp_path / "data", tmp_path / "copy"
    command = [sys.executable, "-c", TELLS_OF_CLOSING]
    hangs_up = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}
    with Running("serve", "--data", data, "--camera", "none", command=command, **hangs_up) as server:
        earlier, backup = server.act(id := server.new_game(), "12346"), (data / FILE).read_bytes()
        last = server.act(id, "bank")
        server.stop(getattr(signal, name))
    is_caught = name != "SIGKILL"
    assert ("closed" in server.said, server.process.returncode == 0) == (is_caught, is_caught)
    copy.mkdir()
    shutil.copy(data / FILE, copy)
    (data / FILE).write_bytes(backup)
    assert (states_in(copy), states_in(data)) == ({id: last}, {id: earlier})


@posix_only
def test_under_nohup_it_outlives_its_terminal(tmp_path):
    nohup = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
    with Running("serve", "--data", tmp_path, "--camera", "none", **nohup) as server:
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        assert server.call("/api/games")[0] == 200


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


@pytest.mark.parametrize("by", ["button", "command"])
def test_a_backup_has_everything(client, dashboard, tmp_path, tmp_path_factory, by):
    table, elsewhere, id = dashboard.table, tmp_path_factory.mktemp("elsewhere"), client.new_game()
    client.post(f"/api/games/{id}/photo", data=(SAMPLES / "01-white.jpg").read_bytes())
    client.post("/rules", data={"name": "Ours", "target": "500"})
    client.post("/settings", data={"show_odds": "off"})
    with closing(table.films.open(id)) as film:  # it is still being recorded
        for t in range(3):
            film.add(t, np.full((90, 160, 3), 50 * t, np.uint8))
        if by == "button":
            assert 'href="/backup.zip"' in client.get("/").text
            backup = client.get("/backup.zip").data
        else:
            said = run("backup", "--data", tmp_path, elsewhere)
            [file] = elsewhere.iterdir()
            assert (said.stdout.strip(), "To restore it" in said.stderr) == (str(file), True)
            assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
            backup = file.read_bytes()
        label = label_of(table.films.of(id).path)
    folder = restored(backup, elsewhere / "new")
    assert states_in(folder) == {id: client.state(id)}
    with closing(Dashboard(folder)) as new:
        position = new.table.games[id].position
        name = position.sighting_of(position.throw_at(0, 0)).picture
        assert new.table.pictures.get(id, name) == table.pictures.get(id, name) is not None
        assert new.table.rulebooks.saved()["Ours"].target == 500
        assert new.table.preferences.now == table.preferences.now
        assert (label_of(new.table.films.of(id).path), label.frames) == (label, 3)


def test_a_backup_in_mid_play_is_whole_and_costs_no_move(tmp_path):
    data, enough, states = tmp_path / "data", threading.Event(), []
    with Running("serve", "--data", data, "--camera", "none") as server:
        states.append(server.state(id := server.new_game()))

        def back_up():
            for number in range(5):
                run("backup", "--data", data, tmp_path / f"{number}.zip")

        (backing_up := threading.Thread(target=lambda: (back_up(), enough.set()))).start()
        while backing_up.is_alive():
            states.append(server.act(id, "22346"))
    assert enough.is_set()
    for number in range(5):
        assert (
            states_in(restored((tmp_path / f"{number}.zip").read_bytes(), tmp_path / str(number)))[id]
            in states
        )


def test_the_command_replaces_no_file_and_names_what_is_wrong(dashboard, tmp_path):
    (mine := tmp_path / "mine.zip").write_text("precious")
    (other := tmp_path / "other").mkdir()
    assert "File exists" in run("backup", "--data", tmp_path, mine, status=1).stderr
    assert (
        "cannot be written" in run("backup", "--data", tmp_path, tmp_path / "no" / "a.zip", status=1).stderr
    )
    assert f"There is no {FILE}" in run("backup", "--data", other, other, status=1).stderr
    (other / FILE).write_text("not a database" * 99)
    assert "is damaged" in run("backup", "--data", other, other, status=1).stderr
    assert (mine.read_text(), list(other.iterdir())) == ("precious", [other / FILE])
