"""Picks the words for a die that is unsure. Whether it is unsure is up to its chances."""

import math
import statistics

import numpy as np

from vision.reader.faces import Face
from vision.reader.reading import SURE, Doubt

_SMALL = 20  # pixels across a face, under which its pips start to merge
_LOW = math.sin(math.radians(63))  # a tilt beyond which they do too
_COCKED_LEAN = 0.36  # about 20 degrees off the other dice
_COCKED_RATIO = 3  # and so many times as far off as most of them are, since small dice's leans are noisy
_FIELDS_OF_VIEW = np.linspace(0, 1.4, 8)  # in radians, from a long zoom to a wide webcam
_CUT = 0.6  # die widths from a face's centre to the edge of the picture
_MIDDLE = 0.4  # die widths round a face's centre, whose pixels are judged
_DARK = 70  # the grey level that nearly all of a faint face is under
_BURNT_OUT = 245  # the grey level of glare
_GLARE = 0.05, 0.5  # the share of a face that is burnt out. More than that is a white die


def cocked_among(faces: list[Face]) -> list[Face]:
    """Returns the plain faces that lean unlike the rest.

    Flat dice lean alike, but for a perspective that grows evenly across the picture.
    """
    if len(faces) < 3:
        return []
    places = np.array([face.pose.place for face in faces]) / max(faces[0].pyramid.picture.shape)
    # The lens is unknown, so each field of view is tried, and the one is taken in which most lean alike.
    flat = np.array([face.pose.lean for face in faces]) - _FIELDS_OF_VIEW[:, None] * places
    parts = np.stack([flat.real, flat.imag], axis=2)
    off = np.linalg.norm(parts - np.median(parts, axis=1, keepdims=True), axis=2)
    odd = off[off.sum(axis=1).argmin()].tolist()
    least = max(_COCKED_LEAN, _COCKED_RATIO * statistics.median(odd))
    return [face for face, lean in zip(faces, odd, strict=True) if lean > least and face.plain]


def likeliest_cause(face: Face, presence: float) -> Doubt:
    """Returns the doubt that a player could best do something about.

    The causes are tried in order. For what may be no die, how it lies means nothing, so that comes before a
    cover or a slant.
    """
    place, size, lean = face.pose
    reach = _MIDDLE * size
    rows, columns = (slice(max(0, int(at - reach)), int(at + reach) + 1) for at in (place.imag, place.real))
    pixels = face.pyramid.picture[rows, columns].reshape(-1, 3)
    if face.margin < _CUT:
        return Doubt.CUT_OFF
    if np.percentile(pixels.max(axis=1), 95) < _DARK:
        return Doubt.FAINT
    if size < _SMALL:
        return Doubt.TOO_SMALL
    if presence < SURE:
        return Doubt.CLUTTER
    if face.hidden_chance > 0.5:
        return Doubt.HIDDEN
    if abs(lean) > _LOW:
        return Doubt.TOO_LOW
    if face.marked:
        return Doubt.UNFAMILIAR
    if face.pips_agree:
        return Doubt.UNSURE
    return Doubt.GLARE if _GLARE[0] < np.mean(pixels.min(axis=1) > _BURNT_OUT) < _GLARE[1] else Doubt.UNCLEAR
