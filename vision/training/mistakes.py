"""Finds what a trained reader wrongly takes for dice, so that the next round can learn from it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.arrays import Floats
from vision.images import Pyramid
from vision.reader.faces import look_at
from vision.reader.finder import Find, best_of, finds_in
from vision.runtime import Network
from vision.synthetic.staging import Scene
from vision.training.face_lesson import is_a_face

_MOST_TRIED = 6
_FOOLED = 0.05  # the face reader's chance of a top face


def _row(find: Find) -> Floats:
    return np.array([find.place.real, find.place.imag, find.size], np.float32)


def with_mistakes(scenes: list[Scene], weights: Path) -> list[Scene]:
    """Each scene's mistakes come worst first. Scenes with bad ones are repeated."""
    finder, face_reader = Network(weights / "finder.onnx"), Network(weights / "faces.onnx")
    marked = []
    for scene in tqdm(scenes, "finding mistakes", unit="scene", mininterval=2):
        pyramid, scales = Pyramid(scene.picture()), [0.5, 0.17] if len(scene.dice) else [0.9, 0.36, 0.13]
        finds = best_of([find for scale in scales for find in finds_in(finder, pyramid, scale)])
        false = [find for find in finds if not is_a_face(_row(find), scene)][:_MOST_TRIED]
        faces = sorted(look_at(face_reader, pyramid, false, None), key=lambda face: -face.top)
        wrong = [face.find for face in faces if face.top > _FOOLED and not is_a_face(_row(face.find), scene)]
        mistakes = np.array([_row(find) for find in wrong or false[:1]])
        marked += [replace(scene, mistakes=mistakes)] * (2 if wrong and not len(scene.dice) else 1)
    return marked
