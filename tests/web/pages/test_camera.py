"""The Camera page."""

import numpy as np
import pytest

from tests.support.api import PHONE
from tests.support.samples import SAMPLES
from tests.support.tabletop import Tabletop
from vision import load_image
from vision.reader.reading import Reading
from web.live.previews import View
from web.live.scorekeeper import Scorekeeper
from web.serving.access import KEY_COOKIE

pytestmark = pytest.mark.in_memory


@pytest.mark.parametrize("sign", ["cancel", "move", "new game", "table view"])
def test_any_sign_of_real_play_ends_a_test_throw(client, dashboard, sign):
    id = client.new_game()
    client.post("/camera/test")
    client.get(f"/games/{id}", headers={"X-After": ""})
    client.get(f"/games/{id}")
    assert dashboard.table.pad.position is None, "another screen that opens the table does not end it"
    {
        "cancel": lambda: client.post("/camera/test/cancel"),
        "move": lambda: client.act(id, "12346"),
        "new game": client.new_game,
        "table view": lambda: client.get(f"/games/{id}", headers={"Referer": "http://localhost/camera"}),
    }[sign]()
    assert dashboard.table.pad.position is not None
    assert ("The test has ended" in client.get("/camera").text) == (sign in ("move", "new game"))


@pytest.mark.parametrize(("left", "right", "is_kept"), [(40, 50, True), (41, 50, False), (40, 101, False)])
def test_an_area_is_inside_the_picture_and_at_least_a_tenth_of_it(client, dashboard, left, right, is_kept):
    client.post("/camera/area", data={"left": left, "top": 0, "right": right, "bottom": 100})
    assert dashboard.table.preferences.now.area == ((0.4, 0, 0.5, 1) if is_kept else (0, 0, 1, 1))


def test_an_area_is_held_to_that_at_its_left_and_its_top_too(client, dashboard):
    for edges in ({"left": -1}, {"top": 95}):
        client.post("/camera/area", data={"left": 0, "top": 0, "right": 50, "bottom": 100} | edges)
        assert dashboard.table.preferences.now.area == (0, 0, 1, 1)


def test_only_the_command_line_can_name_a_file_as_the_camera(client, dashboard):
    refused = client.post("/camera/source", data={"source": str(SAMPLES)}, headers={"X-Outbox": ""})
    assert (refused.status_code, dashboard.table.watcher.camera.present) == (400, False)


def test_a_phone_sees_only_the_watched_area_and_cannot_save_the_last_minute(client, dashboard):
    table, room = dashboard.table, np.zeros((90, 160, 3), np.uint8)
    dashboard.lan_port = 8351
    client.set_cookie(KEY_COOKIE, table.preferences.now.key)
    assert [client.get(f"/camera/preview.jpg{query}").status_code for query in ("", "?whole")] == [204, 204]
    table.previews.show(0, View(room, room[:, :80], (0, 0, 0.5, 1), Reading(())))
    widths = [load_image(client.get("/camera/preview.jpg?whole", **who).data).shape[1] for who in ({}, PHONE)]
    assert widths == [160, 80]
    assert client.get("/camera/minute.json", **PHONE).status_code == 403


def test_the_last_minute_can_be_saved_once_the_camera_has_seen_something(client, dashboard):
    assert client.get("/camera/minute.json").status_code == 404
    keeper = dashboard.table.watcher.keeper = Scorekeeper(None, dashboard.table.pad)
    keeper.watch(Tabletop(fps=3).wait(1).observations)
    assert len(client.get("/camera/minute.json").json["observations"]) == 3


def test_a_browsers_frame_needs_its_time(client):
    for query in ("", "?t=inf"):
        assert "needs its time" in client.post(f"/camera/frame{query}").json["error"]
