"""The history's line for a move, and the preview of a change."""

import pytest

from scorer import FIVE_THOUSAND, WIMPOUT
from scorer.play.decisions import decide_taking
from scorer.referee.asking import question_id
from scorer.reports.narration import consequences
from tests.support.playing import after, banked, fix, new_rules, piggybacking, saw, start, thrown

THREE = ("Ann", "Bo", "Cy")


def total(points):
    return {"type": "score_turn", "points": points}


def retyped(turn, points):
    return {"type": "correct_turn", "turn": turn, "points": points}


def answer(choice, *dice):
    return {"type": "answer", "choice": choice, **({"dice": dice} if dice else {})}


@pytest.mark.parametrize(
    ("moves", "note"),
    [
        (["122346", "hold 1"], "Ann held 1."),
        (["122346", "12346"], "Ann held 1 and threw 1-2-3-4-6."),
        (["444123", "bank", "53"], "Bo took over 500 and threw 3-5."),
        (["444123", "bank", "take_over", "53"], "Bo threw 3-5."),
        (["444123", "bank", "53", "bank"], "Bo banked 550."),
        (["444123", "bank", {"type": "set_current", "player": 2}, "53"], "Cy took over 500 and threw 3-5."),
    ],
)
def test_a_move_tells_only_what_is_new(moves, note):
    assert after(piggybacking(), *moves).last.note == note


def test_a_throw_that_was_seen_and_is_typed_too_is_not_told_again():
    assert (
        after(saw(start(), "22346", at=1.0), "22346", now=2.0).last.note == "That throw was already counted."
    )


@pytest.mark.parametrize(
    ("sights", "moves", "note"),
    [
        (["11234?5"], [], "Ann threw 1-1-2-3-4. That needs a look."),
        (["11234?5"], ["bank"], "Ann banked 200."),
        (["11234?5"], [answer("throw")], "1-1-2-3-4 stands."),
        (["11234?5"], [answer("ignore")], "1-1-2-3-4 was not a throw."),
        (["11234?5"], [answer("throw", 1, 1, 2, 3, 5)], "Ann now has 1-1-2-3-5."),
        (["2234?16", "1?52346"], [answer("throw")], "1-2-3-4-6 stands."),  # the other stays open
        (["123456"], [answer("amend", 1, 2, 3, 4, 5, 5)], "1-2-3-4-5 is now 1-2-3-4-5-5."),  # still no throw
        (["1?52346"], ["hold 1", answer("throw", 2, 3, 4, 5, 6)], "Ann now has 2-3-4-5-6."),
    ],
)
def test_questions_are_told_as_they_come_and_go(sights, moves, note):
    assert after(saw(start(), *sights), *moves).last.note == note


def previewed(game, change):
    return consequences(game.position, after(game, change).position)


@pytest.mark.parametrize(
    ("moves", "change", "said"),
    [
        pytest.param(["11234"], fix(0, 0, "11236"), [], id="nothing follows"),
        pytest.param(["11234"], fix(0, 0, "11235"), ["This turn goes from 200 to 250."], id="the stake"),
        pytest.param(
            ["11234", "523"],
            {"type": "discard_roll", "turn": 0, "roll": 1},
            ["Ann's throw 2-3-5 is dropped.", "This turn goes from 250 to 200."],
            id="one throw",
        ),
        pytest.param(
            ["11234", "234"],
            {"type": "delete_turn", "turn": 0},
            ["Ann's throws 1-1-2-3-4, 2-3-4 are dropped.", "It is Ann's turn."],
            id="several throws",
        ),
        pytest.param(
            ["11234", total(0), total(300)],
            fix(0, 0, "11236"),
            ["Ann's zonk stands, as it was entered."],
            id="only the entry whose throws change",
        ),
        pytest.param(
            ["11234", "234"],
            fix(0, 0, "22346", points=300),
            ["Ann's total goes from 0 to 300."],
            id="a total that is typed now",
        ),
        pytest.param(
            ["22346", "22346"],
            {"type": "give_turn", "turn": 0, "player": 1, "shift": True},
            ["Turns that move to another player: 2.", "It is Bo's turn."],
            id="seats",
        ),
        pytest.param(
            ["11234"],
            "end_game",
            ["Nobody has banked anything, so the game has no winner, and counts in no standings."],
            id="no winner",
        ),
        pytest.param([total(50), "11234"], "end_game", ["Ann wins."], id="a winner"),
        pytest.param(
            [total(50), "end_game"],
            retyped(0, 100),
            ["Ann's total goes from 50 to 100."],
            id="the same winner",
        ),
        pytest.param(
            [total(50), "end_game"],
            retyped(0, 0),
            [
                "Ann's total goes from 50 to 0.",
                "Nobody has banked anything, so the game has no winner, and counts in no standings.",
            ],
            id="no winner any more",
        ),
        pytest.param(["22346", "end_game"], fix(0, 0, "23346"), [], id="still no winner"),
    ],
)
def test_a_preview_says_what_follows_and_no_more(moves, change, said):
    assert previewed(after(start(), *moves), change) == said


def test_a_preview_says_who_gets_on_the_board_or_off_it_and_which_turns_count():
    opened = banked(start(FIVE_THOUSAND), 400, 0, 100)
    assert previewed(opened, retyped(0, 0)) == [
        "Ann's total goes from 500 to 0.",
        "Ann is no longer on the board.",
        "Turns that no longer count: 1.",
    ]
    assert previewed(after(opened, retyped(0, 0)), retyped(0, 400)) == [
        "Ann's total goes from 0 to 500.",
        "Ann is now on the board.",
        "Turns that count again: 1.",
    ]


@pytest.mark.parametrize(
    ("was", "now", "said"), [("22346", "11111", "out of"), ("11111", "22346", "back in")]
)
def test_a_preview_says_who_is_out_of_the_game_or_back_in_it(was, now, said):
    assert previewed(after(start(WIMPOUT, THREE), was), fix(0, 0, now)) == [f"Ann is {said} the game."]


@pytest.mark.parametrize(
    ("change", "said"), [(new_rules(target=8000), "The final round is off."), ("skip", "Ann wins.")]
)
def test_a_preview_says_how_a_final_round_ends(change, said):
    assert previewed(banked(start(FIVE_THOUSAND), 5000), change) == [said]


def test_a_preview_says_that_a_take_over_is_left_with_nothing():
    game = after(piggybacking(), "444123", "bank", "53", "bank")
    assert "Bo takes over nothing in turn 2, not 500." in previewed(game, fix(0, 0, "223346"))


def test_a_preview_says_that_the_winner_waits_for_an_answer():
    game = after(saw(banked(start(), 200), "11234?5"), "bank")
    assert previewed(game, "end_game") == ["Who has won depends on a question that is still open."]


def test_an_earlier_hold_is_told_though_the_same_move_banks():
    assert (
        after(start(), "22255", "11111").last.note == "Ann held 2-2-2-5-5, threw 1-1-1-1-1 and banked 10,300."
    )


@pytest.mark.parametrize(("dice", "hold", "face"), [("66023", "066", 6), ("23460", "0", 10)])
def test_a_hold_says_what_the_sun_stands_for(dice, hold, face):
    assert after(start(WIMPOUT), dice, f"hold {hold}").last.note.endswith(f"(the Sun as a {face}).")


def test_dice_that_are_in_question_and_not_on_the_sheet_are_named():
    game = saw(after(start(), "11234", "hold 1"), "12")
    assert game.last.note == "1-2 needs a look."
    assert after(game, answer("ignore")).last.note == "1-2 was not a throw."


def test_a_guess_that_is_confirmed_stands_with_the_dice_that_were_guessed():
    game = saw(start(), "2346")
    assert after(game, answer("throw")).last.note == f"{'-'.join(thrown(game)[0])} stands."


def test_a_late_die_that_is_confirmed_stands():
    game = saw(saw(start(target=50_000), "11111", at=1.0, cocked=True), "2|1111", at=4.0)
    assert after(game, answer("rethrow")).last.note == "2 stands."


def test_a_guessed_bank_is_said_to_be_taken_back_only_when_its_turn_goes_on():
    game = saw(saw(saw(start(), "22346", arm=0.0), "23346", arm=3.0), "11234", arm=0.0)
    taken = decide_taking(game, 3.0, 0.0, 1012.0).game
    assert saw(taken, "125|11", arm=0.0).last.note.startswith("Ann had not banked and ")
    doubtful = saw(start(), "11234?5", "12346")
    first = {"question": question_id(doubtful.position, next(iter(doubtful.position.questions)))}
    assert "had not" not in after(doubtful, answer("throw", 1, 1, 2, 3, 5) | first).last.note
