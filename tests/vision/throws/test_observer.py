"""Which frames are observed, and what is read again, with a stand-in for the networks."""

import numpy as np
import pytest

from vision.reader.context import Context
from vision.reader.faces import Face
from vision.reader.finder import Proposal
from vision.reader.outputs import FOREGROUND, HANDS
from vision.reader.plane import Plane, Pose
from vision.reader.reading import Die, Reading
from vision.sources.camera import Frame
from vision.throws.observer import Observer

SIZE, HERE, THERE = 12, 60 + 50j, 130 + 50j
BARE = np.full((108, 192, 3), 60, np.uint8)


class Table:
    """It is the reader too. It sees the `dice` that it is given, which are white squares in its pictures."""

    def __init__(self, dice=()):
        self.dice, self.size, self.faces, self.plain = dict(dice), SIZE, (), True
        self.searcher, self.observer = self, Observer(self)
        self.t, self.work = 0, []
        self.finds_things, self.arm = True, 0  # the columns that an arm covers, from the left

    def picture(self):
        picture = BARE.copy()
        for place, value in self.dice.items():
            picture[int(place.imag) - 6 :][:12, int(place.real) - 6 :][:, :12] = 250 - 25 * value
        picture[44:56, : self.arm] = 20
        picture[0, 0] += round(20 * self.t) % 3  # a sensor's noise
        return picture

    def wait(self, seconds, step=0.1):
        """Returns the values that are read at the end."""
        self.work.clear()
        for _ in range(round(seconds / step)):
            self.t += step
            self.observer.observe(Frame(self.t, self.picture()))
        return self.observer.reading.values

    def taught(self):
        return self.faces

    def hand_finder(self, batch):
        logits = np.full((1, 2, 54, 96), -9.0)
        logits[0, FOREGROUND, self.picture()[::2, ::2, 0] > 70] = 9
        logits[0, HANDS, 14:36, : self.arm // 2] = 9
        return [logits if self.finds_things else np.full_like(logits, -9)]

    def _face(self, place):
        chances = np.eye(9)[8] * (1 if self.plain else 0.8)
        return Face(0.9, Pose(place, self.size, 0), chances.tolist(), 0, np.empty((0, 2)), self.pyramid)

    def search(self, pyramid):
        self.work.append("search")
        self.pyramid = pyramid
        faces = [self._face(place) for place in self.dice]
        return Context(faces, faces, Plane(faces[0].pose) if faces else None, [])

    def propose(self, pyramid, plane, window, close):
        return [Proposal(0.9, place, self.size) for place in self.dice if self._suits(plane)]

    def _suits(self, plane):
        return 0.7 < self.size / plane.middle.size < 1.4

    def look(self, pyramid, proposals, plane, augmentation):
        self.work += [augmentation] * len(proposals)
        seen = (at for each in proposals for at in self.dice if abs(at - each.place) < 4)
        return [self._face(at) for at in seen if self._suits(plane)]

    def judge(self, context):
        self.work.append("judge")
        poses = [face.pose for face in context.candidates]
        dice = (Die(self.dice.get(at, 0), at.real, at.imag, size, 1) for at, size, _ in poses)
        return Reading.of(dice), context.candidates

    @property
    def looks(self):
        return [each for each in self.work if isinstance(each, int)]


def observed(*frames):
    """For each frame, whether it begins a view, or None if it is passed over."""
    observer = Observer(Table())
    return [seen and seen.after_gap for seen in map(observer.observe, frames)]


@pytest.mark.parametrize(
    ("second", "after_gap"),
    [
        (Frame(10.1, BARE), False),
        (Frame(10.01, BARE), None),  # too soon to show anything new
        (Frame(14, BARE), True),
        (Frame(5, BARE), True),  # the camera's clock has started again
        (Frame(10.1, BARE, view=1), True),
        (Frame(10.1, BARE[:, :150]), True),
    ],
)
def test_whether_a_frame_follows_from_the_last(second, after_gap):
    assert observed(Frame(10, BARE), second) == [True, after_gap]


def test_a_frame_that_is_sent_again_is_passed_over_unless_it_is_a_still_picture():
    pictures = [BARE, BARE + 1, BARE + 1, BARE, BARE, BARE, BARE]
    seen = observed(*(Frame(number / 10, picture) for number, picture in enumerate(pictures)))
    assert seen == [True, False, None, False, None, None, False]


def test_the_first_frame_is_read_and_is_forgotten_when_sight_is_lost():
    table = Table({HERE: 4})
    assert table.wait(0.1) == [4]
    table.observer.lose_sight()
    assert table.observer.reading.values == []
    assert table.observer.observe(Frame(0.2, BARE)).after_gap


def test_the_reading_follows_dice_that_come_and_go():
    table, readings = Table(), []
    for table.dice in ({}, {HERE: 4}, {HERE: 4, THERE: 2}, {THERE: 2}):
        readings.append(table.wait(0.5))
    assert readings == [[], [4], [2, 4], [2]]


@pytest.mark.parametrize(("plain", "least", "most"), [(True, 1, 2), (False, 5, 12)])
def test_a_die_at_rest_gets_a_few_different_looks_and_an_unclear_one_more(plain, least, most):
    table = Table({HERE: 4})
    table.plain = plain
    table.wait(1.3)
    assert least <= len(table.looks) == len(set(table.looks)) <= most
    assert (table.wait(0.2), table.work) == ([4], [])


def test_a_still_table_is_judged_again_when_a_face_is_taught():
    table = Table({HERE: 4})
    table.wait(0.5)
    table.faces = ("a face",)
    table.wait(0.2)
    assert table.work == ["judge"]


def test_a_die_that_the_hand_finder_misses_is_read_all_the_same():
    table = Table({HERE: 4})
    table.wait(0.1)
    table.dice[THERE], table.finds_things = 2, False
    assert table.wait(0.5) == [2, 4]


@pytest.mark.parametrize(
    ("dice", "arms", "looks"),
    [
        ([THERE] * 6, [0, 20, 24, 28, 32, 36], 4),  # only an arm moves
        ([HERE] * 6, [0, 34, 38, 42, 46, 50], 6),  # near a die
        ([THERE + step for step in range(0, 48, 8)], [0, 20, 24, 28, 32, 36], 6),  # and a die rolls
    ],
)
def test_frames_are_passed_over_only_while_an_arm_moves_far_from_the_dice(dice, arms, looks):
    table, seen = Table(), []
    for number, (place, table.arm) in enumerate(zip(dice, arms, strict=True)):
        table.dice = {place: 4}
        seen.append(table.observer.observe(Frame(number * 0.06, table.picture())))
    assert len(list(filter(None, seen))) == looks


ROW = {20 + 20 * number + 90j: 1 for number in range(8)}  # enough dice to trust their plane


def test_once_the_plane_is_trusted_new_dice_are_read_without_a_search():
    table = Table(ROW)
    table.wait(0.1)
    table.dice = {HERE: 4}
    assert (table.wait(0.4), "search" in table.work) == ([4], False)


def test_dice_are_found_again_after_the_camera_was_moved_much_closer():
    table = Table(ROW)
    table.wait(0.1)
    table.dice, table.size = {HERE: 4}, 2 * SIZE
    assert table.wait(3.5, step=0.5) == []
    table.dice = {THERE: 2}
    assert table.wait(0.2) == [2]
    table.dice[HERE] = 3
    assert (table.wait(0.1), "search" in table.work) == ([2, 3], False)


def test_a_hand_that_was_found_is_looked_for_again_though_nothing_moves():
    table, hands = Table(), []
    for t, table.arm, table.finds_things in [(0, 0, True), (0.1, 40, True), (0.3, 40, False), (1, 40, False)]:
        table.t = t
        hands.append(table.observer.observe(Frame(t, table.picture())).hands.any())
    assert hands == [False, True, True, False]
