"""Photos of one table's own dice, for measuring and testing what is taught."""

import numpy as np
from numpy.random import Generator

from vision.synthetic.clutter import DECALS
from vision.synthetic.dice import dice_set
from vision.synthetic.dice_styles import with_marks
from vision.synthetic.scenes import render_scene
from vision.synthetic.solids import Lens
from vision.synthetic.staging import Scene

_SIDE = 384


class OwnDice:
    """A set in one of `dice_styles.STYLES`. Each photo is of another table, in other light."""

    def __init__(self, rng: Generator, style: str, kind: str | None = None) -> None:
        self._rng, self._dice = rng, dice_set(rng, 6, kind)
        self._prints = with_marks(rng, self._dice, style, DECALS)

    def photo(self, count: int = 6) -> Scene:
        pixels, tilt = self._rng.uniform(30, 56), np.radians(self._rng.uniform(0, 40))
        lens = Lens.over_table(_SIDE, _SIDE, die_pixels=pixels, distance=25, tilt=tilt)
        return render_scene(
            self._rng, _SIDE, dice=self._dice[:count], lens=lens, accidents=False, prints=self._prints
        )
