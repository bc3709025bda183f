"""Every kind of camera, and which of them a source names."""

from vision.sources.browser import BrowserCamera
from vision.sources.camera import Camera, CameraError
from vision.sources.none import NoCamera
from vision.sources.photo_folder import PhotoFolder
from vision.sources.stream import Stream
from vision.sources.video import Video
from vision.sources.webcam import Webcam

KINDS: tuple[type[Camera], ...] = (Webcam, Stream, BrowserCamera, NoCamera, PhotoFolder, Video)
NO_SUCH_STREAM = "A stream's address starts with rtsp://, http:// or https://."


def open_camera(source: str) -> Camera:
    """Returns a camera of the first kind that takes this source, or raises `CameraError`."""
    for kind in KINDS:
        if kind.takes(source):
            return kind(source)
    if "://" in source:
        raise CameraError(NO_SUCH_STREAM)
    raise CameraError(f"There is no camera, file or folder called {source}.")


def is_live(source: str) -> bool:
    """Does this source name anything but a recording? No file is looked at, so a page may ask."""
    return any(kind.takes(source) for kind in KINDS if not kind.recorded)


def cameras_on_offer() -> dict[str, str]:
    """Returns every camera that gets a button on the Camera page, as names by source."""
    return {source: name for kind in KINDS for source, name in kind.on_offer().items()}
