"""What the screens share: the dice's menus, and refusals."""

import random

import pytest

from scorer import Refused
from scorer.game.game import new_game
from tests.support.pages import main_words
from tests.support.playing import after, random_action, rules_of_any_variant
from web.pages.shared.dice_menus import throw_menus
from web.pages.table.view import TableView


@pytest.mark.parametrize("seed", range(15))
def test_every_fix_that_the_table_offers_is_taken(seed):
    chance, offered = random.Random(seed), 0
    game = new_game(rules_of_any_variant(chance), ["Ann", "Bo"])
    for _ in range(40):
        try:
            game = after(game, random_action(chance, game))
        except Refused:
            continue
        if place := TableView(game).latest_throw:
            menus = throw_menus(game.position, place["turn"], place["roll"])
            fixes = {fix.dice for die in menus.dice for fix in die.others + menus.additions}
            for dice in fixes | {die.rest for die in menus.dice if die.rest}:
                after(game, {"type": "correct_roll", "dice": dice, **place})
                offered += 1
    assert offered


@pytest.mark.parametrize(
    ("path", "cause"), [("/nights/soon", "is not a date"), ("/player?name=Zed", "Nobody called 'Zed'")]
)
def test_a_bad_address_is_refused_by_name(client, path, cause):
    assert (client.get(path).status_code, cause in main_words(client, path)) == (400, True)
