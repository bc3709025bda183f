"""Who wins a game that is ended early, or by its rounds."""

import pytest

from scorer import WIMPOUT, ZILCH, Illegal
from tests.support.playing import after, banked, start, totals

THREE = ("Ann", "Bo", "Cy")
ANN_LEAVES, DI_JOINS = {"type": "leave", "player": 0}, {"type": "join", "name": "Di"}


def test_the_highest_total_wins_though_its_player_has_left():
    assert after(banked(start(players=THREE), 6000, 700, 0), ANN_LEAVES, "end_game").position.winner == 0
    by_rounds = banked(after(banked(start(players=THREE, rounds=2), 6000, 700, 0), ANN_LEAVES), 0, 0)
    assert by_rounds.position.winner == 0


@pytest.mark.parametrize(
    ("rounds", "moves"), [(0, ["end_game"]), (0, ["11112", "end_game"]), (2, ["22346"] * 3)]
)
def test_nobody_wins_a_game_in_which_nothing_was_banked(rounds, moves):
    over = after(banked(start(players=THREE, rounds=rounds), 0, 0, 0), *moves)
    assert (over.position.phase, over.position.winner, over.position.current) == ("over", None, None)
    assert not over.hits.reign_left(over.position, 0)
    with pytest.raises(Illegal, match="nobody has won"):
        after(over, "12346")
    assert after(over, {"type": "correct_turn", "turn": 1, "points": 50}).position.winner == 1


@pytest.mark.parametrize("newcomer", [[], ["skip"]])
def test_a_newcomer_without_a_turn_does_not_beat_those_below_zero(newcomer):
    game = after(banked(start(ZILCH), 300, 400, *[0] * 5), DI_JOINS, {"type": "score_turn", "points": 0})
    over = after(game, *newcomer, "end_game")
    assert (totals(over), over.position.winner) == ([-200, -100, 0], 1)


def test_one_who_is_out_of_the_game_does_not_win_it():
    game = after(banked(start(WIMPOUT, THREE), 200, 50, 0), "11111", "end_game")
    assert game.position.winner == 1
