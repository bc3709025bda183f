"""A game's Rules page, and the form that changes them."""

import pytest


def test_the_rules_page_gives_what_dice_really_score(client):
    page = client.get(f"/games/{client.new_game(of_a_kind='fixed')}/rules").text
    row = page[page.index(">Four of a kind") :].split("</tr>")[0]
    assert ("1-1-1-1: 2,500" in row, 'aria-label="2-2-2-2"' in row) == (True, True)


@pytest.mark.parametrize(("rules", "has_hits"), [("zonk", True), ("5000", False)])
def test_the_form_for_new_rules_mentions_hits_only_in_a_game_that_has_them(client, rules, has_hits):
    assert ("options.hits" in client.get(f"/games/{client.new_game(rules)}/rules/change").text) == has_hits


@pytest.mark.parametrize("points", [0, 550])
def test_a_throw_of_nothing_is_listed_where_it_scores(client, points):
    page = client.get(f"/games/{client.new_game('farkle', nothing=points)}/rules").text
    assert ("nothing that scores" in page, ">550<" in page) == (bool(points), bool(points))
