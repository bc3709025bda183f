"""An uploaded photo of a throw."""

from contextlib import suppress

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.play.decisions import Outcome, decide_photo, decide_sightings
from scorer.variants.sun import SUN
from vision.images import Upload
from vision.reader.reading import SURE, Reading
from vision.throws.reports import SeenThrow
from web.live.coordinates import enlarged
from web.live.sightings import close_up_of, sighting_of
from web.live.table import Table


def take_photo(table: Table, id: str, photo: Upload, ask: bool) -> tuple[Reading, bool]:
    """Reads a photo into a game, and returns the reading and whether its throw is on the sheet for sure.

    A sure reading of a legal number of dice is the next throw. With `ask`, the referee weighs any other, and
    without it they are declined. A sure reading in which a 3 may be the Sun always goes to the referee.
    """
    reader, scored = table.reader(), False
    reading = reader.read(photo.picture)
    seen = SeenThrow(0, reading)
    close_up = close_up_of(seen, photo.picture) if reading.found and table.pad.keeps_pictures else None

    def decision(game: Game, now: float) -> Outcome:
        nonlocal scored
        game.position.check_not_over()
        if not reading.found:
            return Outcome((), game)
        sighting = sighting_of(seen, game.position, now, reader, close_up, photo=True)
        maybe_sun = any(1 - SURE < dict(die.chances).get(SUN, 0) < SURE for die in sighting.dice)
        if reading.sure and not maybe_sun:
            with suppress(Illegal):
                outcome, scored = decide_photo(game, sighting, now), True
                return outcome
        if not (ask or (reading.sure and maybe_sun)):
            return Outcome((), game)
        outcome = decide_sightings(game, [sighting], now)
        new_questions = outcome.game.position.questions.keys() - game.position.questions.keys()
        scored = not new_questions
        return outcome

    table.games.change(id, decision, close_up.snapshot if close_up else None)
    return enlarged(reading, photo.shrink), scored
