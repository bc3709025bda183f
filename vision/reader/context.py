"""Which of the faces that were read may be dice, and what company each of them is in.

The face reader sees each face alone. But dice come in sets: beside plain dice, a doubtful face of their size
and colour is far likelier to be a die than the same face alone, or among much that looks like dice.
"""

import cmath
import math
from dataclasses import dataclass

from vision.reader.colours import blobs_of, colours_apart
from vision.reader.faces import Face
from vision.reader.finder import Proposal
from vision.reader.plane import OTHER_LEAN, Plane, table_distance

_SAME_FACE = 0.7  # die widths on the table. Two dice cannot lie so close
LIKELY = 0.5  # the face reader's chance of a top face
_FLOOR = 0.01  # under the chance that a face is none, so that one plain face cannot outvote many
_OWN_PLACE = 1.0  # die widths in the picture, within which a face may be part of a die
_BLOB_PIXELS = 10  # across a die, where it is looked for by its colour
_IN_VIEW = 0.3, 1.2  # the area of a partly covered die, with its sides and less its pips, in top faces
_MOST_BLOBS = 3  # more are the table's own pattern
_UNFOUND = 0.2  # stands in for the finder's score
OTHER_SET = 0.9  # the log of the ratio of sizes that no two dice of a table reach


@dataclass(frozen=True)
class Context:
    candidates: list[Face]  # none twice, and the likeliest first
    plain: list[Face]  # the table's set: the most plain faces that are of about one size
    plane: Plane | None
    lookalikes: list[Face]  # the candidates that lie apart from the set, and are hardly part of it


def size_apart(face: Face, size: float) -> float:
    """The log of the ratio of the larger to the smaller."""
    return abs(math.log(face.pose.size / size))


def _merit(face: Face) -> float:
    return (
        face.class_chances[face.shows]
        + 0.3 * face.top_chance
        + 0.2 * face.score
        + 0.4 * face.pips_agree * face.top_chance
    )


def _is_apart(face: Face, others: list[Face]) -> bool:
    return all(abs(face.pose.place - other.pose.place) > _OWN_PLACE * other.pose.size for other in others)


def _may_be_of(plain: list[Face], face: Face) -> bool:
    """Is it likelier to be one of the set, though it is not plain?"""
    alike = (colours_apart(face.colour, other.colour) < 1 for other in plain)
    return face.top_chance > LIKELY and (not plain or plain[0].marked or any(alike))


def _set_among(plain: list[Face]) -> list[Face]:
    """The likeliest group of about one size. A whole board with five counters can look like a die too."""
    alike = ([other for other in plain if size_apart(other, face.pose.size) < OTHER_SET] for face in plain)
    return max(
        alike, key=lambda faces: -sum(math.log(1 + _FLOOR - face.top_chance) for face in faces), default=[]
    )


def context_of(faces: list[Face], plane: Plane | None = None) -> Context:
    """Without a `plane` that is known from earlier frames, the likeliest faces give it.

    Of faces that overlap one is kept: the plainest, unless it leans unlike the table and so may be a side.
    """
    if not faces:
        return Context([], [], plane, [])
    pips = [face for face in faces if face.plain and not face.marked]
    likely = _set_among(pips or [face for face in faces if face.top_chance > LIKELY]) or [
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
    """Where the tops would be, if this face is really two dice, one behind the other."""
    place, size, lean = face.pose
    half_a_die = cmath.rect(size * math.sqrt(max(0, 1 - abs(lean) ** 2)) / 2, cmath.phase(lean))
    return [Proposal(face.score, place + way * half_a_die, size) for way in (-1.1, 1.1)]


def tops_beside(faces: list[Face], plane: Plane) -> list[Proposal]:
    """Where the top would be, for each face that leans so unlike the table that it may be a die's side."""
    return [
        Proposal(face.score, place + size * (flat - lean) / 2, size)
        for face in faces
        for place, size, lean in [face.pose]
        if abs((flat := plane.pose_at(place).lean) - lean) > OTHER_LEAN
    ]


def blobs_like_dice(context: Context, plane: Plane) -> list[Proposal]:
    """Patches of the set's colour and of about a die's size, away from the likely faces.

    The finder misses a die with a finger on it, though the face reader can read one.
    """
    if not context.plain:
        return []
    pyramid, likely = (
        context.plain[0].pyramid,
        [face for face in context.candidates if face.top_chance > LIKELY],
    )
    scale = min(1, _BLOB_PIXELS / plane.middle.size)
    blobs = blobs_of([face.colour for face in context.plain], pyramid.at(scale))
    proposals = [
        Proposal(_UNFOUND, place, due)
        for middle, area in blobs
        for place in [middle / scale]
        if _IN_VIEW[0] < area / (scale * (due := plane.pose_at(place).size)) ** 2 < _IN_VIEW[1]
        if all(abs(place - face.pose.place) > _OWN_PLACE * due for face in likely)
    ]
    return proposals if len(proposals) <= _MOST_BLOBS else []
