"""The table's plane, as the dice that lie on it give it away.

No calibration is needed. Every top face is parallel to the table, so its lean says from how low it is seen,
and its size says from how far. Both change evenly across the picture, so a linear fit through a few dice
tells them for every other place.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

OTHER_LEAN = 0.45  # about 26 degrees. A face that leans so differently from most is a side, or cocked
_STIFFNESS = 8.0  # the squared spread, in die widths, that dice need before half of a slope is believed
_MOST_NEARER = 2.0  # than the middle die: the fit is not trusted beyond this factor, either way
_LOW = 0.72  # the sine of 46 degrees, beyond which the networks for a low camera are used
_LOWEST = 0.95  # the sine of 72 degrees. No lean is believed beyond it, since distances would soar


class Pose(NamedTuple):
    """How a top face lies in the picture."""

    place: complex  # of its centre, in pixels
    size: float  # of its side, where that is not foreshortened
    lean: complex  # its normal as the camera sees it: the sine of its tilt long


def table_distance(one: Pose, other: Pose) -> float:
    """Returns the die widths between two faces' centres, on the table and not in the picture."""
    step, lean = (one.place - other.place) / max(one.size, other.size), (one.lean + other.lean) / 2
    along = (step * lean.conjugate()).real
    return math.sqrt(abs(step) ** 2 + along**2 / (1 - min(abs(lean), _LOWEST) ** 2))


@dataclass(frozen=True)
class Plane:
    """How a die would look at each place in the picture."""

    middle: Pose  # of the dice that it was fitted through
    across: tuple[float, complex] = 0, 0  # how size and lean change with each pixel to the right
    down: tuple[float, complex] = 0, 0

    @classmethod
    def through(cls, poses: Sequence[Pose]) -> "Plane":
        """Returns the plane that fits one or more poses, less those that lean unlike the most typical."""
        leans = np.array([pose.lean for pose in poses])
        typical = complex(leans[np.abs(leans[:, None] - leans).sum(axis=1).argmin()])
        flat = [pose for pose in poses if abs(pose.lean - typical) < OTHER_LEAN]
        rows = np.array([(p.place.real, p.place.imag, p.size, p.lean.real, p.lean.imag) for p in flat])
        x, y, _, *lean = mean = rows.mean(axis=0).tolist()
        size = statistics.median(rows[:, 2].tolist())
        # A ridge regression of size and lean on place.
        places, sizes_and_leans = np.hsplit(rows - mean, [2])
        ridge = _STIFFNESS * size**2 * np.eye(2)
        slopes = np.linalg.solve(places.T @ places + ridge, places.T @ sizes_and_leans)
        across, down = ((grow, complex(*turn)) for grow, *turn in slopes.tolist())
        return cls(Pose(complex(x, y), size, complex(*lean)), across, down)

    @property
    def low(self) -> bool:
        """Is it seen from a camera that stands on the table, rather than from above?"""
        return abs(self.middle.lean) > _LOW

    def pose_at(self, place: complex) -> Pose:
        """Returns the pose of a die that lay flat at this place."""
        step, size = place - self.middle.place, self.middle.size
        grown = size + step.real * self.across[0] + step.imag * self.down[0]
        lean = self.middle.lean + step.real * self.across[1] + step.imag * self.down[1]
        return Pose(
            place,
            min(max(grown, size / _MOST_NEARER), size * _MOST_NEARER),
            lean * _LOWEST / max(abs(lean), _LOWEST),
        )
