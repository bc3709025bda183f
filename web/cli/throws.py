"""`zonkcam score` and `zonkcam advise`, which are about one typed throw."""

from dataclasses import asdict

import click

from scorer.coach import advice as coach
from scorer.dice import Dice
from scorer.rules.settings import Rules
from scorer.text import parse_number
from scorer.variants.lookup import legal_holds, variant_of
from scorer.variants.variant import Fate
from web.cli.common import as_usage_error, json_option, rules_option, say

_dice_argument = click.argument("dice", nargs=-1, required=True, metavar="DIE...")


def _typed(rules: Rules, words: tuple[str, ...]) -> Dice:
    return variant_of(rules).parse(" ".join(words), [rules.dice])


def _no_score(rules: Rules, throw: Dice) -> str:
    """Returns the words for a throw that has no legal hold."""
    variant = variant_of(rules)
    fate, _, name = variant.judge(variant.state_for(throw), throw)
    if fate == Fate.OUT:
        return f"{name} The player is out of the game."
    return f"{rules.words.zonk.capitalize()}: nothing scores."


@click.command()
@json_option
@rules_option
@_dice_argument
def score(as_json: bool, rules: Rules, dice: tuple[str, ...]) -> None:
    """List the legal holds of a throw, best first."""
    with as_usage_error():
        throw = _typed(rules, dice)
        holds = legal_holds(rules, throw)
    record = {"best": holds[0].points if holds else 0, "holds": [hold._asdict() for hold in holds]}
    lines = [f"{hold.points:>7,}  {variant_of(rules).spell(hold.dice)}" for hold in holds]
    say(as_json, record, "\n".join(lines) if holds else _no_score(rules, throw))


@click.command()
@json_option
@rules_option
@click.option("--stake", default="0", metavar="N", help="Points held before this throw.")
@click.option("--unopened", is_flag=True, help="The player still needs the opening score.")
@click.option("--need", metavar="N", help="Play to make at least N this turn.")
@_dice_argument
def advise(
    as_json: bool, rules: Rules, stake: str, unopened: bool, need: str | None, dice: tuple[str, ...]
) -> None:
    """Give the best hold, and whether to throw on. It plays for this turn, not the whole game."""
    with as_usage_error():
        needed = None if need is None else parse_number(need, "--need")
        throw = _typed(rules, dice)
        advice = coach.advise(
            rules, throw, stake=parse_number(stake, "--stake"), opened=not unopened, need=needed
        )
    then = "bank" if advice.action == "bank" else "throw on"
    lines = [
        f"Hold {variant_of(rules).spell(advice.hold)} and {then}.",
        f"The turn is worth {advice.expected:,.1f} on average.",
        f"Throwing on is a {rules.words.zonk} {advice.zonk_chance:.1%} of the time.",
        "" if advice.chance is None else f"The chance of making {needed:,} is {advice.chance:.1%}.",
        advice.note,
    ]
    say(as_json, asdict(advice), "\n".join(filter(None, lines)) if advice.hold else _no_score(rules, throw))
