"""Which camera an area belongs to."""

import numpy as np
import pytest

from vision.framing import WHOLE
from vision.sources.browser import BrowserCamera

pytestmark = pytest.mark.in_memory
LEFT_HALF, WIDE, TALL = (0, 0, 0.5, 1), np.zeros((9, 16, 3)), np.zeros((16, 9, 3))


@pytest.mark.parametrize(
    ("seen_through", "chosen", "area"),
    [
        (None, "first", LEFT_HALF),  # before any picture, it is that of the camera that was chosen
        (None, "second", WHOLE),
        ("second", "second", LEFT_HALF),  # which --camera had named
        ("second", "first", WHOLE),
    ],
)
def test_choosing_a_camera_keeps_only_an_area_that_is_its_own(dashboard, seen_through, chosen, area):
    watched = dashboard.table.watcher.area
    watched.choose_camera("first")
    watched.choose(LEFT_HALF)
    if seen_through:
        watched.is_lost_in(WIDE, BrowserCamera(seen_through))
    watched.choose_camera(chosen)
    assert watched.of(BrowserCamera(chosen)) == area


def test_a_camera_that_is_watched_whole_may_be_turned(dashboard):
    watched = dashboard.table.watcher.area
    assert [watched.is_lost_in(picture, BrowserCamera()) for picture in (WIDE, TALL)] == [False, False]
