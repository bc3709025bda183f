"""The camera's picture, as the pages get it."""

from types import SimpleNamespace

import numpy as np
import pytest

from vision import load_image
from vision.framing import WHOLE
from vision.reader.reading import Reading
from web.live.previews import Previews, View

STRIPES = np.tile(np.uint8(255 * (np.arange(240) // 10 % 2))[:, None], (120, 1, 3))


def view_of(picture, area_lost=False):
    return View(picture, picture, WHOLE, Reading(()), area_lost)


def shows_stripes(jpeg):
    return np.ptp(load_image(jpeg)) > 100


@pytest.mark.parametrize("area_lost", [False, True])
def test_the_picture_is_blurred_and_the_advice_says_why_only_if_the_area_is_lost(area_lost):
    (previews := Previews()).show(0, view_of(STRIPES, area_lost))
    assert shows_stripes(previews.watched_part()) != area_lost
    assert ("has turned" in previews.advice[0]) == area_lost


def test_screens_that_ask_at_once_share_a_drawing_and_a_later_one_gets_the_new_frame(monkeypatch):
    previews, shown = Previews(), []
    for now, picture in [(10, STRIPES), (10.01, 0 * STRIPES), (11, 0 * STRIPES)]:
        monkeypatch.setattr("web.live.previews.time", SimpleNamespace(monotonic=lambda now=now: now))
        previews.show(now, view_of(picture))
        shown.append(shows_stripes(previews.watched_part()))
    assert shown == [True, True, False]
