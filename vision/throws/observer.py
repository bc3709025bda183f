"""Turns frames into observations.

Each frame passes three stages, and each spares the next what it can. `motion` says where the picture has
changed, `background` masks the hands and the foreground, and `incremental` reads the dice. Then `reconcile`
settles where the last two disagree. The stages' memory lasts for one view, and begins again after a gap.
"""

import numpy as np
from msgspec.structs import replace

from vision.arrays import Floats, Picture
from vision.reader.reader import Reader
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.background import BackgroundModel
from vision.throws.incremental import Change, IncrementalReader
from vision.throws.motion import Motion
from vision.throws.observation import Mask, Observation
from vision.throws.reconcile import reconciled

_LEAST_STEP_SECONDS = 0.04  # more than 25 looks a second show nothing new
_IDLE_STEP_SECONDS = 0.11  # between looks while only an arm moves, and it is not near any die
_NEAR = 2.5  # die widths
_GAP_SECONDS = 2.5  # without a frame. A whole throw fits into that
_MOST_REPEATS = 2  # a frame that is sent again more often is a still picture, not a stutter
_SAMPLED_ROWS = 12  # one in so many is compared, to know a repeated frame
_REFRESH_SECONDS = 0.3  # how often masks are made again on a still table, until they are empty
_USUAL_CELLS = 3  # across a die, until one has been read
_RESTLESS_CELLS = 2  # that flicker however small the dice are
_UNMOVED = 0.6  # top faces' worth of cells that may come and go at the outlines of dice at rest


def _has_stopped(foreground: Mask, before: Mask, die_cells: float) -> bool:
    """Has the foreground stayed within where it was, but for flicker at its outline?"""
    return bool(np.count_nonzero(foreground.cells > before.cells) < _UNMOVED * die_cells**2 + _RESTLESS_CELLS)


def _only_an_arm_moves(now: Observation, changed: Floats) -> bool:
    """Is a hand in view and near no die, while none of the `changed` cells is foreground?"""
    far_from_the_dice = all(now.to_hand(die) > _NEAR for die in now.dice)
    return now.hands.any() and far_from_the_dice and not now.foreground.cells[changed].any()


class _View:
    """An unbroken run of frames from one camera, with the three stages' memory of it."""

    def __init__(
        self, first: Frame, motion: Motion, background: BackgroundModel, dice: IncrementalReader
    ) -> None:
        self._source = first.view, first.picture.shape
        self._motion, self._background, self.dice = motion, background, dice
        self._masked_at = first.t  # when the masks were last made
        self._stirred_at = first.t  # when the foreground last grew
        self.next_look = first.t + _LEAST_STEP_SECONDS
        nothing = Mask.of(background.differs)
        cell = first.picture.shape[1] / nothing.columns
        self.last = Observation(first.t, cell, dice.reading.found, nothing, nothing, after_gap=True)
        self._unreconciled = self.last

    @classmethod
    def begun_with(cls, first: Frame, reader: Reader) -> "_View":
        """Returns a view whose first frame has been searched for dice, and is taken for the bare table."""
        motion = Motion(first.picture)
        background = BackgroundModel(reader.hand_finder, first.t, motion.thumbnail)
        return cls(first, motion, background, IncrementalReader.begun_with(first.picture, first.t, reader))

    def goes_on_with(self, frame: Frame) -> bool:
        """Is this frame from the same camera, of the same shape, and soon after the last?"""
        return self._source == (frame.view, frame.picture.shape) and 0 <= frame.t - self.last.t < _GAP_SECONDS

    def follow(self, t: float, picture: Picture) -> Observation:
        """Takes the next frame through the stages, and returns what it showed."""
        before, changed = self._unreconciled, self._motion.changes_in(picture)
        now, plane = replace(before, t=t, after_gap=False), self.dice.plane
        die_cells = plane.middle.size / now.cell if plane else _USUAL_CELLS
        stale = t - self._masked_at > _REFRESH_SECONDS and (now.hands.any() or now.foreground.any())
        if changed.any() or stale:
            dice = now.spots_of(die for die in now.dice if die.plain or now.is_occupied(die))
            hands, foreground = self._background.masks(t, self._motion.thumbnail, die_cells, dice, changed)
            self._masked_at, now = t, replace(now, hands=hands, foreground=foreground)
        if not _has_stopped(now.foreground, before.foreground, die_cells):
            self._stirred_at = t
        self.dice.update(picture, now, Change(changed, t - self._stirred_at))
        self._unreconciled = now = replace(now, dice=self.dice.reading.found)
        if changed.any():
            idle = t > self._stirred_at and _only_an_arm_moves(now, changed)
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
        """The reading of the latest frame."""
        return self._view.dice.reading if self._view else Reading(())

    def lose_sight(self) -> None:
        """Notes that the next frame does not follow from the last."""
        self._view = None

    def observe(self, frame: Frame) -> Observation | None:
        """Returns what a frame showed, or None for one that is repeated or comes too soon to add anything."""
        (t, picture, _), view = frame, self._view
        if not (view and view.goes_on_with(frame)):
            self._view = _View.begun_with(frame, self._reader)
            return self._view.last
        if self._is_stutter(picture) or t < view.next_look:
            return None
        return view.follow(t, picture)

    def _is_stutter(self, picture: Picture) -> bool:
        """Is this the last picture, sent again? That would make tumbling dice look still."""
        sample = picture[::_SAMPLED_ROWS].tobytes()
        self._repeats = self._repeats + 1 if sample == self._sample else 0
        self._sample = sample
        return 0 < self._repeats <= _MOST_REPEATS
