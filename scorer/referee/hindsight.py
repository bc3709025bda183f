"""Weighs sightings, and writes the likeliest account of them on the sheet.

Each new sighting is weighed together with the few before it, back to the last thing that a person did.
`_weighed` has the four steps:

    1. `stretch` takes their throws off the sheet.
    2. `search` finds the likeliest paths through the sightings.
    3. `stretch` puts the best path on the sheet, and fits whatever came later onto it.
    4. `questions` marks each sighting at which a rival path comes close. Play goes on.

An answer takes the same steps with one explanation given, however late it comes. No search is stored, so undo
and a restart need nothing special.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from itertools import dropwhile, islice, takewhile

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.evidence import IDS_A_SIGHTING, IGNORE, RETHROW, Reply, Ruling, Sighting
from scorer.game.position import Position
from scorer.referee.questions import questions_on
from scorer.referee.search.beam import Path, search
from scorer.referee.search.explanations import agrees
from scorer.referee.search.habits import arm_log_odds
from scorer.referee.stretch import Stretch, stretch_of

HINDSIGHT = 6  # sightings that are weighed together, which is a turn or two
_HANDED_OVER = 3.0  # the log odds by which an arm must be the next player's, to bank the turn by itself


def with_sighting(position: Position, seen: Sighting) -> tuple[Position, Sighting]:
    """Puts a sighting on record, and returns it with its id and a note of how the last turn has ended."""
    seen = replace(seen, id=position.next_id)
    if position.turns and position.turns[-1].ended_by_a_person:
        seen = replace(seen, after="tap")
    elif position.turns and position.turns[-1].ended_by == "guess":
        seen = replace(seen, after="hand_over")
    sightings = {**position.sightings, seen.id: seen}
    return dataclasses.replace(position, sightings=sightings, next_id=seen.id + IDS_A_SIGHTING), seen


def _open_to_hindsight(position: Position) -> list[Ruling]:
    """Returns the latest rulings that no person has acted on since, from the beginning of a throw."""
    rulings: list[Ruling] = []
    for ruling in takewhile(lambda ruling: not ruling.fixed, reversed(position.rulings.values())):
        if len(rulings) >= HINDSIGHT and not rulings[0].joins:
            break
        rulings.insert(0, ruling)
    return list(dropwhile(lambda ruling: ruling.joins, rulings))  # the late dice of a throw that is fixed


def _fitting(stretch: Stretch, paths: list[Path], last: Sighting) -> tuple[Position, list[Path]]:
    """Returns the sheet with the likeliest path that fits what follows, and the paths from that one on."""
    refusal = Illegal("Those dice do not fit the game at that point.")
    for number, path in enumerate(paths):
        found = path.position
        if last.after == "hand_over" and path.reply_to(-1) == IGNORE and not found.why_no_bank:
            found = moves.bank(found, "guess")  # idle play leaves the dice with whoever took them
        try:
            return stretch.replaced_by(found), paths[number:]
        except Illegal as error:
            refusal = error
    raise refusal


def _weighed(
    position: Position, rulings: Sequence[Ruling], told: Mapping[int, Reply], insisted: Sequence[int] = ()
) -> Position:
    """Returns the position once the sightings of these rulings have been weighed again. Raises `Illegal`.

    `told` has what a person says of a sighting, by its id.
    """
    sightings = [position.sightings[ruling.sighting] for ruling in rulings]
    insisted = [*insisted, *(ruling.sighting for ruling in rulings if ruling.answered and ruling.question)]
    is_past = rulings[-1].sighting != next(reversed(position.rulings))
    on_sheet = {ruling.sighting: ruling.dice for ruling in rulings if is_past and not ruling.question}

    stretch = stretch_of(position, sightings[0], [seen.id for seen in sightings])
    paths = search(stretch.start, sightings, told, on_sheet)
    after, paths = _fitting(stretch, paths, sightings[-1])
    questions = questions_on(paths, sightings, stretch.first_turn - stretch.left_out, insisted)

    turns = stretch.turns_in(paths[0].position)
    dice = {throw.seen: throw.dice for turn in turns for throw in turn.throws if not throw.was_unseen}
    rolled_off = after.roster.roll_off != position.roster.roll_off  # that is on no sheet, to be taken off it

    def ruled(old: Ruling, joins: bool) -> Ruling:
        if old.sighting in told:
            return replace(old, joins=joins, fixed=True, answered=True, question=None)
        question = None if rolled_off else questions.get(old.sighting)
        new = Ruling(old.sighting, dice.get(old.sighting, ()), joins, old.fixed or rolled_off)
        if old.answered and old.question and question:  # the dice that a person has given so far stay
            question = replace(old.question, answers=question.answers, turns=question.turns)
            return replace(new, answered=True, question=question)
        return replace(new, question=question)

    return after.with_rulings(map(ruled, rulings, (not each for each in paths[0].explanations)))


def see(position: Position, sightings: Sequence[Sighting], insisted: Sequence[int] = ()) -> Position:
    """Returns the position once the camera has seen these.

    The sightings whose ids are `insisted` on get a question, whatever is decided.
    """
    for seen in sightings:
        position, seen = with_sighting(position, seen)
        position = position.with_rulings([Ruling(seen.id)])
    return _weighed(position, _open_to_hindsight(position), {}, insisted)


def was_thrown(position: Position) -> bool:
    """Did the latest sighting count as a throw, as a part of one, or in the roll-off?"""
    latest = next(reversed(position.rulings.values()))
    return bool(latest.dice or latest.joins or latest.fixed)


def dice_taken(position: Position, arm: float, view: float) -> Position:
    """Banks the turn for now, if whoever took all the dice off the table was plainly the next player."""
    if position.why_no_bank or len(position.to_play) < 2:
        return position
    arms, (player, following) = arm_log_odds(position, arm, view), position.to_play[:2]
    handed_over = arms[player] < 0 and arms[following] - arms[player] > _HANDED_OVER
    return moves.bank(position, "guess") if handed_over else position


def _was_corrected(position: Position, ruling: Ruling) -> bool:
    """Has the throw that the referee wrote down for a sighting been given other dice, or been struck out?"""
    throws = (throw for turn in reversed(position.turns) for throw in reversed(turn.throws))
    return ruling.dice != next((throw.dice for throw in throws if throw.seen == ruling.sighting), ())


def _around(position: Position, id: int, rejoins: bool) -> list[Ruling]:
    """Returns the rulings to weigh again for one sighting: from its throw's beginning to a person's act.

    With `rejoins` the sighting is to join the throw before it, which is then included.
    """
    rulings = list(position.rulings.values())
    first = own = list(position.rulings).index(id)
    while first and (rulings[first].joins or (rejoins and first == own)):
        first -= 1
        if rulings[first].answered:
            raise Illegal("The throw before it has been answered for. Put it right on the score sheet.")
        if _was_corrected(position, rulings[first]):
            raise Illegal("The throw before it has been corrected. Put it right on the score sheet.")
    goes_on = not rulings[own].fixed
    later = takewhile(lambda ruling: ruling.joins or (goes_on and not ruling.fixed), rulings[own + 1 :])
    return [*rulings[first : own + 1], *islice(later, HINDSIGHT)]


def weighed_again(position: Position, id: int) -> Position:
    """Weighs a sighting again whose evidence has changed. Raises `Illegal`."""
    return _weighed(position, _around(position, id, rejoins=False), {})


def answered(position: Position, id: int, reply: Reply) -> Position:
    """Returns the position once a person has said what a sighting was. Raises `Illegal`."""
    ruling = position.rulings[id]
    if ruling.question and agrees(reply, ruling.question.answers[0]):
        return position.with_rulings([replace(ruling, fixed=True, answered=True, question=None)])
    return _weighed(position, _around(position, id, reply == RETHROW), {id: reply})
