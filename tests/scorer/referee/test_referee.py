"""What the referee makes of a sighting, and when it asks."""

import pytest

from scorer import FIVE_THOUSAND
from scorer.game.game import new_game
from scorer.referee.asking import first_question as question
from tests.support.playing import after, banked, saw, start, thrown, totals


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
        (["11524", "34|11", "1|1134"], 0, 200, [0, 0], "a fallen die in mid-turn"),
    ],
)
def test_what_is_inferred(sights, current, stake, scores, note):
    game = saw(start(), *sights)
    position = game.position
    assert (position.current, position.stake, totals(game)) == (current, stake, scores), note
    assert not position.questions, note


@pytest.mark.parametrize(
    ("sights", "current", "stake", "scores", "asks"),
    [
        (["11524", "2346", "1|2346"], 1, 0, [250, 0], "Is this part of the throw before?"),
        (["11524", "34", "1|34"], 1, 0, [0, 0], "Is this part of the throw before?"),
        (["11234?5"], 0, 0, [0, 0], "Check the dice"),
    ],
    ids=[
        "a fallen die, or the held one",
        "a zonk, and then a held die is put down",
        "an unsure die",
    ],
)
def test_the_likelier_of_two_readings_is_on_the_sheet_and_in_question(sights, current, stake, scores, asks):
    game = saw(start(), *sights)
    assert (game.position.current, game.position.stake, totals(game)) == (current, stake, scores)
    assert asked(game).startswith(asks)


def test_an_unsure_die_that_changes_no_score_is_not_asked_about():
    assert not saw(start(), "11234?6").position.questions


def test_a_guess_is_marked_and_one_tap_takes_back_all_that_was_inferred():
    before = saw(start(), "11524")
    assert "held 1-1 (a guess)" in saw(before, "256").last.note
    banked_by_camera = saw(before, "12346")
    for tap in ("undo", {"type": "discard_roll", "turn": 1, "roll": 0}):
        assert after(banked_by_camera, tap).position == before.position


def test_a_missing_die_is_guessed_and_no_later_throw_waits():
    game = saw(start(), "1246", "22346", "12346")
    assert ("4 of 5" in asked(game), totals(game), len(thrown(game))) == (True, [100, 0], 3)
    game = after(game, answer("throw", dice=[1, 1, 2, 4, 6]))
    assert (totals(game), game.position.current, game.position.questions) == ([200, 0], 0, {})


def test_a_shortfall_is_a_question_where_held_dice_stay_in_view():
    game = saw(start(), "11524", "256|11", "11524", "34|11")
    assert game.position.questions
    game = saw(game, "1|1134")
    assert (game.position.pending.dice, game.position.questions) == ((1, 3, 4), {})


@pytest.mark.parametrize(("first", "then"), [("11152", "3"), ("11246", "244|11")])
def test_a_zonk_after_a_long_think_is_on_the_sheet_and_stays_in_question(first, then):
    game = saw(start(), first, at=0)
    assert not saw(game, then, at=5).position.questions
    game = saw(game, then, at=60)
    assert (totals(game), game.position.current, "Ann had" in asked(game)) == ([0, 0], 1, True)
    game = saw(game, "12346", "22346", "22346")
    assert (totals(game)[0], len(game.position.questions)) == (0, 1)
    assert totals(after(game, answer("ignore")))[0] == saw(start(), first).position.bankable


def test_a_die_that_is_thrown_again_can_be_counted_as_that():
    game = saw(start(), "11524", "3|1124")
    assert after(game, answer("rethrow")).position.pending.dice == (1, 1, 2, 3, 4)


def test_a_cocked_die_is_thrown_again():
    game = saw(start(), "11524", doubt="A die is cocked.", cocked=True)
    assert "cocked" in asked(game)
    assert saw(game, "1|1125").position.pending.dice == (1, 1, 1, 2, 5)


def test_a_forbidden_bank_is_asked_about():
    game = saw(start(FIVE_THOUSAND), "12346", "55523")
    assert "could not bank" in asked(game)
    assert after(game, answer("pass")).position == game.position
    assert (totals(game), game.position.current, game.position.bankable) == ([0, 0], 1, 500)


def test_the_next_throw_of_all_the_dice_shows_the_winning_bank_and_nothing_reopens_it():
    game = saw(banked(start(), 9900, 0), "12346", "22346")
    assert (game.position.winner, totals(game)) == (0, [10000, 0])
    assert saw(game, "2346|1", "15", "3", "11155").version == game.version


def test_a_move_by_hand_and_by_camera_counts_once():
    for dice in ("11155", "22346"):
        for game in (saw(after(start(), dice, now=999), dice), after(saw(start(), dice), dice, now=1001)):
            assert [len(turn.throws) for turn in game.position.turns] == [1]
    assert totals(saw(after(saw(start(), "11524"), "bank"), "12346")) == [250, 0]
    assert saw(after(saw(start(), "11524"), "hold 15"), "256").position.stake == 150
    assert not after(saw(start(), "1246"), "11246").position.questions


def test_the_same_values_thrown_twice_are_two_throws():
    assert len(saw(start(), "22346", "22346").position.turns) == 2


def test_the_roll_off_by_camera_and_skipped_by_just_playing():
    game = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    assert saw(game, "2", "5|2").position.current == 1
    assert saw(game, "12346").position.pending


@pytest.mark.parametrize("sight", ["2346|15", "234|1", "234566"])
def test_a_count_that_does_not_add_up_is_never_scored_silently(sight):
    assert saw(start(), "12345", sight).position.questions


def test_a_throw_that_nobody_saw_is_guessed_from_what_is_held_and_keeps_the_seats_right():
    game = saw(start(), "22346", "2346|5", unread=0)
    assert game.position.questions
    game = saw(start(), "22346", "346|15", "12346")
    assert (game.position.current, game.position.turns[1].player, len(game.position.questions)) == (0, 1, 1)


def test_for_missing_dice_adding_them_is_the_likeliest_answer():
    assert [question(saw(start(), sight).position).question.missing for sight in ("1246", "234")] == [1, 2]


def test_a_spare_die_that_lay_there_all_turn_is_not_counted():
    assert saw(start(), "11524|6", "256|116").position.stake == 200


def test_the_rules_settle_which_die_was_held_when_the_camera_cannot():
    game = saw(saw(start(), "12346"), "12355", odds=8, die_odds=(1, 7, 7, 7, 7), arm=None)
    assert "Did Ann bank?" in asked(game)
    game = saw(saw(start(FIVE_THOUSAND), "12346"), "12355", odds=8, die_odds=(0.5, 7, 7, 7, 7))
    assert (game.position.stake, game.position.pending.dice) == (100, (2, 3, 5, 5))


def test_dice_that_were_probably_only_moved_are_ignored_or_asked_about():
    before = saw(start(), "11524")
    assert saw(before, "256|11", odds=-6, die_odds=(5, 5, 5, -9, -9)).version == before.version
    assert "Was this thrown?" in asked(saw(before, "236|11", odds=-1, die_odds=(5, 5, 5, -9, -9)))


def test_dice_that_changed_during_a_gap_are_asked_about_unless_they_were_typed():
    assert "could not see" in asked(saw(start(), "22346", after_gap=True))
    assert not saw(after(start(), "11524", "256"), "11256", after_gap=True).position.questions


ARMS = {"Ann": 0.0, "Bo": 2.1, "Cy": -2.1}


def threw(game, *throws):
    for name, _, sight in (throw.partition(" ") for throw in throws):
        game = saw(game, sight, arm=ARMS[name])
    return game


def a_round():
    return threw(start(players=tuple(ARMS)), "Ann 22346", "Bo 22346", "Cy 22346")


def test_a_throw_from_the_wrong_seat_is_asked_about():
    game = threw(a_round(), "Ann 12346", "Cy 52346")
    assert asked(game).startswith("Is it Cy's turn?")
    assert game.position.current == 2
    assert after(game, answer("bank")).position.current == 1


def test_the_arm_tells_a_bank_after_a_clear_from_throwing_on():
    for name, scores in (("Ann", [0, 0, 0]), ("Bo", [300, 0, 0])):
        game = threw(a_round(), "Ann 22255", f"{name} 12346")
        assert (totals(game), game.position.questions) == (scores, {})


def test_two_who_change_chairs_are_asked_about_once():
    game = after(threw(a_round(), "Bo 22346"), answer("throw"))
    game = threw(game, "Ann 22346", "Cy 22346", "Bo 22346")
    assert ([turn.player for turn in game.position.turns[3:]], game.position.questions) == ([0, 1, 2, 0], {})


def test_whoever_has_just_played_may_throw_for_the_next():
    game = threw(a_round(), "Cy 22346")
    assert (game.position.turns[3].player, game.position.questions) == (0, {})


def test_arms_seen_from_another_view_say_nothing():
    assert not saw(a_round(), "22346", arm=ARMS["Bo"], view=77).position.questions


def test_somebody_elses_toying_is_not_the_next_throw():
    before = threw(a_round(), "Ann 11152")
    assert threw(before, "Bo 3|1115").position.turns == before.position.turns
    assert threw(before, "Ann 3|1115").position.current == 1
