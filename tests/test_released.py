"""What the release offered still works. tests/fixtures/format-1/interface.json was recorded from it."""

import inspect
import json
import re
from contextlib import closing
from importlib import import_module

import pytest
from click.testing import CliRunner

from tests.support.client import Client
from tests.support.released import within
from tests.support.running import ROOT
from web.cli import zonkcam
from web.live.dashboard import Dashboard

RELEASED = json.loads((ROOT / "tests/fixtures/format-1/interface.json").read_text(encoding="utf-8"))


@pytest.fixture
def client():
    with closing(Dashboard(None)) as dashboard:
        yield Client(dashboard)


@pytest.mark.parametrize(("path", "parameters"), RELEASED["python"].items())
def test_python_names_take_the_same_arguments(path, parameters):
    package, name = path.split(".")
    module = import_module(package)
    assert name in module.__all__
    if parameters:
        now = inspect.signature(getattr(module, name)).parameters
        for place, (parameter, by_position) in enumerate(parameters):
            assert list(now)[place] == parameter if by_position else parameter in now
        added = set(now) - set(dict(parameters))
        assert all(now[parameter].default is not inspect.Parameter.empty for parameter in added)


def test_commands_keep_their_flags():
    for name, flags in RELEASED["commands"].items():
        assert {flag for parameter in zonkcam.commands[name].params for flag in parameter.opts} >= set(flags)


@pytest.mark.parametrize(("line", "printed"), RELEASED["printed"].items())
def test_commands_print_the_same(line, printed):
    assert within(printed, json.loads(CliRunner().invoke(zonkcam, line).stdout))


def test_every_route_is_still_there(client):
    rules = client.application.url_map.iter_rules()
    assert {f"{method} {rule}" for rule in rules for method in rule.methods} >= set(RELEASED["routes"])


@pytest.mark.parametrize("game", RELEASED["games"], ids=lambda game: game["start"]["rules"])
def test_the_api_answers_the_same(client, game):
    id = client.call("/api/games", game["start"])[1]["id"]
    for action, status, state in game["actions"]:
        assert (client.call(f"/api/games/{id}/actions", action)[0], action) == (status, action)
        assert within(state, client.state(id)), action
    assert within(game["turns"], client.call(f"/api/games/{id}/turns")[1])
    counted_from_one = re.sub(
        r"(?m)^\d+", lambda turn: str(int(turn[0]) + 1), game["csv"]
    )  # see CHANGELOG.md
    assert client.get(f"/api/games/{id}/export?format=csv").text == counted_from_one
