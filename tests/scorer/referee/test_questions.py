"""What is worth asking, which answers get a button, and which turns are marked."""

import pytest

from scorer.referee.asking import first_question
from tests.support.playing import after, saw, start


def marked(game):
    return [n for n, turn in enumerate(game.position.turns) if turn.id in game.position.doubtful_turns]


@pytest.mark.parametrize(
    ("sights", "turns"),
    [
        pytest.param(["22346", "11234?5", "22346"], [1], id="an unsure die"),
        pytest.param(["11524", "2346", "1|2346"], [0, 1], id="a late die that makes a bank"),
        pytest.param(["11524", "1123466"], [0], id="dice that fit nothing, in the turn that they came in"),
        pytest.param(["22346", "346|15"], [1], id="a missed throw that began its turn"),
        pytest.param(["215a", "13456|1"], [0], id="not a later turn that only a remote rival changes"),
    ],
)
def test_the_turns_that_an_answer_could_change_are_marked(sights, turns):
    assert marked(saw(start(), *sights)) == turns


@pytest.mark.parametrize("ending", [["skip"], ["11524", {"type": "score_turn", "points": 650}]])
def test_a_turn_that_was_skipped_or_given_a_total_is_not_marked(ending):
    game = saw(after(start(), *ending), "22346", odds=0)
    assert (len(game.position.questions), marked(game)) == (1, [])


def test_a_remote_explanation_gets_no_button():
    game = saw(saw(start(), "11524"), "236|11", odds=-2)
    assert list(first_question(game.position).answers.values()) == [
        "Ann held 1-1 and threw 2-3-6",
        "Not a throw",
    ]


def test_dice_that_are_likelier_wrong_than_right_are_asked_about_though_the_score_is_the_same():
    assert first_question(saw(start(), "112?34?63").position).request.startswith("Check the dice")


def test_each_of_two_doubts_in_a_row_is_as_much_worth_asking_as_it_would_be_alone():
    game = saw(start(), "11234?5", "1234?56", "11234?5", "1234?56", "11234?5")
    assert len(game.position.questions) == 5
