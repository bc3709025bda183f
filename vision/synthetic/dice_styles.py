"""People's own dice: sets with emblems or numerals, and pips that stray from the usual."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Picture
from vision.synthetic.marks import emblems, numerals, shaped_pips
from vision.synthetic.solids import EMBLEM, NUMERAL

STYLES = {"pips": 0.62, "one emblem": 0.12, "numerals": 0.11, "symbols": 0.12, "shaped pips": 0.03}


def with_odd_pips(rng: Generator, dice: list[np.void]) -> None:
    """Gives dice pinpricks, a huge 1, or sixes whose pips run together. Half of all sets get none."""
    kind, amount = rng.random(), rng.random()
    for die in dice:
        radii = die["pip_radius"]
        if kind < 0.12:
            radii[:] = np.minimum(radii, 0.045 + 0.025 * amount)
        elif kind < 0.3:
            radii[1] = 0.16 + 0.11 * amount
            if die["body"].mean() > 0.4:
                die["ink"][1] = np.array([0.02, 0.02, 0.4]) + 0.25 * rng.random() ** 2
        elif kind < 0.5:
            six = die["pips"][6]
            along = int(len(np.unique(six[:, 1])) == 3)
            radii[6] = radii[5]
            six[:, along] *= radii[6] * (1.85 + 0.5 * amount) / six[:, along].max()


def with_close_pips(rng: Generator, dice: list[np.void]) -> None:
    """Gives dice large pips that are drawn together, and a six whose two rows all but touch."""
    radius, spacing, rows, steps = rng.uniform((0.075, 1.6, 1.1, 2.0), (0.11, 2.3, 1.7, 2.5))
    for die in dice:
        die["pip_radius"][2:] = radius
        for pips in die["pips"][2:6]:
            pips *= min(1, spacing * radius / np.abs(pips).max())
        die["pips"][6] = np.mgrid[-1:2:2, -1:2].reshape(2, -1).T * (rows, steps) * radius


def with_marks(rng: Generator, dice: list[np.void], style: str, first_decal: int) -> list[Picture]:
    """Gives the dice one maker's faces. Returns the prints, which are the decals from `first_decal` on."""
    if style == "pips" or not dice:
        return []
    values = [int(rng.choice([1, 6]))] if style == "one emblem" else [1, 2, 3, 4, 5, 6]
    if style == "shaped pips":
        values = values[1:]  # a lone star is an emblem
        pips, radii = dice[0]["pips"].copy(), dice[0]["pip_radius"]
        prints = [shaped_pips(rng, pips[value, :value], radii[value]) for value in values]
    else:
        prints = numerals(rng) if style == "numerals" else emblems(rng, len(values))
    for die in dice:
        die["marks"][values] = first_decal + np.arange(len(values))
        if style == "shaped pips":
            die["pips"] = pips
        else:
            die["shows"][values] = NUMERAL if style == "numerals" else EMBLEM
    return prints
