"""The ways in which a position allows the next throw to come about, whatever its dice turn out to be."""

from collections.abc import Iterator
from typing import NamedTuple

from scorer.dice import Dice
from scorer.game import moves
from scorer.game.evidence import Choice, Snag
from scorer.game.position import Position
from scorer.referee import priors
from scorer.variants.variant import Hand, Option

TELLING = 1.0  # the log odds from which an arm says anything


class Way(NamedTuple):
    weight: float
    choice: Choice
    hand: Hand  # that is thrown
    option: Option | None = None  # the hold before it, if the turn goes on
    player: int | None = None  # if it is not the one who is due
    snag: Snag | None = None


def held_in_hand(position: Position) -> Dice:
    """The dice set aside since the last full hand, before the turn's last throw."""
    held: Dice = ()
    for step in position.steps[:-1]:
        held = () if not step.taken or step.taken.clears else held + step.taken.dice
    return held


def _first_throws(
    position: Position, choice: Choice, weight: float, arms: list[float], snag: Snag | None = None
) -> Iterator[Way]:
    """Of the turn that is due: by its player, or by one whose arm it plainly was."""
    hand = position.variant.full_hand
    if position.current is None:
        yield Way(weight, choice, hand, snag=snag)
        return
    yield Way(weight + arms[position.current], choice, hand, snag=snag)
    if arms[position.current] < -TELLING and not position.turn.seated:
        just_played = [turn.player for turn in position.turns[-1:]]
        for player in position.to_play[1:]:
            if arms[player] > TELLING and player not in just_played:
                yield Way(weight + priors.OUT_OF_TURN + arms[player], choice, hand, None, player, "seat")


def ways_on(position: Position, arms: list[float], handed_over: bool, any_hold: bool) -> Iterator[Way]:
    """A hold that a person has tapped is the only one, unless a person now allows `any_hold`."""
    if not position.throws:
        yield from _first_throws(position, "throw", 0, arms)
        return
    last, may_bank = position.steps[-1], not position.why_no_bank
    clear = any(option.clears for option in last.open_options)
    banks, throws_on = (
        (priors.BANKS_A_CLEAR, priors.THROWS_ON_A_CLEAR) if clear else (priors.BANKS, priors.THROWS_ON)
    )
    if handed_over:
        banks, throws_on = 0, priors.HANDED_BACK
    for option in last.options if any_hold else last.open_options:
        if option.then.dice:
            changed = priors.MISREAD * (last.taken not in (None, option))
            yield Way(
                arms[position.turn.player] + throws_on * may_bank + changed, "throw", option.then, option
            )
    if may_bank:
        yield from _first_throws(moves.bank(position), "bank", banks, arms)
    elif not clear:
        yield from _first_throws(moves.pass_dice(position), "pass", priors.GIVES_UP, arms, "no_bank")
