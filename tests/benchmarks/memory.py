"""The whole application's memory over an hour of 720p footage, played as fast as it will go."""

import subprocess
import sys
import time
from contextlib import closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

FPS = 15


def watch_for_an_hour(folder):
    from tests.support.client import Client
    from vision.sources.camera import Camera, Frame
    from vision.sources.video import video_frames
    from web.live.dashboard import Dashboard
    from web.serving import server  # noqa: F401  (the server's imports count too)

    class Loop(Camera):
        recorded, count = True, 0
        frames = chain.from_iterable(video_frames(folder / "loop.avi") for _ in range(10_000))

        def read(self, timeout):
            self.count += 1
            return Frame(self.count / FPS, next(self.frames).picture)

    def megabytes():
        return f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"

    camera = Loop("loop", "A loop")
    with closing(Dashboard(folder)) as dashboard:
        client = Client(dashboard)
        id = client.new_game()
        print(f"  baseline, before any footage: {megabytes()}")
        dashboard.table.watcher.use(camera)
        for minutes in (5, 15, 30, 45, 60):
            while camera.count < minutes * 60 * FPS:
                client.get(f"/games/{id}")
                client.get("/camera/preview.jpg")
                time.sleep(0.5)
            print(f"  after {minutes} minutes and {client.state(id)['version']} throws: {megabytes()}")


def run():
    from tests.support.filmed_games import write_video
    from tests.support.filmer import Filmer

    film = Filmer(2, size=(1280, 720), fps=FPS, kind="white")
    frames = chain(film.wait(2), film.throw([2, 2, 3, 4, 6]), film.wait(5), film.pick_up())
    with TemporaryDirectory() as folder:
        write_video(Path(folder, "loop.avi"), frames, FPS)
        # In a process of its own, which the renderer has not grown.
        subprocess.run([sys.executable, "-m", __name__, folder], check=True)


if __name__ == "__main__":
    watch_for_an_hour(Path(sys.argv[1]))
