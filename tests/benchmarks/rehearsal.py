"""The CPU time to score whole films, beside blob detection on each of their frames, decoding aside.

ZONKCAM_FILMS names a folder of them. Without it, the project's own filmer plays a game.
"""

import os
from pathlib import Path

from tests.benchmarks.reader import usual_method
from tests.benchmarks.timing import cpu
from tests.support.film_demo import demo_players
from tests.support.filmer import Filmer
from tests.support.playing import start
from vision.reader.reader import shipped_reader
from vision.sources.video import video_frames
from web.live.replay import Replay
from web.live.scorekeeper import Scorekeeper


def films():
    if folder := os.environ.get("ZONKCAM_FILMS"):
        return {file.name: video_frames(file) for file in sorted(Path(folder).glob("*.mp4"))}
    return {"the filmer's game": demo_players(Filmer(11, size=(1280, 720), fps=15)).frames()}


def run():
    for name, frames in films().items():
        pad = Replay(start())
        keeper, own, baseline, count = Scorekeeper(shipped_reader(), pad), 0, 0, 0
        for frame in frames:
            own += cpu(keeper.see, frame)
            baseline += cpu(usual_method, frame.picture)
            count += 1
        print(f"  {name}: {count} frames of {len(frame.picture)}p, {keeper.throws} sightings")
        print(
            f"    {own / count:.1f} ms a frame, baseline {baseline / count:.1f}, ratio {own / baseline:.2f}"
        )
