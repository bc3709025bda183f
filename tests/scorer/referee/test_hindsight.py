"""Later throws settle earlier doubts, and a question that they leave open can be answered at any time."""

import pytest

from scorer import FIVE_THOUSAND
from scorer.errors import DoesNotFit, Illegal, Stale
from scorer.game.game import new_game
from scorer.game.hits import REIGN_SECONDS
from scorer.play.decisions import decide_sighting, decide_taking
from scorer.referee.asking import ask, first_question
from scorer.referee.hindsight import HINDSIGHT, was_thrown
from tests.support.playing import (
    after,
    answer,
    banked,
    fix,
    in_doubt_after_a_clear,
    saw,
    sighting,
    start,
    thrown,
    totals,
)

ZONKS = ["22346"] * (2 * HINDSIGHT)  # which take a sighting out of hindsight's reach, and give the turn back


def doubtful(game):
    return [n for n, turn in enumerate(game.position.turns) if turn.id in game.position.doubtful_turns]


def test_the_next_throw_shows_that_an_unsure_zonk_was_none_and_says_so():
    game = saw(start(), "2234?56")
    assert (game.position.current, doubtful(game)) == (1, [0])
    game = saw(game, "1246|5")
    assert (thrown(game), game.position.current, game.position.questions) == (["22356", "1246"], 0, {})
    assert game.last.note.startswith("On second thoughts: Ann now has 2-2-3-5-6")
    assert thrown(after(game, "undo")) == ["22346"]


def test_the_dice_that_are_held_show_what_a_missing_die_was():
    game = saw(start(), "2346", "2334|5")
    assert (thrown(game), game.position.questions) == (["23456", "2334"], {})


def test_dice_that_were_passed_over_as_toying_count_once_the_rest_arrive():
    game, first, rest = saw(start(), "22346"), sighting("14", at=1010), sighting("126|14", at=1011)
    events, game = decide_sighting(game, first, 1010)
    assert not events
    game = decide_sighting(game, rest, 1011).game
    assert (thrown(game), game.position.questions) == (["22346", "11246"], {})


@pytest.mark.parametrize(("late", "taken"), [("6|2334", 0), ("36|234", 1)], ids=["cleanly", "knocking a 3"])
def test_a_fallen_die_completes_its_throw(late, taken):
    assert thrown(saw(saw(start(), "2334"), late, taken=taken)) == ["23346"]


@pytest.mark.parametrize("at", [8600, 1400], ids=["an hour later", "with the clock set back"])
def test_a_die_that_comes_much_later_is_no_late_die(at):
    game = saw(saw(start(), "2334", at=5000), "1|2334", at=at)
    assert "4 of 5" in ask(game.position, next(iter(game.position.questions))).text


def test_all_the_dice_after_a_last_one_that_scored_are_no_late_dice():
    game = saw(saw(saw(start(), "11152"), "5", at=1003), "34556", at=1006, taken=1)
    assert thrown(game) == ["11125", "5", "34556"]


@pytest.mark.parametrize(("taken", "questions"), [(2, 0), (0, 1)], ids=["the 4s were taken", "unseen"])
def test_held_dice_that_were_probably_only_moved_are_no_part_of_the_next_throw(taken, questions):
    game = saw(saw(start(), "22244"), "222", at=1006, odds=0.0, die_odds=(0.0, 5.2, 6.1))
    game = saw(game, "24|222", at=1008, odds=3.8, die_odds=(12.9, 12.5, -9.0, -8.0, -8.1), taken=taken)
    assert (thrown(game), totals(game), len(game.position.questions)) == (["22244", "24"], [0, 0], questions)


def test_questions_are_answered_in_any_order_and_each_corrects_its_own_turn():
    game = saw(start(), "11234?5", "12346?1", *ZONKS)
    assert (totals(game), doubtful(game)) == ([200, 100], [0, 1])
    anns, bos = (ask(game.position, id).id for id in game.position.questions)
    answers = [answer("throw", "11235", question=anns), answer("throw", "11234", question=bos)]
    for order in (answers, answers[::-1]):
        done = after(game, *order)
        assert (totals(done), doubtful(done), thrown(done)[2:]) == ([250, 200], [], ZONKS)
        with pytest.raises(Stale, match="has been answered"):
            after(done, order[0])
    assert after(game, answers[0], "undo").position.questions == game.position.questions


def test_a_late_answer_that_a_clear_was_banked_moves_the_later_turns_round_the_table():
    game = saw(in_doubt_after_a_clear("22255"), "55234", *ZONKS)
    assert totals(game) == [400, 100]
    game = after(game, answer("bank"))
    assert [(turn.player, len(turn.throws)) for turn in game.position.turns[:4]] == [
        (0, 1),
        (1, 1),
        (0, 1),
        (1, 1),
    ]


def test_a_late_answer_that_the_later_throws_cannot_follow_is_refused_and_changes_nothing():
    game = after(saw(start(), "11234?5"), "256", "bank")
    with pytest.raises(DoesNotFit, match="score sheet"):
        after(game, answer("throw", "22346"))


def test_missing_dice_are_added_one_at_a_time_or_typed():
    game = saw(start(), "234")
    for done in (after(game, answer("amend", "1234"), answer("amend", "11234")), after(game, "11234")):
        assert (thrown(done), done.position.questions) == (["11234"], {})


def test_false_dice_are_removed_and_the_throw_takes_its_place_before_later_ones():
    game = saw(start(), "1123466", *ZONKS)
    assert thrown(game) == ZONKS
    game = after(game, answer("amend", "11234"))
    assert (thrown(game), totals(game)) == (["11234", *ZONKS], [200, 0])


def finished(anns_first, ann, bo):
    """Ann has a doubtful first turn. The totals that follow are typed, and end the game."""
    return banked(after(saw(start(target=1000, ending="last_turn"), anns_first), "bank"), 0, 0, bo, ann)


def test_the_winner_waits_only_for_a_question_that_could_change_who_it_is():
    assert finished("11234?5", ann=300, bo=1000).position.winner == 1
    game = finished("11234?5", ann=800, bo=1000)
    assert (game.position.is_over, game.position.winner, game.hits.crowned_at) == (True, None, 0)
    with pytest.raises(Illegal, match="question decides"):
        after(game, "11234")
    assert after(game, answer("throw")).position.winner == 1
    game = after(game, answer("throw", "11235"), now=77)
    assert (game.position.winner, game.hits.reign_left(game.position, 77)) == (0, REIGN_SECONDS)


def test_the_winner_waits_for_questions_that_could_change_it_only_together():
    game = saw(start(target=1000, ending="last_turn"), "11234?5", "22346", "11234?5")
    game = banked(after(game, "bank"), 1000, 550)
    assert (totals(game), game.position.winner) == ([950, 1000], None)
    game = after(game, answer("throw"))  # with 1,000 she would have reached the target, and Bo then tied
    assert after(game, answer("throw", question=first_question(game.position).id)).position.winner == 1


def test_dice_that_were_passed_over_are_forgotten_at_a_move_but_not_at_a_hit():
    game = decide_sighting(saw(start(), "11123", "22346"), sighting("14", at=1020), 1020).game
    assert len(game.passed_over) == 1
    assert after(game, {"type": "take_hit", "player": 0}).passed_over == game.passed_over
    assert after(game, "12346").passed_over == ()


def test_only_as_many_are_remembered_as_hindsight_weighs_and_without_their_pictures():
    game = saw(start(), "22346")
    for at in range(1100, 2000, 100):
        game = decide_sighting(game, sighting("3", at=at, picture="close-up"), at).game
    assert [(each.at, each.picture) for each in game.passed_over] == [
        (at, "") for at in range(1500, 2000, 100)
    ]


@pytest.mark.parametrize(("between", "first"), [(4, "22356"), (5, "22346")])
def test_a_sighting_is_weighed_with_the_five_before_it(between, first):
    game = saw(saw(start(), "2234?56"), *["6"] * between, odds=-9)
    assert thrown(saw(game, "1246|5"))[0] == first


def test_a_late_die_stays_in_question_as_its_throw_passes_out_of_hindsight():
    game = saw(start(), "11524", "34|11", "1|1134", *ZONKS[:HINDSIGHT])
    assert thrown(game)[:2] == ["11245", "134"]
    assert first_question(game.position).request == "Is this part of the throw before?"


def test_a_die_of_the_roll_off_is_never_in_question_and_so_counts_once():
    game = saw(new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True), "2?5", odds=-1)
    assert (game.position.roster.roll_off, game.position.questions) == ((2,), {})


@pytest.mark.parametrize(
    ("roll_off", "sights", "counted"),
    [
        pytest.param(False, ["11524"], True, id="a throw"),
        pytest.param(False, ["2334", "6|2334"], True, id="a late die"),
        pytest.param(True, ["4"], True, id="a die of the roll-off"),
        pytest.param(False, ["1123466"], False, id="dice that fit nothing"),
    ],
)
def test_the_camera_is_told_whether_its_report_counted(roll_off, sights, counted):
    game = saw(new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=roll_off), *sights)
    assert was_thrown(game.position) == counted


ANN, BO = 0.0, 2.1  # where their arms come from


def once_round(game):
    return saw(saw(game, "22346", arm=ANN), "22346", arm=BO)


@pytest.mark.parametrize(
    ("opening", "arm", "points"),
    [
        pytest.param(0, BO, 250, id="Bo takes them"),
        pytest.param(0, ANN, 0, id="Ann gathers them"),
        pytest.param(0, -BO, 0, id="a stranger takes them"),
        pytest.param(350, BO, 0, id="Ann may not bank"),
    ],
)
def test_taking_the_dice_banks_the_turn_only_if_it_is_plainly_the_next_player(opening, arm, points):
    game = saw(once_round(start(opening=opening)), "11524", arm=ANN)
    assert totals(decide_taking(game, arm, 0, 1100).game) == [points, 0]


def test_nobody_takes_the_dice_from_the_last_player_of_the_game():
    game = saw(banked(once_round(start(target=1000, ending="last_turn")), 1000), "11524", arm=BO)
    assert not decide_taking(game, ANN, 0, 1100).events


def test_a_late_die_that_was_none_is_taken_out_of_its_throw():
    game = saw(start(), "11152", "34", "5|34")
    assert thrown(game) == ["11125", "345"]
    assert thrown(after(game, answer("ignore"))) == ["11125", "34"]


def test_a_die_that_belongs_to_the_throw_before_changes_that_throw_alone():
    game = saw(after(saw(start(), "22346"), fix(0, 0, "22336")), "11524", "3|1124")
    assert thrown(after(game, answer("rethrow"))) == ["22336", "11234"]


def test_a_die_that_was_passed_over_in_the_roll_off_can_be_typed():
    game = saw(new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True), "2?5", odds=-3)
    assert (game.position.roster.roll_off, len(game.position.questions)) == ((), 1)
    assert after(game, "2").position.roster.roll_off == (2,)


def test_an_answer_about_a_throw_keeps_the_die_that_came_late_to_it():
    game = after(saw(start(), "2234?5", "6|2234"), "23366", now=1100)
    done = after(game, answer("throw", "22356"))
    assert (thrown(done), totals(done), done.position.questions) == (["22356", "23366"], [50, 0], {})


def test_a_die_does_not_join_a_throw_that_a_person_has_corrected():
    game = saw(start(), "11152", "3|1112")
    assert thrown(after(game, answer("rethrow"))) == ["11123"]
    with pytest.raises(Illegal, match="has been corrected"):
        after(game, fix(0, 0, "11155"), answer("rethrow"))


def test_a_die_does_not_join_a_throw_that_a_person_has_answered_for():
    game = saw(after(saw(start(), "11152", cocked=True), answer("throw")), "3|1115", cocked=True)
    with pytest.raises(Illegal, match="answered for"):
        after(game, answer("rethrow"))


def test_the_winner_waits_for_no_question_that_could_only_widen_the_lead_or_leave_it():
    game = saw(start(target=1000, ending="last_turn"), "11234?5", "12346?1", "11234?5")
    game = banked(after(saw(game, "22346", cocked=True), "23366", now=2000), 900, 550)
    anns, bos, anns_again, cocked = game.position.questions.values()
    assert (totals(game), game.position.winner) == ([950, 1000], None)
    assert [each.decisive for each in (anns, bos, anns_again, cocked)] == [True, False, True, False]


def test_the_sightings_after_an_answer_are_weighed_again():
    game = saw(start(), "1123466", "256|11")
    first = ask(game.position, min(game.position.questions)).id
    game = after(game, answer("amend", "11234", question=first))
    assert (thrown(game), game.position.stake, game.position.questions) == (["11234", "256"], 200, {})


def test_an_answer_keeps_the_hold_that_it_names():
    game = saw(start(), "12345", "2236")
    for hold in ((1,), (5,)):
        assert after(game, answer("throw", "2236", hold=hold)).position.turns[0].throws[0].hold == hold
