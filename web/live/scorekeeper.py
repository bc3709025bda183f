"""Frames to moves. The dashboard, `replay`, `watch`, the tests and the benchmarks all go through here."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from scorer.game.evidence import Sighting
from scorer.game.game import Game
from scorer.game.log import Undoable
from scorer.game.position import Position
from scorer.play.decisions import Outcome, decide_sightings, decide_taking
from scorer.referee.hearings import HINDSIGHT, was_thrown
from vision.arrays import Picture
from vision.reader.reader import Reader
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.detector import ThrowDetector
from vision.throws.observation import Observation
from vision.throws.observer import Observer
from vision.throws.reports import SeenThrow
from web.live.sightings import close_up_of, expected_in, sighting_of
from web.storage.games import Decision
from web.storage.pictures import Snapshot

_MINUTE = 60.0
_MOST_OBSERVATIONS = 4000


class Scorepad(Protocol):
    """Where a scorekeeper writes."""

    @property
    def position(self) -> Position | None:
        """The game to score. Without one, throws are only shown."""

    @property
    def keeps_pictures(self) -> bool: ...

    def write(self, decision: Decision, snapshot: Snapshot | None) -> None: ...

    def show(self, seen: SeenThrow) -> None: ...


class Scorekeeper:
    """It has no thread and no clock: whoever has the frames calls it."""

    def __init__(self, reader: Reader, pad: Scorepad) -> None:
        self._reader, self._pad = reader, pad
        self._observer, self._detector = Observer(reader), ThrowDetector()
        self._picture: Picture | None = None  # the latest that showed the dice being decided on
        self._view = 0.0  # the pad's time at the first throw since the last gap
        # Sightings that changed nothing, and so are not stored yet, with the game's last move at the time.
        self._passed_over: tuple[Undoable | None, list[Sighting]] = None, []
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
        """A frame that has been observed already."""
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
        """A still that shows one throw."""
        self.reading = self._reader.read(frame.picture)
        if self.reading.found:
            self._report(SeenThrow(frame.t, self.reading), frame.picture, photo=True)

    def lose_sight(self) -> None:
        """There is a gap in the footage, or the view changes."""
        self._observer.lose_sight()

    def finish(self) -> None:
        """The footage has ended."""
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

        def decision(game: Game, now: float) -> Outcome:
            self._view = self._view or now
            last_move, earlier = self._passed_over
            sighting = sighting_of(seen, game.position, now, self._reader, close_up, self._view, photo)
            sightings = [*(earlier if last_move is game.undo else []), sighting]
            outcome = decide_sightings(game, sightings, now)
            unstored = [] if outcome.events else sightings[1 - HINDSIGHT :]
            self._passed_over = game.undo, [replace(each, picture="") for each in unstored]
            self._detector.hear(bool(outcome.events) and was_thrown(outcome.game.position))
            return outcome

        self._pad.write(decision, close_up.snapshot if close_up else None)
