"""The winner reigns for 30 minutes or until the next game starts, whatever is done to the clock."""

import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.client import Client
from web.live.dashboard import Dashboard
from web.storage import games, reigns

GIFT, MINUTE, HOUR = {"type": "give_hit", "player": 1}, 60, 3600


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(wall=time.time(), running=0.0)
    for module in (games, reigns):
        monkeypatch.setattr(
            module, "time", SimpleNamespace(time=lambda: clock.wall, monotonic=lambda: clock.running)
        )
    return clock


def wait(clock, seconds):
    clock.wall += seconds
    clock.running += seconds


def refusal(client, id):
    return client.call(f"/api/games/{id}/actions", GIFT)[1].get("error", "")


def test_an_earlier_game_does_not_end_it(client, clock):
    client.new_game()
    clock.wall -= HOUR
    client.act(id := client.new_game(), "11111")
    assert refusal(client, id) == ""


def test_it_lasts_no_longer(client, dashboard, clock):
    client.act(id := client.new_game(), "11111")
    wait(clock, 20 * MINUTE)
    clock.wall -= HOUR
    assert (dashboard.table.games.reign_left(id), refusal(client, id)) == (pytest.approx(10 * MINUTE), "")
    wait(clock, 10 * MINUTE + 1)
    assert "30 minutes are up" in refusal(client, id)


def test_it_runs_out_while_the_laptop_sleeps(client, dashboard, clock):
    client.act(id := client.new_game(), "11111")
    clock.wall += HOUR
    assert dashboard.table.games.reign_left(id) == 0


def test_the_next_game_ends_it_for_good(tmp_path, clock):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        client.act(id := client.new_game(), "11111")
        clock.wall -= HOUR
        client.new_game()
    with closing(Dashboard(tmp_path)) as dashboard:
        assert "next game has started" in refusal(Client(dashboard), id)
