"""Finds what a trained reader wrongly takes for dice, so that the next round can learn from it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.images import Pyramid
from vision.reader.faces import first_looks
from vision.reader.finder import finds_at
from vision.runtime import Network
from vision.synthetic.scenes import Scene
from vision.training.face_lesson import is_a_face


def with_mistakes(scenes: list[Scene], weights: Path) -> list[Scene]:
    """Each scene's mistakes come worst first. Scenes with bad ones are repeated."""
    finder, face_reader = Network(weights / "finder.onnx"), Network(weights / "faces.onnx")
    marked = []
    for scene in tqdm(scenes, "finding mistakes", unit="scene", mininterval=2):
        pyramid = Pyramid(scene.picture())
        finds = finds_at(finder, pyramid, [0.5, 0.17] if len(scene.dice) else [0.9, 0.36, 0.13])
        false = [find for find in finds if not is_a_face(np.array(find[1:]), scene)][:8]
        faces = sorted(
            first_looks(face_reader, pyramid, false),
            key=lambda face: face.sideways - face.presence,
        )
        wrong = [
            (f.x, f.y, f.size)
            for f in faces
            if f.presence - f.sideways > 0.05 and not is_a_face(np.array((f.x, f.y, f.size)), scene)
        ]
        mistakes = np.array(wrong or [find[1:] for find in false[:1]], np.float32)
        marked += [replace(scene, mistakes=mistakes)] * (2 if wrong and not len(scene.dice) else 1)
    return marked
