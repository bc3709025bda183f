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


@pytest.mark.parametrize("is_seen", [True, False], ids=["seen to end, then killed", "unseen, then stopped"])
def test_one_that_is_over_is_not_brought_back_by_the_clock_and_a_restart(tmp_path, clock, is_seen):
    dashboard = Dashboard(tmp_path)
    client = Client(dashboard)
    client.act(id := client.new_game(), "11111")
    wait(clock, 31 * MINUTE)
    if is_seen:
        client.get(f"/games/{id}")
        dashboard.table.database.close()
    dashboard.close()
    clock.wall -= 20 * MINUTE
    with closing(Dashboard(tmp_path)) as dashboard:
        assert "is over" in refusal(Client(dashboard), id)


def test_a_clock_that_went_back_between_two_starts_gives_no_new_half_hour(tmp_path, clock):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        client.act(id := client.new_game(), "11111")
    clock.wall -= HOUR
    with closing(Dashboard(tmp_path)) as dashboard:
        assert "is over" in refusal(Client(dashboard), id)


@pytest.mark.parametrize("is_killed", [True, False], ids=["killed", "stopped"])
@pytest.mark.parametrize(("minutes_off", "minutes_left"), [(0, 10), (11, 0)])
def test_a_clock_that_is_set_back_a_little_gives_no_time_after_a_restart(
    tmp_path, clock, is_killed, minutes_off, minutes_left
):
    dashboard = Dashboard(tmp_path)
    client = Client(dashboard)
    client.act(id := client.new_game(), "11111")
    wait(clock, 20 * MINUTE)
    clock.wall -= 15 * MINUTE
    if is_killed:
        dashboard.table.database.close()
    dashboard.close()
    wait(clock, minutes_off * MINUTE)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert dashboard.table.games.reign_left(id) == pytest.approx(minutes_left * MINUTE)


def test_it_goes_on_by_the_wall_clock_after_the_computer_has_restarted(tmp_path, clock):
    clock.running = 100 * HOUR
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        client.act(id := client.new_game(), "11111")
    clock.wall, clock.running = clock.wall + 5 * MINUTE, MINUTE
    with closing(Dashboard(tmp_path)) as dashboard:
        assert dashboard.table.games.reign_left(id) == pytest.approx(25 * MINUTE)


def total(turn, points):
    return {"type": "correct_turn", "turn": turn, "points": points}


WON_BY_BO = {"type": "score_turn", "points": 500}, {"type": "score_turn", "points": 1000}


@pytest.mark.parametrize("ending", ["time", "next game"])
@pytest.mark.parametrize(
    "moves",
    [
        pytest.param(["undo", WON_BY_BO[1]], id="the same move again"),
        pytest.param(["undo", "redo"], id="redo"),
        pytest.param([total(0, 1000), "undo"], id="another winner, undone"),
        pytest.param([total(1, 500), total(1, 1000)], id="corrected and put back"),
    ],
)
def test_nor_is_it_brought_back_by_changing_the_sheet(client, dashboard, clock, moves, ending):
    client.act(id := client.new_game(target=1000, ending="at_once"), *WON_BY_BO)
    wait(clock, 31 * MINUTE) if ending == "time" else client.new_game()
    assert client.act(id, *moves)["winner"] == 1
    assert (dashboard.table.games.reign_left(id), bool(refusal(client, id))) == (0, True)


def test_a_correction_passes_on_what_is_left_and_a_later_win_begins_a_new_one(client, dashboard, clock):
    client.act(id := client.new_game(target=1000, ending="at_once"), *WON_BY_BO)
    wait(clock, 10 * MINUTE)
    assert client.act(id, total(0, 1000))["winner"] == 0
    assert dashboard.table.games.reign_left(id) == pytest.approx(20 * MINUTE)
    wait(clock, HOUR)
    assert client.act(id, "undo", "undo", "22346", WON_BY_BO[0])["winner"] == 0
    assert (dashboard.table.games.reign_left(id), refusal(client, id)) == (pytest.approx(30 * MINUTE), "")


@pytest.mark.in_memory
def test_the_winner_of_a_game_without_hits_has_no_reign(client, dashboard):
    client.act(id := client.new_game(hits="off"), "11111")
    assert dashboard.table.games.reign_left(id) == 0
