"""Films a stage as a cheap webcam would: soft, grainy, blurred by motion, and slow to find its exposure."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import mujoco
import numpy as np

from vision.arrays import Floats, Picture
from vision.synthetic.rehearsal.hands import Rod
from vision.synthetic.rehearsal.model import TABLE_GROUP
from vision.synthetic.rehearsal.stage import SPREAD, Stage

_ENCODING = "-preset superfast -crf 26 -threads 1 -pix_fmt yuv420p"
_SHADE = 150  # of 255, that is left of the light in a shadow
_ADAPTS = 2  # the share of its error that the exposure would mend in a second
_FRACTION_BITS = 4  # of a pixel, in drawing


class Webcam:
    """Draws a stage's frames. The bare table is rendered once and shadows are painted on, for speed."""

    def __init__(self, stage: Stage, renderer: mujoco.Renderer, write: Callable[[bytes], object]) -> None:
        self._stage, self._renderer, self._write = stage, renderer, write
        self._tables: dict[bytes, Picture] = {}  # by where the camera stands
        self._drawn: dict[bytes, Picture] = {}  # the latest picture, by where everything was
        self._exposures: list[Picture] = []
        self._gain, self._first_level = stage.setup.light, 0.0

    def _render(self, poses: Floats, limbs: list[Rod], props: list[Rod], table: bool = False) -> Picture:
        model, data, shown = self._stage.model, self._stage.data, mujoco.MjvOption()
        data.qpos[:], shown.geomgroup[TABLE_GROUP] = poses.ravel(), table
        mujoco.mj_kinematics(model, data)
        mujoco.mj_camlight(model, data)
        self._renderer.update_scene(data, "webcam", shown)
        scene, kinds = self._renderer.scene, mujoco.mjtGeom
        for kind, rods in ((kinds.mjGEOM_CAPSULE, limbs), (kinds.mjGEOM_CYLINDER, props)):
            for start, end, radius, colour in rods:
                geom, rgba = scene.geoms[scene.ngeom], np.array([*colour, 1], np.float32)
                mujoco.mjv_initGeom(geom, kind, np.zeros(3), np.zeros(3), np.zeros(9), rgba)
                mujoco.mjv_connector(geom, kind, radius, start, end)
                geom.specular, scene.ngeom = 0.1, scene.ngeom + 1
        return np.asarray(self._renderer.render())

    def _shadows(self, rods: list[Rod]) -> Picture:
        stage, lamp = self._stage, self._stage.lamp
        small = np.array(stage.setup.size) // 3
        shade = np.full(small[::-1], 255, np.uint8)
        dice = [(centre, centre + (0, 0, 0.6), 1.0) for centre in stage.poses[stage.lying, :3]]
        for *ends, radius in [rod[:3] for rod in rods] + dice:
            cast = np.array([lamp + (end - lamp) * lamp[2] / (lamp[2] - end[2]) for end in np.array(ends)])
            seen = stage.from_the_lens(cast)
            scale = small[1] / 2 / SPREAD / np.maximum(-seen[:, 2:], 8)
            start, stop = (
                ((small / 2 + seen[:, :2] * scale * (1, -1)) * 2**_FRACTION_BITS).astype(int).tolist()
            )
            width = max(1, round(2 * radius * scale.mean()))
            cv2.line(shade, start, stop, _SHADE, width, cv2.LINE_AA, _FRACTION_BITS)
        soft = cv2.resize(cv2.GaussianBlur(shade, (7, 7), 0), stage.setup.size)
        return cv2.cvtColor(soft, cv2.COLOR_GRAY2RGB)

    def _draw(self) -> Picture:
        stage, limbs, props = self._stage, self._stage.limbs, list(self._stage.props.values())
        stand = stage.model.cam_pos.tobytes()
        if stand not in self._tables:
            self._tables = {stand: self._render(stage.all_parked(), [], [], table=True)}
        scene = stand + stage.poses.tobytes() + np.array([rod[:2] for rod in limbs + props]).tobytes()
        if scene not in self._drawn:
            things = self._render(stage.poses, limbs, props)
            picture = cv2.multiply(self._tables[stand], self._shadows(limbs + props), scale=1 / 255)
            cv2.copyTo(things, cv2.cvtColor(things, cv2.COLOR_RGB2GRAY), picture)
            self._drawn = {scene: cv2.GaussianBlur(picture, (3, 3), 0.7)}
        return self._drawn[scene]

    def expose(self) -> None:
        room = self._stage.room
        self._exposures.append(room.seen(self._draw(), self._stage.t) if room else self._draw())

    def shoot(self, grain_row: int) -> None:
        setup, (picture, *later) = self._stage.setup, self._exposures
        for count, each in enumerate(later, 2):
            picture = cv2.addWeighted(picture, 1 - 1 / count, each, 1 / count, 0)
        level = float(picture[::16, ::16].mean())
        self._first_level, self._exposures = self._first_level or level, []
        self._gain += (setup.light * np.sqrt(self._first_level / level) - self._gain) * _ADAPTS / setup.fps
        grain = self._stage.grain[grain_row : grain_row + len(picture)]
        self._write(cv2.addWeighted(picture, self._gain, grain, 1, -10).tobytes())


@contextmanager
def filming(stage: Stage, film: Path) -> Iterator[None]:
    """Films whatever is played on the stage meanwhile into this video file."""
    (width, height), fps = stage.setup.size, stage.setup.fps
    command = f"ffmpeg -y -v error -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {fps} -i - {_ENCODING}"
    with (
        mujoco.Renderer(stage.model, height, width) as renderer,
        subprocess.Popen([*command.split(), film.absolute()], stdin=subprocess.PIPE) as encoder,
    ):
        assert encoder.stdin
        stage.camera = Webcam(stage, renderer, encoder.stdin.write)
        yield
        stage.camera = None
    if encoder.returncode:
        raise subprocess.CalledProcessError(encoder.returncode, encoder.args)
