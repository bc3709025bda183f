"""Rates over seeded renders, each of other dice on another table. Many are dim, blurred or crowded."""

from contextlib import suppress

import numpy as np
import pytest

from vision import read_dice
from vision.reader.reader import shipped_reader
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
