import pytest

from scorer import FIVE_THOUSAND, ZONK, Illegal, Malformed
from scorer.errors import Stale
from scorer.game import adjusting
from scorer.game.adjusting import adjustment_lines
from scorer.game.game import new_game, rematch
from scorer.play.actions import about
from scorer.reports.figures import player_figures
from tests.support.playing import adjust, after, banked, piggybacking, saw, start, totals

THREE = ("Ann", "Bo", "Cy")


def test_an_adjustment_changes_a_total_and_is_no_turn():
    before = after(banked(start(), 300, 800), "11234")
    game = after(before, adjust(1, -500, "  dice on the floor "))
    assert (totals(game), game.position.turns, game.position.bankable) == (
        [300, 300],
        before.position.turns,
        200,
    )
    assert game.last.note == "500 off Bo (dice on the floor). Bo has 300."
    assert after(game, "undo").position == before.position
    assert player_figures(game.position) == player_figures(before.position)


def test_it_leaves_an_offer_standing():
    assert after(piggybacking(), "444123", "bank", adjust(0, -100)).position.offer.points == 500


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (adjust(0, 0), Malformed, "of 0 would change nothing"),
        (adjust(0, -(10**9) - 1), Malformed, "at most 1,000,000,000"),
        (adjust(0, 5, "x" * 201), Malformed, "The reason can have at most 200"),
        (adjust(0, 5, "two\nlines"), Malformed, "line breaks"),
        (adjust(2, 5), Illegal, "no player number 2"),
        (adjust(-1, 5), Illegal, "no player number -1"),
        ({"type": "correct_adjustment", "adjustment": 0, "points": 0}, Malformed, "of 0"),
        ({"type": "correct_adjustment", "adjustment": 0, "player": 7}, Illegal, "no player number 7"),
        ({"type": "correct_adjustment", "adjustment": -1, "points": 5}, Illegal, "no adjustment number -1"),
        ({"type": "delete_adjustment", "adjustment": 1}, Illegal, "no adjustment number 1"),
    ],
)
def test_refusals_name_their_cause(action, error, cause):
    with pytest.raises(error, match=cause):
        after(after(start(), adjust(0, 100)), action)


def test_none_is_made_after_the_end_or_beyond_the_limit(monkeypatch):
    with pytest.raises(Illegal, match="game is over"):
        after(banked(start(), 10_000), adjust(0, -500))
    monkeypatch.setattr(adjusting, "MOST_ADJUSTMENTS", 1)
    with pytest.raises(Illegal, match="at most 1 adjustments"):
        after(start(), adjust(0, 5), adjust(0, 5))


def test_it_can_be_corrected_and_struck_out():
    game = banked(after(start(), adjust(0, 100, "a bet"), adjust(1, 50)), 300)
    corrected = after(game, {"type": "correct_adjustment", "adjustment": 0, "player": 1, "points": -200})
    assert totals(corrected) == [300, -150]
    assert corrected.last.note == "100 to Ann (a bet) corrected to 200 off Bo (a bet)."
    assert totals(after(game, {"type": "delete_adjustment", "adjustment": 0})) == [300, 50]


def test_two_screens_that_enter_it_count_once_whatever_is_thrown_meanwhile():
    seen = start()
    tapped = adjust(1, -500) | {"about": about(seen, "adjust", {})}
    once = after(seen, "11234", tapped)
    with pytest.raises(Stale):
        after(once, tapped)


def test_hits_follow_it_both_ways():
    game = after(banked(start(), 900), adjust(0, 1200))
    assert game.hits_owed(0) == 2
    lowered = after(game, {"type": "take_hit", "player": 0}, adjust(0, -1500))
    assert lowered.hits_owed(0) == 0
    assert [banked(lowered, 0, points).hits_owed(0) for points in (400, 1400)] == [0, 1]
    assert after(start(hits="turn"), adjust(0, 3000)).hits_owed(0) == 0


def test_only_a_positive_one_puts_a_player_on_the_board():
    game = after(start(FIVE_THOUSAND), "52346", adjust(0, 10), adjust(1, -10))
    assert [score.opened for score in game.position.standing.scores] == [True, False]
    assert totals(after(game, "bank")) == [60, -10]


@pytest.mark.parametrize("options", [{}, {"ending": "last_turn"}, {"exact_finish": True}])
def test_reaching_the_target_by_one_takes_the_players_next_bank(options):
    game = banked(after(start(**options), adjust(0, 10_500)), 0, 100)
    assert game.position.phase == "playing"
    assert banked(game, 50).position.standing.leader == 0


def test_in_a_final_round_the_score_to_beat_follows_and_the_highest_total_wins():
    game = banked(start(FIVE_THOUSAND, THREE), 5200, 4900)
    lowered = after(game, adjust(0, -100))
    assert (lowered.position.to_beat, lowered.position.current) == (5100, 2)
    assert banked(after(game, adjust(0, -500)), 0).position.winner == 1
    assert banked(after(game, adjust(0, -300)), 0).position.winner == 0  # a tie
    assert banked(after(game, adjust(2, 6000)), 0).position.winner == 2


def test_a_tie_stays_with_whoever_got_there_first():
    game = after(banked(start(), 100, 100), adjust(1, 400), adjust(0, 400), "end_game")
    assert game.position.winner == 1


def test_it_keeps_its_place_as_turns_come_and_go():
    game = banked(after(banked(start(), 100, 200), adjust(0, 1000)), 300)
    inserted = after(game, {"type": "insert_turn", "turn": 0, "player": 0, "points": 50})
    deleted = after(game, {"type": "delete_turn", "turn": 0})
    lines = [line for each in (game, inserted, deleted) for line in adjustment_lines(each.position)]
    assert [line.total for line in lines] == [1100, 1150, 1000]


def test_one_that_a_correction_puts_after_the_end_does_not_count():
    game = after(banked(start(), 100), adjust(1, 700), {"type": "correct_turn", "turn": 0, "points": 10_000})
    [line] = adjustment_lines(game.position)
    assert (totals(game), line.void) == ([10_000, 0], "the game had already ended")


def test_it_outlives_the_throw_before_it_turning_out_to_be_none():
    game = after(
        saw(start(), "22346", after_gap=True), adjust(0, 700), {"type": "answer", "choice": "ignore"}
    )
    assert (game.position.turns, totals(game)) == ((), [700, 0])


def test_it_counts_once_however_long_the_camera_plays_on():
    game = saw(after(start(), adjust(0, 700)), *["22346", "23346"] * 8, "11234")
    assert (len(game.position.turns), totals(game)) == (17, [700, 0])


def test_a_game_starts_from_scores_on_paper_and_its_rematch_from_nothing():
    game = new_game(FIVE_THOUSAND, THREE, scores=[1200, 0, -50])
    assert (totals(game), game.position.round_number, game.position.current) == ([1200, 0, -50], 1, 0)
    assert [score.opened for score in game.position.standing.scores] == [True, False, False]
    assert totals(rematch(game)) == [0, 0, 0]


def test_scores_from_paper_owe_no_hits_and_can_win_a_game_that_is_ended():
    game = new_game(ZONK, THREE, scores=[0, 7900, 0])
    game = after(game, {"type": "correct_adjustment", "adjustment": 0, "points": 8900})
    assert (game.hits_owed(1), banked(game, 0, 100).hits_owed(1)) == (0, 1)
    assert after(banked(game, 300), "end_game").position.winner == 1


@pytest.mark.parametrize(
    "action", [adjust(2, 5), {"type": "correct_adjustment", "adjustment": 0, "player": 2}]
)
def test_an_unknown_player_is_refused_in_the_middle_of_a_turn_too(action):
    with pytest.raises(Illegal, match="no player number 2"):
        after(after(start(), adjust(0, 100), "11234"), action)


def test_its_line_has_a_reason_only_while_one_is_given():
    game = after(start(), adjust(0, 10**9))
    assert game.last.note == "1,000,000,000 to Ann. Ann has 1,000,000,000."
    game = after(game, {"type": "correct_adjustment", "adjustment": 0, "reason": "a bet"})
    assert game.last.note == "1,000,000,000 to Ann corrected to 1,000,000,000 to Ann (a bet)."
