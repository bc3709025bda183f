import pytest

from scorer import FIVE_THOUSAND, WIMPOUT
from scorer.reports.fairness import Fairness, fairness
from scorer.reports.figures import camera_figures, game_figures, player_figures
from tests.support.playing import after, banked, fix, saw, start


def test_luck_is_kept_apart_from_skill():
    timid, sound = player_figures(after(start(), "11234", "bank", "11123", "bank").position)
    assert (timid.given_away, sound.given_away) == (pytest.approx(52.4, abs=0.1), 0)
    assert timid.luck - timid.given_away == pytest.approx(200 - 300.272, abs=0.01)
    assert sound.luck == pytest.approx(1000 - 300.272, abs=0.01)
    loser = player_figures(after(start(), "11123", "23").position)[0]
    assert (loser.biggest_loss, loser.zonk_rate, (loser + sound).best_turn) == (1000, 1, 1000)


def test_the_fairness_test():
    assert "Too few" in fairness(after(start(), "11111").position).verdict
    assert "look fair" in Fairness((22, 18, 20, 25, 17, 18)).verdict
    assert "Suspicious" in Fairness((50, 14, 14, 14, 14, 14)).verdict
    uneven = Fairness((120, 80, 110, 90, 100, 100))
    assert (uneven.chi_square, uneven.p_value) == (10, pytest.approx(0.0752352))


def test_the_cameras_record_counts_corrected_throws():
    game = after(saw(start(), "22346", "22346", "22346", "22346"), fix(0, 0, "23346"), "12346")
    record = camera_figures(game.position)
    assert (record.right, record.throws) == (3, 4)


ZONK_TAP = {"type": "score_turn", "points": 0}


@pytest.mark.parametrize(
    ("typed", "by_hand"),
    [
        (["22346"], [ZONK_TAP]),
        (["11124", "23"], ["11124", ZONK_TAP]),
        (["11234", "hold 1", "2346"], ["11234", "hold 1", ZONK_TAP]),
        (["11155", "12346", "2346"], ["11155", "12346", ZONK_TAP]),
        (["11234", "bank"], ["11234", {"type": "score_turn", "points": 200}]),
    ],
)
def test_figures_are_the_same_however_the_turns_end_was_entered(typed, by_hand):
    ann, other = (player_figures(after(start(), *moves).position)[0] for moves in (typed, by_hand))
    assert ann == other
    assert ann.luck


def test_a_player_who_enters_no_dice_is_lucky_by_what_they_made_beyond_the_average():
    game = after(start(players=["Ann"]), ZONK_TAP, {"type": "score_turn", "points": 600})
    [ann] = player_figures(game.position)
    assert (ann.luck, ann.given_away) == (pytest.approx(600 - 2 * 300.272, abs=0.01), 0)


def test_dice_that_fair_ones_match_one_time_in_twenty_to_a_hundred_are_only_a_little_uneven():
    assert "A little uneven" in Fairness((125, 75, 100, 100, 100, 100)).verdict  # chi-square 12.5, p 0.029


def test_the_biggest_loss_of_two_games_is_the_larger():
    ann, bo = player_figures(after(start(), "11123", "23", "11234", "234").position)
    assert (ann + bo).biggest_loss == 1000


def test_a_turn_that_is_void_skipped_or_in_play_is_not_counted():
    game = after(banked(start(FIVE_THOUSAND), 100), "skip", "12346")
    assert [each.turns for each in player_figures(game.position)] == [0, 0]


def test_a_player_s_best_turns_are_their_own_banks():
    best = game_figures(banked(start(), 300, 500, 0).position).best_turns
    assert {name: [turn.points for turn in turns] for name, turns in best.items()} == {
        "Ann": [300],
        "Bo": [500],
    }


def test_the_sun_is_counted_as_the_3_whose_place_it_has():
    assert fairness(after(start(WIMPOUT), "02346").position).counts == (0, 1, 2, 1, 0, 1)
