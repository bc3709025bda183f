"""An RTSP or MJPEG camera on the network. Its source is its address."""

import base64
import http.client
import re
import ssl
from contextlib import closing
from urllib.parse import unquote, urlsplit

import cv2

from vision.sources.capture import CapturedCamera

_SCHEMES = ("rtsp://", "rtsps://", "http://", "https://")
_TIME_LIMITS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 4000]
_ASKING_SECONDS = 3
_NO_ANSWER = "nothing answers there. Check the address, and that the camera is on and on this network"


def stream_name(address: str) -> str:
    """An address may hold a password anywhere but in its host, so only that is shown."""
    parts = re.match(r"\w+://(?:[^/?#@]*@)?([\w.-]+)(?::\d+)?(?:[/?#][^@]*)?$", address)
    return f"The stream at {parts[1]}" if parts else "The stream"


def _answer_from(address: str) -> tuple[int, str]:
    """The status and the type of what is there. Its body is not read."""
    parts = urlsplit(address)
    connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    login = base64.b64encode(unquote(f"{parts.username}:{parts.password or ''}").encode()).decode()
    with closing(connect(parts.hostname or "", parts.port, timeout=_ASKING_SECONDS)) as connection:
        path = parts._replace(scheme="", netloc="", fragment="").geturl() or "/"
        connection.request("GET", path, headers={"Authorization": f"Basic {login}"} if parts.username else {})
        response = connection.getresponse()
        return response.status, response.headers.get_content_type()


class Stream(CapturedCamera):
    if_slow = "Raise its frame rate, lower its size, or move it nearer the Wi-Fi."

    @property
    def name(self) -> str:
        return stream_name(self.source)

    @classmethod
    def takes(cls, source: str) -> bool:
        return source.lower().startswith(_SCHEMES) and source.isprintable()

    def _open(self) -> cv2.VideoCapture:
        return cv2.VideoCapture(self.source, cv2.CAP_FFMPEG, _TIME_LIMITS)

    def _why_not(self) -> str:
        """OpenCV does not say, so the address is asked once more."""
        if self.source.lower().startswith("rtsp"):
            return "check its address and password, and that the camera is on and on this network"
        try:
            status, kind = _answer_from(self.source)
        except ssl.SSLCertVerificationError:
            return "its certificate is self-signed or not valid. Use its http:// or rtsp:// address"
        except (OSError, ValueError, http.client.HTTPException):
            return _NO_ANSWER
        if status in (401, 403):
            return "it wants a name and a password, as in http://name:password@address"
        if status >= 400:
            return f"it answers with error {status}. Check the end of the address"
        if kind == "text/html":
            return "that is a web page. Give the address of the video itself, which often ends in /video"
        return "what it sends is not a video that can be played"
