"""Which sightings are weighed, remembered and stored."""

import pytest

from scorer.game.format2 import OldSighting
from scorer.game.game import advance
from scorer.game.log import Edit, Event
from scorer.play.decisions import decide_photo, decide_waiting
from tests.support.playing import after, banked, digits, saw, sighting, start, thrown


@pytest.mark.parametrize(
    ("won", "at"),
    [
        pytest.param(lambda: after(start(), "11111", now=1000.0), 1003.0, id="by hand"),
        pytest.param(lambda: saw(start(), "11111", at=1000.0), 1030.0, id="too long ago for a late die"),
    ],
)
def test_dice_are_not_looked_at_once_the_game_is_won(won, at):
    game = won()
    assert game.position.winner == 0
    assert saw(game, "2|1111", at=at) is game


def test_a_die_that_comes_late_may_still_belong_to_the_throw_that_ended_the_game():
    over = saw(start(players=["Ann"], rounds=1), "2346", at=1000.0)
    game = saw(over, "1|2346", at=1003.0)
    assert (over.position.is_over, game.position.is_over, thrown(game)) == (True, False, ["12346"])


def test_a_sighting_that_changed_nothing_is_remembered_through_a_hit_and_until_the_next_move():
    game = saw(banked(start(), 1000), "3")
    assert (game.version, len(game.passed_over)) == (1, 1)
    assert after(game, {"type": "take_hit", "player": 0}).passed_over == game.passed_over
    assert after(game, "22346").passed_over == ()


def test_the_hold_that_a_photo_implies_is_a_guess():
    game = decide_photo(after(start(), "11234"), sighting("125", photo=True, at=5.0), 5.0).game
    assert game.last.note == "Ann held 1-1 (a guess) and threw 1-2-5."


def test_throws_that_an_older_log_left_waiting_are_played_once():
    queue = Edit(0, 0, waiting=(OldSighting(digits("22346")),))
    game = decide_waiting(advance(start(), [Event("edit", "seen", "", 0.0, queue)])).game
    assert (thrown(game), decide_waiting(game).events) == (["22346"], ())


def test_dice_that_are_typed_after_a_tapped_zonk_are_the_next_throw_though_just_seen():
    zonked = after(saw(start(), "11234", at=1.0), {"type": "score_turn", "points": 0}, now=2.0)
    assert thrown(after(zonked, "11234", now=3.0)) == ["11234", "11234"]
