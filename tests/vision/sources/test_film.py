from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from vision.sources.film import FilmFull, FilmWriter, Label, copy_of, label_of
from vision.sources.video import DamagedVideo, video_frames

ROOMY = 10**9


def grey(level, width=64, height=48):
    return np.full((height, width, 3), level, np.uint8)


def film(path, times, picture=None):
    with closing(FilmWriter(path, ROOMY)) as writer:
        for number, t in enumerate(times):
            writer.add(t, grey(10 * number) if picture is None else picture)


def times_of(path):
    return [round(frame.t, 3) for frame in video_frames(path)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gäme.mkv"


def test_uneven_frames_keep_their_own_times_and_pictures(path):
    film(path, [500, 500.04, 500.05, 500.3, 502.1, 502.133])
    assert times_of(path) == [0, 0.04, 0.05, 0.3, 2.1, 2.133]
    assert [frame.picture.mean() for frame in video_frames(path)] == pytest.approx(range(0, 60, 10), abs=2)
    assert {frame.view for frame in video_frames(path)} == {0}


def test_colours_and_odd_sizes_are_kept(path):
    picture = np.full((47, 63, 3), (250, 120, 5), np.uint8)
    film(path, [0], picture)
    [frame] = video_frames(path)
    assert np.abs(frame.picture.astype(int) - picture).max() <= 4


@pytest.mark.parametrize("later", [7200, 3], ids=["a long silence", "another clock"])
def test_a_gap_is_a_short_break_and_no_damage(path, later):
    film(path, [100, 100.1, later, later + 0.1])
    assert [(round(t, 3), view) for t, _, view in video_frames(path)] == [
        (0, 0),
        (0.1, 0),
        (3.1, 1),
        (3.2, 1),
    ]


@pytest.mark.parametrize("size", [(32, 20), (96, 192)])
def test_a_picture_of_another_size_keeps_its_own(path, size):
    film(path, [0])
    film(path, [0], grey(200, *size))
    first, second = video_frames(path)
    assert (first.picture.shape, second.picture.shape) == ((48, 64, 3), (*size[::-1], 3))
    assert second.picture.min() == pytest.approx(200, abs=2)


def test_a_film_plays_and_goes_on_wherever_its_writer_was_killed(path, tmp_path):
    with closing(FilmWriter(path, ROOMY)) as writer:
        writer.add(0, grey(0))
        writer.add(0.1, grey(50))
        before = path.read_bytes()
        writer.add(0.2, grey(99))
        third = path.read_bytes()[len(before) :]
    killed = tmp_path / "killed.mkv"
    for written in (0, 3, 14, 40, len(third) - 1):
        killed.write_bytes(before + third[:written])
        assert times_of(killed) == [0, 0.1]
        assert b"".join(copy_of(killed)) == before
        film(killed, [9, 9.1])
        assert times_of(killed) == [0, 0.1, 3.1, 3.2]


def test_a_copy_made_while_it_is_written_is_whole(path, tmp_path):
    with closing(FilmWriter(path, ROOMY)) as writer:
        writer.add(0, grey(0))
        chunks = copy_of(path)
        first = next(chunks)
        writer.add(0.1, grey(50))
        (copy := tmp_path / "copy.mkv").write_bytes(first + b"".join(chunks))
    assert (times_of(copy), times_of(path)) == ([0], [0, 0.1])


def test_a_film_never_passes_its_size(path):
    def fill(writer):
        for number in range(100):
            writer.add(number / 10, grey(number))

    with closing(FilmWriter(path, 5000)) as writer, pytest.raises(FilmFull):
        fill(writer)
    assert 4000 < path.stat().st_size <= 5000
    assert len(times_of(path)) == label_of(path).frames


@pytest.mark.parametrize(("harm", "told"), [("zeroed", "is damaged"), ("cut", "is cut off")])
def test_real_damage_is_still_told(path, harm, told):
    film(path, np.arange(20) / 10)
    data = path.read_bytes()
    half = len(data) // 2
    path.write_bytes(data[:half] + (bytes(3000) + data[half + 3000 :] if harm == "zeroed" else b""))
    with pytest.raises(DamagedVideo, match=told):
        times_of(path)


def test_a_file_that_is_no_film_is_not_written_over(path):
    path.write_bytes(other := b"something else" * 100)
    with pytest.raises(OSError, match="damaged"):
        FilmWriter(path, ROOMY)
    assert (label_of(path), path.read_bytes(), b"".join(copy_of(path))) == (None, other, other)


def test_a_stored_film_is_still_known():
    stored = Path(__file__).parents[2] / "fixtures" / "film.mkv"
    assert label_of(stored)._replace(began=0, ended=0, frame_bytes=0) == Label(0, 0, 64, 48, 3, 3100)
    assert times_of(stored) == [0, 0.1, 3.1]


def test_a_break_is_left_however_soon_the_next_frame_comes(path):
    with closing(FilmWriter(path, ROOMY)) as writer:
        writer.add(0, grey(0))
        writer.leave_a_break()
        writer.add(0.1, grey(0))
    assert label_of(path).milliseconds == 3000


def test_a_film_begins_at_zero_and_ends_when_it_is_closed(path, monkeypatch):
    monkeypatch.setattr("vision.sources.film.time", SimpleNamespace(time=iter([1000, 1060]).__next__))
    film(path, [500])
    assert label_of(path)._replace(frame_bytes=0) == Label(1000, 1060, 64, 48, frames=1, milliseconds=0)


def test_closing_drops_a_frame_that_was_half_written(path):
    film(path, [0])
    whole = path.stat().st_size
    path.write_bytes(path.read_bytes() + b"half a frame")
    film(path, [])
    assert path.stat().st_size == whole


def test_a_film_that_got_no_frame_can_still_be_begun(path):
    film(path, [])
    film(path, [0])
    assert label_of(path).frames == 1


def test_a_film_can_be_added_to_when_the_disk_was_full_at_its_first_frame(path):
    writer = FilmWriter(path, ROOMY)
    write = writer._file.write

    def write_until_full(data):
        write(data[: 1000 - writer._file.tell()])
        if writer._file.tell() == 1000:
            raise OSError("the disk is full")

    writer._file.write = write_until_full
    with pytest.raises(OSError, match="full"), closing(writer):
        writer.add(0, grey(0, 640, 480))
    film(path, [0])
    assert label_of(path).frames == 1


@pytest.mark.parametrize("data", [bytes(2000), b"\xff" * 2000], ids=["zeros", "ones"])
def test_a_file_of_any_bytes_has_no_label(path, data):
    path.write_bytes(data)
    assert label_of(path) is None
