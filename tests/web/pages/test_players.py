"""A game's Players page."""


def test_a_player_with_a_comma_in_their_name_can_come_back(client):
    id = client.new_game(players=["Ann", "Bo, Jr."])
    client.act(id, {"type": "leave", "player": 1})
    client.post(f"/games/{id}/act", data={"type": "join", "name": "Bo, Jr."})
    assert [player["left"] for player in client.state(id)["players"]] == [False, False]
