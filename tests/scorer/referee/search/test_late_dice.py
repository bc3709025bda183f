"""Which dice that come after a throw are part of it."""

import pytest

from scorer.play.decisions import decide_taking
from scorer.referee.asking import ask
from tests.support.playing import saw, start, thrown


def questions(game):
    return [ask(game.position, id).text for id in game.position.questions]


@pytest.mark.parametrize(
    ("late", "details", "joins"),
    [
        pytest.param("1|2346", {}, True, id="beside the others"),
        pytest.param("1|2346", {"odds": -8}, True, id="fetched and set down"),
        pytest.param("1|2346", {"photo": True}, False, id="in a photo"),
        pytest.param("1|2346", {"after_gap": True}, False, id="while the camera could not see"),
        pytest.param("123|46", {}, False, id="with two of the others, which were picked up"),
    ],
)
def test_a_die_completes_a_short_throw_only_if_it_was_seen_to_come_by_itself(late, details, joins):
    game = saw(saw(start(), "2346"), late, **details)
    assert any(ruling.joins for ruling in game.position.rulings.values()) == joins
    assert not joins or (thrown(game), questions(game)) == (["12346"], [])


def test_a_die_that_comes_once_the_next_player_has_taken_the_dice_is_no_late_die():
    game = saw(saw(saw(start(), "22346", arm=0.0), "22346", arm=2.1), "1246", arm=0.0)
    game = saw(decide_taking(game, 2.1, 0, 1012).game, "1|1246")
    assert not any(ruling.joins for ruling in game.position.rulings.values())


def test_a_die_that_knocks_another_over_as_it_comes_completes_the_throw():
    assert thrown(saw(start(), "3336", "53|333")) == ["33335"]


@pytest.mark.parametrize(
    ("cocked", "late", "dice", "is_asked"),
    [
        pytest.param("12346", "6|1234", "12346", False, id="it is levelled"),
        pytest.param("12346", "5|1234", "12345", False, id="it is thrown again"),
        pytest.param("3334", "6|3334", "33346", True, id="a fallen die comes instead"),
    ],
)
def test_a_cocked_die_is_in_question_until_it_has_been_put_right(cocked, late, dice, is_asked):
    game = saw(saw(start(), cocked, cocked=True), late)
    assert (thrown(game), bool(questions(game))) == ([dice], is_asked)


def test_a_die_that_is_nudged_is_no_part_of_a_throw_and_settles_nothing():
    game = saw(saw(start(), "11234?5"), "2|1134", odds=0)
    assert not any(ruling.joins for ruling in game.position.rulings.values())
    assert (thrown(game), len(questions(game))) == (["11234"], 1)
