"""Films web/demo.mp4 again: `python -m tests.support.film_demo`. It needs ffmpeg."""

import subprocess

from tests.support.filmed_games import Players
from tests.support.filmer import Filmer
from web.live.demo import DEMO_FILM, DEMO_PLAYERS, DEMO_RULES

SEED = 3550  # a short game with a zonk, hits and a stolen win
FPS = 15


def demo_players(filmer):
    players = Players(SEED, DEMO_RULES, DEMO_PLAYERS, filmer, incidents=False, keep_aside=True, cups={1})
    players.linger = 1.6, 2.2
    return players


if __name__ == "__main__":
    players = demo_players(Filmer(11, size=(960, 540), fps=FPS, steady=True, kind="white", felt=True))
    # OpenCV's own encoders would make the file ten times the size.
    encode = (
        f"ffmpeg -y -v error -f rawvideo -pix_fmt bgr24 -s 960x540 -r {FPS} -i - -crf 27 -pix_fmt yuv420p"
    )
    with subprocess.Popen([*encode.split(), DEMO_FILM], stdin=subprocess.PIPE) as ffmpeg:
        for frame in players.frames():
            ffmpeg.stdin.write(frame.picture.tobytes())
