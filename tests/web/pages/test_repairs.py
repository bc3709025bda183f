"""A turn's page, and the preview of a correction."""

import re

from tests.support.pages import last_form, words


def test_a_correction_that_is_refused_leads_back_to_its_turn(client):
    id = client.new_game()
    client.act(id, "11234")
    asked = {"type": "correct_roll", "turn": 0, "roll": 0, "dice": "112", "back": f"/games/{id}/turns/0"}
    assert (
        "was of 5 dice, not 3"
        in client.get(f"/games/{id}/preview", query_string=asked, follow_redirects=True).text
    )


def test_a_correction_that_was_undone_is_not_called_applied_and_can_be_made_again(client):
    id = client.new_game()
    client.act(id, "11234", "bank")
    about = re.search(
        r'value="correct_turn">.*?name="about" value="(\w+)"', client.get(f"/games/{id}/turns/0").text
    )[1]
    address = f"/games/{id}/preview?type=correct_turn&turn=0&points=650&version=2&about={about}"
    for _ in range(2):
        url, fields = last_form(client.get(address))
        assert "200 corrected to 650" in words(client.post(url, data=fields, follow_redirects=True))
        assert "That has been applied" in words(client.get(address))
        client.act(id, "undo", "redo")
        assert "That has been applied" in words(client.get(address))
        client.act(id, "undo")
        assert "Apply this correction?" in words(client.get(address))
        assert "counted and then undone" in words(client.post(url, data=fields, follow_redirects=True))
