"""Keeps a reading of the table up to date, and looks only where and when something can have changed.

A face is kept from frame to frame until its place changes. A scan shows the finder only windows round what
has changed: at once where there is foreground, and elsewhere when the change has passed. A search reads the
whole picture, as for a photo. The first throws are searched, and their dice give the table's plane, by which
all later looks are set upright. A plane is young until enough dice have borne it out.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.images import Pyramid
from vision.reader.context import OTHER_SET, Context, context_of, pair_in
from vision.reader.faces import Face
from vision.reader.finder import FAIR_SCORE, FEW_WEAK, MANY_WEAK, Proposal, Window, best_of, new_among
from vision.reader.plane import Plane, Pose
from vision.reader.reader import Reader
from vision.reader.reading import Die, Reading
from vision.throws.observation import Observation
from vision.throws.tracks import PARTLY_COVERED, STILL

_LOOKS_IF_PLAIN, _LOOKS = 2, 10  # that a face gets after its place last changed. They add up in its track
_FACE = 0.6  # die widths from a face's centre, within which a change calls for another look
_REACH = 1.0  # die widths from a change, within which a top face is looked for
_WINDOW_MARGIN = 0.8  # die widths that the finder is shown beyond that, so that it sees such a face whole
_SCAN_SECONDS = 0.3  # between scans of all that has changed, foreground or not
_CLOSE_SECONDS = 0.05  # after things stop, at which they are scanned closely
_UNREAD_SCORE = 0.3  # stands in for the finder's, for foreground of a die's size in which it found nothing
_UNREAD_SECONDS = 1.5  # for which such foreground is looked at again
_SEARCH_SECONDS = 0.15  # at least, between searches of the whole picture for a first plane
_LOST_SECONDS = 3.0  # between such searches for another plane, while no die can be found
_ENOUGH_POSES = 8  # to trust a plane
_MOST_POSES = 40  # that are remembered, since the camera may be moved a little
_POSE_SPACING = 0.7  # die widths. A die that lies long in one place counts once
_OTHER_SIZE, _OTHER_LEAN = 0.5, 0.2  # by which dice prove the plane wrong: the log of a ratio, and a sine


@dataclass(frozen=True)
class Change:
    """What changed with one frame."""

    cells: Floats  # those of a mask that differ from the frame before
    settled_for: float  # seconds since the foreground last grew


class IncrementalReader:
    """Reads the frames of one unbroken view of the table."""

    def __init__(self, reader: Reader, t: float) -> None:
        self._reader, self._taught = reader, reader.taught()
        self._poses: deque[Pose] = deque(maxlen=_MOST_POSES)  # of plain dice
        self.plane: Plane | None = None
        self._looks: dict[Face, int] = {}  # each face, with the looks since its place changed
        self._unscanned: Floats | bool = False  # the cells that have changed since they were scanned
        self._scanned_at = self._searched_at = self._looked_closely_at = t
        self._augmentation = 0  # counts up, so that each look cuts a face out a little differently
        self.reading = Reading(())

    @classmethod
    def begun_with(cls, first: Picture, t: float, reader: Reader) -> "IncrementalReader":
        """Returns one that has searched the view's first picture."""
        begun = cls(reader, t)
        begun._adopt(reader.searcher.search(Pyramid(first)))
        begun._learn(begun.reading.found)
        return begun

    @property
    def _is_young(self) -> bool:
        """Does the plane rest on too few dice?

        Then only searches refine it: looks would bear a wrong one out.
        """
        return len(self._poses) < _ENOUGH_POSES

    def update(self, picture: Picture, now: Observation, change: Change) -> None:
        """Brings `reading` up to date. `now` has this frame's masks, and the dice of the frame before."""
        self._unscanned = self._unscanned | change.cells
        if self._should_search(now, change):
            self._search(picture, now)
        elif self.plane:
            self._look_round(Pyramid(picture), self.plane, now, change)

    def _adopt(self, context: Context, looks: dict[Face, int] | None = None) -> None:
        """Makes these faces the reading, and keeps those worth another look, with their counts of `looks`."""
        self.reading, possible = self._reader.judge(context)
        self._looks = {face: (looks or {}).get(face, 1) for face in possible}

    def _learn(self, dice: Sequence[Die]) -> None:
        """Fits the plane anew, if any of these is plainly a die, in a new place and of about the size due."""
        plain = {die.pose.place for die in dice if die.plain}
        for pose in (face.pose for face in self._looks if face.pose.place in plain):
            sized = not self._poses or abs(math.log(pose.size / self._poses[-1].size)) < OTHER_SET
            nearest = min((abs(pose.place - known.place) for known in self._poses), default=math.inf)
            if sized and nearest > _POSE_SPACING * pose.size:
                self._poses.append(pose)
                self.plane = Plane.through(self._poses)

    def _should_search(self, now: Observation, change: Change) -> bool:
        """Is the whole picture due to be searched?

        While the plane is young it is, whenever things come to rest. Later it is only if no die can be found.
        """
        since, lost = now.t - self._searched_at, not any(die.plain for die in now.dice)
        if since < _SEARCH_SECONDS or (self.plane and not change.settled_for):
            return False
        if now.foreground.any() and change.settled_for < _UNREAD_SECONDS and self._is_young:
            return lost or since > change.settled_for
        in_view = now.foreground.any() or now.hands.any() or not self.plane
        return lost and in_view and since > _LOST_SECONDS and bool(np.any(self._unscanned))

    def _search(self, picture: Picture, now: Observation) -> None:
        """Reads the whole picture, and starts the plane again if its dice prove the old one wrong."""
        self._searched_at, self._unscanned = now.t, False
        context = self._reader.searcher.search(Pyramid(picture))
        self._adopt(context)
        # A hand or a cup can pass for one huge die, and real ones would then be too small to be found.
        dice = [die for die in self.reading.found if now.to_hand(die) > PARTLY_COVERED]
        if len(self.reading.dice) > 1 or not self.plane:
            dice = list(self.reading.found)  # but a heap, or large dice, can pass for a hand
        if self.plane and context.plane and any(not die.doubt for die in dice):
            seen = context.plane.middle
            due = self.plane.pose_at(seen.place)
            if abs(math.log(seen.size / due.size)) > _OTHER_SIZE or abs(seen.lean - due.lean) > _OTHER_LEAN:
                self._poses.clear()
        if dice and not self._poses:
            self.plane = context.plane
        self._learn(dice)

    def _look_round(self, pyramid: Pyramid, plane: Plane, now: Observation, change: Change) -> None:
        """Looks at what is new or has not had all its looks, and judges it with the faces that are kept."""
        looks = {face: 0 if _is_stirred(face, now, change) else count for face, count in self._looks.items()}
        kept = {face: count for face, count in looks.items() if count >= _looks_due(face)}
        again = [face for face in looks if face not in kept]
        known = [face.proposal for face in kept if face.plain]
        proposals = new_among(self._scan(pyramid, plane, now, change), known)
        proposals += new_among([face.proposal for face in again], proposals)
        if 0 < change.settled_for < _UNREAD_SECONDS:
            if plane.low:
                proposals += [half for face in again if not face.plain for half in pair_in(face)]
            proposals += new_among(_unread_foreground(now, plane), proposals)
        taught_before, self._taught = self._taught, self._reader.taught()
        if not proposals and taught_before == self._taught:
            return
        self._augmentation += 1
        for face in self._reader.searcher.look(pyramid, proposals, plane, self._augmentation):
            earlier = (count for old, count in looks.items() if face.proposal.is_same_as(old.proposal))
            kept[face] = next(earlier, 0) + 1
        self._adopt(context_of(list(kept), plane), kept)
        if not self._is_young:
            self._learn([die for die in self.reading.found if _lies_free(die, now)])

    def _scan(self, pyramid: Pyramid, plane: Plane, now: Observation, change: Change) -> list[Proposal]:
        """Returns the finder's proposals round the cells that are due to be scanned."""
        foreground = now.foreground.cells > 0
        due = self._unscanned & foreground
        if now.t - self._scanned_at > _SCAN_SECONDS:
            moving_hands = change.cells & (now.hands.cells > 0)
            self._scanned_at, due = now.t, due | (self._unscanned & ~moving_hands)
        # A die behind another is easily missed, so what has come to rest is scanned once more, closely.
        close = change.settled_for > _CLOSE_SECONDS and now.t - change.settled_for > self._looked_closely_at
        if close:
            self._looked_closely_at, due = now.t, due | foreground
        self._unscanned = self._unscanned & ~due
        boxes = _boxes_round(due, _REACH * plane.middle.size, now.cell)
        proposals = [each for box in boxes for each in self._proposals_in(box, pyramid, plane, close)]
        # Where no foreground lies, a weak proposal is the cloth's pattern or a knuckle.
        return [
            proposal
            for proposal in best_of(proposals, MANY_WEAK if close else FEW_WEAK)
            if proposal.score > FAIR_SCORE or now.cells_near(foreground, proposal.place, 0).any()
        ]

    def _proposals_in(self, box: Window, pyramid: Pyramid, plane: Plane, close: bool) -> list[Proposal]:
        """Returns those that are centred in the box. The finder is shown a margin round it."""
        (left, top, right, bottom), margin = box, _WINDOW_MARGIN * plane.middle.size
        window = (
            max(0, left - margin),
            max(0, top - margin),
            min(pyramid.width, right + margin),
            min(pyramid.height, bottom + margin),
        )
        return [
            proposal
            for proposal in self._reader.searcher.propose(pyramid, plane, window, close)
            if left - 1 < proposal.place.real < right and top - 1 < proposal.place.imag < bottom
        ]


def _looks_due(face: Face) -> int:
    return _LOOKS_IF_PLAIN if face.plain else _LOOKS


def _is_stirred(face: Face, now: Observation, change: Change) -> bool:
    """Has the picture changed where this face lies?"""
    return bool(now.cells_near(change.cells, face.pose.place, _FACE * face.pose.size).any())


def _unread_foreground(now: Observation, plane: Plane) -> list[Proposal]:
    """Returns a proposal for each piece of foreground of a die's size, at which no die has been read."""
    places = (complex(*spot) for spot in now.foreground_apart_from(list(now.dice), plane.middle.size))
    return [Proposal(_UNREAD_SCORE, place, plane.pose_at(place).size) for place in places]


def _lies_free(die: Die, before: Observation) -> bool:
    """Is it where a die was in the frame before, and clear of any hand? One that tumbles leans any way."""
    stays = any(abs(die.pose.place - other.pose.place) < STILL * die.size for other in before.dice)
    return stays and before.to_hand(die) > PARTLY_COVERED


def _boxes_round(cells: Floats, reach: float, cell: float) -> list[Window]:
    """Returns a box, in pixels, round each group of these cells and all within `reach` of it."""
    if not cells.any():
        return []
    side = 2 * math.ceil(reach / cell) + 1
    _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(cells.view(np.uint8), np.ones((side, side))))
    return [(x, y, x + width, y + height) for x, y, width, height in (boxes[1:, :4] * cell).tolist()]
