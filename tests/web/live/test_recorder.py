import errno
import shutil
import signal
import stat
import threading
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from scorer import Illegal
from tests.support.api import PHONE
from tests.support.client import Client
from tests.support.mjpeg import MjpegServer
from tests.support.playing import start
from tests.support.running import Running, eventually
from tests.support.samples import SAMPLES
from tests.support.watching import Unpaced, show
from vision.sources.camera import Frame, Status
from vision.sources.film import FilmWriter, label_of
from vision.sources.kinds import open_camera
from vision.sources.video import video_frames
from web.live.dashboard import Dashboard
from web.live.demo import DEMO_FILM
from web.serving.access import KEY_COOKIE

SIGN = "Recording the table"


class Studio:
    """A game before a browser's camera, which the test feeds frame by frame."""

    def __init__(self, dashboard, id=None):
        self.table, self.client, self.t = dashboard.table, Client(dashboard), 0.0
        self.client.post("/camera/source", data={"source": "browser"})
        self.id = id or self.client.new_game()
        self.path = self.table.films.folder / f"{self.id}.mkv"

    def record(self, **options):
        return self.client.post(f"/games/{self.id}/film", follow_redirects=True, **options)

    def show(self, frames=3, step=0.1):
        """A still table, which is read only once."""
        for _ in range(frames):
            self.t += step
            show(self.table, self.t, np.full((90, 160, 3), 90, np.uint8))

    def stop(self):
        """Returns the film's frames."""
        self.client.post("/recording/stop")
        return list(video_frames(self.path))

    def page(self):
        return self.client.get(f"/games/{self.id}").text


@pytest.fixture
def studio(dashboard):
    return Studio(dashboard)


@pytest.fixture
def recording(studio):
    studio.record()
    studio.show()
    eventually(lambda: studio.table.films.of(studio.id))
    return studio


def test_nothing_is_recorded_unless_it_is_asked_for(studio):
    assert "up to 4 GB" in studio.client.get(f"/games/{studio.id}/film").text
    studio.show()
    assert SIGN not in studio.page()
    assert not studio.table.films.folder.exists()


def test_every_page_shows_the_sign_while_it_runs(recording):
    parts = ("", "/sheet", "/history", "/players", "/story", "/rules", "/film")
    paths = ["/", "/camera", "/phone", "/phones", "/records", "/rules", "/recording"]
    paths += [f"/games/{recording.id}{part}" for part in parts]
    assert [path for path in paths if SIGN not in recording.client.get(path).text] == []
    recording.stop()
    assert [path for path in paths if SIGN in recording.client.get(path).text] == []


def test_only_the_watched_area_is_kept_and_only_its_owner_can_read_it(studio):
    studio.client.post("/camera/area", data={"left": 50, "top": 0, "right": 100, "bottom": 50})
    studio.record()
    studio.show()
    assert [frame.picture.shape for frame in studio.stop()] == [(45, 80, 3)] * 3
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (studio.path, studio.path.parent)]
    assert modes == [0o600, 0o700]


def test_a_still_table_takes_few_frames_and_keeps_its_time(studio):
    studio.record()
    studio.show(60)
    times = [frame.t for frame in studio.stop()]
    assert times[:20] == pytest.approx(np.arange(20) / 10)
    assert (len(times) < 36, times[-1] > 5.6) == (True, True)


def test_a_pause_a_test_throw_and_another_area_are_breaks(recording):
    client = recording.client
    client.post("/settings", data={"paused": "on"})
    eventually(lambda: recording.table.watcher.activity.status == Status.PAUSED)
    client.post("/settings", data={"paused": "off"})
    recording.show(2)
    client.post("/camera/test")
    recording.show(4)
    client.post("/camera/test/cancel")
    recording.show(2)
    client.post("/camera/area", data={"left": 50, "top": 0, "right": 100, "bottom": 50})
    recording.show(1)
    assert [frame.view for frame in recording.stop()] == [0, 0, 0, 1, 1, 2, 2, 3]


def test_it_ends_just_after_the_game_and_an_undo_does_not_bring_it_back(recording, monkeypatch):
    monkeypatch.setattr("web.live.recorder._TAIL_SECONDS", 1000)
    recording.client.act(recording.id, "11111")
    recording.show(2)
    assert SIGN in recording.page()
    monkeypatch.setattr("web.live.recorder._TAIL_SECONDS", 0.01)
    eventually(lambda: not recording.table.preferences.now.recording)
    recording.client.act(recording.id, "undo")
    recording.show()
    assert SIGN not in recording.page()
    assert len(recording.stop()) == 5


def test_it_does_not_carry_over_to_the_next_game(recording):
    recording.client.new_game()
    assert SIGN not in recording.page()
    recording.show()
    eventually(lambda: not recording.table.preferences.now.recording)
    recording.client.post(f"/games/{recording.id}/resume")
    recording.show()
    assert SIGN not in recording.page()
    assert (len(recording.stop()), recording.table.films.games()) == (3, [recording.id])


@pytest.mark.parametrize(("stopped", "views"), [(False, [0, 0, 0, 1, 1, 1]), (True, [0, 0, 0])])
def test_a_restart_goes_on_with_the_same_film_unless_it_was_stopped(tmp_path, stopped, views):
    with closing(Dashboard(tmp_path)) as dashboard:
        first = Studio(dashboard)
        first.record()
        first.show()
        if stopped:
            first.stop()
    with closing(Dashboard(tmp_path)) as dashboard:
        again = Studio(dashboard, first.id)
        again.show()
        assert (SIGN in again.page()) != stopped
        assert [frame.view for frame in again.stop()] == views


def test_a_kill_leaves_a_film_that_plays(tmp_path):
    with Running("serve", "--data", tmp_path, "--camera", DEMO_FILM) as server:
        id = server.new_game()
        assert server.post(f"/games/{id}/film", b"") == 200
        path = tmp_path / "films" / f"{id}.mkv"
        eventually(lambda: path.exists() and (label := label_of(path)) and label.frames > 10)
        server.stop(signal.SIGKILL)
    assert len(list(video_frames(path))) >= label_of(path).frames > 10


def no_space(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("name", "stand_in", "told"),
    [
        ("web.storage.films.MOST_FILM_BYTES", 4000, "the film has reached"),
        ("shutil.disk_usage", lambda _: SimpleNamespace(free=400_000_000), "the disk is nearly full"),
        ("vision.sources.film.FilmWriter.add", no_space, "No space left on device"),
    ],
)
def test_a_limit_stops_the_recording_in_plain_words_and_not_the_game(
    recording, monkeypatch, name, stand_in, told
):
    recording.stop()
    if name.endswith("BYTES"):
        monkeypatch.setattr(name, stand_in)
    recording.record()
    monkeypatch.setattr(name, stand_in)
    recording.show(8)
    eventually(lambda: told in recording.page() and SIGN not in recording.page())
    assert "Scoring goes on" in recording.page()
    recording.table.watcher.use(open_camera(str(SAMPLES)))
    eventually(lambda: recording.client.state(recording.id)["version"])
    assert len(recording.stop()) >= 3
    assert told not in recording.page()


def test_a_disk_that_hangs_holds_up_no_frame_and_fills_no_memory(studio, monkeypatch):
    add, freed = FilmWriter.add, threading.Event()
    monkeypatch.setattr(FilmWriter, "add", lambda *arguments: freed.wait(30) and add(*arguments))
    monkeypatch.setattr("web.live.recorder._MOST_QUEUED_BYTES", 5 * 90 * 160 * 3)
    studio.record()
    studio.show(15)
    freed.set()
    assert 5 <= len(studio.stop()) <= 6


@pytest.mark.parametrize("route", ["/games/{}/film/delete", "/games/{}/delete", "/camera/forget-pictures"])
def test_deleting_stops_the_recording_and_leaves_no_film(recording, route):
    recording.client.post(route.format(recording.id))
    recording.show()
    assert list(recording.table.films.folder.iterdir()) == []
    assert SIGN not in recording.client.get("/").text
    assert recording.client.get(f"/games/{recording.id}/film.mkv").status_code == 404


def test_a_film_is_listed_and_downloads_whole(recording):
    recording.stop()
    assert f'href="/games/{recording.id}/film"><bdi>Zonk' in recording.client.get("/camera").text
    assert recording.client.get(f"/games/{recording.id}/film.mkv").data == recording.path.read_bytes()


def test_a_phone_is_not_shown_an_address_that_is_being_tried(client, dashboard):
    dashboard.lan_port = 8351
    client.set_cookie(KEY_COOKIE, dashboard.table.preferences.now.key)
    with MjpegServer() as stream:
        stream.mode = "drop"
        client.post("/camera/source", data={"source": f"{stream.url}?password=secret"})
        assert ["secret" in client.get("/camera", **who).text for who in ({}, PHONE)] == [True, False]


def test_a_phone_can_stop_it_and_can_neither_start_it_nor_take_the_film(recording, dashboard):
    client, film = recording.client, f"/games/{recording.id}/film"
    dashboard.lan_port = 8351
    client.set_cookie(KEY_COOKIE, dashboard.table.preferences.now.key)
    assert SIGN in client.get("/phone", **PHONE).text
    client.post("/recording/stop", **PHONE)
    answers = (
        client.post(film, **PHONE),
        client.get(f"{film}.mkv", **PHONE),
        client.post(f"{film}/delete", **PHONE),
    )
    assert [answer.status_code for answer in answers] == [403] * 3
    assert (SIGN in recording.page(), recording.path.exists()) == (False, True)


@pytest.mark.parametrize(
    ("hindrance", "told"),
    [
        ("no camera", "choose a camera"),
        ("over", "Only the game that is being played"),
        ("disk", "no room"),
        ("gone", "cannot be used"),
    ],
)
def test_what_cannot_be_recorded_says_why(studio, monkeypatch, hindrance, told):
    if hindrance == "no camera":
        studio.client.post("/camera/source", data={"source": "none"})
    elif hindrance == "over":
        studio.client.act(studio.id, "11111")
    elif hindrance == "gone":
        shutil.rmtree(studio.table.database.folder)
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert told in studio.record().text
    assert studio.table.recorder.game is None


@pytest.fixture
def table(tmp_path):
    """A table with a game, and with only its films on the disk. It has no camera: tests offer the frames."""
    with closing(Dashboard(None)) as dashboard:
        dashboard.table.films.folder = tmp_path / "films"
        dashboard.table.games.start(start())
        yield dashboard.table


def film_of(table, times, shades):
    """Records these frames, and returns the shades of those that are in the film."""
    table.recorder.start(id := table.games.at_table)
    for t, shade in zip(times, shades, strict=True):
        table.recorder.offer(Frame(t, np.full((18, 32, 3), shade, np.uint8)))
        table.recorder.start(id)  # as a second tap does, which changes nothing
    table.recorder.stop()
    frames = list(video_frames(table.films.of(id).path))
    assert {frame.view for frame in frames} == {0}
    return [round(frame.picture.mean(), -1) for frame in frames]


@pytest.mark.parametrize(
    ("times", "shades", "kept"),
    [
        ([0, 0.04, 0.08, 0.113, 0.147], [0, 50, 100, 150, 200], [0, 50, 100, 200]),  # up to 28 a second
        ([0, 1.5, 3, 3.1, 3.2], [0, 0, 0, 0, 100], [0, 0, 0, 100]),  # a still table comes to life
    ],
)
def test_which_frames_are_kept(table, times, shades, kept):
    assert film_of(table, times, shades) == kept


def test_only_the_game_at_the_table_is_recorded_and_deleting_anothers_film_does_not_stop_it(table):
    earlier, id = table.games.at_table, table.games.start(start())
    with pytest.raises(Illegal, match="at the table"):
        table.recorder.start(earlier)
    table.recorder.start(id)
    table.recorder.delete(earlier)
    assert table.recorder.game == id


@pytest.mark.parametrize(
    ("fault", "told"), [(OSError("It is gone"), "It is gone"), (ValueError(), "a picture could not be saved")]
)
def test_any_fault_is_told_until_the_next_game(table, monkeypatch, caplog, fault, told):
    monkeypatch.setattr(table.films, "open", Mock(side_effect=fault))
    table.recorder.start(table.games.at_table)
    assert told in eventually(
        lambda: not table.preferences.now.recording and (table.recorder.trouble or "nothing")
    )
    assert ("Traceback" in caplog.text) == isinstance(fault, ValueError)
    table.games.start(start())
    assert table.recorder.trouble == ""


@pytest.mark.in_memory
def test_a_folder_of_photos_is_no_video_to_record(dashboard, tmp_path):
    dashboard.table.films.folder, dashboard.table.watcher.camera = tmp_path, Unpaced([], stills=True)
    client = Client(dashboard)
    assert "no video to record" in client.get(f"/games/{client.new_game()}/film").text
