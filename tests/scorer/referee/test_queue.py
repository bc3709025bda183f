"""Nothing goes round an open question, and no throw is lost, doubled or reordered."""

import pytest

from scorer import Illegal
from scorer.errors import Stale
from scorer.game.records import Sighting
from scorer.play.decisions import decide_photo
from scorer.referee.queue import question, question_id
from tests.support.playing import after, digits, saw, start, totals

UNSURE = {"doubt": "Too dark."}
YES = {"type": "answer", "choice": "throw"}


def thrown(game):
    return ["".join(map(str, throw.dice)) for turn in game.position.turns for throw in turn.throws]


def photographed(game, dice):
    return decide_photo(game, Sighting(digits(dice), photo=True), 0).game


def amend(dice):
    return {"type": "answer", "choice": "amend", "dice": digits(dice)}


@pytest.mark.parametrize("bank", ["bank", {"type": "take_hit", "player": 0, "bank": True}])
def test_bank_does_not_drop_the_throw_in_question(bank):
    game = saw(saw(start(), "11134"), "23", **UNSURE)
    with pytest.raises(Illegal, match="question first"):
        after(game, bank)
    assert totals(after(game, YES)) == [0, 0]


def test_a_bank_before_a_throw_of_all_the_dice_leaves_that_throw_to_the_next_player():
    game = after(saw(saw(start(), "22255"), "12346", **UNSURE), "bank", YES)
    assert (totals(game), game.position.current, thrown(game)) == ([300, 0], 1, ["22255", "12346"])


def test_a_retake_answers_the_question_and_counts_once():
    game = photographed(saw(start(), "11234", photo=True, **UNSURE), "11235")
    assert (thrown(game), game.position.waiting) == (["11235"], ())


def test_a_photo_of_the_next_throw_waits_its_turn():
    game = photographed(saw(start(), "22346", **UNSURE), "11155")
    assert thrown(game) == []
    assert thrown(after(game, YES)) == ["22346", "11155"]


def test_two_missing_dice_are_added_one_at_a_time_or_typed():
    game = saw(start(), "234")
    for done in (after(game, amend("1234"), amend("11234")), after(game, "11234")):
        assert (thrown(done), done.position.waiting) == (["11234"], ())


def test_any_number_of_dice_are_put_right_before_later_throws_are_played():
    game = after(saw(saw(start(), "22346", **UNSURE), "256"), amend("12346"), amend("11346"))
    assert thrown(game) == []
    assert after(game, YES).position.stake == 200


@pytest.mark.parametrize("typed", ["1", "5", "55523"])
def test_a_typed_throw_swallows_no_other(typed):
    game = after(saw(start(), "11134", **UNSURE), typed)
    assert [seen.dice for seen in game.position.waiting] == [digits("11134"), digits(typed)]


def test_a_throw_both_typed_and_seen_behind_a_question_counts_once():
    asking = saw(start(), "22346", **UNSURE)
    for game in (
        saw(after(asking, "11155", now=999), "11155"),
        after(saw(asking, "11155"), "11155", now=1001),
    ):
        assert thrown(after(game, YES)) == ["22346", "11155"]


def test_an_answer_outlives_further_throws_and_counts_once():
    game = saw(start(), "22346", **UNSURE)
    yes = YES | {"question": question_id(game.position)}
    game = after(saw(game, "22336", at=1010, **UNSURE), yes)
    with pytest.raises(Stale, match="has been answered"):
        after(game, yes)


def test_a_correction_does_not_make_a_question_vanish():
    game = saw(saw(start(), "11134"), "15", **UNSURE)
    assert question(
        after(game, {"type": "correct_roll", "turn": 0, "roll": 0, "dice": [2, 2, 3, 4, 6]}).position
    )


@pytest.mark.parametrize(("late", "taken"), [("6|2334", 0), ("36|234", 1)], ids=["cleanly", "knocking a 3"])
def test_a_fallen_die_completes_its_throw(late, taken):
    assert thrown(saw(saw(start(), "2334"), late, at=1005, taken=taken)) == ["23346"]


def test_a_die_that_is_toyed_with_is_not_added_to_a_throw_with_none_missing():
    game = saw(saw(start(), "23556"), "234|55", odds=6, die_odds=(9, 9, 9, -9, -1))
    game = saw(game, "2|2345", at=1009, odds=-1, die_odds=(9, -9, -9, -9, -9), covered=(5,))
    assert game.position.waiting[0].dice == (2, 3, 4)


def test_a_clock_that_was_set_back_makes_no_die_a_late_one():
    an_hour_later, set_back = (saw(saw(start(), "2334", at=5000), "6|2334", at=at) for at in (8600, 1400))
    assert thrown(an_hour_later) == thrown(set_back) == []


def test_a_clock_that_was_set_back_makes_no_typed_throw_a_repeat():
    game = saw(start(), "22346", at=5000)
    assert thrown(after(game, "22346", now=5001)) == ["22346"]
    assert thrown(after(game, "22346", now=1400)) == ["22346", "22346"]


def test_all_the_dice_after_a_last_one_that_scored_are_no_late_dice():
    game = saw(saw(saw(start(), "11152"), "5", at=1003), "34556", at=1006, taken=1)
    assert thrown(game) == ["11125", "5", "34556"]


def test_held_dice_that_were_probably_only_moved_are_no_part_of_the_next_throw():
    game = saw(saw(start(), "22244"), "222", at=1006, odds=0.0, die_odds=(0.0, 5.2, 6.1))
    assert question(game.position).lapses
    game = saw(game, "24|222", at=1008, odds=3.8, die_odds=(12.9, 12.5, -9.0, -8.0, -8.1))
    assert (thrown(game), totals(game), game.position.waiting) == (["22244", "24"], [0, 0], ())
