"""Which of the faces that were read are the dice on the table.

The face reader sees each alone. But dice come in sets: beside plain dice, a doubtful face of their size and
colour is far likelier to be a die than the same face alone, or among much that looks like dice.
"""

import math
import statistics
from itertools import chain

from vision.reader.colours import is_alike
from vision.reader.faces import Face
from vision.reader.settings import Settings, chance_of

# Beliefs that a face is a die.
_PLAINLY, _A_DIE, _LOOKALIKE, _WORTH_A_LOOK = 0.9, 0.5, 0.33, 0.1
_LEAST_CONFIDENCE, _NOTHING_ON_IT = 0.2, 0.04

# How unlike the set's size a face is, as the log of their ratio.
_VERY_SIZE, _SAME_SET, _OTHER_SET, _OTHER_SET_IF_PLAIN = 0.22, 0.35, 0.6, 0.9
_FINDER_SURE = 0.55
_PIPS_ON_TOP = 3.0  # how much likelier a face is the top than a side, when its pips are in order

# Die widths within which a face is another's side, or its top face seen twice.
_SIDE_GAP, _PLAIN_GAP, _DOUBTFUL_GAP, _OWN_PLACE = 1.1, 0.7, 0.85, 1.0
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
    if face.sideways > face.confidence * (_PIPS_ON_TOP if face.pips_agree and not face.marked else 1):
        return gap < _SIDE_GAP
    foreshortening = math.sqrt(max(0.2, 1 - die.tilt**2))
    return gap < (_PLAIN_GAP if face.plain else _DOUBTFUL_GAP) * foreshortening


def _unlike(face: Face, size: float) -> float:
    return abs(math.log(face.size / size))


def _is_apart(face: Face, others: list[Face]) -> bool:
    return all(math.hypot(face.x - other.x, face.y - other.y) > _OWN_PLACE * other.size for other in others)


def count_distractions(faces: list[Face]) -> int:
    """The faces that are no die, nor part of one."""
    dice = [face for face in faces if face.presence > _PLAINLY]
    return sum(_is_apart(face, dice) for face in faces)


def _set_among(plain: list[Face]) -> list[Face]:
    """The most that are of about one size. A whole board with five counters on it can look like a die too."""
    alike = ([other for other in plain if _unlike(other, face.size) < _OTHER_SET_IF_PLAIN] for face in plain)
    return max(alike, key=lambda faces: sum(face.confidence for face in faces), default=[])


class Selection:
    def __init__(
        self, faces: list[Face], settings: Settings, die_size: float | None, lookalikes: float | None = None
    ) -> None:
        """A `die_size` that is known from earlier frames is company too."""
        self._settings = settings
        ranked = sorted(faces, key=_rank, reverse=True)
        plain = [face for face in ranked if face.plain]
        self._set = _set_among([face for face in plain if not face.marked] or plain)
        sizes = [face.size for face in self._set] or ([die_size] if die_size else [])
        self.from_above = bool(plain) and statistics.median(face.tilt for face in plain) < _FROM_ABOVE
        self._in_company = bool(sizes)
        self._size = statistics.median_high(sizes or [face.size for face in ranked[:1]] or [1])
        self.lookalikes = self._count_lookalikes(ranked) if lookalikes is None else lookalikes
        self.candidates: list[Face] = []
        for face in ranked:
            worth_a_look = self.belief(face) > _WORTH_A_LOOK or self._stands_out(face)
            if worth_a_look and not any(_belongs_to(face, other) for other in self.candidates):
                self.candidates.append(face)
        self.dice = [face for face in self.candidates if self._is_a_top(face)]
        self.stray = any(
            self.belief(face) > chance_of(settings.nearly_a_die)
            or (self._stands_out(face) and _is_apart(face, self.dice))
            for face in self.candidates
            if self._may_be_on_top(face) and not any(face is die for die in self.dice)
        )

    def _is_a_top(self, face: Face) -> bool:
        """What is plainly a die's top counts, even if no value is likely."""
        belief = self.belief(face)
        if belief > _PLAINLY and face.score > _FINDER_SURE and face.sideways < _LOOKALIKE:
            return True
        return belief > _A_DIE and self.confidence(face) > _LEAST_CONFIDENCE

    def _count_lookalikes(self, ranked: list[Face]) -> float:
        lookalikes: list[Face] = []
        for face in ranked:
            sized = _unlike(face, self._size) < _OTHER_SET
            if sized and _is_apart(face, self._set + lookalikes) and face is not ranked[0]:
                lookalikes.append(face)
        return sum(
            min(1, face.presence / _LOOKALIKE) for face in lookalikes if not self._may_be_of_the_set(face)
        )

    def _is_coloured_alike(self, face: Face) -> bool:
        others = (die for die in self._set if die is not face and not _belongs_to(face, die))
        first = next(others, None)
        return not first or any(is_alike(face.colour, die.colour) for die in chain([first], others))

    def _may_be_of_the_set(self, face: Face) -> bool:
        return face.sideways > _LOOKALIKE or (face.presence > _A_DIE and self._is_coloured_alike(face))

    def _may_be_on_top(self, face: Face) -> bool:
        """What is read as a side may be a die that the finder placed badly, if the finder was sure of it."""
        return face.confidence > _NOTHING_ON_IT or (face.presence > _A_DIE and face.score > _FINDER_SURE)

    def _stands_out(self, face: Face) -> bool:
        """A thing of the dice's size that is never passed over in silence."""
        if _unlike(face, self._size) > _SAME_SET or face.score < _FINDER_SURE:
            return False
        clear = self.lookalikes <= self._settings.clear_table
        return clear and face.presence > _A_DIE if face.marked else clear or face.presence > _A_DIE

    def _company(self, face: Face, unlike: float) -> float:
        settings = self._settings
        if not self._in_company:
            return settings.mark_alone if face.marked else 1
        coloured_alike = self._is_coloured_alike(face)
        if face.marked and self._set and not self._set[0].marked:
            return (
                settings.emblem_of_the_set
                if unlike < _VERY_SIZE and coloured_alike
                else settings.mark_among_pips
            )
        if face.value == 1 and unlike > _SAME_SET:
            return settings.lone_spot
        return (
            settings.with_its_set
            if unlike < _SAME_SET and (coloured_alike or face.marked)
            else settings.with_other_dice
        )

    def belief(self, face: Face) -> float:
        """The chance that it is a die at all."""
        unlike = _unlike(face, self._size)
        if unlike > (_OTHER_SET_IF_PLAIN if face.plain else _OTHER_SET):
            return 0.0
        weight = self._company(face, unlike)
        if face.marked:
            weight /= 1 + (self.lookalikes / self._settings.lookalikes_for_a_mark) ** 3
        else:
            weight /= 1 + self.lookalikes / self._settings.lookalikes
        if not face.pips_agree:
            weight *= self._settings.pips_disagree
        weight *= min(1, 0.15 + 1.5 * face.score)  # a find that the finder doubted counts for less
        return weight * face.presence / (weight * face.presence + 1 - face.presence)

    def confidence(self, face: Face) -> float:
        """The chance that it is a die, and shows that value on top."""
        return self.belief(face) * face.confidence / (face.presence - _UNCLAIMED_SIDE * face.sideways)
