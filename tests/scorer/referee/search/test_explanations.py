"""Which explanation of a sighting wins."""

import pytest

from scorer import FARKLE, FIVE_THOUSAND
from scorer.game.game import new_game
from scorer.referee.asking import first_question
from tests.support.playing import after, saw, start, thrown, totals

ARMS = {"Ann": 0.0, "Bo": 2.1, "Cy": -2.1}


def a_round(**options):
    game = start(players=tuple(ARMS), **options)
    for arm in ARMS.values():
        game = saw(game, "22346", arm=arm)
    return game


def rolling_off():
    return new_game(FIVE_THOUSAND, ["Ann", "Bo", "Cy"], roll_off=True)


def test_a_turn_whose_player_was_named_is_theirs_whoever_throws():
    game = saw(after(a_round(), {"type": "set_current", "player": 0}), "12346", arm=ARMS["Bo"])
    assert (game.position.current, game.position.questions) == (0, {})


def test_nobody_gives_up_a_clear_that_is_too_small_to_bank():
    game = saw(saw(a_round(opening=350), "22255", arm=ARMS["Ann"]), "12346", arm=ARMS["Bo"])
    assert (game.position.current, game.position.bankable) == (0, 400)


@pytest.mark.parametrize(("sight", "is_guess"), [("256|11", False), ("256", True)])
def test_a_hold_is_a_guess_only_if_it_is_out_of_view(sight, is_guess):
    assert ("(a guess)" in saw(start(), "11524", sight).last.note) == is_guess


def test_a_tapped_hold_is_not_doubted_for_being_a_poor_one():
    game = saw(after(saw(start(), "33345"), "hold 5"), "4556")
    assert (game.position.stake, game.position.questions) == (50, {})


@pytest.mark.parametrize(
    ("sight", "details"),
    [pytest.param("256|1", {"covered": "1"}, id="under a hand"), pytest.param("256|1a", {}, id="unreadable")],
)
def test_a_held_die_that_cannot_be_read_still_counts(sight, details):
    game = saw(saw(start(), "11524"), sight, **details)
    assert (game.position.stake, game.position.questions) == (200, {})


def test_a_spare_die_beside_the_first_throw_is_not_asked_about():
    game = saw(start(), "22335|3")
    assert (thrown(game), game.position.questions) == (["22335"], {})


@pytest.mark.parametrize(
    ("rules", "tapped"),
    [
        pytest.param([], ["hold 1115"], id="a hold was tapped"),
        pytest.param([FIVE_THOUSAND], [], id="no bank"),
    ],
)
def test_a_throw_after_a_long_think_is_not_doubted_where_the_player_cannot_have_banked(rules, tapped):
    first, then = ("11152", "3|1115") if tapped else ("11246", "244|11")
    game = saw(after(saw(start(*rules), first, at=0), *tapped), then, at=60)
    assert (len(thrown(game)), game.position.questions) == (2, {})


@pytest.mark.parametrize(
    ("photos", "dice", "throws"),
    [
        pytest.param(["4"], (4,), [], id="one die"),
        pytest.param(["4", "46"], (4, 6), [], id="beside the one before"),
        pytest.param(["11234"], (), ["11234"], id="all the dice skip it"),
    ],
)
def test_an_unsure_photo_is_for_the_roll_off_only_if_it_adds_one_die(photos, dice, throws):
    game = saw(rolling_off(), *photos, photo=True)
    assert (game.position.roster.roll_off, thrown(game)) == (dice, throws)


def test_two_dice_that_are_tossed_are_no_die_of_the_roll_off():
    game = saw(rolling_off(), "25")
    assert (game.position.roster.roll_off, thrown(game)) == ((), [])


@pytest.mark.parametrize(
    ("photo", "throws"),
    [
        pytest.param("256", ["11245", "256"], id="the held dice are out of the picture"),
        pytest.param("22346", ["11245", "22346"], id="none of them can be the held ones"),
    ],
)
def test_a_photo_needs_no_question_where_it_fits_one_way(photo, throws):
    game = saw(saw(start(), "11524", photo=True), photo, photo=True, at=1001)
    assert (thrown(game), game.position.questions) == (throws, {})


def test_a_die_that_was_not_in_the_last_photo_was_not_held():
    game = saw(start(), "12346", "122356", photo=True)
    assert (totals(game), len(game.position.questions)) == ([100, 0], 1)


def test_a_throw_just_after_a_photo_is_not_hasty():
    game = saw(saw(start(), "11524", photo=True), "256|11", at=1001)
    assert (thrown(game), game.position.questions) == (["11245", "256"], {})


def test_dice_that_were_plainly_thrown_are_never_passed_over_in_silence():
    game = saw(saw(start(FARKLE), "112346"), "236|14", odds=3)
    assert (thrown(game), len(game.position.questions)) == (["112346"], 1)


def test_the_camera_takes_a_die_for_the_roll_off_whatever_lies_beside_it():
    assert saw(rolling_off(), "2", "5|16").position.roster.roll_off == (2, 5)


def test_a_missed_throw_can_be_the_answer():
    game = saw(start(), "22346", "2346|5")
    assert len(first_question(game.position).question.answers) > 1
    game = after(game, {"type": "answer", "choice": "throw", "dice": [2, 3, 4, 6], "hold": [5]})
    missed, last = game.position.turns[1].throws
    assert (missed.was_unseen, missed.hold, last.dice, totals(game)) == (True, (5,), (2, 3, 4, 6), [0, 0])
