"""An uploaded photo of a throw."""

import msgspec

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.play.decisions import Outcome, decide_photo, decide_sighting
from vision.arrays import Picture
from vision.reader.reader import read_dice
from vision.reader.reading import Reading
from vision.throws.reports import SeenThrow
from web.live.sightings import sighting_of, snapshot_of
from web.live.table import Table


def take_photo(table: Table, id: str, photo: Picture, ask: bool) -> tuple[Reading, bool]:
    """Returns the reading, and whether it was scored. With `ask`, one that was not becomes a question."""
    reading, scored = read_dice(photo), False
    seen = SeenThrow(0, reading)
    snapshot = snapshot_of(seen, photo) if reading.dice and table.pad.keeps_pictures else None

    def decision(game: Game, now: float) -> Outcome:
        nonlocal scored
        game.position.check_not_over()
        sighting = sighting_of(seen, game.position, now, snapshot, photo=True)
        if reading.sure and sighting.maybe_sun:
            outcome = decide_sighting(game, sighting, now)
            scored = not outcome.game.position.waiting
            return outcome
        if reading.sure:
            try:
                outcome, scored = decide_photo(game, sighting, now), True
                return outcome
            except Illegal as refusal:
                sighting = msgspec.structs.replace(sighting, doubt=str(refusal))
        return decide_sighting(game, sighting, now) if ask and reading.dice else Outcome((), game)

    table.games.change(id, decision, snapshot)
    return reading, scored
