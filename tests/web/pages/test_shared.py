"""What the screens share: the dice's menus, and refusals."""

import random
from urllib.parse import unquote

import pytest

from scorer import ZONK, Refused
from scorer.game.game import new_game
from scorer.play.actions import ACTIONS
from tests.support.pages import main_words
from tests.support.playing import after, random_action, rules_of_any_variant, start
from web.pages.shared.dice_menus import throw_menus
from web.pages.shared.forms import action_in
from web.pages.table.view import TableView

pytestmark = pytest.mark.in_memory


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


def test_in_a_roll_off_one_typed_die_is_part_of_it_and_all_the_dice_begin_the_game():
    rolling_off = new_game(ZONK, ["Ann", "Bo"], roll_off=True)
    one_left = after(start(), "11152", "hold 1115")
    for game, dice, kind in [
        (rolling_off, "4", "roll_off"),
        (rolling_off, "11234", "roll"),
        (one_left, "4", "roll"),
    ]:
        assert isinstance(action_in({"type": "roll", "dice": dice}, game.position), ACTIONS[kind])


def test_a_sign_without_points_is_refused_as_a_missing_field():
    with pytest.raises(Refused, match="points"):
        action_in({"type": "adjust", "player": "0", "sign": "-"}, start().position)


def test_a_form_without_a_way_back_leads_to_the_page_that_sent_it(client):
    assert client.post("/settings", headers={"Referer": "http://localhost/records"}).location == "/records"


def test_only_the_latest_forms_are_remembered_and_one_that_was_refused_is_not(client, monkeypatch):
    def started(tap, player="Ann"):
        return client.post("/games", data={"tap": tap, "player": player})

    monkeypatch.setattr("web.pages.shared.idempotency._REMEMBERED", 2)
    first, _ = started("a").location, started("b")
    refused = started("c", player="")
    assert (refused.status_code, started("a").location) == (400, first)
    assert "back=/games" not in unquote(refused.text), "no page has that address"
    started("d")
    assert started("a").location != first
