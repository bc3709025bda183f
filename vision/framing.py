"""The part of the picture that is watched, and advice on how the camera stands."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.reader.inputs import crop, crop_frame
from vision.reader.reading import Die, Doubt, Reading

Area = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture
WHOLE: Area = (0.0, 0.0, 1.0, 1.0)
_COMFORTABLE_SIZE = 24
_DARK = 40
_BLURRED = 0.2


def watched(picture: Picture, area: Area) -> Picture:
    height, width = picture.shape[:2]
    left, top, right, bottom = area
    return picture[
        int(top * height) : int(np.ceil(bottom * height)), int(left * width) : int(np.ceil(right * width))
    ]


def _sharpness(picture: Picture, die: Die) -> float:
    """The steepest step between neighbouring pixels of a face, as a share of its contrast."""
    face = crop(picture, crop_frame(die.x, die.y, die.size))[10:-10, 10:-10].astype(np.float32)
    return float(
        np.percentile(np.abs(np.diff(face, axis=1)).max(axis=2), 98) / (np.ptp(face, axis=(0, 1)).max() + 1)
    )


def framing_advice(picture: Picture, reading: Reading) -> list[str]:
    advice, dice = [], reading.found
    if max(cv2.mean(picture[::8, ::8])) < _DARK and not reading.sure:
        advice.append("It is too dark: add a lamp.")
    if not dice:
        return [*advice, "No dice found: lay some in view."]
    if np.median([die.size for die in dice]) < _COMFORTABLE_SIZE:
        advice.append(Doubt.TOO_SMALL)
    if any(die.doubt == Doubt.TOO_LOW for die in dice):
        advice.append(Doubt.TOO_LOW)
    if np.median([_sharpness(picture, die) for die in dice]) < _BLURRED:
        advice.append("The picture is blurred: wipe the lens, or move the camera back until it can focus.")
    return [f"Dice found: {len(dice)}.", *(advice or [reading.doubt or "The camera is well placed."])]
