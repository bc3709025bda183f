"""Everything that could have happened for the camera to see what it saw, in one position.

An explanation pairs one of the sighting's `readings` with one of the position's `ways` on, or says that
nothing was thrown. Its weight is the camera's evidence plus how often tables do such a thing (`priors`,
`habits`). Dice that a throw needs and the camera did not see are `guesses`.

`_Case` has a method for each of the six kinds: `throws`, `after_an_unseen_throw`, `toying`, `echoes`,
`put_back` and `no_throw`.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from scorer.dice import Dice, chance_of, without
from scorer.game import moves
from scorer.game.evidence import IGNORE, Reply, Sighting, Snag, chance_from
from scorer.game.position import Position
from scorer.game.roll_off import is_rolling_off
from scorer.referee.search import priors
from scorer.referee.search.guesses import Whole, guesses_for, throw_that_gives
from scorer.referee.search.habits import arm_log_odds, chance_of_holding_out_of_view
from scorer.referee.search.readings import Reading, chance_of_no_throw, readings_of
from scorer.referee.search.ways import (
    TELLING,
    Way,
    held_before_turn,
    held_earlier,
    lies_aside,
    throws_since_all_the_dice,
    ways_on,
    ways_to_give_last_throw,
)
from scorer.variants.variant import Option, TurnState

SAME_MOVE_SECONDS = 8.0  # in which a typed throw and a seen one may be the same throw
SAME_PHOTO_SECONDS = 120.0  # and two photos
FARTHEST_BEHIND = 8.0  # log odds, from the likeliest. A later sighting that fits nothing costs little more
_LONG_IDLE_SECONDS = 20.0  # without a throw, after which a tumbling die may be idle play
_UNHURRIED_SECONDS = 2.8  # from one throw to the next. A second less is hasty
_LOST = priors.LOST_DIE, priors.LOST_TOO  # for each die of one throw that left no trace. No more do
_PLAINLY_THROWN = 2.0  # log odds from which a sighting is never passed over in silence
_READINGS_AFTER_UNSEEN = 2  # a misreading on top of a missed throw is too rare to look further


class Explanation(NamedTuple):
    weight: float
    reply: Reply
    snag: Snag | None = None
    read: Dice = ()  # those of the reply's dice that were seen
    aside: Dice = ()
    unseen: Dice = ()  # a guess at a throw that came first. The reply's hold is from that one
    unseen_after: Dice = ()  # the hold before it

    def plus(self, weight: float) -> "Explanation":
        return self._replace(weight=self.weight + weight)


def agrees(told: Reply, reply: Reply) -> bool:
    """Is this reply what a person has said? They may have left the hold, or a bank before it, unsaid."""
    if "ignore" in (told.choice, reply.choice):
        return told.choice == reply.choice
    if told.dice != reply.dice:
        return False
    if told.choice == "amend":
        return True
    how = told.choice == reply.choice or (told.choice, reply.choice, told.hold) == ("throw", "bank", ())
    return how and told.player == reply.player and told.hold in ((), reply.hold)


class _Case:
    """One sighting in one position. `told` is the dice that a person says were thrown, if any."""

    def __init__(self, position: Position, seen: Sighting, told: Dice) -> None:
        self.position, self.seen, self.told = position, seen, told
        self.variant, self.all_dice = position.variant, position.rules.dice
        self.as_pips = position.variant.as_pips
        self.arms = arm_log_odds(position, seen.arm, seen.view)
        self.any_arm = max(0.0, *self.arms)  # that of whoever fits best, or of a stranger
        self.held_before = self.as_pips(held_earlier(position))
        self.handed_over = seen.after == "hand_over" and not position.why_no_bank
        self.ways = list(ways_on(position, self.arms, self.handed_over, any_hold=bool(told)))
        self.hidden = sum(die.covered or (not die.chances and not die.was_thrown) for die in seen.dice)

    @cached_property
    def _spares(self) -> Dice:
        """The dice that lay beside a throw of all the game's dice, and so are none of them."""
        if not self.position.throws:
            return ()
        _, full = throws_since_all_the_dice(self.position)[-1]
        seen = self.position.sighting_of(full)
        return without(self.as_pips(seen.in_view), self.as_pips(full.dice)) if seen and not seen.photo else ()

    @cached_property
    def _out_of_view_weight(self) -> float:
        """The weight of the player's holding dice out of view, against their likelier habit."""
        chance = chance_of_holding_out_of_view(self.position, self.position.turn.player)
        return 0 if self.seen.photo else math.log(min(1, chance / (1 - chance)))

    @cached_property
    def _haste_weight(self) -> float:
        """The weight of the dice being taken up and thrown so soon after the camera's last throw."""
        last = self.position.last_throw and self.position.sighting_of(self.position.last_throw)
        if not last or last.photo or self.seen.photo:
            return 0
        return priors.HASTY_THROW * min(1, max(0, _UNHURRIED_SECONDS - abs(self.seen.at - last.at)))

    def _aside_fit(self, way: Way, aside: Dice, held: Dice) -> tuple[float, bool]:
        """Returns the weight of these dice lying aside for those `held`, and whether the count adds up."""
        aside = without(self.as_pips(aside), self._spares)
        if way.left_aside:  # those are passed over, but a die that could be either counts as held
            not_held = without(aside, self.as_pips(held))
            aside = without(aside, not_held) + without(not_held, self.as_pips(way.left_aside))
        if not held:
            return (priors.EXTRA_DIE if self.seen.photo else priors.SPARE_DIE) * len(aside), True
        extra, strange = max(0, len(aside) - len(held)), len(without(aside, self.as_pips(held)))
        if self.seen.photo and (strange or 0 < len(aside) < len(held)):
            return -math.inf, False  # any dice of a photo could be called held, so only an exact fit counts
        weight = priors.EXTRA_DIE * extra + priors.TIPPED_OVER * (strange - extra)
        if len(held) <= len(aside) + self.hidden:
            return weight, not extra
        return (weight + priors.HELD_UNSEEN, False) if aside else (weight + self._out_of_view_weight, True)

    def _held_after(self, way: Way) -> Dice:
        """Returns all the dice that should be lying aside if play went this way."""
        option = way.option
        return self.held_before + option.dice + option.then.kept if option and not option.clears else ()

    def _hold_weight(self, option: Option | None, aside: Dice) -> float:
        """Returns the weight of taking this hold rather than a better one. A tapped hold costs nothing."""
        if not option or (last := self.position.steps[-1]).taken:
            return 0
        if any(each.points > option.points for each in last.options if each.then.dice == option.then.dice):
            in_view = lies_aside(self.position, option.dice, aside)
            return priors.LESSER_HOLD_IN_VIEW if in_view else priors.LESSER_HOLD
        return priors.FEWER_DICE * (len(option.dice) < len(last.options[0].dice))

    def _whole_throws(self, reading: Reading, state: TurnState) -> list[Whole]:
        """Returns the reading's dice, made up with guesses to so many as are to be thrown."""
        missing = state.dice - reading.size
        unread = min(missing, self.seen.unread)
        if missing < 0 or missing - unread > len(_LOST):
            return []
        if len(reading.thrown) == state.dice:
            return [Whole(reading.thrown)]
        guesses = guesses_for(self.variant, state, reading.thrown)
        if self.told:
            fits = len(self.told) == state.dice and not without(reading.thrown, self.told)
            guesses = [Whole(self.told, math.log(chance_of(without(self.told, reading.thrown))))] * fits
        weight = priors.UNREAD_DIE * unread + sum(_LOST[: missing - unread])
        return [guess._replace(weight=guess.weight + weight) for guess in guesses]

    def _snag(self, reading: Reading, whole: Whole, way: Way, adds_up: bool) -> Snag | None:
        """Returns the first thing that is amiss with a throw, if anything is."""
        snags: list[tuple[object, Snag | None]] = [
            (reading.unknown, "new_face"),
            (self.seen.after_gap, "gap"),
            (whole.stands_in, "missing"),
            (any(die.cocked for die in self.seen.dice), "cocked"),
            (way.snag, way.snag),
            (not adds_up, "count"),
        ]
        return next((snag for applies, snag in snags if applies), None)

    def _is_roll_off_die(self, reading: Reading) -> bool:
        """Could this be the next die of the roll-off? In a photo, only its earlier dice may lie beside it."""
        if not (is_rolling_off(self.position) and len(reading.thrown) == reading.size == 1):
            return False
        strange = without(self.as_pips(reading.aside), self.position.roster.roll_off or ())
        return not (self.seen.photo and strange)

    def throws(self, reading: Reading) -> Iterator[Explanation]:
        """Explains a reading as the game's next throw."""
        if self._is_roll_off_die(reading):
            yield Explanation(0, Reply("throw", reading.thrown), read=reading.thrown)
        for way in self.ways:
            if not (throws := self._whole_throws(reading, way.turn_state)):
                continue
            weight, adds_up = self._aside_fit(way, reading.aside, self._held_after(way))
            weight += way.weight + self._haste_weight + self._hold_weight(way.option, reading.aside)
            for whole in throws:
                if not self.variant.why_impossible(way.turn_state, whole.dice):
                    reply = Reply(way.choice, whole.dice, way.option.dice if way.option else (), way.player)
                    snag = self._snag(reading, whole, way, adds_up)
                    yield Explanation(weight + whole.weight, reply, snag, reading.thrown, reading.aside)

    def after_an_unseen_throw(self, reading: Reading) -> Iterator[Explanation]:
        """Explains a reading as the throw after one that nobody saw.

        What was held from that one lies aside, or else is taken for 1s.
        """
        if self.seen.photo or reading.unknown:
            return
        for way in self.ways:
            count, held = way.turn_state.dice - reading.size, self._held_after(way)
            if count <= 0 or way.snag or way.turn_state.kept:
                continue
            lying = without(self.as_pips(reading.aside), self.as_pips(held + way.left_aside))
            hold = lying if len(lying) == count else (1,) * count
            if not (found := throw_that_gives(self.variant, way.turn_state, hold)):
                continue
            (unseen, option), before = found, way.option.dice if way.option else ()
            weight = priors.UNSEEN_THROW + way.weight + self._aside_fit(way, reading.aside, held + hold)[0]
            weight += self._hold_weight(way.option, reading.aside) + priors.UNSEEN_HOLD * (hold != lying)
            if self.variant.takes(option.then, reading.thrown):
                reply = Reply(way.choice, reading.thrown, hold)
                yield Explanation(weight, reply, "unseen", reading.thrown, reading.aside, unseen, before)

    def _could_start(self, count: int) -> bool:
        """Could so few dice begin the next turn, and is the arm that of its player?"""
        if not any(way.turn_state.dice == count and not way.option for way in self.ways):
            return False
        due = self.position.to_play[:2][-1] if self.position.throws else self.position.to_play[0]
        return self.arms[due] > self.any_arm - TELLING

    def toying(self, reading: Reading) -> Iterator[Explanation]:
        """Explains a reading as dice that were tossed idly."""
        position, count = self.position, reading.size
        most_are_missing = 2 * count > self.all_dice > count + len(reading.aside)
        is_for_the_roll_off = count == 1 and is_rolling_off(position)
        if self.seen.photo or count >= self.all_dice or most_are_missing or is_for_the_roll_off:
            return
        weight = priors.TOYING_WITH_MORE * (count - 1) + self.any_arm
        if self._could_start(count):
            yield Explanation(priors.TOYING_WITH_A_START + weight, IGNORE)
        elif not position.throws or self.handed_over:
            weight += priors.TIPPED_BY_HAND * len(without(self.as_pips(reading.aside), self._last_in_view))
            yield Explanation(priors.TOYING_BETWEEN_TURNS + weight, IGNORE)
        elif self._was_left_lying:
            yield Explanation(priors.TOYING_AFTER_A_PAUSE + self.any_arm, IGNORE)
        elif 2 * count <= self.all_dice:
            best = (self.as_pips(option.dice) for option in position.steps[-1].options[:1])
            scores = any(without(dice, self.as_pips(reading.aside)) for dice in best)
            yield Explanation(priors.TOYING + priors.TOYING_WITH_A_SCORER * scores + weight, IGNORE)

    @cached_property
    def _last_in_view(self) -> Dice:
        """What the last turn left on the table."""
        if not (place := self.position.last_place):
            return self.seen.in_view
        *earlier, last = self.position.turns[place[0]].throws
        held = tuple(die for throw in earlier for die in throw.hold)
        return self.as_pips(last.dice + held + held_before_turn(self.position, place[0]))

    @cached_property
    def _was_left_lying(self) -> bool:
        """Has the last throw lain so long that its player may have banked it and turned away?"""
        last = self.position.throws[-1]
        idle = self.seen.at - self.position.time_of(last)
        return idle > _LONG_IDLE_SECONDS and not last.hold and not self.position.why_no_bank

    @cached_property
    def _last_dice(self) -> dict[Dice, Dice]:
        """The ways to give the last throw's dice, by how they look."""
        return {self.as_pips(dice): dice for dice in ways_to_give_last_throw(self.position)}

    def echoes(self, reading: Reading) -> Iterator[Explanation]:
        """Explains a reading as the last throw again: typed, photographed, or left lying through a gap."""
        position, seen = self.position, self.seen
        if not (last := position.last_throw):
            return
        first_sight = position.sighting_of(last)
        if seen.after_gap:
            if not without(self.as_pips(reading.thrown + reading.aside), self._last_in_view):
                yield Explanation(-priors.NOTHING_FITS, IGNORE)
        elif same := self._last_dice.get(self.as_pips(reading.thrown)):
            seconds = abs(seen.at - position.time_of(last))
            no_chance = -math.log(chance_of(same))  # a new throw would have had to fall just so
            if seen.photo and seconds < SAME_PHOTO_SECONDS and seen.after != "tap":
                yield Explanation(priors.PHOTOGRAPHED_AGAIN + no_chance, IGNORE)
            elif (not first_sight or first_sight.photo) and seconds < SAME_MOVE_SECONDS:
                yield Explanation(priors.TYPED_TOO + no_chance + self.any_arm, IGNORE)

    def put_back(self, reading: Reading) -> Iterator[Explanation]:
        """Explains a reading as fallen dice that are fetched after a person has entered them."""
        position = self.position
        if not position.throws or self.seen.photo or position.throws[-1].hold:
            return
        last = position.throws[-1]
        if (first_sight := position.sighting_of(last)) and position.rulings[first_sight.id].fixed:
            entered = without(self.as_pips(last.dice), self.as_pips(first_sight.thrown))
            is_untouched = not without(self.as_pips(first_sight.thrown), self.as_pips(reading.aside))
            if is_untouched and not reading.unknown and not without(self.as_pips(reading.thrown), entered):
                no_chance = -math.log(chance_of(reading.thrown))
                yield Explanation(priors.FALLEN_DIE + no_chance + self.any_arm, IGNORE)

    def _moved_weight(self, readings: dict[Reading, float]) -> float:
        """Returns the weight of dice lying as they do, if they were only moved.

        A sweep moves them all, and a hold those that score.
        """
        if any(reading.size == self.all_dice and weight > -TELLING for reading, weight in readings.items()):
            return 0
        holds = (self.as_pips(option.dice) for step in self.position.steps[-1:] for option in step.options)
        set_down = any(not without(self.as_pips(self.seen.thrown), hold) for hold in holds)
        if without(self.as_pips(self.seen.in_view), self._last_in_view):
            return priors.LOOKS_LIKE_PLAY + priors.TIPPED_BY_HAND
        return priors.SET_DOWN if set_down else priors.LOOKS_LIKE_PLAY

    def no_throw(self, readings: dict[Reading, float]) -> Iterator[Explanation]:
        """Explains the sighting as dice that were only moved, or as nothing that fits the game."""
        seen = self.seen
        yield Explanation(priors.NOTHING_FITS, IGNORE, "no_fit")
        if not seen.photo:
            weight = math.log(chance_of_no_throw(seen)) + self._moved_weight(readings)
            weight += max(self.arms[player] for player in self.position.to_play[:2])
            yield Explanation(weight, IGNORE, "no_fit" if seen.throw_log_odds > _PLAINLY_THROWN else None)


def _is_after_the_end(position: Position, seen: Sighting) -> bool:
    """Is the game over, or was it ended by the bank that the taking of the dice implies?"""
    if position.current is None:
        return True
    return seen.after == "hand_over" and not position.why_no_bank and moves.bank(position).current is None


def explanations(
    position: Position, seen: Sighting, told: Reply | None = None, least: float = -math.inf
) -> list[Explanation]:
    """Returns a sighting's explanations, in no order.

    With `told`, it is only those that agree with what a person has said. Readings that could not bring one up
    to the `least` weight are left out.
    """
    if told == IGNORE or _is_after_the_end(position, seen):
        return [Explanation(0, IGNORE)]
    case = _Case(position, seen, told.dice if told else ())
    readings = readings_of(seen, position.variant.unique_faces)
    if told:
        aside = without(seen.in_view, told.dice)[: len(seen.in_view) - len(seen.thrown)]
        readings = {Reading(told.dice, aside): priors.MISREAD} | readings
    found, thrown = list(case.no_throw(readings)), math.log(chance_from(seen.throw_log_odds))
    for rank, (reading, weight) in enumerate(readings.items()):
        if rank and not seen.photo and thrown + weight < least:
            continue
        kinds = [case.throws, case.echoes, case.put_back, case.toying]
        if rank < _READINGS_AFTER_UNSEEN and (not told or told.hold):  # dice alone, if told, mean no guess
            kinds.append(case.after_an_unseen_throw)
        found += (each.plus(thrown + weight) for kind in kinds for each in kind(reading))
        if not (rank or told):
            least = max(least, max(each.weight for each in found) - case.any_arm - FARTHEST_BEHIND)
    # An arm only tells players apart. A late die has none of its own, and must not lose by that.
    return [
        each.plus(-case.any_arm)
        for each in found
        if each.weight > -math.inf and (not told or agrees(told, each.reply))
    ]
