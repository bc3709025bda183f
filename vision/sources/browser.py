"""A phone or a browser as the camera. Its page posts the frames."""

import time

from vision.sources.camera import Frame, FrameRefused
from vision.sources.live import SILENT_SECONDS, LiveCamera


class BrowserCamera(LiveCamera):
    SOURCE, BUTTON = "browser", "A phone or browser"
    receives_frames = True
    if_slow = "Move nearer the Wi-Fi, add light, or close other programs."

    def __init__(self, source: str = SOURCE) -> None:
        super().__init__(source)
        self._lose("No browser is sending pictures.")
        self._sender, self._lens = "", 0

    def receive(self, sender: str, frame: Frame) -> None:
        """Takes a frame from a phone, or raises `FrameRefused` while another phone is sending.

        Two phones at once would look like dice jumping about, so the first keeps its place.
        """
        with self._arrival:
            if (
                self._view
                and sender != self._sender
                and time.monotonic() - self._heard_at < SILENT_SECONDS / 2
            ):
                raise FrameRefused("Another phone is already the camera. Stop it there first.")
            if not self._view or (sender, frame.view) != (self._sender, self._lens):
                self._sender, self._lens, self._view = sender, frame.view, self._view + 1
            self._push(frame._replace(view=self._view))
