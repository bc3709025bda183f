import numpy as np
import pytest

from vision.reader.reader import Reader
from vision.runtime import WEIGHTS
from vision.synthetic.scenes import render_scene
from vision.training.validation import validate


def scenes(count):
    return [render_scene(np.random.default_rng(seed)) for seed in range(count)]


def test_renders_are_seeded():
    assert [scene.jpeg for scene in scenes(2)] == [scene.jpeg for scene in scenes(2)]


def test_validation_reports_each_threshold():
    assert "confidence 0.90" in validate(WEIGHTS, 5)


def test_interrupted_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    from vision.training import fit
    from vision.training.mistakes import with_mistakes

    monkeypatch.setattr(fit, "_SAVE_EVERY", 2)
    lessons = with_mistakes(scenes(8), WEIGHTS)
    for course in (fit.FINDER, fit.FACE_READER):
        steps = []

        def interrupted(*arguments, course=course, steps=steps):
            steps.append(1)
            if len(steps) == 3:
                raise KeyboardInterrupt
            return course.loss(*arguments)

        broken = fit.Course(course.name, course.network, interrupted, course.outputs, course.free_axes)
        with pytest.raises(KeyboardInterrupt):
            fit.fit(broken, lessons, tmp_path / "resumed", 4, seed=1)
        fit.fit(broken, lessons, tmp_path / "resumed", 4, seed=1)
        fit.fit(course, lessons, tmp_path / "whole", 4, seed=1)
        assert len(steps) == 5
        assert (
            len({(tmp_path / run / f"{course.name}.onnx").read_bytes() for run in ("resumed", "whole")}) == 1
        )
    assert not Reader(tmp_path / "whole").read(lessons[0].picture()).sure
