"""The television view."""

import pytest

from tests.support.pages import main_words, total
from tests.support.playing import see_in, sighting

pytestmark = pytest.mark.in_memory


def test_the_television_ranks_and_shows_the_code_only_between_games_and_on_this_computer(client, dashboard):
    dashboard.lan_port, key = 1, dashboard.table.preferences.now.key
    assert "Scan to join" in main_words(client, "/tv")
    client.act(id := client.new_game(players=["Ann", "Bo", "Cy"]), total(500), total(2000), total(500))
    assert "1 Bo 2 hits 2,000 2 Ann −1,500 500 2 Cy −1,500 500" in main_words(client, "/tv")
    assert "Scan to join" not in main_words(client, "/tv")
    client.act(id, "end_game")
    assert "Wins tonight Bo 1 Ann 0 Cy 0 Scan to join" in main_words(client, "/tv")
    elsewhere = {"headers": {"Authorization": f"Bearer {key}"}, "environ_base": {"REMOTE_ADDR": "192.0.2.1"}}
    page = client.get("/tv", **elsewhere).text
    assert ("Wins tonight" in page, "Scan to join" in page) == (True, False)


def test_it_drops_a_player_who_has_left_and_shows_no_standings_while_the_winner_is_in_doubt(
    client, dashboard
):
    id = client.new_game(players=["Ann", "Bo", "Cy"])
    see_in(dashboard.table.games, id, sighting("1234?16"))
    client.act(id, "bank", total(150), {"type": "leave", "player": 2}, "end_game")
    page = client.get("/tv").text
    assert ("Cy" in main_words(client, "/tv"), "Between games" in page) == (False, False)
    assert client.call("/api/games")[1]["games"][0]["over"] is False
