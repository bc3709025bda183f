"""An answer changes the middle of the sheet, and what came after is fitted on again."""

import pytest

from tests.support.playing import after, digits, in_doubt_after_a_clear, saw, start, thrown, totals

BANKED = {"type": "answer", "choice": "bank"}


def it_was(dice):
    return {"type": "answer", "choice": "throw", "dice": digits(dice)}


def players(game):
    return [turn.player for turn in game.position.turns]


@pytest.mark.parametrize(
    ("before", "later"),
    [
        pytest.param([{"type": "set_current", "player": 0}], [], id="its player was named"),
        pytest.param([], ["bank"], id="it was banked"),
        pytest.param([], ["2346"], id="a throw was typed"),
    ],
)
def test_turns_move_round_the_table_only_up_to_one_in_which_somebody_tapped_or_typed(before, later):
    game = saw(in_doubt_after_a_clear("22255"), "2346|1", "22346")
    game = after(saw(after(game, *before), "12346"), *later)
    assert players(game) == [0, 1, 0]
    assert players(after(game, BANKED)) == [0, 1, 0, 0]


def test_a_tapped_hold_outlives_an_answer_that_would_allow_a_better_one():
    game = after(saw(start(), "11234?5"), "hold 1", it_was("11235"))
    [throw] = game.position.throws
    assert (throw.dice, throw.hold, throw.held_by) == ((1, 1, 2, 3, 5), (1,), "person")


def test_an_answer_after_the_table_has_ended_the_game_banks_the_turn_that_it_revives():
    game = after(saw(start(), "2234?56"), "end_game", it_was("22356"))
    assert (thrown(game), totals(game), game.position.winner) == (["22356"], [50, 0], 0)
