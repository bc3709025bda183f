import json
import re
import shutil
from itertools import chain
from pathlib import Path

import pytest

from tests.support.command import records, run
from tests.support.filmed_games import write_video
from tests.support.own_dice import filmer, photos_of


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder, throws = tmp_path_factory.mktemp("photos"), ["1", "5", "224", "15", "12255"]
    for name, jpeg in zip(throws, photos_of(*(list(map(int, name)) for name in throws)), strict=True):
        (folder / f"{name}.jpg").write_bytes(jpeg)
    return folder


@pytest.fixture(scope="module")
def taught_once(photos, tmp_path_factory):
    file = tmp_path_factory.mktemp("taught") / "our.dice"
    for name in ("1", "5", "224"):
        said = run("teach", "--dice-file", file, photos / f"{name}.jpg", name).output
        assert re.findall(r"^Learned the (\d)", said, re.M) == sorted(set(name))
        assert "known already" not in said
    return file


@pytest.fixture
def taught(taught_once, tmp_path):
    """A dice file of the test's own, which knows the 1, the 2, the 4 and the 5."""
    return Path(shutil.copy(taught_once, tmp_path))


def test_faces_are_unknown_until_they_are_taught(photos, taught):
    [before] = records("read", photos / "12255.jpg")
    assert (before["sure"], before["dice"], len(before["unknown"])) == (False, [], 5)
    assert before["unknown"][0].keys() == {"x", "y", "size"}
    assert "?-?-?-?-?" in run("read", photos / "12255.jpg").output
    [after] = records("read", "--dice-file", taught, photos / "12255.jpg")
    assert [die["value"] for die in after["dice"]] == [1, 2, 2, 5, 5]
    assert (after["sure"], after["unknown"]) == (True, [])


def test_watch_and_replay_know_them_too(taught, tmp_path):
    film = filmer()
    frames = chain(film.wait(0.6), film.throw([1, 1, 2, 4, 5]), film.wait(2))
    write_video(video := tmp_path / "throw.avi", frames, 15, "MJPG")
    assert [(seen["values"], seen["unknown"]) for seen in records("watch", video)] == [([], 5)]
    assert [seen["values"] for seen in records("watch", "--dice-file", taught, video)] == [[1, 1, 2, 4, 5]]
    [game] = records("replay", "--dice-file", taught, "--rules", "zonk", "--players", "Ann,Bo", video)
    assert (game["turns"][0]["rolls"], game["questions"]) == ([[1, 1, 2, 4, 5]], 0)


def test_teaching_that_is_not_plain_changes_nothing(photos, tmp_path):
    file = tmp_path / "our.dice"
    assert "cannot tell which" in run("teach", "--dice-file", file, photos / "15.jpg", 1, 5, status=1).output
    assert "1 to 6" in run("teach", "--dice-file", file, photos / "1.jpg", 7, status=2).output
    assert "1 to 6" in run("teach", "--dice-file", file, photos / "1.jpg", "", status=2).output
    assert not file.exists()


def test_a_known_face_is_not_learned_twice_and_the_sun_is_0(photos, taught, tmp_path):
    before = taught.read_bytes()
    assert "known already" in run("teach", "--dice-file", taught, photos / "15.jpg", "5,1").output
    assert "known already" in run("teach", "--dice-file", taught, photos / "15.jpg", 5, 10).output
    assert taught.read_bytes() == before
    assert "the Sun" in run("teach", "--dice-file", tmp_path / "cubes", photos / "1.jpg", "s").output
    assert records("read", "--dice-file", tmp_path / "cubes", photos / "1.jpg")[0]["dice"][0]["value"] == 0


def test_a_face_that_was_taught_wrongly_is_put_right_by_teaching_it_again(photos, taught):
    run("teach", "--dice-file", taught, photos / "1.jpg", 6)
    [reading] = records("read", "--dice-file", taught, photos / "15.jpg")
    assert ([die["value"] for die in reading["dice"]], reading["sure"]) == ([5, 6], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dice_file_that_an_editor_saved(photos, taught, encoding):
    taught.write_bytes(taught.read_text().replace("\n", "\r\n").encode(encoding))
    assert records("read", "--dice-file", taught, photos / "15.jpg")[0]["sure"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "zonkcam"}, "another kind"),
        ({"format_version": 2}, "newer Zonkcam"),
        ({"faces": [{"value": 1, "picture": "AAAA"}]}, "picture is damaged"),
        ({"faces": [{"value": 9, "picture": ""}]}, "value"),
    ],
)
def test_a_bad_dice_file_names_its_cause_and_is_left_alone(photos, tmp_path, change, cause):
    text = json.dumps({"format": "zonkcam-dice", "format_version": 1, "faces": []} | change)
    (file := tmp_path / "our.dice").write_text(text)
    assert cause in run("teach", "--dice-file", file, photos / "1.jpg", 1, status=2).output
    assert file.read_text() == text
    assert "cannot be opened" in run("read", "--dice-file", tmp_path / "none", photos, status=2).output
