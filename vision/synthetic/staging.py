"""Lays dice and clutter on a table, and labels the picture that is taken of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic import clutter
from vision.synthetic.exposure import record
from vision.synthetic.solids import PIPS, Lens, face_axes, face_points, lay_die, turn
from vision.synthetic.tracer import Layers

LABEL = np.dtype(
    [
        ("value", "i4"),
        ("shows", "i4"),  # PIPS, NUMERAL or EMBLEM
        ("place", "f4", 3),  # the top face's x, y and side
        ("pips", "f4", (6, 2)),
        ("lean", "f4", 2),  # the top face's normal as the camera sees it: sin(tilt) long
        ("shown", "f4"),  # the share of the top face that nothing hides
        ("cocked", "?"),
    ]
)
LEGIBLE = 0.55  # the share of a top face that must be shown, for it to be fair to learn from
_LEAST_CONTRAST = 9  # grey levels between pips and body, under which nobody could read a die
_FACE_GRID = np.mgrid[-2:3, -2:3].reshape(2, -1).T * 0.15


@dataclass(frozen=True)
class Scene:
    """A rendered picture with its labels."""

    jpeg: bytes
    dice: Floats  # LABEL records
    decoys: Floats  # x, y and side of things that are not top faces
    hard_negatives: Floats | None = None  # the same, of what an earlier network took for dice

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def footprint(solid: np.void) -> cv2.typing.RotatedRect:
    """Returns a solid's outline on the table, in hundredths since OpenCV's overlap test is coarse."""
    flat = next(axis for axis in solid["axes"] if abs(axis[2]) < 0.5)
    size = solid["half"][:2] * (188 if solid["ball"] else 198)
    return tuple(solid["centre"][:2] * 100), tuple(size), np.degrees(np.arctan2(flat[1], flat[0]))


def fits(solid: np.void, outlines: list[cv2.typing.RotatedRect]) -> bool:
    """Is there room for this solid? If so, its outline is added to the others."""
    own = footprint(solid)
    if any(cv2.rotatedRectangleIntersection(own, other)[0] for other in outlines):
        return False
    outlines.append(own)
    return True


def lay_dice(
    rng: Generator,
    dice: list[np.void],
    lens: Lens,
    side: int,
    outlines: list[cv2.typing.RotatedRect],
    within: tuple[float, float] = (0.05, 0.95),
) -> list[tuple[np.void, int]]:
    """Lays dice at random, apart, huddled or in rows. Returns those that found room, with their values."""
    laid: list[tuple[np.void, int]] = []
    huddle, in_rows, spin = rng.choice([0.1, 0.4, 0.9]), rng.random() < 0.3, rng.uniform(0, 7)
    for die in dice:
        value, beside = int(rng.integers(1, 7)), bool(laid) and rng.random() < huddle
        for _ in range(12):
            spot = lens.on_table(*rng.uniform(*within, 2) * side)
            own_spin = rng.uniform(0, 7)
            if beside:
                other = laid[rng.integers(len(laid))][0]
                bearing, gap = rng.uniform(0, 7), rng.uniform(1, 1.3)
                if in_rows:
                    own_spin = spin + np.pi / 2 * rng.integers(4) + rng.normal(0, 0.03)
                    bearing, gap = spin + np.pi / 2 * rng.integers(4), rng.uniform(1, 1.08)
                spot = other["centre"] + turn(z=bearing)[0] * gap * (die["half"] + other["half"])
            lay_die(die, value, spot[0], spot[1], own_spin)
            if fits(die, outlines):
                laid.append((die, value))
                break
    return laid


def strewn(
    rng: Generator, count: int, lens: Lens, side: int, outlines: list[cv2.typing.RotatedRect]
) -> list[np.void]:
    """Returns up to so many things that are not dice, each laid where there is room."""
    things = clutter.things(rng, count)
    for thing in things:
        thing["centre"][:2] = lens.on_table(*rng.uniform(0, side, 2))[:2]
    return [thing for thing in things if fits(thing, outlines)]


def _label(die: np.void, value: int, lens: Lens, owner: Floats, index: int) -> np.void:
    label: np.void = np.zeros(1, LABEL)[0]
    centre = face_points(die, value, np.zeros((1, 2)))[0]
    label["value"], label["place"] = value, lens.project(centre)[0] * (1, 1, 2 * die["half"][0])
    label["shows"] = die["shows"][value]
    label["pips"][:value] = lens.project(face_points(die, value, die["pips"][value, :value]))[:, :2]
    axis, sign, _, _ = face_axes(value)
    normal = die["axes"][axis] * sign
    foot, tip = lens.project(np.array([centre, centre + 0.01 * normal]))[:, :2]
    facing = normal @ (lens.eye - centre) / np.linalg.norm(lens.eye - centre)
    label["lean"] = (tip - foot) / (np.linalg.norm(tip - foot) + 1e-9) * np.sqrt(max(0, 1 - facing**2))
    x, y = lens.project(face_points(die, value, _FACE_GRID))[:, :2].round().astype(int).T
    inside = (x >= 0) & (y >= 0) & (x < owner.shape[1]) & (y < owner.shape[0])
    label["shown"] = (owner[y[inside], x[inside]] == index).sum() / len(x)
    label["cocked"] = normal[2] < 0.99
    return label


def _pip_contrast(picture: Picture, label: np.void) -> float:
    pips, size = label["pips"][: label["value"]], label["place"][2]
    if label["shows"] != PIPS:
        x, y = (label["place"][:2] + size * _FACE_GRID).astype(int).clip(0, len(picture) - 1).T
        return float(np.linalg.norm(picture[y, x].std(axis=0)))
    around = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * size
    spots = pips[:, None] + np.concatenate([0.04 * around, 0.22 * around])
    x, y = spots.round().astype(int).clip(0, len(picture) - 1).transpose(2, 0, 1)
    colours = picture[y, x].astype(float)
    return float(np.linalg.norm(colours[:, :4, None] - colours[:, None, 4:], axis=3).mean())


def _side_faces(die: np.void, top: int, lens: Lens) -> list[Floats]:
    places = []
    for value in {1, 2, 3, 4, 5, 6} - {top, 7 - top}:
        centre = face_points(die, value, np.zeros((1, 2)))[0]
        sight = (lens.eye - centre) / np.linalg.norm(lens.eye - centre)
        if (centre - die["centre"]) @ sight > 0.2:
            places.append(lens.project(centre)[0])
    return places


def decals_with(rng: Generator, prints: Sequence[Picture]) -> Floats:
    return np.array([*clutter.decals(rng), *(mark / 255 for mark in prints)], np.float32)


def recorded(
    rng: Generator,
    layers: Layers,
    table: Floats,
    lens: Lens,
    laid: list[tuple[np.void, int]],
    others: list[np.void],
    die_pixels: float,
) -> Scene:
    """Returns the scene that a camera makes of traced layers, with its dice and its decoys labelled."""
    labels = [_label(die, value, lens, layers.owner, index) for index, (die, value) in enumerate(laid)]
    decoys = [place for die, value in laid for place in _side_faces(die, value, lens)]
    for thing in others:
        top = lens.project(thing["centre"] * (1, 1, 2))[0]
        decoys.append(top * (1, 1, np.clip(2 * thing["half"][:2].min(), 0.5, 2)))
    jpeg = record(rng, layers.over(table), die_pixels)
    scene = Scene(jpeg, np.array(labels, LABEL), np.array(decoys, np.float32).reshape(-1, 3))
    picture = scene.picture()
    for label in scene.dice:
        # Teaching a die that nobody could read would teach that any smudge may be one.
        label["shown"] *= _pip_contrast(picture, label) > _LEAST_CONTRAST
    return scene
