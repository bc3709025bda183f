"""Scores footage with nobody there to answer questions."""

from collections.abc import Iterable

from scorer.game.log import Game, advance
from scorer.play.actions import Answer, Bank
from scorer.play.decisions import decide, decide_sighting
from scorer.referee.referee import question
from vision.sources.video import Frame
from vision.throws.detector import throws_in
from web.live.sightings import sighting_of, wholeness


class Replay:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.asked: list[tuple[float, str]] = []

    def _answer(self, keeping: int) -> None:
        while len(self.game.position.waiting) > keeping and (asked := question(self.game.position)):
            self.asked.append((self.game.position.waiting[0].at, asked.text))
            self.game = advance(self.game, decide(self.game, Answer(next(iter(asked.answers))), 0))

    def run(self, frames: Iterable[Frame]) -> Game:
        for seen in throws_in(frames, lambda thrown, aside: wholeness(self.game.position)(thrown, aside)):
            self.game = advance(self.game, decide_sighting(self.game, sighting_of(seen, seen.t), seen.t))
            # The newest question stays open, as it would at a table: a late die may yet settle it.
            self._answer(keeping=1)
        self._answer(keeping=0)
        if not self.game.position.why_no_bank:
            self.game = advance(self.game, decide(self.game, Bank(), 0))
        return self.game
