"""A refusal comes in the form that its sender can use."""

import re

import pytest

from tests.support.pages import main_words

pytestmark = pytest.mark.in_memory


def test_a_page_that_is_refused_says_why_and_a_form_leads_back(client):
    game = f"/games/{client.played('11234')}"
    preview = f"{game}/preview?type=correct_roll&turn=0&roll=0&dice=112"
    for path, status, told in [
        ("/nowhere", 404, "There is no such page."),
        ("/nights/soon?back=/", 400, "is not a date"),  # a link is no form, even with a way back
        (preview, 422, "was of 5 dice, not 3"),
    ]:
        assert (client.get(path).status_code, told in main_words(client, path)) == (status, True)
    from_a_form = client.get(f"{preview}&back={game}/turns/0")
    assert (from_a_form.status_code, from_a_form.location) == (303, f"{game}/turns/0")


def test_a_throw_that_another_screen_has_entered_is_told_but_as_no_error(client):
    id = client.new_game()
    client.act(id, "11234")
    again, illegal = {"type": "roll", "dice": "11234", "version": 0}, {"type": "hold", "dice": "2"}
    for form, status, is_counted, notice in [(again, 409, True, "message"), (illegal, 422, False, "error")]:
        answer = client.post(f"/games/{id}/act", data=form, headers={"X-Outbox": ""})
        assert (answer.status_code, answer.json["already_counted"]) == (status, is_counted)
        page = client.post(f"/games/{id}/act?back=/games/{id}/history", data=form, follow_redirects=True)
        assert re.findall(r'<p class="notice (\w+)">', page.text) == [notice]
