"""Plays the throws that a game of format 1 or 2 had waiting behind a question."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from scorer.errors import Illegal
from scorer.game import moves
from scorer.game.evidence import IGNORE, Question
from scorer.game.format2 import OldSighting
from scorer.game.position import Position
from scorer.referee.hindsight import see
from scorer.referee.people import after_a_person


def caught_up(position: Position, waiting: Sequence[OldSighting]) -> Position:
    """Puts each waiting throw on the sheet or in question. The one that was in question still is."""
    first = position.next_id
    for old in waiting:
        with suppress(Illegal):
            if old.typed:
                position = after_a_person(position, moves.throw(position, old.dice, typed_at=old.at))
                continue
        position = see(position, [replace(old, photo=old.photo or old.typed).upgraded(0)], [first])
    unplaced = (
        ruling
        for id, ruling in position.rulings.items()
        if id >= first and not (ruling.dice or ruling.joins or ruling.question)
    )
    return position.with_rulings(
        replace(ruling, question=Question("no_fit", (IGNORE,), position.sightings[ruling.sighting].thrown))
        for ruling in unplaced
    )
