"""Dice whose face is not known yet. In a sight, each letter is such a face."""

import pytest

from scorer.errors import Illegal
from scorer.play.decisions import decide_faces
from scorer.referee.asking import first_question
from tests.support.playing import after, saw, start, thrown, totals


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
