"""An uploaded photo of a throw."""

from dataclasses import replace

import msgspec

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.play.decisions import Outcome, decide_photo, decide_sighting
from vision.images import Upload
from vision.reader.reading import Die, Reading
from vision.throws.reports import SeenThrow
from web.live.sightings import sighting_of, snapshot_of
from web.live.table import Table


def _in_the_photo(die: Die, shrink: int) -> Die:
    pips = tuple((x * shrink, y * shrink) for x, y in die.pips)
    return replace(die, x=die.x * shrink, y=die.y * shrink, size=die.size * shrink, pips=pips)


def take_photo(table: Table, id: str, photo: Upload, ask: bool) -> tuple[Reading, bool]:
    """Returns the reading, and whether it was scored. With `ask`, one that was not becomes a question."""
    reading, scored = table.reader().read(photo.picture), False
    seen = SeenThrow(0, reading)
    snapshot = snapshot_of(seen, photo.picture) if reading.found and table.pad.keeps_pictures else None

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
        return decide_sighting(game, sighting, now) if ask and reading.found else Outcome((), game)

    table.games.change(id, decision, snapshot)
    return Reading.of((_in_the_photo(die, photo.shrink) for die in reading.found), reading.stray), scored
