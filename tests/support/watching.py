"""Footage through the product's own pipeline."""

from tests.support.running import eventually
from vision.reader.reader import shipped_reader
from vision.sources.camera import Camera, Frame, Status
from vision.throws import footage


def throws_in(frames):
    """Returns the throws that are seen without a game."""
    return list(footage.throws_in(frames, shipped_reader()))


def show(table, t, picture):
    """Sends a frame as a browser's camera does, and waits until the table has dealt with it."""
    table.watcher.camera.receive("phone", Frame(t, sent := picture.copy()))
    eventually(lambda: (view := table.previews.view) and view.whole is sent)


class Unpaced(Camera):
    """A recording that gives each frame as soon as it is asked for, where a real one waits for its time."""

    recorded = True

    def __init__(self, frames, stills=False):
        super().__init__("unpaced", "A recording")
        self._frames, self.stills, self.status = iter(frames), stills, Status.WATCHING

    def read(self, timeout):
        if (frame := next(self._frames, None)) is None:
            self.status = Status.ENDED
        return frame
