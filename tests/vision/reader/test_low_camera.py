"""Dice seen from a camera that stands on the table, and the plane that they give away. All are renders."""

import math

import numpy as np
import pytest

from vision import read_dice
from vision.reader.plane import Plane, Pose, table_distance
from vision.synthetic.dice import dice_set
from vision.synthetic.scenes import render_scene
from vision.synthetic.solids import Lens


def lens_at(tilt):
    return Lens.over_table(384, 384, die_pixels=38, distance=24, tilt=math.radians(tilt))


@pytest.fixture(scope="module")
def heaps():
    """Five dice each, from 52 to 64 degrees, on any table and in any light. Many stand behind others."""
    rngs = (np.random.default_rng([31, seed]) for seed in range(24))
    scenes = [
        render_scene(rng, 384, dice=dice_set(rng, 5, "white"), lens=lens_at(52 + seed / 2), accidents=False)
        for seed, rng in enumerate(rngs)
    ]
    return [scene for scene in scenes if scene.dice["shown"].min() > 0.9]


@pytest.mark.parametrize(("quarter_turns", "least", "silent"), [(0, 0.65, 0), (1, 0.6, 1), (3, 0.6, 1)])
def test_heaps_are_read_upright_and_on_their_side(heaps, quarter_turns, least, silent):
    """One picture of a few dice can leave it open which way is up. Footage has many."""
    readings = [read_dice(np.rot90(scene.picture(), quarter_turns).copy()) for scene in heaps]
    exact = [each.values == sorted(scene.dice["value"]) for each, scene in zip(readings, heaps, strict=True)]
    assert sum(exact) >= least * len(heaps) > 8
    assert sum(each.sure and not right for each, right in zip(readings, exact, strict=True)) <= silent


def pose_of(lens, x, y):
    """Of a top face at this place on the table."""
    top = np.array([x, y, 1.0])
    (*place, size), (*tip, _) = lens.project(np.array([top, top + (0, 0, 0.01)]))
    up, sight = complex(*tip) - complex(*place), lens.eye - top
    return Pose(complex(*place), size, up / abs(up) * math.hypot(*sight[:2]) / np.linalg.norm(sight))


@pytest.mark.parametrize("tilt", [10, 45, 64])
@pytest.mark.parametrize("step", [(1.5, 0), (0, 1.5), (3, -4)])
def test_distances_are_those_on_the_table(tilt, step):
    lens = lens_at(tilt)
    gap = table_distance(pose_of(lens, -1, 1), pose_of(lens, step[0] - 1, step[1] + 1))
    assert gap == pytest.approx(math.hypot(*step), rel=0.1)


def test_a_few_dice_tell_how_one_would_look_elsewhere_and_a_side_face_among_them_is_ignored():
    lens = lens_at(60)
    poses = [pose_of(lens, x, y) for x in (-4, 0, 4) for y in (-6, 0, 6)]
    plane = Plane.through([*poses, Pose(poses[0].place, 60, 0.5j)])
    for true in (pose_of(lens, 3, 7), pose_of(lens, -3, -5)):
        due = plane.pose_at(true.place)
        assert (due.size, due.lean) == (pytest.approx(true.size, rel=0.1), pytest.approx(true.lean, abs=0.05))


def test_one_die_is_enough_for_a_first_plane():
    pose = pose_of(lens_at(55), 0, 0)
    assert Plane.through([pose]).pose_at(0)[1:] == pytest.approx(pose[1:])
