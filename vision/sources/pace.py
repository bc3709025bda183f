"""Whether a live camera's frames come often enough to follow a throw."""

from collections import deque

from vision.sources.live import SILENT_SECONDS

_SLOW_FPS = 6  # with fewer, a whole tumble can fall between two or three frames
_RECOVERED_FPS = 7  # a little more, so that a camera on the edge does not flicker
_WINDOW_SECONDS = 5.0  # long enough that one hiccup does not count
_MOST_FRAMES = 2000  # in the window, since a sender's clock may stand still


class Pace:
    """Measures the frame rate, and sets `slow`. It has no clock, and goes by the frames' own times."""

    def __init__(self) -> None:
        self.slow = False
        self._times: deque[float] = deque(maxlen=_MOST_FRAMES)

    def count(self, t: float) -> None:
        times = self._times
        if times and not 0 <= t - times[-1] < SILENT_SECONDS:
            times.clear()  # a break or another clock, which says nothing of the rate
        times.append(t)
        while len(times) > 1 and t - times[1] >= _WINDOW_SECONDS:
            times.popleft()
        if (seconds := t - times[0]) >= _WINDOW_SECONDS:
            self.slow = (len(times) - 1) / seconds < (_RECOVERED_FPS if self.slow else _SLOW_FPS)
