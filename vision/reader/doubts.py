"""When a die may be scored without asking."""

import math

import numpy as np

from vision.reader.faces import Face
from vision.reader.reading import Doubt

SURE_CONFIDENCE = 0.8  # chosen on renders by `python -m vision.training validate`
SMALLEST_SURE = 16  # pixels
_LOWEST_VIEW = math.sin(math.radians(63))
_COCKED_LEAN = 0.36  # about 20 degrees off the other dice
_CUT, _NEAR_EDGE = 0.36, 0.6  # die widths from a face's centre to the edge of the picture


def cocked(faces: list[Face], longest_side: int) -> list[bool]:
    """Dice that lie flat lean alike, but for a perspective that grows evenly across the picture."""
    if len(faces) < 3:
        return [False] * len(faces)
    places = np.array([(face.x, face.y) for face in faces]) / longest_side
    leans = np.array([face.lean for face in faces])
    # The lens is unknown, so try fields of view from a long zoom to a wide webcam.
    flat = leans - np.linspace(0, 1.4, 8)[:, None, None] * places
    off = np.linalg.norm(flat - np.median(flat, axis=1, keepdims=True), axis=2)
    odd = off[off.sum(axis=1).argmin()]
    return list((odd > _COCKED_LEAN) & (odd > 3 * np.median(odd)))


def doubt_about(face: Face, confidence: float, width: int, height: int, is_cocked: bool) -> Doubt | None:
    margin = min(face.x, face.y, width - 1 - face.x, height - 1 - face.y) / face.size
    if margin < _CUT or (margin < _NEAR_EDGE and face.hidden > 0.5):
        return Doubt.CUT_OFF
    if face.size < SMALLEST_SURE:
        return Doubt.TOO_SMALL
    if is_cocked:
        return Doubt.COCKED
    if face.tilt > _LOWEST_VIEW:
        return Doubt.TOO_LOW
    if face.hidden > 0.5:
        return Doubt.HIDDEN
    if not face.pips_agree:
        return Doubt.UNCLEAR
    return Doubt.FAINT if confidence < SURE_CONFIDENCE else None
