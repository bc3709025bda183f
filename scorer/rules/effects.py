"""Which settings have no effect under given rules, and why."""

from scorer.rules.combinations import combinations_of
from scorer.rules.holds import hold_points
from scorer.rules.settings import NEED_SIX_DICE, Rules, field_name
from scorer.rules.shapes import OF_A_KIND, SHAPES

_ZONK_FAMILY_ONLY = (*SHAPES, "of_a_kind", "nothing", "extend_triples", "throw_after_clear", "dice")


def idle_settings(rules: Rules) -> dict[str, str]:
    """Returns the settings that would change nothing whatever their value, each with the reason."""
    has_penalty = rules.three_zonks or rules.zonk_penalty or (rules.piggyback and rules.piggyback_penalty)
    reasons: list[tuple[tuple[str, ...], object, str]] = [
        (_ZONK_FAMILY_ONLY, rules.variant == "wimpout", "Cosmic Wimpout has its own dice and scores"),
        (("reroll",), rules.variant != "wimpout", "only Cosmic Wimpout has flashes"),
        (tuple(OF_A_KIND.values()), rules.of_a_kind != "fixed", f'{field_name("of_a_kind")} is not "fixed"'),
        ((*NEED_SIX_DICE, "six_of_a_kind"), rules.dice < 6, "it takes six dice"),
        (("floor_at_zero",), not has_penalty, "there is no penalty"),
        (("piggyback_penalty",), not rules.piggyback, "piggybacking is off"),
        (("ending", "exact_finish"), not rules.target, "there is no target"),
        (("hit_every", "hit_unit", "king_title"), rules.hits == "off", "hits are off"),
    ]
    return {key: reason for keys, holds, reason in reversed(reasons) if holds for key in keys}


def outweighed_settings(rules: Rules) -> dict[str, str]:
    """Returns the settings whose value is too low ever to count, each with the reason."""
    found = {}
    if 0 < rules.opening <= rules.minimum_bank:
        found["opening"] = f"{field_name('minimum_bank')} is at least as high"
    if rules.variant == "zonk":
        worth, combinations = hold_points(rules), combinations_of(rules)
        counting = {each.setting for each in combinations if worth[each.dice] == each.points}
        idle = (each.setting for each in combinations if each.setting not in counting)
        found |= dict.fromkeys(idle, "its dice always score more in another way")
    return found
