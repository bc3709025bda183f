"""The light on a table, and what a camera makes of it."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.solids import LIGHT
from vision.synthetic.table_tops import clouds


def lighting(rng: Generator) -> tuple[Floats, Floats]:
    """Returns lamps and the room's light, which together are about 1 on the table."""
    lights = np.zeros(rng.choice([1, 1, 2, 2, 3]), LIGHT)
    for light in lights:
        height, bearing = np.radians(rng.uniform(18, 88)), rng.uniform(0, 7)
        light["toward"] = *(np.cos(height) * np.array([np.cos(bearing), np.sin(bearing)])), np.sin(height)
        light["colour"] = rng.uniform(0.2, 1) * np.exp(rng.normal(0, 0.15) * np.array([1, 0, -1]))
        light["softness"] = np.exp(rng.uniform(-3.6, -0.5))
    ambient = np.exp(rng.uniform(-3, 0.5) + rng.normal(0, 0.12) * np.array([1, 0, -1]))
    total = (ambient + lights["toward"][:, 2] @ lights["colour"]).mean()
    lights["colour"] /= total
    return lights, ambient / total


def soft_lighting(rng: Generator) -> tuple[Floats, Floats]:
    lights, ambient = lighting(rng)
    softened = rng.uniform(0, 0.9)
    lights["colour"] *= 1 - softened
    return lights, ambient + softened * (1 - ambient)


def motion_blurred(layer: Floats, way: Floats, most: int = 6) -> Floats:
    """Returns a layer smeared by so many pixels across and down, either way and up to `most`."""
    reach = np.clip(way, -most, most).round().astype(int)
    streak = np.zeros((2 * most + 1,) * 2, np.float32)
    cv2.line(streak, (most - reach).tolist(), (most + reach).tolist(), (1,))
    return cv2.filter2D(layer, -1, streak / streak.sum())


def record(rng: Generator, light: Floats, die_pixels: float) -> bytes:
    """Returns the JPEG that a cheap or a good camera makes of the light.

    It has shadows, a wrong exposure and white balance, blur, grain and sharpening, each at random.
    """
    side = len(light)
    shade = np.exp(clouds(rng, side, 1) * rng.uniform(0, 0.35))
    if rng.random() < 0.2:
        edge = np.clip(clouds(rng, side, 2) * np.exp(rng.uniform(0.5, 3.5)), 0, 1)
        shade *= 1 - rng.uniform(0.3, 0.85) * edge
    light = light * shade[..., None]
    if rng.random() < 0.15:
        light += (rng.uniform(0.03, 0.25) * np.clip(clouds(rng, side, 2), 0, 2) ** 2)[..., None]
    exposure = np.exp(rng.choice([rng.normal(-0.15, 0.35), rng.uniform(-3.3, 1.1)], p=[0.7, 0.3]))
    exposure /= np.clip(np.percentile(light[::4, ::4], 98), 0.3, 3)
    cast = rng.normal(0, 0.2) * np.array([1, 0, -1]) + rng.normal(0, 0.05, 3)
    if rng.random() < 0.15:  # metered for a dark table, so that pale dice burn out
        exposure = min(5, 0.14 / np.median(light[::4, ::4]))
    light *= (exposure * np.exp(cast)).astype(np.float32)
    light = cv2.GaussianBlur(light, (0, 0), 0.3 + min(die_pixels, 40) * 0.045 * rng.random() ** 3)
    if rng.random() < 0.12:
        light = motion_blurred(light, np.trunc(rng.normal(0, 0.06 * die_pixels, 2)))
    picture = cv2.pow(np.clip(light, 1e-5, 1), 1 / rng.uniform(1.6, 2.5)) * 255
    grain = rng.standard_normal((side, side, 3), np.float32) * 9 * rng.random() ** 3
    picture += cv2.GaussianBlur(grain, (3, 3), rng.uniform(0.2, 0.8)) * min(1, 0.3 + exposure)
    if rng.random() < 0.35:
        picture += rng.uniform(0.3, 2) * (picture - cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.5)))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(97 - 55 * rng.random() ** 2)]
    return cv2.imencode(".jpg", np.clip(picture, 0, 255).astype(np.uint8), quality)[1].tobytes()
