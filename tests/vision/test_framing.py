from itertools import cycle, groupby, islice

import cv2
import numpy as np
import pytest

from tests.support.samples import SAMPLES
from vision import load_image, read_dice
from vision.framing import Adviser, remedy_for
from vision.reader.reading import Die, Doubt, Reading

WHITE = load_image(SAMPLES / "01-white.jpg")
SQUARES = (
    np.repeat((np.indices((200, 200)) // 8).sum(axis=0) % 2 * 255, 3).reshape(200, 200, 3).astype(np.uint8)
)
SMOOTH = np.tile(np.linspace(0, 255, 200, dtype=np.uint8)[None, :, None], (200, 1, 3))
PICTURES = {"sharp": SQUARES, "blurred": SMOOTH, "dark": SQUARES // 8}
FPS = 20


def reading(doubt=None, size=40, count=5):
    return Reading.of(Die(1, 100, 100, size, 1.0, doubt=None if n else doubt) for n in range(count))


SURE, LOW, NONE = reading(), reading(Doubt.TOO_LOW), reading(count=0)


@pytest.mark.parametrize("picture", PICTURES)
@pytest.mark.parametrize("size", [14, 40])
def test_nothing_is_asked_of_a_camera_that_reads_for_sure(picture, size):
    assert remedy_for(PICTURES[picture], reading(size=size)) == ""


@pytest.mark.parametrize(
    ("picture", "read", "remedy"),
    [
        ("sharp", LOW, "stand it on two books"),
        ("blurred", reading(Doubt.TOO_LOW, size=14), "stand it on two books"),  # one thing at a time
        ("sharp", Reading(LOW.dice + reading(Doubt.CUT_OFF).dice), "stand it on two books"),
        ("sharp", reading(Doubt.UNSURE, size=14), "too small: move the camera a hand's length closer"),
        ("blurred", reading(Doubt.UNSURE), "wipe the lens"),
        ("dark", reading(Doubt.UNSURE), "add a lamp"),
        ("dark", NONE, "add a lamp"),
        ("sharp", NONE, "lay some in view"),
        ("sharp", reading(Doubt.CUT_OFF), "turn the camera"),
        ("dark", reading(Doubt.COCKED, size=14), Doubt.COCKED),  # neither light nor size is the cause
        ("sharp", reading(Doubt.GLARE), Doubt.GLARE),
    ],
)
def test_an_unsure_reading_gets_the_remedy_for_its_cause(picture, read, remedy):
    assert remedy in remedy_for(PICTURES[picture], read)


def test_the_readers_own_doubts_lead_to_their_remedies():
    def remedy(picture):
        return remedy_for(picture, read_dice(picture))

    assert remedy(WHITE) == ""
    assert "too dark" in remedy(np.full_like(WHITE, 8))
    assert "closer" in remedy(cv2.resize(WHITE, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA))


def said(*spells):
    """Each thing that is said in turn, over spells of so many seconds of these readings, frame by frame."""
    adviser, words = Adviser(), []
    frames = (read for seconds, *reads in spells for read in islice(cycle(reads), round(seconds * FPS)))
    for number, read in enumerate(frames):
        adviser.see(number / FPS, SQUARES, read)
        words.append(adviser.advice.words)
    return [text for text, _ in groupby(words)]


FOUND, PLACED = "Dice found: 5.", "The camera is well placed."
WELL, BOOKS = f"{FOUND} {PLACED}", f"{FOUND} {remedy_for(SQUARES, LOW)}"


@pytest.mark.parametrize(
    ("spells", "words"),
    [
        ([(3, SURE), (0.8, LOW), (3, SURE)], [FOUND, WELL]),  # a throw's tumble
        ([(3, SURE), (0.6, NONE), (3, SURE)], [FOUND, WELL]),  # a hand passes
        ([(3, SURE), (4, NONE), (3, SURE)], [FOUND, WELL, PLACED, WELL]),  # they are shaken, and thrown
        ([(3, SURE), (8, NONE)], [FOUND, WELL, PLACED, remedy_for(SQUARES, NONE)]),
        ([(0.5, SURE), (2, NONE)], [FOUND, remedy_for(SQUARES, NONE)]),  # they went before any verdict
        ([(2, LOW), (6, *[SURE] * 10, *[LOW] * 4, *[reading(Doubt.GLARE)] * 3)], [FOUND, BOOKS]),
        ([(0.25, LOW), (3, SURE)], [FOUND, WELL]),  # the dice were still rolling at first
        ([(3, SURE), (20, *[SURE] * 9, *[LOW] * 8)], [FOUND, WELL]),  # on the edge, from either side
        ([(3, LOW), (20, *[SURE] * 9, *[LOW] * 8)], [FOUND, BOOKS]),
        ([(3, LOW), (20, *[LOW] * 9, *[reading(Doubt.UNSURE, count=4)] * 6)], [FOUND, BOOKS]),
        ([(3, SURE), (3, LOW), (3, SURE)], [FOUND, WELL, BOOKS, WELL]),  # it is lowered, and raised again
    ],
)
def test_advice_changes_with_the_camera_and_not_with_each_frame(spells, words):
    assert said(*spells) == words


def test_advice_follows_a_camera_whose_clock_starts_again():
    adviser = Adviser()
    for start, read in [(1000, LOW), (0, SURE)]:
        for number in range(2 * FPS):
            adviser.see(start + number / FPS, SQUARES, read)
    assert adviser.advice == (WELL, (1,) * 5, True)
