"""Tries throws until the physics gives one that a game can use."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.rehearsal.hands import UP
from vision.synthetic.rehearsal.model import TICK
from vision.synthetic.rehearsal.setups import CannotFilm
from vision.synthetic.rehearsal.stage import Flight, Stage, lies_flat, parked, value_of

SPIN = 22  # radians a second, of a die that leaves a hand
_ATTEMPTS, _SLOWING, _CROWDED = 5000, 25, 40  # in all, that each go slower, and before lying dice are dodged
_STRAY_ATTEMPTS = 400


def poses_at(flight: Flight, seconds: float) -> Floats:
    return flight[min(len(flight) - 1, int(seconds / TICK))].copy()


def _is_fair(stage: Stage, end: Floats, dice: list[int], dodged: list[int]) -> bool:
    hit = [die for die in stage.lying if die not in dodged]
    return (
        all(lies_flat(end[die]) and stage.in_view(end[die]) for die in dice + hit)
        and all(value_of(end[die]) == value_of(stage.poses[die]) for die in hit)
        and all(np.linalg.norm(end[die, :2] - end[other, :2]) > 2 for die in dice for other in dodged)
    )


def fair_flight(
    stage: Stage, rng: Generator, dice: list[int], source: Floats, speed: Floats, spin: float = SPIN
) -> Flight:
    """Returns a throw in which every die ends flat and in view. Lying dice that it hits keep their faces."""
    for attempt in range(_ATTEMPTS):
        poses, speeds = stage.poses.copy(), np.zeros((len(stage.poses), 6))
        for number, die in enumerate(dice):
            turn = rng.normal(size=4)
            offset = np.array([(number % 2 - 0.5) * 2.4, (number // 2 % 2 - 0.5) * 2.4, number // 4 * 2.5])
            poses[die] = *(source + offset), *(turn / np.linalg.norm(turn))
            speeds[die] = *(speed * rng.uniform(0.75, 1.2) + rng.normal(0, 7, 3)), *rng.normal(0, spin, 3)
        dodged = stage.lying if attempt > _CROWDED else []  # they can spoil every throw that touches them
        for die in dodged:
            poses[die] = parked(die)
        if flight := stage.simulate(poses, speeds):
            for poses in flight:
                poses[dodged] = stage.poses[dodged]
            if _is_fair(stage, flight[-1], dice, dodged):
                return flight
            speed = speed * (0.98 if attempt < _SLOWING else 1)
    raise CannotFilm("No throw stays in view: move the camera farther away.")


def stray_flight(
    stage: Stage, rng: Generator, dice: list[int], source: Floats, speed: Floats
) -> Flight | None:
    """Returns a throw whose first die rolls out of the picture, or None if no attempt gives one."""
    stray, others = dice[0], fair_flight(stage, rng, dice[1:], source, speed)
    for attempt in range(_STRAY_ATTEMPTS):
        poses, speeds = stage.all_parked(), np.zeros((len(stage.poses), 6))
        poses[stray, :3] = source + 2.5 * UP
        hard = speed / np.linalg.norm(speed) * (70 + attempt / 3) + rng.normal(0, 25, 3) * (1, 1, 0)
        speeds[stray] = *hard, *rng.normal(0, SPIN, 3)
        alone = stage.simulate(poses, speeds)
        if alone and stage.out_of_picture(alone[-1][stray]) and lies_flat(alone[-1][stray]):
            whole = [
                others[min(tick, len(others) - 1)].copy() for tick in range(max(len(others), len(alone)))
            ]
            for tick, poses in enumerate(whole):
                poses[stray] = alone[min(tick, len(alone) - 1)][stray]
            return whole
    return None
