"""Puts offers, adjustments and changes of the rules into words."""

from scorer.game.offers import Offer
from scorer.game.position import Position
from scorer.game.records import Adjustment
from scorer.game.rule_changes import agreed_rules
from scorer.rules.house_rules import warnings_about
from scorer.rules.settings import SETTINGS, Rules

_SO_MANY_DICE = "no", "one", "two", "three", "four", "five", "six", "seven", "eight"


def dice_in_words(count: int) -> str:
    """Returns "two dice", for beside a score, where a second figure would be misread."""
    return f"{_SO_MANY_DICE[count]} {'die' if count == 1 else 'dice'}"


def about_offer(position: Position, offer: Offer) -> str:
    name = position.name(position.turn.player)
    if offer.is_taken_by(position.rules.dice):
        return f"{name} takes over {offer.points:,} with all {dice_in_words(offer.turn_state.dice)}."
    return f"{name} may take over {offer.points:,} with {dice_in_words(offer.turn_state.dice)}."


def about_adjustment(position: Position, adjustment: Adjustment) -> str:
    """Returns words such as "500 off Bo (dice on the floor)", without a full stop."""
    way, reason = "to" if adjustment.points > 0 else "off", adjustment.reason
    return f"{abs(adjustment.points):,} {way} {position.name(adjustment.player)}{reason and f' ({reason})'}"


def _value(rules: Rules, key: str) -> str:
    value = getattr(rules, key)
    if choices := SETTINGS[key].metadata.get("choices"):
        return str(choices[value][0].lower() + choices[value][1:])
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:,}" if value else "none"


def differences(old: Rules, new: Rules) -> dict[str, str]:
    """Returns a sentence for each setting that differs."""
    return {
        key: f"{setting.metadata['label'].partition(':')[0]}: {_value(new, key)} (was {_value(old, key)})."
        for key, setting in SETTINGS.items()
        if getattr(old, key) != getattr(new, key)
    }


def about_new_rules(before: Position, after: Position) -> str:
    """Returns the history's line for a change of the rules."""
    changed = differences(agreed_rules(before), agreed_rules(after))
    dated = after.roster.rule_changes[len(before.roster.rule_changes) :]
    heading = f"New rules from turn {dated[0].turn + 1:,}." if dated else "New rules."
    leaders = [each.standing_before(len(each.turns)).leader for each in (before, after)]
    called_off = ["The final round is off."] * (leaders[0] is not None and leaders[1] is None)
    return " ".join([heading, *changed.values(), *called_off, *warnings_about(agreed_rules(after), changed)])
