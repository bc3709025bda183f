"""From what the camera saw to holds, clears, banks and zonks; or to one question."""

import dataclasses
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from scorer.dice import Dice, count_dice, spell, without
from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.position import Position
from scorer.game.records import Sighting, Throw
from scorer.game.roll_off import is_rolling_off, throw_off
from scorer.game.standings import replaced
from scorer.repairs.throws import discard_throw
from scorer.rules.holds import best_hold_leaving, holds_of, is_legal

Choice = Literal["throw", "ignore", "bank", "pass", "rethrow"]

LONG_IDLE = 20.0  # seconds without a throw, after which a tumbling die may be idle play
LATE_DIE = 20.0  # seconds in which a fallen die may still complete a throw
SAME_MOVE = 8.0  # seconds in which a typed throw and a seen one are the same throw
MOST_WAITING = 200


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[Choice, str]  # the likeliest first
    lapses: bool = False  # play that goes on as if nothing had been thrown answers it


_IGNORE: dict[Choice, str] = {"ignore": "Not a throw"}


def _held_in_hand(position: Position) -> Dice:
    """The dice set aside since the last full hand, before the throw that awaits its hold."""
    held: Dice = ()
    for throw in position.throws:
        held = () if len(throw.hold) == len(throw.dice) else held + throw.hold
    return held


def keeps_held_dice_in_view(position: Position) -> bool:
    votes = [
        len(throw.sighting.aside) >= position.rules.dice - len(throw.dice)
        for turn in position.turns[-12:]
        for throw in turn.throws
        if throw.sighting and not throw.sighting.photo and len(throw.dice) < position.rules.dice
    ]
    return 2 * sum(votes[-5:]) > len(votes[-5:])


def _hold_seen(position: Position, seen: Sighting, count: int) -> Dice | None:
    lying = without(seen.aside, _held_in_hand(position))
    pending = position.pending
    if pending and len(lying) == len(pending.dice) - count and is_legal(position.rules, pending.dice, lying):
        return lying
    return None


def _count(position: Position, seen: Sighting, dice: Dice) -> Position:
    """Take these dice for a throw, and infer what must have come before it."""
    rules = position.rules
    if is_rolling_off(position) and len(dice) == 1:
        return throw_off(position, dice[0])
    if position.throws and len(dice) == rules.dice:
        last = position.throws[-1]
        clears = len(last.hold) == len(last.dice) if last.hold else is_legal(rules, last.dice, last.dice)
        if not clears:
            position = moves.bank(position, "guess")
    elif hold := _hold_seen(position, seen, len(dice)):
        position = moves.hold(position, hold, "seen")
    elif position.throws and not position.pending and len(dice) != position.dice_to_throw:
        position = position.with_turn(moves.with_last_hold(position.turn, (), "person"))
    return moves.throw(position, dice, seen)


def _rethrown(position: Position, seen: Sighting) -> Position:
    """The dice lying there and the one thrown again take the place of the last throw."""
    if not position.pending or not position.last_throw:
        raise Illegal("There is no throw to amend.")
    dice = tuple(sorted(without(seen.aside, _held_in_hand(position)) + seen.dice))
    if len(dice) != len(position.pending.dice):
        raise Illegal("Those dice do not add up to the last throw.")
    whole = replace(seen, dice=dice, aside=without(seen.aside + seen.dice, dice), runners_up=())
    return _count(discard_throw(position, *position.last_throw), whole, dice)


def _doubt_full_hand(position: Position, seen: Sighting) -> Question | None:
    with suppress(Illegal):
        _count(position, seen, seen.dice)
        return None
    name = position.name(position.turn.player)
    if position.why_no_bank:
        text = f"All the dice were thrown, but {name} could not bank. {position.why_no_bank}"
        return Question(text, {"pass": f"{name} scored nothing: next player", **_IGNORE})
    return Question(f"If {name} banked, the game is over.", {"bank": f"{name} banked", **_IGNORE})


def _doubt_fewer(position: Position, seen: Sighting) -> Question | None:
    """Fewer than all the dice, in mid-turn."""
    rules, last, count = position.rules, position.throws[-1], len(seen.dice)
    name, in_view = position.name(position.turn.player), count + len(seen.aside)
    hold = best_hold_leaving(rules, last.dice, count)
    go_on: dict[Choice, str] = {"throw": f"{name} held {spell(hold.dice)} and threw on"} if hold else {}
    if last.hold and count != position.dice_to_throw:
        text = f"I see {count_dice(count)} thrown, but {name} has {position.dice_to_throw} to throw."
        return Question(text, {**_IGNORE, **go_on})
    if not last.hold and not _hold_seen(position, seen, count):
        lying = without(seen.aside, _held_in_hand(position))
        if len(lying) == len(last.dice) - count and lying:
            answers = dict(_IGNORE)
            if count == 1:
                answers["rethrow"] = "That die was thrown again"
            text = f"{spell(lying)} lies aside, which is no hold of {spell(last.dice)}."
            return Question(text, answers | go_on, lapses=not without(lying, last.dice))
        if not hold:
            text = f"I see {count_dice(count)} thrown, but no hold of {spell(last.dice)} leaves {count}."
            return Question(text, _IGNORE, lapses=count < rules.dice - 1 or in_view >= rules.dice)
        if in_view < rules.dice and keeps_held_dice_in_view(position):
            return Question(f"I see {in_view} of {rules.dice} dice. Is one missing?", {**go_on, **_IGNORE})
    idle = seen.at - (last.sighting.at if last.sighting else last.typed_at)
    # Dice that were left lying after a bank look like a hold to whoever toys with the others.
    if not last.hold and idle > LONG_IDLE and not holds_of(rules, seen.dice):
        text = f"After a long pause, {spell(seen.dice)} would zonk {name}'s {position.bankable:,}."
        return Question(text, {**_IGNORE, **go_on})
    return None


def _is_fiddling(position: Position, seen: Sighting) -> bool:
    count, hand = len(seen.dice), position.rules.dice
    if position.current is None:
        return True
    if position.pending and count < hand and not seen.photo and not _hold_seen(position, seen, count):
        # The same dice as before, in no legal hold: they were only moved about.
        return without(seen.dice + seen.aside, _held_in_hand(position)) == position.pending.dice
    if seen.photo or position.throws or count >= hand or (is_rolling_off(position) and count == 1):
        return False
    return 2 * count <= hand or count + len(seen.aside) >= hand


def question_about(position: Position, seen: Sighting) -> Question | None:
    count, hand = len(seen.dice), position.rules.dice
    question = None
    if position.current is None:
        question = Question("The game is over.", _IGNORE)
    elif count > hand:
        question = Question(f"I see {count} dice, and the game has {hand}. Remove the false one.", _IGNORE)
    elif count == hand:
        question = _doubt_full_hand(position, seen)
    elif position.throws:
        question = _doubt_fewer(position, seen)
    elif not (is_rolling_off(position) and count == 1):
        question = Question(f"I see {count} of {hand} dice. Add what is missing.", _IGNORE)
    if seen.doubt and not question:
        return Question(f"Is this right? {seen.doubt}", {"throw": f"Yes, {spell(seen.dice)}", **_IGNORE})
    return question


def question(position: Position) -> Question | None:
    return question_about(position, position.waiting[0]) if position.waiting else None


def settle(position: Position) -> Position:
    """Play the waiting sightings, up to the first that needs a person."""
    while position.waiting:
        seen, rest = position.waiting[0], dataclasses.replace(position, waiting=position.waiting[1:])
        if _is_fiddling(position, seen):
            position = rest
        elif not (asked := question_about(position, seen)):
            position = _count(rest, seen, seen.dice)
        elif asked.lapses and rest.waiting and not question(rest):
            position = rest
        else:
            break
    return position


def _completed(first: Sighting, late: Sighting, hand: int) -> Sighting | None:
    """The throw that a fallen or cocked die completes, if all the other dice lay still for it."""
    stayed = without(late.aside, first.aside)
    if first.photo or late.at - first.at > LATE_DIE or len(late.aside + late.dice) > hand:
        return None
    cocked = first.cocked and len(late.dice) == 1 and len(stayed) == len(first.dice) - 1
    if without(stayed, first.dice) or not (stayed == first.dice or cocked):
        return None
    others = dict(zip(first.dice, first.runners_up, strict=False)) | dict(
        zip(late.dice, late.runners_up, strict=False)
    )
    dice = tuple(sorted(stayed + late.dice))
    runners_up = tuple(others.get(value, 0) for value in dice)
    doubt = late.doubt or ("" if cocked else first.doubt)
    return replace(late, dice=dice, aside=first.aside, runners_up=runners_up, doubt=doubt)


def with_last_throw(position: Position, throw: Throw) -> Position:
    assert position.last_throw
    number, roll = position.last_throw
    turn = position.turns[number]
    return position.rewritten(number, number + 1, [replace(turn, throws=replaced(turn.throws, roll, throw))])


def see(position: Position, seen: Sighting) -> Position:
    waiting, hand = position.waiting, position.rules.dice
    if len(waiting) >= MOST_WAITING:
        raise Illegal("Answer the camera's question first: too many throws are waiting for it.")
    if waiting and (whole := _completed(waiting[-1], seen, hand)):
        waiting, seen = waiting[:-1], whole
    elif not waiting and not seen.photo and (place := position.last_throw):
        last = position.throw_at(*place)
        if not last.sighting and last.dice == seen.dice and abs(seen.at - last.typed_at) < SAME_MOVE:
            return with_last_throw(position, replace(last, sighting=seen))
        guessed = place[1] > 0 and position.turns[place[0]].throws[-2].held_by == "guess"
        untouched = last.sighting and last.sighting.dice == last.dice and not last.hold
        if guessed and untouched and last.sighting and (whole := _completed(last.sighting, seen, hand)):
            position, seen = discard_throw(position, *place), replace(whole, doubt=seen.doubt)
    return settle(dataclasses.replace(position, waiting=(*waiting, seen)))


def answer(position: Position, choice: Choice, dice: Dice | None = None) -> Position:
    """`dice` puts the reading right."""
    if not position.waiting:
        raise Illegal("No question is open.")
    seen, position = position.waiting[0], dataclasses.replace(position, waiting=position.waiting[1:])
    if choice == "throw":
        return _count(position, seen, dice or seen.dice)
    if choice == "rethrow":
        return _rethrown(position, seen)
    if choice == "bank":
        return moves.bank(position)
    if choice == "pass":
        position = moves.pass_dice(position)
        return position if position.current is None else _count(position, seen, dice or seen.dice)
    return position


def typed_throw(position: Position, dice: Dice, now: float) -> Position:
    """A throw typed by hand, which counts once even if the camera has seen it too."""
    if position.waiting and len(without(dice, position.waiting[0].dice)) <= 1:
        with suppress(Illegal):
            return answer(position, "throw", dice)
    last = position.throw_at(*position.last_throw) if position.last_throw else None
    if last and last.dice == dice and not (last.typed_at or last.hold) and last.sighting:
        just_seen = not last.sighting.photo and now - last.sighting.at < SAME_MOVE
        if just_seen and (position.pending or position.turns[-1].end == "zonk"):
            return with_last_throw(position, replace(last, typed_at=now))
    return moves.throw(position, dice, typed_at=now)
