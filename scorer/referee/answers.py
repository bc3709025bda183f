"""A person's answer to a question, and what a taught face answers by itself."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from scorer.errors import DoesNotFit, Illegal
from scorer.game.evidence import IGNORE, RETHROW, Reply, SeenDie
from scorer.game.position import Position
from scorer.referee.hindsight import answered, weighed_again

# By a face's crop: its value, or None for something that is no die, and the name that it is taught under.
FaceValues = Mapping[bytes, tuple[int | None, str]]
_NO_DIE = 1e-9  # the presence of something that a person says is no die. A stored one cannot be 0


def answer(position: Position, id: int, reply: Reply) -> Position:
    """Returns the position once a person has answered the question on a sighting. Raises `Illegal`.

    A reply without dice means those on the sheet, or else those that were read. Dice that are amended stay in
    question while they make no throw, so that several can be put right.
    """
    question = position.questions[id]
    if reply.choice in ("ignore", "rethrow"):
        return answered(position, id, IGNORE if reply.choice == "ignore" else RETHROW)
    if not reply.dice:
        if question.snag == "new_face":
            raise Illegal("A face in that throw is not known. Say what it is worth, or give all the dice.")
        reply = replace(reply, dice=question.answers[0].dice or question.dice)
    try:
        return answered(position, id, reply)
    except Illegal as refusal:
        if reply.choice != "amend" or isinstance(refusal, DoesNotFit):
            raise
    missing = max(0, question.missing - len(reply.dice) + len(question.dice))
    amended = replace(question, dice=reply.dice, missing=missing)
    return position.with_rulings([replace(position.rulings[id], answered=True, question=amended)])


def _known(die: SeenDie, values: FaceValues) -> SeenDie:
    """Returns a die with the value of its face, if that has been given one."""
    if die.crop not in values:
        return die
    value, name = values[die.crop]
    if value is None:
        return replace(die, chances=((1, 1.0),), presence=_NO_DIE, crop=b"")
    return replace(die, chances=((value, 1.0),), crop=b"", taught=name)


def with_faces(position: Position, values: FaceValues) -> Position:
    """Gives unknown faces their values, and weighs the sightings in question that show them again."""
    ids = [id for id in position.questions if any(die.crop in values for die in position.sightings[id].dice)]
    showing = (position.sightings[id] for id in ids)
    known = {seen.id: replace(seen, dice=tuple(_known(die, values) for die in seen.dice)) for seen in showing}
    position = dataclasses.replace(position, sightings={**position.sightings, **known})
    for id in ids:
        with suppress(Illegal):  # it then stays in question
            position = weighed_again(position, id)
    return position
