"""A phone or a browser as the camera. Its page posts the frames."""

from vision.sources.camera import Frame, FrameRefused
from vision.sources.live import SILENT_SECONDS, LiveCamera

_NAME = "A phone or browser"


class BrowserCamera(LiveCamera):
    SOURCE = "browser"
    receives_frames = True
    if_slow = "Move nearer the Wi-Fi, add light, or close other programs."

    def __init__(self, source: str = SOURCE) -> None:
        super().__init__(source)
        self._lose(self._silence)
        self._sender: str | None = None

    @property
    def name(self) -> str:
        return _NAME

    @property
    def _silence(self) -> str:
        return "No browser is sending pictures."

    @classmethod
    def takes(cls, source: str) -> bool:
        return source == cls.SOURCE

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        return {cls.SOURCE: _NAME}

    def receive(self, sender: str, frame: Frame) -> None:
        """Two phones at once would look like dice jumping about, so the first keeps its place."""
        with self._arrival:
            if self._sender not in (None, sender) and self._silent_for < SILENT_SECONDS / 2:
                raise FrameRefused("Another phone is already the camera. Stop it there first.")
            if sender != self._sender:
                self._sender, self._view = sender, self._view + 1
            self._push(frame._replace(view=self._view))
