"""Whatever is sent, the answer is never a server error, and a refusal changes nothing."""

import io
import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import ZONK, Refused
from scorer.game.game import new_game
from scorer.play.actions import ACTIONS
from scorer.rules.house_rules import rules_to_toml
from scorer.rules.settings import LABELS
from tests.support.client import Client, every_route
from tests.support.playing import only_its_own, random_action, random_rules, random_sighting, see_in
from web.formats.rules_files import rules_from_file
from web.live.dashboard import Dashboard

LEFT_OUT = "/delete", "/story"  # later routes need the game, and a story solves the coach's problem
KINDS = list(ACTIONS)
FIELDS = "type dice version turn roll player players points rules options name seats choice die shift"
scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-2, 7)
    | st.floats(allow_subnormal=False)
    | st.text()
    | st.sampled_from(KINDS)
)
QUERY_FIELDS = "from page format t left back unit title address game after spelling colour"
keys = st.sampled_from([*FIELDS.split(), *LABELS, *QUERY_FIELDS.split()])
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=6) | st.dictionaries(keys, inner, max_size=4)
)
bodies = st.dictionaries(keys, values, max_size=5)


@pytest.fixture(scope="module")
def client():
    dashboard = Dashboard(None)
    dashboard.start_demo = lambda: None
    yield Client(dashboard)
    dashboard.close()


def games_of(client):
    return client.application.extensions["zonkcam"].table.games


def take_notices(client):
    """Returns the kinds of the notices that the next page would show, without the cost of drawing one."""
    with client.session_transaction() as session:
        return [kind for kind, _ in session.pop("_flashes", [])]


def pages_of(client, id):
    for part in ("", "/sheet", "/players", "/story", "/card", "/rules", "/history"):
        assert client.get(f"/games/{id}{part}").status_code == 200
    for path in ("/tv", "/tonight", "/nights", "/player?name=Bo"):
        assert client.get(path).status_code == 200
    assert client.get(f"/games/{id}/turns/0").status_code in (200, 404)


@settings(max_examples=40)
@given(
    bodies, st.sampled_from(KINDS), st.binary(max_size=40), st.sampled_from(["json", "form", "bytes", "file"])
)
def test_every_route(client, body, kind, junk, style):
    id = client.new_game()
    client.act(id, "11234")
    games = games_of(client)
    body = {"type": kind, **body}
    texts = {key: str(value) for key, value in body.items()}
    routes = [each for each in every_route(client.application, id) if not each[1].endswith(LEFT_OUT)]
    assert len(routes) > 60
    for method, path in routes:
        upload = {field: (io.BytesIO(junk), "x") for field in ("file", "photo")}
        data = {"json": json.dumps(body), "form": texts, "bytes": junk, "file": upload}[style]
        before = games[id], games.at_table
        with client.open(path, method=method, data=data, query_string=texts) as response:
            assert response.status_code < 500, path
        if response.status_code >= 400 or (response.location and "error" in take_notices(client)):
            assert (games[id], games.at_table) == before, path
    assert client.state(id)["id"] == id
    client.post(f"/games/{id}/delete")  # or the home page would grow with each example


@settings(max_examples=300)
@given(st.sampled_from(KINDS), bodies)
def test_actions(client, kind, body):
    id = client.new_game()
    before = client.act(id, "11234", "bank", "12346")
    plausible = {"turn": 0, "roll": 0, "player": 0, "dice": [1], "points": 50, "name": "Cy", "type": kind}
    response = client.post(f"/api/games/{id}/actions", data=json.dumps(only_its_own(plausible) | body))
    assert response.status_code in (200, 400, 409, 422)
    assert (client.state(id) == before) == (response.status_code != 200)
    client.post(f"/games/{id}/delete")


@settings(max_examples=300)
@given(st.integers(0, 800), st.binary(max_size=12) | st.text(max_size=12).map(str.encode), st.integers(0, 30))
def test_rules_files(place, junk, cut):
    text = rules_to_toml(ZONK).encode()
    with suppress(Refused):
        assert 5 <= rules_from_file(text[:place] + junk + text[place + cut :], "ours.toml").rules.dice <= 8


def random_game(client, seed):
    chance, games = random.Random(seed), games_of(client)
    id = games.start(new_game(random_rules(chance, dice=5), ["Ann", "Bo"], roll_off=seed % 3 == 0))
    for _ in range(40):
        client.post(f"/api/games/{id}/actions", json=random_action(chance, games[id]))
        if chance.random() < 0.1:
            seen = random_sighting(chance, games[id].position)
            see_in(games, id, seen)
        assert client.get(f"/games/{id}").status_code == 200
    return id


@pytest.mark.parametrize("seed", range(12))
def test_pages_show_any_game_and_any_import_that_is_accepted(client, seed):
    chance, id = random.Random(seed), random_game(client, seed)
    pages_of(client, id)
    for _ in range(25):
        export = client.get(f"/api/games/{id}/export").json
        holder, key = export, chance.choice(["events", "events", "events", "roster", "rules"])
        while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.9:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice([0, 1, 2, -1, 99, 10**30, None, "", "zonk", "undo", [], [1], {}, 1e300])
        response = client.post("/api/import", json=export)
        assert response.status_code in (201, 400)
        if response.status_code == 201:
            assert client.get(f"/games/{response.json['id']}").status_code == 200
            assert client.get(f"/games/{response.json['id']}/history").status_code == 200
