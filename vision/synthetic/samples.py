"""Renders the pictures in sample_images/."""

import json
from pathlib import Path

import numpy as np

from vision.synthetic.dice import KINDS, dice_set
from vision.synthetic.scenes import render_scene
from vision.synthetic.solids import Lens

_SIDE = 640
_MARGIN = 65  # pixels that dice keep from the picture's edge
_LEAST_BRIGHTNESS = 50  # in grey levels, so that a person can read a sample too


def write_samples(folder: Path) -> None:
    """Writes every kind of die, from above and at a slant, each scene with all its dice in plain view."""
    folder.mkdir(exist_ok=True)
    kinds = [*KINDS, "white", None, None, "coloured"]
    values = {}
    for index, kind in enumerate(kinds):
        rng, count = np.random.default_rng([7, index]), 5 if index < 9 else index - 3
        tilt = (0, 20, 35, 48)[index % 4]
        while True:
            lens = Lens.over_table(
                _SIDE, _SIDE, die_pixels=rng.uniform(45, 75), distance=22, tilt=np.radians(tilt)
            )
            scene = render_scene(rng, _SIDE, dice=dice_set(rng, count, kind), lens=lens, accidents=False)
            inside = np.abs(scene.dice["place"][:, :2] - _SIDE / 2).max() < _SIDE / 2 - _MARGIN
            all_in_view = len(scene.dice) == count and inside and scene.dice["shown"].min() == 1
            if all_in_view and scene.picture().mean() > _LEAST_BRIGHTNESS:
                break
        name = f"{index + 1:02}-{(kind or 'mixed').replace(' ', '-')}.jpg"
        (folder / name).write_bytes(scene.jpeg)
        values[name] = sorted(scene.dice["value"].tolist())
    rows = ",\n".join(f"  {json.dumps(name)}: {dice}" for name, dice in values.items())
    (folder / "values.json").write_text(f"{{\n{rows}\n}}\n")
