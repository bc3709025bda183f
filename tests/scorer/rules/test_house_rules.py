import random

import pytest

from scorer import FIVE_THOUSAND, ZONK, Malformed
from scorer.rules.house_rules import rules_from_toml, rules_to_toml, with_options
from scorer.rules.presets import PRESETS
from scorer.rules.settings import SETTINGS
from scorer.rules.shapes import OF_A_KIND, SHAPES
from tests.support.playing import random_rules


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dice": 9}, r"\(dice\) must be from 5 to 8"),
        ({"dice": True}, r"\(dice\) must be a whole number"),
        ({"target": 0}, r"\(target\)"),
        ({"one": -1}, r"\(one\)"),
        ({"ending": "never"}, r"\(ending\) must be one of"),
        ({"three_pairs": 750}, r"\(three_pairs\) needs six dice"),
        ({"variant": "wimpout", "dice": 6}, r"\(dice\) must be 5 in Cosmic Wimpout"),
        (dict.fromkeys(SHAPES.keys() - OF_A_KIND.values(), 0), "Nothing scores"),
        ({"moon": 1}, "newer Zonkcam"),
        ({"taget": 1}, "Did you mean target"),
    ],
)
def test_senseless_settings_name_their_field(options, cause):
    with pytest.raises(Malformed, match=cause):
        with_options(ZONK, options)


def test_rules_survive_toml():
    for rules in (*PRESETS.values(), *(random_rules(random.Random(n)) for n in range(20))):
        assert rules_from_toml(rules_to_toml(rules)).rules == rules


@pytest.mark.parametrize("target", ['"20,000"', "20,000", "20 000  # a long night", "20_000", "20.000"])
def test_a_file_states_only_what_differs_from_its_base(target):
    rules = rules_from_toml(f'base = "5000"\r\ntarget = {target}\r\n').rules
    assert (rules.target, rules.opening, FIVE_THOUSAND.target) == (20000, 350, 5000)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_a_base_and_its_download_gets_no_warning(name):
    rules, warnings = rules_from_toml(f'base = "{name}"', PRESETS[name].name)
    assert (rules, warnings, rules_from_toml(rules_to_toml(rules)).warnings) == (PRESETS[name], [], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ending = “last_turn”", "Line 1 .* curly quotes"),
        ("dice = 6\nname = ‘Ours’", "Line 2 .* curly quotes"),
        ("roll_off = True", "small letters"),
        ("dice = 6  # as at the Smiths’\ntarget 5000", "not valid TOML.* line 2"),
        ("# nothing yet", "no settings"),
        ("target = 10.5", r"\(target\) must be a whole number"),
    ],
)
def test_slips_in_typing_are_named(text, cause):
    with pytest.raises(Malformed, match=cause):
        rules_from_toml(text)


@pytest.mark.parametrize(
    ("text", "idle"),
    [
        ("four_of_a_kind = 1000", ["four_of_a_kind"]),
        ('four_of_a_kind = 1000\nof_a_kind = "fixed"', []),
        ('six_of_a_kind = 1\nof_a_kind = "fixed"', ["six_of_a_kind"]),
        ("four_of_a_kind = 0", []),
        ("three_ones = 250", ["three_ones"]),
        ("opening = 300\nminimum_bank = 300", ["opening"]),
        ("floor_at_zero = true", ["floor_at_zero"]),
        ("floor_at_zero = true\nthree_zonks = 500", []),
        ("floor_at_zero = true\nzonk_penalty = 50", []),
        ("floor_at_zero = true\npiggyback = true", ["floor_at_zero"]),
        ("floor_at_zero = true\npiggyback = true\npiggyback_penalty = 50", []),
        ('base = "wimpout"\ndice = 5', []),
        ('base = "5000"\nhit_every = 500', ["hit_every"]),
        ('base = "wimpout"\none = 20\nreroll = "matching"', ["one"]),
        ('reroll = "matching"', ["reroll"]),
    ],
)
def test_a_value_with_no_effect_gets_a_warning_that_names_it(text, idle):
    warnings = rules_from_toml(text).warnings
    assert [warning.split("(")[1].split(")")[0] for warning in warnings] == idle


def test_zero_switches_every_rule_off():
    identity = {"name", "variant", "zonk_word", "dice", "ending", "reroll", "hit_unit", "king_title"}
    for key in SETTINGS.keys() - identity:
        for zero in (0, "0"):
            rules = with_options(ZONK, {"rounds": 5, "target": 9, "of_a_kind": "fixed"} | {key: zero})
            assert getattr(rules, key) in (0, "off", "none")
    assert with_options(ZONK, {"hit_every": 0}).hits == "off"


def test_the_step_divides_what_can_be_scored_and_no_more():
    assert [rules.step for rules in PRESETS.values()] == [50, 50, 50, 50, 50, 50, 5]
    assert with_options(ZONK, {"four_of_a_kind": 1}).step == 50
    assert with_options(PRESETS["zilch"], {"nothing": 525}).step == 25
