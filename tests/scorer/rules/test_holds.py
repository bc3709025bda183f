import random
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest

from scorer import FARKLE, FIVE_THOUSAND, ZILCH, ZONK, Illegal, Malformed, legal_holds
from scorer.rules.settings import SETTINGS
from scorer.variants.lookup import variant_of
from scorer.variants.variant import TurnState
from tests.support.playing import digits, random_rules


def brute_force(rules):
    """A second scorer that shares nothing with the first: it tries every way to cut the dice in two."""

    def as_one(dice):
        face, count = dice[0], len(dice)
        shape = sorted(dice.count(value) for value in set(dice))
        values = [
            rules.low_straight * (dice == (1, 2, 3, 4, 5)),
            rules.high_straight * (dice == (2, 3, 4, 5, 6)),
            rules.six_straight * (shape == [1] * 6),
            rules.three_pairs * (shape == [2, 2, 2]),
            rules.full_house * (shape == [2, 3]),
            rules.four_and_pair * (shape == [2, 4]),
            rules.two_triplets * (shape == [3, 3]),
        ]
        if len(shape) == 1:
            three = getattr(rules, "three_" + ["ones", "twos", "threes", "fours", "fives", "sixes"][face - 1])
            values += [{1: rules.one, 5: rules.five}.get(face, 0) * (count == 1), three * (count == 3)]
            values.append({4: rules.four_ones, 5: rules.five_ones}.get(count, 0) * (face == 1))
            if rules.of_a_kind == "fixed":
                values.append(
                    {4: rules.four_of_a_kind, 5: rules.five_of_a_kind, 6: rules.six_of_a_kind}.get(count, 0)
                )
            if rules.of_a_kind == "doubling" and count > 3:
                values.append(three * 2 ** (count - 3))
            if rules.of_a_kind == "adding" and count > 3:
                values.append(three * (count - 2))
        return max(values)

    def parts(dice):
        return {part for size in range(1, len(dice) + 1) for part in combinations(dice, size)}

    @cache
    def worth(dice):
        best = as_one(dice)
        for part in parts(dice) - {dice}:
            rest = list(dice)
            for die in part:
                rest.remove(die)
            if worth(part) and worth(tuple(rest)):
                best = max(best, worth(part) + worth(tuple(rest)))
        return best

    def holds(throw):
        found = {part: worth(part) for part in parts(throw) if worth(part)}
        return found or ({throw: rules.nothing} if rules.nothing and len(throw) == rules.dice else {})

    return holds


@pytest.mark.parametrize(
    "rules",
    [
        FARKLE,
        ZILCH,
        replace(ZONK, dice=8),
        replace(FIVE_THOUSAND, dice=8),
        *(random_rules(random.Random(n), dice=8) for n in range(4)),
    ],
)
def test_every_throw_agrees_with_brute_force(rules):
    expected = brute_force(rules)
    for count in range(1, rules.dice + 1):
        for throw in combinations_with_replacement(range(1, 7), count):
            holds = legal_holds(rules, throw)
            assert dict(holds) == expected(throw), throw
            assert [hold.points for hold in holds] == sorted(expected(throw).values(), reverse=True)


@pytest.mark.parametrize(
    ("dice", "in_zonk", "in_5000"),
    [
        ("1", 100, 100), ("5", 50, 50), ("222", 200, 200), ("333", 300, 300), ("444", 400, 400),
        ("555", 500, 500), ("666", 600, 600), ("111", 1000, 1000), ("1111", 2500, 1100),
        ("11111", 10000, 1200), ("12345", 150, 1500), ("23456", 50, 50),
        ("5555", 550, 550), ("55555", 600, 600), ("2222", 200, 200),
        ("222222", 400, 400), ("111111", 10100, 2000),
    ],
)  # fmt: skip
def test_the_published_values(dice, in_zonk, in_5000):
    best = [legal_holds(replace(rules, dice=6), digits(dice))[0].points for rules in (ZONK, FIVE_THOUSAND)]
    assert best == [in_zonk, in_5000]


@pytest.mark.parametrize(
    ("dice", "in_farkle", "in_zilch"),
    [
        ("1", 100, 100), ("5", 50, 50), ("111", 300, 1000), ("222", 200, 200), ("666", 600, 600),
        ("2222", 1000, 400), ("22222", 2000, 800), ("222222", 3000, 1600), ("1111", 1000, 2000),
        ("11111", 2000, 4000), ("123456", 1500, 1500), ("223344", 1500, 1500), ("333322", 1500, 1500),
        ("222333", 2500, 500), ("12345", 150, 150), ("223346", 0, 500), ("22334", 0, 0),
    ],
)  # fmt: skip
def test_the_values_of_farkle_and_zilch(dice, in_farkle, in_zilch):
    best = [
        max((hold.points for hold in legal_holds(rules, digits(dice))), default=0)
        for rules in (FARKLE, ZILCH)
    ]
    assert best == [in_farkle, in_zilch]


def test_any_scoring_part_may_be_held():
    assert dict(legal_holds(ZONK, [1, 1, 1])) == {(1, 1, 1): 1000, (1, 1): 200, (1,): 100}


def test_the_published_chances_of_a_zonk():
    expected = [4 / 6, 16 / 36, 60 / 216, 204 / 1296, 600 / 7776]
    assert [variant_of(ZONK).zonk_chance(TurnState(count)) for count in range(1, 6)] == pytest.approx(
        expected
    )


def test_a_combination_that_is_switched_off_does_not_save_a_zonk():
    with_pairs = replace(ZONK, dice=6, three_pairs=750)
    assert legal_holds(with_pairs, digits("223344"))
    assert not legal_holds(replace(with_pairs, three_pairs=0), digits("223344"))


@pytest.mark.parametrize(
    ("dice", "error", "cause"),
    [
        ([7], Malformed, "not 7"),
        ([0], Malformed, "not 0"),
        ([], Malformed, "No dice"),
        ([1] * 6, Illegal, "6 dice"),
    ],
)
def test_impossible_throws_name_their_cause(dice, error, cause):
    with pytest.raises(error, match=cause):
        legal_holds(ZONK, dice)


@pytest.mark.parametrize("key", [key for key, each in SETTINGS.items() if each.type is int and key != "dice"])
def test_the_coach_and_typed_totals_know_of_any_points_that_a_setting_gives(key):
    """The solver counts in steps, so it would overlook a new rule's points that `Rules.step` left out."""
    rules = replace(ZONK, dice=6, of_a_kind="fixed", **{key: 10_007})
    throws = combinations_with_replacement(range(1, 7), rules.dice)
    points = {hold.points for dice in throws for hold in legal_holds(rules, dice)}
    assert {each % rules.step for each in points} == {0}
    assert all(map(variant_of(rules).can_make, points))
