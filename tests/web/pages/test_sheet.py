"""The score sheet."""

import re

import pytest

pytestmark = pytest.mark.in_memory


def test_a_long_sheet_has_pages_of_rounds_and_a_turn_leads_back_to_its_own(client):
    id = client.new_game()
    client.act(id, *["22346"] * 70)
    latest, oldest = (
        re.findall(r"/turns/(\d+)", client.get(f"/games/{id}/sheet?page={n}").text) for n in (1, 2)
    )
    assert list(map(int, oldest + latest)) == list(range(70))
    assert "sheet?page=2" in client.get(f"/games/{id}/turns/{oldest[-1]}").text
    assert "sheet?page" not in client.get(f"/games/{id}/turns/{latest[0]}").text


def test_nobody_is_marked_to_throw_until_the_roll_off_is_decided(client):
    game = client.post("/games", data={"rules": "5000", "player": ["Ann", "Bo"]}).location
    assert "to throw" not in client.get(f"{game}/sheet").text
    client.post(f"{game}/act", data={"type": "skip_roll_off"})
    assert "to throw" in client.get(f"{game}/sheet").text
