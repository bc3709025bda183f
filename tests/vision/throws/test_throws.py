import json
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support.filmer import Filmer
from tests.support.watching import throws_in
from vision.reader.context import context_of
from vision.reader.faces import Face
from vision.reader.plane import Pose
from vision.reader.reader import shipped_reader
from vision.sources.camera import CameraError, Frame
from vision.sources.video import DamagedVideo, video_frames
from vision.throws import footage
from vision.throws.motion import Motion
from vision.throws.observer import Observer


def seen(*footage):
    return [
        (throw.thrown.values, sorted(die.value for die in throw.aside))
        for throw in throws_in(chain(*footage))
    ]


@pytest.mark.parametrize("fps", [8, 30, 60])
def test_only_throws_are_reported(fps):
    film = Filmer(fps, fps=fps, kind="white")

    def footage():
        yield from chain(film.wait(0.3), film.throw([1, 1, 5, 2, 4]), film.wait(0.7))
        film.shake(2)
        yield from chain(film.wait(1), film.nudge(), film.cover(1))
        film.change_light()
        yield from chain(film.wait(1), film.set_aside([1, 5]), film.pick_up(), film.wait(0.6))
        yield from chain(film.throw([6, 3, 3]), film.wait(0.7), film.pick_up([3, 3]), film.wait(1.6))

    assert seen(footage()) == [([1, 1, 2, 4, 5], []), ([3, 3, 6], [1, 5])]


def test_the_same_values_twice_are_two_throws():
    film = Filmer(3, fps=15, kind="white")
    steps = [
        step
        for _ in range(2)
        for step in (film.wait(0.5), film.throw([2, 6]), film.wait(0.7), film.pick_up())
    ]
    assert seen(*steps) == [([2, 6], [])] * 2


def test_a_die_that_arrives_late_joins_its_throw():
    film = Filmer(4, fps=15, kind="white")
    footage = film.wait(0.3), film.throw([4]), film.wait(0.1), film.throw([6]), film.wait(0.6)
    assert seen(*footage) == [([4, 6], [])]


def test_dice_that_lie_there_from_the_start_are_no_throw():
    film = Filmer(5, fps=15, kind="white")
    list(film.throw([1, 2, 3]))
    assert seen(film.wait(2)) == []


def test_dice_from_under_a_cup_are_a_throw():
    film = Filmer(6, fps=10, kind="white", steady=True)
    empty = next(film.wait(0.1)).picture
    *_, (_, dice, _) = chain(film.throw([1, 2, 3, 3, 6]), film.wait(0.2))
    cup = np.full_like(empty, (20, 40, 90))
    pictures = [empty] * 5 + [cup] * 10 + [dice] * 8 + [cup] * 10 + [dice] * 8
    assert seen(Frame(index / 10, picture) for index, picture in enumerate(pictures)) == [
        ([1, 2, 3, 3, 6], [])
    ]


def test_a_hand_that_passes_for_a_huge_die_does_not_hide_the_next_throw(monkeypatch):
    film, reader, fooled = Filmer(4, fps=15, kind="white"), shipped_reader(), []

    def footage():
        yield from chain(film.wait(0.3), film.throw([5]), film.wait(4))
        place = complex(*film.loose[0].place)

        def huge_die(pyramid):
            pips = np.array([(place.real + dx, place.imag + dy) for dx in (-40, 40) for dy in (-40, 40)])
            fooled.append(Face(0.99, Pose(place, 150, 0), np.eye(9)[4].tolist(), 0, pips, pyramid))
            return context_of(fooled[-1:])

        covering = film.cover(0.6)
        yield from islice(covering, 4)
        film.loose.clear()
        with monkeypatch.context() as patch:
            patch.setattr(reader.searcher, "search", huge_die)
            yield from islice(covering, 8)
        yield from chain(covering, film.throw([1, 2, 6]), film.wait(0.6))

    assert [values for values, _ in seen(footage())] == [[5], [1, 2, 6]]
    assert fooled


def banded(frame, across=False):
    """8% of flicker from an LED lamp, in bands that crawl over the picture."""
    lines = np.arange(frame.picture.shape[across])
    bands = 1 + 0.08 * np.sin(lines / 14 + 47 * frame.t)
    return frame.picture * (bands[:, None] if across else bands[:, None, None])


@pytest.mark.parametrize(
    "room",
    [
        banded,
        lambda frame: banded(frame, across=True),
        lambda frame: frame.picture * (0.35 if 2.4 < frame.t < 6.5 else 1),
        lambda frame: frame.picture * (0.8 + 0.2 * np.cos(int(frame.t * 1.3) + np.array([0, 2, 4]))),
    ],
    ids=["an LED lamp", "the same with the phone on its side", "a light switched off and on", "a television"],
)
def test_the_light_of_a_living_room_changes_nothing(room):
    film = Filmer(8, fps=15, kind="white", felt=True)
    footage = chain(
        *(film.wait(0.3), film.throw([1, 1, 5, 2, 4]), film.wait(2), film.set_aside([1, 5])),
        *(film.pick_up(), film.wait(0.6), film.throw([6, 3, 3]), film.wait(2)),
    )
    lit = (frame._replace(picture=room(frame).clip(0, 255).astype(np.uint8)) for frame in footage)
    assert seen(lit) == [([1, 1, 2, 4, 5], []), ([3, 3, 6], [1, 5])]


def test_a_still_table_is_not_read_again(monkeypatch):
    film, reader, looks = Filmer(8, fps=15, kind="white", felt=True), shipped_reader(), []
    observer, look = Observer(reader), reader.searcher.look
    monkeypatch.setattr(reader.searcher, "look", lambda *given: looks.append(film.t) or look(*given))
    for frame in chain(film.wait(0.3), film.throw([1, 2, 4]), film.wait(4)):
        observer.observe(frame)
    assert observer.reading.values == [1, 2, 4]
    assert max(looks) < film.t - 2


@pytest.mark.parametrize("across", [False, True])
def test_flicker_is_no_motion(across):
    frames = Filmer(8, fps=15, kind="white", felt=True, steady=True).wait(1)
    first, *others = ((1.5 * banded(frame, across)).clip(0, 255).astype(np.uint8) for frame in frames)
    assert (cv2.absdiff(first, others[0]) > 12).any(axis=2).mean() > 0.1
    motion = Motion(first)
    assert [motion.changes_in(picture).any() for picture in others] == [False] * 14


@pytest.mark.parametrize("data", [b"", b"not a video"])
def test_files_that_are_no_video(data, tmp_path):
    (tmp_path / "clip.mp4").write_bytes(data)
    with pytest.raises(CameraError, match="not a video"):
        list(video_frames(tmp_path / "clip.mp4"))


def scored(real, kind):
    """The seconds from rest to report for each throw that was caught, and each other report with its clip."""
    delays, extra = [], []
    for row in map(json.loads, (real / f"{kind}.jsonl").read_text().splitlines()):
        reports = []
        with suppress(DamagedVideo):
            reports.extend(footage.throws_in(video_frames(real / row["file"]), shipped_reader()))
        for throw in row["throws"]:
            lying = (r for r in reports if throw["rest_s"] - 0.3 <= r.t <= throw["until_s"] + 0.3)
            if caught := next((r for r in lying if r.thrown.values == throw["values"]), None):
                reports.remove(caught)
                delays += [] if throw.get("optional") else [caught.t - throw["rest_s"]]
        extra += [(Path(row["file"]).stem, report) for report in reports]
    return delays, extra


def test_real_clips(real):
    delays, extra = scored(real, "videos")
    assert (len(delays), extra) == (7, [])
    assert max(delays) <= 0.4  # footage time, which does not depend on how fast this machine is


def test_real_handling_is_never_a_sure_and_wrong_throw(real):
    """What else is reported is one unsure reading of each other throw, whose dice the picture's edge cuts."""
    delays, extra = scored(real, "hard_videos")
    assert len(delays) >= 2  # a third hangs on one die of 17 pixels, and comes and goes with a frame's timing
    assert len(delays) + len(extra) <= 8
    assert {(clip, report.t > 6, report.thrown.sure) for clip, report in extra} <= {
        ("epanemu_1", True, False)
    }


def test_real_dice_that_no_hand_is_seen_to_throw_and_a_toy_that_is_no_die(real):
    delays, extra = scored(real, "more_videos")
    assert (len(delays), extra) == (4, [])
