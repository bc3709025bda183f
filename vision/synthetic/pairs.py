"""Paints the hand finder's examples: a background model and a frame, with the frame's two masks.

They are pasted together from table tops and sprites of dice that were rendered beforehand, since a new pair
is needed for every step of training.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.synthetic.arms import paint_arm, random_arm
from vision.synthetic.dice import dice_set
from vision.synthetic.exposure import lighting, motion_blurred
from vision.synthetic.scenes import render_scene
from vision.synthetic.solids import SOLID, Lens, lay_die, turn
from vision.synthetic.table_tops import checks, clouds, table_top
from vision.synthetic.tracer import trace

TILE = 112
_MOST_BLUR = 7  # pixels, either way
_TOP_SIDE = 256
_SPRITE_SIDE, _SPRITE_DIE = 48, 24  # pixels


class Pair(NamedTuple):
    before: Picture
    now: Picture
    hands: Floats
    foreground: Floats
    counted: Floats  # 0 where nobody could tell


@dataclass(frozen=True)
class Assets:
    """What pairs are put together from."""

    tops: list[Picture]
    dice: list[Picture]  # BGR, multiplied by the cover, and the cover


def _die_sprite(rng: Generator) -> Picture:
    die = dice_set(rng, 1)[0]
    lay_die(die, int(rng.integers(1, 7)), 0, 0, rng.uniform(0, 7))
    if rng.random() < 0.3:
        die["axes"] = turn(*rng.normal(0, 2, 3))
    lens = Lens.over_table(
        _SPRITE_SIDE, _SPRITE_SIDE, die_pixels=_SPRITE_DIE, distance=30, tilt=rng.uniform(0, 1.2)
    )
    below = np.full((_SPRITE_SIDE, _SPRITE_SIDE, 3), 0.3, np.float32)
    no_decals = np.zeros((1, 1, 1), np.float32)
    layers = trace(np.array([die], SOLID), *lighting(rng), lens, below, no_decals)
    cover = layers.cover[..., None]
    colour = np.clip(layers.colour / np.maximum(cover, 1e-3), 0, 1) ** 0.45
    return np.asarray(255 * np.dstack([colour * cover, cover])).astype(np.uint8)


def _top(rng: Generator) -> Picture:
    """Returns a cloth from afar, or now and then a cluttered table from close by."""
    if rng.random() < 0.15:
        return render_scene(rng, dice=[]).picture()
    top = checks(rng, _TOP_SIDE) if rng.random() < 0.16 else table_top(rng, _TOP_SIDE)
    return np.asarray(255 * np.clip(top, 0, 1) ** 0.45).astype(np.uint8)


def make_assets(rng: Generator, count: int) -> Assets:
    return Assets([_top(rng) for _ in range(count)], [_die_sprite(rng) for _ in range(count)])


def _blurred(layer: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(layer, (0, 0), sigma)


def _shifted(layer: Floats, way: Floats) -> Floats:
    return cv2.warpAffine(layer, np.column_stack([np.eye(2), way]), (TILE, TILE))


class _Table:
    """One pair's table, light and sizes."""

    def __init__(self, rng: Generator, assets: Assets) -> None:
        self._rng, self._assets = rng, assets
        self.die = float(np.exp(rng.normal(1.8, 0.42)).clip(2.8, 22))
        self._sun = rng.normal(0, 1, 2)
        top = assets.tops[rng.integers(len(assets.tops))]
        zoom = rng.uniform(0.4, 1.1)
        self._top = cv2.resize(top, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        self._place = cv2.getRotationMatrix2D((TILE / 2, TILE / 2), rng.uniform(0, 360), 1)

    def bare(self) -> Floats:
        top = cv2.warpAffine(self._top, self._place, (TILE, TILE), borderMode=cv2.BORDER_REFLECT)
        return top.astype(np.float32)

    def lay_dice(self, picture: Floats, count: int, rolling: bool = False) -> Floats:
        """Paints dice into the picture, and returns their mask."""
        rng, layer = self._rng, np.zeros((TILE + 96, TILE + 96, 4), np.float32)
        if not count:
            return layer[:TILE, :TILE, 3]
        heap, spread = rng.uniform(0, TILE, 2), self.die * rng.choice([0.6, 0.8, 1.2, 3, 8])
        kinds = rng.integers(len(self._assets.dice), size=1 if rng.random() < 0.6 else count)
        for _ in range(count):
            side = max(4, round(self.die * rng.uniform(0.85, 1.15) * _SPRITE_SIDE / _SPRITE_DIE))
            sprite = self._assets.dice[rng.choice(kinds)]
            sprite = cv2.resize(sprite, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
            x, y = ((heap + rng.normal(0, spread, 2)) % TILE + 48 - side / 2).astype(int)
            part = layer[y : y + side, x : x + side]
            part[:] = part * (1 - sprite[..., 3:] / 255) + sprite
        layer = layer[48:-48, 48:-48]
        if rolling:
            layer = motion_blurred(layer, rng.normal(0, 0.4 * self.die, 2), _MOST_BLUR)
        cover = np.ascontiguousarray(layer[..., 3]) / 255
        self._shade(picture, cover, 0.45 * self.die)
        picture[:] = picture * (1 - cover[..., None]) + layer[..., :3]
        return np.clip(cover * (2 if rolling else 1), 0, 1)

    def _shade(self, picture: Floats, cover: Floats, height: float) -> None:
        rng = self._rng
        shadow = _blurred(_shifted(cover, self._sun * height), 0.4 + min(5, height * rng.random() ** 2 / 2))
        tint = np.exp(rng.normal(0, 0.06, 3)).astype(np.float32)
        depth = np.minimum(0.9, tint * rng.choice([0.15, 0.3, 0.45, 0.7]) * rng.uniform(0.6, 1.2))
        picture *= 1 - shadow[..., None] * depth

    def reach_in(self, picture: Floats, shadow_only: bool = False) -> Floats:
        """Paints an arm into the picture, and returns its mask."""
        rng = self._rng
        nearer = rng.uniform(0.85, 2) if rng.random() < 0.8 else rng.uniform(2, 4)  # as a low camera sees it
        unit = self.die * nearer * np.exp(1j * rng.uniform(0, 7))
        palm = complex(*rng.uniform(0.05, 0.95, 2) * TILE) - unit * rng.choice([0, 0, 5])
        if rng.random() < 0.15:  # only the fingers show
            way = unit / abs(unit)
            palm = complex(TILE, TILE) / 2 - way * TILE / 2 / max(abs(way.real), abs(way.imag))
            palm -= unit * rng.uniform(0, 4)
        paint, outline = paint_arm(rng, random_arm(rng, np.array(cv2.mean(picture)[:3])), TILE, palm, unit)
        cover = outline.astype(np.float32) / 255
        self._shade(picture, cover, self.die * rng.uniform(0.2, 3))
        if shadow_only:
            return 0 * cover
        mottle = 0.15 * rng.random() * clouds(rng, TILE, rng.uniform(2, 8))
        mottle += 0.12 * rng.random() ** 2 * clouds(rng, TILE, rng.uniform(10, 50))
        layer = np.dstack([paint * (np.exp(mottle) * cover)[..., None], cover])
        if rng.random() < 0.35:
            layer = motion_blurred(layer, rng.normal(0, 2.5, 2), _MOST_BLUR)
        picture[:] = picture * (1 - layer[..., 3:]) + layer[..., :3]
        return layer[..., 3]


def _smoky(rng: Generator, picture: Floats) -> Floats:
    haze = rng.uniform(0.08, 0.4) * np.clip(0.3 + 0.5 * clouds(rng, TILE, *rng.uniform(2, 9, 2)), 0, 1)
    return np.asarray(picture + (rng.uniform(140, 220) - picture) * haze[..., None])


def _filmed(rng: Generator, picture: Floats, light: Floats, softness: float, grain: float) -> Picture:
    noise = rng.standard_normal((TILE, TILE, 3), np.float32) * grain
    return np.asarray(np.clip(_blurred(picture, softness) * light + noise, 0, 255)).astype(np.uint8)


def render_pair(rng: Generator, assets: Assets) -> Pair:
    table = _Table(rng, assets)
    before = table.bare()
    table.lay_dice(before, rng.choice([0, 2, 5]))
    unseen = table.reach_in(before) if rng.random() < 0.04 else np.zeros((TILE, TILE), np.float32)
    now, hands = before.copy(), np.zeros((TILE, TILE), np.float32)

    table.lay_dice(before, rng.choice([0, 1, 5]))
    if rng.random() < 0.35:  # the background model may have a hand or a shadow in it
        table.reach_in(before, shadow_only=rng.random() < 0.6)
    foreground = table.lay_dice(now, rng.choice([0, 2, 5, 5, 8]), rolling=rng.random() < 0.3)
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        hands = np.maximum(hands, table.reach_in(now, shadow_only=rng.random() < 0.15))
    foreground = foreground * (1 - hands)
    if rng.random() < 0.15:  # dice that the background model has half taken in
        before += (now - before) * (foreground * rng.uniform(0.2, 0.6))[..., None]

    shake = rng.choice([0, 0.4, 1.2, 3, 12], p=[0.4, 0.25, 0.22, 0.1, 0.03])
    moved = cv2.getRotationMatrix2D(
        (TILE / 2, TILE / 2), rng.normal(0, shake / 3), np.exp(rng.normal(0, shake / 200))
    )
    moved = moved + np.column_stack([np.zeros((2, 2)), rng.normal(0, shake, 2)])
    before = cv2.warpAffine(before, moved, (TILE, TILE), borderMode=cv2.BORDER_REPLICATE)

    lamp = np.exp(rng.uniform(0, 0.3) * clouds(rng, TILE, 1))[..., None]
    light = lamp * np.exp(rng.choice([rng.normal(0, 0.15), rng.uniform(-1.3, 0.4)]) + rng.normal(0, 0.08, 3))
    swing = rng.choice([0.02, 0.08, 0.25])
    change = np.exp(swing * (clouds(rng, TILE, 1)[..., None] * 0.6 + rng.normal() + rng.normal(0, 0.3, 3)))
    softness, grain = rng.uniform(0.25, 0.7), 2.5 * rng.random() ** 2
    if rng.random() < 0.12:  # what is left of an LED lamp's bands
        change *= 1 + rng.uniform(0, 0.07) * np.sin(np.arange(TILE)[:, None, None] / rng.uniform(1.5, 9))
    if rng.random() < 0.2:
        before, now = (_smoky(rng, each) if rng.random() < 0.7 else each for each in (before, now))
    hunting = rng.uniform(0, 0.6, 2) * (rng.random() < 0.2)  # a lens that has lost its focus
    pictures = (
        _filmed(rng, before, light * change, softness + hunting[0], grain),
        _filmed(rng, now, light, softness + hunting[1], grain),
    )
    return Pair(*pictures, hands, foreground, 1 - unseen)
