"""Hard-negative mining: finds what trained networks wrongly take for dice, for the next round to learn."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.arrays import Floats
from vision.images import Pyramid
from vision.reader.faces import look_at
from vision.reader.finder import Proposal, best_of, proposals_in
from vision.runtime import Network
from vision.synthetic.staging import Scene
from vision.training.face_task import is_a_face

_MOST_TRIED = 6
_FOOLED = 0.05  # the face reader's chance of a top face


def _row(proposal: Proposal) -> Floats:
    return np.array([proposal.place.real, proposal.place.imag, proposal.size], np.float32)


def with_hard_negatives(scenes: list[Scene], weights: Path) -> list[Scene]:
    """Returns the scenes with their hard negatives, worst first.

    A scene without dice that fooled the face reader is there twice.
    """
    finder, face_reader = Network(weights / "finder.onnx"), Network(weights / "faces.onnx")
    marked = []
    for scene in tqdm(scenes, "finding mistakes", unit="scene", mininterval=2):
        pyramid, scales = Pyramid(scene.picture()), [0.5, 0.17] if len(scene.dice) else [0.9, 0.36, 0.13]
        proposals = best_of(
            [proposal for scale in scales for proposal in proposals_in(finder, pyramid, scale)]
        )
        false = [proposal for proposal in proposals if not is_a_face(_row(proposal), scene)][:_MOST_TRIED]
        faces = sorted(look_at(face_reader, pyramid, false, None), key=lambda face: -face.top_chance)
        wrong = [
            face.proposal
            for face in faces
            if face.top_chance > _FOOLED and not is_a_face(_row(face.proposal), scene)
        ]
        hard_negatives = np.array([_row(proposal) for proposal in wrong or false[:1]])
        marked += [replace(scene, hard_negatives=hard_negatives)] * (
            2 if wrong and not len(scene.dice) else 1
        )
    return marked
