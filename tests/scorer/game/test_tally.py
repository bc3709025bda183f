"""Which turns count, once a correction has changed what came before them."""

import pytest

from scorer import FIVE_THOUSAND, WIMPOUT
from tests.support.playing import after, banked, fix, start, totals

THREE = ("Ann", "Bo", "Cy")


@pytest.mark.parametrize(
    ("dice", "scores", "why"),
    [("66666", [600, 0, 0], "the game had already ended"), ("11111", [0, 50, 50], "out of the game")],
)
def test_turns_after_five_alike_do_not_count_and_say_why(dice, scores, why):
    game = after(banked(after(start(WIMPOUT, THREE), "22346"), 50, 50, 50), fix(0, 0, dice))
    assert totals(game) == scores
    assert why in game.position.lines[3].void


def test_a_second_turn_in_the_final_round_does_not_count():
    game = after(
        banked(start(FIVE_THOUSAND, THREE), 5000, 400), {"type": "give_turn", "turn": 1, "player": 0}
    )
    assert (totals(game), game.position.to_play) == ([5000, 0, 0], [1, 2])
    assert "no turn was left" in game.position.lines[1].void


def test_the_turn_in_play_passes_on_if_its_player_turns_out_to_be_out():
    game = after(start(WIMPOUT, THREE), *["22346"] * 3, "52346", fix(0, 0, "11111"))
    assert (game.position.current, game.position.throws) == (1, ())


def test_a_typed_total_takes_the_place_of_five_sixes():
    game = after(start(WIMPOUT), "66666", {"type": "correct_turn", "turn": 0, "points": 60})
    assert (totals(game), game.position.current) == ([60, 0], 1)


def test_five_sixes_score_though_they_pass_an_exact_target():
    game = after(start(WIMPOUT, exact_finish=True), "66666")
    assert (totals(game), game.position.winner) == ([600, 0], 0)
