import pytest

from tests.support.api import PHONE
from tests.support.client import every_route
from web.serving.access import KEY_COOKIE


@pytest.fixture
def key(dashboard):
    dashboard.lan_port = 8351
    return dashboard.table.preferences.now.key


def test_no_route_answers_another_machine_without_the_key(client, key):
    id = client.new_game(players=["Secret Sam"])
    routes = list(every_route(client.application, id))
    assert len(routes) > 40
    for method, path in [*routes, ("GET", "/nowhere"), ("OPTIONS", "/"), ("HEAD", "/")]:
        for query in ("", "?key=", "?key=wrong", "?key=ü"):
            response = client.open(
                path + query, method=method, headers={"X-Forwarded-For": "127.0.0.1"}, **PHONE
            )
            assert response.status_code == 403, path
            assert not any(secret in response.text for secret in (key, id, "Sam"))


def test_the_key_lets_a_phone_in_until_it_is_replaced(client, key):
    scanned = client.get(f"/rules?from=5000&key={key}", **PHONE)
    assert scanned.location == "http://localhost/rules?from=5000"
    assert all(flag in scanned.headers["Set-Cookie"] for flag in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert client.get("/", **PHONE).status_code == 200
    assert key not in client.get("/phones", **PHONE).text
    client.post("/phones/key")
    assert client.get("/", **PHONE).status_code == 403


def test_without_lan_not_even_the_key_helps(client, dashboard):
    assert client.get(f"/api/games?key={dashboard.table.preferences.now.key}", **PHONE).status_code == 403


def test_only_the_host_changes_the_camera_and_the_key(client, dashboard, key):
    client.set_cookie(KEY_COOKIE, key)
    for path in (
        "/camera/source",
        "/camera/area",
        "/camera/forget-pictures",
        "/phones/key",
        "/phones/open",
        "/settings",
    ):
        assert (
            client.post(path, data={"source": "browser", "keep_pictures": "on"}, **PHONE).status_code == 403
        )
    assert dashboard.table.watcher.camera.source == "none"
    assert client.get("/backup.zip", **PHONE).status_code == 403
    assert "backup" not in client.get("/", **PHONE).text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"}, {"Host": "localhost.evil.example"}, {"Host": "["}, {"Origin": "http://evil.example"},
        {"Origin": "null"}, {"Origin": "http://localhost:9"}, {"Sec-Fetch-Site": "cross-site"},
    ],
)  # fmt: skip
def test_other_sites_cannot_ask_for_anything(client, headers):
    routes = list(every_route(client.application, client.new_game()))
    assert {method for method, _ in routes} == {"GET", "POST"}
    for method, path in routes:
        assert client.open(path, method=method, headers=headers).status_code == 403, path


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_a_link_from_elsewhere_opens_a_page_only_with_the_key(client, key, site):
    link = {"Sec-Fetch-Site": site, "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=link).status_code == 403
    assert client.get(f"/?key={key}", headers=link, **PHONE).status_code == 302
    assert client.get("/", headers=link, **PHONE).status_code == 200
    assert client.post("/settings", headers=link, **PHONE).status_code == 403
    assert (
        client.get("/camera/preview.jpg", headers=link | {"Sec-Fetch-Dest": "image"}, **PHONE).status_code
        == 403
    )


def test_the_content_security_policy_is_strict(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "back", ["//evil.example", "/\\evil.example", "https://evil.example", "/a%0d%0aX: y"]
)
def test_forms_lead_back_only_to_our_own_pages(client, back):
    assert client.post(f"/settings?back={back}").location == "/"


def test_the_home_networks_address_is_ours_only_once_phones_are_let_in(client, dashboard, monkeypatch):
    monkeypatch.setattr("web.serving.access.own_addresses", lambda: ["192.0.2.7"])
    assert client.get("/", headers={"Host": "192.0.2.7"}).status_code == 403
    dashboard.lan_port = 8351
    assert client.get("/", headers={"Host": "192.0.2.7"}).status_code == 200
    assert client.get("/", headers={"Host": "evil.example"}).status_code == 403


@pytest.mark.in_memory
def test_a_script_that_has_the_key_in_its_address_is_answered_and_not_redirected(client, key):
    assert client.get(f"/api/games?key={key}", **PHONE).json == {"games": []}
