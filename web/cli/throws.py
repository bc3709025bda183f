"""Commands about one typed throw."""

from dataclasses import asdict

import click

from scorer.coach import advice as coach
from scorer.dice import parse_dice, spell
from scorer.rules.holds import legal_holds
from scorer.rules.settings import Rules
from scorer.text import parse_number
from web.cli.common import as_usage_error, json_option, rules_option, say

_dice_argument = click.argument("dice", nargs=-1, required=True, metavar="DIE...")


@click.command()
@json_option
@rules_option
@_dice_argument
def score(as_json: bool, rules: Rules, dice: tuple[str, ...]) -> None:
    """List the legal holds of a throw, best first."""
    with as_usage_error():
        holds = legal_holds(rules, parse_dice(" ".join(dice)))
    record = {"best": holds[0].points if holds else 0, "holds": [hold._asdict() for hold in holds]}
    say(
        as_json,
        record,
        "\n".join(f"{hold.points:>7,}  {spell(hold.dice)}" for hold in holds) or "Zonk: nothing scores.",
    )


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
        throw = parse_dice(" ".join(dice))
        advice = coach.advise(
            rules, throw, stake=parse_number(stake, "--stake"), opened=not unopened, need=needed
        )
    lines = [
        f"Hold {spell(advice.hold)} and {'bank' if advice.action == 'bank' else 'throw on'}.",
        f"The turn is worth {advice.expected:,.1f} on average.",
        f"Throwing on zonks {advice.zonk_chance:.1%} of the time.",
        "" if advice.chance is None else f"The chance of making {needed:,} is {advice.chance:.1%}.",
        advice.note,
    ]
    say(as_json, asdict(advice), "\n".join(filter(None, lines)) if advice.hold else "Zonk: nothing scores.")
