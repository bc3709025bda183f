"""Recordings play at their own speed, here by a clock that moves only while they wait."""

import numpy as np
import pytest

from vision.images import as_jpeg
from vision.sources import recording
from vision.sources.camera import Frame, Status
from vision.sources.kinds import open_camera
from vision.sources.recording import Recording

PHOTO = as_jpeg(np.zeros((8, 8, 3), np.uint8))


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds

    def times_of(self, camera, count):
        """When each of the next frames is given, to a reader that waits a tenth of a second at a time."""
        camera._closed, times = self, []
        while len(times) < count and camera.status != Status.ENDED:
            times += [self.now] if camera.read(0.1) else []
        return times


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(recording, "time", clock := Clock())
    return clock


def video(*times):
    return Recording("game.mp4", (Frame(t, None) for t in times))


def folder_of(path, **files):
    for name, data in files.items():
        (path / f"{name}.jpg").write_bytes(data)
    return open_camera(str(path))


def test_each_frame_comes_at_its_own_time(clock):
    assert clock.times_of(video(0, 0.05, 1, 1.5), 9) == pytest.approx([0, 0.05, 1, 1.5])


def test_a_video_stands_still_while_nobody_reads(clock):
    camera = video(0, 1, 2)
    clock.times_of(camera, 1)
    clock.wait(60)
    second, third = clock.times_of(camera, 2)
    assert (second, third) == (60, pytest.approx(61, abs=0.3))


def test_photos_are_two_seconds_apart_also_after_a_pause(clock, tmp_path):
    camera = folder_of(tmp_path, a=PHOTO, b=PHOTO, c=PHOTO, d=PHOTO)
    assert clock.times_of(camera, 2) == pytest.approx([0, 2])
    clock.wait(58)
    assert clock.times_of(camera, 9) == pytest.approx([60, 62])
    assert camera.trouble == ""


def test_a_recording_that_is_closed_gives_no_more():
    camera = video(0)
    camera.close()
    assert camera.read(1) is None


def test_photos_that_cannot_be_read_are_skipped_and_named_at_the_end(clock, tmp_path):
    camera = folder_of(tmp_path, a=b"", b=PHOTO, c=b"", d=PHOTO)
    assert len(clock.times_of(camera, 9)) == 2
    assert camera.trouble == "a.jpg: The file is empty. c.jpg: The file is empty."


def test_of_many_photos_that_cannot_be_read_the_first_few_are_named(tmp_path):
    camera = folder_of(tmp_path, **dict.fromkeys("abcde", b""))
    assert camera.read(0) is None
    assert camera.trouble.endswith("c.jpg: The file is empty. In all, 5 photos were skipped.")


def test_a_folder_without_photos_says_so(tmp_path):
    camera = folder_of(tmp_path)
    assert (camera.read(0), camera.trouble) == (None, f"There are no photos in {tmp_path.name}.")
