"""A backup has everything, and can be made while Zonkcam runs."""

import errno
import shutil
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from tests.support.backups import restored, states_in
from tests.support.command import run
from tests.support.running import ROOT, serving
from tests.support.samples import SAMPLES
from vision.sources.film import label_of
from web.live.dashboard import Dashboard
from web.storage.database import FILE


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
    with serving(data) as server:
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


def test_a_backup_that_fills_the_disk_leaves_no_half_of_a_file(tmp_path, monkeypatch):
    def fill_up(file, parts):
        file.write_bytes(next(parts)[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("web.formats.backups.write_private", fill_up)
    shutil.copy(ROOT / "tests/fixtures/format-1" / FILE, tmp_path)
    assert "No space left" in run("backup", "--data", tmp_path, tmp_path / "a.zip", status=1).stderr
    assert not (tmp_path / "a.zip").exists()
