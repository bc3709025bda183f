"""Vector arithmetic, distance fields and ray marching for the tracer, compiled by Numba.

Vectors are tuples, which Numba keeps in registers. A solid is known by its signed distance, and a ray finds
it by stepping that far again and again.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from vision.arrays import Floats

Vector = tuple[float, float, float]
Solid = Any  # one record of solids.SOLID
FAR = 1e9

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(cache=True, fastmath=True, error_model="numpy")(function))


@compiled
def vector(row: Floats) -> Vector:
    return row[0], row[1], row[2]


@compiled
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def plus(a: Vector, b: Vector, share: float) -> Vector:
    """Returns `a` plus so much of `b`."""
    return a[0] + b[0] * share, a[1] + b[1] * share, a[2] + b[2] * share


@compiled
def times(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@compiled
def mix(a: Vector, b: Vector, share: float) -> Vector:
    return plus(scaled(a, 1 - share), b, share)


@compiled
def unit(a: Vector) -> Vector:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-18))


@compiled
def clamp(x: float) -> float:
    return min(1.0, max(0.0, x))


@compiled
def product(matrix: Floats, v: Vector) -> Vector:
    return dot(vector(matrix[0]), v), dot(vector(matrix[1]), v), dot(vector(matrix[2]), v)


@compiled
def into(solid: Solid, v: Vector) -> Vector:
    """Returns a direction of the world in the solid's own axes."""
    return product(solid.axes, v)


@compiled
def out_of(solid: Solid, v: Vector) -> Vector:
    """Returns a direction of the solid's own in the world's axes."""
    return product(solid.axes.T, v)


@compiled
def _rounded(x: float, y: float, radius: float) -> float:
    x, y = x + radius, y + radius
    if x > 0 and y > 0:
        return math.sqrt(x * x + y * y) - radius
    return max(x, y) - radius


@compiled
def distance(solid: Solid, p: Vector) -> float:
    """Returns the signed distance to a solid from a point in its own axes."""
    plan = _rounded(abs(p[0]) - solid.half[0], abs(p[1]) - solid.half[1], solid.corner)
    if solid.wall > 0:
        plan = abs(plan + solid.wall) - solid.wall
    prism = _rounded(plan, abs(p[2]) - solid.half[2], solid.edge)
    if solid.ball == 0:
        return prism
    ball = math.sqrt(dot(p, p)) - solid.ball
    blend = max(0.03 - abs(prism - ball), 0.0)
    return max(prism, ball) + blend * blend / 0.12


@compiled
def normal_at(solid: Solid, p: Vector) -> Vector:
    here, step = distance(solid, p), 1e-3
    return unit(
        (
            distance(solid, (p[0] + step, p[1], p[2])) - here,
            distance(solid, (p[0], p[1] + step, p[2])) - here,
            distance(solid, (p[0], p[1], p[2] + step)) - here,
        )
    )


@compiled
def span(solid: Solid, origin: Vector, ray: Vector, margin: float) -> tuple[float, float]:
    """Returns where a ray in the solid's axes enters and leaves its box, grown by `margin`."""
    enter, leave = -FAR, FAR
    for axis in range(3):
        slope = 1 / (ray[axis] if abs(ray[axis]) > 1e-9 else 1e-9)
        middle, reach = -origin[axis] * slope, (solid.half[axis] + margin) * abs(slope)
        enter, leave = max(enter, middle - reach), min(leave, middle + reach)
    return enter, leave


@compiled
def first_hit(solids: Solid, eye: Vector, ray: Vector) -> tuple[int, float]:
    """Returns the index of the nearest solid along a ray, or -1 for the table, and how far off it is."""
    nearest, reach = -1, -eye[2] / ray[2] if ray[2] < 0 else FAR
    for index in range(len(solids)):
        solid = solids[index]
        offset, half = plus(eye, vector(solid.centre), -1.0), vector(solid.half)
        if dot(offset, offset) - dot(offset, ray) ** 2 > dot(half, half):
            continue
        origin, way = into(solid, offset), into(solid, ray)
        travelled, leave = span(solid, origin, way, 0.0)
        travelled = max(travelled, 0.0)
        for _ in range(40):
            if travelled > min(leave, reach):
                break
            gap = distance(solid, plus(origin, way, travelled))
            if gap < 2e-3:
                nearest, reach = index, travelled
                break
            travelled += gap
    return nearest, reach


@compiled
def light_through(solids: Solid, own: int, p: Vector, toward: Vector, softness: float) -> Vector:
    """Returns the share of a light that reaches a point. Clear solids tint it."""
    passed = (1.0, 1.0, 1.0)
    for index in range(len(solids)):
        solid = solids[index]
        offset, half = plus(vector(solid.centre), p, -1.0), vector(solid.half)
        ahead = dot(offset, toward)
        margin = softness * (max(ahead, 0.0) + 0.5)
        if index == own or dot(offset, offset) - ahead**2 > (dot(half, half) ** 0.5 + margin) ** 2:
            continue
        origin, way = into(solid, scaled(offset, -1.0)), into(solid, toward)
        enter, leave = span(solid, origin, way, margin)
        enter = max(enter, 0.02)
        if leave <= enter:
            continue
        lit, travelled = 1.0, enter
        while travelled < leave and lit > 0:
            gap = distance(solid, plus(origin, way, travelled))
            lit = min(lit, 0.5 + 0.5 * gap / (softness * travelled + 0.01))
            travelled += max(abs(gap) * 0.8, (leave - enter) / 14)
        lit = clamp(lit)
        tint = scaled(vector(solid.body), solid.clear * 0.8)
        passed = times(passed, mix(tint, (1.0, 1.0, 1.0), lit * lit * (3 - 2 * lit)))
    return passed


@compiled
def openness(solids: Solid, own: int, p: Vector) -> float:
    """Returns how much of the room's light reaches a point, which is ambient occlusion."""
    share = 1.0
    for index in range(len(solids)):
        solid = solids[index]
        offset, half = plus(p, vector(solid.centre), -1.0), vector(solid.half)
        if index != own and dot(offset, offset) < 2 * dot(half, half) + 1:
            reach = min(0.7, 0.05 + 1.3 * solid.half[2])
            above = clamp((solid.centre[2] + solid.half[2] - p[2]) / reach)
            share *= 1 - 0.6 * above * (1 - clamp(distance(solid, into(solid, offset)) / reach)) ** 2
    return share


_LATTICE = np.random.default_rng(0).random((16, 16, 16))


@compiled
def noise(p: Vector) -> float:
    """Returns smooth noise between 0 and 1."""
    i, j, k = math.floor(p[0]), math.floor(p[1]), math.floor(p[2])
    u, v, w = p[0] - i, p[1] - j, p[2] - k
    total = 0.0
    for corner in range(8):
        a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
        weight = (u if a else 1 - u) * (v if b else 1 - v) * (w if c else 1 - w)
        total += weight * _LATTICE[(i + a) & 15, (j + b) & 15, (k + c) & 15]
    return total
