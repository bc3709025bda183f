"""Saved minutes that somebody has edited."""

import base64
import json

import pytest
from msgspec.structs import replace

from tests.support.command import run
from tests.support.tabletop import Tabletop
from vision.reader.reading import Die, Doubt
from web.formats.minutes import minute_file, read_minute

OTHER_GRID = {"rows": 60, "columns": 100, "bits": base64.b64encode(b"\xff" * 750).decode()}


@pytest.fixture
def minute():
    table = Tabletop().wait(0.6).toss("11234").wait().pick_up().toss("22346").wait()
    return json.loads(minute_file(table.observations))


@pytest.fixture
def replay(tmp_path):
    def replay(text, status):
        (file := tmp_path / "minute.json").write_text(text)
        return run("replay", "--rules", "zonk", "--players", "Ann,Bo", file, status=status)

    return replay


@pytest.mark.parametrize(("size", "cell"), [(0.001, None), (1e-300, None), (None, 1e30), (1e300, 1e300)])
def test_impossible_sizes_are_refused(minute, replay, size, cell):
    for seen in minute["observations"][1::2]:
        seen["cell"] = cell or seen["cell"]
        for die in seen["dice"]:
            die["size"] = size or die["size"]
    assert "is not a saved minute that this Zonkcam reads: a " in replay(json.dumps(minute), 1).stderr


def test_a_picture_of_another_size_is_another_view(minute, replay):
    before = replay(json.dumps(minute), 0).stdout
    tail = [seen | {"t": seen["t"] + 100, "dice": [], "after_gap": False} for seen in minute["observations"]]
    for seen in tail[::2]:
        seen["hands"] = seen["fresh"] = OTHER_GRID
    minute["observations"] += tail
    assert "1-1-2-3-4" in before
    assert replay(json.dumps(minute), 0).stdout == before


def test_endless_brackets_are_refused(minute, replay):
    text = f'{json.dumps(minute)[:-1]}, "note": {"[" * 100_000}{"]" * 100_000}}}'
    assert "is not a saved minute" in replay(text, 1).stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [('"rows":54', '"rows":53'), ('"size":30', '"size":0'), ("zonkcam-minute", "other"), ("]}", "")],
)
def test_a_damaged_minute_is_refused(minute, replay, old, new):
    text = json.dumps(minute, separators=(",", ":"))
    assert "is not a saved minute" in replay(text.replace(old, new), 1).stderr


def read_back(observations, folder):
    (file := folder / "minute.json").write_bytes(minute_file(observations))
    return read_minute(file)


def test_a_dies_chances_are_kept_and_one_from_before_there_were_any_is_as_sure_as_it_was(tmp_path):
    [empty] = Tabletop().wait(0).observations
    modern = Die(4, 90, 90, 30, 0).given(0.8, (0, 0, 0, 0, 0.6, 0.4, 0, 0), Doubt.CLUTTER)
    older = Die(2, 190, 90, 30, 0.8), Die(3, 290, 90, 30, 0.95, doubt=Doubt.GLARE)
    [seen] = read_back([replace(empty, dice=(modern, *older))], tmp_path)
    assert seen.dice[0] == modern
    assert [(die.value, die.doubt) for die in seen.dice[1:]] == [(2, None), (3, Doubt.GLARE)]


def test_only_the_first_picture_of_another_size_comes_after_a_gap(tmp_path):
    first, second, *later = Tabletop(fps=4).wait(1).observations
    minute = read_back([first, second, *(replace(seen, cell=2 * seen.cell) for seen in later)], tmp_path)
    assert [seen.after_gap for seen in minute] == [True, False, True, False]


def test_a_minute_that_is_not_there_is_named(tmp_path):
    assert "no file called" in run("watch", tmp_path / "gone.json", status=1).stderr
