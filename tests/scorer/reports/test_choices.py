"""Which choices in a turn are judged."""

import pytest

from scorer.reports.choices import reviewed
from tests.support.playing import after, banked, piggybacking, start


def total(points):
    return {"type": "score_turn", "points": points}


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        pytest.param({}, ["12346"], id="in play"),
        pytest.param(
            {"minimum_bank": 300},
            ["11123", "bank", {"type": "correct_turn", "turn": 0, "points": 50}],
            id="void",
        ),
        pytest.param({}, ["11111"], id="it reaches the target"),
    ],
)
def test_a_turn_that_is_not_judged(options, moves):
    position = after(start(**options), *moves).position
    assert reviewed(position, len(position.turns) - 1) is None


def test_a_chase_in_the_last_round_is_not_judged():
    position = after(banked(start(players=["Ann", "Bo", "Cy"], rounds=1), 500), "12346", "2346").position
    assert reviewed(position, 1) is None


@pytest.mark.parametrize(
    ("moves", "choices"),
    [
        pytest.param(["11234", total(100)], [((1,), True)], id="the hold that makes the total"),
        pytest.param(["11234", total(650)], [((1, 1), False)], id="more, so it was thrown on"),
        pytest.param(["11234", total(50)], [], id="less than any hold"),
        pytest.param(["11234", "523", total(200)], [((1, 1), False)], id="the last throw added nothing"),
    ],
)
def test_a_typed_total_shows_what_was_chosen_as_far_as_it_can(moves, choices):
    review = reviewed(after(start(), *moves).position, 0)
    assert [(choice.hold, choice.banked) for choice in review.choices] == choices


@pytest.mark.parametrize(("moves", "taken"), [([], []), (["take_over"], [True])])
def test_an_offer_before_a_turn_without_dice_is_judged_only_if_it_was_tapped(moves, taken):
    position = after(piggybacking(), "444123", "bank", *moves, total(0)).position
    assert [choice.taken for choice in reviewed(position, 1).choices] == taken
