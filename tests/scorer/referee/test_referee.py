import pytest

from scorer import FIVE_THOUSAND
from scorer.game.game import new_game
from scorer.referee.referee import question
from tests.support.playing import after, banked, saw, start, totals


def answer(choice, **more):
    return {"type": "answer", "choice": choice, **more}


def asked(game):
    return question(game.position).text


@pytest.mark.parametrize(
    ("sights", "current", "stake", "scores", "note"),
    [
        (["11524", "256|15"], 0, 150, [0, 0], "the dice seen aside were held"),
        (["11524", "256"], 0, 200, [0, 0], "out of view, the best hold of that many"),
        (["11524", "256|11", "12|115"], 0, 250, [0, 0], "dice held earlier are not held again"),
        (["22255", "12346"], 0, 300, [0, 0], "a clear"),
        (["11524", "12346"], 1, 0, [250, 0], "a bank, and the next player's throw"),
        (["22346", "12346"], 1, 0, [0, 0], "a zonk"),
        (["22346", "1|2234", "55"], 1, 0, [0, 0], "fiddling between turns"),
        (["2346", "1|2346"], 0, 0, [0, 0], "a fallen die completes the first throw"),
        (["11524", "2346", "1|2346"], 1, 0, [250, 0], "a fallen die shows that it was no hold, and no zonk"),
        (["11524", "34", "1|34"], 0, 200, [0, 0], "a fallen die in mid-turn"),
    ],
)
def test_what_is_inferred(sights, current, stake, scores, note):
    game = saw(start(), *sights)
    position = game.position
    assert (position.current, position.stake, totals(game), position.waiting) == (
        current,
        stake,
        scores,
        (),
    ), note


def test_a_guess_is_marked_and_one_tap_takes_back_all_that_was_inferred():
    before = saw(start(), "11524")
    assert "held 1-1 (a guess)" in saw(before, "256").last.note
    banked_by_camera = saw(before, "12346")
    for tap in ("undo", {"type": "discard_roll", "turn": 1, "roll": 0}):
        assert after(banked_by_camera, tap).position == before.position


def test_a_missing_die_is_asked_about_and_no_later_throw_is_lost():
    game = saw(start(), "1246", "125", "22346")
    assert "4 of 5" in asked(game)
    game = after(game, answer("throw", dice=[1, 1, 2, 4, 6]))
    assert (totals(game), game.position.current, game.position.waiting) == ([350, 0], 0, ())


def test_a_shortfall_is_a_question_where_held_dice_stay_in_view():
    game = saw(start(), "11524", "256|11", "11524", "34|11")
    assert "4 of 5" in asked(game)
    assert saw(game, "1|1134").position.pending.dice == (1, 3, 4)


def test_an_idle_die_does_not_silently_zonk_a_finished_turn():
    game = saw(start(), "11155", at=0)
    assert "would zonk Ann's 1,100" in asked(saw(game, "3", at=60))
    assert not saw(game, "3", at=5).position.waiting


def test_a_question_about_toying_lapses_when_play_goes_on():
    game = saw(start(), "11524", "3|1124")
    assert "no hold" in asked(game)
    assert after(game, answer("rethrow")).position.pending.dice == (1, 1, 2, 3, 4)
    assert totals(saw(game, "12346")) == [250, 0]


def test_a_cocked_die_is_thrown_again():
    game = saw(start(), "11524", doubt="A die is cocked.", cocked=True)
    assert "cocked" in asked(game)
    assert saw(game, "1|1125").position.pending.dice == (1, 1, 1, 2, 5)


def test_a_forbidden_bank_is_asked_about():
    game = saw(start(FIVE_THOUSAND), "12346", "55523")
    assert "could not bank" in asked(game)
    game = after(game, answer("pass"))
    assert (totals(game), game.position.current, game.position.bankable) == ([0, 0], 1, 500)


def test_a_winning_bank_waits_for_a_tap():
    game = saw(banked(start(), 9900, 0), "12346", "22346")
    assert game.position.winner is None
    game = after(game, "bank")
    assert (game.position.winner, game.position.waiting) == (0, ())


def test_a_move_by_hand_and_by_camera_counts_once():
    for dice in ("11155", "22346"):
        for game in (saw(after(start(), dice, now=999), dice), after(saw(start(), dice), dice, now=1001)):
            assert [len(turn.throws) for turn in game.position.turns] == [1]
    assert totals(saw(after(saw(start(), "11524"), "bank"), "12346")) == [250, 0]
    assert saw(after(saw(start(), "11524"), "hold 15"), "256").position.stake == 150
    assert not after(saw(start(), "1246"), "11246").position.waiting


def test_the_same_values_thrown_twice_are_two_throws():
    assert len(saw(start(), "22346", "22346").position.turns) == 2


def test_the_roll_off_by_camera_and_skipped_by_just_playing():
    game = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    assert saw(game, "2", "5|2").position.current == 1
    assert saw(game, "12346").position.pending
