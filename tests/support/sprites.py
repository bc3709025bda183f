"""Dice and a hand, traced once and then pasted, since tracing every frame of a film would take hours."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic import clutter, table_tops
from vision.synthetic.dice import dice_set, tone
from vision.synthetic.dice_styles import with_marks
from vision.synthetic.exposure import lighting, motion_blurred
from vision.synthetic.solids import SOLID, Lens, blank_solid, lay_die, turn
from vision.synthetic.tracer import trace

SPINS, TUMBLES = 8, 16
CUP = 2.9  # its radius, in die widths


def _encoded(light: Floats) -> Picture:
    return np.asarray(np.clip(light, 0, 1) ** (1 / 2.2) * 255).round().astype(np.uint8)


@dataclass(frozen=True)
class Sprite:
    shadow: Picture  # each is a factor or a term of 8 bits
    window: Picture
    colour: Picture

    def _parts(self, canvas: Picture, x: float, y: float) -> tuple[Picture, tuple[slice, slice]]:
        height, width = self.colour.shape[:2]
        left, top = round(x - width / 2), round(y - height / 2)
        region = canvas[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        row, column = max(-top, 0), max(-left, 0)
        return region, (slice(row, row + region.shape[0]), slice(column, column + region.shape[1]))

    def cast_shadow(self, canvas: Picture, x: float, y: float) -> None:
        region, own = self._parts(canvas, x, y)
        if region.size:
            cv2.multiply(region, self.shadow[own], region, 1 / 255)

    def paste(self, canvas: Picture, x: float, y: float) -> None:
        region, own = self._parts(canvas, x, y)
        if region.size:
            cv2.add(cv2.multiply(region, self.window[own], scale=1 / 255), self.colour[own], region)

    def turned(self, quarters: int) -> "Sprite":
        """Clockwise."""
        return Sprite(*(np.rot90(part, -quarters).copy() for part in (self.shadow, self.window, self.colour)))

    def smeared(self, way: Floats) -> "Sprite":
        return Sprite(self.shadow, motion_blurred(self.window, way), motion_blurred(self.colour, way))


class Props:
    """One table's cloth, light, dice and hand."""

    def __init__(
        self,
        rng: Generator,
        die_pixels: float,
        kind: str | None = None,
        felt: bool = False,
        faces: str = "pips",
    ) -> None:
        self._rng, self._pixels = rng, die_pixels
        self._die = dice_set(
            rng, 1, kind or str(rng.choice(["white", "white", "coloured", "black", "translucent"]))
        )[0]
        # Films test the following of dice, not the reading of bad ones, so these are in good condition.
        for feature, most in (("wear", 0), ("ring", 0), ("pip_gloss", 0.4), ("clear", 0.55), ("sheen", 0.4)):
            self._die[feature] = min(self._die[feature], most)
        if self._die["clear"]:
            self._die["ink"], self._die["body"] = 0.9, tone(rng.random(), 0.9, rng.uniform(0.5, 0.85))
        self._lights, ambient = lighting(rng)
        self._lights["colour"] *= 0.55
        self._lights["toward"][:, 2] += 0.6  # long shadows would not fit in a sprite
        self._lights["toward"] /= np.linalg.norm(self._lights["toward"], axis=1, keepdims=True)
        self._ambient = 0.5 * ambient + 0.25
        self._bare = self._ambient + self._lights["toward"][:, 2] @ self._lights["colour"]
        gain = 1.05 / self._bare.mean()
        self._lights["colour"] *= gain
        self._ambient, self._bare = self._ambient * gain, self._bare * gain
        self._tilt = np.radians(rng.uniform(0, 35))
        self._top = (table_tops.wood if rng.random() < 0.5 else table_tops.plain)(rng, 512)
        if felt:
            self._top = tone(0.43, 0.75, 0.45) * np.exp(0.04 * table_tops.clouds(rng, 512, 200))[..., None]
        self._decals = (
            np.array(with_marks(rng, [self._die], faces, 0) or [np.zeros((1, 1))], np.float32) / 255
        )
        self.resting = cache(self._resting)
        self.tumbling = cache(self._tumbling)
        self.arm = cache(lambda quarters: self.hand.turned(quarters))

    def table(self, width: int, height: int) -> Picture:
        return _encoded(cv2.resize(self._top.astype(np.float32), (width, height)) * self._bare)

    def _sprite(self, solids: list[np.void], across: float, down: float, tilt: float) -> Sprite:
        width, height = (2 * round(self._pixels * span / 2) for span in (across, down))
        lens = Lens.over_table(width, height, die_pixels=self._pixels, distance=40, tilt=tilt)
        below = np.full((height, width, 3), self._top.mean(axis=(0, 1)), np.float32)
        layers = trace(np.array(solids, SOLID), self._lights, self._ambient, lens, below, self._decals)
        cover = np.repeat(layers.cover[..., None], 3, axis=2)
        colour = (_encoded(layers.colour / np.maximum(cover, 1e-3)) * cover).astype(np.uint8)
        return Sprite(_encoded(layers.table_light / self._bare), (255 * (1 - cover)).astype(np.uint8), colour)

    def _resting(self, value: int, spin: int) -> Sprite:
        die: np.void = np.array([self._die])[0]
        if value < 0:
            light = self._die["body"].min() > 0.3
            die["body"], die["ink"] = (tone(0, 0.9, 0.75), 0.9) if light else (tone(0.12, 0.1, 0.95), 0.02)
        lay_die(die, abs(value), 0, 0, np.pi * (spin + 0.3) / SPINS)
        return self._sprite([die], 4.5, 4.5, self._tilt)

    def _tumbling(self, pose: int) -> Sprite:
        self._die["axes"] = turn(*np.random.default_rng(pose).normal(0, 2, 3))
        self._die["centre"] = 0, 0, 0.5 * np.abs(self._die["axes"][:, 2]).sum()
        return self._sprite([self._die], 4.5, 4.5, self._tilt)

    @cached_property
    def hand(self) -> Sprite:
        """Its palm is the sprite's centre. The fingers point up the picture, and the arm runs down."""
        skin, parts = clutter.skin(self._rng), []
        shapes = [(0, 0, 1.9, 2.0, 0.0), (0.1, -13, 1.35, 12.5, 0.0), (-2.4, 0.6, 0.48, 1.7, -0.6)]
        shapes += [(x, 3 - 0.35 * abs(x), 0.45, 1.9, 0.09 * x) for x in (-1.4, -0.47, 0.47, 1.4)]
        for x, y, wide, long, spin in shapes:
            part = blank_solid()
            part["centre"], part["half"], part["axes"] = (x, y, 1.7), (wide, long, 0.45), turn(z=spin)
            part["corner"], part["edge"], part["gloss"] = 0.9 * wide, 0.42, 0.25
            part["body"], part["vein"], part["marbling"] = skin, skin * 0.8, 1.5
            parts.append(part)
        return self._sprite(parts, 12, 50, 0)

    @cached_property
    def cup(self) -> Sprite:
        """Mouth down."""
        cup = blank_solid()
        cup["centre"], cup["half"], cup["corner"], cup["edge"] = (0, 0, 2), (CUP, CUP, 2), CUP, 0.4
        cup["body"], cup["gloss"] = tone(0.05, 0.7, 0.3), 0.3
        return self._sprite([cup], 14, 14, 0)
