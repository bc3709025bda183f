"""The Phones page, and its QR codes."""

import pytest

from tests.support.api import PHONE
from web.serving.access import KEY_COOKIE

pytestmark = pytest.mark.in_memory


def test_a_code_is_drawn_only_for_this_computer_and_once_phones_may_join(client, dashboard):
    assert client.get("/phones/screen.svg").status_code == 404
    dashboard.lan_port = 8351
    client.set_cookie(KEY_COOKIE, dashboard.table.preferences.now.key)
    assert [client.get("/phones/screen.svg", **who).status_code for who in ({}, PHONE)] == [200, 403]


def test_a_link_has_the_chosen_address_the_game_at_the_table_and_the_new_key(client, dashboard, monkeypatch):
    monkeypatch.setattr("web.pages.phones.routes.own_addresses", lambda: ["192.0.2.1", "192.0.2.2"])
    dashboard.lan_port, id = 8351, client.new_game()
    client.post("/phones/key")
    page = client.get("/phones?address=192.0.2.2").text
    assert f"https://192.0.2.2:8351/games/{id}?key={dashboard.table.preferences.now.key}" in page
    assert "Every phone must scan the new code" in page


def test_letting_phones_join_makes_one_the_camera_only_if_that_is_asked_for(client, dashboard):
    dashboard.lan_port = 8351  # so nothing is left to open
    for form, source in [({}, "none"), ({"camera": "on"}, "browser")]:
        client.post("/phones/open", data=form)
        assert dashboard.table.watcher.camera.source == source


def test_phones_cannot_join_the_demo(client):
    assert "cannot join the demo" in client.post("/phones/open", headers={"X-Outbox": ""}).json["error"]
