"""Frames to moves. The dashboard, `replay`, `watch`, the tests and the benchmarks all go through here."""

from collections.abc import Iterable
from typing import Protocol

from scorer.game.position import Position
from scorer.play.decisions import decide_sighting
from vision.arrays import Picture
from vision.reader.reader import Reader
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.detector import SeenThrow, ThrowDetector, more_than_one
from web.live.sightings import sighting_of, snapshot_of, wholeness
from web.storage.games import Decision
from web.storage.pictures import Snapshot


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
        self._detector = ThrowDetector(reader)
        self._latest: Picture | None = None
        self.reading = Reading(())  # of the latest frame
        self.throws = 0  # seen so far

    @property
    def moving(self) -> bool:
        return self._detector.moving

    def see(self, frame: Frame) -> None:
        position, self._latest = self._pad.position, frame.picture
        seen = self._detector.feed(frame.t, frame.picture, wholeness(position) if position else more_than_one)
        self.reading = self._detector.reading
        if seen:
            self._report(seen)

    def see_photo(self, frame: Frame) -> None:
        """A still that shows one throw."""
        self.reading = self._reader.read(frame.picture)
        if self.reading.dice:
            self._report(SeenThrow(frame.t, self.reading, (), frame.picture), photo=True)

    def lose_sight(self) -> None:
        """There is a gap in the footage."""
        self._detector.forget()

    def finish(self) -> None:
        """The footage has ended."""
        if self._latest is not None and (seen := self._detector.finish(self._latest)):
            self._report(seen)

    def watch(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            self.see(frame)
        self.finish()

    def _report(self, seen: SeenThrow, photo: bool = False) -> None:
        self.throws += 1
        if not self._pad.position:
            self._pad.show(seen)
            return
        snapshot = snapshot_of(seen) if self._pad.keeps_pictures else None
        self._pad.write(
            lambda game, now: decide_sighting(game, sighting_of(seen, now, snapshot, photo), now), snapshot
        )
