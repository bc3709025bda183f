"""Which of the faces that were read are the dice on the table.

The face reader sees each alone. But dice come in sets: beside plain dice, a doubtful face of their size and
colour is far likelier to be a die than the same face on a table with none, or among much that looks like dice.
"""

import math
import statistics

from vision.reader.colours import is_alike
from vision.reader.faces import Face

# Beliefs that a face is a die. These and the factors below were set with both renders and real photos in view.
_A_DIE, _NEARLY, _WORTH_A_LOOK = 0.5, 0.33, 0.1
_LEAST_CONFIDENCE = 0.2

# How unlike the set's size a face is, as the log of their ratio.
_SAME_SET, _OTHER_SET, _OTHER_SET_IF_PLAIN = 0.35, 0.6, 0.9
# Factors on a face's odds of being a die.
_WITH_ITS_SET, _WITH_OTHER_DICE, _ALONE, _PIPS_DISAGREE = 8.0, 1.5, 1.0, 0.1
_MARK_AMONG_PIPS = 0.01  # of another colour or size than the dice with pips: a token, or a picture on a board
_LOOKALIKES = 4.0  # so many things that came close to being dice halve those odds

# Die widths within which a face is another's side, or its top face seen twice.
_SIDE_GAP, _PLAIN_GAP, _DOUBTFUL_GAP = 1.1, 0.7, 0.85
_FROM_ABOVE = 0.5  # a tilt of 30 degrees
_GRAZING = 0.75  # a tilt of 49 degrees
_UNCLAIMED_SIDE = 0.7  # the share of its odds of being a side that a face loses if no die claims it


def _rank(face: Face) -> float:
    """Of faces that overlap, the highest is kept. One seen at a grazing angle is rarely the top."""
    merit = face.confidence + 0.3 * face.presence + 0.2 * face.score
    if face.pips_agree:
        merit += 0.4
    return merit - 3 * max(0.0, face.tilt - _GRAZING)


def _belongs_to(face: Face, die: Face) -> bool:
    """Is this the same top face again, or that die's side?"""
    gap = math.hypot(face.x - die.x, face.y - die.y) / max(face.size, die.size)
    if face.sideways > face.confidence:
        return gap < _SIDE_GAP
    foreshortening = math.sqrt(max(0.2, 1 - die.tilt**2))
    return gap < (_PLAIN_GAP if face.plain else _DOUBTFUL_GAP) * foreshortening


def _apart_from_dice(face: Face, dice: list[Face]) -> bool:
    return all(math.hypot(face.x - die.x, face.y - die.y) > _SIDE_GAP * die.size for die in dice)


class Selection:
    def __init__(self, faces: list[Face], die_size: float | None = None, lookalikes: int | None = None) -> None:
        """A `die_size` that is known from earlier frames is company too."""
        ranked = sorted(faces, key=_rank, reverse=True)
        plain = [face for face in ranked if face.plain]
        self._set = [face for face in plain if not face.marked] or plain
        sizes = [face.size for face in self._set] or ([die_size] if die_size else [])
        self.from_above = bool(plain) and statistics.median(face.tilt for face in plain) < _FROM_ABOVE
        self._in_company = bool(sizes)
        self._size = statistics.median_high(sizes or [face.size for face in ranked[:1]] or [1])
        if lookalikes is None:
            lookalikes = sum(self._is_lookalike(face) for face in faces)
        self.lookalikes = lookalikes
        self.candidates: list[Face] = []
        for face in ranked:
            if self.belief(face) > _WORTH_A_LOOK and not any(_belongs_to(face, o) for o in self.candidates):
                self.candidates.append(face)
        self.dice = [
            face
            for face in self.candidates
            if self.belief(face) > _A_DIE and self.confidence(face) > _LEAST_CONFIDENCE
        ]
        self.stray = sum(self.belief(face) > _NEARLY for face in self.candidates) > len(self.dice)

    def _is_lookalike(self, face: Face) -> bool:
        return face.presence < _A_DIE and _apart_from_dice(face, self._set)

    def _company(self, face: Face, unlike: float) -> float:
        if not self._in_company:
            return _ALONE
        coloured_alike = not self._set or any(is_alike(face.colour, die.colour) for die in self._set)
        if unlike < _SAME_SET and coloured_alike:
            return _WITH_ITS_SET
        among_pips = face.marked and self._set and not self._set[0].marked
        return _MARK_AMONG_PIPS if among_pips else _WITH_OTHER_DICE

    def belief(self, face: Face) -> float:
        """The chance that it is a die at all."""
        unlike = abs(math.log(face.size / self._size))
        if unlike > (_OTHER_SET_IF_PLAIN if face.plain else _OTHER_SET):
            return 0.0
        weight = self._company(face, unlike) / (1 + self.lookalikes / _LOOKALIKES)
        if not face.pips_agree:
            weight *= _PIPS_DISAGREE
        weight *= min(1, 0.15 + 1.5 * face.score)  # a find that the finder doubted counts for less
        return weight * face.presence / (weight * face.presence + 1 - face.presence)

    def confidence(self, face: Face) -> float:
        """The chance that it is a die, and shows that value on top."""
        return self.belief(face) * face.confidence / (face.presence - _UNCLAIMED_SIDE * face.sideways)
