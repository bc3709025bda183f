"""Throws in the order in which they happened. Nothing goes round an open question."""

import dataclasses

from msgspec.structs import replace

from scorer.dice import Dice, as_pips, spell, without
from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.referee.habits import arm_odds
from scorer.referee.new_faces import Worth, with_values
from scorer.referee.replies import Reply, as_thrown, played, with_last_throw
from scorer.referee.verdicts import Ask, Ignore, Play, likeliest_throw, verdict
from scorer.repairs.throws import discard_throw

LATE_DIE = 20.0  # seconds in which a fallen die may still complete a throw
SAME_MOVE = 8.0  # seconds in which a typed throw and a seen one are the same throw
MOST_WAITING = 200
_TAKEN_OVER = 3.0  # the log odds by which an arm must be the next player's, to bank the turn by itself
_AMENDED = "You have changed this throw."


def _with_waiting(position: Position, *waiting: Sighting) -> Position:
    if len(waiting) > MOST_WAITING:
        raise Illegal("Answer the camera's question first: too many throws are waiting for it.")
    return dataclasses.replace(position, waiting=waiting)


def question(position: Position) -> Ask | None:
    if not position.waiting:
        return None
    seen = replace(position.waiting[0], asked=True)
    decided = verdict(position, seen)
    if isinstance(decided, Ask):
        return decided
    # An earlier release asked about it, and nothing has happened since.
    asked = verdict(position, replace(seen, doubt="It was not counted yet."))
    return asked if isinstance(asked, Ask) else None


def question_id(position: Position) -> str:
    """It stays the same while further throws come in."""
    seen = position.waiting[0]
    return f"{seen.at:.3f}-{spell(seen.dice)}{'x' * len(seen.unknown)}"


def _lapses(position: Position, first: Sighting, following: Sighting) -> bool:
    """The first was probably no throw, and play has gone on as if it was none."""
    position = _with_waiting(position)
    asked = verdict(position, first)
    return isinstance(asked, Ask) and asked.lapses and isinstance(verdict(position, following), Play)


def settle(position: Position) -> Position:
    """Play the waiting sightings, up to the first that needs a person."""
    while position.waiting:
        seen, rest = position.waiting[0], _with_waiting(position, *position.waiting[1:])
        match verdict(position, seen):
            case Ignore():
                position = rest
            case Play(reply):
                position = played(rest, seen, reply)
            case Ask() if rest.waiting and _lapses(position, seen, rest.waiting[0]):
                position = rest
            case _:
                return _with_waiting(position, replace(seen, asked=True), *rest.waiting)
    return position


def _completed(first: Sighting, late: Sighting, hand: int) -> Sighting | None:
    """The throw that a fallen or cocked die completes, if all the other dice are still there.

    The late die may have knocked one of them, which then looks thrown too.
    """
    if first.photo or first.typed or late.after_gap or abs(late.at - first.at) > LATE_DIE:
        return None
    if first.unknown or late.unknown:
        return None
    dice = without(late.dice + late.aside + late.covered, first.aside + first.covered)
    added, lost = len(without(dice, first.dice)), len(without(first.dice, dice))
    cocked = first.cocked and len(late.dice) == 1 and len(dice) == len(first.dice)
    knocked = len(late.dice) - added
    if cocked:
        fits = late.taken <= 1
    else:
        may_knock = 1 if added == 1 < len(first.dice) else 0
        fits = added > 0 and not lost and late.taken <= knocked <= may_knock
    was_missed = first.asked and not cocked and len(dice + first.aside) <= hand
    if not fits or len(dice) > hand or ((late.odds or 0) < 0 and not was_missed):
        return None
    others = dict(zip(first.dice + late.dice, first.runners_up + late.runners_up, strict=False))
    return replace(
        first,
        dice=dice,
        runners_up=tuple(others.get(value, 0) for value in dice),
        doubt=late.doubt or ("" if cocked else first.doubt),
        cocked=late.cocked,
        at=late.at,
        picture=late.picture,
        odds=None,
        die_odds=(),
        unread=late.unread,
    )


def _is_same_throw(one: Sighting, other: Sighting) -> bool:
    return (
        one.typed != other.typed
        and as_pips(one.dice) == as_pips(other.dice)
        and abs(one.at - other.at) < SAME_MOVE
    )


def _is_on_sheet(position: Position, seen: Sighting) -> bool:
    """After a gap: are these only the dice of the last throw, typed meanwhile, and those held before it?"""
    if not position.last_throw:
        return False
    throws = position.turns[position.last_throw[0]].throws
    accounted = throws[-1].dice + tuple(die for throw in throws[:-1] for die in throw.hold)
    return not without(as_pips(seen.dice + seen.aside), as_pips(accounted))


def see(position: Position, seen: Sighting) -> Position:
    """The camera saw a throw."""
    waiting, hand = position.waiting, position.rules.dice
    if seen.unknown:
        return settle(_with_waiting(position, *waiting, seen))
    if waiting and _is_same_throw(waiting[-1], seen):
        return position
    if len(waiting) == 1 and _lapses(position, waiting[0], seen):
        waiting = ()
    elif waiting and (whole := _completed(waiting[-1], seen, hand)):
        waiting, seen = waiting[:-1], whole
    elif not waiting and not seen.photo and (place := position.last_throw):
        last = position.throw_at(*place)
        if seen.after_gap and _is_on_sheet(position, seen):
            return position
        if (
            not last.sighting
            and as_pips(last.dice) == as_pips(seen.dice)
            and abs(seen.at - last.typed_at) < SAME_MOVE
        ):
            return with_last_throw(position, replace(last, sighting=as_thrown(seen, seen.dice)))
        turn = position.turns[place[0]]
        guessed = place[1] > 0 and turn.throws[-2].held_by == "guess" and turn.typed_points is None
        untouched = last.sighting and last.sighting.dice == last.dice and not (last.hold or last.typed_at)
        if guessed and untouched and last.sighting and (whole := _completed(last.sighting, seen, hand)):
            position, seen = discard_throw(position, *place), replace(whole, doubt=seen.doubt)
    return settle(_with_waiting(position, *waiting, seen))


def faces_known(position: Position, worth: Worth) -> Position:
    """The throws that waited for these faces are seen again, now whole."""
    waiting, position = position.waiting, _with_waiting(position)
    for seen in waiting:
        known = with_values(seen, worth)
        if known is seen:
            position = settle(_with_waiting(position, *position.waiting, seen))
        elif known.count:
            position = see(position, known)
    return position


def dice_taken(position: Position, arm: float, view: float) -> Position:
    """Somebody has taken all the dice. If it was plainly the next player, the turn is banked now."""
    if position.waiting or position.why_no_bank or len(position.to_play) < 2:
        return position
    arms, (player, following) = arm_odds(position, arm, view), position.to_play[:2]
    taken_over = arms[player] < 0 and arms[following] - arms[player] > _TAKEN_OVER
    return moves.bank(position, "guess") if taken_over else position


def _amended(position: Position, dice: Dice) -> Position:
    """The question stays open while the dice cannot be counted, or if throws behind it depend on them."""
    seen, rest = position.waiting[0], _with_waiting(position, *position.waiting[1:])
    reply = likeliest_throw(rest, seen, dice)
    changed = replace(
        as_thrown(seen, seen.dice),
        dice=dice,
        runners_up=(),
        covered=seen.covered,
        unread=0,
        after_gap=False,
        doubt="",
        asked=True,
    )
    if reply and not rest.waiting and isinstance(verdict(rest, changed), Play):
        return played(rest, seen, reply)
    return _with_waiting(position, replace(changed, doubt=_AMENDED), *rest.waiting)


def answer(position: Position, reply: Reply) -> Position:
    """A person answers the open question. `reply.dice` puts the reading right."""
    if not position.waiting:
        raise Illegal("No question is open.")
    seen, rest = position.waiting[0], _with_waiting(position, *position.waiting[1:])
    dice = reply.dice or seen.dice
    if seen.unknown and not reply.dice and reply.choice != "ignore":
        raise Illegal("A face in that throw is not known. Say what it is worth, or give all the dice.")
    if reply.choice == "amend":
        return _amended(position, dice)
    if reply.choice == "throw" and not reply.hold and reply.player is None:
        reply = likeliest_throw(rest, seen, dice) or reply
    return played(rest, seen, reply)


def blocks_bank(position: Position) -> bool:
    """An open question does, unless it is about a throw of all the dice, which is then the next player's."""
    return bool(position.waiting) and position.waiting[0].count != position.rules.dice


def bank(position: Position) -> Position:
    if blocks_bank(position):
        raise Illegal("Answer the camera's question first: there may have been another throw.")
    banked = moves.bank(position)
    return _with_waiting(banked) if banked.current is None else banked


def blocks_total(position: Position) -> bool:
    """As for a bank. But before the turn's first throw, any question is about this turn."""
    return blocks_bank(position) or (bool(position.waiting) and not position.throws)


def score_turn(position: Position, points: int) -> Position:
    position.check_not_over()
    if blocks_total(position):
        raise Illegal("Answer the camera's question first: it is about this turn.")
    scored = moves.score_turn(position, points)
    return _with_waiting(scored) if scored.current is None else scored


def end_game(position: Position) -> Position:
    return _with_waiting(moves.end_game(position))


def _is_rereading(seen: Sighting, dice: Dice) -> bool:
    """Are these the dice in question with a fault put right, rather than the next throw?"""
    wrong, missed = len(without(seen.dice, dice)), len(without(dice, seen.dice))
    if seen.unknown:
        return len(dice) == seen.count and wrong <= 1
    if len(dice) < len(seen.dice):
        return not missed and len(dice) > 2 * wrong
    if len(dice) == len(seen.dice):
        return wrong <= 1
    return len(seen.dice) > 3 * wrong


def entered(position: Position, new: Sighting) -> Position:
    """A throw typed or photographed while a question is open. It puts that one right, or waits behind it."""
    seen, rest = position.waiting[0], _with_waiting(position, *position.waiting[1:])
    if rest.waiting and _is_same_throw(rest.waiting[-1], new):
        return position
    if _is_rereading(seen, new.dice):
        if new.doubt:
            return _with_waiting(position, new, *rest.waiting)
        if reply := likeliest_throw(rest, seen, new.dice):
            return played(rest, new if new.photo else seen, reply)
    return _with_waiting(position, *position.waiting, new)


def typed_throw(position: Position, dice: Dice, now: float) -> Position:
    """A throw typed by hand, which counts once even if the camera has seen it too."""
    if position.waiting:
        position.check_not_over()
        return entered(position, Sighting(dice, at=now, typed=True))
    last = position.throw_at(*position.last_throw) if position.last_throw else None
    if last and last.dice == dice and not (last.typed_at or last.hold) and last.sighting:
        just_seen = not last.sighting.photo and abs(now - last.sighting.at) < SAME_MOVE
        if just_seen and (position.throws or position.turns[-1].end == "zonk"):
            return with_last_throw(position, replace(last, typed_at=now))
    return moves.throw(position, dice, typed_at=now)
