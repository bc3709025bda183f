import json
from itertools import chain

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.filmed_games import write_video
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


def test_validation_tells_a_reckless_reader_from_a_careful_one(photos):
    credulous = Settings(pips_disagree=1e9, mark_among_pips=1e9)
    timid, shipped, reckless = (
        scores_of(Reader(settings=settings), rendered_photos(photos, 0.01))["all"]
        for settings in (Settings(sure_value=1e9), Settings(), credulous)
    )
    assert timid.exact == shipped.exact > reckless.exact
    assert timid.sure < shipped.sure / 2
    assert shipped.merit > max(timid.merit, reckless.merit)


def test_the_commands_report_each_kind_of_photo_and_each_setting(photos):
    def run(command):
        return CliRunner().invoke(main, f"{command} --photos {photos} --share 0.001").output

    assert "busy table: " in run("validate")
    swept = run("sweep")
    assert all(swept.count(f"\n{name} ") == 2 for name in Settings._fields)


def test_a_folder_without_weights_is_not_taken_for_the_shipped_ones(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no \.onnx file"):
        Reader(tmp_path)


def test_the_hand_finder_trains_to_a_network_that_the_product_can_run(tmp_path):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    assert CliRunner().invoke(main, f"hands --share 0.0005 --folder {tmp_path}").exit_code == 0
    [masks] = Network(tmp_path / "hands.onnx")(np.zeros((1, 6, 112, 192), np.float32))
    assert masks.shape == (1, 2, 56, 96)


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
