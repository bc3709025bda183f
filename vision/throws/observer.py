"""Turns frames into observations, and does as little reading as that takes."""

import math
import statistics

import cv2
import numpy as np
from msgspec.structs import replace

from vision.arrays import Picture
from vision.reader.reader import Place, Reader
from vision.reader.reading import Die, Reading
from vision.sources.camera import Frame
from vision.throws.backdrop import Backdrop, thumbnail
from vision.throws.observation import Mask, Observation
from vision.throws.reconcile import reconciled
from vision.throws.tracks import PARTLY_COVERED, gap

_LEAST_STEP_SECONDS = 0.04  # more than 25 looks a second show nothing new
_GAP_SECONDS = 2.5  # without a frame. A whole throw fits into that
_MOST_REPEATS = 2  # a frame that is sent again more often is a still picture, not a stutter
_REFRESH_SECONDS = 0.3  # how often masks are made again on a still table, until they are empty
_CLOSE_LOOK_SECONDS = 0.15
_SEARCH_SECONDS = 3.0  # how often a table with no sure die is searched for dice of another size
_USUAL_CELLS = 3  # across a die, until one has been read
_NOISY_VALUES = 4  # of a thumbnail's, that may differ on a still table
_NOISE_BY_BRIGHTNESS = (0, 96), (4, 12)  # grey levels, both
_HINT_SECONDS = 0.35  # for which the place of a die that has gone is still looked at
_KEEP_OUT_SECONDS = 0.5  # how often the backdrop is told where dice lie
_RESTLESS_CELLS = 2  # that flicker however small the dice are
_SAME_DIE = 0.5  # die widths
_SAMPLED_ROWS = 12  # one in so many is compared, to know a repeated frame
_UNMOVED = 0.6  # top faces' worth of cells that may come and go at the outlines of dice at rest
_SETTLING_SECONDS = 0.4  # after dice stop, in which they get close looks
_UNREAD_SECONDS = 1.5  # the same, while something there is not read for sure


def _differ(one: Picture, other: Picture) -> bool:
    """By more than noise, which is greater in a bright picture. This spares a still table all reading."""
    noise = np.interp(max(cv2.mean(one)), *_NOISE_BY_BRIGHTNESS)
    return bool(np.count_nonzero(cv2.absdiff(one, other) > noise) > _NOISY_VALUES)


def _has_stopped(fresh: Mask, before: Mask, die_cells: float) -> bool:
    """Has nothing small come where nothing was?"""
    return bool(np.count_nonzero(fresh.cells > before.cells) < _UNMOVED * die_cells**2 + _RESTLESS_CELLS)


class Observer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.reading = Reading(())  # of the latest frame
        self._last: Observation | None = None
        self._view: object = None
        self._sample, self._repeats = b"", 0

    def lose_sight(self) -> None:
        """The next frame does not follow from the last."""
        self._last = None

    def observe(self, frame: Frame) -> Observation | None:
        """None for a frame that adds nothing."""
        (t, picture, _), last, view = frame, self._last, (frame.view, frame.picture.shape)
        if not last or view != self._view or not 0 <= t - last.t < _GAP_SECONDS:
            self._last, self._view = self._start_over(t, picture), view
        elif self._is_stutter(picture) or t - self._looked < _LEAST_STEP_SECONDS:
            return None
        else:
            self._last = self._follow(t, picture, last)
        return self._last

    def _is_stutter(self, picture: Picture) -> bool:
        """A frame sent again would make tumbling dice look still."""
        sample = picture[::_SAMPLED_ROWS].tobytes()
        self._repeats = self._repeats + 1 if sample == self._sample else 0
        self._sample = sample
        return 0 < self._repeats <= _MOST_REPEATS

    def _start_over(self, t: float, picture: Picture) -> Observation:
        self._tiny = thumbnail(picture)
        self._backdrop = Backdrop(self._reader.hand_finder, t, self._tiny)
        self._looked = self._masked = self._searched = self._stirred = self._kept_out = t
        self._looked_closely = -math.inf
        self._die_size: float | None = None
        self._lately: list[tuple[float, Die]] = []
        self._read(picture, None, careful=True, hints=[])
        if self.reading.stray and self._die_size:  # a still table is not read again, so settle it now
            self._read(picture, self._die_size, careful=True, hints=[])
        nothing = Mask.of(np.zeros((len(self._tiny) // 2, self._tiny.shape[1] // 2), bool))
        return Observation(t, picture.shape[1] / nothing.columns, self.reading.found, nothing, nothing, True)

    def _follow(self, t: float, picture: Picture, last: Observation) -> Observation:
        """A picture that changed gets a hasty reading, and dice that have just stopped a careful one."""
        tiny, now = thumbnail(picture), replace(last, t=t, after_gap=False)
        size = self._die_size or _USUAL_CELLS * now.cell
        changed = _differ(tiny, self._tiny)
        if changed:
            self._tiny, self._looked = tiny, t
        if changed or (t - self._masked > _REFRESH_SECONDS and any(last.hands.bits + last.fresh.bits)):
            now = self._with_new_masks(now, tiny, size)
        sure, careful, unread = [die for die in last.dice if die.plain], False, []
        if not _has_stopped(now.fresh, last.fresh, size / now.cell):
            self._stirred = t
        elif t - self._looked_closely > _CLOSE_LOOK_SECONDS and t - self._stirred < _UNREAD_SECONDS:
            unread = now.fresh_apart_from(sure, size)
            careful = any(now.fresh.bits) and (bool(unread) or t - self._stirred < _SETTLING_SECONDS)
        if not (changed or careful):
            return now if self._masked < t else reconciled(now, self._backdrop.unlike)
        search = not sure and (t - self._searched > _SEARCH_SECONDS or (careful and not self._die_size))
        if careful:
            self._looked_closely = t
        if search:
            self._searched = t
        hints = self._lately_seen(now) + [(x, y, size) for x, y in unread]
        self._read(picture, None if search else self._die_size, careful, hints, now)
        return reconciled(replace(now, dice=self.reading.found), self._backdrop.unlike)

    def _with_new_masks(self, now: Observation, tiny: Picture, size: float) -> Observation:
        if now.t - self._kept_out > _KEEP_OUT_SECONDS:
            self._kept_out = now.t
            self._backdrop.keep_out(now.spots_of(die for die in now.dice if die.plain))
        self._masked = now.t
        hands, fresh = self._backdrop.masks(now.t, tiny, size / now.cell)
        return replace(now, hands=hands, fresh=fresh)

    def _lately_seen(self, now: Observation) -> list[Place]:
        """The finder can miss a die in a shadow, which the face reader still knows when it is shown."""
        self._lately = [
            (t, die)
            for t, die in self._lately
            if now.t - t < _HINT_SECONDS and all(gap(die, other) > _SAME_DIE for other in now.dice)
        ] + [(now.t, die) for die in now.dice if now.to_hand(die) > 0]
        return [(die.x, die.y, die.size) for _, die in self._lately if now.to_hand(die) > 0]

    def _read(
        self,
        picture: Picture,
        size: float | None,
        careful: bool,
        hints: list[Place],
        masks: Observation | None = None,
    ) -> None:
        self.reading = self._reader.read(picture, size, careful, hints)
        plain = [die for die in self.reading.found if die.plain]
        # A hand can pass for one huge die, and real ones would then be too small to be looked for.
        may_be_a_hand = masks and len(plain) == 1 and masks.to_hand(plain[0]) < PARTLY_COVERED
        if plain and not (may_be_a_hand and self._die_size):
            self._die_size = statistics.median(die.size for die in plain)
