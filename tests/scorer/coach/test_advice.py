import math
import random
import statistics
from dataclasses import replace

import numpy as np
import pytest

from scorer import FARKLE, FIVE_THOUSAND, KINGDOM_COME, TEN_THOUSAND, WIMPOUT, ZILCH, ZONK, Malformed, advise
from scorer.coach import solver as solving
from scorer.coach.advice import WINS, Aim, advice_for, aim_at
from scorer.coach.chain import Chain
from scorer.coach.solver import solver_for
from scorer.rules.presets import PRESETS
from scorer.variants.lookup import variant_of
from scorer.variants.variant import TurnState
from tests.support.playing import adjust, after, banked, random_rules, start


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
    assert round(aim.throwing_on(0, TurnState(5))[1], 3) == expected
    for left, least in enumerate(bank_from, 1):
        assert [aim.after_hold(stake, (), TurnState(left)).action for stake in (least - 50, least)] == [
            "roll",
            "bank",
        ]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [(FARKLE, 542.063244), (ZILCH, 623.017489), (TEN_THOUSAND, 551.553999), (KINGDOM_COME, 564.437620)],
)
def test_the_published_figures_for_six_dice(rules, expected):
    assert round(Aim(rules).throwing_on(0, TurnState(6))[1], 6) == expected


def test_zilch_s_long_run_mean_with_its_penalty():
    """Three zilches cost 500, so each one running is a loss to the turns that follow: iterate to that."""
    solver, worth = solver_for(ZILCH), [0.0, 0.0, 0.0]  # of 0, 1 and 2 zilches running, against none
    for _ in range(9):
        losses = [-worth[1], -worth[2], 500]
        turns = [turn_with_loss(ZILCH, solver.ceiling + 30, loss) for loss in losses]
        worth = [turn - turns[0] for turn in turns]
    assert round(turns[0], 3) == 620.855


def turn_with_loss(rules, rows, loss):
    chain, worth = Chain(variant_of(rules)), np.zeros((1000, rules.dice))
    for row in reversed(range(len(worth))):
        stake = row * rules.step
        banked = stake + loss if stake >= rules.minimum_bank else 0
        ahead = worth[np.minimum(row + chain.steps, len(worth) - 1), chain.then] if row < rows * 3 else None
        worth[row] = banked if ahead is None else np.maximum(banked, chain.mean(ahead.max(axis=0)))
    return worth[0, chain.number(TurnState(rules.dice))] - loss


def coached(game, dice):
    """The game after a throw and what the coach advises, and the hold that it advised."""
    game = after(game, {"type": "roll", "dice": dice})
    if not game.position.pending:
        return game, None
    advice = advice_for(game.position)
    return after(
        game, {"type": "hold", "dice": advice.hold}, *["bank"] * (advice.action == "bank")
    ), advice.hold


def simulate(game, turns, seed):
    """The points of so many turns from one position, each played by the coach through the engine.

    The same dice, thrown in the same state with the same stake, go through the engine only once.
    """
    chance, number, known = random.Random(seed), game.position.turn_number, {}
    for _ in range(turns):
        played, has_sun = game, False
        while (position := played.position).turn_number == number:
            dice = [chance.randint(1, 6) for _ in range(position.dice_to_throw)]
            has_sun |= position.rules.variant == "wimpout" and len(dice) == 5
            if has_sun and dice[0] == 3:
                dice[0] = 0
            throw = position.stake, position.turn_state, tuple(sorted(dice))
            if throw not in known:
                known[throw] = coached(played, dice)
            played, hold = known[throw]
            if has_sun and hold is not None:  # of dice alike, any may be the one that is held
                has_sun = chance.randrange(dice.count(dice[0])) >= hold.count(dice[0])
        yield position.lines[number].points - position.lines[number].penalty


def agrees(samples, expected):
    return abs(statistics.mean(samples) - expected) < 3.5 * statistics.stdev(samples) / math.sqrt(
        len(samples)
    )


@pytest.mark.parametrize(
    "rules",
    [*PRESETS.values(), *(random_rules(random.Random(n), rounds=0, floor_at_zero=False) for n in range(4))],
)
def test_playing_the_advice_earns_what_it_promises(rules):
    game = banked(start(rules, ["Ann"], target=10**9), 0, 0)
    aim = Aim(game.position.rules, opened=not rules.opening, penalty=rules.three_zonks)
    assert agrees(list(simulate(game, 2500, 1)), aim.throwing_on(0, game.position.turn_state)[1])


@pytest.mark.parametrize("forced", [False, True])
def test_in_a_final_round_the_chance_is_that_of_surpassing(forced):
    game = banked(start(FIVE_THOUSAND, throw_after_clear=forced), 0, 4400, 5000)
    chance, expected = Aim(game.position.rules, need=601).throwing_on(0, TurnState(5))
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


@pytest.mark.parametrize(
    "asked", [{"opened": False}, {"stake": 700}, {"need": 2500}], ids=["opening", "points", "chance"]
)
def test_a_table_that_would_take_too_long_is_made_coarser_and_says_so(asked, monkeypatch):
    rules, throw, rows_solved = replace(ZONK, one=101, opening=4000), [1, 2, 3, 4, 6], []
    exact, mean = advise(rules, throw, **asked), Chain.mean
    monkeypatch.setattr(solving, "_MOST_VALUES", 5 * 2000)
    monkeypatch.setattr(solving, "MOST_STAKES", 6000)
    rules = replace(rules, name=f"Coarser, for {next(iter(asked))}")
    solver_for(rules)
    monkeypatch.setattr(
        Chain, "mean", lambda chain, values: rows_solved.append(len(values)) or mean(chain, values)
    )
    close = advise(rules, throw, **asked)
    assert (exact.note, "not exact" in close.note) == ("", True)
    assert (close.hold, close.action) == (exact.hold, exact.action)
    assert close.expected == pytest.approx(exact.expected, rel=0.05)
    assert 0 < sum(rows_solved) <= 2000


def test_the_chance_in_last_licks_and_the_points_before_an_exact_finish():
    game = banked(start(WIMPOUT, target=100), 0, 70, 110)
    chance, _ = Aim(game.position.rules, need=41).throwing_on(0, game.position.turn_state)
    assert agrees([float(made > 40) for made in simulate(game, 1500, 3)], chance)
    game = banked(start(players=["Ann"], exact_finish=True, target=1000, five_ones=0), 600)
    assert agrees(
        list(simulate(game, 1500, 4)), Aim(game.position.rules, most=400).throwing_on(0, TurnState(5))[1]
    )


@pytest.mark.parametrize(
    ("options", "before", "throw", "hold"),
    [
        ({"ending": "finish_round"}, (0, 9900, 0), "12346", (1,)),
        ({"ending": "at_once"}, (0, 9900, 0), "12346", (1,)),
        ({"rounds": 2}, (150, 100, 0), "12346", (1,)),
        ({"exact_finish": True}, (0, 9950, 0), "12356", (5,)),
        ({"throw_after_clear": True}, (0, 9900, 0), "22215", (1, 2, 2, 2)),
    ],
)
def test_the_coach_never_advises_against_a_bank_that_wins(options, before, throw, hold):
    game = after(banked(start(**options), *before), throw)
    advice = advice_for(game.position)
    assert (advice.action, advice.hold) == ("bank", hold)
    assert after(game, {"type": "hold", "dice": hold}, "bank").position.winner == 1


def test_there_is_no_advice_before_a_throw():
    assert advice_for(start().position) is None


def test_a_winning_hold_that_is_made_already_is_not_advised_again():
    advice = advice_for(after(banked(start(), 9900, 0), "12346", "hold 1").position)
    assert (advice.action, advice.hold, advice.note) == ("bank", (), WINS)


def test_five_sixes_are_banked_whatever_is_needed():
    advice = advise(WIMPOUT, [6] * 5, need=5000)
    assert (advice.action, advice.expected, advice.chance) == ("bank", 600, 1)


@pytest.mark.parametrize(
    ("dice", "asked", "action", "chance"),
    [
        ([2, 3], {}, "zonk", None),
        ([2, 3], {"need": 500}, "zonk", 0),
        ([1, 2, 3, 4, 6], {"need": 100}, "bank", 1),  # though throwing on makes more points
    ],
)
def test_there_is_a_chance_only_where_something_is_needed(dice, asked, action, chance):
    advice = advise(ZONK, dice, **asked)
    assert (advice.action, advice.chance) == (action, chance)


def test_a_bank_that_makes_what_is_needed_is_certain_and_a_need_cannot_be_negative():
    assert advise(ZONK, [1, 2], stake=250, need=350).chance == 1
    with pytest.raises(Malformed, match="The points needed must be from 0"):
        advise(ZONK, [1, 2], need=-50)


def test_a_chase_leaves_out_the_penalty_for_a_zonk():
    rules = replace(ZONK, zonk_penalty=50)
    assert [advise(rules, [2, 3], need=need).expected for need in (None, 500)] == [-50, 0]


@pytest.mark.parametrize(
    ("options", "banks", "added", "need"),
    [
        pytest.param({"ending": "last_turn"}, (10_000,), 10_000, 1, id="level with the leader"),
        pytest.param({"ending": "last_turn"}, (10_000,), 10_500, None, id="past the leader"),
        pytest.param({"rounds": 1}, (500,), 500, 1, id="level in the last round"),
        pytest.param({"rounds": 1}, (500,), 600, None, id="ahead in the last round"),
    ],
)
def test_a_last_turn_is_a_chase_unless_its_player_is_ahead(options, banks, added, need):
    position = after(banked(start(**options), *banks), adjust(1, added)).position
    assert aim_at(position, 1, 1).need == need


def test_a_stake_that_meets_an_exact_finish_is_worth_its_points():
    advice = Aim(ZONK, most=400).after_hold(400, (), TurnState(2))
    assert (advice.action, advice.expected) == ("bank", 400)


def test_a_throw_that_cannot_fail_is_not_praised_before_an_exact_finish():
    advice = Aim(ZILCH, most=2000).after_hold(500, (), TurnState(6))
    assert (advice.action, advice.zonk_chance, advice.note) == ("roll", 0, "")


def test_a_large_stake_is_worth_less_where_a_clear_forces_another_throw():
    """One die scores one time in three. Five more then zonk 600 times in 7,776."""
    _, expected = Aim(replace(ZONK, throw_after_clear=True)).throwing_on(10**6, TurnState(1))
    assert expected == pytest.approx(10**6 / 3 * (1 - 600 / 7776), rel=0.005)


def test_five_sixes_leave_a_chance_however_far_behind():
    assert advise(WIMPOUT, [5, 2, 3, 4, 6], need=10**6).chance > 0
