"""Saved minutes that somebody has edited."""

import base64
import json

import pytest

from tests.support.command import run
from tests.support.tabletop import Tabletop
from web.formats.minutes import minute_file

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
