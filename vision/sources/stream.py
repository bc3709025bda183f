"""An RTSP or MJPEG camera on the network. Its source is its address."""

import re

import cv2

from vision.sources.capture import CapturedCamera

_SCHEMES = ("rtsp://", "rtsps://", "http://", "https://")
_TIME_LIMITS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 4000]


def stream_name(address: str) -> str:
    """An address may hold a password anywhere but in its host, so only that is shown."""
    parts = re.match(r"\w+://(?:[^/?#@]*@)?([\w.-]+)(?::\d+)?(?:[/?#][^@]*)?$", address)
    return f"The stream at {parts[1]}" if parts else "The stream"


class Stream(CapturedCamera):
    @property
    def name(self) -> str:
        return stream_name(self.source)

    @classmethod
    def takes(cls, source: str) -> bool:
        return source.lower().startswith(_SCHEMES) and source.isprintable()

    def _open(self) -> cv2.VideoCapture:
        return cv2.VideoCapture(self.source, cv2.CAP_FFMPEG, _TIME_LIMITS)
