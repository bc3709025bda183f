import msgspec
import pytest

from tests.support.tabletop import SIZE, die_at
from vision.throws.observation import Observation

HERE = 10 + 9j


@pytest.mark.parametrize(
    ("of_the_die", "of_the_frame"),
    [
        ({"size": 0}, {}),
        ({"size": 1e9}, {}),
        ({"y": -1e9}, {}),
        ({"lean": (0, 9)}, {}),
        ({"value": 7}, {}),
        ({"presence": 1.5}, {}),
        ({"chances": (1.0,)}, {}),
        ({"chances": (-1.0,) * 8}, {}),
        ({}, {"cell": 0, "dice": ()}),
        ({}, {"hands": {"rows": 1, "columns": 1, "bits": "AA=="}}),
        ({}, {mask: {"rows": 0, "columns": 9, "bits": ""} for mask in ("hands", "fresh")} | {"dice": ()}),
    ],
)
def test_a_saved_frame_that_no_camera_could_have_seen_is_refused(script, of_the_die, of_the_frame):
    saved = msgspec.to_builtins(script.show(0, die_at(HERE, 5)).observations[-1])
    assert msgspec.convert(saved, Observation).dice[0].value == 5
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(saved | {"dice": [saved["dice"][0] | of_the_die]} | of_the_frame, Observation)


def test_what_may_be_an_unread_die_is_of_a_die_s_size_and_no_outline_of_a_hand(script):
    read, unread, speck, outline = die_at(HERE, 5), 14 + 9j, 32.1 + 18.1j, 22.05 + 9j
    seen = script.show(0, read, hand=20 + 9j, things=[HERE, unread, speck, outline]).observations[-1]
    [spot] = seen.foreground_apart_from([read], SIZE)
    assert complex(*spot) / SIZE == pytest.approx(unread)
