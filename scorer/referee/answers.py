"""A person's answer to a question, and what a taught face answers by itself."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from scorer.errors import DoesNotFit, Illegal
from scorer.game.evidence import Reply, SeenDie
from scorer.game.position import Position
from scorer.referee.doubts import RETHROW
from scorer.referee.explanations import IGNORE
from scorer.referee.hearings import answered, heard_again

# By a face's crop: its value, or None for something that is no die, and the name that it is taught under.
Worth = Mapping[bytes, tuple[int | None, str]]
_NO_DIE = 1e-9


def answer(position: Position, id: int, reply: Reply) -> Position:
    """A reply without dice means those on the sheet, or else those that were read.

    Dice that are amended stay in question while they make no throw, so that several can be put right.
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
    return position.with_rulings([replace(position.rulings[id], question=amended)])


def _known(die: SeenDie, worth: Worth) -> SeenDie:
    if die.crop not in worth:
        return die
    value, name = worth[die.crop]
    if value is None:
        return replace(die, chances=((1, 1.0),), presence=_NO_DIE, crop=b"")
    return replace(die, chances=((value, 1.0),), crop=b"", taught=name)


def with_faces(position: Position, worth: Worth) -> Position:
    """The sightings in question that show these faces are weighed again, as if they had been read."""
    ids = [id for id in position.questions if any(die.crop in worth for die in position.sightings[id].dice)]
    known = {
        id: replace(seen, dice=tuple(_known(die, worth) for die in seen.dice))
        for id in ids
        for seen in [position.sightings[id]]
    }
    position = dataclasses.replace(position, sightings={**position.sightings, **known})
    for id in ids:
        with suppress(Illegal):  # it then stays in question
            position = heard_again(position, id)
    return position
