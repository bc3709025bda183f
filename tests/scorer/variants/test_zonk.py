"""Farkle, Zilch and the settings that came with them, in play."""

import pytest

from scorer import FARKLE, FIVE_THOUSAND, KINGDOM_COME, TEN_THOUSAND, ZILCH, ZONK, Illegal
from scorer.variants.zonk import ZonkFamily
from tests.support.playing import after, banked, digits, fix, start, totals


def test_farkle_as_boxed():
    game = after(start(FARKLE), "333322", "hold 333322")
    assert (game.position.stake, game.position.dice_to_throw) == (1500, 6)
    assert after(game, "223346").last.note == "Ann threw 2-2-3-3-4-6 and farkled."
    with pytest.raises(Illegal, match="300 is short of the 500"):
        after(start(FARKLE), "111234", "bank")


def test_zilch():
    game = after(start(ZILCH, ["Ann"]), "223346", "hold 223346")
    assert (game.position.stake, game.position.dice_to_throw) == (500, 6)
    with pytest.raises(Illegal, match="only when they are all held"):
        after(start(ZILCH), "223346", "hold 22")
    with pytest.raises(Illegal, match="250 is short of the 300"):
        after(game, "bank", "115234", "bank")
    game = after(game, "bank", *["122346", "22346"] * 3)
    assert totals(game) == [0]
    assert game.last.note.endswith("zilched, at a cost of 500.")


def test_a_triple_is_extended_until_the_next_full_hand():
    game = after(start(extend_triples=True), "44426", "43", "hold 4")
    assert game.position.stake == 800
    game = after(game, "4", "hold 4", "42236")
    assert (game.position.current, totals(game)) == (1, [0, 0])
    assert totals(after(start(extend_triples=True), "44426", "43", "bank", fix(0, 0, "33326"))) == [600, 0]


def test_an_exact_finish():
    game = banked(start(exact_finish=True, target=1000), 900, 0)
    passed = after(game, "11234", "bank")
    assert (totals(passed), passed.position.lines[-1].void) == ([900, 0], "200 would pass the target")
    assert after(game, "11234", "hold 1", "bank").position.winner == 0
    assert after(game, "11111").position.pending


@pytest.mark.parametrize(
    ("turns", "winner"), [((100, 300, 0, 0), 1), ((100, 300, 200, 0), 1), ((300, 0, 0, 300), 0)]
)
def test_after_so_many_rounds_the_first_to_the_highest_total_wins(turns, winner):
    game = banked(start(rounds=2), *turns[:3])
    assert (game.position.round_number, game.position.current) == (2, 1)
    assert banked(game, turns[3]).position.winner == winner


@pytest.mark.parametrize(("floor", "total"), [(True, 0), (False, -300)])
def test_a_floor_at_zero(floor, total):
    assert totals(banked(start(players=["Ann"], three_zonks=500, floor_at_zero=floor), 200, 0, 0, 0)) == [
        total
    ]


@pytest.mark.parametrize(
    ("rules", "dice", "points"),
    [
        (TEN_THOUSAND, "223344", 750),
        (TEN_THOUSAND, "111123", 2000),
        (TEN_THOUSAND, "222234", 400),
        (TEN_THOUSAND, "234566", 50),
        (KINGDOM_COME, "123454", 500),
        (KINGDOM_COME, "234565", 800),
        (KINGDOM_COME, "123456", 1500),
        (KINGDOM_COME, "444442", 1600),
        (KINGDOM_COME, "223344", 0),
    ],
)
def test_what_scores_in_10000_and_kingdom_come(rules, dice, points):
    assert after(start(rules), dice).position.bankable == points


def test_how_10000_and_kingdom_come_begin_and_end():
    with pytest.raises(Illegal, match="750 is short of the 1,000"):
        after(start(TEN_THOUSAND), "223344", "bank")
    assert banked(start(TEN_THOUSAND), 10_000).position.phase == "final_round"
    assert banked(start(KINGDOM_COME), 50, 4000).position.winner == 1


@pytest.mark.parametrize(
    ("rules", "dice", "name"),
    [
        (ZONK, "11111", "Five 1s!"),
        (FIVE_THOUSAND, "11111", ""),
        (FIVE_THOUSAND, "12345", "The Big One!"),
        (FIVE_THOUSAND, "12346", ""),
        (KINGDOM_COME, "123455", ""),  # 2-3-4-5-6 is worth more there
    ],
)
def test_the_throws_that_a_table_calls_out(rules, dice, name):
    variant = ZonkFamily(rules)
    assert variant.judge(variant.start_state, digits(dice)).name == name


@pytest.mark.parametrize(
    ("options", "moves", "stake"),
    [
        pytest.param({}, ["52346", "5234", "hold 5"], 100, id="a single die is no triple"),
        pytest.param(
            {"three_fives": 0}, ["55523", "hold 555", "52", "hold 5"], 200, id="it scored as singles"
        ),
        pytest.param({"three_twos": 0, "dice": 6, "full_house": 800}, ["222334", "2"], 0, id="a full house"),
    ],
)
def test_only_a_triple_that_scores_is_extended(options, moves, stake):
    assert after(start(extend_triples=True, **options), *moves).position.bankable == stake


def test_four_alike_do_not_score_by_doubling_a_triple_that_does_not():
    assert after(start(of_a_kind="doubling", three_twos=0), "22223").position.turns[0].end == "zonk"
