"""How numerals and taught faces are weighed, with a stand-in for the mark reader's network."""

import cv2
import numpy as np
import pytest

from vision.reader.inputs import PATCH_PIXELS, marks_input
from vision.reader.marks import MarkReader, TaughtFace, is_face_crop
from vision.reader.outputs import NO_NUMERAL
from vision.reader.reading import UNKNOWN


def png(side=PATCH_PIXELS):
    return cv2.imencode(".png", np.zeros((side, side, 3), np.uint8))[1].tobytes()


@pytest.mark.parametrize(
    ("numeral", "similarity", "value", "sure", "is_read"),
    [
        (4, 0, 4, True, True),
        (NO_NUMERAL, 0, UNKNOWN, False, True),
        (4, 0.9, 6, True, False),  # a taught face comes before a numeral
        (NO_NUMERAL, 0.66, 6, False, False),  # a faint likeness is a guess
        (4, 0.66, 4, False, True),  # and does not outweigh a plain numeral
    ],
)
def test_a_mark_is_a_taught_face_or_else_a_numeral(numeral, similarity, value, sure, is_read):
    marks = MarkReader(lambda name: lambda batch: (10 * np.eye(7)[[numeral] * len(batch)], None))
    marks.similarity = lambda one, other: similarity
    mark = marks.read(png(), [TaughtFace(6, b"a six")])
    assert (mark.value, mark.sure, mark.numeral) == (value, sure, is_read)
    assert sum(mark.chances) == pytest.approx(1)


def test_only_a_whole_picture_of_the_right_size_is_a_face_crop():
    assert [is_face_crop(crop) for crop in (png(), png(2 * PATCH_PIXELS), png()[:40])] == [True, False, False]


def test_a_mark_is_the_same_in_any_ink_on_any_die():
    def star(body, ink):
        crop = np.full((PATCH_PIXELS, PATCH_PIXELS, 3), body, np.uint8)
        return cv2.drawMarker(crop, (24, 24), ink, cv2.MARKER_STAR, 30, 2)

    plain, coloured = marks_input([star((255, 255, 255), (0, 0, 0)), star((40, 200, 230), (20, 0, 90))])
    assert np.abs(plain - coloured).max() < 0.1
