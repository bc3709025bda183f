import json
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.filmed_games import write_video
from vision.reader.inputs import RINGS, SPOKES
from vision.reader.outputs import SIGNATURE, TURNS
from vision.reader.reader import Reader
from vision.reader.settings import Settings
from vision.runtime import WEIGHTS, Network
from vision.synthetic.filmer import Filmer
from vision.synthetic.scenes import render_scene
from vision.throws.evidence import shipped_weights
from vision.training.__main__ import main
from vision.training.validation import rendered_photos, scores_of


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
    shipped, fooled = (scores_of(Reader(), each)["all"] for each in (rendered, mislabelled))
    timid = scores_of(Reader(settings=Settings(sure_value=1e9)), rendered)["all"]
    assert (timid.exact, timid.sure) == (shipped.exact, 0)
    assert fooled.sure_but_wrong == shipped.sure > 0
    assert shipped.merit > timid.merit > fooled.merit


def test_the_commands_report_each_kind_of_photo_and_each_setting(photos):
    def run(command):
        return CliRunner().invoke(main, f"{command} --photos {photos} --share 0.001").output

    assert "busy table: " in run("validate")
    swept = run("sweep")
    assert all(swept.count(f"\n{name} ") == 2 for name in Settings._fields)


def test_a_folder_without_weights_is_not_taken_for_the_shipped_ones(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no \.onnx file"):
        Reader(tmp_path)


@pytest.mark.parametrize(
    ("name", "given", "outputs"),
    [
        ("hands", (1, 6, 112, 192), [(1, 2, 56, 96)]),
        ("marks", (4, 1, SPOKES, RINGS), [(4, 7), (4, TURNS, SIGNATURE)]),
    ],
)
def test_a_network_trains_to_one_that_the_product_can_run(tmp_path, name, given, outputs):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    assert CliRunner().invoke(main, f"{name} --share 0.0005 --folder {tmp_path}").exit_code == 0
    assert [each.shape for each in Network(tmp_path / f"{name}.onnx")(np.zeros(given, np.float32))] == outputs


def test_tuning_starts_from_what_a_commit_s_networks_computed(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    from vision.training import fit

    crops = np.random.default_rng(0).random((1, 3, 48, 48), np.float32)
    for course in (fit.FINDER, fit.FACE_READER):
        shipped = WEIGHTS / f"{course.name}.onnx"
        monkeypatch.setattr("subprocess.check_output", lambda *_, file=shipped, **__: file.read_bytes())
        fit.revive(course, scenes(8), tmp_path, "any")
        assert Network(tmp_path / shipped.name)(crops)[0] == pytest.approx(
            Network(shipped)(crops)[0], abs=0.01
        )


def test_the_ledger_s_weights_are_fitted_from_a_film_and_its_truth(tmp_path):
    film, throws = Filmer(2, fps=10, kind="white"), []

    def frames():
        for values in ([1, 1, 2, 4, 5], [2, 3, 3, 6, 6]):
            yield from chain(film.wait(0.6), film.throw(values))
            throws.append({"rest_s": film.t, "until_s": film.t + 1, "values": values})
            yield from chain(film.wait(1), film.sweep(), film.wait(1.5), film.pick_up(aside_too=True))

    write_video(tmp_path / "game.avi", frames(), 10, "MJPG")
    (tmp_path / "game.json").write_text(json.dumps({"throws": throws}))
    result = CliRunner().invoke(main, f"ledger --folder {tmp_path} {tmp_path}/game.avi")
    assert "2 throws among 4 arrivals" in result.output
    weights = json.loads((tmp_path / "ledger.json").read_text())["throw"]
    assert weights.keys() == shipped_weights().throw.keys()
    assert weights["bias"] < 0 < weights["away"]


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
