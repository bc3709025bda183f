"""When a die may be scored without asking."""

import math

import numpy as np

from vision.arrays import Picture
from vision.reader.faces import Face
from vision.reader.marks import Mark
from vision.reader.reading import UNKNOWN, Doubt
from vision.reader.settings import Settings, chance_of

_SURELY_A_DIE = 0.97
SMALLEST_SURE = 16  # pixels
_LOWEST_VIEW = math.sin(math.radians(63))
_COCKED_LEAN = 0.36  # about 20 degrees off the other dice
_CUT, _NEAR_EDGE = 0.36, 0.6  # die widths from a face's centre to the edge of the picture
_DARK, _BURNT_OUT = 70, 245  # grey levels
_GLARE = 0.05, 0.5  # the share of a face that is burnt out. More than that is a white die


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


def _why_hard(face: Face, picture: Picture) -> Doubt:
    reach = 0.4 * face.size
    rows, columns = (slice(max(0, int(at - reach)), int(at + reach) + 1) for at in (face.y, face.x))
    pixels = picture[rows, columns].reshape(-1, 3)
    if np.percentile(pixels.max(axis=1), 95) < _DARK:
        return Doubt.FAINT
    if _GLARE[0] < np.mean(pixels.min(axis=1) > _BURNT_OUT) < _GLARE[1] and not face.pips_agree:
        return Doubt.GLARE
    return Doubt.UNSURE if face.pips_agree else Doubt.UNCLEAR


def doubt_about(
    face: Face, picture: Picture, confidence: float, belief: float, is_cocked: bool, settings: Settings
) -> Doubt | None:
    """`belief` is the chance that it is a die at all. Without that, how it lies means nothing."""
    height, width = picture.shape[:2]
    margin = min(face.x, face.y, width - 1 - face.x, height - 1 - face.y) / face.size
    if margin < _CUT or (margin < _NEAR_EDGE and face.hidden > 0.5):
        return Doubt.CUT_OFF
    if belief < chance_of(settings.sure_die):
        return Doubt.FAINT if _why_hard(face, picture) == Doubt.FAINT else Doubt.CLUTTER
    if face.size < SMALLEST_SURE:
        return Doubt.TOO_SMALL
    if is_cocked and face.plain and belief > _SURELY_A_DIE:
        return Doubt.COCKED
    if face.tilt > _LOWEST_VIEW:
        return Doubt.TOO_LOW
    if face.hidden > 0.5:
        return Doubt.HIDDEN
    plain = face.pips_agree and confidence >= chance_of(settings.sure_value) and not is_cocked
    return None if plain else _why_hard(face, picture)


def doubt_about_mark(mark: Mark, doubt: Doubt | None, among_pips: bool) -> Doubt | None:
    """On dice with pips, what looks like a numeral is as likely to be an emblem: a sword, or a hook."""
    if mark.value == UNKNOWN:
        return Doubt.UNKNOWN
    if not mark.sure or (mark.numeral and among_pips):
        return doubt or Doubt.UNFAMILIAR
    return None if doubt in (Doubt.UNSURE, Doubt.UNCLEAR) else doubt  # those were about its pips
