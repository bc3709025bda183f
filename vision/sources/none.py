"""Playing without a camera."""

from vision.sources.camera import Camera, Frame, Status


class NoCamera(Camera):
    SOURCE, BUTTON = "none", Status.NONE
    present = False

    def __init__(self, source: str = SOURCE, trouble: str = "") -> None:
        """With `trouble`, it stands in for a camera that could not be opened."""
        super().__init__(source)
        self.status, self.trouble = Status.DISCONNECTED if trouble else Status.NONE, trouble

    def read(self, timeout: float) -> Frame | None:
        self._closed.wait(timeout)
        return None
