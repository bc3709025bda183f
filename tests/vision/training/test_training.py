from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.acted_games import acted_game
from vision.reader.inputs import RINGS, SPOKES
from vision.reader.outputs import EMBEDDING, TURNS
from vision.reader.reader import load_reader, shipped_reader
from vision.runtime import WEIGHTS, Network
from vision.synthetic.scenes import render_scene
from vision.training.__main__ import main
from vision.training.chances_fit import conditional_logit
from vision.training.validation import calibration, rendered_photos, validated


def scenes(count):
    return [render_scene(np.random.default_rng(seed)) for seed in range(count)]


def test_renders_are_seeded():
    assert [scene.jpeg for scene in scenes(2)] == [scene.jpeg for scene in scenes(2)]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    rendered_photos(folder, 0.01)
    return folder


def test_validation_counts_questions_and_silent_mistakes(photos):
    rendered = {"bare table": rendered_photos(photos, 0.01)["bare table"]}
    mislabelled = {"bare table": [replace(scene, dice=scene.dice[1:]) for scene in rendered["bare table"]]}
    (shipped, outcomes), (fooled, false_outcomes) = (
        validated(shipped_reader(), each) for each in (rendered, mislabelled)
    )
    assert fooled["all"].sure_but_wrong == shipped["all"].sure > 0
    assert shipped["all"].merit > 0 > fooled["all"].merit
    assert sum(right for _, right in false_outcomes) < sum(right for _, right in outcomes)


def test_validation_reports_each_kind_of_photo_and_each_band_of_confidence(photos):
    report = CliRunner().invoke(main, f"validate --photos {photos} --share 0.001").output
    assert all(words in report for words in ("busy table: ", "low camera: ", "dice given 99% to 100%: "))


def test_a_band_of_confidence_is_held_against_what_it_claims():
    outcomes = [(0.6, True), (0.8, False), (0.995, True)]
    assert [line.split(": ")[1] for line in calibration(outcomes)] == [
        "1 of 2 right, 1.4 expected",
        "0 of 0 right, 0.0 expected",
        "1 of 1 right, 1.0 expected",
    ]


def test_the_fit_finds_the_weights_that_made_its_examples():
    rng = np.random.default_rng(0)
    signs = rng.normal(size=(4000, 3, 2))
    chosen = (signs @ (1.5, -0.5) + rng.gumbel(size=(4000, 3))).argmax(axis=1)
    fitted = conditional_logit(list(zip(signs, chosen, strict=True)), ["for", "against"])
    assert fitted == pytest.approx({"for": 1.5, "against": -0.5}, abs=0.1)


def test_a_folder_without_weights_is_not_taken_for_the_shipped_ones(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no \.onnx file"):
        load_reader(tmp_path)


def test_one_command_makes_every_weight_from_nothing_and_then_has_nothing_left_to_do(tmp_path, monkeypatch):
    """Networks that have learned so little see no throw, so acted observations stand in for the films."""
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    from vision.training import rounds

    asked = []
    monkeypatch.setattr(rounds, "rehearsed", lambda *given: asked.append(given) or [acted_game])
    monkeypatch.setattr("vision.training.__main__.check_filming", lambda *_: None)
    weights = rounds.train(tmp_path, share=0.0002)
    made = {file.name: file.read_bytes() for file in weights.iterdir()}
    assert made.keys() == {file.name for file in WEIGHTS.iterdir()}
    assert not any(data == (WEIGHTS / name).read_bytes() for name, data in made.items())
    assert not load_reader(weights).read(scenes(1)[0].picture()).sure
    for name, given, outputs in [
        ("hands", (1, 6, 112, 192), [(1, 2, 56, 96)]),
        ("marks", (4, 1, SPOKES, RINGS), [(4, 7), (4, TURNS, EMBEDDING)]),
    ]:
        network = Network(weights / f"{name}.onnx")
        assert [each.shape for each in network(np.zeros(given, np.float32))] == outputs
    trained = {file: file.stat().st_mtime_ns for file in tmp_path.glob("round-*/*")}
    assert CliRunner().invoke(main, f"train --share 0.0002 --folder {tmp_path}").exit_code == 0
    assert {file: file.stat().st_mtime_ns for file in tmp_path.glob("round-*/*")} == trained
    assert asked == [(tmp_path, 0.0002, weights)]


def test_training_does_not_start_if_its_last_stage_could_not_film(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, f"train --folder {tmp_path}")
    assert (result.exit_code, "needs ffmpeg" in result.output, [*tmp_path.iterdir()]) == (1, True, [])


def test_training_does_not_start_from_a_commit_that_is_not_there(tmp_path):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    result = CliRunner().invoke(main, f"train --folder {tmp_path} --from 0badc0de")
    assert (result.exit_code, "no commit 0badc0de" in result.output, [*tmp_path.iterdir()]) == (2, True, [])


def test_tuning_starts_from_what_a_commit_s_networks_computed(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    from vision.training import tasks, trainer

    patches = np.random.default_rng(0).random((1, 3, 48, 48), np.float32)
    for task in (tasks.FINDER, tasks.FACE_READER):
        shipped = WEIGHTS / f"{task.name}.onnx"
        monkeypatch.setattr("subprocess.check_output", lambda *_, file=shipped, **__: file.read_bytes())
        trainer.restore_released(task, scenes(8), tmp_path, "any")
        assert Network(tmp_path / shipped.name)(patches)[0] == pytest.approx(
            Network(shipped)(patches)[0], abs=0.01
        )


def test_interrupted_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    from vision.training import tasks, trainer
    from vision.training.hard_negatives import with_hard_negatives

    monkeypatch.setattr(trainer, "_SAVE_EVERY", 2)
    data = with_hard_negatives(scenes(8), WEIGHTS)
    for task in (tasks.FINDER, tasks.FACE_READER):
        steps = []

        def interrupted(*arguments, task=task, steps=steps):
            steps.append(1)
            if len(steps) == 3:
                raise KeyboardInterrupt
            return task.loss(*arguments)

        broken = tasks.Task(task.name, task.network, interrupted, task.outputs, task.free_axes)
        with pytest.raises(KeyboardInterrupt):
            trainer.train_network(broken, data, tmp_path / "resumed", 4, seed=1)
        trainer.train_network(broken, data, tmp_path / "resumed", 4, seed=1)
        trainer.train_network(task, data, tmp_path / "whole", 4, seed=1)
        assert len(steps) == 5
        assert len({(tmp_path / run / f"{task.name}.onnx").read_bytes() for run in ("resumed", "whole")}) == 1
    assert not load_reader(tmp_path / "whole").read(data[0].picture()).sure
