"""The camera at a table that plays piggybacking."""

import pytest

from scorer.referee.asking import first_question
from tests.support.playing import after, piggybacking, saw, totals

ARMS = {"Ann": 0.0, "Bo": 2.1, "Cy": -2.1, "Somebody": None}


def threw(game, *throws):
    for name, _, sight in (throw.partition(" ") for throw in throws):
        game = saw(game, sight, arm=ARMS[name])
    return game


def ann_has_500(**options):
    """After a round that has shown where everybody sits. Nobody has said that she banks."""
    return threw(piggybacking(**options), "Ann 223346", "Bo 223346", "Cy 223346", "Ann 444123")


def stands(game):
    """The totals, who is on turn, what they could bank, and how many questions are open."""
    position = game.position
    return totals(game), position.name(position.current), position.bankable, len(position.questions)


@pytest.mark.parametrize("tapped", [[], ["bank"], ["bank", "take_over"]])
@pytest.mark.parametrize("aside", ["1444", "", "44"])
def test_a_short_throw_by_the_next_player_takes_over_wherever_the_held_dice_went(tapped, aside):
    game = threw(after(ann_has_500(), *tapped), f"Bo 53|{aside}")
    assert stands(game) == ([500, 0, 0], "Bo", 550, 0)


def test_by_the_same_player_it_is_a_hold():
    assert stands(threw(ann_has_500(), "Ann 53|1444")) == ([0, 0, 0], "Ann", 550, 0)


def test_all_the_dice_decline():
    assert stands(threw(ann_has_500(), "Bo 523346")) == ([500, 0, 0], "Bo", 50, 0)


@pytest.mark.parametrize("aside", ["14445", "5", ""])
@pytest.mark.parametrize(("name", "scores"), [("Bo", [500, 0, 0]), ("Cy", [500, 550, 0])])
def test_play_goes_on_beside_dice_that_several_players_held(name, scores, aside):
    game = threw(ann_has_500(), "Bo 53|1444", f"{name} 1|{aside}")
    assert stands(game) == (scores, name, 650, 0)


def test_a_zonk_on_the_dice_that_were_taken_over_costs_the_penalty():
    assert stands(threw(ann_has_500(piggyback_penalty=200), "Bo 23|1444")) == ([500, -200, 0], "Cy", 0, 0)


def test_one_die_is_a_take_over_from_the_player_on_turn_and_toying_from_anybody_else():
    offered = after(threw(ann_has_500(), "Bo 53|1444"), "bank")
    assert stands(threw(offered, "Cy 1|14445")) == ([500, 550, 0], "Cy", 650, 0)
    assert threw(offered, "Bo 1|14445").position.turns == offered.position.turns


def test_it_works_in_the_first_round_before_the_next_seat_is_known():
    assert stands(threw(piggybacking(), "Ann 444123", "Bo 53|1444")) == ([500, 0, 0], "Bo", 550, 0)


def test_without_an_arm_it_is_a_hold_and_asked_about_only_if_the_offer_would_tempt():
    assert stands(threw(piggybacking(), "Somebody 123346", "Somebody 52346|1")) == ([0, 0, 0], "Ann", 150, 0)
    game = threw(piggybacking(), "Somebody 444123", "Somebody 53|1444")
    asked = first_question(game.position)
    assert (stands(game), asked.request) == (([0, 0, 0], "Ann", 550, 1), "Did Ann bank?")
    assert "Ann banked, and Bo threw 3-5" in asked.answers.values()
    assert stands(after(game, {"type": "answer", "choice": "bank"})) == ([500, 0, 0], "Bo", 550, 0)


def test_an_answer_long_afterwards_makes_a_take_over_of_the_rest_of_the_turn():
    game = threw(piggybacking(), "Somebody 444123", "Somebody 53|1444")
    game = after(game, "1", "bank", "223346")
    assert totals(after(game, {"type": "answer", "choice": "bank"})) == [500, 650, 0]


def test_a_tap_on_take_over_outlives_hindsight():
    game = after(threw(piggybacking(piggyback_penalty=200), "Ann 123456"), "bank", "take_over")
    assert stands(threw(game, "Bo 123346", "Bo 52346|1")) == ([1500, 0, 0], "Bo", 1650, 0)


def test_a_take_over_that_was_no_throw_leaves_the_offer_open():
    named = after(ann_has_500(), "bank", {"type": "set_current", "player": 2})
    game = after(saw(named, "55|1444", after_gap=True), {"type": "answer", "choice": "ignore"})
    assert (game.position.offer.points, game.position.stake) == (500, 0)
