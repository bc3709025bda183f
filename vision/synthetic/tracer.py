"""Shades solids on a table, by ray marching. Colours are linear BGR.

The solids and the light on the table are traced as separate layers. Each pixel gets one ray, and three at an
outline.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from vision.arrays import Floats
from vision.synthetic import geometry as g
from vision.synthetic.geometry import Solid, Vector, compiled
from vision.synthetic.solids import VALUES_BY_AXIS, Lens


@dataclass(frozen=True)
class Layers:
    """A traced picture in parts, so that it can be laid over any table top."""

    colour: Floats  # the solids, already multiplied by `cover`
    cover: Floats
    table_light: Floats
    owner: Floats  # the index of the solid at each pixel, or -1

    def over(self, table: Floats) -> Floats:
        return np.asarray(table * self.table_light * (1 - self.cover[..., None]) + self.colour)


def trace(
    solids: Floats, lights: Floats, ambient: Floats, lens: Lens, table: Floats, decals: Floats
) -> Layers:
    """Traces a picture the size of `table`, which shows through clear dice and lights their sides."""
    height, width = table.shape[:2]
    room = (float(ambient[0]), float(ambient[1]), float(ambient[2]))
    colour, cover, owner = _solids_layer(solids, lights, room, lens.eye, lens.rays, lens.focal, table, decals)
    light = _table_layer(solids, lights, room, lens.eye, lens.rays, width, height)
    return Layers(colour, cover, cv2.resize(light, (width, height)), owner)


@compiled
def _ray(rays: Floats, x: float, y: float) -> Vector:
    return g.unit(g.product(rays, (x, y, 1.0)))


@compiled
def _table_layer(
    solids: Solid, lights: Any, room: Vector, eye: Floats, rays: Floats, width: int, height: int
) -> Floats:
    """Returns the light that falls on the table. Shadows are soft, so half the resolution is enough."""
    layer = np.empty((height // 2, width // 2, 3), np.float32)
    for y in range(height // 2):
        for x in range(width // 2):
            ray = _ray(rays, 2 * x + 0.5, 2 * y + 0.5)
            p = g.plus(g.vector(eye), ray, -eye[2] / min(ray[2], -0.01))
            total = g.scaled(room, g.openness(solids, -1, p))
            for light in lights:
                toward = g.vector(light.toward)
                passed = g.light_through(solids, -1, p, toward, light.softness)
                total = g.plus(total, g.times(passed, g.vector(light.colour)), toward[2])
            layer[y, x, 0], layer[y, x, 1], layer[y, x, 2] = total
    return layer


@compiled
def _ink_at(decal: Floats, u: float, v: float) -> float:
    """Returns how much of a decal is ink. `u` and `v` run from -0.5 to 0.5, with `v` upward."""
    last = len(decal) - 1
    return float(decal[int(g.clamp(0.5 - v) * last + 0.5), int(g.clamp(0.5 + u) * last + 0.5)])


@compiled
def _on_face(axis: int, u: float, v: float) -> Vector:
    """Returns a step along the face that is square to this axis, in the die's own axes."""
    return (0.0, u, v) if axis == 0 else ((v, 0.0, u) if axis == 1 else (u, v, 0.0))


@compiled
def _pip_at(die: Solid, p: Vector, blur: float, decals: Floats) -> tuple[float, int, Vector]:
    """Returns how much of a pixel is pip or mark, its face's value, and the slope of the hollow there."""
    axis = 0 if abs(p[0]) > max(abs(p[1]), abs(p[2])) else (1 if abs(p[1]) > abs(p[2]) else 2)
    value = VALUES_BY_AXIS[axis, 0 if p[axis] > 0 else 1]
    edge, radius = 2 * die.half[0], die.pip_radius[value]
    u, v = p[(axis + 1) % 3] / edge, p[(axis + 2) % 3] / edge
    if die.marks[value] >= 0:
        decal, up, step = decals[die.marks[value]], 1 if p[axis] > 0 else -1, 0.3 * blur
        left, right = _ink_at(decal, u - step, up * v), _ink_at(decal, u + step, up * v)
        under, over = _ink_at(decal, u, up * (v - step)), _ink_at(decal, u, up * (v + step))
        slope = _on_face(axis, 0.6 * (right - left), 0.6 * (over - under))
        return (left + right + under + over) / 4, value, slope
    for pip in range(value):
        du, dv = u - die.pips[value, pip, 0], v - die.pips[value, pip, 1]
        off = math.sqrt(du * du + dv * dv)
        if off < radius + blur / 2:
            share = g.clamp((radius - off) / blur + 0.5)
            if die.ring > 0:
                share *= g.clamp((off - die.ring * radius) / blur + 0.5)
            return share, value, _on_face(axis, -du / radius, -dv / radius)
    return 0.0, value, (0.0, 0.0, 0.0)


@compiled
def _seen_through(
    solid: Solid, p: Vector, ray: Vector, normal: Vector, below: Vector, decals: Floats
) -> Vector:
    """Returns the colour of a ray into a clear solid, where the far faces' pips show as ghosts."""
    facing = -g.dot(ray, normal)
    bend = 0.67 * facing - math.sqrt(1 - 0.45 * (1 - facing * facing))
    ray = g.plus(g.scaled(ray, 0.67), normal, bend)
    body, strength = g.vector(solid.body), 1.0
    for _ in range(3):
        p = g.plus(p, ray, g.span(solid, p, ray, 0.0)[1])
        if solid.is_die:
            share, _, _ = _pip_at(solid, p, 0.06, decals)
            if share > 0.4:
                return g.scaled(g.times(body, g.vector(solid.ink[2])), strength * 1.2)
        wall = g.normal_at(solid, p)
        leaving = g.dot(ray, wall)
        if leaving > 0.74:
            break
        ray, strength = g.plus(ray, wall, -2 * leaving), strength * 0.7
    return g.scaled(g.times(body, g.mix(below, (0.3, 0.3, 0.3), 0.4)), strength)


@compiled
def _surface(
    solid: Solid, p: Vector, ray: Vector, below: Vector, blur: float, decals: Floats
) -> tuple[Vector, Vector, float]:
    """Returns the colour, normal and gloss at a point in the solid's own axes."""
    normal, colour, gloss = g.normal_at(solid, p), g.vector(solid.body), solid.gloss
    grain = g.plus(g.times(p, g.vector(solid.grain)), g.vector(solid.centre), 3.0)
    if solid.marbling > 0:
        swirl = g.noise(g.plus(grain, (1.0, 1.0, 1.0), 2.5 * g.noise(g.scaled(grain, 0.7))))
        colour = g.mix(colour, g.vector(solid.vein), g.clamp((swirl - 0.5) * solid.marbling + 0.4))
    if solid.clear > 0:
        colour = g.mix(colour, _seen_through(solid, p, ray, normal, below, decals), solid.clear)
    if solid.is_die:
        share, value, slope = _pip_at(solid, p, blur, decals)
        if share > 0:
            normal = g.unit(g.plus(normal, slope, solid.dent * share))
            gloss += (solid.pip_gloss - gloss) * share
            if solid.wear > 0:
                worn = g.clamp(4 * g.noise(g.scaled(g.plus(p, grain, 0.1), 9.0)) - 1.8)
                share *= 1 - solid.wear * worn
            ink = g.vector(solid.ink[value])
            if solid.rim > 0:
                ink = g.mix(ink, g.scaled(colour, solid.rim), g.clamp(5 * g.dot(slope, slope) - 2.8))
            colour = g.mix(colour, ink, share)
    elif solid.decal >= 0 and p[2] > 0:
        last = decals.shape[1] - 2
        x = int(g.clamp(p[0] / solid.half[0] / 2 + 0.5) * last)
        y = int(g.clamp(0.5 - p[1] / solid.half[1] / 2) * last)
        decal = decals[solid.decal]
        slope = (decal[y, x + 1] - decal[y, x], decal[y, x] - decal[y + 1, x], 0.0)
        normal = g.unit(g.plus(normal, (float(slope[0]), float(slope[1]), 0.0), solid.dent))
        colour = g.mix(colour, g.vector(solid.ink[0]), float(decal[y, x]))
    return colour, normal, gloss


@compiled
def _shade(
    solids: Solid,
    index: int,
    at: Vector,
    ray: Vector,
    lights: Any,
    room: Vector,
    below: Vector,
    blur: float,
    decals: Floats,
) -> Vector:
    """Returns the light that a point of a solid sends back along a ray."""
    solid = solids[index]
    p = g.into(solid, g.plus(at, g.vector(solid.centre), -1.0))
    colour, normal, gloss = _surface(solid, p, g.into(solid, ray), below, blur, decals)
    normal = g.out_of(solid, normal)
    facing = max(-g.dot(ray, normal), 0.0)
    mirrored = g.plus(ray, normal, 2 * facing)
    sky = g.scaled(room, g.openness(solids, index, at) * (0.6 + 0.4 * g.clamp(at[2])))
    lit = g.mix(g.scaled(below, 0.45), sky, 0.6 + 0.4 * normal[2])
    windows = g.clamp(5 * g.noise(g.plus(g.vector(lights[0].toward), mirrored, 2.5)) - 2.4)
    around = g.scaled(room, 0.4 + 4 * windows) if mirrored[2] > 0 else g.scaled(below, 0.7)
    shine = g.scaled(around, 0.035 + 0.5 * solid.metal + 0.6 * (1 - facing) ** 5)
    for light in lights:
        toward = g.vector(light.toward)
        if g.dot(normal, toward) > 0:
            passed = g.light_through(solids, index, at, toward, light.softness)
            arriving = g.times(passed, g.vector(light.colour))
            lit = g.plus(lit, arriving, g.dot(normal, toward))
            width = 0.004 + 0.12 * light.softness**2 + 0.12 * (1 - gloss) ** 2
            glint = math.exp((g.dot(mirrored, toward) - 1) / width) * (0.12 + 0.016 / width)
            shine = g.plus(shine, arriving, glint)
    if solid.sheen > 0:
        along = g.clamp(3 * g.noise(g.plus(g.vector(solid.centre), normal, 2.5)) - 0.7)
        line = solid.sheen * along * math.exp(-(((normal[2] - 0.94) / 0.028) ** 2))
        shine = g.plus(shine, (1.0, 1.0, 1.0), line)
    shine = g.times(shine, g.mix((1.0, 1.0, 1.0), g.scaled(colour, 2.0), solid.metal))
    return g.plus(g.scaled(g.times(colour, lit), 1 - 0.6 * solid.metal), shine, gloss)


@compiled
def _solids_layer(
    solids: Solid,
    lights: Any,
    room: Vector,
    eye_row: Floats,
    rays: Floats,
    focal: float,
    table: Floats,
    decals: Floats,
) -> tuple[Floats, Floats, Floats]:
    height, width = table.shape[:2]
    eye = g.vector(eye_row)
    colour = np.zeros((height, width, 3), np.float32)
    cover = np.zeros((height, width), np.float32)
    owner = np.empty((height, width), np.int16)
    depth = np.empty((height, width))
    for y in range(height):
        for x in range(width):
            owner[y, x], depth[y, x] = g.first_hit(solids, eye, _ray(rays, float(x), float(y)))
    for y in range(height):
        for x in range(width):
            own = owner[y, x]
            outline = (
                own != owner[max(y - 1, 0), x]
                or own != owner[min(y + 1, height - 1), x]
                or own != owner[y, max(x - 1, 0)]
                or own != owner[y, min(x + 1, width - 1)]
            )
            if own < 0 and not outline:
                continue
            below = (float(table[y, x, 0]), float(table[y, x, 1]), float(table[y, x, 2]))
            samples = 3 if outline else 1
            for sample in range(samples):
                index, reach, ray = int(own), depth[y, x], _ray(rays, float(x), float(y))
                if sample:
                    ray = _ray(rays, x + 0.66 * sample - 1, y + 0.66 * sample - 1)
                    index, reach = g.first_hit(solids, eye, ray)
                if index >= 0:
                    at, blur = g.plus(eye, ray, reach), 1.2 * reach / focal
                    seen = _shade(solids, index, at, ray, lights, room, below, blur, decals)
                    for channel in range(3):
                        colour[y, x, channel] += seen[channel] / samples
                    cover[y, x] += 1 / samples
    return colour, cover, owner
