import shutil
from contextlib import closing
from itertools import chain

import numpy as np
import pytest

from tests.support.client import Client
from tests.support.filmed_games import write_video
from tests.support.filmer import Filmer
from tests.support.mjpeg import MjpegServer
from tests.support.running import eventually
from tests.support.samples import SAMPLES
from tests.support.watching import Unpaced, show
from vision import load_image
from vision.framing import WHOLE
from vision.sources.camera import Frame, Status
from vision.sources.kinds import open_camera
from vision.sources.video import video_frames
from web.live.dashboard import Dashboard

LEFT_HALF = {"left": 0, "top": 0, "right": 50, "bottom": 100}


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    film = Filmer(2, fps=15, kind="white")
    frames = chain(film.wait(0.3), film.throw([1, 1, 5, 2, 4]), film.wait(1))
    return write_video(tmp_path_factory.mktemp("film") / "throw.avi", frames, 15, "MJPG")


def ended(dashboard):
    eventually(lambda: dashboard.table.watcher.activity.status == Status.ENDED)


def test_a_clip_waits_for_a_game_and_a_tap_on_the_same_version_then_loses(client, dashboard, clip):
    dashboard.table.watcher.use(open_camera(str(clip)))
    eventually(lambda: dashboard.table.watcher.activity.status == Status.WATCHING)
    id = client.new_game()
    ended(dashboard)
    tap = client.post(
        f"/api/games/{id}/actions", json={"type": "roll", "dice": [1, 1, 5, 2, 4], "version": 0}
    )
    state = client.state(id)
    assert (tap.status_code, state["version"], state["turn"]["roll"]) == (409, 1, [1, 1, 2, 4, 5])
    assert "as the camera saw it" in client.get(f"/games/{id}/turns/0").text


def test_a_test_throw_is_shown_and_not_scored(client, dashboard, clip):
    id = client.new_game()
    client.post("/camera/test")
    dashboard.table.watcher.use(Unpaced(video_frames(clip)))
    ended(dashboard)
    assert (
        'Test throw, not scored: <span class="dice" role="img" aria-label="1-1-2-4-5"'
        in client.get("/camera").text
    )
    assert client.state(id)["version"] == 0


@pytest.mark.parametrize(("left", "right", "roll"), [(0, 15, None), (15, 100, [1, 1, 2, 4, 5])])
def test_pausing_and_the_area_to_watch(client, dashboard, clip, left, right, roll):
    id = client.new_game()
    client.post("/settings", data={"paused": "on"})
    dashboard.table.watcher.use(Unpaced(video_frames(clip)))
    eventually(lambda: "Camera paused" in client.get(f"/games/{id}").text)
    client.post("/camera/area", data={"left": left, "top": 0, "right": right, "bottom": 100})
    client.post("/settings", data={"paused": "off"})
    ended(dashboard)
    state = client.state(id)
    assert (state["turn"]["roll"], state["question"]) == (roll, None)


def test_a_picture_that_has_turned_is_read_whole_and_shown_to_nobody_else(tmp_path):
    sample = load_image(SAMPLES / "01-white.jpg")
    wide, tall = (np.pad(sample, [(0, down), (0, 400 - down), (0, 0)], "edge") for down in (0, 400))
    tall[-100:] = 255 * (np.arange(640) // 20 % 2)[:, None]  # stripes, for the room
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        client.post("/camera/source", data={"source": "browser"})
        client.post("/camera/area", data=LEFT_HALF)
        show(dashboard.table, 0, wide)
    with closing(Dashboard(tmp_path)) as dashboard:  # on another evening
        client, table = Client(dashboard), dashboard.table
        client.post("/camera/source", data={"source": "browser"})
        id = client.new_game()
        client.post(f"/games/{id}/film")
        for t in np.arange(10) / 4:
            show(table, t, tall)
        advice = client.get("/camera/advice").json
        assert (len(advice["dice"]), advice["well_placed"], "turned" in advice["advice"]) == (5, False, True)
        shown = (load_image(client.get(f"/camera/preview.jpg{whole}").data) for whole in ("?whole", ""))
        assert [np.ptp(picture[-40:, :, 1]) > 100 for picture in shown] == [True, False]
        assert eventually(lambda: "The picture has turned or changed." in client.get(f"/games/{id}").text)
        assert "nothing is recorded" in client.get(f"/games/{id}").text
        client.post("/recording/stop")
        assert "nothing is recorded" not in client.get(f"/games/{id}").text
        assert table.films.of(id) is None

        show(table, 0, wide)
        assert table.previews.view.part.shape == (640, 520, 3)
        show(table, 0, tall)
        client.post("/camera/area", data=LEFT_HALF)
        show(table, 0, tall)
        assert table.previews.view.part.shape == (1040, 320, 3)
        assert "turned" not in client.get("/camera/advice").text


def test_an_area_is_kept_for_its_own_camera_and_crops_no_other(client, dashboard, tmp_path):
    table, sample = dashboard.table, load_image(SAMPLES / "01-white.jpg")
    client.post("/camera/source", data={"source": "browser"})
    client.post("/camera/area", data=LEFT_HALF)
    show(table, 0, sample)
    (tmp_path / "photos").mkdir()
    shutil.copy(SAMPLES / "01-white.jpg", tmp_path / "photos")

    table.watcher.use(open_camera(str(tmp_path / "photos")))  # as --camera does
    id = client.new_game()
    ended(dashboard)
    assert len(client.get(f"/api/games/{id}").json["turn"]["roll"]) == 5
    assert table.previews.view.part.shape == sample.shape

    table.watcher.use(open_camera("browser"))
    show(table, 0, sample)
    assert table.previews.view.part.shape[1] == sample.shape[1] // 2


def test_another_live_camera_is_read_whole_but_kept_private(client, dashboard):
    table, sample = dashboard.table, load_image(SAMPLES / "01-white.jpg")
    client.post("/camera/source", data={"source": "browser"})
    client.post("/camera/area", data=LEFT_HALF)
    show(table, 0, sample)
    assert not table.previews.view.area_lost
    table.watcher.camera.source += " #3fa1"  # as a webcam's changes when its twin is plugged in
    show(table, 1, sample)
    assert (table.previews.view.part.shape, table.previews.view.area_lost) == (sample.shape, True)


@pytest.mark.parametrize(("chosen", "area"), [("browser", (0, 0, 0.5, 1)), ("none", (0, 0, 1, 1))])
def test_a_chosen_camera_keeps_only_its_own_area_whatever_was_watched_since(client, dashboard, chosen, area):
    table, sample = dashboard.table, load_image(SAMPLES / "01-white.jpg")
    client.post("/camera/source", data={"source": "browser"})
    client.post("/camera/area", data=LEFT_HALF)
    show(table, 0, sample)
    table.watcher.camera.source = "another"
    show(table, 1, sample)
    client.post("/camera/source", data={"source": chosen})
    assert (table.preferences.now.camera, table.preferences.now.area) == (chosen, area)


def test_an_address_that_fails_stays_in_its_field_and_replaces_nothing(client, dashboard):
    def stored():
        return dashboard.table.preferences.now.camera, dashboard.table.preferences.now.area

    client.post("/camera/source", data={"source": "browser"})
    client.post("/camera/area", data=LEFT_HALF)
    with MjpegServer() as stream:
        stream.mode, address = "drop", stream.url.replace("//", "//me:secret@")
        client.post("/camera/source", data={"source": address})
        eventually(lambda: "will not open" in client.get("/camera").text)
        assert f'value="{address}"' in client.get("/camera").text
        client.post("/camera/source", data={"source": "browser"})
        assert stored() == ("browser", (0, 0, 0.5, 1))

        stream.mode = "send"
        client.post("/camera/source", data={"source": address})
        eventually(lambda: stored() == (address, WHOLE))
        assert "secret" not in client.get("/camera").text


def test_a_folder_of_photos_is_a_camera(client, dashboard, tmp_path):
    (tmp_path / "album").mkdir()
    shutil.copy(SAMPLES / "01-white.jpg", tmp_path / "album")
    id = client.new_game()
    dashboard.table.watcher.use(open_camera(str(tmp_path / "album")))
    ended(dashboard)
    assert client.state(id)["version"] == 1


def test_a_throw_that_cannot_be_stored_is_reported_on_the_page(client, dashboard, clip):
    id = client.new_game()
    dashboard.table.database._connection.execute("PRAGMA query_only = ON")
    dashboard.table.watcher.use(Unpaced(video_frames(clip)))
    ended(dashboard)
    assert "A throw was not scored" in client.get(f"/games/{id}").text
    assert client.state(id)["version"] == 0


def test_a_camera_that_will_not_open_says_so(client, dashboard):
    client.post("/camera/source", data={"source": "97"})
    assert eventually(lambda: "Camera 97 will not open" in client.get("/").text)
    assert dashboard.table.preferences.now.camera == "97"


def test_frames_are_taken_only_from_one_browser_and_only_when_it_is_the_camera(client):
    def send(sender):
        return client.post(
            f"/camera/frame?t=1&sender={sender}", data=(SAMPLES / "01-white.jpg").read_bytes()
        ).status_code

    assert send("a") == 422
    client.post("/camera/source", data={"source": "browser"})
    assert [send("a"), send("b"), send("a")] == [204, 422, 204]


def test_every_live_page_warns_of_a_slow_camera_until_it_is_fast_or_paused(client, dashboard):
    times = [0.0]

    def film(fps, seconds):
        """A still table, which is read only once."""
        for _ in range(fps * seconds):
            times.append(times[-1] + 1 / fps)
            show(dashboard.table, times[-1], np.full((90, 160, 3), 90, np.uint8))

    def warnings():
        return {"The camera is too slow" in client.get(path).text for path in paths}

    id = client.new_game()
    paths = ["/", "/camera", "/phone", f"/games/{id}", f"/games/{id}/sheet"]
    client.post("/camera/source", data={"source": "browser"})
    film(8, 6)
    assert warnings() == {False}
    film(2, 6)
    assert warnings() == {True}
    film(8, 6)
    assert warnings() == {False}
    film(2, 6)
    client.post("/settings", data={"paused": "on"})
    eventually(lambda: warnings() == {False})


def test_a_recording_is_never_called_slow(client, dashboard):
    photo = load_image(SAMPLES / "01-white.jpg")
    client.new_game()
    dashboard.table.watcher.use(Unpaced([Frame(t, photo) for t in (0, 2, 4, 6)], stills=True))
    ended(dashboard)
    assert not dashboard.table.watcher.activity.slow


BARE = np.full((90, 160, 3), 90, np.uint8)


@pytest.mark.in_memory
def test_another_area_of_the_same_size_is_one_gap(dashboard):
    table = dashboard.table
    table.watcher.use(open_camera("browser"))
    for t, left in enumerate([0, 0, 0.5, 0.5]):
        table.watcher.area.choose((left, 0, left + 0.5, 1))
        show(table, t, BARE + t)
    assert [seen.after_gap for seen in table.watcher.keeper.minute] == [True, False, True, False]
    assert not table.watcher.activity.area_lost


@pytest.mark.in_memory
def test_a_test_throw_is_watched_for_while_the_camera_is_paused(dashboard):
    table = dashboard.table
    table.preferences.change(paused=True)
    table.pad.start_test()
    table.watcher.use(Unpaced([Frame(0, BARE)]))
    eventually(lambda: table.watcher.activity.status in (Status.ENDED, Status.PAUSED))
    assert table.previews.view


@pytest.mark.in_memory
def test_a_recording_waits_while_the_game_is_over(client, dashboard):
    client.played("11111")
    dashboard.table.watcher.use(camera := Unpaced([Frame(0, BARE)]))
    dashboard.table.preferences.change(paused=True)
    eventually(lambda: dashboard.table.watcher.activity.status in (Status.PAUSED, Status.ENDED))
    dashboard.table.preferences.change(paused=False)
    eventually(lambda: dashboard.table.watcher.activity.status != Status.PAUSED)
    assert camera.read(0), "its frame is still to come"


@pytest.mark.in_memory
def test_a_fault_at_one_frame_is_logged_and_a_recording_that_breaks_off_says_why(
    dashboard, monkeypatch, caplog
):
    monkeypatch.setattr("web.live.watcher._AFTER_A_FAULT_SECONDS", 0)
    table, camera = dashboard.table, Unpaced([Frame(0, "no picture"), Frame(1, BARE)])
    camera.trouble = "The video is damaged."
    table.pad.start_test()
    table.watcher.use(camera)
    eventually(lambda: table.watcher.activity.status in (Status.ENDED, Status.DISCONNECTED))
    assert table.watcher.activity[:3] == (Status.DISCONNECTED, "The video is damaged.", True)
    assert "could not be handled" in caplog.text
