import pytest

from scorer.errors import Illegal
from scorer.game.records import Sighting, UnknownFace
from scorer.play.decisions import decide_faces, decide_sighting, play
from scorer.referee.queue import question, question_id
from tests.support.playing import start

SKULL, STAR = UnknownFace(b"skull", odds=5), UnknownFace(b"star", odds=5)


def seen(game, dice, *unknown, aside=(), at=1.0):
    odds = (5.0,) * len(dice) + (-5.0,) * len(aside)
    return decide_sighting(
        game, Sighting(dice, aside, at=at, odds=6, die_odds=odds, unknown=unknown), at
    ).game


def known(game, **worth):
    return decide_faces(game, {name.encode(): value for name, value in worth.items()}, 50).game


def thrown(game):
    return [throw.dice for turn in game.position.turns for throw in turn.throws]


def test_a_throw_waits_for_each_of_its_faces_and_later_throws_wait_behind_it():
    game = seen(start(), (2, 4), SKULL, SKULL, STAR)
    assert (question(game.position).request, thrown(game)) == ("What is this face worth?", [])
    assert game.last.note == "The camera saw 2-4-?-?-?, which needs a look."
    game = seen(game, (3, 5), UnknownFace(b"skull", False, -5), UnknownFace(b"skull", False, -5), STAR, at=30)
    first, game = question_id(game.position), known(game, skull=1)
    assert (question_id(game.position) != first, thrown(game)) == (True, [])
    game = known(game, star=6)
    assert (thrown(game), game.position.throws[0].hold) == ([(1, 1, 2, 4, 6), (3, 5, 6)], (1, 1))
    assert not game.position.waiting


def test_something_that_is_no_die_is_dropped():
    assert thrown(known(seen(start(), (1, 2, 3, 4, 6), STAR), star=None)) == [(1, 2, 3, 4, 6)]
    assert not known(seen(start(), (), STAR), star=None).position.waiting


def test_the_dice_may_be_typed_instead_but_not_guessed():
    game = seen(start(), (1, 2, 4), STAR, STAR)
    with pytest.raises(Illegal, match="not known"):
        play(game, {"type": "answer", "choice": "throw"})
    for action in ({"type": "roll"}, {"type": "answer", "choice": "throw"}):
        typed = play(game, action | {"dice": [1, 2, 4, 6, 6]})
        assert (thrown(typed), typed.position.waiting) == ([(1, 2, 4, 6, 6)], ())


def test_bank_does_not_go_round_it():
    game = seen(
        play(start(), {"type": "roll", "dice": [1, 1, 1, 2, 4]}), (), STAR, STAR, aside=(1, 1, 1), at=40
    )
    with pytest.raises(Illegal, match="question first"):
        play(game, {"type": "bank"})
