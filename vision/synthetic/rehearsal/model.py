"""The table, its lamp, the camera and the dice, as a MuJoCo model."""

from collections.abc import Iterator
from itertools import product

import cv2
import mujoco
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.rehearsal.setups import Setup

HALF = 0.8  # of a die's side
TICK, STEPS_A_TICK = 1 / 120, 16  # seconds between the recorded poses of a throw, and the physics' steps
NORMALS = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], float)  # of 1 to 6
FIELD = 42  # degrees that the camera sees, from top to bottom
TABLE_GROUP = 2  # of MuJoCo's geoms, so that the table can be drawn apart
_PIPS = "4", "08", "048", "0268", "02468", "023568"  # cells of a 3 by 3 grid
_BODY_AND_PIPS = {
    "white": ((238, 234, 224), (18, 18, 18)),
    "red": ((190, 25, 30), (245, 245, 245)),
    "black": ((28, 28, 32), (240, 240, 240)),
    "blue": ((30, 70, 170), (245, 245, 245)),
}
_ROUNDING = 0.17  # the radius of a die's edges
_MESH_LINES = -1, -0.93, -0.86, -0.78, 0.78, 0.86, 0.93, 1  # across a face, dense where it curves
_TRAY = (0, 12, 18.5, 0.5), (0, -12, 18.5, 0.5), (18, 0, 0.5, 12.5), (-18, 0, 0.5, 12.5)  # centre, half sides
_DIE = f"""<body><freejoint/><geom type="box" size="{HALF} {HALF} {HALF}" group="3" density="1.2"/>
    <geom type="mesh" mesh="die" material="die" contype="0" conaffinity="0" mass="0"/></body>"""


def _png(rgb: Floats) -> bytes:
    return cv2.imencode(".png", np.clip(rgb, 0, 255).astype(np.uint8)[..., ::-1])[1].tobytes()


def _die_texture(colour: str) -> bytes:
    """Returns a PNG of the six faces, side by side."""
    body, pip = _BODY_AND_PIPS[colour]
    atlas = np.full((128, 768, 3), body, np.uint8)
    for face, cells in enumerate(_PIPS):
        for row, column in (divmod(int(cell), 3) for cell in cells):
            cv2.circle(atlas, (128 * face + 31 + 33 * column, 31 + 33 * row), 12, pip, -1, cv2.LINE_AA)
    return _png(atlas)


def _die_mesh() -> Iterator[str]:
    """Yields the lines of a Wavefront file, for a cube with rounded edges."""
    count = len(_MESH_LINES)
    for face, normal in enumerate(NORMALS):
        across = np.roll(np.abs(normal), 1)
        along = np.cross(normal, across)
        for a, b in product(_MESH_LINES, repeat=2):
            point = HALF * (normal + a * across + b * along)
            core = point.clip(_ROUNDING - HALF, HALF - _ROUNDING)
            out = (point - core) / np.linalg.norm(point - core)
            yield "v {:f} {:f} {:f}".format(*(core + _ROUNDING * out))
            yield "vn {:f} {:f} {:f}".format(*out)
            yield f"vt {(face + (a + 1) / 2) / 6} {(b + 1) / 2}"
        for row, column in product(range(count - 1), repeat=2):
            corner = count * (count * face + row) + column + 1
            for triangle in ((0, count, count + 1), (0, count + 1, 1)):
                yield "f " + " ".join("{0}/{0}/{0}".format(corner + step) for step in triangle)


def _table_texture(kind: str, rng: Generator) -> bytes:
    def noise(across: float, down: float) -> Floats:
        field = cv2.GaussianBlur(
            rng.normal(0, 1, (1024, 1024)).astype(np.float32), (0, 0), across, sigmaY=down
        )
        return np.asarray(field / field.std())[..., None]

    if kind == "felt":
        return _png((1 + 0.04 * noise(0.7, 0.7) + 0.02 * noise(30, 30)) * (38, 105, 62))
    if kind == "cloth":
        stripes = (np.arange(1024) // 32 % 2) / 2
        checks = (stripes[:, None] + stripes)[..., None]
        return _png((225, 220, 205) - checks * (90, 70, 30) + 4 * noise(0.6, 0.6))
    wood = (185, 135, 88) if kind == "oak" else (92, 58, 38)
    return _png((1 + 0.07 * noise(60, 1) + 0.06 * noise(120, 9)) * wood)


def table_model(setup: Setup, lamp: Floats, rng: Generator) -> mujoco.MjModel:
    tilt, far, (width, height) = np.radians(setup.tilt), setup.distance, setup.size
    rim = "".join(
        f'<geom type="box" pos="{x} {y} 1" size="{w} {d} 1" material="rim"/>' for x, y, w, d in _TRAY
    )
    xml = f"""<mujoco>
      <option timestep="{TICK / STEPS_A_TICK}" gravity="0 0 -981"/><statistic extent="60" center="0 0 0"/>
      <default><geom solref="0.003 0.22" friction="0.55 0.005 0.002"/></default>
      <visual>
        <global offwidth="{width}" offheight="{height}"/>
        <quality shadowsize="0" offsamples="0" numslices="12" numstacks="6" numquads="1"/>
        <headlight ambient=".42 .40 .36" diffuse=".15 .15 .14" specular="0 0 0"/>
      </visual>
      <asset>
        <texture name="die" type="2d" file="die.png"/><texture name="table" type="2d" file="table.png"/>
        <material name="die" texture="die" specular=".5" shininess=".6"/>
        <material name="rim" rgba=".3 .18 .1 1"/>
        <material name="table" texture="table" texrepeat="3 3" specular=".05"/>
        <mesh name="die" file="die.obj"/>
      </asset>
      <worldbody>
        <light pos="{" ".join(map(str, lamp))}" dir="{" ".join(map(str, -lamp))}" cutoff="32" exponent="2"
          diffuse=".62 .58 .5"/>
        <camera name="webcam" fovy="{FIELD}" pos="0 {-far * np.sin(tilt)} {far * np.cos(tilt)}"
          euler="{setup.tilt} 0 0"/>
        <geom type="plane" size="90 90 1" material="table" group="{TABLE_GROUP}"/>
        {rim * setup.tray}{_DIE * setup.dice_in_play}
      </worldbody>
    </mujoco>"""
    files = {
        "die.png": _die_texture(setup.dice),
        "table.png": _table_texture(setup.table, rng),
        "die.obj": "\n".join(_die_mesh()).encode(),
    }
    return mujoco.MjModel.from_xml_string(xml, files)
