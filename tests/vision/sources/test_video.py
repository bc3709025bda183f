import gc
import itertools
import subprocess
import sys
import wave
from fractions import Fraction
from types import SimpleNamespace

import av
import cv2
import numpy as np
import pytest

from tests.support.running import ROOT
from vision.sources import ffmpeg
from vision.sources.camera import CameraError, Frame, Status
from vision.sources.video import DamagedVideo, Video, video_frames
from web.live.demo import DEMO_FILM

KINDS = {"avi": "MJPG", "mkv": "MJPG", "mov": "jpeg"}


def filmed(folder, suffix, frames=100):
    file, rng = folder / f"game.{suffix}", np.random.default_rng(0)
    writer = cv2.VideoWriter(str(file), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*KINDS[suffix]), 10, (64, 48))
    for _ in range(frames):
        writer.write(rng.integers(256, size=(48, 64, 3), dtype=np.uint8))
    writer.release()
    return file


def screen_recording(file, times, codec, sound_seconds=0):
    """It has a frame only where the screen changed."""
    rng = np.random.default_rng(0)
    with av.open(file, "w", metadata_encoding="latin-1") as out:
        out.metadata["title"] = "Café"
        video = out.add_stream(codec, 10, width=64, height=48, time_base=Fraction(1, 10))
        sound = sound_seconds and out.add_stream("aac", 8000)
        for t in times:
            frame = av.VideoFrame.from_ndarray(rng.integers(256, size=(48, 64, 3), dtype=np.uint8), "bgr24")
            frame.pts = round(10 * t)
            out.mux(video.encode(frame))
        out.mux(video.encode())
        if sound:
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_seconds), "f4"), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            out.mux(sound.encode(silence) + sound.encode())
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


@pytest.mark.parametrize(
    ("suffix", "codec", "sound_seconds"),
    [("mp4", "h264", 0), ("mp4", "h264", 25), ("mkv", "h264", 25), ("webm", "libvpx", 0), ("avi", "flv", 0)],
)
def test_a_variable_frame_rate_and_a_longer_sound_track_are_no_damage(tmp_path, suffix, codec, sound_seconds):
    times = [*np.arange(20) / 10, 7, 7.1, 7.2, 15, *np.arange(200, 210) / 10]
    given, told = played(screen_recording(tmp_path / f"screen.{suffix}", times, codec, sound_seconds))
    assert (given, told) == (pytest.approx(times, abs=0.002), "")


@pytest.mark.parametrize("quarter_turns", range(4))
def test_an_mp4_gives_the_frames_and_times_that_opencv_does(tmp_path, quarter_turns):
    data = DEMO_FILM.read_bytes()
    cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][quarter_turns]
    turn = b"".join((part << 16).to_bytes(4, signed=True) for part in (cos, sin, 0, -sin, cos))
    matrix = data.index(b"tkhd") + 44
    (file := tmp_path / "turned.mp4").write_bytes(data[:matrix] + turn + data[matrix + len(turn) :])
    capture = cv2.VideoCapture(str(file), cv2.CAP_FFMPEG)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    frames = video_frames(file)
    for _ in range(10):
        t, picture, _ = next(frames)
        assert picture.shape[:2] == ((960, 540) if sin else (540, 960))
        assert np.array_equal(picture, capture.read()[1])
        assert t == pytest.approx(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)


def test_playing_again_and_again_keeps_no_earlier_filter(tmp_path):
    file = filmed(tmp_path, "mkv", frames=2)
    for _ in range(5):
        played(file)
    assert sum(type(each) is av.filter.Graph for each in gc.get_objects()) <= 1


def test_the_dashboard_loads_no_second_ffmpeg_until_a_video_or_a_stream_is_played():
    script = "import sys, web.app, web.cli; sys.exit('av' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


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


@pytest.mark.parametrize(
    ("damage", "breaks_off", "faults"),
    [
        ([1, 3, 9.5], False, "damaged at 1.0 s, 3.0 s, 9.5 s"),
        ([1, 3, 5, 7], False, "damaged at 1.0 s, 3.0 s, 5.0 s and later"),
        ([1, 9.5], True, "damaged at 1.0 s, and cut off at 10.0 s"),  # the cut itself is no other damage
    ],
)
def test_the_words_for_several_faults(tmp_path, monkeypatch, damage, breaks_off, faults):
    def frames(address):
        yield from (Frame(0, None), Frame(10, None))
        if breaks_off:
            raise av.FFmpegError(0, "it cannot be read on")

    monkeypatch.setattr(
        ffmpeg, "Playback", lambda: SimpleNamespace(frames=frames, damage=damage, is_cut_off=False)
    )
    (file := tmp_path / "game.mp4").touch()
    assert played(file)[1].startswith(f"game.mp4 is {faults}. The rest")


def test_damage_in_two_places_is_told_as_two(tmp_path):
    file = filmed(tmp_path, "mov", frames=30)
    pieces = file.read_bytes().split(b"\xff\xd8\xff")  # each frame begins so
    for number in (6, 7, 26):
        pieces[number] = bytes(len(pieces[number]))
    file.write_bytes(b"\xff\xd8\xff".join(pieces))
    assert "is damaged at 0.4 s, 2.4 s. " in played(file)[1]


def test_a_video_starts_at_zero_and_a_still_spell_is_no_other_view(tmp_path):
    frames = video_frames(screen_recording(tmp_path / "late.ts", [5, 5.1, 9], "mpeg2video"))
    assert [(round(t, 2), view) for t, _, view in frames] == [(0, 0), (0.1, 0), (4, 0)]


def test_frames_without_times_come_at_the_video_s_rate(tmp_path):
    times, told = played(screen_recording(tmp_path / "raw.h264", [0, 0.1, 0.2], "h264"))
    assert (times, told) == (pytest.approx([0, 0.1, 0.2]), "")


def test_a_stream_s_time_limit_begins_again_with_each_picture(tmp_path, monkeypatch):
    monkeypatch.setattr(ffmpeg, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    assert len(list(ffmpeg.Playback((5, 5)).frames(str(filmed(tmp_path, "mkv", frames=9))))) == 9


def test_an_empty_file_and_one_with_only_sound_are_no_videos(tmp_path):
    (empty := tmp_path / "game.mp4").touch()
    with wave.open(str(sound := tmp_path / "game.wav"), "w") as out:
        out.setparams((1, 2, 8000, 0, "NONE", ""))
        out.writeframes(bytes(1600))
    for file, cause in [(empty, "it is empty"), (sound, "of another kind")]:
        with pytest.raises(CameraError, match=cause):
            played(file)
