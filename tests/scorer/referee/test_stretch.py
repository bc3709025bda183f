"""An answer changes the middle of the sheet, and what came after is fitted on again."""

import pytest

from tests.support.playing import adjust, after, digits, in_doubt_after_a_clear, saw, start, thrown, totals

BANKED = {"type": "answer", "choice": "bank"}
NO_THROW = {"type": "answer", "choice": "ignore"}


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


def test_a_tapped_bank_is_still_a_persons_once_the_dice_have_been_answered_for():
    [turn] = after(saw(start(), "11234?5"), "bank", it_was("11235")).position.turns
    assert (turn.end, turn.ended_by) == ("bank", "person")


def test_a_turn_whose_only_throw_was_none_leaves_the_sheet_with_its_bank():
    game = after(saw(start(), "11234?5"), "bank", NO_THROW)
    assert (game.position.turns, game.position.current) == ((), 0)


def test_a_hold_that_was_only_seen_goes_with_the_throw_that_showed_it():
    game = saw(saw(start(), "11524"), "236|11", odds=-2)
    assert game.position.turns[0].throws[0].hold == (1, 1)
    assert after(game, NO_THROW).position.bankable == 250


def test_a_throw_that_was_passed_over_goes_before_a_bank_that_was_tapped_after_it():
    game = after(saw(saw(start(), "11524"), "236|11", odds=-3), "bank")
    assert totals(game) == [250, 0]
    game = after(game, it_was("256"))
    assert (thrown(game), players(game), game.position.turns[0].end) == (["11245", "256"], [0], "bank")


def test_a_throw_that_was_passed_over_goes_after_a_bank_that_was_tapped_before_it():
    game = after(saw(after(saw(start(), "22255"), "bank"), "22346", odds=0), adjust(1, 50))
    assert thrown(game) == ["22255"]
    game = after(game, it_was("22346"))
    assert (thrown(game), players(game), totals(game)) == (["22255", "22346"], [0, 1], [300, 50])


def test_a_typed_throw_that_cannot_follow_an_answer_begins_the_next_players_turn():
    game = after(saw(start(), "22255?6"), "11234", it_was("22256"))
    assert (thrown(game), players(game), totals(game)) == (["22256", "11234"], [0, 1], [250, 0])


def test_a_named_player_whose_only_throw_was_none_is_not_skipped():
    named = after(start(), "22346", {"type": "set_current", "player": 1})
    game = after(saw(named, "11234?5"), "bank", NO_THROW)
    assert (thrown(game), game.position.current) == (["22346"], 1)


def test_a_throw_that_banked_itself_is_no_clear_to_throw_on_from():
    game = after(saw(start(ending="last_turn"), "11111", "12346?1"), it_was("11234"))
    assert (players(game), totals(game)) == ([0, 1], [10000, 0])


def test_an_answer_may_name_another_hold_than_the_one_that_was_tapped():
    game = saw(after(saw(start(), "11524"), "hold 115"), "2356")
    assert after(game, it_was("2356") | {"hold": [5]}).position.stake == 50
