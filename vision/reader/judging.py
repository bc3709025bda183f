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

_A_DIE = 2 / 3  # and not a half, since in a question a false die is harder to notice than a missing one
_A_GUESS = 0.2  # little over one in six
_MAY_BE_MARKED = 0.03
_NUMERAL_AMONG_PIPS = 0.7  # the chance that it is one, and not an emblem such as a sword or a hook
_EMBLEM_AMONG_NUMERALS = 0.2  # a factor on the chance of one
_UNREAD = np.array(chances_for(UNKNOWN, 1))


class _Weighed(NamedTuple):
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
    weighed: dict[Face, _Weighed], context: Context, read_mark: Callable[[bytes], Mark]
) -> dict[Face, _Weighed]:
    """Those that may be marked, with their marks read. The other dice say how likely a numeral is."""
    crops = {face: face_crop_of(face) for face, each in weighed.items() if each.may_be_marked}
    marks = {face: read_mark(crop) for face, crop in crops.items()}
    numerals = [face for face, mark in marks.items() if mark.numeral and mark.sure]
    marked = {}
    for face, mark in marks.items():
        chances, (presence, top_chances, *_) = np.array(mark.chances), weighed[face]
        if mark.numeral and any(not other.marked for other in context.plain if other is not face):
            chances = _NUMERAL_AMONG_PIPS * chances + (1 - _NUMERAL_AMONG_PIPS) * _UNREAD
        elif 2 * sum(other is not face for other in numerals) >= len(marks) > 1:
            chances[UNKNOWN] *= _EMBLEM_AMONG_NUMERALS
        chances /= chances.sum()
        if chances[:UNKNOWN].max() >= SURE:
            presence, top_chances = with_its_mark_known(presence, top_chances)
        marked[face] = _Weighed(presence, top_chances, crops[face], chances)
    return marked


def _die(face: Face, weighed: _Weighed, context: Context, cocked: bool) -> Die:
    """A doubtful die keeps its portrait even if pips are the better reading, since it may yet be taught."""
    presence, top_chances, crop, by_mark = weighed
    by_pips, marked = np.array([0, *top_chances[:-1], 0]), float(top_chances[-1])
    chances = by_pips + marked * by_mark
    has_pips, sure = marked < by_pips.max(), presence * chances.max() >= SURE
    place, size, lean = face.pose
    lean = context.plane.pose_at(place).lean if context.plane else lean
    die = Die(
        *(UNKNOWN, place.real, place.imag, size, 0),
        pips=tuple(map(tuple, face.pips.tolist())) if has_pips else (),
        colour=face.colour,
        crop=b"" if has_pips and sure else crop,
        lean=(lean.real, lean.imag),
    )
    cause = Doubt.COCKED if cocked else Doubt.UNSURE if sure else likeliest_cause(face, presence)
    return die.given(presence, tuple(chances.tolist()), cause)


def judged(
    context: Context, weights: Weights, read_mark: Callable[[bytes], Mark]
) -> tuple[Reading, list[Face]]:
    """The reading, and the faces that are worth another look.

    Its dice are the faces that probably are. One that just might be makes it unsure.
    """
    weighed = {face: _Weighed(*chances_of(face, context, weights)) for face in context.candidates}
    weighed = {face: each for face, each in weighed.items() if each.presence > POSSIBLE}
    weighed |= _with_marks(weighed, context, read_mark)
    faces = [face for face, each in weighed.items() if each.counts]
    cocked = cocked_among(faces)
    dice = [_die(face, weighed[face], context, face in cocked) for face in faces]
    stray = any(each.presence > 1 - SURE and not each.counts for each in weighed.values())
    return Reading.of(sorted(dice, key=lambda die: (die.value, die.x)), stray), list(weighed)
