"""Rates over seeded renders, each of other dice on another table. Many are dim, blurred or crowded."""

from contextlib import suppress

import numpy as np
import pytest

from vision import read_dice
from vision.reader.reader import shipped_reader
from vision.reader.reading import UNKNOWN, Die, Doubt, Reading
from vision.reader.teaching import CannotTeach, learned_from
from vision.synthetic.own_dice import OwnDice
from vision.synthetic.solids import EMBLEM


def sets_of(style, count):
    return [
        OwnDice(np.random.default_rng([7, seed]), style, "white" if seed % 2 else "coloured")
        for seed in range(count)
    ]


def in_view(scene):
    return scene.dice[scene.dice["shown"] > 0.9]


def at(label, dice):
    x, y, size = label["place"]
    return next((die for die in dice if np.hypot(die.x - x, die.y - y) < 0.35 * size), None)


@pytest.mark.parametrize("style", ["one emblem", "symbols"])
def test_a_face_that_cannot_be_read_is_unknown_and_never_left_out_of_a_sure_reading(style):
    found = []
    for scene in (own.photo() for own in sets_of(style, 16)):
        reading = read_dice(scene.picture())
        emblems = [at(label, reading.unknown) for label in in_view(scene) if label["shows"] == EMBLEM]
        assert not (emblems and reading.sure)
        found += emblems
    assert sum(map(bool, found)) >= 0.75 * len(found) > 8


def test_numerals_are_read_with_no_teaching():
    read = [
        (label["value"], at(label, reading.dice))
        for scene in (own.photo() for own in sets_of("numerals", 16))
        for reading in [read_dice(scene.picture())]
        for label in in_view(scene)
    ]
    assert sum(bool(die) and die.value == value for value, die in read) >= 0.85 * len(read) > 50
    assert all(die.value == value for value, die in read if die and not die.doubt)


def test_a_face_is_known_from_one_example_and_others_stay_unknown():
    known, strangers = [], []
    for own in sets_of("symbols", 16):
        example = own.photo(1)
        taught = []
        with suppress(CannotTeach):
            taught = learned_from(shipped_reader(), example.picture(), example.dice["value"].tolist())
        if not taught:
            continue
        [face] = taught
        reader = shipped_reader().knowing(lambda face=face: [face])
        for scene in (own.photo(), own.photo()):
            found = reader.read(scene.picture()).found
            for label in in_view(scene):
                (known if label["value"] == face.value else strangers).append((face.value, at(label, found)))
    assert sum(bool(die) and die.value == value for value, die in known) >= 0.75 * len(known) > 12
    assert sum(bool(die) and not die.doubt for _, die in strangers) <= 0.04 * len(strangers)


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
            else Die(UNKNOWN, 0, 0, 1, 1, doubt=Doubt.UNKNOWN, crop=face.encode())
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
    ],
)
def test_a_photo_that_is_not_plain_teaches_nothing(faces, values, cause):
    with pytest.raises(CannotTeach, match=cause):
        learned_from(Shown(faces), None, list(map(int, values)))
