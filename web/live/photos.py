"""An uploaded photo of a throw."""

import time
from contextlib import suppress

from scorer.errors import Illegal
from scorer.game.evidence import Sighting
from scorer.game.game import Game
from scorer.play.decisions import Outcome, decide_photo, decide_sighting
from scorer.variants.sun import SUN
from vision.images import Upload
from vision.reader.reading import SURE, Reading
from vision.throws.reports import SeenThrow
from web.live.coordinates import enlarged
from web.live.sightings import close_up_of, sighting_of
from web.live.table import Table


def _decide(game: Game, photo: Sighting, sure: bool, ask: bool) -> tuple[Outcome, bool]:
    """Returns what a photo does to a game, and whether its throw is then on the sheet for sure."""
    maybe_sun = any(1 - SURE < dict(die.chances).get(SUN, 0) < SURE for die in photo.dice)
    if sure and not maybe_sun:
        with suppress(Illegal):
            return decide_photo(game, photo, photo.at), True
    if not (ask or (sure and maybe_sun)):
        return Outcome((), game), False
    outcome = decide_sighting(game, photo, photo.at)
    return outcome, outcome.game.position.questions.keys() <= game.position.questions.keys()


def take_photo(table: Table, id: str, photo: Upload, ask: bool) -> tuple[Reading, bool]:
    """Reads a photo into a game, and returns the reading and whether its throw is on the sheet for sure.

    A sure reading of a legal number of dice is the next throw. With `ask`, the referee weighs any other, and
    without it they are declined. A sure reading in which a 3 may be the Sun always goes to the referee.
    """
    reader, scored = table.reader(), False
    reading = reader.read(photo.picture)
    seen = SeenThrow(0, reading)
    close_up = close_up_of(seen, photo.picture) if table.pad.keeps_pictures else None
    with table.games.locked(id) as game:
        game.position.check_not_over()
        if reading.found:
            sighting = sighting_of(seen, game.position, time.time(), reader, close_up, photo=True)
            outcome, scored = _decide(game, sighting, reading.sure, ask)
            table.games.store(id, outcome, close_up.snapshot if close_up else None)
    return enlarged(reading, photo.shrink), scored
