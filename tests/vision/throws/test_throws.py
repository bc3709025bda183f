import json
from itertools import chain, islice

import numpy as np
import pytest

from tests.support.watching import throws_in
from vision.reader.reader import shipped_reader
from vision.reader.reading import Die, Reading
from vision.sources.camera import CameraError, Frame
from vision.sources.video import video_frames
from vision.synthetic.filmer import Filmer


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
    film, reader = Filmer(4, fps=15, kind="white"), shipped_reader()

    def footage():
        yield from chain(film.wait(0.3), film.throw([5]), film.wait(3))
        x, y = film.loose[0].place
        covering = film.cover(0.6)
        yield from islice(covering, 4)
        film.loose.clear()
        with monkeypatch.context() as patch:
            patch.setattr(reader, "read", lambda *_: Reading.of([Die(4, x, y, 150, 0.95)]))
            yield from islice(covering, 8)
        yield from chain(covering, film.throw([1, 2, 6]), film.wait(0.6))

    assert [values for values, _ in seen(footage())] == [[5], [1, 2, 6]]


@pytest.mark.parametrize("data", [b"", b"not a video"])
def test_files_that_are_no_video(data, tmp_path):
    (tmp_path / "clip.mp4").write_bytes(data)
    with pytest.raises(CameraError, match="not a video"):
        list(video_frames(tmp_path / "clip.mp4"))


def test_real_clips(real):
    for row in map(json.loads, (real / "videos.jsonl").read_text().splitlines()):
        optional = [throw["values"] for throw in row["throws"] if throw.get("optional")]
        reports = [r for r in throws_in(video_frames(real / row["file"])) if r.thrown.values not in optional]
        wanted = [throw for throw in row["throws"] if not throw.get("optional")]
        assert [report.thrown.values for report in reports] == [throw["values"] for throw in wanted]
        # Footage time, which does not depend on how fast this machine is.
        assert all(-0.3 <= r.t - throw["rest_s"] <= 0.4 for r, throw in zip(reports, wanted, strict=True))


def test_real_handling_is_never_a_sure_and_wrong_throw(real):
    for row in map(json.loads, (real / "hard_videos.jsonl").read_text().splitlines()):
        for report in throws_in(video_frames(real / row["file"])):
            lying = [
                throw for throw in row["throws"] if throw["rest_s"] - 0.5 < report.t < throw["until_s"] + 0.5
            ]
            assert row["throws"], (row["file"], report.t)
            assert not report.thrown.sure or [report.thrown.values] == [throw["values"] for throw in lying]
