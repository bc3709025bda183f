"""Turns frames into observations.

Each frame passes three stages, and each spares the next what it can: `motion` says where the picture has
changed, `backdrop` masks the hands and the small things that are new, and `incremental` reads the dice.
"""

import numpy as np
from msgspec.structs import replace

from vision.arrays import Picture
from vision.reader.reader import Reader
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.background import BackgroundModel
from vision.throws.incremental import Change, IncrementalReader
from vision.throws.motion import Motion
from vision.throws.observation import Mask, Observation
from vision.throws.reconcile import reconciled

_LEAST_STEP_SECONDS = 0.04  # more than 25 looks a second show nothing new
_IDLE_STEP_SECONDS, _NEAR = 0.11, 2.5  # while only an arm moves, at least so many die widths from any die
_GAP_SECONDS = 2.5  # without a frame. A whole throw fits into that
_MOST_REPEATS = 2  # a frame that is sent again more often is a still picture, not a stutter
_SAMPLED_ROWS = 12  # one in so many is compared, to know a repeated frame
_REFRESH_SECONDS = 0.3  # how often masks are made again on a still table, until they are empty
_USUAL_CELLS = 3  # across a die, until one has been read
_RESTLESS_CELLS = 2  # that flicker however small the dice are
_UNMOVED = 0.6  # top faces' worth of cells that may come and go at the outlines of dice at rest


def _has_stopped(foreground: Mask, before: Mask, die_cells: float) -> bool:
    """Has nothing small come where nothing was?"""
    return bool(np.count_nonzero(foreground.cells > before.cells) < _UNMOVED * die_cells**2 + _RESTLESS_CELLS)


class _View:
    """An unbroken run of frames from one camera."""

    def __init__(self, reader: Reader, first: Frame) -> None:
        t, picture, _ = first
        self.source = first.view, picture.shape
        self._motion = Motion(picture)
        self._background = BackgroundModel(reader.hand_finder, t, self._motion.thumbnail)
        self.incremental = IncrementalReader(reader, t, picture)
        self._masked = self._stirred = t
        self.next_look = t + _LEAST_STEP_SECONDS
        nothing = Mask.of(self._background.differs)
        cell = picture.shape[1] / nothing.columns
        self._unreconciled = self.last = Observation(
            t, cell, self.incremental.reading.found, nothing, nothing, True
        )

    def follow(self, t: float, picture: Picture) -> Observation:
        before, changed = self._unreconciled, self._motion.changes_in(picture)
        now, plane = replace(before, t=t, after_gap=False), self.incremental.plane
        die_cells = plane.middle.size / now.cell if plane else _USUAL_CELLS
        stale = t - self._masked > _REFRESH_SECONDS and any(now.hands.bits + now.foreground.bits)
        if changed.any() or stale:
            dice = now.spots_of(die for die in now.dice if die.plain or now.is_occupied(die))
            hands, foreground = self._background.masks(t, self._motion.thumbnail, die_cells, dice, changed)
            self._masked, now = t, replace(now, hands=hands, foreground=foreground)
        if not _has_stopped(now.foreground, before.foreground, die_cells):
            self._stirred = t
        self.incremental.update(picture, now, Change(changed, t - self._stirred))
        self._unreconciled = now = replace(now, dice=self.incremental.reading.found)
        if changed.any():
            idle = t > self._stirred and all(now.to_hand(die) > _NEAR for die in now.dice)
            idle = idle and any(now.hands.bits) and not now.foreground.cells[changed].any()
            self.next_look = t + (_IDLE_STEP_SECONDS if idle else _LEAST_STEP_SECONDS)
        self.last = reconciled(now, self._background.differs)
        return self.last


class Observer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._view: _View | None = None
        self._sample, self._repeats = b"", 0

    @property
    def reading(self) -> Reading:
        """Of the latest frame."""
        return self._view.incremental.reading if self._view else Reading(())

    def lose_sight(self) -> None:
        """The next frame does not follow from the last."""
        self._view = None

    def observe(self, frame: Frame) -> Observation | None:
        """None for a frame that adds nothing."""
        (t, picture, source), view = frame, self._view
        if not view or view.source != (source, picture.shape) or not 0 <= t - view.last.t < _GAP_SECONDS:
            self._view = _View(self._reader, frame)
            return self._view.last
        if self._is_stutter(picture) or t < view.next_look:
            return None
        return view.follow(t, picture)

    def _is_stutter(self, picture: Picture) -> bool:
        """A frame sent again would make tumbling dice look still."""
        sample = picture[::_SAMPLED_ROWS].tobytes()
        self._repeats = self._repeats + 1 if sample == self._sample else 0
        self._sample = sample
        return 0 < self._repeats <= _MOST_REPEATS
