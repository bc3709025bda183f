"""Keeps a reading of the table up to date, and looks only where and when something can have changed.

A face is kept from frame to frame until its place changes. The finder is shown windows round what has
changed: at once where something small has come, and elsewhere when the change has passed. The first throws
are searched as photos are, and their dice teach the table's plane, by which all later looks are set upright.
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
_REACH, _CONTEXT = 1.0, 0.8  # die widths from a change to a top face, and from that to its window's edge
_SWEEP_SECONDS = 0.3  # between searches of all that has changed
_CLOSE_SECONDS = 0.05  # after things stop
_UNREAD_SCORE = 0.3  # as the finder's, for a new thing of a die's size in which it found nothing
_UNREAD_SECONDS = 1.5  # for which such a thing is looked at again
_SEARCH_SECONDS, _LOST_SECONDS = 0.15, 3.0  # between searches of the picture: for a first plane, or another
_ENOUGH_POSES, _MOST_POSES = 8, 40  # to trust a plane, and to remember: the camera may be moved a little
_POSE_SPACING = 0.7  # die widths. A die that lies long in one place counts once
_OTHER_SIZE, _OTHER_LEAN = 0.5, 0.2  # by which dice prove the plane wrong: the log of a ratio, and a sine


@dataclass(frozen=True)
class Change:
    """What one frame brought."""

    cells: Floats
    settled_for: float  # seconds since anything small came where nothing was


class IncrementalReader:
    """For one unbroken view of the table."""

    def __init__(self, reader: Reader, t: float, first: Picture) -> None:
        self._reader, self._taught = reader, reader.taught()
        self._poses: deque[Pose] = deque(maxlen=_MOST_POSES)  # of plain dice
        self.plane: Plane | None = None
        self._looks: dict[Face, int] = {}  # each face, with the looks since its place changed
        self._unswept: Floats | bool = False  # the cells that have changed since they were searched
        self._swept = self._searched = self._looked_closely = t
        self._augmentation = 0  # each look crops a face a little differently
        self.reading = Reading(())
        self._adopt(reader.searcher.search(Pyramid(first)))
        self._learn(self.reading.found)

    @property
    def _is_young(self) -> bool:
        """A young plane learns only from searches, since looks that go by a wrong one would bear it out."""
        return len(self._poses) < _ENOUGH_POSES

    def update(self, picture: Picture, now: Observation, change: Change) -> None:
        """`now` has this frame's masks, and the dice of the frame before."""
        self._unswept = self._unswept | change.cells
        if self._should_search(now, change):
            self._search(picture, now)
        elif self.plane:
            self._look_round(Pyramid(picture), self.plane, now, change)

    def _adopt(self, context: Context, looks: dict[Face, int] | None = None) -> None:
        self.reading, possible = self._reader.judge(context)
        self._looks = {face: (looks or {}).get(face, 1) for face in possible}

    def _learn(self, dice: Sequence[Die]) -> None:
        """Fits the plane anew, if any of these is plainly a die, in a new place and of about the size due."""
        plain = {die.pose.place for die in dice if die.plain}
        for pose in (face.pose for face in self._looks if face.pose.place in plain):
            sized = not self._poses or abs(math.log(pose.size / self._poses[-1].size)) < OTHER_SET
            if sized and all(
                abs(pose.place - known.place) > _POSE_SPACING * pose.size for known in self._poses
            ):
                self._poses.append(pose)
                self.plane = Plane.through(self._poses)

    def _should_search(self, now: Observation, change: Change) -> bool:
        """While the plane is young, whenever things come to rest. Later, only if no die can be found."""
        since, lost = now.t - self._searched, not any(die.plain for die in now.dice)
        if since < _SEARCH_SECONDS or (self.plane and not change.settled_for):
            return False
        if any(now.foreground.bits) and change.settled_for < _UNREAD_SECONDS and self._is_young:
            return lost or since > change.settled_for
        in_view = any(now.foreground.bits) or any(now.hands.bits) or not self.plane
        return lost and in_view and since > _LOST_SECONDS and bool(np.any(self._unswept))

    def _search(self, picture: Picture, now: Observation) -> None:
        self._searched, self._unswept = now.t, False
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
        looks = {
            face: 0 if now.cells_near(change.cells, face.pose.place, _FACE * face.pose.size).any() else count
            for face, count in self._looks.items()
        }
        kept = {
            face: count
            for face, count in looks.items()
            if count >= (_LOOKS_IF_PLAIN if face.plain else _LOOKS)
        }
        found = new_among(
            self._proposals(pyramid, plane, now, change), [face.proposal for face in kept if face.plain]
        )
        proposals = found + new_among([face.proposal for face in looks if face not in kept], found)
        if 0 < change.settled_for < _UNREAD_SECONDS:
            unclear = (face for face in looks if plane.low and not (face in kept or face.plain))
            proposals += [proposal for face in unclear for proposal in pair_in(face)]
            spots = (complex(*spot) for spot in now.foreground_apart_from(list(now.dice), plane.middle.size))
            proposals += new_among(
                [Proposal(_UNREAD_SCORE, at, plane.pose_at(at).size) for at in spots], proposals
            )
        taught, self._taught = self._taught, self._reader.taught()
        if not proposals and taught == self._taught:
            return
        self._augmentation += 1
        for face in self._reader.searcher.look(pyramid, proposals, plane, self._augmentation):
            earlier = (
                count for old, count in looks.items() if not new_among([face.proposal], [old.proposal])
            )
            kept[face] = next(earlier, 0) + 1
        self._adopt(context_of(list(kept), plane), kept)
        if not self._is_young:
            self._learn([die for die in self.reading.found if _lies_free(die, now)])

    def _proposals(self, pyramid: Pyramid, plane: Plane, now: Observation, change: Change) -> list[Proposal]:
        wanted = self._unswept & (now.foreground.cells > 0)
        if now.t - self._swept > _SWEEP_SECONDS:
            self._swept, wanted = now.t, wanted | self._unswept & ~(change.cells & (now.hands.cells > 0))
        # A die behind another is easily missed, so what has come to rest is searched once more, closely.
        close = change.settled_for > _CLOSE_SECONDS and now.t - change.settled_for > self._looked_closely
        if close:
            self._looked_closely, wanted = now.t, wanted | (now.foreground.cells > 0)
        self._unswept = self._unswept & ~wanted
        proposals, margin = [], _CONTEXT * plane.middle.size
        for left, top, right, bottom in _boxes_round(wanted, _REACH * plane.middle.size, now.cell):
            window = (
                max(0, left - margin),
                max(0, top - margin),
                min(pyramid.width, right + margin),
                min(pyramid.height, bottom + margin),
            )
            proposals += [
                proposal
                for proposal in self._reader.searcher.propose(pyramid, plane, window, close)
                if left - 1 < proposal.place.real < right and top - 1 < proposal.place.imag < bottom
            ]
        # Where nothing new lies, a weak find is the cloth's pattern or a knuckle.
        return [
            proposal
            for proposal in best_of(proposals, MANY_WEAK if close else FEW_WEAK)
            if proposal.score > FAIR_SCORE or now.cells_near(now.foreground.cells, proposal.place, 0).any()
        ]


def _lies_free(die: Die, before: Observation) -> bool:
    """Is it where a die was in the frame before, and clear of any hand? One that tumbles leans any way."""
    stays = any(abs(die.pose.place - other.pose.place) < STILL * die.size for other in before.dice)
    return stays and before.to_hand(die) > PARTLY_COVERED


def _boxes_round(cells: Floats, reach: float, cell: float) -> list[Window]:
    """In pixels, round each group of these cells and all within `reach` of it."""
    if not cells.any():
        return []
    side = 2 * math.ceil(reach / cell) + 1
    _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(cells.view(np.uint8), np.ones((side, side))))
    return [(x, y, x + width, y + height) for x, y, width, height in (boxes[1:, :4] * cell).tolist()]
