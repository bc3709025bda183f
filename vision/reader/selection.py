"""Which of the faces that were read are the dice on the table.

The face reader sees each alone. But dice come in sets: beside plain dice, a doubtful face of their size,
with a legal pattern of pips, is far likelier to be a die than the same face on a table with none.
"""

import math
import statistics

from vision.reader.faces import Face

_A_DIE, _NEARLY, _WORTH_A_LOOK = 0.5, 0.33, 0.1


def _rank(face: Face) -> float:
    grazing = max(0.0, face.tilt - 0.75)  # of two faces of one die, rarely the top
    return face.confidence + 0.3 * face.presence + 0.4 * face.pips_agree + 0.2 * face.score - 3 * grazing


def _belongs_to(face: Face, die: Face) -> bool:
    """Is this the same top face again, or that die's side?"""
    gap = math.hypot(face.x - die.x, face.y - die.y) / max(face.size, die.size)
    if face.sideways > face.confidence:
        return gap < 1.1
    # From a low view, two top faces are seen nearer to each other.
    return gap < (0.7 if face.plain else 0.85) * math.sqrt(max(0.2, 1 - die.tilt**2))


class Selection:
    def __init__(self, faces: list[Face], die_size: float | None = None) -> None:
        """A `die_size` that is known from earlier frames is company too."""
        ranked = sorted(faces, key=_rank, reverse=True)
        sizes = [face.size for face in ranked if face.plain] or ([die_size] if die_size else [])
        tilts = [face.tilt for face in ranked if face.plain]
        self.from_above = bool(tilts) and statistics.median(tilts) < 0.5
        self._in_company = bool(sizes)
        self._size = statistics.median_high(sizes or [face.size for face in ranked[:1]] or [1])
        self.candidates: list[Face] = []
        for face in ranked:
            if self.belief(face) > _WORTH_A_LOOK and not any(_belongs_to(face, o) for o in self.candidates):
                self.candidates.append(face)
        self.dice = [
            face for face in self.candidates if self.belief(face) > _A_DIE and self.confidence(face) > 0.2
        ]
        self.stray = sum(self.belief(face) > _NEARLY for face in self.candidates) > len(self.dice)

    def belief(self, face: Face) -> float:
        """The chance that it is a die at all."""
        unlike = abs(math.log(face.size / self._size))
        if unlike > (0.9 if face.plain else 0.6):
            return 0.0
        company = (8 if unlike < 0.35 else 1.5) if self._in_company else 0.4
        weight = company * (1 if face.pips_agree else 0.1) * min(1, 0.15 + 1.5 * face.score)
        return weight * face.presence / (weight * face.presence + 1 - face.presence)

    def confidence(self, face: Face) -> float:
        """The chance that it is a die, and shows that value on top."""
        # No other die claimed it as its side, which makes that far less likely.
        return self.belief(face) * face.confidence / (face.presence - 0.7 * face.sideways)
