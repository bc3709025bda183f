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
