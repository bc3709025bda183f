"""Whether to take over, held against the published thresholds and against a plain recursion."""

from dataclasses import replace
from functools import cache

import pytest

from scorer import FARKLE, WIMPOUT, ZONK, Malformed, advise, advise_take_over, legal_holds
from scorer.coach import solver as solving
from scorer.coach.advice import INEXACT, LEAVES_OUT_OFFERS, advice_for
from scorer.coach.taking_over import offer_advice_for
from scorer.dice import throws_of
from scorer.reports.figures import player_figures
from tests.support.playing import adjust, after, banked, fix, piggybacking

ALWAYS_BANKED = 4000  # a stake from which nobody throws on in Zonk, with penalties as small as these


@pytest.mark.parametrize(("dice", "least"), [(1, 1150), (2, 800), (3, 650), (4, 500), (5, 350)])
def test_the_thresholds_in_boxed_farkle(dice, least):
    assert [advise_take_over(FARKLE, points, dice).take for points in (least - 50, least)] == [False, True]


@cache
def outcomes(count):
    """For each throw of so many dice in Zonk: its chance, and the points and dice left of each hold."""
    return [
        (chance, [(hold.points, count - len(hold.dice) or ZONK.dice) for hold in legal_holds(ZONK, dice)])
        for dice, chance in throws_of(count)
    ]


def worth_of_throwing(stake, count, penalty, first_penalty):
    """Without the solver."""

    @cache
    def held(stake, count):
        return stake if stake >= ALWAYS_BANKED else max(stake, thrown(stake, count, penalty))

    def thrown(stake, count, loss):
        return sum(
            chance * max((held(stake + points, left) for points, left in holds), default=-loss)
            for chance, holds in outcomes(count)
        )

    return thrown(stake, count, first_penalty)


@pytest.mark.parametrize(
    ("options", "total", "penalty", "first_penalty"),
    [
        ({"piggyback_penalty": 333}, 0, 0, 333),
        ({"piggyback_penalty": 200, "zonk_penalty": 75, "three_zonks": 100}, 0, 175, 375),
        ({"piggyback_penalty": 200, "zonk_penalty": 50, "floor_at_zero": True}, 120, 50, 120),
        ({"piggyback_penalty": 200, "zonk_penalty": 50, "floor_at_zero": True}, 30, 30, 30),
    ],
)
def test_the_figures_are_exact_with_every_penalty(options, total, penalty, first_penalty):
    game = banked(piggybacking(ZONK, ["Ann", "Bo"], **options), 50, 0, 50, 0)
    game = after(game, "66623", "bank", *([adjust(1, total)] if total else []))
    advice = offer_advice_for(game.position)
    assert advice.taking.expected == pytest.approx(
        worth_of_throwing(600, 2, penalty, first_penalty), abs=1e-6
    )
    assert advice.declining.expected == pytest.approx(worth_of_throwing(0, 5, penalty, penalty), abs=1e-6)


def test_a_penalty_can_turn_the_advice():
    costly = replace(FARKLE, piggyback_penalty=500)
    assert [advise_take_over(rules, 800, 2).take for rules in (FARKLE, costly)] == [True, False]


def test_in_a_final_round_it_is_the_chance_of_passing_the_leader_that_counts():
    game = after(piggybacking(target=500), "444123", "bank")
    advice = offer_advice_for(game.position)
    assert advice.taking.chance == pytest.approx(20 / 36)  # any 1 or 5 does it
    assert (advice.take, advice.taking.expected < advice.declining.expected) == (True, True)


def test_the_suns_die_is_known_to_lie_aside():
    aside, unknown = (
        after(piggybacking(WIMPOUT), *moves, "bank") for moves in (["10234", "hold 01"], ["11234"])
    )
    assert (
        offer_advice_for(aside.position).taking.expected < offer_advice_for(unknown.position).taking.expected
    )


def test_all_advice_says_that_it_leaves_out_what_a_bank_offers():
    game = after(piggybacking(), "444123")
    notes = advice_for(game.position).note, offer_advice_for(after(game, "bank").position).note
    assert notes == (LEAVES_OUT_OFFERS, LEAVES_OUT_OFFERS)
    assert advise(FARKLE, [4, 4, 4, 1, 2, 3]).note == ""


def test_advice_in_a_turn_counts_what_was_taken_over_and_the_penalty_for_any_zonk():
    assert advice_for(after(piggybacking(), "444123", "bank", "53").position).expected == 550
    assert [advise(replace(ZONK, zonk_penalty=n), [1, 2, 3, 4, 6]).action for n in (0, 1000)] == [
        "roll",
        "bank",
    ]


@pytest.mark.parametrize(("points", "dice", "cause"), [(0, 2, "from 1 to"), (500, 7, "1 to 6 dice")])
def test_a_senseless_offer_is_refused(points, dice, cause):
    with pytest.raises(Malformed, match=cause):
        advise_take_over(FARKLE, points, dice)


def test_a_poor_take_over_is_given_away_and_its_stake_is_no_luck():
    offered = after(piggybacking(), "444123", "bank")
    advice = offer_advice_for(offered.position)
    bo = player_figures(after(offered, "53", "bank").position)[1]
    assert (bo.take_overs, bo.points) == (1, 550)
    assert bo.given_away == pytest.approx(advice.declining.expected - advice.taking.expected)
    assert bo.luck == pytest.approx(550 - advice.taking.expected)
    assert player_figures(after(offered, "23").position)[1].biggest_loss == 500


def test_a_chase_that_fails_costs_the_penalty_for_a_zonk():
    free, costly = (
        offer_advice_for(after(piggybacking(target=500, zonk_penalty=points), "444123", "bank").position)
        for points in (0, 900)
    )
    assert free.taking.expected - costly.taking.expected == pytest.approx(900 * 16 / 36)


def test_a_take_over_is_no_choice_once_its_bank_is_corrected_to_leave_other_dice():
    game = after(piggybacking(), "444123", "bank", "53", "bank", fix(0, 0, "444623"))
    bo = player_figures(game.position)[1]
    assert (bo.points, bo.given_away) == (450, 0)


def test_an_offer_that_cannot_be_declined_has_no_other_worth():
    advice = offer_advice_for(after(piggybacking(), "123456", "bank").position)
    assert (advice.take, advice.declining) == (True, advice.taking)


def test_advice_on_an_offer_says_when_its_tables_are_coarse(monkeypatch):
    monkeypatch.setattr(solving, "_MOST_VALUES", 100)
    assert INEXACT in advise_take_over(replace(ZONK, name="Coarse offers"), 500, 2).note


@pytest.mark.parametrize(("behind", "is_exact"), [(1000, True), (9000, False)])
def test_only_a_chase_that_is_too_long_for_its_table_says_that_it_is_not_exact(behind, is_exact, monkeypatch):
    monkeypatch.setattr(solving, "_CHASE_WORK", 1000)
    game = piggybacking(ZONK, name="Coarse chases", target=1000, ending="last_turn")
    game = after(game, adjust(0, behind - 600), "66623", "bank")
    notes = offer_advice_for(game.position).note, advice_for(after(game, "12346").position).note
    assert [INEXACT not in note for note in notes] == [is_exact, is_exact]
