"""The score sheet."""

import re


def test_a_long_sheet_has_pages_of_rounds_and_a_turn_leads_back_to_its_own(client):
    id = client.new_game()
    client.act(id, *["22346"] * 70)
    latest, oldest = (
        re.findall(r"/turns/(\d+)", client.get(f"/games/{id}/sheet?page={n}").text) for n in (1, 2)
    )
    assert list(map(int, oldest + latest)) == list(range(70))
    assert "sheet?page=2" in client.get(f"/games/{id}/turns/{oldest[-1]}").text
    assert "sheet?page" not in client.get(f"/games/{id}/turns/{latest[0]}").text
