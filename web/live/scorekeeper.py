"""Turns frames into moves, for the dashboard and for `replay`.

Each frame goes to vision's observer, and each observation to its throw detector. `_score` takes a throw the
rest of the way: it becomes a `Sighting`, the referee weighs that, and the outcome is written on a `Scorepad`,
which is the game at the table or one in memory.
"""

from collections import deque
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol

from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.decisions import Outcome, decide_sighting, decide_taking
from scorer.referee.hindsight import was_thrown
from vision.arrays import Picture
from vision.reader.reader import Reader
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.detector import ThrowDetector
from vision.throws.observation import Observation
from vision.throws.observer import Observer
from vision.throws.reports import SeenThrow, Taking
from web.live.sightings import close_up_of, expected_in, sighting_of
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

    @property
    def now(self) -> float: ...

    def locked(self) -> AbstractContextManager[Game | None]:
        """Gives the game to score, and lets no tap change it until the block ends."""

    def write(self, outcome: Outcome, snapshot: Snapshot | None) -> None:
        """Stores what has been decided within `locked`."""

    def show(self, seen: SeenThrow) -> None: ...


class Scorekeeper:
    """Keeps score from one camera. It has no thread and no clock: whoever has the frames calls it."""

    def __init__(self, reader: Reader, pad: Scorepad) -> None:
        self._reader, self._pad = reader, pad
        self._observer, self._detector = Observer(reader), ThrowDetector()
        self._picture: Picture | None = None  # the latest that showed the dice being decided on
        self._view = 0.0  # the pad's time at the first throw since the last gap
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
            self._score(seen, self._picture)
        elif seen:
            self._score_taking(seen)
        if observation.after_gap:
            self._view = 0.0

    def see_photo(self, frame: Frame) -> None:
        """Takes a still that shows one throw."""
        self.reading = self._reader.read(frame.picture)
        if self.reading.found:
            self._score(SeenThrow(frame.t, self.reading), frame.picture, photo=True)

    def lose_sight(self) -> None:
        """Notes that there is a gap in the footage, or that the view changes."""
        self._observer.lose_sight()

    def finish(self) -> None:
        """Reports any throw that was still undecided when the footage ended."""
        if seen := self._detector.finish():
            self._score(seen, self._picture)

    def watch(self, frames: Iterable[Frame | Observation]) -> None:
        for frame in frames:
            if isinstance(frame, Observation):
                self.take(frame)
            else:
                self.see(frame)
        self.finish()

    def _score(self, seen: SeenThrow, picture: Picture | None, photo: bool = False) -> None:
        """Takes a throw all the way to the pad, and tells the detector whether it counted."""
        self.throws += 1
        with self._pad.locked() as game:
            if not game:
                if seen.likely:
                    self._pad.show(seen)
                return
            now = self._pad.now
            self._view = self._view or now
            close_up = close_up_of(seen, picture) if self._pad.keeps_pictures else None
            sighting = sighting_of(seen, game.position, now, self._reader, close_up, self._view, photo)
            outcome = decide_sighting(game, sighting, now)
            self._detector.take_verdict(bool(outcome.events) and was_thrown(outcome.game.position))
            self._pad.write(outcome, close_up.snapshot if close_up else None)

    def _score_taking(self, taking: Taking) -> None:
        with self._pad.locked() as game:
            if game:
                self._pad.write(decide_taking(game, taking.arm, self._view, self._pad.now), None)
