"""Everything that could have happened before the camera saw what it saw, each with its weight.

A weight is a log probability, up to a constant: the camera's evidence plus how often tables do such a thing.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations

from scorer.dice import SUN, UNDER_THE_SUN, Dice, as_pips, without
from scorer.game import moves
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.game.roll_off import is_rolling_off
from scorer.referee.habits import arm_odds, keeps_held_dice_in_view
from scorer.referee.replies import IGNORE, Choice, Reply, full_hand_option, held_in_hand
from scorer.repairs.throws import unbanked
from scorer.variants.variant import Fate, Option

# How often things happen. These are estimates, near the rates of filmed games where those have the event.
_BANKS_A_CLEAR = 0.2
_LOST_DIE = math.log(0.03)  # off the table or out of sight
_UNREAD_DIE = 0.5  # instead, when something unreadable did arrive
_TOYING = math.log(0.03)
_TOYING_BETWEEN_TURNS = math.log(0.3)
_TOYING_AFTER_A_PAUSE = 0.5
_THROWN_AGAIN = math.log(0.015)  # one die, because it was cocked
_OUT_OF_TURN = math.log(0.03)
_HANDED_BACK = math.log(0.25)  # the dice, by whoever was thought to have taken them over
_LESSER_HOLD = math.log(0.05)  # against the best hold of as many dice
_HOLD_CHANGED = math.log(0.01)  # after it was tapped
_CHEAT = math.log(0.05)  # a player gives up a stake that may not be banked
_TIPPED_OVER = math.log(0.05)  # each held die that shows another value
_HELD_UNSEEN = math.log(0.02)  # held dice are out of view, where they usually are in it
_SPARE_DIE = math.log(0.2)  # each that lies beside a throw of all the dice
_EXTRA_DIE = math.log(0.005)  # each that lies aside and cannot have been held
_LOOKS_LIKE_PLAY = math.log(0.1)  # dice that were only moved lie as they would after a legal hold
_IS_THE_SUN = math.log(0.4)  # a 3 whose colour does not tell
_NOTHING_FITS = -9.0

LONG_IDLE = 20.0  # seconds without a throw, after which a tumbling die may be idle play
_OPEN_ODDS = 7.0  # a die with smaller log odds than this, either way, may have been judged wrongly
_MOST_OPEN = 6
_TELLING = 1.0  # the log odds from which an arm says anything


class Snag(Enum):
    """Why an explanation is never played without asking."""

    MISSING = auto()
    COUNT = auto()
    SEAT = auto()
    CANNOT_BANK = auto()
    ENDS_GAME = auto()
    THROWN_AGAIN = auto()
    NOTHING_FITS = auto()


@dataclass(frozen=True)
class Explanation:
    weight: float
    reply: Reply
    snag: Snag | None = None
    missing: int = 0  # dice that belong to the throw, and were not seen. The reply cannot be played

    def times(self, weight: float) -> "Explanation":
        return replace(self, weight=self.weight + weight)


def _divisions(seen: Sighting, hand: int) -> dict[Dice, float]:
    """The dice that may have been the thrown ones, weighed against the camera's own choice."""
    values, count = seen.dice + seen.aside, len(seen.dice)
    open_ = sorted(
        (i for i, odds in enumerate(seen.die_odds) if abs(odds) < _OPEN_ODDS),
        key=lambda i: abs(seen.die_odds[i]),
    )
    weights: dict[Dice, float] = {}
    for size in range(min(len(open_), _MOST_OPEN) + 1):
        for flipped in combinations(open_[:_MOST_OPEN], size):
            thrown = tuple(sorted(value for i, value in enumerate(values) if (i < count) != (i in flipped)))
            weight = sum(-seen.die_odds[i] if i < count else seen.die_odds[i] for i in flipped)
            weights[thrown] = max(weight, weights.get(thrown, -math.inf))
    weights.pop((), None)
    for dice, weight in list(weights.items()) if seen.maybe_sun else ():
        if UNDER_THE_SUN in dice and SUN not in dice:
            weights[SUN, *without(dice, (UNDER_THE_SUN,))] = weight + _IS_THE_SUN
    if seen.odds is not None:
        # That all the dice have moved is no coincidence: a sweep does it too.
        may_be_swept = any(len(dice) == hand and weight > -_TELLING for dice, weight in weights.items())
        weights[()] = (0 if may_be_swept and seen.odds < 0 else _LOOKS_LIKE_PLAY) - seen.odds
    return weights


def zonks(position: Position, dice: Dice) -> bool:
    """Would these dice, as the next throw of the turn in play?"""
    variant = position.variant
    option = variant.leading_to(position.steps[-1].open_options, dice)
    return bool(
        option and variant.judge(option.then, tuple(sorted(dice + option.then.kept))).fate == Fate.ZONK
    )


class _Case:
    """One position and one sighting, with one choice of the dice that were thrown."""

    def __init__(self, position: Position, seen: Sighting, dice: Dice, arms: list[float]) -> None:
        self.position, self.seen, self.dice, self.arms = position, seen, dice, arms
        self.hand, self.player = position.rules.dice, position.turn.player
        in_view = as_pips(seen.dice + seen.aside)
        self.aside = without(in_view, as_pips(dice)) if seen.die_odds else as_pips(seen.aside)
        full = [step.throw.sighting for step in position.steps if step.hand.dice == self.hand]
        if full and full[-1]:  # what lay beside all the game's dice is none of them
            self.aside = without(self.aside, as_pips(full[-1].aside))

    def full_hand(self) -> Iterator[Explanation]:
        position, spare = self.position, _SPARE_DIE * len(self.aside)
        if not position.throws:
            yield from self._next_turn(position, "throw", spare)
            return
        again = full_hand_option(position)
        if position.why_no_bank and not again:
            yield Explanation(spare + _CHEAT, Reply("pass", self.dice), Snag.CANNOT_BANK)
            return
        banked = None if position.why_no_bank else moves.bank(position)
        if again:
            # Without an arm to tell them apart, the likelier is taken, and one tap takes it back.
            if banked and (banked.current is None or not self._tells_apart(banked.current)):
                banked = None
            throws_on = math.log(1 - _BANKS_A_CLEAR) if banked else 0
            yield Explanation(spare + throws_on + self.arms[self.player], self._after(again.dice))
            spare += math.log(_BANKS_A_CLEAR)
        if banked and banked.current is None:
            yield Explanation(spare, Reply("bank", self.dice), Snag.ENDS_GAME)
        elif banked:
            yield from self._next_turn(banked, "bank", spare)

    def _tells_apart(self, other: int) -> bool:
        own, theirs = self.arms[self.player], self.arms[other]
        return theirs - own > _TELLING and own < 0

    def _next_turn(self, position: Position, choice: Choice, weight: float) -> Iterator[Explanation]:
        due = position.turn.player
        yield Explanation(weight + self.arms[due], Reply(choice, self.dice))
        if self.arms[due] < -_TELLING and not position.turn.seated:
            for player in position.to_play[1:]:
                if self.arms[player] > _TELLING:
                    reply = Reply(choice, self.dice, player=player)
                    yield Explanation(weight + _OUT_OF_TURN + self.arms[player], reply, Snag.SEAT)

    def _after(self, hold: Dice) -> Reply:
        return Reply("throw", self.dice, hold)

    def holds(self) -> Iterator[Explanation]:
        """Each hold that leaves these dice to throw, or these and some that are missing."""
        variant, last = self.position.variant, self.position.steps[-1]
        for option in last.options:
            left = option.then.dice
            if left < len(self.dice) or variant.why_impossible(option.then, self.dice):
                continue
            weight, adds_up = self._held(option)
            best = max(each.points for each in last.options if each.then.dice == left)
            if last.taken and option != last.taken:
                weight, adds_up = weight + _HOLD_CHANGED, False
            elif not last.taken and option.points < best and not self._lies_aside(option.dice):
                weight += _LESSER_HOLD
            weight += self.arms[self.player]
            if left > len(self.dice):
                yield self.short_of(left).times(weight)
            else:
                yield Explanation(weight, self._after(option.dice), None if adds_up else Snag.COUNT)

    def _held_before(self) -> Dice:
        return as_pips(held_in_hand(self.position))

    def _lies_aside(self, hold: Dice) -> bool:
        return not without(as_pips(hold), without(self.aside, self._held_before()))

    def _held(self, option: Option) -> tuple[float, bool]:
        """How well the dice that lie aside fit this hold, or a clear, and whether their number adds up."""
        expected = () if option.clears else self._held_before() + as_pips(option.dice + option.then.kept)
        extra = max(0, len(self.aside) - len(expected))
        weight = _EXTRA_DIE * extra + _TIPPED_OVER * (len(without(self.aside, expected)) - extra)
        unseen = len(expected) - len(self.aside) - len(self.seen.covered)
        if unseen > 0 and (self.aside or keeps_held_dice_in_view(self.position, self.player)):
            return weight + _HELD_UNSEEN, not self.aside
        return weight, not extra

    def short_of(self, count: int) -> Explanation:
        missing = count - len(self.dice)
        unread = min(missing, self.seen.unread)
        weight = _UNREAD_DIE * unread + _LOST_DIE * (missing - unread)
        return Explanation(weight, Reply("amend", self.dice), Snag.MISSING, missing)

    def next_turn_short(self) -> Iterator[Explanation]:
        """A turn's first throw, with dice missing."""
        position = self.position
        if position.throws and position.why_no_bank:
            return
        following = position.to_play[1:] if position.throws else position.to_play
        arm = self.arms[following[0]] if following else 0
        yield self.short_of(self.hand).times(arm + _SPARE_DIE * len(self.aside))

    def idle_play(self) -> Iterator[Explanation]:
        position, count = self.position, len(self.dice)
        if (
            self.seen.photo
            or self.seen.typed
            or (2 * count > self.hand and count + len(self.aside) < self.hand)
        ):
            return
        anyone = max(0.0, *self.arms)
        if not position.throws:
            yield Explanation((_TOYING if unbanked(position) else _TOYING_BETWEEN_TURNS) + anyone, IGNORE)
            return
        last = position.throws[-1]
        idle = self.seen.at - (last.sighting.at if last.sighting else last.typed_at)
        # Dice that were left lying after a bank look like a hold to whoever toys with the others.
        would_zonk = not last.hold and idle > LONG_IDLE and zonks(position, self.dice)
        if would_zonk or 2 * count <= self.hand:
            yield Explanation((_TOYING_AFTER_A_PAUSE if would_zonk else _TOYING) + anyone, IGNORE)
        others = without(self.aside, self._held_before())
        if (
            count == 1
            and position.pending
            and len(others) == len(last.dice) - 1 > 0
            and not without(others, as_pips(last.dice))
        ):
            yield Explanation(
                _THROWN_AGAIN + self.arms[self.player], Reply("rethrow", self.dice), Snag.THROWN_AGAIN
            )


def _explain(position: Position, seen: Sighting, dice: Dice, arms: list[float]) -> Iterator[Explanation]:
    case, count = _Case(position, seen, dice, arms), len(dice)
    if not dice:
        yield Explanation(max(arms[player] for player in position.to_play[:2]), IGNORE)
    elif is_rolling_off(position) and count == 1:
        yield Explanation(0, Reply("throw", dice))
    elif count == case.hand:
        yield from case.full_hand()
    elif count < case.hand:
        if position.throws:
            yield from case.holds()
        yield from case.next_turn_short()
        yield from case.idle_play()


def _thrown_on(before_bank: Position, seen: Sighting, dice: Dice, arms: list[float]) -> Iterator[Explanation]:
    """The bank that the camera guessed was none."""
    case = _Case(before_bank, seen, dice, arms)
    if len(dice) < case.hand or arms[case.player] > _TELLING:
        yield from (found.times(_HANDED_BACK) for found in case.holds() if not found.missing)


def explanations(position: Position, seen: Sighting) -> list[Explanation]:
    """The likeliest first, and no two that would score alike."""
    arms, before_bank = arm_odds(position, seen.arm, seen.view), unbanked(position)
    found = [Explanation(_NOTHING_FITS, IGNORE, Snag.NOTHING_FITS)]
    for dice, weight in _divisions(seen, position.rules.dice).items():
        found += (each.times(weight) for each in _explain(position, seen, dice, arms))
        if before_bank and dice:
            found += (each.times(weight) for each in _thrown_on(before_bank, seen, dice, arms))
    last = (before_bank or position).steps[-1:]
    outcomes = {option.dice: option._replace(dice=()) for step in last for option in step.options}
    distinct: dict[object, Explanation] = {}
    for each in sorted(found, key=lambda each: -each.weight):
        distinct.setdefault((each.reply._replace(hold=()), outcomes.get(each.reply.hold)), each)
    return list(distinct.values())
