"""Picks the faces that may be dice, and describes the context that each is judged in.

The face reader sees each face alone. But dice come in sets: beside plain dice, a doubtful face of their size
and colour is far likelier to be a die than the same face alone, or among much that looks like dice. The
context also suggests places that the finder missed: behind a die, above a side, and under a finger.
"""

import cmath
import math
from dataclasses import dataclass

from vision.reader.colours import blobs_of, colours_apart
from vision.reader.faces import Face
from vision.reader.finder import Proposal
from vision.reader.plane import OTHER_LEAN, Plane, table_distance

_SAME_FACE = 0.7  # die widths on the table. Two dice cannot lie so close
_LIKELY = 0.5  # the face reader's chance of a top face
_FLOOR = 0.01  # under the chance that a face is none, so that one plain face cannot outvote many
_OWN_PLACE = 1.0  # die widths in the picture, within which a face may be part of a die
_BLOB_PIXELS = 10  # across a die, where it is looked for by its colour
_IN_VIEW = 0.3, 1.2  # the area of a partly covered die, with its sides and less its pips, in top faces
_MOST_BLOBS = 3  # more are the table's own pattern
_PAIR_APART = 1.1  # half dice from the middle of what may be two, to where each is looked for
_UNFOUND = 0.2  # stands in for the finder's score
OTHER_SET = 0.9  # the log of the ratio of sizes that no two dice of a table reach


@dataclass(frozen=True)
class Context:
    """The faces of one picture that may be dice, and what they say about each other."""

    candidates: list[Face]  # none twice, and the likeliest first
    plain: list[Face]  # the table's set: the most plain faces that are of about one size
    plane: Plane | None
    lookalikes: list[Face]  # the candidates that lie apart from the set, and are hardly part of it

    @property
    def likely(self) -> list[Face]:
        """The candidates that the face reader alone takes for top faces."""
        return [face for face in self.candidates if face.top_chance > _LIKELY]


def size_apart(face: Face, size: float) -> float:
    """Returns how far a face is from this size, as the log of the ratio of the larger to the smaller."""
    return abs(math.log(face.pose.size / size))


def _merit(face: Face) -> float:
    """Ranks looks at one place: mostly by the chance of the value, and then by the other signs of a die."""
    by_value, by_pips = face.class_chances[face.shows], 0.4 * face.pips_agree * face.top_chance
    return by_value + 0.3 * face.top_chance + 0.2 * face.score + by_pips


def _is_apart(face: Face, others: list[Face]) -> bool:
    return all(abs(face.pose.place - other.pose.place) > _OWN_PLACE * other.pose.size for other in others)


def _may_be_of(plain: list[Face], face: Face) -> bool:
    """Is it likelier to be one of the set, though it is not plain?"""
    alike = (colours_apart(face.colour, other.colour) < 1 for other in plain)
    return face.top_chance > _LIKELY and (not plain or plain[0].marked or any(alike))


def _set_among(faces: list[Face]) -> list[Face]:
    """Returns the likeliest group of about one size. A board with five counters can look like a die too."""

    def evidence(group: list[Face]) -> float:
        return -sum(math.log(1 + _FLOOR - face.top_chance) for face in group)

    groups = ([other for other in faces if size_apart(other, face.pose.size) < OTHER_SET] for face in faces)
    return max(groups, key=evidence, default=[])


def context_of(faces: list[Face], plane: Plane | None = None) -> Context:
    """Returns the context of these faces. Unless the `plane` is known, the likeliest faces give it.

    Of faces that overlap one is kept: the plainest, unless it leans unlike the table and so may be a side.
    """
    if not faces:
        return Context([], [], plane, [])
    pips = [face for face in faces if face.plain and not face.marked]
    likely = _set_among(pips or [face for face in faces if face.top_chance > _LIKELY]) or [
        max(faces, key=_merit)
    ]
    plain = [face for face in likely if face.plain]
    plane = plane or Plane.through([face.pose for face in likely])
    due = {face: plane.pose_at(face.pose.place) for face in faces}
    candidates: list[Face] = []
    for face in sorted(faces, key=lambda face: abs(face.pose.lean - due[face].lean) - _merit(face)):
        sized = size_apart(face, due[face].size) < OTHER_SET
        if sized and all(table_distance(face.pose, other.pose) > _SAME_FACE for other in candidates):
            candidates.append(face)
    plain = [face for face in candidates if face in plain]
    lookalikes = [face for face in candidates if _is_apart(face, plain) and not _may_be_of(plain, face)]
    return Context(candidates, plain, plane, lookalikes)


def pair_in(face: Face) -> list[Proposal]:
    """Returns where the tops would be, if this face is really two dice, one behind the other."""
    place, size, lean = face.pose
    half_a_die = cmath.rect(size * math.sqrt(max(0, 1 - abs(lean) ** 2)) / 2, cmath.phase(lean))
    return [Proposal(face.score, place + way * half_a_die, size) for way in (-_PAIR_APART, _PAIR_APART)]


def tops_beside(faces: list[Face], plane: Plane) -> list[Proposal]:
    """Returns where the top would be, for each face that leans so unlike the table that it may be a side."""
    tops = []
    for face in faces:
        place, size, lean = face.pose
        off = plane.pose_at(place).lean - lean
        if abs(off) > OTHER_LEAN:
            tops.append(Proposal(face.score, place + size * off / 2, size))
    return tops


def blobs_like_dice(context: Context, plane: Plane) -> list[Proposal]:
    """Returns the blobs of the set's colour and of about a die's size, away from the likely faces.

    The finder misses a die with a finger on it, though the face reader can read one.
    """
    if not context.plain:
        return []
    scale = min(1, _BLOB_PIXELS / plane.middle.size)
    small, likely, proposals = context.plain[0].pyramid.at(scale), context.likely, []
    for middle, area in blobs_of([face.colour for face in context.plain], small):
        place = middle / scale
        size = plane.pose_at(place).size
        sized = _IN_VIEW[0] < area / (scale * size) ** 2 < _IN_VIEW[1]
        if sized and all(abs(place - face.pose.place) > _OWN_PLACE * size for face in likely):
            proposals.append(Proposal(_UNFOUND, place, size))
    return proposals if len(proposals) <= _MOST_BLOBS else []
