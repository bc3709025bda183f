"""Random scenes of dice and clutter, as a camera would record them, with their labels.

`render_scene` may draw anything. Each other kind makes common a case that it seldom draws, and that the
networks would otherwise get wrong.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic import clutter
from vision.synthetic.dice import any_kind, dice_set, with_casino_cut
from vision.synthetic.dice_styles import STYLES, with_close_pips, with_marks, with_odd_pips
from vision.synthetic.exposure import lighting, soft_lighting
from vision.synthetic.solids import SOLID, Lens, turn
from vision.synthetic.staging import Scene, decals_with, fits, footprint, lay_dice, recorded, strewn
from vision.synthetic.table_tops import checks, grille, grit, plain, table_top, wood
from vision.synthetic.tracer import Layers, trace

SIDE, _PHOTO = 256, 512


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


def _level_lens(rng: Generator, die_pixels: float, distance: float, tilt: float, wobble: float) -> Lens:
    """Returns a lens that is upright, but for a roll of about `wobble`. Both angles are in degrees."""
    tilt, roll = np.radians(tilt), np.radians(rng.normal(0, wobble))
    return Lens.over_table(SIDE, SIDE, die_pixels=die_pixels, distance=distance, tilt=tilt, roll=roll)


def _traced(
    rng: Generator,
    laid: list[tuple[np.void, int]],
    others: list[np.void],
    light: tuple[Floats, Floats],
    lens: Lens,
    table: Floats,
    prints: Sequence[Picture],
) -> Layers:
    """Traces the dice that were `laid` and the other things. The dice come first, as their labels expect."""
    solids = np.array([die for die, _ in laid] + others, SOLID)
    return trace(solids, *light, lens, table, decals_with(rng, prints))


def _bare_table(rng: Generator, side: int) -> Floats:
    return np.maximum((plain if rng.random() < 0.7 else wood)(rng, side), np.float32(0.003))


def render_tidy_scene(rng: Generator) -> Scene:
    """Renders a bare table in soft light, as most real ones are. Without these, dice pass for print."""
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
    laid = lay_dice(rng, dice, lens, SIDE, [])
    table = _bare_table(rng, SIDE)
    layers = _traced(rng, laid, [], soft_lighting(rng), lens, table, prints)
    return recorded(rng, layers, table, lens, laid, [], die_pixels / 2)


def render_tray_scene(rng: Generator) -> Scene:
    """Renders a game as a webcam sees it: one set, small and aslant, rolled together and against walls."""
    die_pixels = rng.uniform(18, 34)
    dice = dice_set(rng, 16, str(rng.choice(["black", "white", "coloured"])))
    lens = _level_lens(rng, die_pixels, rng.uniform(20, 40), tilt=58 * np.sqrt(rng.random()), wobble=15)
    walls = [clutter.wall(rng) for _ in range(rng.integers(3))]
    for wall in walls:
        wall["centre"][:2] = lens.on_table(*rng.uniform(0.2, 0.8, 2) * SIDE)[:2]
        wall["body"] *= rng.choice([1, 0.1])
    laid = lay_dice(rng, dice, lens, SIDE, [footprint(wall) for wall in walls])
    table = np.maximum([plain, wood, checks][rng.integers(3)](rng, SIDE), np.float32(0.003))
    layers = _traced(rng, laid, walls, lighting(rng), lens, table, ())
    return recorded(rng, layers, table, lens, laid, [], die_pixels)


def render_busy_scene(rng: Generator) -> Scene:
    """Renders dice on a game board or on print, where the finder most often overlooks them."""
    dice = dice_set(rng, 9, any_kind(rng) if rng.random() < 0.6 else None)
    with_odd_pips(rng, dice)
    prints = with_marks(rng, dice, "pips" if rng.random() < 0.75 else "one emblem", clutter.DECALS)
    return render_scene(rng, dice=dice, prints=prints, printed=rng.random() < 0.75)


def _in_perspective(top: Floats, lens: Lens, pixels: float) -> Floats:
    """Returns a table top as the lens sees it, with so many of its `pixels` to a die's width."""
    to_top = np.array([[-lens.eye[2], 0, lens.eye[0]], [0, -lens.eye[2], lens.eye[1]], [0, 0, 1 / pixels]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(top, to_top @ lens.rays, top.shape[:2], None, flags, cv2.BORDER_REFLECT)


def _hand(rng: Generator, lens: Lens) -> list[np.void]:
    """Returns fingers side by side, reaching in above the dice."""
    fingers = np.array([clutter.finger(rng)] * int(rng.integers(1, 5)))
    x, y = rng.uniform(0, SIDE, 2)
    middle = lens.on_table(x, y, height=rng.uniform(1.6, 3))
    for number, finger in enumerate(fingers):
        finger["centre"] = middle + finger["axes"].T @ (rng.normal(0, 0.4), 2 * number * finger["half"][1], 0)
    return list(fingers)


def render_low_scene(rng: Generator) -> Scene:
    """Renders a game as a phone on the table sees it: heaps, dice behind dice, near ones and far."""
    die_pixels = rng.uniform(21, 46)
    kinds = any_kind(rng), "white", "coloured", "black", None
    dice = dice_set(rng, 11, kinds[rng.choice(len(kinds), p=[0.3, 0.2, 0.25, 0.1, 0.15])])
    if rng.random() < 0.4:
        with_odd_pips(rng, dice)
    style = rng.choice(["pips", "one emblem", "numerals", "symbols"], p=[0.9, 0.04, 0.03, 0.03])
    prints = with_marks(rng, dice, str(style), clutter.DECALS)
    distance = SIDE / die_pixels * rng.uniform(2.6, 4.5)
    lens = _level_lens(rng, die_pixels, distance, tilt=rng.triangular(42, 61, 71), wobble=8)
    outlines: list[cv2.typing.RotatedRect] = []
    laid = lay_dice(rng, dice, lens, SIDE, outlines, within=(0.08, 0.88))
    others = strewn(rng, int(rng.choice([0, 0, 0, 5])), lens, SIDE, outlines)
    others += _hand(rng, lens) if rng.random() < 0.2 else []
    top = [_bare_table, _bare_table, checks, table_top][rng.integers(4)](rng, SIDE)
    table = np.maximum(_in_perspective(top, lens, die_pixels * rng.uniform(0.5, 1.2)), np.float32(0.003))
    lights, ambient = soft_lighting(rng)
    if rng.random() < 0.3:  # coloured lamps, or a television
        lights["colour"] *= np.exp(rng.normal(0, 0.45, lights["colour"].shape))
    layers = _traced(rng, laid, others, (lights, ambient), lens, table, prints)
    return recorded(rng, layers, table, lens, laid, others, die_pixels * 0.6)


def render_harsh_scene(rng: Generator) -> Scene:
    """Renders dice that stand out less than their ground: a shining grille, or grit in dim light."""
    die_pixels = rng.uniform(30, 64)
    kind = str(rng.choice(["translucent", "coloured", "marbled", "white"]))
    dice = dice_set(rng, int(rng.integers(2, 7)), kind if rng.random() < 0.7 else None)
    if rng.random() < 0.5:
        with_casino_cut(rng, dice)
    elif rng.random() < 0.5:
        with_close_pips(rng, dice)
    for die in dice if kind == "white" else []:  # as grey as the table
        die["body"] *= rng.uniform(0.1, 0.5)
    prints = with_marks(rng, dice, "pips" if rng.random() < 0.75 else "numerals", clutter.DECALS)
    tilt, roll = np.radians(30 * rng.random()), rng.uniform(0, 7)
    lens = Lens.over_table(
        SIDE, SIDE, die_pixels=die_pixels, distance=rng.uniform(8, 30), tilt=tilt, roll=roll
    )
    laid = lay_dice(rng, dice, lens, SIDE, [], within=(0.12, 0.88))
    table = grille(rng, SIDE) if rng.random() < 0.55 else grit(rng, SIDE)
    lights, ambient = soft_lighting(rng)
    glare = rng.choice([1, 3])  # more than the camera's exposure makes up for, so that the grille burns out
    lights["colour"] *= glare
    layers = _traced(rng, laid, [], (lights, glare * ambient), lens, table, prints)
    return recorded(rng, layers, table, lens, laid, [], die_pixels / 3)


def render_photo(rng: Generator, style: str, busy: bool, tilts: tuple[float, float] = (0, 45)) -> Scene:
    """Renders one throw with room around it, as somebody would photograph it.

    The style "none" has no dice.
    """
    die_pixels = float(np.exp(rng.uniform(np.log(26), np.log(70))))
    kind = any_kind(rng) if rng.random() < 0.6 else None
    dice = dice_set(rng, int(rng.integers(1, 7)), kind) if style != "none" else []
    with_odd_pips(rng, dice)
    prints = with_marks(rng, dice, style, clutter.DECALS)
    tilt = np.radians(rng.uniform(*tilts))
    lens = Lens.over_table(_PHOTO, _PHOTO, die_pixels=die_pixels, distance=rng.uniform(15, 40), tilt=tilt)
    outlines: list[cv2.typing.RotatedRect] = []
    laid = lay_dice(rng, dice, lens, _PHOTO, outlines, within=(0.2, 0.8))
    others = strewn(rng, int(rng.choice([0, 3, 10])) if busy else 0, lens, _PHOTO, outlines)
    table = table_top(rng, _PHOTO, printed=rng.random() < 0.5) if busy else _bare_table(rng, _PHOTO)
    layers = _traced(rng, laid, others, soft_lighting(rng), lens, table, prints)
    return recorded(rng, layers, table, lens, laid, others, die_pixels / 2)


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
    """Renders any dice, or none, among any clutter, unless the `dice` or the `lens` are given.

    `accidents` lets a die lie cocked or under a finger. `prints` are the marks of the `dice` given, and
    `printed` puts a game board or the like on the table.
    """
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
    outlines = [footprint(key) for key in others]
    laid = lay_dice(rng, dice, lens, side, outlines)
    others += strewn(rng, int(rng.choice([0, 0, 2, 6] if dice else [0, 8, 20])), lens, side, outlines)
    for _ in range(pawns):
        parts, spot = clutter.pawn(rng), lens.on_table(*rng.uniform(0, side, 2))[:2]
        for part in parts:
            part["centre"][:2] = spot
        others += parts if fits(parts[0], outlines) else []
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
    layers = _traced(rng, laid, others, lighting(rng), lens, table, prints)
    return recorded(rng, layers, table, lens, laid, others, die_pixels)
