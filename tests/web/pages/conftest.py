"""Games and a clock that the tests of several screens use."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from tests.support.own_rules import eventful_game, game_with_an_offer
from web.storage import games

SATURDAY = datetime(2025, 6, 14, 20).timestamp()


@pytest.fixture
def clock(monkeypatch):
    """The time at which moves are made. Pages are drawn today."""
    clock = SimpleNamespace(now=SATURDAY)
    monkeypatch.setattr(games, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def offered(client):
    return game_with_an_offer(client)


@pytest.fixture
def eventful(client):
    return eventful_game(client)
