"""What every kind of camera offers. None ever keeps whoever asks for a frame waiting for long."""

import re
import threading
from abc import ABC, abstractmethod
from enum import StrEnum
from typing import NamedTuple

from vision.arrays import Picture


class CameraError(OSError):
    """A camera, a stream or a video file cannot be used. The message names the cause."""


class FrameRefused(CameraError):
    """A frame was sent to a camera that does not want it."""


class Frame(NamedTuple):
    t: float  # seconds, on a clock of the camera's own
    picture: Picture
    view: int = 0  # it changes when the camera is another, or has been reopened


class Status(StrEnum):
    """How a camera stands, in the pages' words. The last three are up to whoever watches it."""

    NONE = "No camera"
    STARTING = "Starting the camera"
    WATCHING = "Watching"
    DISCONNECTED = "Camera disconnected"
    ENDED = "The recording has ended"
    PAUSED = "Camera paused"
    TESTING = "Waiting for a test throw"
    MOVING = "Dice moving"


class Camera(ABC):
    SOURCE: str  # a pattern for the sources that name this kind
    BUTTON = ""  # on the Camera page, for a kind that has only one source
    present = True  # false for the stand-in when there is no camera
    recorded = False  # it plays only while a game waits for it, and only the command line can name it
    stills = False  # each frame is a photo of a throw
    receives_frames = False  # a browser sends them, through `receive`
    if_slow = "Close other programs."  # what a player can do when too few frames come

    def __init__(self, source: str, name: str = "") -> None:
        self.source = source  # as given to --camera. It may hold a password
        self.name = name or self.BUTTON  # as the pages call it
        self.status = Status.STARTING
        self.trouble = ""  # what is wrong, in words for a player
        self._closed = threading.Event()

    @classmethod
    def takes(cls, source: str) -> bool:
        """Does this source name a camera of this kind?"""
        return bool(re.fullmatch(cls.SOURCE, source)) and source.isprintable()

    @classmethod
    def on_offer(cls) -> dict[str, str]:
        """Returns the cameras of this kind that get a button on the Camera page, as names by source."""
        return {cls.SOURCE: cls.BUTTON} if cls.BUTTON else {}

    @abstractmethod
    def read(self, timeout: float) -> Frame | None:
        """Waits up to so many seconds for the next frame. Without one, `status` and `trouble` say why."""

    def receive(self, sender: str, frame: Frame) -> None:
        """Takes a frame that a browser has posted. Every kind but one raises `FrameRefused`."""
        raise FrameRefused("On the computer that runs Zonkcam, open Camera and choose “Use my phone”.")

    def close(self) -> None:
        self._closed.set()
