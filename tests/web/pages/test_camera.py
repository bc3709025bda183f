"""The Camera page."""

import pytest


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
