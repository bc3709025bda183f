import cv2
import numpy as np
import pytest

from vision.sources.camera import CameraError, Status
from vision.sources.video import DamagedVideo, Video, video_frames

KINDS = {"avi": "MJPG", "mkv": "MJPG", "mov": "jpeg"}


def filmed(folder, suffix, frames=100):
    file, rng = folder / f"game.{suffix}", np.random.default_rng(0)
    writer = cv2.VideoWriter(str(file), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*KINDS[suffix]), 10, (64, 48))
    for _ in range(frames):
        writer.write(rng.integers(256, size=(48, 64, 3), dtype=np.uint8))
    writer.release()
    return file


def played(file):
    """The times of its frames, and what was said at the end."""
    times = []
    try:
        times.extend(frame.t for frame in video_frames(file))
    except DamagedVideo as error:
        return times, str(error)
    return times, ""


@pytest.mark.parametrize("suffix", KINDS)
def test_a_whole_file_plays_without_a_word(tmp_path, suffix):
    file = filmed(tmp_path, suffix)
    assert played(file) == (pytest.approx(np.arange(100) / 10), "")
    file.write_bytes(file.read_bytes() + b"a maker's own trailer")
    assert played(file)[1] == ""


@pytest.mark.parametrize("suffix", ["mkv", "mov"])
def test_damage_is_read_past_and_then_told(tmp_path, suffix):
    file = filmed(tmp_path, suffix)
    data = bytearray(file.read_bytes())
    spot = slice(len(data) * 40 // 100, len(data) * 55 // 100)
    data[spot] = bytes(len(data[spot]))
    file.write_bytes(data)
    times, told = played(file)
    assert times[-1] == pytest.approx(9.9)
    assert told.startswith(f"game.{suffix} is damaged at ")
    assert float(told.split()[4]) == pytest.approx(4, abs=0.3)


@pytest.mark.parametrize("suffix", ["avi", "mkv"])
def test_a_file_that_is_cut_off_gives_what_it_has_and_says_so(tmp_path, suffix):
    file = filmed(tmp_path, suffix)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    times, told = played(file)
    assert 45 < len(times) < 55
    assert f"is cut off at {times[-1]:.1f} s" in told


def test_a_file_that_has_lost_its_index_is_called_cut_off(tmp_path):
    file = filmed(tmp_path, "mov")
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(CameraError, match="it is cut off"):
        list(video_frames(file))


def test_as_a_camera_it_ends_with_the_damage_as_its_trouble(tmp_path):
    file = filmed(tmp_path, "mkv", frames=6)
    file.write_bytes(file.read_bytes()[:-3000])
    camera = Video(str(file))
    while camera.status != Status.ENDED:
        camera.read(1)
    assert "cut off" in camera.trouble
