"""Random sets of dice, as shops sell them and as years of play leave them."""

import colorsys

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.solids import blank_solid

KINDS = {
    "white": 0.25,
    "coloured": 0.19,
    "black": 0.06,
    "smoky": 0.08,
    "wooden": 0.05,
    "marbled": 0.12,
    "translucent": 0.17,
    "hue pips": 0.08,
}
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_LAYOUTS = [
    [(0, 0)],
    _CORNERS[:2],
    [*_CORNERS[:2], (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
]


def tone(hue: float, saturation: float, value: float) -> Floats:
    """Returns a colour in linear BGR."""
    return np.asarray(np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1]) ** 2.2)


def any_colour(rng: Generator) -> Floats:
    return tone(rng.random(), rng.random() ** 1.5, rng.uniform(0.08, 1))


def vivid(rng: Generator) -> Floats:
    hue = rng.choice([0, 0, 0.14, 0.37, 0.62, rng.random(), rng.random()]) + rng.normal(0, 0.02)
    return tone(hue, rng.uniform(0.55, 1) if rng.random() < 0.8 else 0.35, rng.uniform(0.35, 1))


def shaped_die(rng: Generator) -> np.void:
    """Returns a die with its shape and pips, still unpainted."""
    die = blank_solid()
    die["is_die"], die["half"] = True, 0.5
    die["edge"] = die["corner"] = rng.choice([rng.uniform(0.01, 0.08), rng.uniform(0.06, 0.2)])
    if rng.random() < 0.55:
        die["edge"] = die["corner"] = rng.uniform(0.02, 0.1)
        die["ball"] = rng.uniform(0.665, 0.78)
    flat = min(0.56, np.sqrt(die["ball"] ** 2 - 0.25)) if die["ball"] else 0.62 - 0.6 * die["edge"]
    radius = rng.uniform(0.06, 0.125) if rng.random() < 0.5 else rng.uniform(0.085, 0.108)
    widest = min(0.31, (flat * rng.uniform(1, 1.12) - radius) / 1.38)
    spacing = rng.uniform(min(max(0.185, 1.9 * radius), widest), widest)
    die["pip_radius"] = radius
    for value, layout in enumerate(_LAYOUTS, 1):
        pips = np.array(layout) * spacing * [rng.choice([-1, 1]), 1]
        if value == 6:
            pips *= rng.uniform(0.78, 1.03), rng.uniform(0.86, 1.12)
            die["pip_radius"][6] = min(radius, 0.5 * pips[:, 1].max())
        if value == 2 and rng.random() < 0.25:
            pips *= (0, 0.9) if rng.random() < 0.4 else (0.75, 0.75)
        die["pips"][value, :value] = pips[:, :: rng.choice([-1, 1])]
    if rng.random() < 0.25:
        die["pip_radius"][1] = rng.uniform(radius, 0.22)
    die["dent"] = rng.uniform(0.2, 1.3) * (rng.random() < 0.85)
    die["gloss"], die["pip_gloss"] = rng.uniform(0.2, 1), rng.uniform(0.1, 1)
    if rng.random() < 0.25:
        die["dent"], die["pip_gloss"] = rng.uniform(0.6, 1.2), rng.uniform(0.7, 1)
    die["wear"] = rng.uniform(0.2, 0.85) * (rng.random() < 0.15)
    die["sheen"] = rng.uniform(0.2, 1.5) * (rng.random() < (0.4 if die["ball"] else 0.2))
    die["rim"] = rng.choice([0.3, 0.6, 1.5]) * (rng.random() < 0.25)
    die["ring"] = rng.uniform(0.3, 0.6) * (rng.random() < 0.02)
    return die


def with_casino_cut(rng: Generator, dice: list[np.void]) -> None:
    """Gives dice razor edges, and large flush pips that reach almost to the corners."""
    radius, spacing = rng.uniform(0.105, 0.135), rng.uniform(0.26, 0.31)
    for die in dice:
        die["edge"] = die["corner"] = 0.01
        die["ball"] = die["dent"] = die["wear"] = die["rim"] = 0
        die["pip_radius"] = radius
        for value, layout in enumerate(_LAYOUTS, 1):
            die["pips"][value, :value] = np.array(layout) * spacing


def any_kind(rng: Generator) -> str:
    return str(rng.choice(list(KINDS), p=list(KINDS.values())))


def painted(rng: Generator, shape: np.void, kind: str | None = None) -> np.void:
    """Returns a copy of a shaped die, in the colours and the finish of one of the `KINDS`."""
    kind = kind or any_kind(rng)
    die: np.void = np.array([shape])[0]
    black, white = np.full(3, rng.uniform(0.003, 0.045)), tone(0.13, rng.uniform(0, 0.15), 0.95)
    gold = tone(0.125, rng.uniform(0.5, 0.9), rng.uniform(0.7, 0.95))
    body, ink = vivid(rng), white
    if kind == "white":
        body = tone(rng.uniform(0.08, 0.17), 0.4 * rng.random() ** 3, rng.uniform(0.8, 1))
        ink = black if rng.random() < 0.8 else vivid(rng) * 0.5
    elif kind == "black":
        body, ink = black, [white, white, gold, vivid(rng) + 0.02][rng.integers(4)]
    elif kind == "smoky":
        body = tone(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.15, 0.42))
        ink = tone(rng.choice([0, 0, 0.06, rng.random()]), rng.uniform(0.7, 1), rng.uniform(0.45, 0.85))
        die["clear"], die["vein"], die["marbling"] = rng.choice([0, 0.4]), body * 0.4, rng.choice([0, 3])
    elif kind == "wooden":
        body = tone(rng.uniform(0.06, 0.11), rng.uniform(0.3, 0.7), rng.uniform(0.45, 0.9))
        ink = black if body.max() > 0.3 else white
        die["vein"], die["marbling"] = body * rng.uniform(0.4, 0.8), 2
        die["grain"], die["gloss"] = rng.permutation([1.0, 2.0, 16.0]), 0.3
    elif kind == "marbled":
        die["vein"] = [vivid(rng), body * 0.2, (body + white) / 2.5, black][rng.integers(4)]
        die["marbling"] = rng.uniform(1.5, 7)
        die["grain"] = rng.uniform(1.5, 6, 3) if rng.random() < 0.75 else rng.uniform(12, 25)
        ink = [white, white, gold, black][rng.integers(4 if body.mean() > 0.2 else 3)]
    elif kind == "translucent":
        die["clear"], die["gloss"] = rng.uniform(0.4, 1), rng.uniform(0.7, 1)
        if rng.random() < 0.5:  # light gathers in patches inside
            die["vein"], die["marbling"], die["grain"] = body * 0.1, rng.uniform(2, 6), rng.uniform(1, 3)
            body = body / body.max()
        ink = [white, gold, black][rng.choice(3, p=[0.84, 0.1, 0.06])]
    elif kind == "hue pips":
        body = body if rng.random() < 0.6 else np.full(3, rng.uniform(0.02, 0.15))
        ink = vivid(rng)
    elif body @ (0.1, 0.6, 0.3) > rng.uniform(0.15, 0.6):
        ink = black
    if kind in ("coloured", "marbled") and rng.random() < 0.25:
        die["metal"], die["gloss"] = rng.uniform(0.2, 0.7), 1  # pearl and glitter
        ink = ink if rng.random() < 0.6 else np.full(3, rng.uniform(0.25, 0.5))
    while np.linalg.norm(ink**0.45 - body**0.45) < (0.22 if kind == "smoky" else 0.33):
        ink = [vivid(rng), black, white][rng.integers(3)]
    die["body"], die["ink"] = body, ink
    if kind in ("white", "wooden"):
        if rng.random() < (0.5 if die["pip_radius"][1] > die["pip_radius"][2] else 0.08):
            die["ink"][[1, 4] if rng.random() < 0.6 else [1]] = tone(0, 0.9, rng.uniform(0.6, 0.9))
        if kind == "white" and rng.random() < 0.2:
            die["vein"], die["marbling"] = body * rng.uniform(0.65, 0.9), 2
    return die


def dice_set(rng: Generator, count: int, kind: str | None = None) -> list[np.void]:
    """Returns dice that match, that differ in colour, or that come from different boxes."""
    shape = shaped_die(rng)
    if kind or rng.random() < 0.2:
        first = painted(rng, shape, kind)
        return list(np.array([first] * count))
    if rng.random() < 0.2:
        return [painted(rng, shape) for _ in range(count)]
    mixed = [painted(rng, shaped_die(rng)) for _ in range(count)]
    for die in mixed:
        scale = rng.uniform(0.82, 1.18)
        for field in ("half", "corner", "edge", "ball"):
            die[field] *= scale
    return mixed
