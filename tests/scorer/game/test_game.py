"""What a game knows beyond its position: the taps that were undone, and the hits for a rematch."""

import pytest

from scorer.game.game import rematch
from tests.support.api import as_action
from tests.support.playing import after, banked, start

TAKE = {"type": "take_hit", "player": 0}


@pytest.mark.parametrize(
    ("move", "then", "is_undone"),
    [
        ("22346", ["undo"], True),
        ("22346", ["undo", "redo"], False),
        (TAKE, [], False),  # it is on no stack of moves
        ("undo", [], False),
    ],
)
def test_whether_a_tap_has_been_undone(move, then, is_undone):
    game = after(banked(start(), 1000), as_action(move) | {"tap": "a"}, *then)
    assert game.has_undone("a") == is_undone


def test_an_action_without_a_key_is_not_taken_for_another_that_was_undone():
    assert not after(start(), "22346", "undo").has_undone("")


def owed(game):
    return [game.hits_owed(player) for player in range(len(game.position.names))]


def test_a_rematch_carries_the_hits_that_are_still_owed_after_the_games_since():
    first = after(banked(start(), 3000), "end_game")
    second = after(rematch(first), TAKE)
    afresh = banked(start(), 5000)
    of_others = rematch(banked(start(players=["Cy", "Di"]), 1000))
    assert owed(rematch(first)) == owed(rematch(first, since=[afresh])) == [3, 0]
    assert owed(rematch(first, since=[afresh, of_others, second])) == [2, 0]


def test_a_rematch_of_a_game_that_left_no_hits_owed_carries_none():
    settled, since = after(banked(start(), 500), "end_game"), rematch(banked(start(), 3000))
    assert rematch(settled, since=[since]) == start()
