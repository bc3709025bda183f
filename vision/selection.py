"""Which of the faces that were read are the dice on the table."""

import math
import statistics

from vision.faces import Face

_A_DIE, _NEARLY = 0.4, 0.15


def _belief(face: Face) -> float:
    """How far both stages, and the pips, agree that this is a die."""
    return face.presence * min(1, 0.55 + face.score) * (1 if face.pips_agree else 0.55)


def _rank(face: Face) -> float:
    return _belief(face) * (1 + face.confidence + face.score - face.sideways)


def _belongs_to(face: Face, die: Face) -> bool:
    """Is this the same top face again, or that die's side?"""
    gap = math.hypot(face.x - die.x, face.y - die.y) / max(face.size, die.size)
    if face.sideways > 0.4 or face.confidence < 0.4:
        return gap < (1.1 if face.sideways > 0.4 else 0.85)
    # From a low view, two top faces are seen nearer to each other.
    return gap < 0.62 * math.sqrt(max(0.2, 1 - float(die.lean @ die.lean)))


def dice_among(faces: list[Face]) -> tuple[list[Face], bool]:
    """The dice, and whether something else was nearly one. Dice do not overlap, and are about one size."""
    ranked = sorted(faces, key=_rank, reverse=True)
    best = [face.size for face in ranked if _rank(face) >= 0.85 * _rank(ranked[0])]
    size = statistics.median_high(best) if best else 0
    kept: list[Face] = []
    for face in ranked:
        plain = face.confidence > 0.95 and face.score > 0.7 and face.pips_agree
        alike = 0.4 < face.size / size < 2.5 if plain else 0.55 < face.size / size < 1.8
        if alike and not any(_belongs_to(face, die) for die in kept):
            kept.append(face)
    dice = [face for face in kept if _belief(face) > _A_DIE]
    return dice, any(_NEARLY < _belief(face) <= _A_DIE for face in kept)
