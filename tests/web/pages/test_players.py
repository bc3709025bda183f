"""A game's Players page."""

import pytest

from tests.support.pages import total

pytestmark = pytest.mark.in_memory


def test_a_player_with_a_comma_in_their_name_can_come_back(client):
    id = client.new_game(players=["Ann", "Bo, Jr."])
    client.act(id, {"type": "leave", "player": 1})
    client.post(f"/games/{id}/act", data={"type": "join", "name": "Bo, Jr."})
    assert [player["left"] for player in client.state(id)["players"]] == [False, False]


def test_leaving_is_asked_about_in_a_last_round_of_whoever_is_still_to_throw(client):
    for options, asked in [({}, 0), ({"rounds": 2}, 3), ({"target": 500, "ending": "last_turn"}, 2)]:
        id = client.new_game(players=["Ann", "Bo", "Cy"], **options)
        client.act(id, *map(total, (100, 100, 500)))
        assert client.get(f"/games/{id}/players").text.count(f"/games/{id}/preview") == asked


def test_the_pages_forms_seat_one_newcomer_reorder_the_seats_and_allow_a_comma_in_a_new_name(client):
    id = client.new_game()
    for form in [
        {"type": "join", "name": "Cy"},
        {"type": "reorder", "seats": "0 2 1"},
        {"type": "rename", "player": 1, "name": "Bo, Jr."},
    ]:
        client.post(f"/games/{id}/act", data=form)
    state = client.state(id)
    assert [state["players"][seat]["name"] for seat in state["seats"]] == ["Ann", "Cy", "Bo, Jr."]
