"""Scorepads for footage that nobody is there to answer for."""

from collections.abc import Callable, Iterable, Iterator

from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.actions import Answer, Bank
from scorer.play.decisions import decide, decide_faces
from scorer.referee.queue import question
from vision.reader.reader import Reader
from vision.sources.camera import Frame
from vision.throws.observation import Observation
from vision.throws.reports import SeenThrow
from web.live.scorekeeper import Scorekeeper
from web.storage.games import Decision
from web.storage.pictures import Snapshot


class Commentary:
    """No game: each throw is only announced."""

    position = None
    keeps_pictures = False

    def __init__(self, announce: Callable[[SeenThrow], None]) -> None:
        self._announce = announce

    def write(self, decision: Decision, snapshot: Snapshot | None) -> None:
        raise TypeError("there is no game to write in")

    def show(self, seen: SeenThrow) -> None:
        self._announce(seen)


class Replay:
    """A game in memory, on the footage's clock. Each question gets its likeliest answer."""

    keeps_pictures = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self.asked: list[tuple[float, str]] = []
        self._now = 0.0

    @property
    def position(self) -> Position:
        return self.game.position

    def write(self, decision: Decision, snapshot: Snapshot | None) -> None:
        self.game = decision(self.game, self._now).game
        # The newest question stays open, as it would at a table: a late die may yet settle it.
        self._answer(keeping=1)

    def show(self, seen: SeenThrow) -> None:
        pass

    def _answer(self, keeping: int) -> None:
        while len(self.position.waiting) > keeping and (asked := question(self.position)):
            self.asked.append((self.position.waiting[0].at, asked.text))
            if unknown := self.position.waiting[0].unknown:  # nobody can say, so those dice go unread
                worth = dict.fromkeys(face.portrait for face in unknown)
                self.game = decide_faces(self.game, worth, self._now).game
                continue
            reply = next(iter(asked.answers))
            self.game = decide(
                self.game,
                Answer(reply.choice, reply.dice or None, reply.hold or None, reply.player),
                self._now,
            ).game

    def clocked(self, frames: Iterable[Frame | Observation]) -> Iterator[Frame | Observation]:
        for frame in frames:
            self._now = frame.t
            yield frame

    def run(self, reader: Reader, frames: Iterable[Frame | Observation]) -> Game:
        Scorekeeper(reader, self).watch(self.clocked(frames))
        self._answer(keeping=0)
        if not self.position.why_no_bank:
            self.game = decide(self.game, Bank(), self._now).game
        return self.game
