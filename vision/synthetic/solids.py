"""What the tracer draws: solids, lights and the lens. A die's edge is one unit; the table is z = 0."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats

# One rounded, optionally hollow prism is a die, a coin, a pen, a key, a marble or an ashtray.
SOLID = np.dtype(
    [
        ("centre", "f8", 3),
        ("axes", "f8", (3, 3)),  # rows: the solid's own x, y and z, in the world
        ("half", "f8", 3),
        ("corner", "f8"),  # radius of the corners seen from above
        ("edge", "f8"),  # radius of the top and bottom edges
        ("wall", "f8"),  # half the thickness of a hollow solid's wall; 0 when it is filled
        ("ball", "f8"),  # radius of the sphere that a die's corners are ground to; 0 for none
        ("body", "f8", 3),
        ("vein", "f8", 3),
        ("marbling", "f8"),
        ("grain", "f8", 3),
        ("clear", "f8"),
        ("gloss", "f8"),
        ("sheen", "f8"),  # ceiling lights, caught as a thin line along rounded edges
        ("metal", "f8"),
        ("decal", "i8"),  # index of the print on its top; -1 for none
        ("is_die", "?"),
        ("pips", "f8", (7, 6, 2)),
        ("pip_radius", "f8", 7),
        ("marks", "i8", 7),  # for each value, the decal that its face has for round pips; -1 for none
        ("shows", "i8", 7),  # for each value: PIPS, NUMERAL or EMBLEM
        ("ink", "f8", (7, 3)),
        ("dent", "f8"),
        ("pip_gloss", "f8"),
        ("wear", "f8"),
        ("rim", "f8"),  # how much darker or lighter than the body the lip of a pip's hollow is
        ("ring", "f8"),  # the unpainted share of a pip's radius
    ]
)
PIPS, NUMERAL, EMBLEM = range(3)
LIGHT = np.dtype([("toward", "f8", 3), ("colour", "f8", 3), ("softness", "f8")])

# The value on the positive and the negative face of each of a die's axes.
VALUES_BY_AXIS = np.array([[2, 5], [3, 4], [1, 6]])


def turn(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Floats:
    """Returns the rotation about the axis (x, y, z) by that vector's length."""
    return np.asarray(cv2.Rodrigues(np.array([x, y, z], np.float64))[0])


def blank_solid() -> np.void:
    solid: np.void = np.zeros(1, SOLID)[0]
    solid["axes"] = np.eye(3)
    solid["decal"] = solid["marks"] = -1
    solid["grain"] = 3.0
    return solid


def face_axes(value: int) -> tuple[int, int, int, int]:
    """Returns a face's own axis, its sign, and the two axes that its pips are laid along."""
    axis, side = np.argwhere(value == VALUES_BY_AXIS)[0]
    return int(axis), 1 - 2 * int(side), int(axis + 1) % 3, int(axis + 2) % 3


def lay_die(die: np.void, value: int, x: float, y: float, spin: float) -> None:
    """Rests a die on the table with `value` on top."""
    axis, sign, across, along = face_axes(value)
    axes = np.zeros((3, 3))
    axes[axis, 2], axes[across, 0], axes[along, 1] = sign, 1, sign
    die["axes"] = axes @ turn(z=spin)
    die["centre"] = x, y, die["half"][2]


def face_points(die: np.void, value: int, spots: Floats) -> Floats:
    """Returns the world positions of points on one face, given in die edges from its centre."""
    axis, sign, across, along = face_axes(value)
    local = np.zeros((len(spots), 3))
    local[:, axis], local[:, across], local[:, along] = sign * 0.5, spots[:, 0], spots[:, 1]
    return np.asarray(die["centre"] + 2 * die["half"] * local @ die["axes"])


@dataclass(frozen=True)
class Lens:
    """A pinhole camera. `rays` turns a pixel (x, y, 1) into a direction in the world."""

    eye: Floats
    rays: Floats
    focal: float

    @classmethod
    def over_table(
        cls,
        width: int,
        height: int,
        *,
        die_pixels: float,
        distance: float,
        tilt: float,
        roll: float = 0.0,
        stretch: float = 1.0,
    ) -> "Lens":
        forward = np.array([0.0, np.sin(tilt), -np.cos(tilt)])
        right = np.array([1.0, 0.0, 0.0])
        basis = np.stack([right, np.cross(forward, right), forward], axis=1) @ turn(z=roll)
        focal = die_pixels * distance
        inner = np.array(
            [
                [focal * stretch**0.5, 0, (width - 1) / 2],
                [0, focal / stretch**0.5, (height - 1) / 2],
                [0, 0, 1],
            ]
        )
        return cls(np.array([0, 0, 0.5]) - forward * distance, basis @ np.linalg.inv(inner), focal)

    def project(self, points: Floats) -> Floats:
        """Returns rows of x and y in pixels, and the pixels that one unit spans there."""
        seen = (np.atleast_2d(points) - self.eye) @ np.linalg.inv(self.rays).T
        return np.column_stack([seen[:, :2] / seen[:, 2:], self.focal / seen[:, 2]])

    def on_table(self, x: float, y: float, height: float = 0.5) -> Floats:
        """Returns the point at this height over the table that a pixel shows."""
        ray = self.rays @ np.array([x, y, 1.0])
        return np.asarray(self.eye + ray * (height - self.eye[2]) / min(ray[2], -0.05))
