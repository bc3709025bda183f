"""Playing without a camera."""

from vision.sources.camera import Camera, Frame, Status


class NoCamera(Camera):
    SOURCE = "none"
    present = False

    def __init__(self, source: str = SOURCE, trouble: str = "") -> None:
        """With `trouble`, it stands in for a camera that could not be opened."""
        super().__init__(source)
        self.status, self.trouble = Status.DISCONNECTED if trouble else Status.NONE, trouble

    @property
    def name(self) -> str:
        return Status.NONE

    @classmethod
    def takes(cls, source: str) -> bool:
        return source == cls.SOURCE

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        return {cls.SOURCE: Status.NONE}

    def read(self, timeout: float) -> Frame | None:
        self._closed.wait(timeout)
        return None
