"""A turn's page, and the preview of a correction."""

import re

import pytest

from tests.support.pages import last_form, total, words
from tests.support.playing import fix, see_in, sighting

pytestmark = pytest.mark.in_memory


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


def test_a_forgotten_bank_is_offered_before_a_throw_of_all_the_dice_or_a_possible_take_over(client):
    for piggyback, offered in [(False, ["1-2-3-4-6-6"]), (True, ["1-5", "1-2-3-4-6-6"])]:
        id = client.new_game("farkle", piggyback=piggyback, opening=0)
        client.act(id, total(500), total(500), "444123", "15", "123466")
        assert re.findall(r"forgot to bank: ([\d-]+)", client.get(f"/games/{id}/turns/2").text) == offered


def test_a_turns_page_has_only_its_own_question_and_no_picture_that_is_gone(client, dashboard):
    id = client.new_game()
    see_in(dashboard.table.games, id, sighting("1234?16", picture="gone"))
    client.act(id, "bank", "22346")
    first, second = (client.get(f"/games/{id}/turns/{number}").text for number in (0, 1))
    assert ['value="answer"' in page for page in (first, second)] == [True, False]
    assert "gone.jpg" not in first
    assert [client.get(f"/games/{id}/{gone}").status_code for gone in ("pictures/gone.jpg", "turns/2")] == [
        404
    ] * 2


def test_the_ways_on_from_a_throw_that_does_not_fit_go_stale_with_any_change_to_that_turn(client):
    id = client.played("11234", "526")
    asked = {"type": "correct_roll", "turn": 0, "roll": 0, "dice": "22346", "back": f"/games/{id}/turns/0"}
    url, fields = last_form(client.get(f"/games/{id}/preview", query_string=asked))
    fields |= {"end_turn": "on"}
    preview = client.get(url, query_string=fields)
    assert ("Apply this correction?" in preview.text, "back" in last_form(preview)[1]) == (True, False)
    client.act(id, fix(0, 1, "126"))
    assert "That has changed since" in client.get(url, query_string=fields).text
    assert client.post(url, data=fields, headers={"X-Outbox": ""}).status_code == 409


def test_an_answer_that_later_throws_cannot_follow_is_refused_with_its_reason(client, dashboard):
    see_in(dashboard.table.games, id := client.new_game(), sighting("1234?16"))
    client.act(id, "hold 1", "5234")
    answer = {"type": "answer", "choice": "throw", "dice": "22346"}
    for route in ("act", "preview"):
        page = client.post(
            f"/games/{id}/{route}?back=/games/{id}/history", data=answer, follow_redirects=True
        )
        assert "would not fit" in page.text
