"""Random scenes of dice and clutter, as a camera would record them, with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic import clutter
from vision.synthetic.dice import any_kind, dice_set
from vision.synthetic.exposure import lighting, record, soft_lighting
from vision.synthetic.novelties import STYLES, with_close_pips, with_marks, with_odd_pips
from vision.synthetic.solids import PIPS, SOLID, Lens, face_axes, face_points, lay_die, turn
from vision.synthetic.table_tops import checks, plain, table_top, wood
from vision.synthetic.tracer import Layers, trace

SIDE, _PHOTO = 256, 512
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
_FACE_GRID = np.mgrid[-2:3, -2:3].reshape(2, -1).T * 0.15


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    dice: Floats  # LABEL records
    decoys: Floats  # x, y and side of things that are not top faces
    mistakes: Floats | None = None  # the same, of what an earlier reader took for dice

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def _lens(rng: Generator, side: int, die_pixels: float) -> Lens:
    tilt = rng.choice([rng.uniform(0, 32), rng.uniform(28, 60), rng.uniform(62, 76)], p=[0.62, 0.34, 0.04])
    # Far from the middle of a view from above, a die leans any way. Low views are upright.
    roll = rng.uniform(0, 360) if tilt < 38 and rng.random() < 0.7 else rng.normal(0, 10)
    return Lens.over_table(
        side,
        side,
        die_pixels=die_pixels,
        distance=side / die_pixels * rng.uniform(1.5, 4),
        tilt=np.radians(tilt),
        roll=np.radians(roll),
        stretch=np.exp(rng.uniform(-0.6, 0.6)) if rng.random() < 0.12 else 1.0,
    )


def _outline(solid: np.void) -> cv2.typing.RotatedRect:
    """A solid's footprint, in hundredths since OpenCV's overlap test is coarse."""
    flat = next(axis for axis in solid["axes"] if abs(axis[2]) < 0.5)
    size = solid["half"][:2] * (188 if solid["ball"] else 198)
    return tuple(solid["centre"][:2] * 100), tuple(size), np.degrees(np.arctan2(flat[1], flat[0]))


def _fits(solid: np.void, outlines: list[cv2.typing.RotatedRect]) -> bool:
    own = _outline(solid)
    if any(cv2.rotatedRectangleIntersection(own, other)[0] for other in outlines):
        return False
    outlines.append(own)
    return True


def _lay_dice(
    rng: Generator,
    dice: list[np.void],
    lens: Lens,
    side: int,
    outlines: list[cv2.typing.RotatedRect],
    within: tuple[float, float] = (0.05, 0.95),
) -> list[tuple[np.void, int]]:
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
            if _fits(die, outlines):
                laid.append((die, value))
                break
    return laid


def _strewn(
    rng: Generator, count: int, lens: Lens, side: int, outlines: list[cv2.typing.RotatedRect]
) -> list[np.void]:
    things = clutter.things(rng, count)
    for thing in things:
        thing["centre"][:2] = lens.on_table(*rng.uniform(0, side, 2))[:2]
    return [thing for thing in things if _fits(thing, outlines)]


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


def _decals(rng: Generator, prints: Sequence[Picture]) -> Floats:
    return np.array([*clutter.decals(rng), *(mark / 255 for mark in prints)], np.float32)


def _recorded(
    rng: Generator,
    layers: Layers,
    table: Floats,
    lens: Lens,
    laid: list[tuple[np.void, int]],
    others: list[np.void],
    die_pixels: float,
) -> Scene:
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
        label["shown"] *= _pip_contrast(picture, label) > 9
    return scene


def _bare_table(rng: Generator, side: int) -> Floats:
    return np.maximum((plain if rng.random() < 0.7 else wood)(rng, side), np.float32(0.003))


def render_tidy_scene(rng: Generator) -> Scene:
    """A bare table in soft light, as most real ones are. Without these, plain dice pass for print."""
    die_pixels = rng.uniform(30, 62)
    dice = dice_set(rng, int(rng.integers(4, 9)), "white" if rng.random() < 0.3 else None)
    with_odd_pips(rng, dice)
    if rng.random() < 0.5:
        with_close_pips(rng, dice)
    style = rng.choice(["pips", "one emblem", "numerals", "symbols"], p=[0.55, 0.07, 0.19, 0.19])
    prints = with_marks(rng, dice, str(style), clutter.DECALS)
    lens = Lens.over_table(
        SIDE,
        SIDE,
        die_pixels=die_pixels,
        distance=rng.uniform(12, 50),
        tilt=np.radians(45 * rng.random() ** 2),
        roll=rng.uniform(0, 7) * (rng.random() < 0.5),
        stretch=np.exp(rng.uniform(-0.65, 0.65)) if rng.random() < 0.2 else 1.0,
    )
    laid = _lay_dice(rng, dice, lens, SIDE, [])
    table = _bare_table(rng, SIDE)
    solids = np.array([die for die, _ in laid], SOLID)
    layers = trace(solids, *soft_lighting(rng), lens, table, _decals(rng, prints))
    return _recorded(rng, layers, table, lens, laid, [], die_pixels / 2)


def render_tray_scene(rng: Generator) -> Scene:
    """As a webcam sees a game: one set, small and aslant, that has rolled together and against walls."""
    die_pixels = rng.uniform(18, 34)
    dice = dice_set(rng, 16, str(rng.choice(["black", "white", "coloured"])))
    lens = Lens.over_table(
        SIDE,
        SIDE,
        die_pixels=die_pixels,
        distance=rng.uniform(20, 40),
        tilt=np.radians(58 * np.sqrt(rng.random())),
        roll=np.radians(rng.normal(0, 15)),
    )
    walls = [clutter.wall(rng) for _ in range(rng.integers(3))]
    for wall in walls:
        wall["centre"][:2] = lens.on_table(*rng.uniform(0.2, 0.8, 2) * SIDE)[:2]
        wall["body"] *= rng.choice([1, 0.1])
    laid = _lay_dice(rng, dice, lens, SIDE, [_outline(wall) for wall in walls])
    table = np.maximum([plain, wood, checks][rng.integers(3)](rng, SIDE), np.float32(0.003))
    solids = np.array([die for die, _ in laid] + walls, SOLID)
    layers = trace(solids, *lighting(rng), lens, table, _decals(rng, ()))
    return _recorded(rng, layers, table, lens, laid, [], die_pixels)


def render_busy_scene(rng: Generator) -> Scene:
    """Dice on a game board or on print, where the finder most often overlooks them."""
    dice = dice_set(rng, 9, any_kind(rng) if rng.random() < 0.6 else None)
    with_odd_pips(rng, dice)
    prints = with_marks(rng, dice, "pips" if rng.random() < 0.75 else "one emblem", clutter.DECALS)
    return render_scene(rng, dice=dice, prints=prints, printed=rng.random() < 0.75)


def render_photo(rng: Generator, style: str, busy: bool) -> Scene:
    """One throw with room around it, as somebody would photograph it. The `style` "none" has no dice."""
    die_pixels = float(np.exp(rng.uniform(np.log(26), np.log(70))))
    kind = any_kind(rng) if rng.random() < 0.6 else None
    dice = dice_set(rng, int(rng.integers(1, 7)), kind) if style != "none" else []
    with_odd_pips(rng, dice)
    prints = with_marks(rng, dice, style, clutter.DECALS)
    tilt = np.radians(45 * rng.random())
    lens = Lens.over_table(_PHOTO, _PHOTO, die_pixels=die_pixels, distance=rng.uniform(15, 40), tilt=tilt)
    outlines: list[cv2.typing.RotatedRect] = []
    laid = _lay_dice(rng, dice, lens, _PHOTO, outlines, within=(0.2, 0.8))
    others = _strewn(rng, int(rng.choice([0, 3, 10])) if busy else 0, lens, _PHOTO, outlines)
    table = table_top(rng, _PHOTO, printed=rng.random() < 0.5) if busy else _bare_table(rng, _PHOTO)
    solids = np.array([die for die, _ in laid] + others, SOLID)
    layers = trace(solids, *soft_lighting(rng), lens, table, _decals(rng, prints))
    return _recorded(rng, layers, table, lens, laid, others, die_pixels / 2)


def render_scene(
    rng: Generator,
    side: int = SIDE,
    *,
    dice: list[np.void] | None = None,
    lens: Lens | None = None,
    accidents: bool = True,
    prints: Sequence[Picture] = (),
    printed: bool = False,
) -> Scene:
    """`accidents` lets a die lie cocked or under a finger. `prints` are the marks of the `dice` given."""
    die_pixels = float(np.exp(rng.uniform(np.log(19), np.log(58))))
    lens = lens or _lens(rng, side, die_pixels)
    room = int(np.clip(0.3 * (side / die_pixels) ** 2, 5, 15))
    pawns = 0
    if dice is None:
        dice = dice_set(rng, int(rng.integers(room // 2, room + 1))) if rng.random() < 0.7 else []
        with_odd_pips(rng, dice)
        prints = with_marks(rng, dice, str(rng.choice(list(STYLES), p=list(STYLES.values()))), clutter.DECALS)
        printed, pawns = rng.random() < (0.25 if dice else 0.6), int(rng.choice([0, 0, 0, 0, 1, 3]))
    others = clutter.keyboard(rng) if rng.random() < (0.02 if dice else 0.15) else []
    outlines = [_outline(key) for key in others]
    laid = _lay_dice(rng, dice, lens, side, outlines)
    others += _strewn(rng, int(rng.choice([0, 0, 2, 6] if dice else [0, 8, 20])), lens, side, outlines)
    for _ in range(pawns):
        parts, spot = clutter.pawn(rng), lens.on_table(*rng.uniform(0, side, 2))[:2]
        for part in parts:
            part["centre"][:2] = spot
        others += parts if _fits(parts[0], outlines) else []
    for die, _ in laid if accidents else []:
        if rng.random() < 0.015:
            die["axes"] = die["axes"] @ turn(*turn(z=rng.uniform(0, 7))[0] * rng.uniform(0.3, 0.6))
            die["centre"][2] *= np.abs(die["axes"][:, 2]).sum()
        elif rng.random() < 0.03:
            finger = clutter.finger(rng)
            tip = finger["axes"][0] * (finger["half"][0] + rng.uniform(-0.3, 0.4))
            finger["centre"] += die["centre"] * (1, 1, 2) + tip
            others.append(finger)

    table = table_top(rng, side, printed)
    solids = np.array([die for die, _ in laid] + others, SOLID)
    lights, ambient = lighting(rng)
    layers = trace(solids, lights, ambient, lens, table, _decals(rng, prints))
    return _recorded(rng, layers, table, lens, laid, others, die_pixels)
