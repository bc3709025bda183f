"""The story's episodes, and the decisions that the coach would have made otherwise."""

import pytest

from scorer import FIVE_THOUSAND, ZONK, advise
from scorer.game.game import new_game
from scorer.reports.figures import player_figures
from scorer.reports.story import episodes, regrets
from tests.support.playing import adjust, after, banked, piggybacking, start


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


def told(game):
    return [(each.heading, each.text) for each in episodes(game.position) if each.heading != "The best turn"]


def test_drawing_level_is_not_taking_the_lead():
    assert told(banked(start(), 0, 500, 500)) == [("The lead", "Bo banked 500 and went ahead.")]


def test_nobody_leads_without_a_point():
    assert told(banked(after(start(), adjust(0, -200), adjust(1, -100)), 200)) == []


def test_a_bank_that_leaves_its_player_behind_takes_no_lead():
    assert told(banked(start(), 500, 100)) == [("The lead", "Ann banked 500 and went ahead.")]


def test_a_lone_player_takes_no_lead_and_wins_by_no_margin():
    assert told(banked(start(players=["Ann"]), 10_000)) == [("The win", "Ann won with 10,000.")]


def test_only_a_zonk_that_lost_something_is_the_largest():
    assert told(after(start(players=["Ann"]), "11123", "bank", "22346")) == []


def test_a_game_that_was_won_on_paper_has_no_turn_to_tell():
    assert told(after(new_game(ZONK, ["Ann", "Bo"], scores=[500, 0]), "end_game")) == []


@pytest.mark.parametrize(
    ("moves", "played", "advised"),
    [
        (["12346", "bank"], "Threw 1-2-3-4-6, held 1 and banked 100.", "thrown on"),
        (["11234", "bank"], "Threw 1-1-2-3-4, held 1-1 and banked 200.", "held 1 and thrown on"),
        (["11123", "23", "skip", "12346", "bank"], "Threw 1-1-1-2-3, held 1-1-1 and threw on", "banked"),
    ],
)
def test_a_regret_says_what_was_done_and_only_what_the_coach_would_change(moves, played, advised):
    regret = regrets(after(start(), *moves).position)[0]
    assert regret.played.startswith(played)
    assert regret.advised.startswith(f"The coach would have {advised}, for ")


def test_taking_over_a_poor_offer_is_a_decision_too():
    regret = regrets(after(piggybacking(), "222155", "hold 22255", "bank", "2").position)[1]
    assert regret.played == "Took over 300 with one die."
    assert regret.advised.startswith("The coach would have thrown all six dice afresh")


def test_a_zonk_after_the_end_is_no_part_of_the_story():
    game = after(banked(start(), 50), "11123", "23", {"type": "correct_turn", "turn": 0, "points": 10_000})
    assert "The largest zonk" not in dict(told(game))
