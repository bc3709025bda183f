"""The words of a question, its buttons, and the dice that are ringed in its picture."""

import pytest
from msgspec.structs import replace

from scorer import FIVE_THOUSAND
from scorer.play.decisions import decide_sighting
from scorer.referee.asking import first_question, in_order
from tests.support.playing import after, banked, saw, sighting, start, thrown

MOVED = {"odds": 0}  # as likely as thrown


def asked(*sights, rules=(), **details):
    """Returns the question to answer first. The details are those of the last sight."""
    return first_question(saw(saw(start(*rules), *sights[:-1]), sights[-1], **details).position)


@pytest.mark.parametrize(
    ("sights", "details", "words"),
    [
        (["1246"], {}, "Add the missing die. I see 4 of 5 dice"),
        (["234"], {}, "Add the missing dice. I see 3 of 5 dice"),
        (["1123466"], {}, "Tap the false die, and remove it. I see 7 dice, and the game has 5."),
        (["234566"], {}, "Check which dice were thrown. I see 6 dice, and the game has 5."),
        (["11234?5"], {"doubt": "A die is blurred."}, "tap any that is wrong. A die is blurred."),
        (["12345", "234|1"], {}, "I see 3 dice thrown and 1 lying aside, which does not add up."),
        (["1"], {"photo": True}, "I see 1 die thrown, which does not add up."),
        (["22346"], MOVED, "Was this thrown? The dice may only have been moved."),
        (["11524", "236|11"], {"odds": -2}, "Ann had 250 at stake, and the dice may only have been moved."),
        (["12346", "2236|1"], {"odds": -4, "rules": [FIVE_THOUSAND]}, "thrown? The dice may only have been"),
    ],
)
def test_a_question_says_what_to_do_and_why(sights, details, words):
    assert words in asked(*sights, **details).text


def test_no_stake_is_named_once_the_player_has_held_and_must_mean_to_throw():
    game = saw(after(saw(start(), "11524"), "hold 11"), "236|11", odds=-4)
    assert first_question(game.position).text == "Was this thrown? The dice may only have been moved."


@pytest.mark.parametrize(
    ("sights", "details", "label"),
    [
        (["11234?5"], {}, "Ann threw 1-1-2-3-4"),
        (["12346", "1234?5"], {}, "Ann held 1 and threw 1-2-3-4"),
        (["12346", "12345?6"], {}, "Ann banked, and Bo threw 1-2-3-4-5"),
        (["12346", "55523"], {"rules": [FIVE_THOUSAND]}, "Ann scored nothing, and Bo threw 2-3-5-5-5"),
        (["11524", "2346", "1|2346"], {}, "It belongs to the throw before"),
        (["22346"], MOVED, "Not a throw"),
    ],
)
def test_the_first_button_says_what_the_sheet_has(sights, details, label):
    assert next(iter(asked(*sights, **details).answers.values())) == label


def test_the_buttons_for_a_throw_from_another_seat_name_each_player():
    game = start(players=("Ann", "Bo", "Cy"))
    for arm in (0.0, 2.1, -2.1, 2.1):
        game = saw(game, "22346", arm=arm)
    labels = list(first_question(game.position).answers.values())
    assert labels[:2] == ["Bo threw 2-2-3-4-6", "Ann threw 2-2-3-4-6"]


@pytest.mark.parametrize(
    ("sights", "details", "ringed"),
    [
        pytest.param(["11234?5"], {}, [4], id="an unsure die"),
        pytest.param(["11234"], {"cocked": True}, [4], id="a cocked die"),
        pytest.param(["11524", "236|11"], {"odds": -2}, [2, 3, 6], id="all that may only have been moved"),
        pytest.param(["11524", "236|11"], {"after_gap": True}, [2, 3, 6], id="all that changed unseen"),
        pytest.param(["11524", "2346", "1|2346"], {}, [1], id="a late die"),
        pytest.param(["1246"], {}, [], id="none where one is missing"),
        pytest.param(["1246"], {"odds": 3}, [], id="none beside a guess, though they may have been moved"),
    ],
)
def test_the_doubtful_dice_are_ringed(sights, details, ringed):
    assert [die.value for die in asked(*sights, **details).doubtful_dice] == ringed


def test_dice_that_are_short_and_were_passed_over_are_no_guess():
    game = saw(start(), "1246", odds=0)
    question = first_question(game.position)
    assert (thrown(game), question.question.missing, question.guessed) == ([], 1, False)
    assert question.request == "Was this thrown?"


def test_a_question_that_the_winner_waits_for_comes_before_later_ones():
    game = saw(start(target=1000, ending="last_turn"), "11234?5")
    game = after(saw(game, "22346", cocked=True), "23366", now=2000)
    decisive, later = game.position.questions
    assert in_order(game.position) == [later, decisive]
    assert in_order(banked(game, 1000, 800).position) == [decisive, later]


def test_the_button_for_a_bank_that_would_end_the_game_names_no_next_player():
    game = saw(saw(banked(start(target=1000), 900, 0), "22255", arm=0.0), "12346", arm=0.7)
    assert "Ann banked" in first_question(game.position).answers.values()


def test_a_face_is_not_asked_about_in_dice_that_were_probably_not_thrown():
    assert asked("22346", "123a|5").request == "Was this thrown?"


def test_a_die_under_a_hand_is_not_ringed_however_unsure_it_is():
    seen = sighting("11234?5|2?6", at=1000)
    *in_view, under_a_hand = seen.dice
    seen = replace(seen, dice=(*in_view, replace(under_a_hand, covered=True)))
    question = first_question(decide_sighting(start(), seen, 1000).game.position)
    assert [die.value for die in question.doubtful_dice] == [4]
