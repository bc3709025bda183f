import math
import random
import statistics
from dataclasses import replace

import pytest

from scorer import FIVE_THOUSAND, ZONK, advise
from scorer.coach.advice import Aim, advice_for
from scorer.coach.solver import solver_for
from tests.support.playing import after, banked, random_rules, start


@pytest.mark.parametrize(
    ("rules", "floor", "expected", "bank_from"),
    [
        (ZONK, 0, 300.272, [200, 200, 350, 950, 2900]),
        (FIVE_THOUSAND, 0, 316.349, [200, 200, 400, 950, 3100]),
        (FIVE_THOUSAND, 350, 292.583, [350, 350, 400, 950, 3100]),
        (replace(ZONK, four_ones=0, five_ones=0), 0, 293.601, [200, 200, 350, 950, 2800]),
    ],
)
def test_the_published_figures(rules, floor, expected, bank_from):
    aim = Aim(rules, opened=not floor)
    assert round(aim.throwing_on(0, 5)[1], 3) == expected
    for left, least in enumerate(bank_from, 1):
        assert [aim.after_hold(stake, (), left).action for stake in (least - 50, least)] == ["roll", "bank"]


def simulate(game, turns, seed):
    """The points of so many turns from one position, each played by the coach through the engine."""
    chance, number = random.Random(seed), game.position.turn_number
    for _ in range(turns):
        played = game
        while played.position.turn_number == number:
            dice = [chance.randint(1, 6) for _ in range(played.position.dice_to_throw)]
            played = after(played, {"type": "roll", "dice": dice})
            if played.position.turn_number == number:
                advice = advice_for(played.position)
                played = after(
                    played, {"type": "hold", "dice": advice.hold}, *["bank"] * (advice.action == "bank")
                )
        yield played.position.lines[number].points - played.position.lines[number].penalty


def agrees(samples, expected):
    return abs(statistics.mean(samples) - expected) < 3.5 * statistics.stdev(samples) / math.sqrt(
        len(samples)
    )


@pytest.mark.parametrize("rules", [ZONK, FIVE_THOUSAND, *(random_rules(random.Random(n)) for n in range(5))])
def test_playing_the_advice_earns_what_it_promises(rules):
    game = banked(start(rules, ["Ann"], target=10**9), 0, 0)
    aim = Aim(game.position.rules, opened=not rules.opening, penalty=rules.three_zonks)
    assert agrees(list(simulate(game, 2500, 1)), aim.throwing_on(0, rules.dice)[1])


@pytest.mark.parametrize("forced", [False, True])
def test_in_a_final_round_the_chance_is_that_of_surpassing(forced):
    game = banked(start(FIVE_THOUSAND, throw_after_clear=forced), 0, 4400, 5000)
    chance, expected = Aim(game.position.rules, need=601).throwing_on(0, 5)
    points = list(simulate(game, 2500, 2))
    assert agrees([float(made > 600) for made in points], chance)
    assert agrees(points, expected)


def test_a_chance_that_can_be_worked_out_by_hand():
    advice = advise(ZONK, [1, 2], stake=200, need=350)
    assert (advice.action, advice.chance, advice.zonk_chance) == (
        "roll",
        pytest.approx(1 / 3),
        pytest.approx(2 / 3),
    )
    assert advise(ZONK, [1, 2], stake=250, need=350).action == "bank"
    assert advise(ZONK, [2, 3], stake=250).action == "zonk"
    assert advise(ZONK, [1, 2], need=10**9).chance == 0


def test_rules_under_which_throwing_on_never_stops_paying():
    advice = advise(replace(ZONK, dice=8, three_pairs=1500), [1, 5], stake=10**8)
    assert (advice.action, advice.zonk_chance) == ("roll", 0)
    assert "never stops paying" in advice.note
    assert 10**8 < advice.expected < 10**8 + 10**4


def test_rules_too_fine_for_the_tables_are_solved_closely_and_say_so():
    rules = replace(ZONK, dice=7, one=101)
    assert not solver_for(rules).exact
    advice = advise(rules, [1, 2, 2, 3, 3, 4, 6])
    assert "not exact" in advice.note
    assert advice.expected == pytest.approx(
        advise(replace(rules, one=100), [1, 2, 2, 3, 3, 4, 6]).expected, rel=0.01
    )
