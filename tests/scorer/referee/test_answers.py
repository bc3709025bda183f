"""Answers to questions, and dice whose face is not known yet. In a sight, each letter is such a face."""

import pytest

from scorer.errors import DoesNotFit, Illegal
from scorer.play.decisions import decide_faces
from scorer.referee.asking import first_question
from tests.support.playing import adjust, after, answer, saw, start, thrown, totals


def known(game, **worth):
    return decide_faces(game, {name.encode(): (value, name) for name, value in worth.items()}, 50).game


def test_play_goes_on_with_a_guess_until_each_face_has_its_value():
    game = saw(start(), "24aab")
    assert (first_question(game.position).request, len(thrown(game))) == ("What is this face worth?", 1)
    game = saw(game, "35b|aa")
    first, game = first_question(game.position).id, known(game, a=1)
    assert (first_question(game.position).id, len(game.position.questions)) == (first, 2)
    game = known(game, b=6)
    assert (thrown(game), game.position.throws[0].hold) == (["11246", "356"], (1, 1))
    assert not game.position.questions


def test_a_face_that_is_taught_long_afterwards_puts_its_turn_right():
    game = saw(start(), "1234a", *["22346"] * 9)
    assert (totals(game), len(game.position.questions)) == ([100, 0], 1)
    game = known(game, a=1)
    assert (totals(game), game.position.questions, len(game.position.turns)) == ([200, 0], {}, 10)


def test_something_that_is_no_die_is_dropped():
    game = known(saw(start(), "12346a"), a=None)
    assert (thrown(game), game.position.questions) == (["12346"], {})


def test_the_dice_may_be_typed_instead_but_a_guess_is_not_confirmed_blind():
    game = saw(start(), "124aa")
    with pytest.raises(Illegal, match="not known"):
        after(game, {"type": "answer", "choice": "throw"})
    for action in ({"type": "roll"}, {"type": "answer", "choice": "throw"}):
        typed = after(game, action | {"dice": [1, 2, 4, 6, 6]})
        assert (thrown(typed), typed.position.questions) == (["12466"], {})


def test_an_answer_without_dice_means_those_on_the_sheet_or_else_those_that_were_read():
    guessed, passed_over = saw(start(), "1246"), saw(start(), "22346", odds=0)
    assert (len(thrown(guessed)), thrown(passed_over)) == (1, [])
    for game, dice in ((guessed, thrown(guessed)), (passed_over, ["22346"])):
        done = after(game, answer("throw"))
        assert (thrown(done), done.position.questions) == (dice, {})


def test_dice_that_make_no_throw_are_refused_unless_they_are_still_being_amended():
    game = saw(start(), "234")
    with pytest.raises(Illegal, match="do not fit"):
        after(game, answer("throw", "1234"))
    [question] = after(game, answer("amend", "1234")).position.questions.values()
    assert (question.dice, question.missing) == ((1, 2, 3, 4), 1)


def test_amended_dice_that_the_later_throws_cannot_follow_are_refused():
    game = after(saw(start(), "11234?5"), "256", "bank")
    with pytest.raises(DoesNotFit, match="score sheet"):
        after(game, answer("amend", "22346"))


def test_teaching_a_face_leaves_the_questions_that_do_not_show_it_as_they_are():
    game = saw(start(), "2234a", *["22346"] * 7, "234")
    game = after(game, answer("amend", "1234"))
    [question] = known(game, a=6).position.questions.values()
    assert question.dice == (1, 2, 3, 4)


def test_teaching_a_face_gives_no_later_throw_to_a_turn_that_a_person_has_banked():
    game = saw(after(saw(start(), "1234a"), "bank"), "2236|1", odds=3)
    game = known(game, a=6)
    assert (thrown(game), totals(game)) == (["12346"], [100, 0])


def test_teaching_a_face_does_not_open_a_throw_to_hindsight_again():
    game = known(after(saw(start(), "a234?56"), adjust(1, 50)), a=2)
    assert thrown(saw(game, "1246|5"))[0] == thrown(game)[0] == "22346"


@pytest.mark.parametrize("later", ["22346", "2346|1"], ids=["the next turn", "a hold that settles the guess"])
def test_a_die_that_a_person_has_added_outlasts_later_throws_while_another_is_missing(later):
    game = after(saw(start(), "234"), answer("amend", "2345"))
    game = saw(game, later)
    id, question = next(iter(game.position.questions.items()))
    assert (id, question.dice, question.missing) == (0, (2, 3, 4, 5), 1)
    assert question.answers[0].dice == game.position.turns[0].throws[0].dice
    assert thrown(after(game, answer("amend", "12345") | {"question": first_question(game.position).id})) == [
        "12345",
        later.partition("|")[0],
    ]
