"""Nights and their champions, and games that last for weeks."""

import re
import time
from datetime import date, datetime

import pytest

from tests.support.pages import main_words, places, played, total
from tests.support.playing import adjust
from web.storage.evening import night_of

WEEK = 7 * 86400


@pytest.mark.parametrize(("hour", "day"), [(3, 13), (6, 14), (23, 14)])
def test_a_night_runs_past_midnight(hour, day):
    assert night_of(datetime(2025, 6, 14, hour).timestamp()) == date(2025, 6, day)


def test_a_night_has_one_champion_across_its_kinds_and_solo_games_are_no_wins(client, dashboard):
    played(client, Cy=900)
    assert "A champion takes two players" in main_words(client, "/tonight")
    played(client, Ann=900, Bo=500, Cy=400)
    played(client, "farkle", Bo=900, ann=500)
    assert "Bo 1 win in 2 games, and the later win" in main_words(client, "/tonight")
    played(client, "wimpout", Cy=90, Ann=50, Di=40)
    assert places(dashboard) == [("Ann", 1, 3), ("Cy", 1, 2), ("Bo", 1, 2), ("Di", 0, 1)]
    assert "Ann 1 win in 3 games, and more opponents beaten" in main_words(client, "/tonight")
    assert "1 win 2 games 0 nights won" in main_words(client, "/player?name=Cy")


@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        ([{"type": "correct_turn", "turn": 0, "points": 950}], "Ann"),
        ([{"type": "correct_turn", "turn": 1, "points": 950}], "Bo"),
        ([{"type": "insert_turn", "turn": 1, "player": 1, "points": 950}], "Bo"),
        (["undo", "undo", total(950), "end_game"], "Bo"),
        (["undo", adjust(1, 500), "end_game"], "Bo"),
        ([{"type": "rename", "player": 0, "name": "Anne"}], "Anne"),
    ],
)
def test_a_correction_leaves_a_game_in_its_night(client, dashboard, clock, moves, winner):
    id = played(client, Ann=900, Bo=500)
    clock.now = time.time()
    client.act(id, *moves)
    assert (places(dashboard), places(dashboard, date(2025, 6, 14))[0]) == ([], (winner, 1, 1))
    assert f"Saturday 14 June 2025 {winner} , with 1 win in 1 game" in main_words(client, "/nights")
    assert f"Champion {winner}" in main_words(client, "/nights/2025-06-14")


def test_a_game_that_is_reopened_and_played_on_moves_to_that_night(client, dashboard, clock):
    id = played(client, Ann=900, Bo=500)
    clock.now = time.time()
    client.act(id, "undo", total(100), total(600), "end_game")
    assert (places(dashboard)[0], places(dashboard, date(2025, 6, 14))) == (("Bo", 1, 1), [])


def test_a_game_of_weeks_shows_its_dates_and_belongs_to_the_night_of_its_win(client, dashboard, clock):
    client.act(id := client.new_game(), *map(total, (100, 200, 300)))
    assert "June" not in main_words(client, f"/games/{id}/sheet")
    clock.now += WEEK
    client.act(id, total(400), total(500), {"type": "insert_turn", "turn": 1, "player": 1, "points": 50})
    for path in (f"/games/{id}", "/tv"):
        assert "Last played on Saturday 21 June 2025" in main_words(client, path)
    dates = re.findall(r"(\d+ June) 2025 from turn (\d)", main_words(client, f"/games/{id}/sheet"))
    assert dates == [("14 June", "1"), ("21 June", "5")]
    assert "turn 2, Saturday 14 June" in main_words(client, f"/games/{id}/turns/1")
    clock.now = time.time()
    client.act(id, "12346")
    assert "Last played" not in main_words(client, f"/games/{id}")
    client.act(id, "end_game")
    assert places(dashboard)[0] == ("Ann", 1, 1)


@pytest.mark.in_memory
def test_a_game_that_was_played_tonight_is_not_welcomed_back(client):
    assert "Last played" not in main_words(client, f"/games/{client.played('12346')}")
