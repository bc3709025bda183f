import pytest

from scorer import FIVE_THOUSAND, Illegal
from tests.support.playing import after, banked, start


@pytest.mark.parametrize(
    ("points", "unit", "note"),
    [(1000, "hit", "1 hit"), (3000, "hit", "3 hits"), (3000, "Schluck", "3 × Schluck")],
)
def test_only_our_own_word_is_given_a_plural(points, unit, note):
    game = after(banked(start(hit_unit=unit), points), {"type": "settle_hits", "player": 0})
    assert (game.last.note, game.hits_owed(0)) == (f"Ann settled {note}.", 0)


def test_the_winner_of_a_game_without_hits_has_none_to_give():
    won = banked(start(FIVE_THOUSAND), 5000, 0)
    assert (won.position.winner, won.hits.reign_left(won.position, 1)) == (0, 0)
    for action in ({"type": "give_hit", "player": 1}, {"type": "rename_hits", "unit": "sip", "title": "Ace"}):
        with pytest.raises(Illegal, match="played without that option"):
            after(won, action)


def test_a_player_without_a_tap_has_none_to_undo():
    with pytest.raises(Illegal, match="Ann has no hit tap to undo"):
        after(banked(start(), 1000), {"type": "undo_hit", "player": 0})


def test_a_correction_that_leaves_the_winner_does_not_start_their_time_again():
    won = after(start(), "11111", now=0)
    game = after(won, {"type": "correct_turn", "turn": 0, "points": 10_050}, now=20 * 60)
    assert game.hits.reign_left(game.position, 20 * 60) == 10 * 60
