"""The scorepad for footage that nobody is there to answer for."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext

from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.actions import Bank
from scorer.play.decisions import Outcome, decide
from scorer.referee.asking import ask
from vision.reader.reader import Reader
from vision.sources.camera import Frame
from vision.throws.observation import Observation
from vision.throws.reports import SeenThrow
from web.live.scorekeeper import Scorekeeper
from web.storage.pictures import Snapshot


class Replay:
    """A game in memory, on the footage's clock. It is a live table that nobody touches."""

    keeps_pictures = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self._shown: set[int] = set()  # the ids of the sightings that have been in question
        self.now = 0.0

    @property
    def position(self) -> Position:
        return self.game.position

    def locked(self) -> nullcontext[Game]:
        return nullcontext(self.game)

    def write(self, outcome: Outcome, snapshot: Snapshot | None) -> None:
        self.game = outcome.game
        self._shown |= self.position.questions.keys()

    def show(self, seen: SeenThrow) -> None:
        pass

    @property
    def asked(self) -> list[tuple[float, str]]:
        """The questions that are still open, each with its time."""
        asked = (ask(self.position, id) for id in self.position.questions)
        return [(each.seen.at, each.text) for each in asked]

    @property
    def settled(self) -> int:
        """How many other questions were shown, and decided by later play."""
        return len(self._shown - self.position.questions.keys())

    def clocked(self, frames: Iterable[Frame | Observation]) -> Iterator[Frame | Observation]:
        for frame in frames:
            self.now = frame.t
            yield frame

    def run(self, reader: Reader, frames: Iterable[Frame | Observation]) -> Game:
        Scorekeeper(reader, self).watch(self.clocked(frames))
        if not self.position.why_no_bank:
            self.game = decide(self.game, Bank(), self.now).game
        return self.game
