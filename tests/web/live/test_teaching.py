"""Faces that are taught at the table."""

import io

from tests.support.own_dice import photos_of


def test_correcting_a_die_unteaches_the_face_that_it_was_read_by(client, dashboard):
    [photo], id = photos_of([1, 1, 1, 1, 1]), client.new_game()
    client.post(f"/games/{id}/photo", data={"photo": (io.BytesIO(photo), "a.jpg")})
    client.post(f"/games/{id}/face", data={"question": client.state(id)["question"]["id"], "value": "6"})
    assert (client.state(id)["turn"]["roll"], len(dashboard.table.faces.now)) == ([6] * 5, 1)

    later = client.new_game()
    assert client.post(f"/api/games/{later}/photo", data=photo).json["state"]["turn"]["roll"] == [6] * 5
    client.act(later, "hold 666")
    assert len(dashboard.table.faces.now) == 1
    client.act(later, {"type": "correct_roll", "turn": 0, "roll": 0, "dice": [1, 6, 6, 6, 6]})
    assert not dashboard.table.faces.now
    assert len(client.post(f"/api/games/{later}/photo", data=photo).json["reading"]["unknown"]) == 5
