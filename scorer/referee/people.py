"""What a person's moves and corrections mean to the referee, which never overrules them.

`after_a_person` follows every action, and closes the turns that it touched to hindsight. `typed_throw` and
`sure_photo` enter a throw that the camera may have seen too, so that it counts once.
"""

import dataclasses
import math
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from scorer.dice import Dice, chance_of
from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.evidence import Question, Reply, Ruling, Sighting
from scorer.game.log import edit_between
from scorer.game.position import Position
from scorer.game.records import Throw, Turn
from scorer.game.roll_off import is_rolling_off, throw_off
from scorer.game.standings import replaced
from scorer.referee.hindsight import answered, with_sighting
from scorer.referee.search import priors
from scorer.referee.search.explanations import SAME_MOVE_SECONDS, SAME_PHOTO_SECONDS, explanations
from scorer.referee.search.ways import ways_to_give_last_throw
from scorer.referee.stretch import stretch_of


def _is_superseded(id: int, question: Question, old: dict[int, Turn], new: dict[int, Turn]) -> bool:
    """Has a person's change from the `old` turns to the `new`, both by id, said what a question asked?"""
    for before in (old[turn] for turn in question.turns if turn in old):
        after = new.get(before.id)
        if not after or after.typed_points != before.typed_points or after.player != before.player:
            return True
        was, now = ([(throw.seen, throw.dice) for throw in turn.throws] for turn in (before, after))
        own = [throw for throw in was if throw[0] == id]
        if not set(own) <= set(now):
            return True
        inserted = any(throw.seen is None and not throw.typed_at for throw in after.throws[len(was) :])
        if (inserted or now[: len(was)] != was) and (len(now) != len(was) or not own):
            return True
    return False


def after_a_person(before: Position, after: Position) -> Position:
    """Fixes the rulings in and beside the turns that a person has changed, and closes settled questions."""
    edit = edit_between(before, after)
    if not (after.rulings and (edit.changes_turns or edit.roster)):
        return after
    beside = before.turns[max(0, edit.start - 1) : edit.stop + 1]
    ids = [throw.seen for turn in beside for throw in turn.throws if throw.seen is not None]
    if edit.roster or edit.stop >= len(before.turns) - 1:
        ids.append(next(reversed(after.rulings)))
    first, last = min(ids, default=0), max(ids, default=-1)
    old, new = (
        {turn.id: turn for turn in turns} for turns in (before.turns[edit.start : edit.stop], edit.turns)
    )
    fixed = after.with_rulings(
        replace(ruling, fixed=True) for id, ruling in after.rulings.items() if first <= id <= last
    )
    return fixed.with_rulings(
        replace(fixed.rulings[id], question=None)
        for id, question in after.questions.items()
        if question == before.questions.get(id) and _is_superseded(id, question, old, new)
    )


def confirmed(position: Position, throw: Throw) -> Position:
    """Closes a throw to hindsight, and its question, once a person has "corrected" it to the same dice."""
    if throw.seen not in position.rulings:
        return position
    return position.with_rulings([replace(position.rulings[throw.seen], fixed=True, question=None)])


def _repeated_throw(position: Position, dice: Dice) -> Throw | None:
    """Returns the latest throw if these are its dice, unless a person has held from it or ended its turn."""
    if not (throw := position.last_throw) or position.turns[-1].ended_by_a_person:
        return None
    is_held = throw.hold and throw.held_by == "person"
    return throw if not is_held and dice in ways_to_give_last_throw(position) else None


def _was_just_seen(position: Position, throw: Throw, now: float) -> bool:
    """Has the camera only just seen this throw, or a die that came late and completed it?"""
    if not (seen := position.sighting_of(throw)) or seen.photo:
        return False
    later = (ruling for id, ruling in position.rulings.items() if id > seen.id)
    late = (position.sightings[ruling.sighting] for ruling in takewhile(lambda each: each.joins, later))
    return any(abs(now - part.at) < SAME_MOVE_SECONDS for part in (seen, *late))


def _is_next(position: Position, dice: Dice) -> bool:
    """Could these dice be the next throw?"""
    with suppress(Illegal):
        return bool(moves.throw(position, dice))
    return False


def _reread(position: Position, dice: Dice) -> Position | None:
    """Takes dice as the answer to the latest question, or returns None if they are likelier the next throw.

    They are weighed as a reading of its sighting, against their coming up by chance. So dice that differ from
    it in a die that was plainly seen do not answer it.
    """
    ruling = next((each for each in reversed(position.rulings.values()) if not each.joins), None)
    if not ruling or not ruling.question or ruling.fixed:
        return None
    seen, told = position.sightings[ruling.sighting], Reply("amend", dice)
    before = stretch_of(position, seen).start
    best, as_told = (
        max((each.weight for each in explanations(before, seen, reply)), default=-math.inf)
        for reply in (None, told)
    )
    as_next = math.log(chance_of(dice)) if _is_next(position, dice) else priors.NOTHING_FITS
    if dice in (ruling.dice, ruling.question.dice) or as_told - best > as_next:
        with suppress(Illegal):
            return answered(position, seen.id, told)
    return None


def _where_it_fits(position: Position, dice: Dice) -> Position:
    """Returns the position, or else one that the latest question offers, in which these dice come next.

    The question stays open, since a throw that fits one answer may fit others.
    """
    id = next(reversed(position.questions), None)
    if id is None or position.rulings[id].fixed or _is_next(position, dice):
        return position
    for reply in position.questions[id].answers[1:]:
        with suppress(Illegal):
            if _is_next(rival := answered(position, id, reply), dice):
                question, joins = _led_by(position.questions[id], reply), rival.rulings[id].joins
                return rival.with_rulings([replace(position.rulings[id], joins=joins, question=question)])
    return position


def _led_by(question: Question, reply: Reply) -> Question:
    """Returns a question with this reply as its first answer."""
    return replace(question, answers=(reply, *(each for each in question.answers if each != reply)))


def _typed_too(position: Position, now: float) -> Position:
    """Notes on the last throw that it has been typed, so that typing the same again is another throw."""
    if not position.last_place:
        return position
    number, roll = position.last_place
    turn = position.turns[number]
    throws = replaced(turn.throws, roll, replace(turn.throws[roll], typed_at=now))
    return position.rewritten(number, number + 1, [replace(turn, throws=throws)])


def typed_throw(position: Position, dice: Dice, now: float) -> Position:
    """Enters a throw that was typed. It counts once, even if the camera has seen it too."""
    if reread := _reread(position, dice):
        return _typed_too(reread, now)
    if (last := _repeated_throw(position, dice)) and not last.typed_at:
        turn = position.turns[-1]
        is_lying = turn.throws and turn.ended_by != "guess"  # the next player has not begun, or taken them
        if is_lying and _was_just_seen(position, last, now):
            return _typed_too(position, now)
    return moves.throw(_where_it_fits(position, dice), dice, typed_at=now)


def sure_photo(position: Position, photo: Sighting) -> Position:
    """Enters a photo that was read for sure as if it were typed. A second one changes nothing."""
    dice = photo.thrown
    if reread := _reread(position, dice):
        return _typed_too(reread, photo.at)
    if is_rolling_off(position) and len(dice) == 1:
        return throw_off(position, position.variant.as_pips(dice)[0])
    last = _repeated_throw(position, dice)
    if last and abs(photo.at - position.time_of(last)) < SAME_PHOTO_SECONDS:
        return position
    position = _where_it_fits(position, dice)
    recorded, photo = with_sighting(position, photo)
    thrown = moves.throw(dataclasses.replace(recorded, next_id=photo.id), dice, photo.id)
    thrown = dataclasses.replace(thrown, next_id=recorded.next_id)
    return thrown.with_rulings([Ruling(photo.id, thrown.turns[-1].throws[-1].dice, fixed=True)])
