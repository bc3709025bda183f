from itertools import chain

import pytest

from tests.support.command import run
from tests.support.filmed_games import write_video
from tests.support.filmer import Filmer


@pytest.mark.parametrize("command", [["watch"], ["replay", "--rules", "zonk", "--players", "Ann,Bo"]])
def test_a_damaged_video_is_scored_past_the_damage_and_then_fails(tmp_path, command):
    film = Filmer(2, fps=10, kind="white")
    frames = chain(film.wait(4), film.throw([1, 1, 2, 4, 5]), film.wait(2))
    write_video(video := tmp_path / "game.mov", frames, 10, "jpeg")
    data = bytearray(video.read_bytes())
    data[len(data) // 5 : len(data) // 4] = bytes(len(data) // 4 - len(data) // 5)
    video.write_bytes(data)
    result = run(*command, video, status=1)
    assert "1-1-2-4-5" in result.stdout
    assert "game.mov is damaged at" in result.stderr
