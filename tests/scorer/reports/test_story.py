"""The story's episodes, and the decisions that the coach would have made otherwise."""

import pytest

from scorer import FIVE_THOUSAND, ZONK, advise
from scorer.reports.figures import player_figures
from scorer.reports.story import episodes, regrets
from tests.support.playing import after, banked, piggybacking, start


def test_the_episodes_come_in_the_order_of_play():
    game = after(banked(start(FIVE_THOUSAND), 500, 2000), "11123", "23")
    game = banked(game, 400, 4600, 0)
    assert [(each.turn, each.heading, each.text) for each in episodes(game.position)] == [
        (0, "The lead", "Ann banked 500 and went ahead."),
        (1, "The lead", "Bo banked 2,000 and came from 500 behind."),
        (2, "The largest zonk", "Ann zonked with 1,000 at stake."),
        (4, "The best turn", "Ann banked 4,600."),
        (4, "Ahead for good", "Ann banked 4,600 and came from 1,900 behind."),
        (4, "The final round", "Ann set 5,100 to beat."),
        (5, "The win", "Ann won with 5,100, 2,700 ahead."),
    ]


def test_a_seesaw_is_told_by_its_largest_swings_and_its_last():
    game = banked(start(), 100, 200, 200, 900, 900, 200, 600, 600, 200, 150)
    assert [each.turn for each in episodes(game.position) if each.heading == "The lead"] == [1, 4, 7, 9]


def test_a_game_in_which_nothing_has_happened_has_no_story():
    assert (episodes(start().position), regrets(start().position)) == ([], {})


def test_each_players_costliest_decision_is_the_one_furthest_from_the_coach():
    game = after(start(), "12346", "bank", "11123", "bank", "11123", "23")
    [(player, regret)] = regrets(game.position).items()
    assert (player, regret.turn) == (0, 2)
    assert regret.played == "Threw 1-1-1-2-3, held 1-1-1 and threw on with 1,000 at stake."
    assert regret.advised.startswith("The coach would have banked, for ")
    timid = advise(ZONK, [1, 2, 3, 4, 6]).expected - 100
    assert regret.cost + timid == pytest.approx(player_figures(game.position)[0].given_away)


def test_passing_up_a_rich_offer_is_a_decision_too():
    game = after(piggybacking(), "111123", "bank", "223346")
    assert regrets(game.position)[1].played.startswith("Passed up ")
    assert regrets(game.position)[1].advised.startswith("The coach would have taken over")
