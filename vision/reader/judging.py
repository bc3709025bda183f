"""Turns the faces that a search found into dice, each with its chances.

A face that may not be pips is also shown to the mark reader, and its chances are then a mixture: those of its
pips, and those of its mark, each by how likely it is to have them.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats
from vision.reader.chances import POSSIBLE, Weights, chances_of, with_its_mark_known
from vision.reader.context import Context
from vision.reader.doubts import cocked_among, likeliest_cause
from vision.reader.faces import Face
from vision.reader.marks import Mark, face_crop_of
from vision.reader.reading import SURE, UNKNOWN, Die, Doubt, Reading, chances_for

# The chance from which a face counts as a die. It is over a half, since in a question a false die is harder
# to notice than a missing one.
_A_DIE = 2 / 3
_A_GUESS = 0.2  # the chance that its value must beat: little over one in six
_MAY_BE_MARKED = 0.03  # the chance of a mark, from which the mark reader is asked
_NUMERAL_AMONG_PIPS = 0.7  # the chance that it is one, and not an emblem such as a sword or a hook
_EMBLEM_AMONG_NUMERALS = 0.2  # a factor on the chance of one
_UNREAD = np.array(chances_for(UNKNOWN, 1))


class _Chances(NamedTuple):
    presence: float  # the chance that the face is a die's top
    top_chances: Floats  # then, of each number of pips, and last of a mark
    crop: bytes = b""
    by_mark: Floats = _UNREAD  # the chance of each value, if it has a mark

    @property
    def may_be_marked(self) -> bool:
        return bool(self.presence > 1 - SURE and self.top_chances[-1] > _MAY_BE_MARKED)

    @property
    def counts(self) -> bool:
        """Is it probably a die, and is its reading better than a guess?"""
        return bool(self.presence > _A_DIE and self.presence * self.top_chances.max() > _A_GUESS)


def _with_marks(
    by_face: dict[Face, _Chances], context: Context, read_mark: Callable[[bytes], Mark]
) -> dict[Face, _Chances]:
    """Reads the mark of each face that may have one, and returns those faces' new chances.

    The other dice say how likely a numeral is: among pips it may be an emblem, and among numerals it hardly
    is.
    """
    crops = {face: face_crop_of(face) for face, each in by_face.items() if each.may_be_marked}
    marks = {face: read_mark(crop) for face, crop in crops.items()}
    numerals = [face for face, mark in marks.items() if mark.numeral and mark.sure]
    marked = {}
    for face, mark in marks.items():
        chances, (presence, top_chances, *_) = np.array(mark.chances), by_face[face]
        if mark.numeral and any(not other.marked for other in context.plain if other is not face):
            chances = _NUMERAL_AMONG_PIPS * chances + (1 - _NUMERAL_AMONG_PIPS) * _UNREAD
        elif 2 * sum(other is not face for other in numerals) >= len(marks) > 1:
            chances[UNKNOWN] *= _EMBLEM_AMONG_NUMERALS
        chances /= chances.sum()
        if chances[:UNKNOWN].max() >= SURE:
            presence, top_chances = with_its_mark_known(presence, top_chances)
        marked[face] = _Chances(presence, top_chances, crops[face], chances)
    return marked


def _die(face: Face, own: _Chances, context: Context, cocked: bool) -> Die:
    """Returns a face as a die, whose chances mix those of its pips and of its mark.

    A doubtful die keeps its crop even if pips are the better reading, since it may yet be taught.
    """
    presence, top_chances, crop, by_mark = own
    by_pips, marked = np.array([0, *top_chances[:-1], 0]), float(top_chances[-1])
    chances = by_pips + marked * by_mark
    has_pips, sure = marked < by_pips.max(), presence * chances.max() >= SURE
    place, size, lean = face.pose
    lean = context.plane.pose_at(place).lean if context.plane else lean
    die = Die(
        value=UNKNOWN,  # `given` sets this and the confidence
        confidence=0,
        x=place.real,
        y=place.imag,
        size=size,
        pips=tuple(map(tuple, face.pips.tolist())) if has_pips else (),
        colour=face.colour,
        crop=b"" if has_pips and sure else crop,
        lean=(lean.real, lean.imag),
    )
    cause = Doubt.UNSURE if sure else likeliest_cause(face, presence)
    return die.given(presence, tuple(chances.tolist()), Doubt.COCKED if cocked else cause)


def judged(
    context: Context, weights: Weights, read_mark: Callable[[bytes], Mark]
) -> tuple[Reading, list[Face]]:
    """Returns the reading of these candidates, and the faces that are worth another look.

    Its dice are the faces that probably are. One that just might be makes it unsure.
    """
    by_face = {face: _Chances(*chances_of(face, context, weights)) for face in context.candidates}
    by_face = {face: each for face, each in by_face.items() if each.presence > POSSIBLE}
    by_face |= _with_marks(by_face, context, read_mark)
    faces = [face for face, each in by_face.items() if each.counts]
    cocked = cocked_among(faces)
    dice = [_die(face, by_face[face], context, face in cocked) for face in faces]
    stray = any(each.presence > 1 - SURE and not each.counts for each in by_face.values())
    return Reading.of(sorted(dice, key=lambda die: (die.value, die.x)), stray), list(by_face)
