import random

import pytest

from scorer import FIVE_THOUSAND, ZONK, Malformed
from scorer.rules.house_rules import rules_from_toml, rules_to_toml, with_options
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
        ({"hit_every": 0}, r"\(hit_every\)"),
        ({"taget": 1}, "Did you mean target"),
    ],
)
def test_senseless_settings_name_their_field(options, cause):
    with pytest.raises(Malformed, match=cause):
        with_options(ZONK, options)


def test_rules_survive_toml():
    for rules in (ZONK, FIVE_THOUSAND, *(random_rules(random.Random(n)) for n in range(20))):
        assert rules_from_toml(rules_to_toml(rules)) == rules


@pytest.mark.parametrize("target", ['"20,000"', "20,000", "20 000  # a long night", "20_000"])
def test_a_file_states_only_what_differs_from_its_base(target):
    rules = rules_from_toml(f'base = "5000"\r\ntarget = {target}\r\n')
    assert (rules.target, rules.opening, FIVE_THOUSAND.target) == (20000, 350, 5000)
