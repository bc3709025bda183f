"""Where everything on the table is, how thrown dice fall, and the passing of time.

A die's pose is seven numbers: its centre, and a quaternion. A die that is in a fist is parked far away.
"""

from collections.abc import Callable
from typing import Protocol

import mujoco
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.rehearsal.hands import Hand, Rod
from vision.synthetic.rehearsal.model import FIELD, HALF, NORMALS, STEPS_A_TICK, TICK, table_model
from vision.synthetic.rehearsal.room import Room
from vision.synthetic.rehearsal.setups import Setup

Flight = list[Floats]  # every die's pose, at each tick
SPREAD = np.tan(np.radians(FIELD / 2))  # half the picture's height, at a distance of 1
GRAIN_ROWS = 64  # the sensor's noise is one sheet, slid by up to so many rows
_EXPOSURES_A_SECOND = 50
_LONGEST_FLIGHT, _STILL_TICKS = 2.2, 8  # in seconds, and for how long all dice must lie still to end one
_PARKED = 200  # the x beyond which a die is off the table
_MARGIN = 2.2  # that dice keep from the picture's edge
_IN_THE_TRAY = 16.6, 10.7
CLEAR_OF_THE_CAN = 7


class Camera(Protocol):
    def expose(self) -> None:
        """Adds the stage as it now stands to the frame that is being made."""

    def shoot(self, grain_row: int) -> None:
        """Ends that frame."""


def parked(die: int) -> Floats:
    return np.array([300 + 5.0 * die, 300, HALF, 1, 0, 0, 0])


def _heights(pose: Floats) -> Floats:
    """Returns how nearly each face points straight up."""
    turn = np.empty(9)
    mujoco.mju_quat2Mat(turn, pose[3:])
    return np.asarray(NORMALS @ turn[6:])


def value_of(pose: Floats) -> int:
    return int(_heights(pose).argmax()) + 1


def lies_flat(pose: Floats) -> bool:
    return bool(_heights(pose).max() > 0.995 and pose[2] < HALF + 0.1)


def _apart(start: Floats, end: Floats, rod: Rod) -> float:
    """Returns the least distance from a line to a rod's axis, near enough."""
    points, along = rod.start + (rod.end - rod.start) * np.linspace(0, 1, 24)[:, None], end - start
    nearest = start + np.clip((points - start) @ along / (along @ along), 0, 1)[:, None] * along
    return float(np.linalg.norm(points - nearest, axis=1).min())


class Stage:
    """The table and all that is on it.

    It draws the same random numbers with or without a `camera`, so that filming changes no game.
    """

    def __init__(self, setup: Setup, rng: Generator, room: Room | None = None) -> None:
        self.setup, self.room, self._rng, self.t = setup, room, rng, 0.0
        self.camera: Camera | None = None
        self.hands: list[Hand] = []
        self.props: dict[str, Rod] = {}
        self.poses = self.all_parked()
        self.lamp = np.array([*rng.uniform(-45, 45, 2), 110])
        self.model = table_model(setup, self.lamp, rng)
        self.data, self._trial = mujoco.MjData(self.model), mujoco.MjData(self.model)
        width, height = setup.size
        self.grain = rng.normal(10, 2.2, (height + GRAIN_ROWS, width, 3)).clip(0).astype(np.uint8)
        self.bump()

    def all_parked(self) -> Floats:
        return np.array([parked(die) for die in range(self.setup.dice_in_play)])

    @property
    def lying(self) -> list[int]:
        return [die for die, pose in enumerate(self.poses) if pose[0] < _PARKED]

    @property
    def limbs(self) -> list[Rod]:
        return [limb for hand in self.hands if not hand.resting for limb in hand.limbs()]

    def bump(self) -> None:
        """Knocks the camera, which stays a few pixels from where it was."""
        self.model.cam_pos[0, :2] += self._rng.uniform(-0.35, 0.35, 2)
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)

    def from_the_lens(self, points: Floats) -> Floats:
        """Returns points as the camera has them: to its right, above it, and behind it."""
        return np.asarray((points - self.data.cam_xpos[0]) @ self.data.cam_xmat[0].reshape(3, 3))

    def _top_of(self, die: int) -> Floats:
        return np.asarray(self.poses[die, :3] + (0, 0, HALF))

    def pixel_of(self, die: int) -> tuple[float, float]:
        """Returns where the centre of a die's top face is in the picture."""
        (right, up, behind), (width, height) = self.from_the_lens(self._top_of(die)).tolist(), self.setup.size
        scale = float(height / 2 / SPREAD / -behind)
        return round(width / 2 + scale * right, 1), round(height / 2 - scale * up, 1)

    def in_view(self, place: Floats) -> bool:
        """Could a die lie here, well inside the picture and the tray, and clear of the can?"""
        x, y = place[:2]
        if self.setup.tray and not (abs(x) < _IN_THE_TRAY[0] and abs(y) < _IN_THE_TRAY[1]):
            return False
        if (can := self.props.get("can")) and np.linalg.norm(place[:2] - can.start[:2]) < CLEAR_OF_THE_CAN:
            return False
        tilt, (width, height) = np.radians(self.setup.tilt), self.setup.size
        reach = (self.setup.distance + y * np.sin(tilt) - 2) * SPREAD
        return bool(abs(y * np.cos(tilt)) + _MARGIN < reach and abs(x) + _MARGIN < reach * width / height)

    def out_of_picture(self, pose: Floats) -> bool:
        (right, up, behind), (width, height) = self.from_the_lens(pose[:3]), self.setup.size
        reach = -behind * SPREAD
        return bool(abs(up) > reach + 2 or abs(right) > reach * width / height + 2)

    def hidden(self, die: int) -> bool:
        """Does a hand or a prop come between the camera and any of this die's top face?"""
        top, lens = self._top_of(die), self.data.cam_xpos[0]
        return any(_apart(top, lens, rod) < rod.radius + 1.3 for rod in [*self.limbs, *self.props.values()])

    def simulate(self, poses: Floats, speeds: Floats) -> Flight | None:
        """Returns how the dice fall from here until all have stopped, or None if that takes too long."""
        mujoco.mj_resetData(self.model, self._trial)
        self._trial.qpos[:], self._trial.qvel[:] = poses.ravel(), speeds.ravel()
        flight, still = [poses.copy()], 0
        while still < _STILL_TICKS and len(flight) < _LONGEST_FLIGHT / TICK:
            mujoco.mj_step(self.model, self._trial, STEPS_A_TICK)
            flight.append(self._trial.qpos.reshape(-1, 7).copy())
            still = still + 1 if np.abs(flight[-1] - flight[-2]).max() < 0.003 else 0
        return flight[: 1 - _STILL_TICKS] if still == _STILL_TICKS else None

    def play(self, seconds: float, arrange: Callable[[float], None] = lambda _: None, blur: int = 1) -> None:
        """Lets time pass. `arrange` sets the scene for each share of it, `blur` times in an exposure."""
        fps = self.setup.fps
        frames = max(1, round(seconds * fps))
        for frame in range(1, frames + 1):
            if self.room:
                self.room.advance(self.t)
            for count in range(1, blur + 1):
                arrange(max(0, frame - (blur - count) / blur * fps / _EXPOSURES_A_SECOND) / frames)
                if self.camera:
                    self.camera.expose()
            grain_row = int(self._rng.integers(GRAIN_ROWS))
            if self.camera:
                self.camera.shoot(grain_row)
            self.t += 1 / fps
