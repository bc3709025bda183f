"""Which face is worth what, with a stand-in for the networks."""

import pytest

from vision.reader.marks import TaughtFace
from vision.reader.reading import UNKNOWN, Die, Doubt, Reading
from vision.reader.teaching import CannotTeach, learned_from, with_taught

IN_BETWEEN = {
    "%": Die(2, 0, 0, 1, 0.6, pips=((0, 0), (1, 1)), doubt=Doubt.UNCLEAR, crop=b"%"),
    "#": Die(3, 0, 0, 1, 1, crop=b"#"),
    "?": Die(3, 0, 0, 1, 0.6, doubt=Doubt.UNFAMILIAR, crop=b"?"),
}


class Shown:
    """A reader that sees digits as pips, and letters as emblems."""

    def __init__(self, faces):
        self.marks, self.faces = self, faces

    def similarity(self, one, other):
        return float(one == other)

    def read(self, _):
        return Reading.of(
            Die(int(face), 0, 0, 1, 1)
            if face.isdigit()
            else IN_BETWEEN.get(face, Die(UNKNOWN, 0, 0, 1, 1, doubt=Doubt.UNKNOWN, crop=face.encode()))
            for face in self.faces
        )


@pytest.mark.parametrize(
    ("faces", "values", "taught"),
    [
        ("12aa5", "65216", {"a": 6}),
        ("abb", "414", {"a": 1, "b": 4}),
        ("ab", "33", {"a": 3, "b": 3}),
        ("123", "321", {}),
        ("1122334455aa", "112233444566", {"a": 6}),  # one die of many is misread
        ("1%a", "126", {"a": 6}),  # unsure pips that show a value given are taken at their word
        ("1%a", "166", {"%": 6, "a": 6}),  # and otherwise they were an emblem
        ("1#", "13", {}),  # a numeral that is read needs no teaching
        ("1?", "13", {"?": 3}),  # one that is unsure does
    ],
)
def test_which_face_is_which(faces, values, taught):
    learned = learned_from(Shown(faces), None, list(map(int, values)))
    assert {face.crop.decode(): face.value for face in learned} == taught


@pytest.mark.parametrize(
    ("faces", "values", "cause"),
    [
        ("ab", "16", "cannot tell which face is which"),
        ("aa", "16", "cannot tell which face is which"),
        ("1a", "166", "I find 2 dice in the photo, and the values are for 3"),
        ("12a", "456", "I read the pips as 1-2"),
        ("123456a", "123456", "I read the pips as 1-2-3-4-5-6"),  # no value is left for the new face
        ("abcdefg", "1111111", "one new face in each photo"),  # more faces than a die has
    ],
)
def test_a_photo_that_is_not_plain_teaches_nothing(faces, values, cause):
    with pytest.raises(CannotTeach, match=cause):
        learned_from(Shown(faces), None, list(map(int, values)))


@pytest.mark.parametrize(
    ("new", "kept"),
    [(TaughtFace(6, b"a"), False), (TaughtFace(1, b"a"), True), (TaughtFace(6, b"b"), True)],
    ids=["another value", "another example", "another face"],
)
def test_teaching_a_face_again_replaces_only_another_value(new, kept):
    old = TaughtFace(1, b"a")
    assert with_taught(Shown(""), [old], [new]) == [old] * kept + [new]
