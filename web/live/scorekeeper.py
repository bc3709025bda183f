"""Turns frames into moves. The dashboard, `replay`, `watch` and the tests all go through here.

Each frame goes to vision's observer, and each observation to its throw detector. A throw that the detector
reports becomes a `Sighting`, which the referee weighs. The result is written on a `Scorepad`: the game at the
table, a game in memory, or nothing but the screen.
"""

from collections import deque
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from scorer.game.evidence import Sighting
from scorer.game.game import Game
from scorer.game.log import Undoable
from scorer.game.position import Position
from scorer.play.decisions import Outcome, decide_sightings, decide_taking
from scorer.referee.hindsight import HINDSIGHT, was_thrown
from vision.arrays import Picture
from vision.reader.reader import Reader
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.detector import ThrowDetector
from vision.throws.observation import Observation
from vision.throws.observer import Observer
from vision.throws.reports import SeenThrow
from web.live.sightings import CloseUp, close_up_of, expected_in, sighting_of
from web.storage.games import Decision
from web.storage.pictures import Snapshot

_MINUTE = 60.0  # seconds
_MOST_OBSERVATIONS = 4000  # in the saved minute, for footage whose clock stands still


class Scorepad(Protocol):
    """Where a scorekeeper writes."""

    @property
    def position(self) -> Position | None:
        """The game to score. Without one, throws are only shown."""

    @property
    def keeps_pictures(self) -> bool: ...

    def write(self, decision: Decision, snapshot: Snapshot | None) -> None: ...

    def show(self, seen: SeenThrow) -> None: ...


class _PassedOver(NamedTuple):
    """Sightings that changed nothing, and so are not stored. The next may show them to have been throws."""

    last_move: Undoable | None  # of the game, at the time
    sightings: list[Sighting]

    def since_last_move(self, game: Game) -> list[Sighting]:
        return self.sightings if self.last_move is game.undo else []


class Scorekeeper:
    """Keeps score from one camera. It has no thread and no clock: whoever has the frames calls it."""

    def __init__(self, reader: Reader, pad: Scorepad) -> None:
        self._reader, self._pad = reader, pad
        self._observer, self._detector = Observer(reader), ThrowDetector()
        self._picture: Picture | None = None  # the latest that showed the dice being decided on
        self._view = 0.0  # the pad's time at the first throw since the last gap
        self._passed_over = _PassedOver(None, [])
        self.minute: deque[Observation] = deque()  # the last one, for bug reports
        self.reading = Reading(())  # of the latest frame
        self.throws = 0  # seen so far

    @property
    def moving(self) -> bool:
        return self._detector.moving

    def see(self, frame: Frame) -> None:
        observation = self._observer.observe(frame)
        self.reading = self._observer.reading
        if observation:
            self.take(observation, frame.picture)

    def take(self, observation: Observation, picture: Picture | None = None) -> None:
        """Takes a frame that has been observed already, as from a saved minute."""
        self.minute.append(observation)
        while len(self.minute) > _MOST_OBSERVATIONS or observation.t - self.minute[0].t > _MINUTE:
            self.minute.popleft()
        position = self._pad.position
        seen = self._detector.see(observation, expected_in(position) if position else None)
        if self._detector.in_plain_view:
            self._picture = picture
        if isinstance(seen, SeenThrow):
            self._report(seen, self._picture)
        elif seen and position:
            self._pad.write(lambda game, now: decide_taking(game, seen.arm, self._view, now), None)
        if observation.after_gap:
            self._view = 0.0

    def see_photo(self, frame: Frame) -> None:
        """Takes a still that shows one throw."""
        self.reading = self._reader.read(frame.picture)
        if self.reading.found:
            self._report(SeenThrow(frame.t, self.reading), frame.picture, photo=True)

    def lose_sight(self) -> None:
        """Notes that there is a gap in the footage, or that the view changes."""
        self._observer.lose_sight()

    def finish(self) -> None:
        """Reports any throw that was still undecided when the footage ended."""
        if seen := self._detector.finish():
            self._report(seen, self._picture)

    def watch(self, frames: Iterable[Frame | Observation]) -> None:
        for frame in frames:
            if isinstance(frame, Observation):
                self.take(frame)
            else:
                self.see(frame)
        self.finish()

    def _report(self, seen: SeenThrow, picture: Picture | None, photo: bool = False) -> None:
        self.throws += 1
        if not self._pad.position:
            if seen.likely:
                self._pad.show(seen)
            return
        close_up = close_up_of(seen, picture) if picture is not None and self._pad.keeps_pictures else None

        snapshot = close_up.snapshot if close_up else None
        self._pad.write(partial(self._decide, seen, close_up, photo), snapshot)

    def _decide(
        self, seen: SeenThrow, close_up: CloseUp | None, photo: bool, game: Game, now: float
    ) -> Outcome:
        """Has the referee weigh a throw, and tells the detector whether it counted.

        The pad calls this with the game as it then stands, so that no tap can come between.
        """
        self._view = self._view or now
        sighting = sighting_of(seen, game.position, now, self._reader, close_up, self._view, photo)
        sightings = [*self._passed_over.since_last_move(game), sighting]
        outcome = decide_sightings(game, sightings, now)
        unstored = [] if outcome.events else sightings[1 - HINDSIGHT :]
        self._passed_over = _PassedOver(game.undo, [replace(each, picture="") for each in unstored])
        self._detector.take_verdict(bool(outcome.events) and was_thrown(outcome.game.position))
        return outcome
